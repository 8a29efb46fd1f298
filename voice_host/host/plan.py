"""Who plays what, and how: all that is settled before a game starts."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from voice_host.errors import HostError
from voice_host.words.text import spoken

MAX_NAME_CHARACTERS = 40
USUAL_CHILD_AGE = 7
OLDEST_CHILD = 12
# Control characters but for white space, lone surrogates, and marks that reorder text.
_OBEYED = re.compile(r"(?!\s)[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Plan:
    game: str
    players: tuple[str, ...]  # in seating order, going left
    children: tuple[str, ...] = ()
    rules: dict[str, str] = field(default_factory=dict)  # house rules that were chosen; the rest are defaults
    teams: tuple[tuple[str, ...], ...] = ()  # empty leaves it to the game
    ages: dict[str, int] = field(default_factory=dict)  # of the children whose age was given
    rounds: int | None = None  # in a quick word game, if the table has said how many

    def age_of(self, player: str) -> int | None:
        """None for anybody who is not a child."""
        return self.ages.get(player, USUAL_CHILD_AGE) if player in self.children else None

    def wants_clues(self, player: str) -> bool:
        """They are worded for small children. A teenager who was named among the children gets only the extra time."""
        return (age := self.age_of(player)) is not None and age <= OLDEST_CHILD


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return " ".join(_OBEYED.sub("", text).split())


def _is_visible(character: str) -> bool:
    blank = any(word in unicodedata.name(character, "") for word in ("FILLER", "PATTERN BLANK"))
    return not blank and unicodedata.category(character)[0] not in "MZ" and unicodedata.category(character) != "Cf"


def comparable(text: str) -> str:
    """The form in which speech, typing and names are compared. A name of only symbols stays as it is."""
    return spoken(text) or printable(text).casefold()


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    seen: dict[str, str] = {}
    for name in map(printable, names):
        if not any(map(_is_visible, name)):
            raise HostError("A player's name is empty, or cannot be seen. Give the names like this: Ana,Ben,Cy.")
        if len(name) > MAX_NAME_CHARACTERS:
            raise HostError(f"The name {name[:20]}... is too long. Keep names to {MAX_NAME_CHARACTERS} characters.")
        if comparable(name) in seen:
            raise HostError(f"Two players have the same name, {name}. Give one of them a nickname.")
        seen[comparable(name)] = name
    return tuple(seen.values())
