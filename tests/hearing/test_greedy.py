import numpy as np
import pytest

from voice_host.hearing.engines.transcribing.greedy import LATER_STOP, LATER_TOKEN, GreedyPath

STOP = 3
CHANCES = np.array([[0.9, 0.0999, 0.0001, 1e-9], [0.1, 0.1, 1e-9, 0.8]])


@pytest.fixture
def path():
    return GreedyPath([0, STOP], float(np.log(0.9 * 0.8)), np.log(CHANCES).astype(np.float32) + 5)


def test_the_text_that_was_written_is_scored_exactly(path):
    score = path.score_of([0, STOP], beam=7)
    assert (score.words, score.stop, score.tokens) == pytest.approx((np.log(0.9), np.log(0.8), 1), abs=1e-4)


@pytest.mark.parametrize("tokens", [[1, STOP], [0, 1, STOP]])
def test_a_close_rival_has_to_be_aligned(path, tokens):
    assert path.score_of(tokens, beam=7) is None


def test_a_distant_rival_is_estimated_from_where_it_leaves_the_path(path):
    score = path.score_of([2, 1, 1, STOP], beam=7)
    expected = (np.log(0.0001) + 2 * LATER_TOKEN, LATER_STOP, 3)
    assert (score.words, score.stop, score.tokens) == pytest.approx(expected, abs=1e-4)
    assert path.score_of([2, 1, 1, STOP], beam=np.inf) is None
