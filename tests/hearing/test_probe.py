from random import Random

import numpy as np
import pytest

from bench.hearing import rooms
from voice_host.hearing.engines.kaldi.acoustics import PROBE, Acoustics
from voice_host.hearing.engines.probe import Probe
from voice_host.hearing.engines.results import Evidence, Hypothesis
from voice_host.hearing.engines.transcribing.whisper import Whisper
from voice_host.hearing.modes.setting import Setting
from voice_host.hearing.modes.word import classifier

SOUNDS = 30


def attempt_odds(**probes):
    features = {"over_talk": 0, "misfit": -1, "talk_words": 1} | probes
    found = Evidence((Hypothesis("banana", -10, 0),), -5, "banana", features)
    setting = Setting(
        0.6, 20, {"always": 1, "quiet": 0, "noisy": 0, "speech": 2, "talk_lately": 0, "louder_than_talk": 0}
    )
    return classifier.odds(found, {"banana"}, classifier.fitted("kaldi+adapted-transcriber"), setting).attempt


def test_either_probe_speaks_for_an_attempt():
    neither = attempt_odds(one_word=0, rescored_one_word=0)
    assert attempt_odds(one_word=3, rescored_one_word=0) > neither
    assert attempt_odds(one_word=0, rescored_one_word=3) > neither


def test_the_first_probe_stands_in_for_a_rescorer_that_has_none():
    assert attempt_odds(one_word=3) == attempt_odds(one_word=3, rescored_one_word=3)


@pytest.fixture(params=["vosk", "whisper"])
def one_word_odds(request):
    folder = request.getfixturevalue(f"{request.param}_model")
    if request.param == "vosk":
        acoustics, probe = Acoustics(folder), Probe(PROBE)
        return lambda sound: probe.odds(acoustics.hidden(sound))
    if folder.name != "whisper-base.en":  # even CI may have had to fetch whisper-base
        pytest.skip("only whisper-base.en has a probe")
    return Whisper(folder).one_word_odds


@pytest.mark.slow
def test_a_real_word_outscores_a_piece_of_talk_of_the_same_length(one_word_odds, recordings):
    clips, chooser, rng = rooms.clips_marked("trial", recordings), Random(1), np.random.default_rng(1)
    talk = [clip for clip in clips if clip.kind == "chatter"]
    babble, wins = rooms.babble(rng, talk, 5, 20), 0
    for word, sentence in zip(
        chooser.sample(rooms.lone_words(clips), SOUNDS), chooser.choices(talk, k=SOUNDS), strict=True
    ):
        start = max(0, int(np.abs(sentence.sound).argmax()) - len(word.sound) // 2)
        room, piece = rooms.Room(rng, babble, 15), sentence.sound[start : start + len(word.sound)]
        alone, in_talk = (one_word_odds(room.hear(sound, lead_s=0.3, tail_s=0.2)) for sound in (word.sound, piece))
        wins += alone > in_talk
    assert wins >= 0.75 * SOUNDS


@pytest.mark.slow
def test_real_noises_are_seldom_taken_for_a_word(one_word_odds, recordings):
    noises = [clip for clip in rooms.clips_marked("trial", recordings) if clip.kind == "noise"]
    room, odds = rooms.Room(np.random.default_rng(1), None, 0), []
    for noise in noises:
        start = max(0, int(np.abs(noise.sound).argmax()) - rooms.RATE // 4)
        odds.append(one_word_odds(room.hear(noise.sound[start : start + rooms.RATE // 2], lead_s=0.3, tail_s=0.2)))
    assert np.mean(np.array(odds) < 0) >= 0.8
