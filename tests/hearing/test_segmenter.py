import numpy as np
import pytest

from voice_host.audio import RATE_HZ
from voice_host.hearing.endpointing import foreground
from voice_host.hearing.endpointing.segmenter import STEP, Segmenter
from voice_host.hearing.options import HearingOptions


def noise(seconds, level):
    return np.random.default_rng(round(100 * seconds)).normal(0, level, round(seconds * RATE_HZ)).astype(np.float32)


def after_hearing(sound, played=None, sentence_s=0):
    segmenter, played = Segmenter(HearingOptions()), np.zeros_like(sound) if played is None else played
    for at in range(0, len(sound) - STEP + 1, STEP):
        segmenter.push(sound[at : at + STEP], played[at : at + STEP], sentence_s)
        utterance = segmenter.utterance()
    return segmenter, utterance


@pytest.mark.parametrize(("room", "at_s"), [(1e-4, 4), (1e-3, 26), (0.03, 4)])  # by 26 s its arrays have shifted
def test_a_burst_is_found_with_its_times_whatever_the_level_of_the_room(room, at_s):
    segmenter, utterance = after_hearing(np.concatenate([noise(at_s, room), noise(0.5, 12 * room), noise(0.3, room)]))
    assert (utterance.start_s, utterance.end_s) == pytest.approx((at_s, at_s + 0.5), abs=0.08)
    assert utterance.offset_s <= utterance.start_s - 0.29
    assert segmenter.settled_s <= utterance.start_s


def test_a_long_sound_becomes_the_room_unless_a_sentence_is_awaited():
    sound = np.concatenate([noise(2, 1e-3), noise(6.5, 1e-2)])
    assert after_hearing(sound)[1] is None
    assert after_hearing(sound, sentence_s=7)[1].length_s > 6


def test_the_room_is_learnt_as_soon_as_a_sentence_is_closed():
    segmenter, utterance = after_hearing(np.concatenate([noise(2, 1e-3), noise(6.5, 1e-2)]), sentence_s=7)
    segmenter.close(utterance.now_s)
    for step in noise(1, 1e-2).reshape(-1, STEP):
        segmenter.push(step, np.zeros_like(step), 7)
        assert segmenter.utterance() is None


def test_a_steady_room_holds_no_utterance_and_is_soon_settled():
    segmenter, utterance = after_hearing(noise(5, 0.05))
    assert utterance is None
    assert segmenter.settled_s > 4.5


def test_what_is_left_of_the_hosts_own_sound_is_no_utterance():
    played = np.concatenate([np.zeros(2 * RATE_HZ, np.float32), noise(0.5, 0.1), np.zeros(4000, np.float32)])
    room = noise(2.75, 1e-4)
    assert after_hearing(room + 0.1 * played, played)[1] is None
    assert after_hearing(room + 0.1 * played)[1] is not None


def test_the_foreground_network_gives_the_same_odds_a_step_at_a_time_as_all_at_once():
    bands_db = np.random.default_rng(0).normal(-50, 8, (200, foreground.BANDS)).astype(np.float32)
    room = foreground.RoomLevels(bands_db[:100], bands_db[:100] + 6)
    rows = foreground.inputs(bands_db[100:], bands_db[100:] + 6, room)
    singly = [
        foreground.outputs(rows[at : at + foreground.CONTEXT + 1], room) for at in range(100 - foreground.CONTEXT)
    ]
    assert np.vstack(singly) == pytest.approx(foreground.outputs(rows, room), abs=1e-3)


@pytest.mark.parametrize(("quiet_s", "found"), [(4, True), (0, False)])
def test_a_sound_after_a_lull_is_at_the_table_only_if_the_room_was_quiet_before_the_din(quiet_s, found):
    sound = np.concatenate([noise(quiet_s, 1e-3), noise(12, 3e-2), noise(1, 1e-3), noise(0.5, 3e-2), noise(0.1, 1e-3)])
    utterance = after_hearing(sound)[1]
    assert (utterance is not None and utterance.above_room_db > 20) is found
