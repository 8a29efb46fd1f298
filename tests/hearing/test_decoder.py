"""The decoder against brute force, which tries every way of sharing the frames among the phones."""

import itertools
from functools import cache

import numpy as np
import pytest

from voice_host.hearing.engines.kaldi.decoder import PHONES, SILENCE, Decoder, align, backward, phone_ids

FRAMES, OUTPUTS = 9, 40
TEXTS = [["AY"], ["AY S"], ["AY S T"], ["S IY"], ["S IY"], ["S IY", "AY"], ["AY", "S IY"], ["T AA P"]]
SEQUENCES = [phone_ids(*words) for words in TEXTS]


class Puzzle:
    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self.outputs = rng.integers(OUTPUTS, size=(PHONES, PHONES, 2))
        self.scores = -rng.exponential(3, (FRAMES, OUTPUTS)).astype(np.float32)
        self.pause, self.before = -rng.exponential(3, (2, FRAMES)).astype(np.float32)
        self.priors = -rng.random(len(TEXTS))
        self.decoder = Decoder(SEQUENCES, self.priors, self.outputs)
        self.text = cache(self._text)

    def _text(self, index, start, end):
        """Its best score over just those frames."""
        phones, best = SEQUENCES[index], -np.inf
        word_ends = set(itertools.accumulate(len(word.split()) for word in TEXTS[index][:-1]))
        for cuts in itertools.combinations(range(start + 1, end), len(phones) - 1):
            total = 0
            for place, (first, last) in enumerate(itertools.pairwise([start, *cuts, end])):
                entering, staying = self.outputs[phones[place - 1] if place else SILENCE, phones[place]]
                later = self.scores[first + 1 : last, staying]
                if place + 1 in word_ends:
                    later = np.maximum(later, self.pause[first + 1 : last])
                total += self.scores[first, entering] + later.sum()
            best = max(best, total)
        return best

    def chains(self, start=0):
        """The score and arcs of every chain of texts and pauses."""
        if start == FRAMES:
            yield 0, []
            return
        yield from ((self.pause[start] + score, arcs) for score, arcs in self.chains(start + 1))
        for end in range(start + 1, FRAMES + 1):
            own, index = max((self.text(i, start, end) + prior, i) for i, prior in enumerate(self.priors))
            yield from ((own + score, [(index, start, end), *arcs]) for score, arcs in self.chains(end))


@pytest.fixture(params=range(6))
def puzzle(request):
    return Puzzle(request.param)


def test_the_best_chain_is_found(puzzle):
    score, arcs = max(puzzle.chains())
    trellis = puzzle.decoder.chain(puzzle.scores, puzzle.pause)
    assert trellis.scores[-1] == pytest.approx(score, abs=1e-3)
    assert [(arc.index, arc.start, arc.end) for arc in trellis.arcs()] == arcs


def test_each_text_is_scored_for_each_frame_that_it_may_end_with(puzzle):
    indices, ends = puzzle.decoder.each(puzzle.scores, puzzle.pause, puzzle.before, beam=100)
    assert sorted(indices) == list(range(len(TEXTS)))
    for index, row in zip(indices, ends, strict=True):
        best = [max(puzzle.before[s] + puzzle.text(index, s, end) for s in range(end)) for end in range(1, FRAMES + 1)]
        assert np.maximum(row, -1000) == pytest.approx(np.maximum(best, -1000), abs=1e-3)


def test_a_narrow_beam_drops_texts_and_changes_no_score(puzzle):
    wide, narrow = (
        dict(zip(*puzzle.decoder.each(puzzle.scores, puzzle.pause, puzzle.before, beam), strict=True))
        for beam in (100, 3)
    )
    assert 0 < len(narrow) < len(wide)
    assert all(np.array_equal(row, wide[index]) for index, row in narrow.items())


def test_a_text_is_aligned_where_it_scores_best(puzzle):
    after = puzzle.pause
    spans = itertools.combinations(range(FRAMES + 1), 2)
    best = max(spans, key=lambda span: puzzle.before[span[0]] + puzzle.text(2, *span) + after[span[1] - 1])
    assert align(SEQUENCES[2], puzzle.outputs, puzzle.scores, puzzle.before, after) == best


def test_with_no_texts_all_is_pause_and_with_no_frames_nothing_is_said(puzzle):
    empty = Decoder([], [], puzzle.outputs)
    assert empty.chain(puzzle.scores, puzzle.pause).scores[-1] == pytest.approx(puzzle.pause.sum())
    assert len(empty.each(puzzle.scores, puzzle.pause, puzzle.before, 3)[0]) == 0
    assert puzzle.decoder.chain(puzzle.scores[:0], puzzle.pause[:0]).arcs() == []
    assert puzzle.decoder.each(puzzle.scores[:0], puzzle.pause[:0], puzzle.before, 3)[1].size == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_backward_pass_scores_a_pause_a_word_and_the_rest_from_each_frame(seed):
    puzzle, words = Puzzle(seed), [at for at, text in enumerate(TEXTS) if len(text) == 1]
    rest = np.append(puzzle.before, 0)
    rows = backward([SEQUENCES[at] for at in words], puzzle.outputs, puzzle.scores, puzzle.pause, rest)
    for (row, index), first in itertools.product(zip(rows, words, strict=True), range(FRAMES - 2)):
        spans = itertools.combinations(range(first, FRAMES + 1), 2)
        ways = (puzzle.pause[first:start].sum() + puzzle.text(index, start, end) + rest[end] for start, end in spans)
        assert row[first] == pytest.approx(max(ways), abs=1e-3)
