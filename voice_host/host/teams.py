"""Teams as the table asks for them, in any game that has teams."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voice_host.errors import HostError
from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan
from voice_host.host.table import Choice, Prompt, QuestionKind, Table
from voice_host.host.table.questions import PATIENCE_S, ask_who, learn_who_is_meant
from voice_host.understanding.names import players_meant
from voice_host.understanding.sides import Group, Sides, members, sides_in

Teams = tuple[tuple[str, ...], ...]

NAMED_SIDES = "named_sides"
FEWEST_FOR_TEAMS = 3
_ME = re.compile(r"\bme\b", re.IGNORECASE)


@dataclass(frozen=True)
class TeamPlay:
    rule: str  # the house rule that says whether there are teams
    arrange: Callable[[Plan, Teams], Plan]  # with no teams given, in the game's usual way. Raises HostError

    def after(self, plan: Plan, changes: dict[str, str]) -> Plan:
        """A change of its rule breaks up the teams that were named."""
        return replace(plan, teams=()) if self.rule in changes else plan


async def in_teams(table: Table, play: TeamPlay | None, plan: Plan, sides: Sides) -> Plan:
    """If that cannot be, the table is told why, and the plan stays as it was."""
    if not play:
        table.stage.say("no_teams_in_this_game")
        return plan
    teams = await teams_from(table, plan, sides) if sides else ()
    if not (arranged := try_teams(table, play, plan, teams)):
        return plan
    if teams and teams != sides:  # the host has worked some of it out
        table.stage.say("teams_noted", teams=in_words(table, teams))
    return arranged


def try_teams(table: Table, play: TeamPlay, plan: Plan, teams: Teams) -> Plan | None:
    """None if the game cannot have them, and then the table is told why."""
    try:
        return play.arrange(plan, teams)
    except HostError as error:
        table.stage.say_text(str(error))
        return None


async def teams_from(table: Table, plan: Plan, sides: Sides) -> Teams:
    return members(sides, plan.players, plan.children) or await _ask_for_teams(table, plan)


def in_words(table: Table, teams: Teams) -> str:
    return table.stage.book.label("against").join(map(listed, teams))


def named_sides(players: Sequence[str]) -> Choice[str]:
    return Choice(NAMED_SIDES, "", listed=False, spots=lambda line: bool(sides_in(line.text, players)))


def sides_just_named(table: Table, plan: Plan) -> Sides:
    """In the line that picked `named_sides`."""
    return sides_in(table.responder.last_line, plan.players)


async def _ask_for_teams(table: Table, plan: Plan) -> Teams:
    """The host cannot tell who the girls are. Silence leaves the teams to the game."""
    players = plan.players
    some = Choice(True, "", listed=False, spots=lambda line: names_somebody(table, line.text, players))
    prompt = Prompt(table.stage.line("who_is_on_one_side"), (some,), kind=QuestionKind.PLAYER, people=players)
    table.stage.say_text(prompt.question)
    while reply := await table.listen(prompt, timeout_s=2 * PATIENCE_S):
        table.stage.hush()
        line = await with_own_names(table, reply.text, players)
        if _ME.search(line) and not sides_in(line, players):
            if not (speaker := reply.player or await ask_who(table, table.stage.line("who_is_me"), players)):
                break
            line = speaker.join(_ME.split(line))
        sides = sides_in(line, players) or (players_meant(line, players), Group.REST)
        if teams := members(sides, players, plan.children):
            return teams
        table.stage.say_text(prompt.question)
    return ()


def names_somebody(table: Table, line: str, players: Sequence[str]) -> bool:
    """By name, or by a word such as "Dad"."""
    named = players_meant(table.kinship.replaced(line, players), players)
    return bool(named or table.kinship.unknown_in(line, players, picking=True))


async def with_own_names(table: Table, line: str, players: Sequence[str]) -> str:
    """Empty if nobody says who "Dad" is, or he would be left to the other side."""
    while word := table.kinship.unknown_in(line, players, picking=True):
        if not await learn_who_is_meant(table, word, players):
            return ""
    return table.kinship.replaced(line, players)
