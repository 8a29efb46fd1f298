"""A pause. In a game it is in the journal, so that it outlasts an undo, a leaver or a power cut."""

from dataclasses import replace

from voice_host.host.commands.explaining import explain
from voice_host.host.plan import comparable
from voice_host.host.saving.journal import Paused
from voice_host.host.table import Choice, Command, Intent, Prompt, QuestionKind, Table
from voice_host.host.table.questions import ask, choice
from voice_host.understanding import Certainty, Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.vocabulary import is_negated


def wants_the_clock_stopped(table: Table, meaning: Interpretation) -> bool:
    """Stopping a clock is cheap, so one clause of a flustered line is enough."""
    prompt, book = table.menu.prompt, table.stage.book
    if not prompt.racing or (prompt.fits and prompt.fits(meaning.text)):
        return False
    parts = [comparable(part) for part in reply_clauses(meaning.text)]
    if any(part.endswith(book.hear("stop_the_clock")) and not is_negated(part) for part in parts):
        return not asks_for_facts(meaning.text)
    line, is_unclear = " ".join(parts), meaning.addressed and meaning.certainty is not Certainty.SURE
    return book.opens(line, "wait") and (is_unclear or book.finds(line, "bewildered", "at_a_loss"))


async def pause(table: Table) -> None:
    if not table.phase.paused:
        note_pause(table, paused=True)
        if table.phase.playing and table.stage.book.finds(table.responder.last_line, "at_a_loss"):
            await explain(table)
        await wait_for_resume(table)


async def wait_for_resume(table: Table) -> None:
    resume = choice(table, "resume")
    with table.during(replace(table.phase, paused=True)):
        choices = resume, replace(resume, prefixed=True, listed=False), _answering_on(table)
        await ask(table, Prompt(table.stage.line("paused"), choices, kind=QuestionKind.PAUSED), None)
    note_pause(table, paused=False)


def _answering_on(table: Table) -> Choice[Command]:
    """Whoever plays on has missed the pause. Chat has fitting words too, so they are told only once."""
    game, told = table.main_prompt, False

    def spots(line: Interpretation) -> bool:
        is_a_try = line.intent is Intent.TALK and " " not in comparable(line.text)
        return is_a_try and not told and game.racing and game.fits is not None and game.fits(line.text)

    async def tell() -> None:
        nonlocal told
        told = True
        table.stage.say("still_paused")

    return Choice(Command("still_paused", tell, freezes=False), "", listed=False, spots=spots)


def note_pause(table: Table, *, paused: bool) -> None:
    if table.phase.narrator and table.phase.playing:
        table.phase.narrator.log.journal.record(Paused(paused))
    table.stage.event("pause" if paused else "resume")
