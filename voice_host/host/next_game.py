"""What follows a game: a rematch, or another game with the same table, in one reply."""

from dataclasses import replace

from voice_host.host.games import GAMES
from voice_host.host.interruptions import Quit
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import Plan
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind, Table
from voice_host.host.table.phase import Hosted
from voice_host.host.table.questions import ask, choice

QUICK = {"length": "quick"}


async def ask_what_next(table: Table, last: Hosted, patience_s: float | None) -> Plan | None:
    """None means a game set up afresh. Raises Quit if that is all."""
    hear, played = table.stage.book.hear, last.log.plan.game
    rematch, other = choice(table, "rematch"), choice(table, "other_game", intent=Intent.NEW_GAME)
    enough = choice(table, "enough", intent=Intent.QUIT)
    choices: list[Choice[str | Plan]] = [replace(rematch, phrases=rematch.phrases + hear("yes"))]
    for game in GAMES.values():
        names, plan = Phrasebook(game.id).hear("this_game"), same_table(last, game.id)
        quickly = tuple(way for name in names for way in hear("quick_game", game=name))
        choices += [
            Choice(plan, game.title, names, listed=game.id != played, intent=Intent.PLAY, slot=game.id),
            Choice(replace(plan, rules=plan.rules | QUICK), game.title, quickly, listed=False),
        ]
    choices += [
        other,
        replace(other, listed=False, intent=Intent.PLAY),
        replace(enough, phrases=enough.phrases + hear("no")),
    ]
    key = "offer_rematch_known" if table.stage.games_known else "offer_rematch"
    prompt = Prompt(table.stage.line(key), tuple(choices), kind=QuestionKind.AGAIN)
    picked = await ask(table, prompt, patience_s)
    if isinstance(picked, Plan):
        return picked
    if picked == "rematch":
        return same_table(last, played)
    if picked == "other_game":
        return None
    raise Quit


def same_table(last: Hosted, game: str) -> Plan:
    """Those who are playing now. Another game keeps the house rules that all games share."""
    plan, players = last.log.plan, last.players
    if game != plan.game:
        shared = Phrasebook("common").section("rules")
        rules = {key: value for key, value in plan.rules.items() if key.partition(".")[0] in shared}
        plan = replace(plan, game=game, rules=rules, teams=())
    if set(players) == set(plan.players):
        return plan
    children = tuple(name for name in plan.children if name in players)
    ages = {name: age for name, age in plan.ages.items() if name in players}
    return replace(plan, players=players, children=children, ages=ages, teams=())
