"""Everything that the host puts out: speech, effects, captions and events."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import printable
from voice_host.host.saving.memory import Memory
from voice_host.host.saving.settings import Settings
from voice_host.host.table.messages import Caption, Event, Hush, Output, Rehearse, Say
from voice_host.sound.names import Effect

CAPTIONS_KEPT = 20
BRIEF_JOKES = 6
_VERDICT_EFFECTS = {"accept": Effect.CHIME, "refuse": Effect.BUZZ}


class ShownVerdict(TypedDict):
    number: int
    verdict: str
    word: str
    reason: str


class Stage:
    def __init__(self, emit: Callable[[Output], None], settings: Settings, rng: random.Random, *, voiced: bool) -> None:
        self._settings = settings
        self.book = Phrasebook("common")
        self.voiced = voiced  # false in typed play, where a line takes no time
        self.speaking = False
        self.speaker = ""  # of the line that is being dealt with, if their voice was known
        self.captions: deque[Caption] = deque(maxlen=CAPTIONS_KEPT)
        self.last_verdict: ShownVerdict | None = None
        self.last_ruling = ""  # what "why" says
        self.private_lines: dict[str, str] = {}
        self.announcement: list[str] = []  # what "repeat" says again
        self.revision = 0  # goes up whenever the screens have something new to show
        self.games_known = 0  # how often the newest player has finished the game in hand
        self._emit = emit
        self._announcement_over = False
        self.wit = random.Random(rng.random())  # apart, so that a change of wording cannot change a seeded deal
        self.memory = Memory(random.Random(self.wit.random()))
        self.remarks: list[tuple[int, str]] = []  # the round and topic of each in this game

    def clear(self) -> None:
        """Between games."""
        self.book, self.last_verdict, self.last_ruling = Phrasebook("common"), None, ""
        self.private_lines.clear()
        self.remarks.clear()

    def line(self, key: str, **values: object) -> str:
        """One of the phrasebook's ways to say `key`; each is used once before any comes round again."""
        ways = self.book.lines(key, self._settings.detail)
        return (self.memory.take(ways) if len(ways) > 1 else ways[0]).format(prefix=self._settings.prefix, **values)

    def joke(self, *keys: str, brief: bool = False, **values: object) -> str:
        """One that this home has not heard lately, from the first key that has any; otherwise empty.

        A `brief` one is among the few shortest.
        """
        for key in keys:
            if fresh := self.memory.fresh(self.book.jokes(key)):
                line = self.memory.take(sorted(fresh, key=len)[:BRIEF_JOKES] if brief else fresh)
                self.memory.save()
                return line.format(prefix=self._settings.prefix, **values)
        return ""

    def say(self, key: str, **values: object) -> None:
        self.say_text(self.line(key, **values))

    def say_text(self, text: str) -> None:
        if not (text := printable(text)):
            return
        if self._announcement_over:
            self.announcement, self._announcement_over = [], False
        self.announcement.append(text)
        self.speaking = self.voiced
        self._put(Say(text))
        self.caption("host", text)

    def end_announcement(self) -> None:
        self._announcement_over = True

    def rehearse(self, texts: Iterable[str]) -> None:
        self._put(Rehearse(tuple(texts)))

    def hush(self) -> None:
        self.speaking = False
        self._put(Hush())

    def play(self, effect: Effect) -> None:
        self._put(effect)
        self.caption("sound", effect.value)

    def tell(self, seat: str, text: str) -> None:
        """Show a line on one player's phone, and nowhere else."""
        self.private_lines[seat] = text
        self.redraw()

    def redraw(self) -> None:
        self.revision += 1

    def caption(self, source: str, text: str) -> None:
        self.captions.append(
            Caption(self.revision, source, printable(text), self.speaker if source == "player" else "")
        )
        self._put(self.captions[-1])

    def event(self, name: str, **fields: object) -> None:
        self._put(Event(name, fields))

    def verdict(
        self,
        verdict: str,
        words: Sequence[str] = (),
        *,
        shown: str = "",
        reason: str = "",
        effect: Effect | None = None,
    ) -> None:
        """Sound and log a verdict. `shown` is the word for screens, if the host is sure of it."""
        if shown:
            self.caption("player", shown)
        if effect := effect or _VERDICT_EFFECTS.get(verdict):
            self.play(effect)
        self.event("verdict", verdict=verdict, words=list(words), **({"reason": reason} if reason else {}))
        if verdict != "ignore":
            self.last_verdict = {"number": self.revision, "verdict": verdict, "word": shown, "reason": reason}

    def _put(self, output: Output) -> None:
        self.revision += 1
        self._emit(output)
