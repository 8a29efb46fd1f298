"""A question that a command has opened. It can always be called off, and it never outstays two stray replies."""

from dataclasses import replace

from voice_host.hearing.messages import Heard
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import Plan, comparable
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import PlayerInput, Typed
from voice_host.host.table.prompts import Choice, Command, Prompt, Reply
from voice_host.host.table.reading import Reading
from voice_host.understanding import Certainty, Intent, QuestionKind
from voice_host.understanding.address import split_address
from voice_host.understanding.clauses import reply_clauses

MOST_STRAY_REPLIES = 2
LONGEST_DICTATION = 2  # words; so few may be a name or a word however they read

_BOOK = Phrasebook("common")
CALL_OFF = object()


class Dropped(Exception):
    """Ends the command that was asking."""

    def __init__(self, *, unanswered: bool) -> None:
        self.unanswered = unanswered


class Errand:
    """A command that is being carried out, and how its questions are faring."""

    def __init__(self, command: Command, request: Reply[object], interrupted: Prompt[object] | None = None) -> None:
        self.command, self.request, self.interrupted = command, request, interrupted
        self._strays = 0

    @staticmethod
    def may_drop(prompt: Prompt[object]) -> bool:
        """A pause lasts through any talk, and a vote has to come to a result."""
        return prompt.kind not in (QuestionKind.PAUSED, QuestionKind.VOTE) and not prompt.racing

    def with_a_way_out(self, prompt: Prompt[object]) -> Prompt[object]:
        ways = _BOOK.hear("call_off") + (() if _takes_no(prompt) else (*_BOOK.hear("no"), *_BOOK.hear("nobody")))
        way_out = Choice(CALL_OFF, _BOOK.label("cancel"), ways, listed=False)
        return replace(prompt, choices=(*prompt.choices, way_out), about=self.request.intent)

    def is_overtaken_by(self, move: PlayerInput, reading: Reading, menu: Menu) -> bool:
        """Whether the table has gone on: to the same request for somebody else, or back to calling out answers."""
        if reading.choice:
            command, was_for = reading.choice.value, self.request.values
            is_the_same = isinstance(command, Command) and command.name == self.command.name
            is_for_another = bool(was_for and reading.values) and reading.values != was_for
            return is_the_same and is_for_another and reading.is_deliberate
        game = self.interrupted
        if not (game and game.racing and game.fits and reading.meaning) or menu.prompt.takes_text or menu.prompt.kind:
            return False
        seat = None if isinstance(move, Heard | Plan) else move.seat
        return not reading.meaning.addressed and seat in (None, *(game.seats or ())) and game.fits(reading.meaning.text)

    def weigh(self, move: PlayerInput, reading: Reading, menu: Menu, *, overhears: bool) -> None:
        """Raises `Dropped` if this input ends the question. Spoken talk counts only if it `overhears`."""
        if not isinstance(move, Heard | Typed):
            self._strays = 0
            return
        line, seat = (move.transcript, None) if isinstance(move, Heard) else (move.text, move.seat)
        may_answer = menu.may_answer(seat)
        if (may_answer or seat == self.request.seat) and _calls_off(line, reading, menu):
            raise Dropped(unanswered=False)
        is_for_the_host = isinstance(move, Typed) or bool(reading.meaning and reading.meaning.addressed)
        if self._is_stray(line, reading, menu):
            awaits_a_phone = seat is None and any(choice.private for choice in menu.prompt.choices)
            self._strays += may_answer and not awaits_a_phone and (is_for_the_host or overhears)
        elif reading.choice or reading.for_prompt:
            self._strays = 0
        if self._strays >= MOST_STRAY_REPLIES:
            raise Dropped(unanswered=True)

    def _is_stray(self, line: str, reading: Reading, menu: Menu) -> bool:
        if choice := reading.choice:
            return isinstance(choice.value, Command) and choice.value.name == self.command.name
        if reading.for_prompt or not (reading.meaning and reading.meaning.text):
            return False
        return not menu.prompt.takes_text or len(line.split()) > LONGEST_DICTATION


def _takes_no(prompt: Prompt[object]) -> bool:
    return any(choice.intent is Intent.NO for choice in prompt.choices)


def _calls_off(line: str, reading: Reading, menu: Menu) -> bool:
    choice = reading.choice
    if choice and choice.value is CALL_OFF and not reading.meaning:
        return True
    answers = choice and not reading.is_command and choice.value is not CALL_OFF
    is_plain = reading.certainty is Certainty.SURE and reading.intent not in (Intent.YES, Intent.NO)
    if answers and (not reading.meaning or is_plain):
        return False
    parts = [comparable(part) for part in reply_clauses(split_address(line, (menu.prefix,))[1])]
    if not parts or (parts[0] in (*_BOOK.hear("yes"), *_BOOK.hear("assent")) and answers):
        return False
    if any(part in _BOOK.hear("call_off") for part in parts):
        return True
    if _takes_no(menu.prompt) or answers:
        return False
    rest = [part for part in parts if part not in (*_BOOK.hear("no"), *_BOOK.hear("dissent"))]
    return not rest or _BOOK.opens(rest[0], "nobody")
