"""New teams in the middle of a game, which starts it again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voice_host.host.interruptions import NewGame
from voice_host.host.narrator import Narrator
from voice_host.host.same_table import same_table
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Command, Intent
from voice_host.host.table.questions import command, confirm, seconders
from voice_host.host.teams import FEWEST_FOR_TEAMS, TeamPlay, in_words, teams_from, try_teams
from voice_host.understanding import Interpretation
from voice_host.understanding.sides import sides_in


def team_commands(game: GameSpec, narrator: Narrator) -> Iterator[Choice[Command]]:
    if game.teams and len(narrator.players) >= FEWEST_FOR_TEAMS:
        run = partial(_change, game.teams, narrator)
        change = command(narrator.table, "change_teams", run, rare=True, confirms=True)
        yield replace(change, spots=partial(_wants_other_teams, narrator))
    elif not game.teams:
        refuse = Command("no_teams", partial(_refuse, narrator), freezes=False)
        yield Choice(refuse, "", listed=False, spots=partial(_wants_other_teams, narrator))


async def _refuse(narrator: Narrator) -> None:
    narrator.table.stage.say("no_teams_in_this_game")


def _wants_other_teams(narrator: Narrator, line: Interpretation) -> bool:
    names_sides = bool(sides_in(line.text, narrator.players))
    if line.intent in (Intent.HOUSE_RULES, Intent.NEW_GAME):
        return names_sides or narrator.table.stage.book.finds(line.text, "other_teams")
    return names_sides and line.intent is Intent.UNKNOWN


async def _change(play: TeamPlay, narrator: Narrator) -> None:
    table, plan = narrator.table, same_table(narrator, narrator.log.plan.game)
    if not (teams := await teams_from(table, plan, sides_in(table.request.text, plan.players))):
        return
    if not (arranged := try_teams(table, play, plan, teams)):
        return
    if await confirm(table, table.stage.line("confirm_new_teams", teams=in_words(table, teams)), seconders(table)):
        raise NewGame(arranged)
