"""From the greeting to the goodbye: set a game up, host it, offer another."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from voice_host.host.commands.anytime import table_commands
from voice_host.host.games import GAMES
from voice_host.host.interruptions import Deserted, NewGame, Planned, Quit
from voice_host.host.narrator import Narrator
from voice_host.host.next_game import NextGame, ask_what_next
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import Plan
from voice_host.host.playing import host_game
from voice_host.host.recovery import Recovery
from voice_host.host.same_table import same_table
from voice_host.host.saving import saves
from voice_host.host.setup import by_voice
from voice_host.host.setup.draft import Draft
from voice_host.host.setup.known_table import forget_answers
from voice_host.host.setup.plans import with_standing_rules
from voice_host.host.show.finale import celebrate, champion_of, crown
from voice_host.host.show.nudge import nudge
from voice_host.host.table import Phase, Table

BOX_REMATCH_PATIENCE_S = 120.0
DESERTED_AFTER_S = 600.0

# A new game, the same table's next, a saved one, some answers or a game's id to go on from, or nothing decided yet.
Opening = Plan | NextGame | Narrator | Draft | str | None


async def host_evening(
    table: Table,
    opening: Opening = None,
    rules: Mapping[str, str] | None = None,
    *,
    one_game: bool = False,
    box: bool = False,
) -> None:
    """`rules` are for the first game set up by voice. With `one_game`, no rematch is offered.

    A `box` gives up on a table that has gone quiet.
    """
    if not isinstance(opening, Plan | Narrator):
        table.stage.say("greeting")
    recovery = Recovery(table)
    table.responder.reminder.start_afresh()
    table.kinship.forget()
    idle = Phase(
        partial(table_commands, table),
        deserted_after_s=DESERTED_AFTER_S if box else None,
        on_silence=partial(nudge, table),
    )
    unasked = box and isinstance(opening, Narrator)
    results: list[tuple[str, ...]] = []  # each game's winners
    try:
        while True:
            table.phase = idle
            try:
                narrator = await _open(table, opening, rules or {})
                rules = opening = None
                narrator = await host_game(table, narrator, recovery, unasked=unasked)
                results.append(table.phase.winners)
                await celebrate(narrator, champion_of(results))
                if one_game:
                    break
                opening = await ask_what_next(table, narrator, BOX_REMATCH_PATIENCE_S if box else None)
            except Planned as planned:
                table.stage.hush()
                opening = planned.plan
            except NewGame as wanted:
                last = table.phase.narrator
                opening = wanted.game
                if last and isinstance(wanted.game, str):
                    opening = NextGame.asked_as(same_table(last, wanted.game), wanted.asked_as)
                elif isinstance(wanted.game, Plan):  # its answers at set-up no longer hold
                    forget_answers(wanted.game.game)
            except Quit:
                raise
            except Exception:
                recovery.apologise()
            unasked = False
    except Quit as leaving:
        if not isinstance(leaving, Deserted):
            crown(table, champion_of(results))
            table.stage.say("goodbye")
    table.stage.memory.save()
    table.phase = replace(table.phase, commands=tuple, deserted_after_s=None)
    await table.finish_speaking()


async def _open(table: Table, opening: Opening, rules: Mapping[str, str]) -> Narrator:
    table.stage.clear()
    if isinstance(opening, NextGame):
        opening = await by_voice.go_on_to(table, opening.plan, opening.lesson, opening.sides)
    elif isinstance(opening, Plan):
        opening = with_standing_rules(table, opening) if GAMES[opening.game].allows(opening) else opening.game
    if opening is None or isinstance(opening, str):
        opening = Draft(opening, rules=dict(rules))
    settled = await by_voice.set_up(table, opening) if isinstance(opening, Draft) else opening
    game = GAMES[(settled.log.plan if isinstance(settled, Narrator) else settled).game]
    table.stage.book = Phrasebook(game.id)
    if isinstance(settled, Narrator):
        return settled
    return game.narrator(table, saves.new_journal(settled))
