"""Asking who "Mum" is, when the host has only been told her name."""

from voice_host.host.table import Choice, Command, Intent, QuestionKind, Table
from voice_host.host.table.questions import learn_who_is_meant
from voice_host.understanding import Certainty, Interpretation
from voice_host.understanding.clauses import clauses

_ABOUT_A_PLAYER = (
    Intent.PICK,
    Intent.REMOVE_PLAYER,
    Intent.CHILDREN,
    Intent.ADULT,
    Intent.LETTERS,
    Intent.HAND,
    Intent.BOARD,
)


def kinship_command(table: Table) -> Choice[Command]:
    """The line that needed her is then heard again."""

    def unknown_in(line: str, *, anybody: bool = True) -> str | None:
        return table.kinship.unknown_in(line, table.players, picking=anybody)

    def with_a_name(line: str, word: str) -> Intent:
        return table.interpreter.intent_of(line.replace(word, table.players[0]), table.menu, table.players)

    def is_a_move(line: Interpretation, word: str) -> bool:
        fits = table.menu.prompt.fits if table.menu.prompt.cards and len(clauses(line.text)) == 1 else None
        return fits is not None and any(fits(line.text.replace(word, name)) for name in table.players)

    def spots(line: Interpretation) -> bool:
        is_unclear = line.addressed and line.certainty is not Certainty.SURE  # perhaps for want of a name
        word = unknown_in(line.text) if is_unclear else None
        if word and with_a_name(f"{table.menu.prefix}, {line.text}", word) in _ABOUT_A_PLAYER:
            return True
        if line.intent is Intent.UNKNOWN:
            return False
        if not (word := unknown_in(line.text, anybody=table.menu.prompt.kind is QuestionKind.PLAYER)):
            return False
        if table.menu.prompt.kind is not QuestionKind.PLAYER:
            return line.intent in (Intent.MOVE, Intent.BOARD, Intent.HAND) or is_a_move(line, word)
        if line.values:
            return False
        return unknown_in(line.text, anybody=False) is not None or with_a_name(line.text, word) is Intent.PICK

    async def ask() -> None:
        request = table.request
        # With the host's name, "Ana's board" would ask for her letters.
        call = "" if table.menu.prompt.kind is QuestionKind.PLAYER else f"{table.menu.prefix}, "
        word = unknown_in(request.text, anybody=False) or unknown_in(request.text) or ""
        with table.clock.frozen():
            is_known = await learn_who_is_meant(table, word, table.players)
        if is_known:
            table.hear_again(request, call + table.kinship.replaced(request.text, table.players))

    return Choice(Command("kinship", ask, freezes=False), "", listed=False, spots=spots)
