"""How a doubtful reply is settled."""

import numpy as np
import pytest

from voice_host.hearing.dictation import DictationListener
from voice_host.hearing.messages import Expectation, Mode
from voice_host.hearing.phrases import ENOUGH_MARGIN, faintness
from voice_host.hearing.repertoire import Weighing
from voice_host.hearing.segmenter import Utterance
from voice_host.hearing.transcriber import Opinion, Transcriber
from voice_host.hearing.transcripts import on_a_reply


class Preferring(Transcriber):
    """It likes its own transcript better than any text that it is offered, by `lead`."""

    def __init__(self, lead):
        self._lead = lead

    def warm_up(self):
        return 0

    def transcribe(self, samples, **_):
        return [("something else", -1.0)]

    def opinions(self, samples, texts, **_):
        return [Opinion(-1.0 - self._lead) for _ in texts]


def stands(text, margin, lead, checking=True):
    weighing = on_a_reply(Preferring(lead), None, Weighing({text: margin}, ""), ("mary jane",), checking=checking)
    return weighing.best > ENOUGH_MARGIN


def test_a_doubtful_reply_falls_when_whisper_plainly_hears_other_words():
    assert stands("yes", 0, lead=3)
    assert not stands("yes", 0, lead=15)
    assert stands("yes", 0, lead=15, checking=False)


def test_a_near_miss_stands_when_whisper_agrees():
    assert stands("six", ENOUGH_MARGIN - 1, lead=0)
    assert not stands("six", ENOUGH_MARGIN - 1, lead=0, checking=False)


@pytest.mark.parametrize("text", ["mary jane", "remove mary jane", "quokka"])
def test_whisper_never_speaks_against_names_and_rare_words(text):
    assert stands(text, 0, lead=15)


def test_a_doubtful_name_stands_when_whisper_comes_near_it():
    assert stands("mary jane", ENOUGH_MARGIN - 2, lead=6)
    assert not stands("mary jane", ENOUGH_MARGIN - 2, lead=15)


@pytest.mark.parametrize(("above_room_db", "heard"), [(8, False), (13, True)])
def test_a_word_that_barely_rises_from_the_babble_is_no_reply(above_room_db, heard):
    weighing = Weighing({"ten": 6.0}, "ten")
    assert (weighing.less(faintness(weighing, above_room_db)).best > ENOUGH_MARGIN) == heard


@pytest.mark.parametrize(("done", "dome", "heard"), [(-3.5, -5.3, "done"), (-3.5, -3.0, "dome"), (-1.0, 0.5, "done")])
def test_gen_12_a_reply_is_not_taken_down_as_a_name_that_sounds_less_like_it(monkeypatch, done, dome, heard):
    listener = DictationListener(None)
    monkeypatch.setattr(
        listener, "_weigh", lambda *_: (Weighing({"done": done}, "dont"), Weighing({"dome": dome}, "dont"))
    )
    utterance = Utterance(np.zeros(16000, np.float32), 0, 0.3, 0.7, peak_db=-20, room_db=-50)
    [ruled] = listener.rule(utterance, Expectation(Mode.DICTATION, ("done",))).heard
    assert ruled.text == heard
