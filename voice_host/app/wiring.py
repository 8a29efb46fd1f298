"""Opens the devices, recognisers and screens that a conversation needs, runs it, and puts them away."""

import contextlib
import random
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor

import filelock
import typer

from voice_host.app.event_log import EventLog
from voice_host.app.flags import EarsChoice, Flags
from voice_host.app.loop import Loop
from voice_host.app.senses import Senses, TypedSenses
from voice_host.child import share_one_heap
from voice_host.errors import HostError
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.saving.settings import Settings
from voice_host.host.table import Table
from voice_host.host.table.messages import Notice
from voice_host.log import start_log
from voice_host.paths import home_folder
from voice_host.terminal.keyboard import Keyboard
from voice_host.terminal.screen import Terminal
from voice_host.understanding import IntentClassifier, installed_classifier, ngram_classifier
from voice_host.words.dictionary import dictionary

EntryPoint = Callable[[Table], Coroutine[None, None, None]]


def host(entry_point: EntryPoint, flags: Flags, *, appliance: bool = False) -> None:
    if flags.typed and flags.ears:
        _check_installed(flags.ears)
    share_one_heap()
    with contextlib.ExitStack() as parts:
        parts.enter_context(_only_copy())
        start_log()
        dictionary()  # its index is built on first use: once, and before any clock runs
        settings, complaint = _settings(appliance)
        loop = Loop(random.Random(flags.seed), settings)
        loop.post(Notice(complaint))
        loader = parts.enter_context(ThreadPoolExecutor(1, "understanding"))
        loop.table.interpreter.classifier = loader.submit(_best_classifier, loop.post).result
        conversation = entry_point(loop.table)
        parts.callback(conversation.close)
        if flags.events:
            loop.event_log = parts.enter_context(EventLog(flags.events))
        senses = TypedSenses() if flags.typed else _open_senses(parts, flags, settings, appliance)
        if flags.web:
            _serve_pages(parts, loop, flags, appliance)
        keyboard = parts.enter_context(Keyboard(loop.post, loop.end if not senses.voiced else None))
        loop.screens.append(parts.enter_context(Terminal(keyboard, lambda: senses.level)))
        if not appliance:
            parts.enter_context(_awake())
        loop.run(conversation, senses)


def _best_classifier(post: Callable[[Notice], None]) -> IntentClassifier:
    """Loaded while the host says hello. A damaged sentence model is no reason not to play."""
    try:
        return installed_classifier()
    except HostError as error:
        post(Notice(str(error)))
        return ngram_classifier()


def _check_installed(ears: EarsChoice) -> None:
    """Typed play opens no recogniser, but naming a missing one is a mistake all the same."""
    from voice_host.models import find_vosk, find_whisper

    for name, find in (("Vosk", find_vosk), ("Whisper", find_whisper)):
        if ears in (EarsChoice.BOTH, name.lower()) and not find():
            raise HostError(f"The {name} speech model is not installed. Leave out --ears, as typed play needs none.")


def _serve_pages(parts: contextlib.ExitStack, loop: Loop, flags: Flags, appliance: bool) -> None:
    from voice_host.web.screen import WebScreen

    pages = parts.enter_context(WebScreen(loop.table, loop.post, lan=flags.lan, port=flags.port))
    loop.screens.append(pages)
    typer.echo(f"The table screen is at {pages.url()}", err=True)
    if address := pages.addresses.on_the_network:
        typer.echo(f"From a TV or a tablet: {pages.url(host=address)}", err=True)
    if appliance and flags.lan:
        pages.invite(loop.table.settings.prefix)
    if loop.event_log:
        loop.event_log.write("web", {"url": pages.url()})


def _settings(appliance: bool) -> tuple[Settings, str]:
    """A box cannot show an error, so it plays on without a bad settings file, and says so."""
    try:
        return Settings.load(), ""
    except HostError as error:
        if not appliance:
            raise
        typer.echo(str(error), err=True)
        return Settings(), Phrasebook("common").text("bad_settings")


def _open_senses(parts: contextlib.ExitStack, flags: Flags, settings: Settings, appliance: bool) -> Senses:
    from voice_host.app.room_senses import RoomSenses
    from voice_host.hearing.ears import Ears
    from voice_host.models import find_piper_voice
    from voice_host.sound.room import Room

    try:
        with contextlib.ExitStack() as opened:
            ears = opened.enter_context(Ears(flags.ears, live=True))
            room = opened.enter_context(
                Room(
                    microphone=settings.microphone or None,
                    loudspeaker=settings.loudspeaker or None,
                    piper_voice=find_piper_voice(),
                )
            )
            ears.wait_ready()
            room.read(0)  # what was captured while the models loaded
            parts.enter_context(opened.pop_all())
            return RoomSenses(room, ears)
    except HostError as error:
        if appliance or flags.ears or not sys.stdin or not sys.stdin.isatty():
            advice = "" if "--typed" in str(error) else " To play by typing instead, add --typed."
            raise HostError(f"{error}{advice}") from None
        typer.echo(str(error), err=True)
        if not typer.confirm("Play by typing instead?", default=True, err=True):
            raise typer.Exit(1) from None
        return TypedSenses()


@contextlib.contextmanager
def _only_copy() -> Iterator[None]:
    """Two hosts would share one microphone and one saved game."""
    lock = filelock.FileLock(home_folder() / "running.lock", timeout=0)
    try:
        home_folder().mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise HostError(
            "Voice Host is already running. Stop that copy first, or give this one its own VOICE_HOST_HOME."
        ) from None
    except OSError:  # a full or read-only disk: the table is told when the game cannot be saved
        pass
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def _awake() -> Iterator[None]:
    """Keeps a laptop from sleeping. On a thread, since a desktop can be slow to answer."""
    done = threading.Event()

    def keep_awake() -> None:
        from wakepy import keep

        with contextlib.suppress(Exception), keep.presenting(on_fail="pass"):
            done.wait()

    thread = threading.Thread(target=keep_awake, name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(1)
