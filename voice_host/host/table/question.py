"""Which question is open. This is the one place that tells whether an input was meant for an earlier one."""

from dataclasses import dataclass

from voice_host.hearing.messages import Heard
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import PlayerInput, Tapped
from voice_host.host.table.prompts import Prompt
from voice_host.host.table.reading import Reading
from voice_host.understanding.intents import OPPOSITES


@dataclass(frozen=True)
class Aside:
    """Why one phone's line did nothing. It is shown only while the same question is open."""

    text: str
    question_id: int


@dataclass
class OpenQuestion:
    id: int = 0
    _asked_s: float = 0.0
    _asked: tuple[str, tuple[str, ...] | None] | None = None  # its words and seats, until it is closed

    def ask(self, prompt: Prompt[object], now_s: float) -> None:
        """To go on listening after talk or a wrong word is not to ask anew."""
        if (asked := (prompt.question, prompt.seats)) != self._asked:
            self.id, self._asked_s, self._asked = self.id + 1, now_s, asked

    def close(self) -> None:
        """The next question is a new one, even in the same words."""
        self._asked = None

    def is_stale(self, move: PlayerInput, menu: Menu, reading: Reading) -> bool:
        choice = reading.choice
        if isinstance(move, Tapped):
            current = move.question_id in (None, self.id) and move.question == menu.prompt.question
            return not current and not (choice and menu.is_command(choice))
        since_s = self._asked_s if menu.prompt.since_s is None else menu.prompt.since_s
        # A sentence that was already under way, such as "yes, I won", can be no yes or no to it.
        only_sounds_like_one = reading.meaning is not None and reading.intent in OPPOSITES
        if isinstance(move, Heard) and (move.start_s if only_sounds_like_one else move.end_s) < since_s:
            return not (reading.is_command or (choice and choice.lasting))
        return False
