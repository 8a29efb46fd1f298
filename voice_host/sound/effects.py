"""Every effect, synthesised from sine waves and seeded noise."""

from collections.abc import Callable
from functools import cache

import numpy as np
import soxr
from numpy.typing import NDArray

from voice_host.audio import Samples
from voice_host.sound.names import Effect

Wave = NDArray[np.float64]

_RATE_HZ = 48000
_TICK_PEAK = 0.22

# Speech that is queued after one of these waits this long, until the loud part is over.
LOUD_PART_S = {
    Effect.CHIME: 0.12,
    Effect.BUZZ: 0.22,
    Effect.BANG: 1.3,
    Effect.SOFT_BANG: 0.7,
    Effect.START: 0.3,
    Effect.BUZZER: 0.8,
    Effect.DICE: 0.5,
    Effect.RIVAL: 0.25,
    Effect.READY: 0.7,
    Effect.OPENING: 1.2,
    Effect.LAST_ROUND: 1.2,
    Effect.AWARD: 0.9,
    Effect.FANFARE: 1.7,
}


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * _RATE_HZ), dtype=np.float64) / _RATE_HZ


def _shape(wave: Wave, attack_s: float, release_s: float) -> Wave:
    """Round off both ends, which would otherwise click."""
    t = _times(len(wave) / _RATE_HZ)
    return wave * np.minimum(1, t / attack_s) * np.minimum(1, t[::-1] / release_s)


def _struck(hz: float, seconds: float, partials: tuple[tuple[float, float], ...]) -> Wave:
    """A struck bar or bell. Each partial is a frequency ratio and a level; higher ones die sooner."""
    t = _times(seconds)
    rings = [level * np.sin(2 * np.pi * hz * k * t) * np.exp(-5 * np.sqrt(k) * t / seconds) for k, level in partials]
    return _shape(np.sum(rings, axis=0), 0.001, seconds / 5)


def _bell(hz: float, seconds: float) -> Wave:
    return _struck(hz, seconds, ((1, 1), (2, 0.3), (3.01, 0.12), (4.2, 0.08)))


def _marimba(hz: float, seconds: float) -> Wave:
    return _struck(hz, seconds, ((1, 1), (3.93, 0.3), (9.2, 0.05)))


def _reed(hz: float, seconds: float, harmonics: int) -> Wave:
    t = _times(seconds)
    return _shape(np.sum([np.sin(2 * np.pi * hz * k * t) / k for k in range(1, harmonics + 1)], axis=0), 0.008, 0.03)


def _brass(hz: float, seconds: float) -> Wave:
    """The upper harmonics bloom after the attack, and a long note gains vibrato."""
    t = _times(seconds)
    phase = 2 * np.pi * hz * t + 0.4 * np.minimum(1, t / 0.6) * np.sin(2 * np.pi * 5.5 * t)
    bloom = 0.7 * np.minimum(1, 0.4 + t / 0.05) * np.exp(-t / 2.5)
    return _shape(np.sum([bloom**k * np.sin((k + 1) * phase) for k in range(7)], axis=0), 0.015, seconds / 2.5)


def _glide(from_hz: float, to_hz: float, glide_s: float, seconds: float) -> Wave:
    hz = to_hz + (from_hz - to_hz) * np.exp(-_times(seconds) / glide_s)
    return np.sin(2 * np.pi * np.cumsum(hz) / _RATE_HZ)


def _noise(low_hz: float, high_hz: float, seconds: float, seed: int) -> Wave:
    """Noise of unit power between two frequencies."""
    size = len(_times(seconds))
    hz = np.fft.rfftfreq(size, 1 / _RATE_HZ) + 1e-3
    band = 1 / np.sqrt((1 + (low_hz / hz) ** 6) * (1 + (hz / high_hz) ** 6))
    wave = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).standard_normal(size)) * band, size)
    return wave / float(wave.std())


def _fading(wave: Wave, time_constant_s: float) -> Wave:
    return wave * np.exp(-_times(len(wave) / _RATE_HZ) / time_constant_s)


def _layered(*parts: tuple[float, Wave]) -> Wave:
    """Each part is its start in seconds and its sound."""
    placed = [(round(start_s * _RATE_HZ), wave) for start_s, wave in parts]
    total = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        total[start : start + len(wave)] += wave
    return total


def _clack(hz: float, seed: int) -> Wave:
    click = _fading(_noise(hz, 9000, 0.02, seed), 0.002)
    return _layered((0, _struck(hz, 0.05, ((1, 1), (1.58, 0.6), (2.4, 0.4)))), (0, 0.4 * click))


def _bang() -> Wave:
    """A crack, a blast that darkens as it dies, a falling thud, and debris."""
    bands = [(3000, 11000, 0.035, 1.0), (800, 3000, 0.12, 1.0), (200, 800, 0.28, 1.2), (35, 200, 0.5, 1.3)]
    blast = [
        (0.0, level * _fading(_noise(low_hz, high_hz, 2.4, low_hz), decay_s))
        for low_hz, high_hz, decay_s, level in bands
    ]
    chance = np.random.default_rng(0)
    debris = [
        (at_s, 0.5 * np.exp(-1.8 * at_s) * _clack(chance.uniform(900, 3800), seed))
        for seed, at_s in enumerate(chance.uniform(0.4, 1.7, 22))
    ]
    thud = 2.5 * _fading(_glide(170, 38, 0.09, 2.4), 0.35)
    # Saturation adds the harmonics that let a small loudspeaker suggest the bass.
    return _shape(np.tanh(0.55 * _layered(*blast, *debris, (0, thud))), 0.001, 0.7)


def _soft_bang() -> Wave:
    """A puff with no sudden edge, and two falling notes."""
    puff = _shape(_fading(_noise(90, 600, 1.0, 1), 0.2), 0.09, 0.3)
    notes = [(0.08, _shape(_marimba(392, 0.6), 0.03, 0.1)), (0.32, _shape(_marimba(262, 0.8), 0.03, 0.1))]
    return _layered((0, 0.4 * puff), *notes)


def _dice() -> Wave:
    bounces_s = (0, 0.045, 0.13, 0.19, 0.28, 0.34, 0.41, 0.45, 0.48, 0.5)
    return _layered(*((s, (1 - 1.5 * s) * _clack(1500 + 370 * (i * 3 % 5), i)) for i, s in enumerate(bounces_s)))


def _bleep() -> Wave:
    return _layered(*((0.06 * i, _reed(hz, 0.06, 3)) for i, hz in enumerate((880, 587, 1319, 740))))


def _drum(hz: float, seconds: float) -> Wave:
    skin = _shape(_fading(_glide(1.5 * hz, hz, 0.02, seconds), seconds / 4), 0.002, seconds / 4)
    return _layered((0, skin), (0, 0.5 * _marimba(2 * hz, seconds / 2)))


def _opening() -> Wave:
    """A skip up the marimba, answered by two stabs of brass."""
    run = [(0.09 * i, _marimba(hz, 0.25)) for i, hz in enumerate((392, 440, 523, 587, 659))]
    stabs = [(0.54, (349, 440, 587), 0.13), (0.76, (392, 523, 659), 0.6)]
    brass = [(start_s, 0.3 * _brass(hz, seconds)) for start_s, chord, seconds in stabs for hz in chord]
    return _layered(*run, *brass, (0.76, 0.8 * _drum(131, 0.5)), (0.76, 0.3 * _bell(2093, 0.7)))


def _last_round() -> Wave:
    """A heartbeat under brass that creeps up by semitones, and the bell for the last lap."""
    beats = [(start_s, _drum(110, 0.3)) for start_s in (0, 0.16, 0.44, 0.6)]
    creep = [(0.0, 220, 0.36), (0.44, 233, 0.3), (0.8, 247, 0.6), (0.8, 349, 0.6)]
    bells = [(0.8 + 0.13 * i, 0.5 * _bell(1976, 0.5)) for i in range(3)]
    return _layered(*beats, *((start_s, 0.4 * _brass(hz, seconds)) for start_s, hz, seconds in creep), *bells)


def _drum_roll() -> Wave:
    taps = [(0.035 * i, (0.15 + 0.02 * i) * _fading(_noise(250, 6000, 0.08, i), 0.02)) for i in range(18)]
    cymbal = 0.5 * _fading(_noise(4000, 12000, 0.7, 18), 0.15)
    return _shape(_layered(*taps, (0.66, 2 * _drum(147, 0.4)), (0.66, cymbal)), 0.005, 0.2)


def _fanfare() -> Wave:
    call = [(0.0, 392, 0.13), (0.14, 523, 0.13), (0.28, 659, 0.13), (0.42, 784, 0.28), (0.72, 659, 0.13)]
    chord = [(0.87, 0.55 * _brass(hz, 1.2)) for hz in (262, 523, 659, 784)]
    sparkle = [(0.87 + 0.07 * i, 0.3 * _bell(hz, 0.8)) for i, hz in enumerate((2093, 2637, 3136, 4186))]
    return _layered(*((start_s, _brass(hz, seconds)) for start_s, hz, seconds in call), *chord, *sparkle)


# Each effect's peak level and recipe. Those heard while the clock runs are short, to mask little of the next word.
_RECIPES: dict[Effect, tuple[float, Callable[[], Wave]]] = {
    Effect.CHIME: (0.4, lambda: _layered((0, 0.8 * _bell(1568, 0.22)), (0.07, _bell(2093, 0.38)))),
    Effect.BUZZ: (0.3, lambda: _layered((0, _reed(156, 0.09, 14)), (0.1, _reed(117, 0.15, 18)))),
    Effect.BANG: (0.8, _bang),
    Effect.SOFT_BANG: (0.3, _soft_bang),
    Effect.START: (0.4, lambda: _layered((0, _marimba(784, 0.2)), (0.11, _marimba(1175, 0.4)))),
    Effect.WARNING: (0.35, lambda: _layered(*((0.11 * i, _bell(2637, 0.12)) for i in range(3)))),
    Effect.BUZZER: (0.5, lambda: _reed(185, 0.75, 16) + _reed(220, 0.75, 14) + 0.5 * _reed(187, 0.75, 8)),
    Effect.NO_CHANGE: (0.3, lambda: _marimba(523, 0.18)),
    Effect.UNKNOWN: (0.3, lambda: _layered((0, _marimba(330, 0.14)), (0.08, _marimba(262, 0.22)))),
    Effect.DICE: (0.4, _dice),
    Effect.RIVAL: (0.25, _bleep),
    Effect.HOP: (0.3, lambda: _shape(_fading(_glide(450, 1100, 0.03, 0.11), 0.03), 0.002, 0.02)),
    Effect.CAPTURE: (
        0.5,
        lambda: _layered((0, _clack(700, 0)), (0.04, _shape(_fading(_glide(1100, 180, 0.13, 0.4), 0.2), 0.02, 0.1))),
    ),
    Effect.READY: (0.4, lambda: _layered(*((0.12 * i, _bell(hz, 0.6)) for i, hz in enumerate((523, 659, 784, 1047))))),
    Effect.OPENING: (0.5, _opening),
    Effect.LAST_ROUND: (0.5, _last_round),
    Effect.AWARD: (0.45, _drum_roll),
    Effect.FANFARE: (0.6, _fanfare),
}


def _finished(wave: Wave, peak: float, rate_hz: int) -> Samples:
    samples: Samples = soxr.resample((wave * peak / np.abs(wave).max()).astype(np.float32), _RATE_HZ, rate_hz)
    return samples


@cache
def render(effect: Effect, rate_hz: int) -> Samples:
    peak, recipe = _RECIPES[effect]
    return _finished(recipe(), peak, rate_hz)


def tick_tock(rate_hz: int) -> tuple[Samples, Samples]:
    """The fuse's two beats: too short to be a syllable, and mostly above and below the band that carries words."""

    def beat(pitch: float, seed: int) -> Samples:
        escapement = _struck(6400 * pitch, 0.03, ((1, 1), (1.17, 0.6), (1.52, 0.6)))
        click = _fading(_noise(4500, 11000, 0.03, seed), 0.0015)
        wood = _struck(2300 * pitch**2, 0.014, ((1, 1), (1.41, 0.4)))
        case = _struck(130 * pitch, 0.04, ((1, 1),))
        wave = _layered((0, escapement), (0, 0.5 * click), (0, 0.7 * wood), (0, 0.35 * case))
        return _finished(_shape(wave, 0.0003, 0.005), _TICK_PEAK, rate_hz)

    return beat(1, 1), beat(0.8, 2)


def probe(rate_hz: int) -> Samples:
    """A hum too low and faint for anyone to hear, which a virtual microphone still returns."""
    t = _times(0.1)
    return _finished(np.sin(2 * np.pi * 30 * t) * np.hanning(len(t)), 0.002, rate_hz)
