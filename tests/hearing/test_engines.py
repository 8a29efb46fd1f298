"""Engines that die, hang, are too slow or are not the usual ones."""

import math
import shutil
import time
from functools import partial

import psutil
import pytest

from tests.hearing.asking import acted_on, hear, on_card, saying
from voice_host.audio import RATE_HZ
from voice_host.errors import HostError
from voice_host.hearing.ears import Ears
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines import pool
from voice_host.hearing.engines.kaldi.acoustics import is_known_network
from voice_host.hearing.engines.kaldi.engine import KaldiEngine
from voice_host.hearing.engines.transcribing.engine import TranscribingEngine
from voice_host.hearing.engines.transcribing.whisper import Whisper
from voice_host.hearing.messages import Expectation, Kind
from voice_host.hearing.modes.word.listener import WordListener
from voice_host.hearing.options import HearingOptions

pytestmark = pytest.mark.slow

BOTTLE = [(Kind.ANSWER, "bottle")]
SLOW = "Vosk is slow to answer, so I am restarting it. Close any other busy programs."


def listen_until(ears, done):
    """Live ears start with Vosk, and take Whisper on when they next look."""
    ears.wait_ready()
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        hear(ears, saying(1.0))


def copy_of(model, folder, monkeypatch):
    monkeypatch.setattr(pool, "find_vosk", lambda: folder / model.name)
    monkeypatch.setattr(pool, "find_whisper", lambda: None)
    return shutil.copytree(model, folder / model.name)


@pytest.mark.parametrize(
    ("name", "notice"),
    [("Vosk", "stopped working, so I am restarting it"), ("Whisper", "keeps failing, so I have stopped using it")],
)
def test_when_one_engine_dies_the_other_carries_on(vosk_model, whisper_model, name, notice):
    always_asks_whisper = HearingOptions(most_failures_in_a_row=1, certain_odds=math.inf)
    with Ears("both", live=True, options=always_asks_whisper) as ears:
        listen_until(ears, lambda: len(ears.loaded) == 2)
        psutil.Process(ears.loaded[name]).kill()
        assert acted_on(hear(ears, saying("bottle"))) == BOTTLE
        assert ears.notices() == [f"{name} {notice}."]


def test_work_done_ahead_of_a_request_changes_no_reply(vosk_model, whisper_model):
    sound, heard = saying("bottle", 1.0, "window", 1.0, "bonfire"), []
    for live in (True, False):
        with Ears("both", live=live, options=HearingOptions(certain_odds=math.inf, hurry_behind_s=math.inf)) as ears:
            listen_until(ears, lambda ears=ears: len(ears.loaded) == 2)
            heard.append(hear(ears, sound))
    assert heard[0] == heard[1] != []


def test_on_a_busy_computer_vosk_is_given_longer_and_never_given_up_on(vosk_model):
    with Ears("vosk", live=False, options=HearingOptions(file_request_limit_s=8, most_failures_in_a_row=1)) as ears:
        ears.wait_ready()
        psutil.Process(ears.loaded["Vosk"]).suspend()
        assert acted_on(hear(ears, saying("bottle"))) == BOTTLE
        assert ears.notices() == [SLOW]


def test_a_missing_library_is_named_and_the_model_is_not_blamed(vosk_model, monkeypatch):
    monkeypatch.setattr(pool, "KaldiEngine", partial(__import__, "no_such_library"))
    with Ears("vosk", live=False) as ears, pytest.raises(HostError, match="no_such_library") as raised:
        ears.wait_ready()
    assert "delete" not in str(raised.value)


def test_whisper_is_left_out_on_a_machine_too_slow_for_it(vosk_model, whisper_model):
    with Ears(live=True, options=HearingOptions(slowest_whisper_s=0)) as ears:
        notices = []
        listen_until(ears, lambda: notices.extend(ears.notices()) or notices)
        assert acted_on(hear(ears, saying("bottle"))) == BOTTLE
        assert list(ears.loaded) == ["Vosk"]
        assert notices == ["Whisper is too slow here, so I listen with Vosk alone."]


def test_another_vosk_model_is_heard_through_vosks_own_decoder(vosk_model, tmp_path, monkeypatch):
    with (copy_of(vosk_model, tmp_path, monkeypatch) / "am" / "final.mdl").open("ab") as network:
        network.write(b" ")  # the same to Vosk, but no longer the file that we know
    with Ears(live=False) as ears:
        assert acted_on(hear(ears, saying("bottle", 1.0, "window"))) == [*BOTTLE, (Kind.WRONG, "window")]
        assert acted_on(hear(ears, saying("yes"), Expectation(phrases=("yes", "no")))) == [(Kind.PHRASE, "yes")]
    assert not is_known_network(tmp_path / vosk_model.name)


@pytest.mark.parametrize(("which", "label"), [("both", "kaldi+transcriber"), ("whisper", "transcriber")])
def test_a_whisper_with_no_adapter_is_heard_with_weights_of_its_own(vosk_model, whisper_model, tmp_path, which, label):
    whisper = TranscribingEngine(Whisper(whisper_model, adapters=tmp_path))
    engines = [KaldiEngine(vosk_model), whisper] if which == "both" else [whisper]
    assert "+".join(engine.label for engine in engines) == label
    options = HearingOptions(sure_share=2)  # never sure, so that every answer is rescored
    for word, kind in (("bottle", Kind.ANSWER), ("window", Kind.WRONG)):
        sound = saying(word)[RATE_HZ // 2 : -RATE_HZ]
        utterance = Utterance(sound, 0, 0.3, len(sound) / RATE_HZ - 0.2, peak_db=-20, room_db=-70)
        [heard] = WordListener(engines, options).decide(utterance, on_card()).heard
        assert (heard.kind, heard.text) == (kind, word)


def test_a_damaged_model_is_named(vosk_model, tmp_path, monkeypatch):
    model = copy_of(vosk_model, tmp_path, monkeypatch)
    (model / "am" / "final.mdl").write_bytes(b"damaged")
    with Ears(live=False) as ears, pytest.raises(HostError, match=f"delete {model}"):
        ears.wait_ready()


def fail_once(monkeypatch):
    def judge(*_, **__):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(WordListener, "_judge", judge)


def test_a_fault_in_hearing_is_logged_and_owned_up_to_and_the_next_word_is_heard(vosk_model, monkeypatch, caplog):
    with Ears("vosk", live=True) as ears:
        ears.wait_ready()
        fail_once(monkeypatch)
        heard = hear(ears, saying("window", 3.0, "bottle"))
        assert acted_on(heard)[-1:] == BOTTLE
        assert heard[-1].start_s > 3.8
        assert ears.notices() == ["Sorry, something went wrong in my hearing. Please say that again."]
    assert "ZeroDivisionError" in caplog.text


def test_a_fault_in_hearing_a_file_is_an_error_and_the_next_file_is_heard(vosk_model, monkeypatch):
    with Ears("vosk", live=False) as ears:
        fail_once(monkeypatch)
        with pytest.raises(HostError, match="ZeroDivisionError"):
            hear(ears, saying("bottle"))
        assert acted_on(hear(ears, saying("bottle"))) == BOTTLE
