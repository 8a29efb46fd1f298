"""The `tuning` clips, and rooms of our own to play them in. Whatever is fitted is fitted on these."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_host.words.dictionary import dictionary

RATE = 16000
RECORDINGS = Path(__file__).parents[3] / "shared" / "hearing"


@dataclass(frozen=True)
class Clip:
    path: Path
    speaker: str
    text: str
    kind: str

    @property
    def sound(self) -> np.ndarray:
        return _trimmed(self.path)


@cache
def catalogue(recordings: Path) -> list[dict[str, str]]:
    with (recordings / "clips.tsv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def clips_marked(use: str, recordings: Path) -> list[Clip]:
    rows = [row for row in catalogue(recordings) if row["use"] == use]
    return [Clip(recordings / row["path"], row["speaker"], row["text"], row["kind"]) for row in rows]


def tuning_clips(recordings: Path) -> list[Clip]:
    return clips_marked("tuning", recordings)


def lone_words(clips: list[Clip]) -> list[Clip]:
    kinds = ("word", "command", "number")
    return [c for c in clips if c.kind in kinds and c.text.isalpha() and len(c.text) > 2 and c.text in dictionary()]


@cache
def _trimmed(path: Path) -> np.ndarray:
    return without_silence(soundfile.read(path, dtype="float32")[0])


def without_silence(sound: np.ndarray) -> np.ndarray:
    energy = np.convolve(sound**2, np.ones(RATE // 50), "same")
    audible = np.flatnonzero(energy > energy.max() / 3000)
    return unit(sound[max(0, audible[0] - RATE // 100) : audible[-1] + RATE // 100])


def unit(sound: np.ndarray) -> np.ndarray:
    return (sound / (np.sqrt(np.mean(sound**2)) + 1e-9)).astype(np.float32)


def gain(decibels: float) -> float:
    return 10 ** (decibels / 20)


def faster(sound: np.ndarray, by: float) -> np.ndarray:
    """Pitch, formants and pace all rise together, as they do in a child."""
    return soxr.resample(sound, RATE * by, RATE)


def through(sound: np.ndarray, response: np.ndarray) -> np.ndarray:
    size = 1 << (len(sound) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)].astype(np.float32)


def coloured(sound: np.ndarray, rng: np.random.Generator, spread_db: float) -> np.ndarray:
    """As through another microphone, or from a voice with another tilt."""
    size = 1 << len(sound).bit_length()
    curve_db = np.interp(np.linspace(0, 1, size // 2 + 1) ** 0.5, np.linspace(0, 1, 7), rng.normal(0, spread_db, 7))
    return unit(np.fft.irfft(np.fft.rfft(sound, size) * gain(curve_db).astype(np.float32))[: len(sound)])


def room_response(rng: np.random.Generator, ring_s: float, direct_db: float) -> np.ndarray:
    """The direct sound, then reflections that thicken into noise and fall by 60 dB in `ring_s`, high notes sooner."""
    time_s = np.arange(int(ring_s * RATE)) / RATE
    density = np.minimum(1, 0.01 + (time_s / rng.uniform(0.03, 0.08)) ** 2)
    reflections = rng.standard_normal(len(time_s)) * (rng.random(len(time_s)) < density) / np.sqrt(density)
    reflections[: rng.integers(16, 80)] = 0
    low = np.convolve(reflections, np.hanning(9) / 4, "same")
    tail = low * gain(-60 * time_s / ring_s) + (reflections - low) * gain(-60 * time_s / ring_s / rng.uniform(0.6, 1))
    response = tail / np.linalg.norm(tail) * gain(-direct_db)
    response[0] = 1
    return response.astype(np.float32)


def babble(rng: np.random.Generator, talk: list[Clip], voices: int, seconds: float) -> np.ndarray:
    """People talking away from the table."""
    length, ring_s = int(seconds * RATE), rng.uniform(0.25, 0.7)
    mix = np.zeros(length + RATE, np.float32)
    for _ in range(voices):
        pace, said = rng.uniform(0.85, 1.2), []
        while sum(map(len, said)) < len(mix):
            said.append(faster(talk[rng.integers(len(talk))].sound, pace))
        mix += through(np.concatenate(said)[: len(mix)], room_response(rng, ring_s, rng.uniform(-9, -2)))
    return unit(mix[RATE:])


def pick(rng: np.random.Generator, choices):
    return choices[rng.integers(len(choices))]


def hiss(rng: np.random.Generator, length: int, level_db: float) -> np.ndarray:
    return rng.standard_normal(length, np.float32) * gain(level_db)


def excerpt(rng: np.random.Generator, sound: np.ndarray, length: int) -> np.ndarray:
    return np.take(sound, rng.integers(len(sound)) + np.arange(length), mode="wrap")


class Room:
    """A seat at a table, with other voices going on."""

    def __init__(self, rng: np.random.Generator, background: np.ndarray | None, below_db: float) -> None:
        self._rng, self._background, self._below_db = rng, background, below_db
        self.response = room_response(rng, rng.uniform(0.3, 0.65), rng.uniform(-4, 3))
        if background is None:
            self.response = np.ones(1, np.float32)

    def hear(self, sound: np.ndarray, lead_s: float, tail_s: float = 1.2) -> np.ndarray:
        """`sound` comes `lead_s` in, at anything from a murmur to a shout that clips."""
        rng, lead = self._rng, int(lead_s * RATE)
        heard = through(np.pad(sound, (lead, int(tail_s * RATE))), self.response)
        heard /= np.sqrt(np.mean(heard[lead : lead + len(sound)] ** 2))
        if self._background is not None:
            heard += excerpt(rng, self._background, len(heard)) * gain(-self._below_db)
        heard = heard * gain(rng.uniform(-36, -10)) + rng.normal(0, 1e-4, len(heard))
        return np.clip(heard, -1, 1).astype(np.float32)
