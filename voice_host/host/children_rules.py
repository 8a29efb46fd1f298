"""The house rules that a table gets for having children at it."""

from voice_host.host.plan import Plan
from voice_host.host.spec import GameSpec

IN_EVERY_GAME = {"judge": "kind", "family": "on"}
EXTRA_TIME = "1.5"
OLDEST_YOUNG_CHILD = 7


def gentler_rules(game: GameSpec, plan: Plan) -> dict[str, str]:
    rules = {**IN_EVERY_GAME, **game.children_rules} if plan.children else {}
    has_a_young_child = any(age <= OLDEST_YOUNG_CHILD for age in plan.ages.values())
    return rules | dict(game.young_children_rules if has_a_young_child else {})


def extra_times(plan: Plan) -> dict[str, str]:
    return {f"extra_time.{child}": EXTRA_TIME for child in plan.children}
