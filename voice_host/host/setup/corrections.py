"""Corrections to the names, where hearing has cut the line in two or got a name wrong again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.setup.interview import Interview
from voice_host.host.table import Intent, Reply
from voice_host.understanding import Interpretation
from voice_host.understanding.names import mentions, new_names_in, players_in
from voice_host.words.resemblance import most_alike

_BOOK = Phrasebook("common")


@dataclass(frozen=True)
class Correction:
    intent: Intent
    names: tuple[str, ...]
    replaces: str | None = None

    def made_by(self, reply: Reply[object]) -> Reply[object]:
        return replace(reply, intent=self.intent, values=self.names, replaces=self.replaces)


def denied_in(line: str, players: Sequence[str]) -> list[str]:
    return [each.name for each in mentions(line, players) if each.is_player and each.denied]


def of_the_refused(interview: Interview, line: str) -> Correction | None:
    """The rest of "No. Take Tom off" is about the names that the no has just cleared."""
    table, refused = interview.table, interview.draft.refused
    if interview.draft.players or not refused:
        return None
    new, old = new_names_in(line, refused), players_in(line, refused)
    if wrong := denied_in(line, refused):
        return Correction(Intent.RENAME, new[-1:], wrong[0])
    if old and table.interpreter.intent_of(line, table.menu, refused) is Intent.REMOVE_PLAYER:
        return Correction(Intent.REMOVE_PLAYER, old)
    if new and not old and _BOOK.finds(line, "left_out"):
        return Correction(Intent.ADD_PLAYER, new)
    return of_a_misheard_name(line, refused)


def is_of_the_refused(interview: Interview, line: Interpretation) -> bool:
    return of_the_refused(interview, line.text) is not None


def asks_to_start_again(line: Interpretation) -> bool:
    return _BOOK.finds(line.text, "names_again")


def tells_of_one_left_out(line: str, players: Sequence[str]) -> bool:
    """True of "no, you forgot me", after which the other names still stand."""
    return _BOOK.finds(line, "left_out") and not players_in(line, players)


def of_a_misheard_name(line: str, players: Sequence[str]) -> Correction | None:
    """With a Callen on the list: "it's Callum", or "Callum, not Callen" when that is heard as "not Colin"."""
    named = mentions(line, players)
    right, wrong = ([each.name for each in named if each.denied is denied] for denied in (False, True))
    if len(right) != 1 or any(each.is_player or each.absent for each in named):
        return None
    is_put_right = len(wrong) == 1 or (_BOOK.opens(line, "name_is") and not _BOOK.finds(line, "left_out"))
    if is_put_right and any(most_alike(each.name, players) for each in named):
        return Correction(Intent.RENAME, (right[0],), next(iter(wrong), None))
    return None
