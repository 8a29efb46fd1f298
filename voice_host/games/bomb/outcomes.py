"""What can happen in Tick Tock Boom. Saved games hold these by class and field name."""

from dataclasses import dataclass
from typing import TypeAlias

from voice_host.games.letters import Face


@dataclass(frozen=True)
class RoundDrawn:
    letters: str
    face: Face
    fuse_s: float
    tries: int | None = None  # in untimed play, the fuse is this many tries


@dataclass(frozen=True)
class CardReplaced:
    letters: str
    face: Face


@dataclass(frozen=True)
class WordPlayed:
    word: str  # empty when the table judged a word that the host did not hear
    sure: bool = True  # false when the word is only the host's best guess
    left_s: float | None = None
    held_s: float = 0.0  # real seconds that the fuse burned in the speaker's hands


@dataclass(frozen=True)
class TryMissed:
    pass


@dataclass(frozen=True)
class FuseStopped:
    left_s: float


@dataclass(frozen=True)
class WordUndone:
    words: int = 1  # more, to reach past the computer's


@dataclass(frozen=True)
class WrongVoice:
    pass


@dataclass(frozen=True)
class ChallengeRaised:
    challenger: str  # empty until the host knows who


@dataclass(frozen=True)
class ChallengerNamed:
    challenger: str


@dataclass(frozen=True)
class BombSentBack:
    pass


@dataclass(frozen=True)
class VoteCalled:
    pass


@dataclass(frozen=True)
class VoteDecided:
    upheld: bool


@dataclass(frozen=True)
class AppealLost:
    pass


@dataclass(frozen=True)
class Exploded:
    held_s: float = 0.0


@dataclass(frozen=True)
class GaveUp:
    pass


@dataclass(frozen=True)
class CardTaken:
    player: str


@dataclass(frozen=True)
class RoundReopened:
    """The card just taken goes back on the table, for a late challenge."""


@dataclass(frozen=True)
class PenaltyUndone:
    """The card just taken is dropped, and its round will be replayed with a spare."""


@dataclass(frozen=True)
class PlayerAdded:
    name: str


@dataclass(frozen=True)
class PlayerRemoved:
    name: str


@dataclass(frozen=True)
class RivalSeated:
    name: str


@dataclass(frozen=True)
class Shortened:
    cards: int


@dataclass(frozen=True)
class LastRoundCalled:
    """The round in play, or else the next, ends the game. Those tied then share the win."""


@dataclass(frozen=True)
class GameStopped:
    """The round in play is dropped, and those with the fewest cards share the win."""


Objection: TypeAlias = WordUndone | WrongVoice | ChallengeRaised | AppealLost
InChallenge: TypeAlias = ChallengerNamed | BombSentBack | VoteCalled | VoteDecided
InRound: TypeAlias = CardReplaced | WordPlayed | TryMissed | FuseStopped | Exploded | GaveUp | Objection | InChallenge
SetUp: TypeAlias = PlayerAdded | PlayerRemoved | RivalSeated | Shortened | LastRoundCalled | GameStopped
Outcome: TypeAlias = InRound | RoundDrawn | CardTaken | RoundReopened | PenaltyUndone | SetUp
