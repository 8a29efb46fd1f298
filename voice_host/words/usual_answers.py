"""What people are likeliest to answer in each shipped category. Most of a list is rare or far-fetched."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, zip_longest

from voice_host.paths import LEXICON
from voice_host.words.lists import read_entries


def usual_answers(category_ids: Iterable[str]) -> list[str]:
    """Likeliest first, and each category's in turn."""
    lists = (_lines()[each].split(", ") for each in category_ids if each in _lines())
    return list(filter(None, chain.from_iterable(zip_longest(*lists))))


@cache
def _lines() -> dict[str, str]:
    lines = (line for path in (LEXICON / "usual-answers").glob("*.txt") for line in read_entries(path))
    return dict(line.split(": ", 1) for line in lines)
