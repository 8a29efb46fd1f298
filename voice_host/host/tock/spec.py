"""Super Tock, as the rest of the program sees it."""

from pathlib import Path
from typing import get_args

from voice_host.games.tock.outcomes import Outcome
from voice_host.games.tock.seating import MOST_PLAYERS
from voice_host.host.spec import FreeFormRule, GameSpec
from voice_host.host.tock.judge import outcomes_of
from voice_host.host.tock.narrator import TockNarrator
from voice_host.host.tock.set_up import TEAM_PLAY, ask_colours, check_colours, check_plan, minutes, set_up
from voice_host.host.tock.terminal import draw

SPEC = GameSpec(
    id="tock",
    narrator=TockNarrator,
    outcome_types=get_args(Outcome),
    judge=lambda query: outcomes_of(query.fields),
    draw=draw,
    page=Path(__file__).with_name("page"),
    timed=False,
    has_rounds=False,
    fewest_players=1,
    most_players=MOST_PLAYERS,
    free_form_rules={"colours": FreeFormRule(check_colours, ask_colours)},
    children_rules={"bot_level": "easy"},
    young_children_rules={"specials": "off"},
    minutes=minutes,
    check_plan=check_plan,
    set_up=set_up,
    teams=TEAM_PLAY,
    needs_set_up=True,
)
