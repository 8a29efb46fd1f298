"""The "Referee" commands that work at any moment, in a game or out of one."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial

from voice_host.games import GAME_IDS
from voice_host.host.commands.explaining import rules_commands
from voice_host.host.commands.pausing import pause, wants_the_clock_stopped
from voice_host.host.interruptions import NewGame, Quit
from voice_host.host.phrasebook import Phrasebook, listed
from voice_host.host.plan import comparable
from voice_host.host.saving.settings import DETAILS, RANGES
from voice_host.host.show.leaderboard import read_leaderboard
from voice_host.host.table import Choice, Command, Intent, Prompt, Table
from voice_host.host.table.clarifying import examples
from voice_host.host.table.phase import Hosted
from voice_host.host.table.questions import ask, ask_yes_or_no, command, confirm, seconders
from voice_host.understanding import Certainty
from voice_host.understanding.choices import ANY_GAME

EXAMPLES_IN_HELP = 3
_STEPS = {
    "louder": ("speech_volume", 0.2),
    "quieter": ("speech_volume", -0.2),
    "effects_louder": ("effects_volume", 0.2),
    "effects_quieter": ("effects_volume", -0.2),
    "faster": ("speed", 0.15),
    "slower": ("speed", -0.15),
}


def leaderboard_command(table: Table) -> Choice[Command]:
    return command(table, "leaderboard", partial(read_leaderboard, table), rare=True)


def table_commands(
    table: Table, instead_of_saving: Callable[[], Awaitable[None]] | None = None
) -> Iterator[Choice[Command]]:
    yield replace(command(table, "pause", partial(pause, table)), spots=partial(wants_the_clock_stopped, table))
    yield command(table, "repeat", partial(_repeat, table), freezes=False)
    yield command(table, "help", partial(_help, table))
    if table.phase.winners and (narrator := table.phase.narrator):  # a game in play has its own
        yield command(table, "score", partial(_score, table, narrator))
        why = command(table, "why", partial(_why_they_won, table, narrator))
        yield replace(why, spots=lambda meaning: _asks_why(table, meaning.text))
    yield from rules_commands(table)
    for key in _STEPS:
        yield command(table, key, partial(_step, table, key), freezes=False, saved=True)
    yield command(table, "shorter", partial(_detail, table, -1), freezes=False, saved=True)
    yield command(table, "longer", partial(_detail, table, 1), freezes=False, saved=True)
    yield command(table, "sound_check", partial(_say, table, "sound_check"), freezes=False)
    yield command(table, "change_prefix", partial(_change_prefix, table), rare=True)
    yield leaderboard_command(table)
    yield from _switch_commands(table)
    yield command(table, "new_game", partial(_new_game, table), confirms=True)
    yield command(table, "quit", partial(_quit, table, instead_of_saving), confirms=True)


def _switch_commands(table: Table) -> Iterator[Choice[Command]]:
    book, narrator = table.stage.book, table.phase.narrator
    for game in (*GAME_IDS, ANY_GAME):
        switch = Command("switch_game", partial(_switch, table, game), heard_under_clock=False, confirms=True)
        title = book.text("any_game") if game == ANY_GAME else Phrasebook(game).text("title")
        has_button = table.phase.playing and narrator is not None and game not in (ANY_GAME, narrator.log.plan.game)
        ways = book.hear("switch_game", game=title) if has_button else ()
        label = book.label("switch_game", game=title)
        yield Choice(switch, label, ways, prefixed=True, listed=has_button, intent=Intent.PLAY, slot=game)


async def _switch(table: Table, game: str) -> None:
    narrator, playing = table.phase.narrator, table.phase.playing
    if game == ANY_GAME:
        game = table.stage.wit.choice([each for each in GAME_IDS if not narrator or each != narrator.log.plan.game])
    question = table.stage.line(
        "confirm_switch" if playing else "confirm_switch_idle", game=Phrasebook(game).text("title")
    )
    if await confirm(table, question, seconders(table) if playing else None):
        raise NewGame(game, table.request.text)


async def _say(table: Table, key: str) -> None:
    table.stage.say(key)


async def _score(table: Table, narrator: Hosted) -> None:
    table.stage.say("who_won", names=listed(table.phase.winners))
    table.stage.say_text(narrator.score())


def _asks_why(table: Table, line: str) -> bool:
    return all(table.stage.book.finds(line, key) for key in ("how_come", "result"))


async def _why_they_won(table: Table, narrator: Hosted) -> None:
    table.stage.say_text(narrator.why_they_won())


async def _repeat(table: Table) -> None:
    racing = table.clock.running
    for line in [table.menu.prompt.question] if racing else list(table.stage.announcement):
        table.stage.say_text(line)


async def _help(table: Table) -> None:
    if table.main_prompt.racing:
        table.stage.say("how_to_answer")
    table.stage.say("help", things=examples(table.stage, table.menu, None, EXAMPLES_IN_HELP, Intent.PAUSE))


async def _step(table: Table, key: str) -> None:
    about_effects = not set(comparable(table.request.text).split()).isdisjoint(table.stage.book.hear("effects"))
    name, step = _STEPS.get(f"effects_{key}" if about_effects else key, _STEPS[key])
    low, high = RANGES[name]
    before = getattr(table.settings, name)
    after = round(min(high, max(low, before + step)), 2)
    table.remember(**{name: after})
    table.stage.say("at_the_limit" if after == before else "like_this")


async def _detail(table: Table, step: int) -> None:
    level = min(len(DETAILS) - 1, max(0, DETAILS.index(table.settings.detail) + step))
    table.remember(detail=DETAILS[level])
    table.stage.say("detail_set")


async def _change_prefix(table: Table) -> None:
    names = table.stage.book.lines("prefixes")
    choices = tuple(Choice(name, name, (comparable(name),)) for name in names)
    if name := await ask(table, Prompt(table.stage.line("ask_prefix", names=listed(names, "or")), choices)):
        table.remember(prefix=name)
        table.stage.say("prefix_set")


async def _new_game(table: Table) -> None:
    playing = table.phase.playing
    question = table.stage.line("confirm_new_game" if playing else "confirm_new_game_idle")
    if await confirm(table, question, seconders(table) if playing else None):
        raise NewGame


async def _quit(table: Table, instead_of_saving: Callable[[], Awaitable[None]] | None) -> None:
    """It loses nothing, so anybody may confirm it. Whoever used the exact command wanted no more than that."""
    request = table.responder.last_reading
    in_own_words = request is not None and request.meaning is not None
    was_plain = request is not None and request.certainty is Certainty.SURE
    question = table.stage.line("confirm_quit" if table.phase.playing else "confirm_quit_idle")
    answer = await ask_yes_or_no(table, question)
    if answer:
        raise Quit
    if answer is False and in_own_words and was_plain and instead_of_saving:  # or else it was misunderstood
        await instead_of_saving()
