"""How slowly the fuse burns for a child.

The chance of being caught is the share of the fuse that burns in one's hands. So a child's turn should use no more of
it than anybody else's, however much longer it takes.
"""

from collections.abc import Mapping

from voice_host.games.bomb.game import BombGame

GROWN_UP_TURN_S = 4.0
GROWN_UP_AGE = 13
EXTRA_TURN_S_A_YEAR = 1.3  # for each year short of that age
TURNS_ASSUMED = 3  # the guess by age counts for this many real turns
MARGIN = 1.4  # turns that were timed are a noisy guide, and it is better to err on the child's side
SLOWEST = 12.0


def usual_turn_s(age: int | None) -> float:
    return GROWN_UP_TURN_S + EXTRA_TURN_S_A_YEAR * max(0, GROWN_UP_AGE - (age or GROWN_UP_AGE))


def pace(game: BombGame, child: str, ages: Mapping[str, int]) -> float:
    """What the fuse's speed is divided by. `ages` are those of all the children."""
    turns_s = {name: _turn_s(game, name, ages.get(name)) for name in game.order}
    grown_ups = [seconds for name, seconds in turns_s.items() if name not in ages]
    norm_s = sum(grown_ups) / len(grown_ups) / MARGIN if grown_ups else min(turns_s.values())
    return min(SLOWEST, max(1.0, turns_s[child] / norm_s))


def stretch(game: BombGame, ages: Mapping[str, int]) -> float:
    """How much longer than its fuse a round lasts, at the pace that the table has shown so far."""
    turns_s = {name: _turn_s(game, name, ages.get(name)) for name in game.order}
    burnt_s = sum(seconds / (pace(game, name, ages) if name in ages else 1) for name, seconds in turns_s.items())
    return sum(turns_s.values()) / burnt_s


def _turn_s(game: BombGame, name: str, age: int | None) -> float:
    """The time held for each word given, with the turns that a bang cut short."""
    rounds = [*(each.round for each in game.finished), *([game.round] if game.round else [])]
    timed = [play.held_s for each in rounds for play in each.plays if play.speaker == name and play.held_s]
    caught_s = sum(each.caught_after_s for each in rounds if each.holder == name)
    return (TURNS_ASSUMED * usual_turn_s(age) + sum(timed) + caught_s) / (TURNS_ASSUMED + len(timed))
