"""Numbers and lengths of time, as people say them."""

import re
from functools import cache

from voice_host.words.text import spoken

MOST_ROUNDS = 30
_SECONDS_IN = {"second": 1, "sec": 1, "s": 1, "minute": 60, "min": 60, "hour": 3600, "hr": 3600}
_FRACTIONS = {"half": 0.5, "quarter": 0.25, "quarters": 0.25}
_A_COMPLAINT = re.compile(r" ?(?:\w+ ){0,3}(?:a lot|too (?:many|much|long)|ages|forever)\b")  # "seven turns is a lot"
_ROUNDS = re.compile(r"(?P<more> more)? (?:rounds|turns|goes|cards)\b(?P<left> more| left)?")
_CLOCK_TIME = re.compile(r"\b(\d{1,2}):([0-5]\d)\b", re.ASCII)


@cache
def _small_numbers() -> dict[str, int]:
    return {spoken(str(number)): number for number in (*range(20), *range(20, 100, 10))}


def number_at(words: list[str], at: int) -> tuple[int, int] | None:
    """The whole number below a thousand that starts at this word, and where it ends."""
    small = _small_numbers()
    if words[at : at + 1] == ["hundred"]:
        value, end = 1, at
    elif at < len(words) and words[at] in small:
        value, end = small[words[at]], at + 1
    else:
        return None
    if words[end : end + 1] == ["hundred"]:
        rest = number_at(words, end + 2 if words[end + 1 : end + 2] == ["and"] else end + 1)
        return (value * 100 + rest[0], rest[1]) if rest and rest[0] < 100 else (value * 100, end + 1)
    if value >= 20 and end < len(words) and 0 < small.get(words[end], 0) < 10:
        return value + small[words[end]], end + 1
    return value, end


def numbers_in(text: str) -> list[int]:
    words, found, at = spoken(text).split(), [], 0
    while at < len(words):
        value, at = number_at(words, at) or (-1, at + 1)
        if value >= 0:
            found.append(value)
    return found


def rounds_in(text: str) -> tuple[int, bool] | None:
    """The last number of them in the line, and whether it is so many more: "two more rounds", "five turns each"."""
    line = spoken(text).replace("a couple of ", "two ").replace("a couple ", "two ")
    for wish in reversed(list(_ROUNDS.finditer(line))):
        *_, before, last = "", *line[: wish.start()].split()
        if numbers_in(last) and not _A_COMPLAINT.match(line, wish.end()):
            return numbers_in(f"{before} {last}")[-1], bool(wish["more"] or wish["left"] or before == "another")
    return None


def seconds_in(text: str) -> float | None:
    """One length of time, such as "a minute and a half". A bare number is seconds. None for none, or for several."""
    words = spoken(_CLOCK_TIME.sub(lambda time: f"{int(time[1])} minutes {int(time[2])}", text)).split()
    if "thousand" in words or "million" in words:
        return None
    total, amount, unit, at = 0.0, None, None, 0
    while at < len(words):
        word, number = words[at], number_at(words, at)
        size = _SECONDS_IN.get(word) or _SECONDS_IN.get(word.removesuffix("s"))
        if number and amount is not None:
            return None
        if number:
            amount = float(number[0])
        elif word == "couple":
            amount = 2.0
        elif word == "point" and (tenths := number_at(words, at + 1)):
            amount, number = (amount or 0) + tenths[0] / 10, tenths
        elif word in _FRACTIONS and amount is None and unit:
            total += _FRACTIONS[word] * unit
        elif word in _FRACTIONS:
            added = "and" in words[max(at - 2, 0) : at]
            amount = (amount or 0) + _FRACTIONS[word] if added else (amount or 1) * _FRACTIONS[word]
        elif size and unit and size >= unit:
            return None
        elif size:
            total, amount, unit = total + (1 if amount is None else amount) * size, None, size
        at = number[1] if number else at + 1
    if amount is not None:  # "one minute thirty" ends in the next unit down
        return None if unit == 1 else total + amount * (unit or 60) / 60
    return total if unit else None


def range_in(text: str) -> list[float]:
    """One length of time, or the two ends of a range such as "between one and two minutes", in seconds."""
    joint = "and" if "between" in spoken(text).split() else "to"
    parts = [part for part in re.split(rf"\b{joint}\b|(?<=\d)-(?=\d)", text.lower()) if seconds_in(part) is not None]
    if len(parts) == 2 and "minute" in parts[1] and not re.search("sec|min", parts[0]):
        in_minutes = f"{parts[0]} minutes"
        if (seconds_in(in_minutes) or 0) <= (seconds_in(parts[1]) or 0):
            parts[0] = in_minutes
    return [seconds_in(part) or 0.0 for part in parts] if len(parts) <= 2 else []
