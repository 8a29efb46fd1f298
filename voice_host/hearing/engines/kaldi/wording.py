"""Finds one word among the things that people say round an answer. It may be said twice."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.decoder import align, backward, phone_ids
from voice_host.hearing.engines.kaldi.graph import Entry, Frames, SearchGraph, entries
from voice_host.hearing.engines.kaldi.network import FRAME_S
from voice_host.hearing.engines.kaldi.word import Match, WordSearch, probe
from voice_host.hearing.engines.results import Wording
from voice_host.hearing.language.wordings import Side, pieces
from voice_host.hearing.messages import Expectation
from voice_host.hearing.pronunciation.phones import pronunciations
from voice_host.hearing.spectra import Floats

PIECE_PRIOR = -7.0
REPEAT_PRIOR = -3.0
MOST_PIECES_AFTER = 2
MARGIN = 3  # frames on either side of the word, for the probe


@lru_cache(maxsize=2)
def _entries(side: Side) -> list[Entry]:
    return entries(dict.fromkeys(pieces(side), PIECE_PRIOR))


@lru_cache(maxsize=2)
def _graph(acoustics: Acoustics, side: Side) -> SearchGraph:
    return SearchGraph(acoustics, _entries(side))


def prepare(acoustics: Acoustics) -> None:
    _graph(acoustics, "before")
    _graph(acoustics, "after")


def _phones(word: str) -> bytes:
    return phone_ids(*pronunciations(word)[0])


class WordingSearch(WordSearch):
    def __init__(self, acoustics: Acoustics, samples: Samples) -> None:
        self._twice: set[str] = set()
        super().__init__(acoustics, samples)

    def wording(self, expectation: Expectation) -> Wording | None:
        """None if nothing was said but the word."""
        found = self.evidence(expectation)
        word, frames = self._best_word, Frames(self._scores, self._pause)
        after = self._again([word])[0, 1:] if word in self._twice else self._after
        start, end = align(_phones(word), self._acoustics.outputs, self._scores, self._before, after)
        leading = self._lead_ins.arcs(start)
        last = end
        if word in self._twice:
            paused = np.concatenate([[0], np.cumsum(self._pause[end:])])
            last += align(_phones(word), self._acoustics.outputs, self._scores[end:], paused, self._after[end:])[1]
        ending = _graph(self._acoustics, "after").transcribe(frames.between(last, len(frames)))
        if not (leading or ending.arcs or word in self._twice):
            return None
        spoken = sum(arc.end - arc.start for arc in (*leading, *ending.arcs)) + last - end
        others = self._before[start] + after[end - 1] - PIECE_PRIOR * (len(leading) + len(ending.arcs))
        features = {
            "one_word": probe().odds(self._hidden[max(0, start - MARGIN) : end + MARGIN]),
            "wording_misfit": float(others) / (spoken + MARGIN),
            "wording_s": spoken * FRAME_S,
        }
        return Wording(
            replace(found, features=found.features | features),
            word,
            tuple(_graph(self._acoustics, "before").texts[arc.index] for arc in leading),
            tuple(ending.words),
            word in self._twice,
            start * FRAME_S,
            end * FRAME_S,
        )

    def _surroundings(self) -> tuple[SearchGraph, Floats]:
        rest = np.append(np.cumsum(self._pause[::-1])[::-1], 0)
        phones = [each for _, each, _ in _entries("after")]
        for _ in range(MOST_PIECES_AFTER):
            best = backward(phones, self._acoustics.outputs, self._scores, self._pause, rest).max(axis=0)
            rest = np.maximum(rest, best + PIECE_PRIOR)
        return _graph(self._acoustics, "before"), rest[1:]

    def _again(self, words: list[str]) -> Floats:
        """A row for each: the score of all from each frame on, if that begins with the word."""
        rest = np.insert(self._after, 0, self._after[0] + self._pause[0])
        rows = backward([*map(_phones, words)], self._acoustics.outputs, self._scores, self._pause, rest)
        return rows + REPEAT_PRIOR

    def _weighed(self, matches: dict[str, Match]) -> dict[str, Match]:
        for (text, match), again in zip(list(matches.items()), self._again(list(matches)), strict=True):
            if (score := float((match.ends + again[1:]).max())) > match.score:
                matches[text] = replace(match, score=score, ends=match.ends + again[1:] - self._after)
                self._twice.add(text)
        return matches
