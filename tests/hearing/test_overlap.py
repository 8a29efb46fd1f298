import numpy as np
import pytest

from voice_host.audio import RATE_HZ
from voice_host.hearing.endpointing.segmenter import STEP_S, Utterance
from voice_host.hearing.modes.word.overlap import loudest_stretches


def talk(seconds, *words):
    """Level talk, with words 8 dB louder."""
    steps = np.tile(np.array([-30, 3, 3], np.float32), (round(seconds / STEP_S), 1))
    for start_s, end_s in words:
        steps[round(start_s / STEP_S) : round(end_s / STEP_S), 0] += 8
    return Utterance(np.zeros(round(seconds * RATE_HZ), np.float32), 0, 0, seconds, -22, -60, (), steps)


def found(utterance, from_s=0, within_s=(0, np.inf)):
    return [part for part, _ in loudest_stretches(utterance, from_s, within_s)]


def test_the_loud_word_is_cut_out_and_the_talk_is_its_room():
    [part] = found(talk(3, (0.6, 1.0)))
    assert (part.start_s, part.end_s) == pytest.approx((0.6, 1.0), abs=0.2)
    assert part.above_room_db == pytest.approx(8)


def test_a_word_with_no_talk_round_it_is_not_cut_out():
    assert found(talk(0.7, (0.1, 0.5))) == []


def test_a_word_that_has_had_its_verdict_does_not_hide_the_next():
    two = talk(3.5, (0.2, 0.8), (1.6, 1.9))
    assert [round(part.end_s) for part in found(two)] == [1]
    assert [round(part.end_s) for part in found(two, from_s=1)] == [2]
