"""Whether a word passes the bomb."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from random import Random

from voice_host.games.letters import Card
from voice_host.words.coinages import PREFIXES
from voice_host.words.dictionary import dictionary
from voice_host.words.index import Kind
from voice_host.words.offensive import censor, has_slur, has_swearing, is_grown_up, is_swearing
from voice_host.words.text import plain
from voice_host.words.text import spoken as as_spoken

__all__ = ["Match", "Matcher", "Reason", "WordRules", "censor"]

_OWN_WORD_ZIPF = 3.5  # the table has said it before, so it is likely again
_EXAMPLES_TO_PICK_FROM = 25
_DULL_ZIPF = 5.3  # "about" and "there" make poor examples
_HYPHEN = re.compile("[-‐‑–]")
_HYPHENATED_PREFIXES = PREFIXES | {"co", "de", "ex", "mid", "pro", "sub"}


class Reason(StrEnum):
    USED = "used"
    WRONG_PLACE = "wrong place"
    LETTERS_MISSING = "letters missing"
    UNKNOWN = "unknown"
    TOO_SHORT = "too short"
    NOT_ALLOWED = "not allowed"


@dataclass(frozen=True)
class Match:
    word: str  # when it passes, the one word that is used up
    reason: Reason | None  # why it does not pass


@dataclass(frozen=True)
class WordRules:
    ban_derivatives: bool = False
    once_per_spelling: bool = False
    family: bool = False


@dataclass(frozen=True)
class _Answers:
    entries: tuple[str, ...]
    names_by_word: dict[str, list[str]]  # the multi-word names that each fitting word is part of


class Matcher:
    """`own_words` are those that the table has added to the dictionary."""

    def __init__(self, own_words: Collection[str] = ()) -> None:
        self._own = frozenset(word for word in map(plain, own_words) if word and not has_slur(word.split()))

    def knows(self, text: str) -> bool:
        """A word, a multi-word name, or known words joined by hyphens."""
        entry = plain(text)
        if self._listed(entry):
            return True
        bare = text.strip().strip('.,!?"').lower().replace("’", "'")
        if bare.endswith("'s") and self._listed(plain(bare[:-2])):
            return True
        parts = entry.split()
        if len(parts) > 1 and entry.endswith("s") and self._listed(entry[:-1]):
            return True
        return _is_hyphenated(text) and (all(map(self._listed, parts)) or self._listed("".join(parts)))

    def judge(self, text: str, card: Card, used: Sequence[str], rules: WordRules, *, spoken: bool) -> Match:
        """Judges one word or name. UNKNOWN means that every other rule is met, so an appeal may go to the vote."""
        entry = as_spoken(text) if spoken else plain(text)
        parts = entry.split()
        if has_slur(parts):
            return Match(entry, Reason.NOT_ALLOWED)
        known = self.knows(text) or self._listed(entry)
        if spoken and not known and self._listed("".join(parts)):  # a space cannot be heard
            return self.judge("".join(parts), card, used, rules, spoken=True)

        spellings = [entry, *dictionary().homophones(entry)] if spoken and len(parts) == 1 else parts
        fitting = [word for word in spellings if card.fits(word)]
        if not fitting:
            joined = ["".join(parts)] if self._joins(text, parts, card, known=known) else []
            if not (fitting := list(filter(card.fits, joined))):
                return Match(entry, _misfit([*parts, *joined], card))
        if has_slur(fitting) and fitting[0] not in spellings:
            return Match(entry, Reason.NOT_ALLOWED)
        if rules.family:
            # In a name such as "Moby Dick", the word beside it clears a word.
            clean = [word for word in fitting if not is_swearing(word) or (len(parts) > 1 and word in parts)]
            if not clean or (len(parts) > 1 and has_swearing(parts)):
                return Match(fitting[0], Reason.NOT_ALLOWED)
            fitting = clean

        spent = _spent(card, used, rules)
        fresh = [word for word in fitting if word not in spent]
        one_sound = len(parts) == 1 and not rules.once_per_spelling
        if not fresh or (one_sound and fresh[0] != fitting[0]):
            return Match(fitting[0], Reason.USED)
        if known:
            return Match(fresh[0], None)
        return Match(entry if fresh[0] in parts else fresh[0], Reason.UNKNOWN)  # that part may well be a word

    def answers(self, card: Card, rules: WordRules) -> tuple[str, ...]:
        """Every known spelling and multi-word name that fits, commonest first."""
        return _answers(card, rules.family, self._own).entries

    def barred(self, card: Card, used: Sequence[str], rules: WordRules) -> tuple[str, ...]:
        """Those of `answers` that would now be refused as used."""
        answers = _answers(card, rules.family, self._own)
        gone = _spent(card, used, rules)
        names = {name for word in gone for name in answers.names_by_word.get(word, ())}
        gone.update([name for name in names if all(word in gone for word in name.split() if card.fits(word))])
        return tuple(filter(gone.__contains__, answers.entries))

    def example(self, card: Card, used: Sequence[str], rules: WordRules, rng: Random) -> str | None:
        """A common word, fit for a child, that would have worked."""
        known = dictionary()
        spent = _spent(card, used, rules)
        usable = [word for word in known.common(card) if not is_grown_up(word) and word not in spent]
        best = [word for word in usable[:200] if known.zipf(word) < _DULL_ZIPF and len(known.stems(word)) == 1]
        choices = (best or usable)[:_EXAMPLES_TO_PICK_FROM]
        return rng.choice(choices) if choices else None

    def _joins(self, text: str, parts: list[str], card: Card, *, known: bool) -> bool:
        """Whether several words are also tested as one. Any two can be hyphenated, so that alone is not enough."""
        entry = " ".join(parts)
        if len(parts) < 2:
            return False
        if entry in self._own or dictionary().joins(entry) or dictionary().joins(entry.removesuffix("s")):
            return True
        if not _is_hyphenated(text):
            return False
        is_one_word = self._listed("".join(parts)) or len(parts[0]) == 1 or parts[0] in _HYPHENATED_PREFIXES
        return is_one_word or not known or (card.letters in parts and entry not in dictionary())

    def _listed(self, entry: str) -> bool:
        return entry in self._own or entry in dictionary()


def _is_hyphenated(text: str) -> bool:
    return 1 < len(plain(text).split()) == len(_HYPHEN.split(text))


def _misfit(words: list[str], card: Card) -> Reason:
    if any(card.letters in word and word != card.letters for word in words):
        return Reason.WRONG_PLACE
    return Reason.TOO_SHORT if card.letters in words else Reason.LETTERS_MISSING


def _spent(card: Card, used: Sequence[str], rules: WordRules) -> set[str]:
    """Every spelling that the words played so far have used up."""
    known = dictionary()
    spent = set()
    for entry in used:
        parts = plain(entry).split()
        for word in [part for part in parts if card.fits(part)][:1] or [*parts, "".join(parts)]:
            spent.add(word)
            if not rules.once_per_spelling:
                spent.update(known.sound_alikes(word))
            if rules.ban_derivatives:
                spent.update(_family(word))
    return spent


@lru_cache(maxsize=256)
def _family(word: str) -> frozenset[str]:
    """With the possessives, which lose their apostrophe: "boss's" is "bosss"."""
    family = dictionary().family(word[:-1] if word.endswith("sss") else word)
    return frozenset(family | {member + "s" for member in family if member.endswith("ss")})


@lru_cache(maxsize=4)
def _answers(card: Card, family: bool, own: frozenset[str]) -> _Answers:
    banned = Kind.SWEARING.value if family else 0
    zipfs = {entry: zipf for entry, zipf, kind in dictionary().fitting(card) if not kind & banned}
    for entry in sorted(own):
        if any(map(card.fits, entry.split())) and not (family and has_swearing(entry.split())):
            zipfs[entry] = max(zipfs.get(entry, 0), _OWN_WORD_ZIPF)
    names_by_word = defaultdict(list)
    for name in zipfs:
        if " " in name:
            for word in filter(card.fits, name.split()):
                names_by_word[word].append(name)
    return _Answers(tuple(sorted(zipfs, key=zipfs.__getitem__, reverse=True)), names_by_word)
