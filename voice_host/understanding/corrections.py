"""A speaker who changes their mind within one line."""

import re

from voice_host.understanding.vocabulary import slot_words

_WAYS = sorted(slot_words()["corrections"]["ways"], key=len, reverse=True)
_CHANGE = re.compile(rf"(?:\b(?:{'|'.join(way.replace(' ', '[ ,.!]+') for way in _WAYS)})\b\W*)+", re.IGNORECASE)


def versions(line: str) -> list[str]:
    """Each puts the one before it right: "five, no wait, six" has two."""
    return [part for part in _CHANGE.split(line) if any(map(str.isalnum, part))] or [line]
