"""What the table is doing: sleeping, setting up, learning, playing, or looking at a result."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypedDict

from voice_host.host.game_log import GameLog
from voice_host.host.table.prompts import Choice, Command, Prompt


class Hosted(Protocol):
    """The little that the table and the screens need of a narrator."""

    @property
    def log(self) -> GameLog[Any, Any]: ...

    @property
    def players(self) -> tuple[str, ...]: ...

    def view(self, seat: str | None) -> Mapping[str, object]: ...

    def score(self) -> str: ...

    def why_they_won(self) -> str: ...

    def idle_rules(self) -> Collection[str]: ...


class ShownAward(TypedDict):
    player: str
    title: str
    reason: str


class Champion(TypedDict):
    """Who has won most of this evening's games."""

    players: list[str]  # several, if they are level
    wins: int
    games: int


class ShownSetUp(TypedDict):
    """The answers so far, in set-up by voice or switch."""

    game: str | None
    players: list[str]
    children: list[str]
    ages: dict[str, int]
    rules: dict[str, str]


@dataclass(frozen=True)
class Phase:
    commands: Callable[[], Iterable[Choice[Command]]] = tuple
    narrator: Hosted | None = None  # of a game, a lesson, or a game just won
    set_up: Callable[[], ShownSetUp] | None = None
    playing: bool = False
    paused: bool = False
    winners: tuple[str, ...] = ()
    awards: tuple[ShownAward, ...] = ()
    champion: Champion | None = None
    deserted_after_s: float | None = None  # `listen` raises Deserted after this long with no reply
    on_silence: Callable[[Prompt[object], int], None] | None = None  # with 1, then 2, when a wait with no end drags on
