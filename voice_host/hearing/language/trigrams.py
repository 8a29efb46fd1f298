"""Counts of three tokens in a row, which back off to everyday English, so that any sentence has a chance."""

import itertools
import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from voice_host.hearing.language.priors import talk_prior

EDGE = "."  # before and after a sentence
DISCOUNT = 0.85
EVERYDAY_SHARE = 0.4  # of the words that no context foretells
RAREST_ZIPF = 2.0
CONTEXTS_KEPT = 4000

History = tuple[str, str]
START: History = (EDGE, EDGE)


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
            everyday = math.exp(everyday_prior(token)) if token.islower() else 0.0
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


def everyday_prior(word: str) -> float:
    return max(talk_prior(word), (RAREST_ZIPF - 9) * math.log(10))
