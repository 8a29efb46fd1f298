"""The one source of legal moves. `next_steps` builds a move a step at a time; `legal_moves` lists whole ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from voice_host.games.tock.board import BASE, colour_of, marbles_of
from voice_host.games.tock.cards import ACE, JACK, KING, SEVEN, count_of
from voice_host.games.tock.position import Move, Position, Step, StepKind
from voice_host.games.tock.steps import Attempt, enter, swap, walk

Steps = tuple[Step, ...]


def movers(position: Position, colour: int, done: Steps = ()) -> tuple[int, ...]:
    """The colours that a player's card may move next. `position` is the one after the steps `done`."""
    if done:
        last = colour_of(done[-1].marble)
        if last != colour or position.rules.takeover == "next_turn":
            return (last,)
    if not position.finished(colour):
        return (colour,)
    return tuple(other for other in position.team(colour) if not position.finished(other)) or (colour,)


def steps_owed(card: int, done: Steps) -> int:
    """How much of a 7 is still to be used. Any other card is complete after one step."""
    return SEVEN - sum(step.count for step in done) if card == SEVEN else 0


def is_complete(card: int, done: Steps) -> bool:
    return bool(done) and not steps_owed(card, done)


def attempts(position: Position, colour: int, card: int, done: Steps = ()) -> Iterator[Attempt]:
    """Every next step that could be tried in the position after `done`, whether or not the card can be finished."""
    rules, colours = position.rules, movers(position, colour, done)
    specials = rules.specials == "on"
    moved = [step.marble for step in done]
    for marble in (marble for each in colours for marble in marbles_of(each) if marble not in moved):
        if position.places[marble] == BASE:
            yield from [enter(position, marble)] if card in (ACE, KING) else walk(position, marble, card)
        elif card == SEVEN:
            for count in range(steps_owed(card, done), 0, -1) if specials else [SEVEN]:
                yield from walk(position, marble, count, sweeps=rules.seven_captures == "passing")
        elif card == KING and specials and BASE not in position.places_of(colour_of(marble)):
            yield from walk(position, marble, KING, StepKind.TORNADO, sweeps=True)
        else:
            yield from walk(position, marble, count_of(card))
    if card == JACK and specials:
        own_first = sorted(position.track.values(), key=lambda marble: (colour_of(marble) not in colours, marble))
        for marble, other in combinations(own_first, 2):
            yield swap(position, marble, other, colours)


def _steps(position: Position, colour: int, card: int, done: Steps) -> Iterator[Step]:
    return (attempt for attempt in attempts(position, colour, card, done) if isinstance(attempt, Step))


def next_steps(position: Position, colour: int, card: int, done: Steps = ()) -> list[Step]:
    """The steps that can follow `done` and lead to a legal move. `position` is the one before the card."""
    if is_complete(card, done):
        return []
    steps = _steps(position.after(done), colour, card, done)
    return [step for step in steps if any(completions(position, colour, card, (*done, step)))]


def completions(position: Position, colour: int, card: int, done: Steps = ()) -> Iterator[Move]:
    """The legal moves that begin with `done`, fewest steps first. Several may have one result."""
    if is_complete(card, done):
        yield Move(card, done)
        return
    open_ends = [(position.after(done), done)]
    seen = set()
    for now, steps in open_ends:  # grows as it is read
        for step in _steps(now, colour, card, steps):
            longer = (*steps, step)
            if not (owed := steps_owed(card, longer)):
                yield Move(card, longer)
                continue
            after, moved = now.after([step]), frozenset(each.marble for each in longer)
            # All that the rest of a 7 depends on: two orders of the same parts usually share it.
            key = after.places, moved, owed, any(each.lap for each in longer)
            if key not in seen:
                seen.add(key)
                open_ends.append((after, longer))


def legal_moves(position: Position, colour: int, card: int) -> list[Move]:
    """One move for each result, preferring one without a lap."""
    distinct: dict[object, Move] = {}
    for move in completions(position, colour, card):
        key = position.after(move.steps).layout()
        if key not in distinct or (distinct[key].optional and not move.optional):
            distinct[key] = move
    return list(distinct.values())


@dataclass(frozen=True)
class Freedom:
    """What a hand allows."""

    playable: tuple[int, ...]  # the ranks that have a legal move
    may_discard: bool
    may_throw_in: bool


def freedom(position: Position, colour: int, hand: Iterable[int]) -> Freedom:
    rules, ranks = position.rules, sorted(set(hand))

    def moves() -> Iterator[Move]:
        return (move for card in ranks for move in completions(position, colour, card))

    playable = tuple(card for card in ranks if any(completions(position, colour, card)))
    if not playable:
        saves_a_swap = JACK in ranks and rules.specials == "on"
        return Freedom(playable, saves_a_swap or rules.dead_hand == "choose", may_throw_in=True)
    may_discard = all(move.optional for move in moves())
    if rules.sluff == "always" and not may_discard:
        may_discard = not any(move.reaches_home for move in moves())
    return Freedom(playable, may_discard, may_throw_in=all(move.is_swap for move in moves()))
