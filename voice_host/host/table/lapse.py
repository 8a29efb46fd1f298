"""A yes or no that comes after its question has run out of time."""

import math

from voice_host.hearing.messages import Heard
from voice_host.host.plan import comparable
from voice_host.host.table.clock import Clock
from voice_host.host.table.messages import PlayerInput, Typed
from voice_host.host.table.prompts import Choice, Command, Prompt
from voice_host.host.table.stage import Stage
from voice_host.understanding import Intent, QuestionKind
from voice_host.understanding.vocabulary import listed

LATE_S = 20.0
JUST_LATE_S = 2.0  # too soon to be a reply to whatever the host went on to ask


class Lapse:
    def __init__(self, stage: Stage, clock: Clock) -> None:
        self._stage, self._clock = stage, clock
        self._at_s = -math.inf
        self._prompt: Prompt[object] | None = None
        self._way_back: Choice[Command] | None = None
        self._insistent = False

    def note(self, prompt: Prompt[object]) -> None:
        if {Intent.YES, Intent.NO} <= {choice.intent for choice in prompt.choices}:
            self._prompt, self._at_s, self._way_back = prompt, self._clock.interface_s, None

    def allow(self, way_back: Command, *, insistent: bool) -> None:
        """A late yes runs this. If `insistent`, it does so even where the next question takes a yes too."""
        book = self._stage.book
        self._way_back = Choice(way_back, book.label("yes"), book.hear("late_yes"), listed=False)
        self._at_s, self._insistent = self._clock.interface_s, insistent

    def forget(self) -> None:
        self._prompt = self._way_back = None

    @property
    def is_recent(self) -> bool:
        return self._clock.interface_s < self._at_s + LATE_S

    def commands(self) -> tuple[Choice[Command], ...]:
        return (self._way_back,) if self._way_back and self.is_recent else ()

    def way_back(self, move: PlayerInput, prompt: Prompt[object]) -> Choice[Command] | None:
        if not self.commands() or not (self._says(move, "late_yes", "assent") or _only_agrees(move, prompt)):
            return None
        return self._way_back if self._is_late(move, prompt) or (self._insistent and not prompt.racing) else None

    def is_too_late(self, move: PlayerInput, prompt: Prompt[object]) -> bool:
        """A roll call is one question, however many names it has."""
        lapsed = self._prompt
        if not lapsed or lapsed.question == prompt.question or lapsed.kind is prompt.kind is QuestionKind.VOTE:
            return False
        return self._says(move, "late_yes", "assent", "no", "dissent") and self._is_late(move, prompt)

    def turn_away(self, prompt: Prompt[object]) -> None:
        too_late = self._stage.line("reply_too_late")
        self.forget()
        if prompt.racing or not prompt.question:  # the host does not talk over a clock
            self._stage.caption("host", too_late)
        else:
            self._stage.hush()
            self._stage.say_text(f"{too_late} {prompt.question}")

    def _is_late(self, move: PlayerInput, prompt: Prompt[object]) -> bool:
        clock = self._clock
        since_s = clock.interface_s - self._at_s - (clock.now_s - move.start_s if isinstance(move, Heard) else 0)
        if prompt.racing and prompt.kind is None:
            return since_s < LATE_S and not (prompt.fits and prompt.fits(_words(move)))
        return since_s < JUST_LATE_S

    def _says(self, move: PlayerInput, *keys: str) -> bool:
        return any(_words(move) in self._stage.book.hear(key) for key in keys)


def _only_agrees(move: PlayerInput, prompt: Prompt[object]) -> bool:
    """As "yes, go on then" does. It is no reply to the open question, unless that takes a yes too."""
    first, *others = _words(move).split() or [""]
    if first not in listed("plain_yes") or not listed("urging").issuperset(others):
        return False
    takes_a_yes = any(choice.intent in (Intent.YES, Intent.READY) for choice in prompt.choices)
    return not (takes_a_yes or (prompt.fits and prompt.fits(_words(move))))


def _words(move: PlayerInput) -> str:
    if isinstance(move, Heard):
        return comparable(move.transcript or move.text)
    return comparable(move.text) if isinstance(move, Typed) else ""
