"""A pause. In a game it is in the journal, so that it outlasts an undo, a leaver or a power cut."""

from dataclasses import replace

from voice_host.host.saving.journal import Paused
from voice_host.host.table import Prompt, QuestionKind, Table
from voice_host.host.table.questions import ask, choice


async def pause(table: Table) -> None:
    if not table.phase.paused:
        note_pause(table, paused=True)
        await wait_for_resume(table)


async def wait_for_resume(table: Table) -> None:
    resume = choice(table, "resume")
    with table.during(replace(table.phase, paused=True)):
        choices = resume, replace(resume, prefixed=True, listed=False)
        await ask(table, Prompt(table.stage.line("paused"), choices, kind=QuestionKind.PAUSED), None)
    note_pause(table, paused=False)


def note_pause(table: Table, *, paused: bool) -> None:
    if table.phase.narrator and table.phase.playing:
        table.phase.narrator.log.journal.record(Paused(paused))
    table.stage.event("pause" if paused else "resume")
