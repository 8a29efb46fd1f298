"""A trigram model of what people say to a games host, counted from the lines in `lexicon/intents/`.

It backs off to everyday English, so any sentence can be heard. Chances are natural logs.
"""

import itertools
import math
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from voice_host.hearing.language.priors import talk_prior
from voice_host.hearing.messages import Expectation
from voice_host.paths import LEXICON
from voice_host.words.dictionary import dictionary
from voice_host.words.lists import read_entries
from voice_host.words.text import spoken

EDGE = "."  # before and after a sentence
NAME, ANY_WORD, PREFIX = "NAME", "WORD", "PREFIX"
DISCOUNT = 0.85
EVERYDAY_SHARE = 0.4  # of the words that no context foretells
RUN_ON = 0.3  # the chance that another sentence follows in the same breath
PREFIX_SHARE, ASIDE_SHARE = 0.25, 0.1  # of sentences
PLAYER_SHARE, POSSESSIVE_SHARE, RELATIVE_SHARE = 0.4, 0.1, 0.15  # of names
RAREST_ZIPF, COMMONEST_ANSWER_ZIPF = 2.0, 4.5
ANSWER_LIFT = 1.5  # answers are drawn from the rarer words alone
CONTEXTS_KEPT = 4000
SELDOM_ENDS = 0.05  # true of half of the lines of bench.understanding if they are cut short, and one in twenty if not
_SAME_SLOTS = {"PLAYER": NAME, "PHRASE": ANY_WORD}

History = tuple[str, str]
START: History = (EDGE, EDGE)


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads((LEXICON / "hearing" / "sentences.toml").read_text("utf-8"))


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(_lexicon()["words"][key].split())


def is_negated(text: str) -> bool:
    return not _listed("negations").isdisjoint(text.split())


def count_names(text: str) -> int:
    return sum(word in _plain_names() for word in text.split())


@cache
def _plain_names() -> frozenset[str]:
    """Not "will" or "may"."""
    return frozenset(name for name in dictionary().first_names if not dictionary().is_everyday(name))


def calls(prefix: str) -> tuple[str, ...]:
    """The ways of calling the host, the usual one first."""
    return (prefix, *(short for short in sorted(_listed("short_prefixes")) if prefix.startswith(short)))


def prompt_for(expectation: Expectation) -> str:
    template: str = _lexicon()["prompts"]["moves" if expectation.tokens else "usual"]
    return template.format(prefix=expectation.prefix.title(), names=", ".join(expectation.names).title() or "then")


def _sentences() -> Iterator[list[str]]:
    games = itertools.cycle(_lexicon()["texts"]["GAME"])
    for path in sorted((LEXICON / "intents").glob("*.txt")):
        for line in read_entries(path):
            if not line.startswith("["):
                words = (next(games) if word == "GAME" else word for word in line.split())
                yield [sys.intern(token) for word in words for token in _tokens(word)]


def _tokens(word: str) -> list[str]:
    slot = word.partition("'")[0]
    return [_SAME_SLOTS.get(slot, slot)] if slot.isupper() and len(slot) > 2 else spoken(word).split()


class Trigrams:
    """With Kneser-Ney smoothing. A token is a word or a slot. Each n-gram is kept as one number, to save memory."""

    def __init__(self, sentences: Iterable[list[str]]) -> None:
        numbers = {EDGE: 0}
        tokens = (token for sentence in sentences for token in (*sentence, EDGE, EDGE))
        text = np.fromiter((numbers.setdefault(t, len(numbers)) for t in itertools.chain(START, tokens)), np.int64)
        self._numbers, self._tokens, base = numbers, list(numbers), len(numbers)
        ngrams = ((text[:-2] * base + text[1:-1]) * base + text[2:])[(text[1:-1] > 0) | (text[2:] > 0)]
        self._pairs = (text[1:-2] * base + text[2:-1])[(text[:-3] == 0) & (text[3:] == 0)]  # that are sentences
        self._counted = {}
        for length in (2, 1, 0):
            self._counted[length] = np.unique(ngrams, return_counts=True)
            ngrams = self._counted[length][0] % base**length  # a shorter one counts the longer ones that it ends
        self._after = lru_cache(maxsize=CONTEXTS_KEPT)(self._counts_after)
        self.words = [token for token in numbers if token.islower()]

    def chance(self, context: tuple[str, ...], token: str) -> float:
        """As a share of 1."""
        counts, total = self._after(context)
        count = counts.get(token, 0)
        if not context:
            everyday = math.exp(_everyday(token)) if token.islower() else 0.0
            return (1 - EVERYDAY_SHARE) * count / total + EVERYDAY_SHARE * everyday
        shorter = self.chance(context[1:], token)
        return (max(count - DISCOUNT, 0) + DISCOUNT * len(counts) * shorter) / total if counts else shorter

    def chance_of_standing_alone(self, pair: History) -> float:
        """That a sentence which opens with these two tokens ends there."""
        opened = self._after((EDGE, pair[0]))[0].get(pair[1], 0)
        first, second = (self._numbers.get(token, 0) for token in pair)
        alone = np.count_nonzero(self._pairs == first * len(self._tokens) + second) if opened else 0
        return float(alone + self.chance(pair, EDGE)) / (opened + 1)

    def _counts_after(self, context: tuple[str, ...]) -> tuple[dict[str, int], int]:
        """Of each token, and of all."""
        first, base = 0, len(self._tokens)
        for token in context:
            if token not in self._numbers:
                return {}, 0
            first = (first + self._numbers[token]) * base
        ngrams, counts = self._counted[len(context)]
        found = slice(*ngrams.searchsorted([first, first + base]))
        tokens = (self._tokens[number - first] for number in ngrams[found].tolist())
        return dict(zip(tokens, counts[found].tolist(), strict=True)), int(counts[found].sum())


def _everyday(word: str) -> float:
    return max(talk_prior(word), (RAREST_ZIPF - 9) * math.log(10))


@cache
def trigrams() -> Trigrams:
    return Trigrams(_with_calls_and_asides(_sentences()))


def _with_calls_and_asides(lines: Iterable[list[str]]) -> Iterator[list[str]]:
    """One at a time, since the memory of a list of them all is not wholly given back."""
    count, asides = 0, sorted(_listed("asides"))
    for line in lines:
        count += 1
        yield line
    yield from [[PREFIX]] * round(PREFIX_SHARE * count)
    yield from [[aside] for aside in asides] * round(ASIDE_SHARE * count / len(asides))


class SentenceModel:
    """The trigrams, with the slots filled for this table."""

    def __init__(self, prefix: str, names: tuple[str, ...]) -> None:
        self._trigrams = trigrams()
        self._slots: dict[str, dict[str, float]] = defaultdict(dict)  # for each word, its share of each slot
        for slot, words in _lexicon()["slots"].items():
            self._fill(slot, words.split(), 1.0)
        self._fill(NAME, dictionary().first_names, 1 - PLAYER_SHARE - POSSESSIVE_SHARE - RELATIVE_SHARE)
        self._fill(NAME, sorted(_listed("relatives")), RELATIVE_SHARE)
        self._fill(NAME, [word for name in names for word in name.split()], PLAYER_SHARE)
        self._fill(NAME, [f"{name.split()[-1]}s" for name in names if name.split()], POSSESSIVE_SHARE)
        self._fill(PREFIX, [word for call in calls(prefix) for word in call.split()], 1.0)
        # A game's name is searched for whole, or a search would drop it at its first faint word.
        self.words = list(dict.fromkeys([*self._trigrams.words, *self._slots, *_lexicon()["texts"]["GAME"]]))
        self.step = lru_cache(maxsize=20000)(self._steps)

    def _fill(self, slot: str, words: Iterable[str], share: float) -> None:
        for word in (words := list(words)):
            self._slots[word][slot] = self._slots[word].get(slot, 0) + share / len(words)

    def alone(self, word: str) -> float:
        """Of the word, with no context or at the start, whichever is higher."""
        return max(self._steps(history, word)[0] for history in (START, ("", "")))

    def end(self, history: History) -> float:
        return math.log(self._trigrams.chance(history, EDGE) + 1e-9)

    def score(self, text: str) -> float:
        total, history = self.step(START, text)
        return total + self.end(history)

    def breaks_off(self, text: str) -> bool:
        """Whether sentences seldom end so, as with "can we add"."""
        history = self.step(START, text)[1]
        is_a_pair = len(text.split()) == len(history)  # "I think" ends many a sentence, but opens more
        end = self._trigrams.chance_of_standing_alone(history) if is_a_pair else self._trigrams.chance(history, EDGE)
        return end < SELDOM_ENDS

    def _steps(self, history: History, words: str) -> tuple[float, History]:
        total = 0.0
        for word in words.split():
            chance, history = self._step(history, word)
            total += chance
        return total, history

    def _step(self, history: History, word: str) -> tuple[float, History]:
        """The chance of the word, and the history after it on its likeliest reading."""
        chance = self._trigrams.chance
        as_answer = math.exp(min(_everyday(word), (COMMONEST_ANSWER_ZIPF - 9) * math.log(10)) + ANSWER_LIFT)
        shares = {word: 1.0, ANY_WORD: as_answer, **self._slots.get(word, {})}
        starts = {history: 1.0} | ({} if history == START else {START: RUN_ON * chance(history, EDGE)})
        ways = [
            (before * share * chance(context, token), (context[1], token))
            for context, before in starts.items()
            for token, share in shares.items()
        ]
        return math.log(sum(each for each, _ in ways) + 1e-30), max(ways)[1]


@lru_cache(maxsize=2)
def sentence_model(prefix: str, names: tuple[str, ...]) -> SentenceModel:
    return SentenceModel(prefix, names)
