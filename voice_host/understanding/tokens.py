"""A line as words that remember how they were written."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from voice_host.words.text import plain

# Anything but spaces and punctuation, so that the vowel marks of other scripts stay in their words.
_LETTERS = r"[^\s!-/:-@\[-`{-~‘’“”…–—、。，]+"
_WORD = re.compile(rf"{_LETTERS}(?:['’-]{_LETTERS})*")


@dataclass(frozen=True)
class WrittenWord:
    text: str
    plain: str
    start: int
    end: int
    after_pause: bool  # punctuation comes before it
    opens_sentence: bool


def written_words(text: str) -> list[WrittenWord]:
    words: list[WrittenWord] = []
    for match in _WORD.finditer(text):
        if shape := plain(match[0]):
            gap = text[words[-1].end : match.start()].strip() if words else "."
            written = unicodedata.normalize("NFC", match[0])
            words.append(WrittenWord(written, shape, *match.span(), bool(gap), any(mark in gap for mark in ".!?")))
    return words


def has_phrase(line: str, phrases: Iterable[str]) -> bool:
    """Whether a plain line holds any of these as whole words."""
    return any(f" {phrase} " in f" {line} " for phrase in phrases)


def without_drawl(word: str, letters: int = 1) -> str:
    """With each run of three or more of a letter cut to so many: "no" for "nooo"."""
    return re.sub(r"(.)\1{2,}", r"\1" * letters, word)
