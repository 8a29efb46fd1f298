"""Teams as the table asks for them, in any game that has teams."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voice_host.errors import HostError
from voice_host.host.plan import Plan
from voice_host.host.table import Choice, Prompt, QuestionKind, Table
from voice_host.host.table.questions import PATIENCE_S
from voice_host.understanding.names import players_meant
from voice_host.understanding.sides import Group, Sides, members, sides_in

Teams = tuple[tuple[str, ...], ...]

NAMED_SIDES = "named_sides"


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
    teams = members(sides, plan.players, plan.children) or await _ask_for_teams(table, plan) if sides else ()
    try:
        return play.arrange(plan, teams)
    except HostError as error:
        table.stage.say_text(str(error))
        return plan


def named_sides(players: Sequence[str]) -> Choice[str]:
    return Choice(NAMED_SIDES, "", listed=False, spots=lambda line: bool(sides_in(line.text, players)))


def sides_just_named(table: Table, plan: Plan) -> Sides:
    """In the line that picked `named_sides`."""
    reading = table.responder.last_reading
    return sides_in(reading.meaning.text, plan.players) if reading and reading.meaning else ()


async def _ask_for_teams(table: Table, plan: Plan) -> Teams:
    """The host cannot tell who the girls are. Silence leaves the teams to the game."""
    players = plan.players
    some = Choice(True, "", listed=False, spots=lambda line: bool(players_meant(line.text, players)))
    prompt = Prompt(table.stage.line("who_is_on_one_side"), (some,), kind=QuestionKind.PLAYER, people=players)
    table.stage.say_text(prompt.question)
    while reply := await table.listen(prompt, timeout_s=2 * PATIENCE_S):
        table.stage.hush()
        sides = sides_in(reply.text, players) or (players_meant(reply.text, players), Group.REST)
        if teams := members(sides, players, plan.children):
            return teams
        table.stage.say_text(prompt.question)
    return ()
