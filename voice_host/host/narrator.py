"""Talks one game through. All that must survive a restart is in its log."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from voice_host.games.story import Story
from voice_host.host.game_log import GameLog
from voice_host.host.plan import Plan
from voice_host.host.table import Choice, Command, Table


@dataclass(frozen=True)
class Undo:
    description: str  # finishes "Undo ...?"; never a secret
    outcome: object
    players: tuple[str, ...] = ()  # whose own move it is


@dataclass(frozen=True)
class Removal:
    name: str
    outcomes_before: int


class Narrator(ABC):
    table: Table
    log: GameLog[Any, Any]  # each game names its own state and outcomes
    last_round_suggested = False  # the host has told this table to say "last round"
    last_undo: Undo | None = None
    last_removal: Removal | None = None

    @property
    @abstractmethod
    def players(self) -> tuple[str, ...]:
        """The people now in the game, whose seats phones may take. Computer players are not among them."""

    @property
    def is_decided(self) -> bool:
        """The winners are known, though a pause or a last chance to appeal may still hold them back."""
        return bool(self.log.game.winners)

    @abstractmethod
    async def play(self) -> tuple[str, ...]:
        """Announce the turn, play on from the present state and return the winners.

        It is run again after any command that changes the game.
        """

    @abstractmethod
    async def teach(self) -> None:
        """A short lesson with practice. Called on a narrator whose journal is not saved."""

    @abstractmethod
    def view(self, seat: str | None) -> Mapping[str, object]:
        """The board as JSON, as that seat may see it. None is a spectator: the table screen or the terminal."""

    @abstractmethod
    def score(self) -> str: ...

    @abstractmethod
    def line_up(self) -> str:
        """Who is playing, in order, and with whom."""

    def progress(self) -> str:
        """How much of the game is left."""
        return self.score()

    def minutes_left(self) -> float | None:
        """A guess, if the game can make one."""
        return None

    def why_they_won(self) -> str:
        return self.score()

    def takes_back(self, line: str) -> bool:
        """Whether the line puts the last move right, and so asks for an undo without saying so."""
        return False

    @abstractmethod
    def undo(self) -> Undo | None:
        """What "undo" would reverse, if anything."""

    def is_own_doing(self, outcome: object) -> bool:
        """Whether the host did it unasked, as with a deal, so that nobody loses a move if it is taken back."""
        return False

    def story(self) -> Story:
        """The finished rounds, for the host's remarks and awards."""
        return Story()

    async def last_round(self) -> None:
        """The table has agreed to finish. Record how the game will end, with equal turns for all, and say so."""
        self.table.stage.say("not_now")

    @property
    def rounds_played(self) -> int | None:
        """None if the game cannot be given a number of rounds just now."""
        return None

    def end_after(self, rounds: int) -> None:
        """Record that the game has so many in all."""
        raise NotImplementedError

    @property
    def can_end_now(self) -> bool:
        """Whether there is a finished round to name a winner by."""
        return False

    def terms_of_ending_now(self) -> str:
        """What would count, for the table to hear before it agrees."""
        return self.table.stage.line("finished_rounds_count")

    def end_now(self) -> None:
        """Record that the game is over, on those terms."""
        raise NotImplementedError

    def idle_rules(self) -> Collection[str]:
        """The house rules that have no bearing on this game, which "easier" and "harder" leave alone."""
        return ()

    def without_computers(self, line: str) -> Plan | None:
        """This table's plan with as few as it can have, if the line is about computer players that it has."""
        return None

    def no_room(self) -> str:
        """Why nobody can join just now, other than a full table; empty if somebody can."""
        return ""

    @abstractmethod
    async def add_player(self, name: str) -> None:
        """Seat them and say so, or say why not."""

    @abstractmethod
    async def remove_player(self, name: str) -> None:
        """The table has already said yes."""

    @abstractmethod
    async def hint(self) -> None: ...

    def spelled(self) -> str:
        """The card or category with cue words, for "spell that"; empty if there is none."""
        return ""

    def commands(self) -> Sequence[Choice[Command]]:
        """This game's own "Referee" commands."""
        return ()
