"""Which question is open. This is the one place that tells whether an input was meant for an earlier one."""

from dataclasses import dataclass

from voice_host.hearing.messages import Heard
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import PlayerInput, Tapped
from voice_host.host.table.prompts import Prompt
from voice_host.host.table.reading import Reading
from voice_host.understanding.intents import OPPOSITES, QuestionKind

SAME_BREATH_S = 0.8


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
    _answered_s: float | None = None  # when the spoken reply to the last one ended

    def ask(self, prompt: Prompt[object], now_s: float) -> None:
        """To go on listening after talk or a wrong word is not to ask anew."""
        if (asked := (prompt.question, prompt.seats)) != self._asked:
            self.id, self._asked_s, self._asked = self.id + 1, now_s, asked

    def close(self, answered_s: float | None = None) -> None:
        """The next question is a new one, even in the same words."""
        self._asked, self._answered_s = None, answered_s

    def is_stale(self, move: PlayerInput, menu: Menu, reading: Reading) -> bool:
        choice = reading.choice
        if isinstance(move, Tapped):
            current = move.question_id in (None, self.id) and move.question == menu.prompt.question
            return not current and not (choice and menu.is_command(choice))
        if isinstance(move, Heard) and self._is_more_of_the_last_reply(move, menu.prompt, reading):
            return True
        since_s = self._asked_s if menu.prompt.since_s is None else menu.prompt.since_s
        # A sentence that was already under way, such as "yes, I won", can be no yes or no to it.
        only_sounds_like_one = reading.meaning is not None and reading.intent in OPPOSITES
        if isinstance(move, Heard) and (move.start_s if only_sounds_like_one else move.end_s) < since_s:
            return not (reading.is_command or (choice and choice.lasting))
        return False

    def _is_more_of_the_last_reply(self, heard: Heard, prompt: Prompt[object], reading: Reading) -> bool:
        """As in "yeah ... that's right", or a table that agrees in chorus. Voters do follow on each other's heels."""
        is_too_soon = self._answered_s is not None and 0 <= heard.start_s - self._answered_s < SAME_BREATH_S
        return is_too_soon and reading.intent in OPPOSITES and prompt.kind is not QuestionKind.VOTE
