"""The training lines and word lists in `lexicon/intents/`."""

import tomllib
from collections import Counter
from functools import cache
from typing import Any

from voice_host.paths import LEXICON
from voice_host.words.lists import read_entries, read_list
from voice_host.words.text import plain

FOLDER = LEXICON / "intents"
_SELDOM = 2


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
    """How often each word comes in the training lines, slots aside.

    An everyday word that they seldom have is left out, as it may well be an answer or a nickname.
    """
    counts: Counter[str] = Counter()
    for written, count in Counter(" ".join(line for _, line in training_lines()).split()).items():
        if written.islower() and written[0].islower():
            for word in plain(written).split():
                counts[word] += count
    return Counter({word: count for word, count in counts.items() if count > _SELDOM or word not in _everyday_words()})


@cache
def first_names() -> frozenset[str]:
    return frozenset(map(plain, read_list("first-names")))


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(read_list("built/everyday"))


def is_ordinary(word: str) -> bool:
    """True for a word with a use other than as a name."""
    return word in _everyday_words() or word in conversation_words()


def is_negated(words: str) -> bool:
    """They are in lower case, without apostrophes."""
    return not listed("negations").isdisjoint(words.split())
