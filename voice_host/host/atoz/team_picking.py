"""Set-up for more players than there are boards: the host proposes teams, and the table may pick its own."""

import re
from dataclasses import replace

from voice_host.games.atoz.game import MOST_SIDES
from voice_host.host.atoz.teams import TEAM_PLAY, line_up, teams_of
from voice_host.host.atoz.wording import BOOK, counted
from voice_host.host.plan import Plan, comparable
from voice_host.host.table import Choice, Prompt, QuestionKind, Table
from voice_host.host.table.questions import choice, insist, name_choices, yes_or_no
from voice_host.host.teams import (
    Teams,
    named_sides,
    names_somebody,
    sides_just_named,
    teams_from,
    try_teams,
    with_own_names,
)
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.names import players_meant
from voice_host.understanding.setup import setup_answers_in
from voice_host.understanding.sides import Group
from voice_host.understanding.vocabulary import is_negated

_TOGETHER, _SWAP, _NO_TEAMS = "together", "change_places", "no_teams"


async def ask_teams(table: Table, plan: Plan) -> Plan:
    stage, players = table.stage, plan.players
    plan = replace(plan, rules={"starter": "roll"} | plan.rules)
    counts = [Choice(n, counted(n, "team"), BOOK.hear("teams", number=str(n))) for n in range(2, MOST_SIDES + 1)]
    own_ideas = (
        named_sides(players),
        Choice(_SWAP, "", listed=False, spots=lambda line: bool(_swapped(teams_of(plan), line.text))),
        Choice(_TOGETHER, "", listed=False, spots=lambda line: bool(_team_mates_in(line.text, players))),
    )
    while len(players) > MOST_SIDES:
        choices: tuple[Choice[int | str], ...] = (
            *yes_or_no(table),
            *own_ideas,
            *(replace(each, listed=False) for each in counts),
            Choice(_NO_TEAMS, "", listed=False, spots=lambda line: BOOK.finds(line.text, _NO_TEAMS)),
        )
        question = stage.line("propose_teams", teams=line_up(stage, teams_of(plan)))
        if (picked := await insist(table, Prompt(question, choices, kind=QuestionKind.READ_BACK))) is True:
            break
        if picked == _NO_TEAMS:
            stage.say("too_few_boards", boards=MOST_SIDES, players=len(players))
        if picked in (False, _NO_TEAMS):
            picked = await insist(table, Prompt(stage.line("how_many_teams"), (*counts, *own_ideas), people=players))
        if isinstance(picked, int):
            rules = {key: value for key, value in plan.rules.items() if key != "sides"}
            plan = replace(plan, teams=await _pick_teams(table, players, picked), rules=rules)
        elif picked == _SWAP:
            plan = try_teams(table, TEAM_PLAY, plan, _swapped(teams_of(plan), table.responder.last_line)) or plan
        else:
            line = table.responder.last_line
            together = _team_mates_in(line, players)
            sides = _with_one_moved(teams_of(plan), together) or sides_just_named(table, plan) or (together, Group.REST)
            plan = try_teams(table, TEAM_PLAY, plan, await teams_from(table, plan, sides)) or plan
    return plan


def _team_mates_in(line: str, players: tuple[str, ...]) -> tuple[str, ...]:
    """The first team in "Jo's with Ana and Ben, and me and Cy together"."""
    for part in re.split(r"[.;!?]|, (?:and|then)\b", line):
        part = ", ".join(clause for clause in reply_clauses(part, players) if players_meant(clause, players))
        team = players_meant(part, players)
        if BOOK.finds(part, _TOGETHER) and 1 < len(team) < len(players) and not is_negated(comparable(part)):
            return team
    return ()


def _swapped(teams: Teams, line: str) -> Teams:
    """After "swap Jo for Ben". Empty unless they are on different sides."""
    wish = next((part for part in reply_clauses(line) if BOOK.finds(part, _SWAP)), "")
    pair = players_meant(wish, [name for team in teams for name in team])
    if len(pair) != 2 or is_negated(comparable(wish)) or any(set(pair) <= set(team) for team in teams):
        return ()
    other = dict(zip(pair, reversed(pair), strict=True))
    return tuple(tuple(other.get(name, name) for name in team) for team in teams)


def _with_one_moved(teams: Teams, together: tuple[str, ...]) -> Teams:
    """In "Jo goes with Ben", Jo changes sides. Empty unless there is such a pair, and hers is the bigger side."""
    sides = [next(team for team in teams if name in team) for name in together]
    if len(sides) != 2 or len(sides[0]) <= len(sides[1]):
        return ()
    mover = together[0]
    return tuple(
        (*team, mover) if team is sides[1] else tuple(name for name in team if name != mover) for team in teams
    )


async def _pick_teams(table: Table, players: tuple[str, ...], count: int) -> Teams:
    teams: list[tuple[str, ...]] = []
    waiting = list(players)
    for number in range(1, count):
        teams.append(await _pick_a_team(table, number, waiting, most=len(waiting) - (count - number)))
        waiting = [name for name in waiting if name not in teams[-1]]
    return (*teams, tuple(waiting))


async def _pick_a_team(table: Table, number: int, waiting: list[str], most: int) -> tuple[str, ...]:
    """A name at a time, or all in one breath."""
    stage, team = table.stage, list[str]()
    question = stage.line("who_is_in_team", number=number)
    stage.say_text(question)

    def names_some(line: Interpretation) -> bool:
        return names_somebody(table, line.text, waiting) and not is_negated(comparable(line.text))

    in_a_sentence = Choice(_TOGETHER, "", listed=False, spots=names_some)
    while len(team) < most:
        free = [name for name in waiting if name not in team]
        choices = (*name_choices(table, free), in_a_sentence, *([choice(table, "done")] if team else []))
        reply = await table.listen(Prompt(question, choices, kind=QuestionKind.PLAYER, people=tuple(waiting)))
        stage.hush()
        if not reply or reply.value not in (*free, _TOGETHER):
            break
        line = await with_own_names(table, reply.text, waiting)
        named = players_meant(line, free) or tuple(name for name in free if name == reply.value)
        team += named
        if len(named) > 1 or (team and setup_answers_in(reply.text, waiting).done):
            break
        stage.say_text(f"{named[0]}." if named else question)
    return tuple(team[:most])
