"""How long a game lasts."""

from voice_host.host.game_log import rules_of
from voice_host.host.plan import Plan

TURNS_IN_A_QUICK_GAME = 20
TURNS_WITH_CHILDREN = 16  # theirs take longer
TURNS_TO_FILL_A_BOARD = 12  # for the winner, in simulated games
TURN_S = 25.0
RIVAL_S_TURN_S = 14.0


def quick_turns(plan: Plan, sides: int) -> int:
    """For each side."""
    return plan.rounds or round((TURNS_WITH_CHILDREN if plan.children else TURNS_IN_A_QUICK_GAME) / sides)


def minutes(plan: Plan, sides: int) -> float:
    turns = quick_turns(plan, sides) if rules_of(plan)["length"] == "quick" else TURNS_TO_FILL_A_BOARD
    return minutes_of(turns, plan, sides)


def minutes_of(turns: float, plan: Plan, sides: int) -> float:
    """So many for each side."""
    return turns * (TURN_S * sides if len(plan.players) > 1 else TURN_S + RIVAL_S_TURN_S) / 60
