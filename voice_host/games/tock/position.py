"""Where the marbles stand, and the steps that change it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from voice_host.games.tock.board import (
    ABSENT,
    BASE,
    HOME,
    HOME_SPACES,
    MARBLES_EACH,
    Board,
    colour_of,
    in_home,
    marbles_of,
    on_track,
)
from voice_host.games.tock.rules import Rules

NOBODY = -1


class StepKind(StrEnum):
    ENTER = "enter"
    COUNT = "count"
    TORNADO = "tornado"
    SWAP = "swap"


@dataclass(frozen=True)
class Step:
    """What one marble does. It holds its own result, so a saved game replays without the rules."""

    kind: StepKind
    marble: int
    origin: int
    landing: int  # where the count ends
    end: int  # where the marble stops: another 8 spot, after a jump
    count: int = 0
    captured: tuple[int, ...] = ()
    lap: bool = False
    other: int = NOBODY  # the second marble of a swap

    @property
    def jumps(self) -> bool:
        return self.end != self.landing

    @property
    def reaches_home(self) -> bool:
        return in_home(self.end) and not in_home(self.origin)


@dataclass(frozen=True)
class Move:
    """A card played in full. Only a split 7 has several steps."""

    card: int
    steps: tuple[Step, ...]

    @property
    def is_swap(self) -> bool:
        return self.steps[0].kind is StepKind.SWAP

    @property
    def optional(self) -> bool:
        """Nobody is ever made to swap or to lap."""
        return self.is_swap or any(step.lap for step in self.steps)

    @property
    def reaches_home(self) -> bool:
        return any(step.reaches_home for step in self.steps)

    @property
    def captured(self) -> tuple[int, ...]:
        return tuple(marble for step in self.steps for marble in step.captured)


@dataclass(frozen=True)
class Position:
    board: Board
    rules: Rules
    sides: tuple[int, ...]  # for each colour, a number that partners share
    places: tuple[int, ...]  # for each marble
    goal: int = MARBLES_EACH  # how many marbles each colour must bring Home

    @cached_property
    def track(self) -> dict[int, int]:
        """The marble on each occupied space."""
        return {place: marble for marble, place in enumerate(self.places) if 0 <= place < HOME}

    @cached_property
    def colours(self) -> tuple[int, ...]:
        """The colours in play."""
        return tuple(colour for colour in range(self.board.sections) if self.places[colour * MARBLES_EACH] != ABSENT)

    def places_of(self, colour: int) -> tuple[int, ...]:
        return self.places[colour * MARBLES_EACH : (colour + 1) * MARBLES_EACH]

    def on_own_start(self, marble: int) -> bool:
        return self.places[marble] == self.board.starts[colour_of(marble)]

    def friends(self, colour: int, other: int) -> bool:
        """The same colour, or partners."""
        return self.sides[colour] == self.sides[other]

    def team(self, colour: int) -> tuple[int, ...]:
        return tuple(other for other in self.colours if self.friends(colour, other))

    def homes(self, colour: int) -> int:
        return sum(map(in_home, self.places_of(colour)))

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The colours of each side. A lone player is a side too."""
        return tuple(dict.fromkeys(map(self.team, self.colours)))

    @cached_property
    def standings(self) -> dict[tuple[int, ...], tuple[int, int]]:
        """Each side, the leader first, with the marbles that it must still bring Home and their steps to go."""

        def to_go(team: tuple[int, ...]) -> tuple[int, int]:
            steps = [left for colour in team for left in sorted(map(self.steps_left, marbles_of(colour)))[: self.goal]]
            return sum(map(bool, steps)), sum(steps)

        return dict(sorted(((team, to_go(team)) for team in self.teams), key=lambda entry: entry[1]))

    @property
    def leaders(self) -> tuple[tuple[int, ...], ...]:
        """Most marbles Home, then fewest steps to go. Several, if they are level."""
        return tuple(team for team, to_go in self.standings.items() if to_go == min(self.standings.values()))

    def finished(self, colour: int) -> bool:
        return self.homes(colour) >= self.goal

    def has_won(self, colour: int) -> bool:
        return self.finished(colour) and all(self.finished(other) for other in self.team(colour))

    def blocks_home(self, colour: int) -> int | None:
        """The marble nearest the way in, if it keeps others from empty spaces further up that Home."""
        inside = [marble for marble in marbles_of(colour) if in_home(self.places[marble])]
        first = min(inside, key=self.places.__getitem__, default=None)
        return first if first is not None and self.places[first] + len(inside) <= HOME + HOME_SPACES else None

    def steps_left(self, marble: int) -> int:
        """Steps to Home 1 by the track: one more than from Start for a marble in Base, none for one in Home."""
        place, colour = self.places[marble], colour_of(marble)
        if place == BASE:
            return self.board.steps_to_home(colour, self.board.starts[colour]) + 1
        return self.board.steps_to_home(colour, place) if on_track(place) else 0

    def after(self, steps: Iterable[Step]) -> "Position":
        places = list(self.places)
        for step in steps:
            for marble in step.captured:
                places[marble] = BASE
            if step.other != NOBODY:
                places[step.other] = step.origin
            places[step.marble] = step.end
        return Position(self.board, self.rules, self.sides, tuple(places), self.goal)

    def layout(self) -> tuple[tuple[int, ...], ...]:
        """The position as an onlooker sees it: marbles of one colour look alike."""
        return tuple(tuple(sorted(self.places_of(colour))) for colour in range(self.board.sections))
