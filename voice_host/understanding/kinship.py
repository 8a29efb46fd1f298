"""The player whom a family means by "Mum"."""

import re
from collections.abc import Iterator, Sequence

from voice_host.understanding.vocabulary import listed, slot_words
from voice_host.words.text import plain

_WORDS = "|".join(sorted(listed("relatives")))
_RELATIVE = re.compile(rf"(?:\b(?P<before>\w+) +)?\b(?P<word>(?i:{_WORDS}))(?P<own>['’]?s)?\b(?! [A-Z][a-z])")


class Kinship:
    """A player called Mum is Mummy too. Any other is known only once the table has said who it is."""

    def __init__(self) -> None:
        self._learnt: dict[str, str] = {}

    def learn(self, word: str, player: str) -> None:
        self._learnt |= dict.fromkeys(_alike(word), player)

    def forget(self) -> None:
        self._learnt.clear()

    def replaced(self, line: str, players: Sequence[str]) -> str:
        """With the players' own names."""
        for found in reversed(list(_relatives(line, players))):
            if player := self._player(found["word"], players):
                line = line[: found.start("word")] + player + line[found.end("word") :]
        return line

    def unknown_in(self, line: str, players: Sequence[str], *, picking: bool) -> str | None:
        """One who has to be a player: whose marble is meant, or who is to be captured. If `picking` a player, any."""
        for found in _relatives(line, players):
            is_a_player = picking or found["own"] or plain(found["before"] or "") in slot_words()["captures"]["objects"]
            if is_a_player and not self._player(found["word"], players):
                return found["word"]
        return None

    def _player(self, word: str, players: Sequence[str]) -> str | None:
        if (learnt := self._learnt.get(word.lower())) in players:
            return learnt
        alike = [player for player in players if plain(player) in _alike(word)]
        return alike[0] if len(alike) == 1 else None


def _alike(word: str) -> list[str]:
    groups = (group.split() for group in slot_words()["relatives"]["alike"])
    return next((group for group in groups if word.lower() in group), [word.lower()])


def _relatives(line: str, players: Sequence[str]) -> Iterator[re.Match[str]]:
    """Not those of "my mum" or "Uncle Bob", who may be anybody."""
    names = {word for player in players for word in plain(player).split()}
    for found in _RELATIVE.finditer(line):
        if found["word"].lower() not in names and plain(found["before"] or "") not in listed("determiners"):
            yield found
