"""Whether one thing said could have been misheard, or mistyped, as another."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from voice_host.words.dictionary import dictionary
from voice_host.words.text import spoken

_LEAST_SHARED = 0.5  # of their sounds or letters, in order


def resembles(claimed: str, logged: str) -> bool:
    """`logged` may be a whole sentence, of which only a part need be like `claimed`."""
    words, heard = spoken(claimed).split(), spoken(logged).split()
    parts = (heard[start : start + length] for length in range(1, len(words) + 2) for start in range(len(heard)))
    return any(_likeness(words, part) >= _LEAST_SHARED for part in parts)


def most_alike(said: str, others: Iterable[str]) -> str | None:
    """None if it resembles none of them."""
    likeness = {other: _likeness(spoken(said).split(), spoken(other).split()) for other in others}
    return max(
        (other for other in likeness if likeness[other] >= _LEAST_SHARED), key=likeness.__getitem__, default=None
    )


def _likeness(one: list[str], other: list[str]) -> float:
    by_letters = SequenceMatcher(None, "".join(one), "".join(other)).ratio()
    sounds = _sounds(one), _sounds(other)
    return max(by_letters, SequenceMatcher(None, *sounds).ratio() if all(sounds) else 0)


def _sounds(words: list[str]) -> list[str]:
    """Empty unless every word's are known."""
    known = [dictionary().sounds(word) for word in words]
    return [phone for ways in known for phone in ways[0].split()] if all(known) else []
