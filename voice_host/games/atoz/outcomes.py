"""What can happen in A to Z. Saved games hold these by class and field name.

Each carries the ruling that was made, so that a log replays the same after any change of lists or cards.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias


class TimerFace(StrEnum):
    SHORT = "15"
    LONG = "30"
    HAND = "hand"
    CHIP = "chip"


class AnswerStatus(StrEnum):
    GOOD = "good"
    UNKNOWN = "unknown"  # not on the category's list
    UNSURE = "unsure"  # the text is only the host's guess
    UNHEARD = "unheard"  # something was said, and the host made no answer of it
    VOID = "void"  # barred, thrown out, undone, or used up by a claim


@dataclass(frozen=True)
class GivenAnswer:
    standing: AnswerStatus
    text: str = ""  # empty when the table judged an answer that the host did not hear
    letter: str = ""
    key: str = ""  # the same for every form of one answer
    sure: bool = True  # that this very text was said


@dataclass(frozen=True)
class Seated:
    teams: tuple[tuple[str, ...], ...]  # going left
    starter: int = 0
    all_26: bool = False
    rival: str | None = None  # the computer's player, who is one of the teams


@dataclass(frozen=True)
class Rolled:
    face: TimerFace


@dataclass(frozen=True)
class TargetPicked:
    side: int


@dataclass(frozen=True)
class CategoryDrawn:
    card: tuple[str, ...]  # category ids
    titles: tuple[str, ...]
    die: int  # from 1
    tries: int | None = None  # in untimed play

    @property
    def category(self) -> str:
        return self.card[self.die - 1]

    @property
    def title(self) -> str:
        return self.titles[self.die - 1]


@dataclass(frozen=True)
class Answered:
    answer: GivenAnswer
    left_s: float | None = None


@dataclass(frozen=True)
class ClockStopped:
    left_s: float


@dataclass(frozen=True)
class TimeUp:
    """By the buzzer, or by passing."""


@dataclass(frozen=True)
class ClaimDecided:
    place: int  # of the logged utterance that the claim rests on
    allowed: GivenAnswer | None


@dataclass(frozen=True)
class ChallengeDecided:
    place: int
    upheld: bool  # the answer stands


@dataclass(frozen=True)
class ChipPlaced:
    letter: str | None  # None gives the Chip up


@dataclass(frozen=True)
class TurnEnded:
    pass


@dataclass(frozen=True)
class LetterUndone:
    pass


@dataclass(frozen=True)
class PlayerAdded:
    name: str
    side: int | None  # None takes a free board


@dataclass(frozen=True)
class PlayerRemoved:
    name: str


@dataclass(frozen=True)
class CategorySkipped:
    pass


@dataclass(frozen=True)
class TieLost:
    """Between two sides. The loser wins the next."""

    side: int


@dataclass(frozen=True)
class TurnsLimited:
    """The game ends when every side has had this many, and the most letters win."""

    turns: int


@dataclass(frozen=True)
class GameStopped:
    """The boards go back to the end of the last round that every side finished, and the most letters win."""


@dataclass(frozen=True)
class TurnReopened:
    """For a late claim or challenge. The turn that followed it waits, with its roll, category, answers and time."""


UnderTheClock: TypeAlias = Answered | ClockStopped | TimeUp
InTurn: TypeAlias = TargetPicked | CategoryDrawn | CategorySkipped | UnderTheClock | ClaimDecided | ChallengeDecided
Seating: TypeAlias = Seated | PlayerAdded | PlayerRemoved
Ending: TypeAlias = TurnsLimited | GameStopped
Outcome: TypeAlias = InTurn | Seating | Ending | Rolled | ChipPlaced | TurnEnded | TurnReopened | LetterUndone | TieLost
