"""Who plays against whom: "Ana and Ben against the rest", "grown-ups versus kids"."""

import re
from collections.abc import Collection, Sequence
from enum import StrEnum

from voice_host.understanding.names import mentions, short_names
from voice_host.understanding.tokens import written_words
from voice_host.understanding.vocabulary import is_negated, slot_words
from voice_host.words.text import plain


class Group(StrEnum):
    CHILDREN = "children"
    ADULTS = "adults"
    REST = "rest"
    UNKNOWN = "unknown"  # such as "the girls", or "me and Ben"


Side = tuple[str, ...] | Group
Sides = tuple[Side, ...]


def sides_in(text: str, players: Sequence[str] = ()) -> Sides:
    """Empty unless there are people on both sides of every "against"."""
    parts = re.split(rf"\b(?:{'|'.join(slot_words()['sides']['against'])})\b\.?", text, flags=re.IGNORECASE)
    if len(parts) < 2 or is_negated(
        plain(re.split(r"[,.;:!?]|\b(?:no|nah|nope)\b", parts[0], flags=re.IGNORECASE)[-1])
    ):
        return ()
    sides: list[Side] = []
    for part in parts[1:]:
        sides.append(_side(part, players, names_in(sides)))
    sides.insert(0, _side(parts[0], players, names_in(sides), from_the_end=True))
    is_a_duel = all(isinstance(side, tuple) and len(side) == 1 for side in sides)
    return tuple(sides) if all(sides) and not is_a_duel else ()


def names_in(sides: Sequence[Side]) -> tuple[str, ...]:
    return tuple(name for side in sides if isinstance(side, tuple) for name in side)


def members(sides: Sides, players: Sequence[str], children: Collection[str]) -> tuple[tuple[str, ...], ...] | None:
    """None unless they put every player on just one side. Whoever is named is in no group."""
    others = [name for name in players if name not in names_in(sides)]
    groups: dict[Side, tuple[str, ...]] = {
        Group.CHILDREN: tuple(name for name in others if name in children),
        Group.ADULTS: tuple(name for name in others if name not in children),
    }
    groups[Group.REST] = tuple(name for name in others if not any(name in groups.get(side, ()) for side in sides))
    if sum(isinstance(side, Group) for side in sides) == 1:
        groups[Group.UNKNOWN] = tuple(others)
    teams = tuple(side if isinstance(side, tuple) else groups.get(side, ()) for side in sides)
    return teams if all(teams) and sorted(names_in(teams)) == sorted(players) else None


def _side(text: str, players: Sequence[str], taken: Collection[str], *, from_the_end: bool = False) -> Side:
    """The people at one end of the text, as far as the first word that is about something else."""
    owners, words = short_names(players), slot_words()["sides"]
    written = written_words(text)
    named = {
        at: owners.get(each.name, each.name)
        for each in mentions(text, [*players, *owners])
        for at in range(each.first, each.last)
    }
    found: list[str] = []
    groups: set[Group] = set()
    for at in range(len(written))[:: -1 if from_the_end else 1]:
        word = written[at].plain
        if group := next((each for each in Group if word in words[each]), None):
            groups.add(group)
        elif at in named and named[at] not in (*taken, *found[:-1]) and groups <= {Group.UNKNOWN}:
            found += [named[at]] * (named[at] not in found)
        elif word not in words["between"]:
            break
    names = tuple(reversed(found) if from_the_end else found)
    if plainest := groups - {Group.UNKNOWN}:  # "us kids"
        return min(plainest) if not names else Group.UNKNOWN
    return Group.UNKNOWN if groups else names
