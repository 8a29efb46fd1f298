"""Rooms, and the backgrounds that are heard in them, made from recordings that are in no trial."""

from functools import cache, cached_property
from random import Random

import numpy as np

from bench.hearing.rooms import RATE, coloured, excerpt, faster, gain, pick, room_response, through, unit
from training.recordings import TUNING, Recording, evenly, read, real
from training.synthetic import synthetic

# Each kind of background: its share of the scenes, and the range of dB by which it is softer than the players.
BACKGROUNDS = {
    "quiet": (0.16, (35, 65)),
    "clatter": (0.14, (12, 28)),
    "babble": (0.2, (8, 20)),
    "crowd": (0.24, (3, 14)),
    "television": (0.26, (5, 15)),
}
HELD_OUT_ROOMS = ("booth-3", "lecture-2", "hallway-h042")
BACKGROUNDS_OF_A_KIND = 40
BACKGROUND_S = 15


class Party:
    def __init__(self, *, held_out: bool) -> None:
        """The networks learn from one party. The classifiers that weigh what they find learn from the held-out one."""
        self.real = {kind: [each for each in group if each.held_out == held_out] for kind, group in real().items()}
        self._held_out = held_out
        self._rooms = [read(p) for p in sorted(TUNING.glob("rooms/*.flac")) if (p.stem in HELD_OUT_ROOMS) == held_out]
        crowds = [read(path) for path in sorted(TUNING.glob("noise/*.flac"))]
        self._crowds = [np.split(crowd, [2 * len(crowd) // 3])[held_out] for crowd in crowds]
        self._kept_background = cache(self._numbered_background)

    @cached_property
    def synthetic(self) -> dict[str, list[Recording]]:
        groups = synthetic().items()
        return {kind: [r for r in group if r.held_out == self._held_out or kind == "lead-in"] for kind, group in groups}

    def room(self, rng: np.random.Generator) -> np.ndarray:
        if rng.random() < 0.4:
            return room_response(rng, rng.uniform(0.2, 0.8), rng.uniform(-6, 6))
        response = faster(pick(rng, self._rooms), rng.uniform(0.8, 1.25))
        response[: np.abs(response).argmax() + RATE // 400] *= gain(rng.uniform(-5, 4))  # nearer or further
        return response

    def background(self, rng: np.random.Generator, kind: str, seconds: float) -> np.ndarray:
        """A new one, at unit loudness."""
        length = int(seconds * RATE)
        if kind == "television":
            sound = self._talker(rng, length)
            if rng.random() < 0.25:
                sound += self._heard(rng, self.real["music"], length) * gain(rng.uniform(-20, 0))
        elif kind == "babble":
            sound = self._babble(rng, length, 3, 7)
        elif kind == "crowd":
            pace = rng.uniform(0.8, 1.3)
            crowd = self._crowds[rng.choice(len(self._crowds), p=(0.55, 0.15, 0.3))]
            sound = unit(faster(excerpt(rng, crowd, int(length * pace) + RATE), pace)[:length])
            if rng.random() < 0.5:
                sound += self._babble(rng, length, 5, 9) * gain(rng.uniform(-6, 8))
            if rng.random() < 0.5:
                sound += unit(through(clatter(rng, length), self.room(rng))) * gain(rng.uniform(-16, -4))
        elif kind == "clatter":
            other = self._heard(rng, self.real["noise"], length) * gain(rng.uniform(-25, 0))
            sound = unit(through(clatter(rng, length), self.room(rng))) + other + _rumble(rng, length) * 0.4
        else:
            sound = _rumble(rng, length)
        return coloured(sound, rng, 3)

    def some_background(self, rng: np.random.Generator, kind: str, length: int) -> np.ndarray:
        """Part of one of a few, which is far quicker."""
        return excerpt(rng, self._kept_background(kind, int(rng.integers(BACKGROUNDS_OF_A_KIND))), length)

    def noise(self, rng: np.random.Generator) -> np.ndarray:
        """Something at the table that is not speech. Half are coughs, sneezes, laughs and cries."""
        noises = self.real["noise"]
        people = [each for each in noises if each.speaker.endswith(".flac") or "-" in each.speaker]
        source = pick(rng, pick(rng, (noises, noises, people, people, self.real["music"])))
        whole = faster(np.pad(source.sound, (0, RATE // 10)), rng.uniform(0.7, 1.4))
        length = min(len(whole) - 1, int(rng.uniform(0.3, 2) * RATE))
        part = max((whole[at : at + length] for at in rng.integers(len(whole) - length, size=3)), key=np.std)
        return unit(part * np.minimum(1, 12 * np.hanning(length)))

    def evenly(self, seed: int, *kinds: str):
        return evenly(Random(seed), [each for kind in kinds for each in self.real[kind]])

    def _numbered_background(self, kind: str, number: int) -> np.ndarray:
        return self.background(np.random.default_rng([list(BACKGROUNDS).index(kind), number]), kind, BACKGROUND_S)

    def _heard(self, rng: np.random.Generator, sources: list[Recording], length: int) -> np.ndarray:
        return unit(through(excerpt(rng, pick(rng, sources).sound, length), self.room(rng)))

    def _babble(self, rng: np.random.Generator, length: int, fewest: int, most: int) -> np.ndarray:
        return unit(sum(self._talker(rng, length) for _ in range(rng.integers(fewest, most))))

    def _talker(self, rng: np.random.Generator, length: int) -> np.ndarray:
        """A reader, or actors taking turns."""
        sources = [pick(rng, self.real["talk"])] if rng.random() < 0.6 else self.real["dialogue"]
        said: list[np.ndarray] = []
        while sum(map(len, said)) < 1.2 * length + RATE:
            said.append(np.pad(pick(rng, sources).sound, (0, int(rng.uniform(0, 0.7) * RATE))))
        sound = excerpt(rng, faster(np.concatenate(said), rng.uniform(0.85, 1.2)), length + RATE // 2)
        return unit(through(sound, self.room(rng))[RATE // 2 :])


def draw_background(rng: np.random.Generator) -> tuple[str, float]:
    """Its kind, and how much softer it is than the players."""
    kind = str(rng.choice(list(BACKGROUNDS), p=[share for share, _ in BACKGROUNDS.values()]))
    return kind, rng.uniform(*BACKGROUNDS[kind][1])


def clatter(rng: np.random.Generator, length: int) -> np.ndarray:
    """Knocks and clinks, as of dishes and dice."""
    sound, time_s = np.zeros(length + RATE // 2, np.float32), np.arange(RATE // 2) / RATE
    for at in rng.integers(length, size=max(1, int(length / RATE * rng.uniform(0.5, 4)))):
        ring = np.sin(2 * np.pi * np.exp(rng.uniform(5.5, 8.8, (4, 1))) * time_s).sum(axis=0)
        knock = rng.standard_normal(len(time_s)) * np.exp(-time_s / rng.uniform(0.003, 0.03))
        struck = knock + ring * np.exp(-time_s / rng.uniform(0.005, 0.08)) * rng.random()
        sound[at : at + len(time_s)] += struck * gain(rng.normal(0, 6))
    return sound[:length]


def _rumble(rng: np.random.Generator, length: int) -> np.ndarray:
    """Anything from hiss to a fan's drone."""
    spectrum = np.fft.rfft(rng.standard_normal(length))
    return unit(np.fft.irfft(spectrum * np.linspace(0.01, 1, len(spectrum)) ** -rng.uniform(0, 1), length))
