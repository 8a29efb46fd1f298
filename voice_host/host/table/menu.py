"""An open prompt together with the commands: what each seat may pick, and what an input means."""

from collections.abc import Sequence
from functools import lru_cache

from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.table.messages import Tapped, Typed
from voice_host.host.table.prompts import Choice, Command, Prompt
from voice_host.understanding import QuestionKind


class Menu:
    def __init__(self, prompt: Prompt[object], commands: Sequence[Choice[object]], prefix: str) -> None:
        self.prompt = prompt
        self.prefix = prefix
        self.choices = (*prompt.choices, *commands)
        self._commands = tuple(commands)
        self._command_ids = frozenset(map(id, self._commands))  # comparing them field by field is slow
        self._prefix = comparable(prefix)
        self._by_phrase: dict[str, Choice[object]] = {}
        for choice in self.choices:
            for phrase in _prefixed(self._prefix, choice.phrases) if choice.prefixed else choice.phrases:
                self._by_phrase.setdefault(phrase, choice)

    def expectation(self, names: Sequence[str], leniency: str) -> Expectation:
        prompt = self.prompt
        phrases = tuple(self._by_phrase)
        if prompt.racing:
            rare = {id(c) for c in self.choices if isinstance(c.value, Command) and not c.value.heard_under_clock}
            phrases = tuple([phrase for phrase, choice in self._by_phrase.items() if id(choice) not in rare])
        naming = prompt.kind in (QuestionKind.NAMES, QuestionKind.READ_BACK)
        agreed = () if naming else prompt.people or ()  # until then, a wrong name would swallow its correction
        texts = phrases, prompt.tokens, prompt.answers, prompt.used, tuple(map(comparable, names or agreed))
        settings = leniency, prompt.turn, prompt.wary, self._prefix
        seated = tuple(map(comparable, prompt.people or ())) if naming else ()
        return Expectation(prompt.mode, *texts, *settings, usual=prompt.usual, naming=naming, seated=seated)

    def may_answer(self, seat: str | None) -> bool:
        return seat is None or self.prompt.seats is None or seat in self.prompt.seats

    def may_pick(self, choice: Choice[object], seat: str | None) -> bool:
        if choice.seats is not None:
            return seat is None or seat in choice.seats
        return self.may_answer(seat) or self.is_command(choice)

    def is_command(self, choice: Choice[object]) -> bool:
        """Whether it is on offer whatever the question."""
        return id(choice) in self._command_ids

    def buttons(self, seat: str | None) -> list[Choice[object]]:
        return self._shown(self.prompt.choices, seat)

    def command_buttons(self, seat: str | None) -> list[Choice[object]]:
        return self._shown(self._commands, seat)

    def find_transcript(self, text: str) -> Choice[object] | None:
        return self._by_phrase.get(comparable(text))

    def find_request(self, text: str) -> Choice[object] | None:
        """For a line that called the host in some other way than by starting with its name."""
        return self.find(Typed(f"{self._prefix} {text}"))

    def find(self, move: Heard | Typed | Tapped) -> Choice[object] | None:
        if isinstance(move, Heard):
            return self._by_phrase.get(move.text) if move.kind is Kind.PHRASE else None
        if isinstance(move, Tapped):
            drawn = [c for c in self.prompt.choices if c.drawn and self._may_see(c, move.seat)]
            buttons = (*self.buttons(move.seat), *self.command_buttons(move.seat), *drawn)
            return next((button for button in buttons if button.label == move.label), None)
        text = comparable(move.text)
        bare = text.removeprefix(f"{self._prefix} ")
        ways = [text, bare]
        if self.prompt.mode is Mode.PHRASES or bare != text:  # it cannot be an answer, so it needs no exact form
            ways += [way for core in _without_courtesies(bare) for way in (core, f"{self._prefix} {core}")]
        return next((self._by_phrase[way] for way in ways if way in self._by_phrase), None)

    def _shown(self, choices: Sequence[Choice[object]], seat: str | None) -> list[Choice[object]]:
        return [choice for choice in choices if choice.listed and self._may_see(choice, seat)]

    def _may_see(self, choice: Choice[object], seat: str | None) -> bool:
        return self.may_pick(choice, seat) and not (choice.private and seat is None)


@lru_cache(maxsize=1024)  # much the same commands come with every question
def _prefixed(prefix: str, phrases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix} {phrase}" for phrase in phrases)


def _without_courtesies(text: str) -> list[str]:
    """The text itself comes first."""
    book = Phrasebook("common")
    texts = [text, *(text.removesuffix(f" {ending}") for ending in book.hear("courtesies_after"))]
    openings = book.hear("courtesies_before")
    return [*texts, *(each.removeprefix(f"{opening} ") for each in dict.fromkeys(texts) for opening in openings)]
