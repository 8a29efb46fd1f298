"""What the log of a game holds. Seats are numbered in playing order."""

from dataclasses import dataclass

from voice_host.games.tock.position import Move
from voice_host.games.tock.rules import Rules


@dataclass(frozen=True)
class Player:
    name: str
    computer: bool = False
    vacated: bool = False  # its player has left, so a newcomer may take it
    plays_open: bool = False  # has no phone, and agreed to have their cards read out

    @property
    def present(self) -> bool:
        """A person, who is still at the table."""
        return not self.computer and not self.vacated


@dataclass(frozen=True)
class Began:
    players: tuple[Player, ...]
    rules: Rules
    dealer: int
    places: tuple[int, ...]


@dataclass(frozen=True)
class Dealt:
    dealer: int
    hand_number: int  # 0 is the first hand from a shuffled deck
    hands: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Traded:
    seat: int
    card: int


@dataclass(frozen=True)
class Played:
    seat: int
    move: Move


@dataclass(frozen=True)
class Discarded:
    seat: int
    card: int


@dataclass(frozen=True)
class ThrewIn:
    seat: int


@dataclass(frozen=True)
class Undone:
    turns: int = 1


@dataclass(frozen=True)
class Seated:
    seat: int
    player: Player


@dataclass(frozen=True)
class TookColour:
    """A newcomer, on a colour that nobody had. They are dealt in with the next hand."""

    player: Player
    colour: int
    places: tuple[int, ...]  # of its marbles


@dataclass(frozen=True)
class FinishCalled:
    """The last round: the game ends once everybody has had another turn, and all have played as many cards."""


@dataclass(frozen=True)
class GameStopped:
    """The game ends here. Unless the board counts `as_it_stands`, the turns of an unfinished round are taken back."""

    as_it_stands: bool = False


TockTurn = Played | Discarded | ThrewIn
Outcome = Began | Dealt | Traded | TockTurn | Undone | Seated | TookColour | FinishCalled | GameStopped
