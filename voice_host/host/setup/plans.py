"""Checking a plan, and laying the table's standing rules under it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_host.errors import HostError
from voice_host.host.children_rules import extra_times, gentler_rules
from voice_host.host.commands import rule_talk
from voice_host.host.games import GAMES
from voice_host.host.house_rules import rule_name
from voice_host.host.phrasebook import Phrasebook, listed
from voice_host.host.plan import OLDEST_CHILD, Plan, checked_names, comparable, printable
from voice_host.host.spec import GameSpec
from voice_host.host.table import Table

OLDEST_AGE = 120


def checked_plan(game_id: str, players: Sequence[str], rules: Mapping[str, str], children: Sequence[str] = ()) -> Plan:
    """A plan from the command line or a screen. Among the `rules` may be ages, as `age.NAME`. Raises HostError."""
    if game_id not in GAMES:
        raise HostError(f"There is no such game. Choose {listed(list(GAMES), 'or')}.")
    game, names = GAMES[game_id], checked_names(players)
    chosen = dict(game.rule_book.checked(key, value, names) for key, value in rules.items() if not is_age(key))
    ages = dict(_checked_age(key, value, names) for key, value in rules.items() if is_age(key))
    ticked = {name for name, given in zip(names, players, strict=True) if given in children}
    young = tuple(name for name in names if name in ticked or ages.get(name, OLDEST_CHILD + 1) <= OLDEST_CHILD)
    plan = Plan(game_id, names, young, chosen, ages={name: age for name, age in ages.items() if name in young})
    game.check(plan)
    return plan


def is_age(key: str) -> bool:
    return rule_name(key.partition(".")[0]) == "age"


def _checked_age(key: str, value: str, players: Sequence[str]) -> tuple[str, int]:
    named = comparable(key.partition(".")[2])
    player = next((name for name in players if comparable(name) == named), None)
    if player is None:
        raise HostError(f"An age needs a player's name, such as age.{players[0]}=6, not {printable(key)}.")
    if not (value.strip().isdecimal() and 0 < int(value) < OLDEST_AGE):
        raise HostError(f"{player}'s age must be a whole number of years, such as 6, not {printable(value)}.")
    return player, int(value)


def standing_rules(plan: Plan, remembered: Mapping[str, str]) -> dict[str, str]:
    """Under the plan's own rules go those for children, and under those the remembered ones."""
    game = GAMES[plan.game]
    for_children, extra_time = gentler_rules(game, plan), extra_times(plan)
    recalled, _ = _usable(remembered, game, plan.players)
    if not game.allows(replace(plan, rules=extra_time | recalled | for_children | plan.rules)):
        # A remembered rule, such as teams, is one that these players cannot follow.
        recalled = {key: value for key, value in recalled.items() if game.rule_book.rule_for(key).mid_game}
    return extra_time | recalled | for_children | plan.rules


def with_standing_rules(table: Table, plan: Plan) -> Plan:
    """The remembered rules are told, since a table may have forgotten that it once turned the clock off."""
    game, rules = GAMES[plan.game], standing_rules(plan, table.settings.rules)
    remembered, problems = _usable(table.settings.rules, game, plan.players)
    for problem in problems:
        table.stage.say("bad_remembered_rule", problem=problem)
    recalled = {key: value for key, value in remembered.items() if key not in plan.rules and rules.get(key) == value}
    if told := rule_talk.unusual(game, plan.players, recalled):
        table.stage.say("rules_recalled", rules=told)
    return replace(plan, rules=rules)


def _usable(remembered: Mapping[str, str], game: GameSpec, players: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The remembered rules that bear on this game and these players, and what is wrong with any that cannot be used."""
    book, present = game.rule_book, set(map(comparable, players))
    rules: dict[str, str] = {}
    problems: list[str] = []
    for key, value in remembered.items():
        written, _, player = key.partition(".")
        name = rule_name(written)
        if not any(name in other.rule_book.rules for other in GAMES.values()):
            problems.append(Phrasebook("common").text("no_such_rule", name=written))
        elif name in book.rules and (not player or comparable(player) in present):
            try:
                rules.update([book.checked(key, value, players)])
            except HostError as error:
                problems.append(str(error))
    return rules, problems
