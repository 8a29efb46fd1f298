"""Computer players and hints. They are given the position and one hand, so they know no other."""

from random import Random

from voice_host.games.tock.board import BASE, HOME, colour_of, marbles_of
from voice_host.games.tock.cards import ACE, FOUR, JACK, KING, SEVEN, without
from voice_host.games.tock.judgement import WIN, score
from voice_host.games.tock.moves import attempts, freedom, is_complete, legal_moves
from voice_host.games.tock.outcomes import Discarded, Played, ThrewIn, TockTurn
from voice_host.games.tock.position import Move, Position, Step, StepKind

_PLANS_KEPT = 6  # only the best few first moves are followed into the rest of the hand
_NEXT_CARD_WEIGHT = 0.7  # a rival moves in between, so a plan is worth less than a move
_KEEP_WORTH = {ACE: 0.05, KING: 0.04, FOUR: 0.03, SEVEN: 0.06, JACK: 0.05}


def legal_turns(position: Position, seat: int, hand: tuple[int, ...]) -> list[TockTurn]:
    colour = position.colours[seat]
    free = freedom(position, colour, hand)
    turns: list[TockTurn] = [
        Played(seat, move) for card in free.playable for move in legal_moves(position, colour, card)
    ]
    if free.may_discard:
        turns += [Discarded(seat, card) for card in sorted(set(hand))]
    return [*turns, ThrewIn(seat)] if free.may_throw_in else turns


def only_turn(position: Position, seat: int, hand: tuple[int, ...]) -> TockTurn | None:
    """The turn, if a hand leaves no choice."""
    free = freedom(position, position.colours[seat], hand)
    if len(free.playable) > 1 or free.may_discard:
        return None
    first, *others = legal_turns(position, seat, hand)
    return None if others else first


def choose(position: Position, seat: int, hand: tuple[int, ...], level: str, chance: Random) -> TockTurn:
    """`level` is "easy" or "strong", or "hint" to play the top hint."""
    if level == "hint":
        return hints(position, seat, hand)[0]
    turns = legal_turns(position, seat, hand)
    return _gentle(position, seat, turns, chance) if level == "easy" else _ranked(position, seat, hand, turns)[0]


def card_to_trade(position: Position, seat: int, hand: tuple[int, ...]) -> int:
    """A way out of Base for a partner who needs it more, or else the least useful card."""
    colour = position.colours[seat]
    keys = [card for card in hand if card in (ACE, KING)]
    partner_waits = any(BASE in position.places_of(other) for other in position.team(colour) if other != colour)
    if keys and partner_waits and (len(keys) > 1 or BASE not in position.places_of(colour)):
        return keys[-1]
    return min(hand, key=lambda card: _KEEP_WORTH.get(card, 0))


def _gentle(position: Position, seat: int, turns: list[TockTurn], chance: Random) -> TockTurn:
    """Gets on with its own race, and harms nobody if it can help it."""

    def rudeness(turn: TockTurn) -> tuple[bool, ...]:
        if not isinstance(turn, Played):
            return True, False, False, isinstance(turn, ThrewIn), False
        move = turn.move
        wins = position.after(move.steps).has_won(position.colours[seat])
        useful = move.reaches_home or move.steps[0].kind is StepKind.ENTER
        return not wins, bool(move.captured), move.optional, not useful, len(move.steps) > 1

    politest = min(map(rudeness, turns))
    return chance.choice([turn for turn in turns if rudeness(turn) == politest])


def _ranked(position: Position, seat: int, hand: tuple[int, ...], turns: list[TockTurn]) -> list[TockTurn]:
    """The strong player's order: by the position each turn leaves, and for the best few, by the next card too."""
    colour = position.colours[seat]

    def result(turn: TockTurn) -> tuple[Position, tuple[int, ...]]:
        if isinstance(turn, Played):
            return position.after(turn.move.steps), without(hand, turn.move.card)
        return position, without(hand, turn.card) if isinstance(turn, Discarded) else ()

    def at_once(turn: TockTurn) -> float:
        after, kept = result(turn)
        return score(after, colour) + sum(_KEEP_WORTH.get(card, 0.01) for card in kept)

    def with_plan(turn: TockTurn) -> float:
        after, kept = result(turn)
        return at_once(turn) + _NEXT_CARD_WEIGHT * _next_gain(after, colour, kept)

    if len(turns) == 1:
        return turns
    by_card: dict[int, list[TockTurn]] = {}
    ranked = sorted(turns, key=at_once, reverse=True)
    for turn in ranked:
        by_card.setdefault(turn.move.card if isinstance(turn, Played) else 0, []).append(turn)
    # Each card's best is planned too, or a 7's many splits would crowd out the rest.
    planned = list(dict.fromkeys([*ranked[:_PLANS_KEPT], *(each[0] for each in by_card.values())]))
    return sorted(planned, key=with_plan, reverse=True) + [turn for turn in ranked if turn not in planned]


def _next_gain(position: Position, colour: int, hand: tuple[int, ...]) -> float:
    """What the best single step from the rest of the hand would add. Splits and swaps cost too much to foresee."""
    now = score(position, colour)
    if now == WIN:
        return WIN
    scores = [
        score(position.after([step]), colour)
        for card in set(hand)
        for step in attempts(position, colour, card)
        if isinstance(step, Step) and step.kind is not StepKind.SWAP and is_complete(card, (step,))
    ]
    return min(max(scores, default=now) - now, 2.0)


def distance_gained(position: Position, colour: int, move: Move) -> int:
    def steps_left(now: Position) -> int:
        marbles = [marble for each in position.team(colour) for marble in marbles_of(each)]
        return sum(now.steps_left(marble) - max(0, now.places[marble] - HOME - 1) for marble in marbles)

    return steps_left(position) - steps_left(position.after(move.steps))


def hints(position: Position, seat: int, hand: tuple[int, ...]) -> list[TockTurn]:
    """Every legal turn: a win, Home, a capture, entering, then distance; captures on one's own side come last.

    The sort is stable, so the strong player's order decides among equals."""
    colour = position.colours[seat]

    def merit(turn: TockTurn) -> tuple[bool, bool, bool, bool, bool, int]:
        if not isinstance(turn, Played):
            return False, True, False, False, False, 0
        move = turn.move
        friendly = [position.friends(colour, colour_of(marble)) for marble in move.captured]
        events = move.reaches_home, not all(friendly), move.steps[0].kind is StepKind.ENTER
        wins = position.after(move.steps).has_won(colour)
        return wins, not any(friendly), *events, 0 if any(events) else distance_gained(position, colour, move)

    return sorted(_ranked(position, seat, hand, legal_turns(position, seat, hand)), key=merit, reverse=True)
