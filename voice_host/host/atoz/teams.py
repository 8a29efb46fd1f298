"""Who shares a board, and who starts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from voice_host.errors import HostError
from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.draw import roll_for_start, split_into_sides
from voice_host.games.atoz.game import MOST_SIDES, Side
from voice_host.host.atoz.length import quick_turns
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.wording import BOOK, label, side_name
from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan, comparable
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind, Stage, Table
from voice_host.host.table.prompts import Value
from voice_host.host.table.questions import ask, choice
from voice_host.host.teams import FEWEST_FOR_TEAMS, TeamPlay, Teams
from voice_host.host.word_games.rival import introduce, rival_for
from voice_host.sound.names import Effect
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.names import players_meant
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated


def check_teams(plan: Plan) -> None:
    members = sorted(name for team in plan.teams for name in team)
    if plan.teams and not (2 <= len(plan.teams) <= MOST_SIDES and all(plan.teams) and members == sorted(plan.players)):
        raise HostError(f"A to Z needs 2 to {MOST_SIDES} teams, with every player in exactly one of them.")


def teams_of(plan: Plan) -> Teams:
    rule = plan.rules.get("sides", "auto")
    count = int(rule) if rule.isdecimal() else None
    return plan.teams if plan.teams and count in (None, len(plan.teams)) else split_into_sides(plan.players, count)


def _arranged(plan: Plan, teams: Teams) -> Plan:
    if not teams and len(plan.players) > MOST_SIDES:  # so many are in teams anyway
        return plan
    if len(plan.players) < FEWEST_FOR_TEAMS:
        raise HostError("Teams need three players or more.")
    plan = replace(plan, teams=teams, rules=plan.rules | {"sides": str(len(teams) or 2)})
    check_teams(plan)
    return plan


TEAM_PLAY = TeamPlay("sides", _arranged)


def seat(table: Table, log: AtoZLog) -> None:
    stage, teams = table.stage, teams_of(log.plan)
    if rival := rival_for(stage, log.plan):
        teams = (*teams, (rival,))
    rounds = roll_for_start(table.rng, len(teams)) if log.rules["starter"] == "roll" else []
    starter = max(rounds[-1], key=rounds[-1].__getitem__) if rounds else 0
    log.record(o.Seated(teams, starter, all_26=log.rules["board"] == "all_26", rival=rival))
    if rival and not stage.games_known:  # its first turn names it
        introduce(stage, log.plan, rival)
    if log.rules["length"] == "quick":
        log.record(o.TurnsLimited(turns := quick_turns(log.plan, len(teams))))
        stage.say("quick_game_known" if stage.games_known else "quick_game", turns=turns)
    if len(teams) < len(log.players):
        stage.say("teams", teams=line_up(stage, teams))
    if rounds:
        stage.play(Effect.DICE)
        key = "starts" if len(rounds) == 1 else "starts_after_a_tie"
        stage.say(key, side=side_name(teams[starter]), roll=rounds[-1][starter])


def side_choices(sides: Sequence[Side], key: str) -> list[Choice[int]]:
    """A side answers to its own name and to that of any member. Values are side numbers."""
    buttons = [
        Choice(side.number, name, ways_to_name(side, key, alone=True), intent=Intent.PICK, slot=name)
        for side in sides
        for name in [side_name(side.players)]
    ]
    return [*buttons, *by_any_member(buttons, sides, Intent.PICK)]


def by_any_member(choices: Sequence[Choice[Value]], sides: Sequence[Side], intent: Intent) -> list[Choice[Value]]:
    """Each side's choice, to be picked in any words that name one of its players."""
    return [
        replace(each, phrases=(), listed=False, intent=intent, slot=name)
        for each, side in zip(choices, sides, strict=True)
        for name in side.players
    ]


def ways_to_name(side: Side, key: str, *, alone: bool = False) -> tuple[str, ...]:
    names = dict.fromkeys((side_name(side.players), *side.players))
    ways = [way for name in names for way in BOOK.hear(key, name=name, owner=label("owner", name=name))]
    return (*(map(comparable, names) if alone else ()), *ways)


async def add_player(table: Table, log: AtoZLog, name: str) -> None:
    stage, sides = table.stage, log.game.sides
    if comparable(name) == comparable(log.game.rival or ""):
        stage.say("rival_s_name", name=name)
        return
    free, sides = len(sides) < MOST_SIDES, tuple(side for side in sides if log.game.rival not in side.players)
    choices: list[Choice[int | str]] = [*([choice(table, "own_board")] if free else []), *side_choices(sides, "join")]
    for side in sides:
        spots = partial(_is_only_about, side, log.players)
        choices.append(
            Choice(side.number, "", listed=False, intent=Intent.PICK, slot=side_name(side.players), spots=spots)
        )
    question = stage.line("board_or_team" if free else "which_team", name=name)
    prompt = Prompt(question, tuple(choices), kind=QuestionKind.PLAYER)
    picked = await ask(table, prompt) if (asked_for := _place_asked_for(table, prompt)) is None else asked_for
    if picked is None and not free:
        picked = min(sides, key=lambda side: len(side.players)).number
    if isinstance(picked, int):
        team = log.name(picked)
        log.record(o.PlayerAdded(name, picked))
        stage.say("joins_team", name=name, side=team)
    else:
        log.record(o.PlayerAdded(name, None))
        stage.say("takes_board", name=name)


def _is_only_about(side: Side, players: Sequence[str], line: Interpretation) -> bool:
    """True of "no, I'll go in with Gran, she needs the help"."""
    naming = [part for part in reply_clauses(line.text, players) if players_meant(part, players)]
    named = {name for part in naming for name in players_meant(part, players)}
    is_plain = "?" not in line.text and not any(is_negated(comparable(part)) for part in naming)
    return is_plain and bool(named) and named <= set(side.players)


def _place_asked_for(table: Table, prompt: Prompt[Value]) -> Value | None:
    """The one that the request has named already: "add Sue to Ben's team"."""
    request = comparable(table.request.text)
    named = [each for each in prompt.choices if has_phrase(request, [way for way in each.phrases if " " in way])]
    is_plain = len(named) == 1 and len(table.request.values) == 1 and not is_negated(request)
    return cast(Value, named[0].value) if is_plain else None


def line_up(stage: Stage, teams: Teams) -> str:
    """Each side by the name that it will be called, with any members whom that leaves out."""

    def introduced(team: tuple[str, ...]) -> str:
        name = side_name(team)
        return name if name == listed(team) else stage.line("big_team", side=name, others=listed(team[1:]))

    return label("against").join(map(introduced, teams))
