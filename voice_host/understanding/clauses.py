"""A line as its clauses, without the laughs and groans round them."""

import re
from collections.abc import Collection
from itertools import groupby

from voice_host.understanding.tokens import without_drawl
from voice_host.understanding.vocabulary import listed
from voice_host.words.sayings import is_title
from voice_host.words.text import plain

# Not that of an initial, or of "St.", which has no vowel as "no." has.
_FULL_STOP = re.compile(r"(\w{3,}|\w[aeiou]|[aeiou]\w|\w['’]s)\.(?=\s|$)|\.{2,}|[!?…]+|\s[-–—]\s", re.IGNORECASE)
_LAUGH = re.compile(r"a?(h+[ae]+){2,}h?|l(ol)+")


def clauses(line: str) -> list[str]:
    """As its punctuation parts them."""
    parted = _FULL_STOP.sub(
        lambda stop: stop[0] if stop[1] and is_title(stop[1].lower()) else f"{stop[1] or ''};", line
    )
    return [part.strip() for part in re.split(r";|(?<!\d),|,(?!\d{3})", parted) if any(map(str.isalnum, part))]


def last_clause(line: str) -> str:
    return next(reversed(clauses(line)), "")


def is_interjection(word: str) -> bool:
    """True of "ugh", "ooooh" and "hahaha"."""
    word = plain(word)
    shortened = {word, without_drawl(word), without_drawl(word, letters=2)}
    return bool(_LAUGH.fullmatch(word) or shortened & listed("interjections"))


def reply_clauses(line: str, names: Collection[str] = ()) -> list[str]:
    """A transcript has no punctuation, so an interjection ends a clause too, and so does an opening yes or no."""
    runs = (run for clause in clauses(line) for run in groupby(clause.split(), is_interjection))
    parts = [list(words) for is_noise, words in runs if not is_noise]
    first = [*map(plain, parts[0])] if parts else []
    at = 1 if first[:1] == ["well"] else 0
    word, following, *_ = *first[at:], "", ""
    openers = listed("grammar") | listed("asking") | listed("negations") | {*map(plain, names)}
    if word in listed("plain_yes") | listed("plain_no") and (word != "no" or following in {"", *openers}):  # "no idea"
        parts[:1] = [parts[0][at : at + 1], parts[0][at + 1 :]]
    return [" ".join(words) for words in parts if words]
