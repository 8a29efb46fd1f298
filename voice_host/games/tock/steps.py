"""What one marble can do. Each attempt gives a step or the reason against it, so refusals cannot drift from rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import filterfalse

from voice_host.games.tock.board import BASE, Route, colour_of, in_home, on_track, routes
from voice_host.games.tock.position import NOBODY, Position, Step, StepKind


class RefusalReason(StrEnum):
    IN_BASE = "in_base"
    BLOCKADE = "blockade"
    SAFE = "safe"  # it would end on a marble on its own Start
    FRIEND = "friend"  # it would end on a friendly marble, and the table forbids that
    HOME_BLOCKED = "home_blocked"
    OVERSHOOT = "overshoot"
    BACK_IN_HOME = "back_in_home"
    NOT_SWAPPABLE = "not_swappable"
    SAME_COLOUR = "same_colour"


@dataclass(frozen=True)
class Refusal:
    reason: RefusalReason
    marble: int
    obstacle: int = NOBODY


Attempt = Step | Refusal


def enter(position: Position, marble: int) -> Attempt:
    start = position.board.starts[colour_of(marble)]
    if refusal := _landing_refusal(position, marble, start):
        return refusal
    captured = (position.track[start],) if start in position.track else ()
    return Step(StepKind.ENTER, marble, BASE, start, start, captured=captured)


def swap(position: Position, marble: int, other: int, movers: tuple[int, ...]) -> Attempt:
    """`movers` are the colours that the Jack is played for."""
    for each in (marble, other):
        owner_may = position.rules.jack_own_start == "yes" and colour_of(each) in movers
        if not on_track(position.places[each]) or (position.on_own_start(each) and not owner_may):
            return Refusal(RefusalReason.NOT_SWAPPABLE, each)
    if colour_of(marble) == colour_of(other):
        return Refusal(RefusalReason.SAME_COLOUR, marble, other)
    end = position.places[other]
    return Step(StepKind.SWAP, marble, position.places[marble], end, end, other=other)


def walk(
    position: Position, marble: int, count: int, kind: StepKind = StepKind.COUNT, sweeps: bool = False
) -> Iterator[Attempt]:
    """Every way to move a marble by a count: into Home, along the track, and on by a jump."""
    origin = position.places[marble]
    if origin == BASE:
        yield Refusal(RefusalReason.IN_BASE, marble)
        return
    ways = routes(position.board, colour_of(marble), origin, count)
    if not ways:
        yield Refusal(RefusalReason.OVERSHOOT if count > 0 else RefusalReason.BACK_IN_HOME, marble)
    for route in ways:
        if refusal := _route_refusal(position, marble, route, kind):
            yield refusal
            continue
        landing, track = route.path[-1], position.track
        struck = [track[space] for space in (route.path if sweeps else route.path[-1:]) if space in track]
        captured = tuple(filterfalse(position.on_own_start, struck))
        step = Step(kind, marble, origin, landing, landing, count, captured, route.lap)
        yield step
        if landing in position.board.eights:
            yield from _jumps(position, step)


def _route_refusal(position: Position, marble: int, route: Route, kind: StepKind) -> Refusal | None:
    colour, landing = colour_of(marble), route.path[-1]
    passes_over = kind is StepKind.TORNADO and position.rules.tornado_blockade == "passes_over"
    if not passes_over and (refusal := _blockade(position, marble, route.path[:-1])):
        return refusal
    if not in_home(landing):
        return _landing_refusal(position, marble, landing)
    own = position.places_of(colour)
    for place in route.path:
        if in_home(place) and place in own:
            return Refusal(RefusalReason.HOME_BLOCKED, marble, colour * len(own) + own.index(place))
    return None


def _blockade(position: Position, marble: int, passed: tuple[int, ...]) -> Refusal | None:
    rules, colour = position.rules, colour_of(marble)
    if rules.specials == "off":
        return None
    for space in filter(position.track.__contains__, passed):
        other = position.track[space]
        if colour_of(other) == colour or not position.on_own_start(other):
            continue
        if rules.partner_blockade == "blocks" or not position.friends(colour, colour_of(other)):
            return Refusal(RefusalReason.BLOCKADE, marble, other)
    return None


def _landing_refusal(position: Position, marble: int, space: int) -> Refusal | None:
    other = position.track.get(space)
    if other is None or other == marble:
        return None
    if position.on_own_start(other):
        return Refusal(RefusalReason.SAFE, marble, other)
    if position.rules.friendly_landing == "illegal" and position.friends(colour_of(marble), colour_of(other)):
        return Refusal(RefusalReason.FRIEND, marble, other)
    return None


def _jumps(position: Position, step: Step) -> Iterator[Attempt]:
    rules, board = position.rules, position.board
    if rules.specials == "off" or rules.eight_jump == "off":
        return
    landed = position.after([step])
    for sections in range(1, 2 if rules.eight_jump == "next_only" else board.sections):
        distance = sections * board.section_spaces
        end = (step.landing + distance) % board.size
        refusal = _landing_refusal(landed, step.marble, end)
        if rules.eight_blockade == "stops":  # a jump then counts as going clockwise
            passed = tuple(start for start in board.starts if board.ahead(step.landing, start) < distance)
            refusal = _blockade(landed, step.marble, passed) or refusal
        captured = step.captured + ((landed.track[end],) if end in landed.track else ())
        yield refusal or Step(step.kind, step.marble, step.origin, step.landing, end, step.count, captured, step.lap)


def path_of(position: Position, step: Step) -> tuple[int, ...]:
    """The places that a step's marble touches after its origin, for drawing it."""
    if step.kind in (StepKind.ENTER, StepKind.SWAP):
        return (step.end,)
    ways = routes(position.board, colour_of(step.marble), step.origin, step.count)
    path = next(route.path for route in ways if route.path[-1] == step.landing)
    return (*path, step.end) if step.jumps else path
