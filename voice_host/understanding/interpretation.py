"""What goes into understanding a line, and what comes out."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from voice_host.understanding.intents import Intent, QuestionKind


@dataclass(frozen=True)
class Context:
    """The moment at which a line is said."""

    replies: Collection[Intent] = ()  # answers to the open question, which need no address
    commands: Collection[Intent] = ()  # whatever else can be done now
    question: QuestionKind | None = None
    players: Sequence[str] = ()
    prefixes: Sequence[str] = ("Referee",)
    addressed: bool = False  # known already, as when the name came in an utterance of its own
    needs_address: bool = False  # a sleeping box
    clock_running: bool = False
    fits: Callable[[str], bool] | None = None  # whether a line is plainly what the prompt is waiting for
    fitting: Intent = Intent.ANSWER  # what such a line means
    transcribed: bool = False  # so some of its words may be wrong
    confidence: float = 1.0  # that a transcript has the right words
    games: Sequence[str] = ()  # in the order read out
    cards: Collection[str] = ()  # the hand of the player on turn


class Certainty(Enum):
    SURE = auto()  # act
    CONFIRM = auto()  # "Did you mean ...?"
    LOST = auto()  # addressed, and not understood
    TALK = auto()  # stay silent


@dataclass(frozen=True)
class Interpretation:
    intent: Intent
    certainty: Certainty
    chance: float
    addressed: bool
    text: str  # as written, without the address
    values: tuple[str, ...] = ()  # names, or one game, letter or card
    replaces: str | None = None  # the wrong name, in a correction
    not_now: Intent | None = None  # when lost: what was plainly asked for, but is not open

    def not_understood(self) -> "Interpretation":
        intent, certainty = (Intent.UNKNOWN, Certainty.LOST) if self.addressed else (Intent.TALK, Certainty.TALK)
        return replace(self, intent=intent, certainty=certainty, values=(), replaces=None)


@dataclass(frozen=True)
class UnderstandingOptions:
    """Chosen on bench/understanding/tuning.tsv. A weight multiplies a chance before all are shared out again."""

    sure: float = 0.75
    sure_if_costly: float = 0.9  # also for a yes that holds a negation
    confirm: float = 0.25
    confirm_if_overheard: float = 0.5  # for the doubts of the words and of their meaning together
    most_for_talk: float = 0.22  # a line without the host's name is left alone while talk has this chance
    most_for_opposite: float = 0.1  # a yes is not sure while no has this chance, nor the reverse
    talk_weight_addressed: float = 0.05
    command_weight_unaddressed: float = 0.5
    reply_weight: float = 2.0
    closed_weight: float = 0.3
    longest_bare_answer: int = 2  # words
