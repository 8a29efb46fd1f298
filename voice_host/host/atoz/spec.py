"""A to Z, as the rest of the program sees it."""

from pathlib import Path
from typing import get_args

from voice_host.games.atoz.outcomes import Outcome
from voice_host.host.atoz import length, options, team_picking, teams
from voice_host.host.atoz.judge import judge
from voice_host.host.atoz.narrator import AtoZNarrator
from voice_host.host.atoz.terminal import draw
from voice_host.host.spec import FreeFormRule, GameSpec

SPEC = GameSpec(
    id="atoz",
    narrator=AtoZNarrator,
    outcome_types=get_args(Outcome),
    judge=judge,
    draw=draw,
    page=Path(__file__).with_name("page"),
    free_form_rules={
        "timer_die": FreeFormRule(options.check_die, options.ask_die),
        "theme": FreeFormRule(options.check_theme, options.ask_theme),
        "categories": FreeFormRule(options.check_categories, options.ask_categories),
    },
    fewest_players=1,
    children_rules={"categories": "children"},
    minutes=lambda plan: length.minutes(plan, max(2, len(teams.teams_of(plan)))),
    check_plan=teams.check_teams,
    set_up=team_picking.ask_teams,
    teams=teams.TEAM_PLAY,
)
