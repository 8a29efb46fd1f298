"""The children in a line, and their ages."""

import re
from collections.abc import Sequence

from voice_host.understanding.names import mentions
from voice_host.understanding.quantities import numbers_in
from voice_host.understanding.tokens import written_words
from voice_host.words.text import plain

ADULT_AGE = 18


def ages_in(text: str, players: Sequence[str] = ()) -> dict[str, int]:
    """From "Ellie, she's six", "Ellie and Sam are six and eight" or "six-year-old Ellie"."""
    words, named = written_words(text), mentions(text, players)
    edges = [0, *(edge for mention in named for edge in (mention.first, mention.last)), len(words)]
    gaps = [
        " ".join(word.text for word in words[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    ages: dict[str, int] = {}
    for at, gap in enumerate(gaps):
        line = plain(gap)
        numbers = [number for number in numbers_in(gap) if number > 1]  # "one" is seldom an age: "the little one"
        if not numbers or re.search(r"\bof (us|them)\b|\b(players|people|kids|children|teams)\b", line):
            continue
        if line.endswith("year old") and at < len(named):
            ages[named[at].name] = numbers.pop()
        if numbers:
            owners = named[:at][-2 if "both" in line.split() else -len(numbers) :]
            ages |= {one.name: numbers[min(place, len(numbers) - 1)] for place, one in enumerate(owners)}
    return ages


def own_age_in(text: str) -> int | None:
    """From "me! I'm eight"."""
    ages = numbers_in(re.split(r"\b(?:im|i am)\b|$", plain(text), maxsplit=1)[1])
    return ages[0] if len(ages) == 1 and 1 < ages[0] < ADULT_AGE else None


def stated_ages(text: str) -> list[int]:
    """Of children, whoever they are: each number that follows "is" or "was"."""
    firsts = (
        next(iter(numbers_in(word)), 0) for word in re.findall(r"\b(?:is|was) (\w+)(?= and | too|$)", plain(text))
    )
    return [age for age in firsts if 1 < age < ADULT_AGE]


def children_in(text: str, players: Sequence[str] = ()) -> tuple[str, ...]:
    """Those named in a line that is known to be about children, less any given an adult's age."""
    ages, named = ages_in(text, players), (one for one in mentions(text, players) if not one.denied)
    return tuple(dict.fromkeys(one.name for one in named if ages.get(one.name, 0) < ADULT_AGE))
