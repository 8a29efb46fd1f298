"""A second request in the same breath, as in "take Cy out and put Grandma in", waits until the first is done."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from voice_host.hearing.messages import Heard
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import PlayerInput, Typed
from voice_host.host.table.reading import Reading
from voice_host.understanding import Certainty, Intent
from voice_host.understanding.names import players_meant

MOST_JOINS = 4
_JOIN = re.compile(r"\W+(?:and then|and also|and|then)\W+", re.IGNORECASE)
_READ_WHOLE = frozenset({Intent.PLAY, Intent.REMATCH, Intent.NEW_GAME})  # the rest is a wish about that game
_NEVER_SECOND = _READ_WHOLE | {Intent.PAUSE, Intent.RESUME, Intent.HELP, Intent.WHY, Intent.QUIT}  # a reason or result

Line = Heard | Typed


def two_requests(
    move: PlayerInput, whole: Reading, menu: Menu, players: Sequence[str], read: Callable[[Line], Reading]
) -> tuple[Line, Reading, Line] | None:
    """A reply or a command, its reading, and then a command. Each must be plain, and the whole must mean no more."""
    if not isinstance(move, Line) or not (meaning := whole.meaning) or whole.for_prompt:
        return None
    if not meaning.addressed and (menu.prompt.racing or not whole.choice):
        return None
    if whole.choice and whole.choice.spots and whole.choice.intent is None:  # it has read the whole line for itself
        return None
    call = f"{menu.prefix}, "
    for join, found in enumerate(islice(_JOIN.finditer(meaning.text), MOST_JOINS)):
        if _joins_players(found, players):
            continue
        lines = [_half(move, meaning.text, join, side, call * meaning.addressed) for side in (0, 1)]
        first, second = map(read, lines)
        if first.intent in _READ_WHOLE or second.intent in (first.intent, *_NEVER_SECOND) or not second.is_command:
            continue
        means_more = whole.certainty is Certainty.SURE and whole.intent not in (first.intent, second.intent)
        if _may_stand_alone(first) and _may_stand_alone(second) and not means_more:
            return lines[0], first, _half(move, meaning.text, join, 1, call)
    return None


def _joins_players(join: re.Match[str], players: Sequence[str]) -> bool:
    """As in "what do Ana and Ben have left?", which does not say that Ben has left."""
    neighbours = (*join.string[: join.start()].split()[-1:], *join.string[join.end() :].split()[:1])
    return join[0].split() == ["and"] and all(players_meant(word, players) for word in neighbours)


def _half(move: Line, line: str, join: int, side: int, call: str) -> Line:
    """A rival transcript is cut at the same join. If it has none, all of it casts doubt on each half."""

    def cut(text: str) -> str:
        joins = list(_JOIN.finditer(text))
        return call + ((text[: joins[join].start()], text[joins[join].end() :])[side] if join < len(joins) else text)

    if isinstance(move, Typed):
        return replace(move, text=cut(line))
    return replace(move, transcript=cut(line), rival_transcripts=tuple(map(cut, move.rival_transcripts)))


def _may_stand_alone(part: Reading) -> bool:
    return part.choice is not None and not (part.choice.private or part.choice.moot) and part.is_plain
