"""A plan for those who have just been playing."""

from dataclasses import replace

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import Plan
from voice_host.host.table.phase import Hosted


def same_table(last: Hosted, game: str) -> Plan:
    """Those who are playing now. Another game keeps the house rules that all games share."""
    plan, players = last.log.plan, last.players
    if game != plan.game:
        shared = Phrasebook("common").section("rules")
        rules = {key: value for key, value in plan.rules.items() if key.partition(".")[0] in shared}
        plan = replace(plan, game=game, rules=rules, teams=(), rounds=None)
    if set(players) == set(plan.players):
        return plan
    children = tuple(name for name in plan.children if name in players)
    ages = {name: age for name, age in plan.ages.items() if name in players}
    return replace(plan, players=players, children=children, ages=ages, teams=())
