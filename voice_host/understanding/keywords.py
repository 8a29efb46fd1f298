"""Finding a known phrase inside a sentence, for choices that the classifier was never taught."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from voice_host.understanding.quantities import seconds_in
from voice_host.understanding.vocabulary import is_negated, listed
from voice_host.words.text import spoken

Key = TypeVar("Key")
_NEGATED = "!"
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class KeywordMatch(Generic[Key]):
    key: Key
    size: int  # in keywords
    whole: bool  # the line says nothing else that matters
    negated: bool  # a negation is one of the keywords


@lru_cache(maxsize=8192)
def keywords(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning, and one mark for any "no", "off" or "without"."""
    words = spoken(text).split()
    refusals = listed("negations") | listed("refusals")
    return frozenset(
        _NEGATED if word in refusals else _stem(word) for word in words if word in refusals or _matters(word)
    )


def asks_for_facts(text: str) -> bool:
    """True of "how long is the fuse?", and false of "how about a long fuse?"."""
    words = [word for word in spoken(text).split() if word not in listed("greetings")]
    return bool(words) and words[0] in listed("question_words") and words[1:2] not in (["about"], ["if"])


def negates(line: str, question: str) -> bool:
    """True of "we don't want teams" after "Teams, with partners opposite?". "Stop" and "off" may be what was asked."""
    said, asked = keywords(line) - {_NEGATED}, keywords(question)
    return bool(said) and said <= asked and is_negated(spoken(line)) and not is_negated(spoken(question))


def best_match(
    line: str, phrases: Mapping[Key, Iterable[str]], *, negations_count: bool = True
) -> KeywordMatch[Key] | None:
    """The key with the longest phrase whose keywords are all in the line. A negation must be in both or neither."""
    said = keywords(_in_seconds(line)) - set([] if negations_count else [_NEGATED])
    sizes = {
        key: max(
            (len(wanted) for wanted in map(keywords, forms) if wanted <= said and _NEGATED not in said - wanted),
            default=0,
        )
        for key, forms in phrases.items()
    }
    longest = max(sizes.values(), default=0)
    winners = [key for key, size in sizes.items() if size == longest]
    if not longest or len(winners) > 1:
        return None
    return KeywordMatch(winners[0], longest, whole=longest == len(said), negated=_NEGATED in said)


def _in_seconds(line: str) -> str:
    """A line that is only a length of time, as choices are worded: "half a minute" is "30 seconds"."""
    is_a_time = "minute" in keywords(line) and keywords(line) <= set(map(_stem, listed("time_words")))
    return f"{seconds:g} seconds" if is_a_time and (seconds := seconds_in(line)) else line


def _matters(word: str) -> bool:
    return word not in listed("grammar") and word not in listed("asking")


def _stem(word: str) -> str:
    for ending in ("ing", "er", "s"):
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word.removesuffix(ending)
    return word
