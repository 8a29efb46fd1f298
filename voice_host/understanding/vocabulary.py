"""The training lines and word lists in `lexicon/intents/`."""

import tomllib
from collections import Counter
from functools import cache
from typing import Any

from voice_host.paths import LEXICON
from voice_host.words.lists import read_entries, read_list
from voice_host.words.text import plain

FOLDER = LEXICON / "intents"
_FEW_WORDS, _SEVERAL, _FREQUENT = 2, 6, 23  # the counts grow with the number of lines


def training_lines() -> list[tuple[str, str]]:
    """(label, line). A label is an intent, or "intent @ kind of question"."""
    lines = []
    for path in sorted(FOLDER.glob("*.txt")):
        label = ""
        for entry in read_entries(path):
            if entry.startswith("["):
                label = entry.strip("[]")
            else:
                lines.append((label, entry))
    return lines


@cache
def slot_words() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "slots.toml").read_text(encoding="utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    """One of the lists under [words] in `slots.toml`."""
    return frozenset(slot_words()["words"][name].split())


@cache
def conversation_words() -> Counter[str]:
    """How often the training lines have each word that is seldom a name or an answer.

    A word that is not everyday English must be frequent, or be said on its own: "di" is patois, and also a name.
    """
    (counts, alone), everyday = _training_words(), _everyday_words()

    def is_usual(word: str, count: int) -> bool:
        if len(word) == 1:  # any other letter is part of a spelling
            return word in listed("grammar")
        return word in alone or count >= (_SEVERAL if word in everyday else _FREQUENT)

    return Counter({word: count for word, count in counts.items() if is_usual(word, count)})


@cache
def _training_words() -> tuple[Counter[str], Counter[str]]:
    """In all the lines, and in those of a word or two."""
    lines = [line for _, line in training_lines()]
    return _counted(lines), _counted([line for line in lines if line.count(" ") < _FEW_WORDS])


def _counted(lines: list[str]) -> Counter[str]:
    """Their words, slots aside."""
    counts: Counter[str] = Counter()
    for written, count in Counter(" ".join(lines).split()).items():
        if written.islower() and written[0].islower():
            for word in plain(written).split():
                counts[word] += count
    return counts


@cache
def first_names() -> frozenset[str]:
    return frozenset(map(plain, read_list("first-names")))


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(read_list("built/everyday"))


def is_ordinary(word: str) -> bool:
    """True for a word with a use other than as a name."""
    return word in _everyday_words() or word in _training_words()[0]


def is_negated(words: str) -> bool:
    """They are in lower case, without apostrophes."""
    return not listed("negations").isdisjoint(words.split())
