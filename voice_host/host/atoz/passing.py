"""Giving up a turn, a Hand or a Chip."""

from voice_host.host.atoz.wording import BOOK
from voice_host.host.table import Choice, Intent, Table
from voice_host.host.table.questions import choice, confirm


def pass_choice(table: Table, *, listed: bool = True) -> Choice[str]:
    return choice(table, "pass", prefixed=True, listed=listed, intent=Intent.GIVE_UP)


async def means_to_pass(table: Table, side: str) -> bool:
    """Before the turn has been used, "I'm done" or "she's finished" is as likely about the turn before."""
    reading = table.responder.last_reading
    if not (reading and reading.meaning and BOOK.finds(reading.meaning.text, "finishing")):
        return True
    with table.clock.frozen():
        return await confirm(table, table.stage.line("confirm_pass", side=side))
