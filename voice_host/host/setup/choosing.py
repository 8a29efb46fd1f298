"""Choosing a game: naming one, hearing about them, or leaving it to the host."""

from dataclasses import replace
from functools import partial

from voice_host.host.games import GAMES
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.saving import saves
from voice_host.host.setup.draft import Draft
from voice_host.host.show.opening import spoken_length
from voice_host.host.table import Choice, Command, Intent, Table
from voice_host.host.table.questions import command
from voice_host.understanding import Interpretation
from voice_host.understanding.choices import ANY_GAME, game_in
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.vocabulary import is_negated

THAT_GAME = "that_game"
USUAL_PLAYERS = ("Ana", "Ben", "Cy", "Di")  # for a game's length, before anybody is named


def game_choices(table: Table, *, asked: bool = True) -> list[Choice[str]]:
    """Unless the table was `asked` for a game, they have no buttons and their exact phrases need the host's name."""
    book = table.stage.book
    offers = [(game.id, game.title, Phrasebook(game.id).hear("this_game")) for game in GAMES.values()]
    offers.append((ANY_GAME, book.label("any_game"), book.hear("any_game")))
    return [
        Choice(game, label, ways, prefixed=not asked, listed=asked, intent=Intent.PLAY, slot=game)
        for game, label, ways in offers
    ]


def settled_game(table: Table, game: str) -> str:
    """For "any", the one that has waited longest."""
    if game == ANY_GAME:
        recent = list(dict.fromkeys(plan.game for plan in saves.plans() if plan.game in GAMES))
        game = next((each for each in GAMES if each not in recent), None) or recent[-1]
        table.stage.say("picked_game", game=GAMES[game].title)
    return game


def that_game(table: Table, draft: Draft) -> Choice[str]:
    """The one that has just been described."""

    def spots(line: Interpretation) -> bool:
        said = comparable(line.text)
        is_plain = not (game_in(said) or is_negated(said) or asks_for_facts(line.text))
        return bool(draft.described) and is_plain and table.stage.book.finds(said, THAT_GAME)

    return Choice(THAT_GAME, "", listed=False, spots=spots)


def about_command(table: Table, draft: Draft | None = None) -> Choice[Command]:
    return command(table, "game_info", partial(_describe, table, draft or Draft()))


async def _describe(table: Table, draft: Draft) -> None:
    plan, chosen = draft.plan(), draft.game
    means_the_chosen = not table.stage.book.finds(table.request.text, "other_games", "recommend")
    named = [GAMES[game] for game in table.request.values or [chosen] * means_the_chosen if game in GAMES]
    if not named and table.stage.book.finds(table.request.text, "recommend"):
        table.stage.say("recommendation")
        return
    draft.described = named[0].id if len(named) == 1 else None
    is_for_this_table = draft.children is not None and bool(plan.players)
    for game in named or GAMES.values():
        book = Phrasebook(game.id)
        table.stage.say_text(book.text("pitch", game=game.title))
        if game.minutes:
            minutes = game.minutes(
                replace(plan, game=game.id, players=(plan.players or USUAL_PLAYERS)[: game.most_players])
            )
            table.stage.say("game_length", time=spoken_length(book, minutes))
    if plan.rules.get("length") == "quick":
        table.stage.say("is_quick")
    else:
        table.stage.say("or_quick" if is_for_this_table else "varies_or_quick")
