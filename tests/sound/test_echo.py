import subprocess
from copy import deepcopy
from functools import cache
from io import BytesIO

import numpy as np
import pytest
import soundfile
import soxr

from tests.sound.recorded import cancel
from tests.sound.rig import level_db, need_espeak
from voice_host.sound.echo.canceller import EchoCanceller
from voice_host.sound.echo.residual import LATENCY
from voice_host.sound.resampling import Resampler

RATE = 16000
HOST = "The letters are S and T, and they must start the word. Ana has the bomb, Ben has two cards, and Cy has none. "
LENGTH = 12 * RATE
HISS = np.random.default_rng(0).normal(0, 3e-4, LENGTH)


@cache
def spoken(text, voice):
    need_espeak()
    wav = subprocess.run(["espeak-ng", "-v", voice, "--stdout", text], capture_output=True, check=True).stdout
    samples, rate = soundfile.read(BytesIO(wav), dtype="float32")
    return soxr.resample(samples * 0.1 / samples.std(), rate, RATE)


def host():
    return np.resize(spoken(HOST + "Words like stone or station would do, but nothing said before.", "en-us"), LENGTH)


def delayed(sound, samples):
    return np.pad(sound, (samples, RATE))[:LENGTH]


def through_room(sound, seed=1):
    response = np.random.default_rng(seed).normal(0, 0.025, 6000) * np.exp(-np.arange(6000) / 1000)
    response[0] = 0.7
    return np.fft.irfft(np.fft.rfft(sound, 2**18) * np.fft.rfft(response, 2**18))[:LENGTH]


def cancelled(microphone, played=None):
    captured = cancel(microphone.astype(np.float32), host() if played is None else played)
    return captured.samples[LATENCY:], captured.played[LATENCY:]


def seconds(start, end):
    return slice(round(start * RATE), round(end * RATE))


@pytest.mark.parametrize(("delay", "gain"), [(200, 1), (1900, -0.3), (8000, 2)])
def test_an_unknown_delay_is_found_within_the_first_line(delay, gain):
    echo = gain * delayed(host(), delay)
    clean, played = cancelled(echo + HISS)
    assert level_db(clean[seconds(0, 3)]) < level_db(echo) - 18
    assert level_db(clean[seconds(3, 11)]) < level_db(echo) - 30
    later = seconds(6, 11)
    assert level_db(played[later] - np.sign(gain) * echo[later]) < level_db(echo) - 15


@pytest.mark.parametrize("drift_ppm", [-80, 80])
def test_a_word_over_the_host_comes_through_a_drifting_room_undamaged(drift_ppm):
    echo = through_room(delayed(soxr.resample(host(), RATE, RATE * (1 + drift_ppm / 1e6), "VHQ"), 1500))
    word = delayed(np.pad(spoken("strawberry", "en-gb+f3"), (0, LENGTH)), 9 * RATE)
    clean, _ = cancelled(echo + word + HISS)
    assert level_db(clean[seconds(5, 9)]) < level_db(echo) - 25
    said = seconds(9, 9.7)
    assert level_db(clean[said] - word[said]) < level_db(word[said]) - 15


@pytest.fixture(scope="module")
def settled():
    """An echo, and a canceller that has had its first seven seconds."""
    echo, canceller = through_room(delayed(host(), 2000)), EchoCanceller()
    cancel((echo + HISS)[seconds(0, 7)].astype(np.float32), host(), canceller=canceller)
    return echo, canceller


@pytest.mark.parametrize("change", ["later", "sooner", "louder", "moved"])
def test_it_recovers_from_a_sudden_change(settled, change):
    before, canceller = settled
    after = {
        "later": through_room(delayed(host(), 3111)),
        "sooner": through_room(delayed(host(), 1300)),
        "louder": 2.5 * before,
        "moved": through_room(delayed(host(), 2040), seed=2),
    }[change]
    rest = seconds(7, 12)
    clean = cancel((after + HISS)[rest].astype(np.float32), host()[rest], canceller=deepcopy(canceller)).samples
    assert level_db(clean[LATENCY:][seconds(1, 4.9)]) < level_db(after) - 20


def test_with_headphones_the_players_are_left_exactly_as_they_were():
    talk = soxr.resample(spoken("Strawberry! Is it my turn? Station!", "en-gb+f3"), RATE, 0.9 * RATE)
    players = np.resize(talk, LENGTH) + HISS
    clean, played = cancelled(players)
    assert np.abs(clean[seconds(2, 11)] - players[seconds(2, 11)]).max() < 1e-6
    assert level_db(played[seconds(2, 11)]) < level_db(host()) - 25


def test_a_player_mistaken_for_echo_is_soon_let_through():
    players = np.resize(spoken("Strawberry! Is it my turn? Station!", "en-gb+f3"), LENGTH) + HISS  # the same consonants
    later = seconds(6, 11)
    assert level_db(cancelled(players)[0][later] - players[later]) < level_db(players) - 15


def test_blocks_of_any_size_lose_no_sample():
    canceller, cuts = EchoCanceller(), [0, 1, 1, 500, 777, 3200]
    blocks = [
        cancel(part, np.zeros_like(part), canceller=canceller)
        for part in np.split(HISS[:6400].astype(np.float32), cuts)
    ]
    assert np.concatenate([block.samples for block in blocks])[LATENCY:] == pytest.approx(HISS[: 6400 - LATENCY])


@pytest.mark.parametrize("rate", [8000, 22050, 44100, 48000])
def test_resampling_keeps_speech_drops_what_would_fold_back_and_holds_nothing(rate):
    def converted(hz):
        resampler, tone = Resampler(rate), np.sin(2 * np.pi * hz * np.arange(rate) / rate).astype(np.float32)
        return np.concatenate([resampler.convert(part) for part in np.array_split(tone, 47)])

    kept = converted(3000)
    spectrum = np.abs(np.fft.rfft(kept[8000:])) / 4000
    assert len(kept) == RATE and spectrum[1500] == pytest.approx(1, abs=0.01)
    assert np.delete(spectrum, 1500).max() < 1e-3
    assert rate < RATE or level_db(converted(9000)[500:]) < -60


def test_the_room_is_not_forgotten_while_the_microphone_is_muted():
    echo = through_room(delayed(host(), 1500))
    microphone = echo + HISS
    microphone[seconds(5, 9)] = 0
    clean, _ = cancelled(microphone)
    assert level_db(clean[seconds(9, 10)]) < level_db(echo) - 22
