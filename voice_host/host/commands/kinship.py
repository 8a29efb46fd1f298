"""Asking who "Mum" is, when the host has only been told her name."""

from voice_host.host.table import Choice, Command, Intent, QuestionKind, Table
from voice_host.host.table.questions import ask_who
from voice_host.understanding import Interpretation


def kinship_command(table: Table) -> Choice[Command]:
    """The line that needed her is then heard again."""

    def unknown_in(line: str) -> str | None:
        return table.kinship.unknown_in(line, table.players, picking=table.menu.prompt.kind is QuestionKind.PLAYER)

    def spots(line: Interpretation) -> bool:
        if not (word := unknown_in(line.text)):
            return False
        if table.menu.prompt.kind is not QuestionKind.PLAYER:
            return line.intent in (Intent.MOVE, Intent.BOARD, Intent.HAND)
        if line.values:
            return False
        is_an_owner = table.kinship.unknown_in(line.text, table.players, picking=False) is not None
        with_a_name = line.text.replace(word, table.players[0])
        return is_an_owner or table.interpreter.intent_of(with_a_name, table.menu, table.players) is Intent.PICK

    async def ask() -> None:
        request, word = table.request, unknown_in(table.request.text) or ""
        if player := await ask_who(table, table.stage.line("who_is_meant", name=word.capitalize()), table.players):
            table.kinship.learn(word, player)
            table.hear_again(request, request.text)

    return Choice(Command("kinship", ask, freezes=False), "", listed=False, spots=spots)
