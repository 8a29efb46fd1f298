"""How long a round and a game last."""

from statistics import fmean

from voice_host.games.bomb.game import CARDS_IN_A_GAME, BombGame
from voice_host.games.bomb.pace import GROWN_UP_TURN_S, stretch
from voice_host.host.bomb.options import fuse_range_s
from voice_host.host.game_log import rules_of
from voice_host.host.plan import Plan

CARDS_IN_A_QUICK_GAME = 5
USUAL_FUSE = "20-90"
QUICK_FUSE_S = (35.0, 70.0)  # real seconds, however slowly it burns for a child
QUICK_SUDDEN_DEATH_FUSE_S = (15.0, 40.0)
UNTIMED_TRIES = (4, 16)
BETWEEN_FUSES_S = 9.0


def quick_cards(plan: Plan) -> int:
    return plan.rounds or CARDS_IN_A_QUICK_GAME


def fuse_limits_s(plan: Plan, game: BombGame | None = None) -> tuple[float, float]:
    """A quick game has no very long rounds, unless the table has chosen its own fuse."""
    rules = rules_of(plan)
    if rules["length"] == "full" or rules["fuse"] != USUAL_FUSE:
        return fuse_range_s(rules["fuse"])
    if game and game.contenders:
        return QUICK_SUDDEN_DEATH_FUSE_S
    shortest_s, longest_s = QUICK_FUSE_S
    slowness = _slowness(plan, game)
    return shortest_s / slowness, longest_s / slowness


def _slowness(plan: Plan, game: BombGame | None = None) -> float:
    """How much longer a fuse lasts at this table than among grown-ups."""
    seats = [*plan.players, *["rival"] * (len(plan.players) == 1)]
    game = game or BombGame(dict.fromkeys(seats, 0), seats[0])
    return stretch(game, {name: age for name in game.order if (age := plan.age_of(name))})


def minutes(plan: Plan) -> float:
    rules = rules_of(plan)
    cards = quick_cards(plan) if rules["length"] == "quick" else CARDS_IN_A_GAME
    players = max(2, len(plan.players))
    without_a_card = players * (1 - 1 / players) ** cards  # all but one of them go out in sudden death
    return minutes_of(cards + max(0.3, without_a_card - 1), plan)


def minutes_of(cards: float, plan: Plan) -> float:
    fuse_s = fmean(fuse_limits_s(plan)) if rules_of(plan)["clock"] == "on" else fmean(UNTIMED_TRIES) * GROWN_UP_TURN_S
    return cards * (fuse_s * _slowness(plan) + BETWEEN_FUSES_S) / 60
