"""Speech over a background, mixed as the powers of bands, which is a hundred times quicker than as samples."""

from collections import defaultdict

import numpy as np
from scipy.ndimage import binary_closing, maximum_filter1d

from bench.hearing.rooms import RATE, faster, pick, through, unit
from training.party import Party, clatter, draw_background
from training.recordings import Recording, clause
from voice_host.hearing.endpointing import foreground
from voice_host.hearing.endpointing.foreground import (
    BANDS,
    CONTEXT,
    MEMORY_STEPS,
    PEAK_STEPS,
    STEP,
    RoomLevels,
    decibels,
)
from voice_host.hearing.spectra import frames

STEPS = 150  # that are labelled in each mixture
LAG_STEPS = 15
RING_S = 0.6
AUDIBLE_DB = -32  # below the voice's peak, before the room
BACKGROUND_S = 14
SAME_PLAYER = 0.2  # of the mixtures: the voice has been heard before, and is at the table all the same
UTTERANCES_OF_A_PLAYER = 4
VOICES_TO_A_BACKGROUND = {"quiet": 300, "clatter": 80, "babble": 120, "crowd": 50, "television": 16}
# The two sounds' phases add a term to their powers, which is greater in a narrow band.
_BEATING = np.minimum(1, 1.3 / np.sqrt(foreground.FILTERS.sum(axis=0) / foreground.FILTERS.max(axis=0)))
_WHOLE = foreground.FILTERS[:, 0] @ (
    foreground.FILTERS[:, 1:] / foreground.FILTERS[:, 1:].sum(axis=0)
)  # each band's part

Spoken = tuple[np.ndarray, np.ndarray]  # the powers of its bands, and at which steps it can be heard


def powers(sound: np.ndarray) -> np.ndarray:
    return foreground.band_powers(frames(np.pad(sound.astype(np.float32), (STEP, 0)), 2 * STEP, STEP))


class Mixtures:
    def __init__(self, party: Party, voices: int, seed: int) -> None:
        self._rng = rng = np.random.default_rng(seed)
        words = party.evenly(seed, "word", "remark", "foreign")
        self._words = [_spoken(party, next(words).sound[: 2 * RATE], rng) for _ in range(voices)]
        talk = party.evenly(seed, "talk", "dialogue")
        self._talk = [
            _spoken(party, clause(next(talk).sound, rng, rng.uniform(0.8, 3)), rng) for _ in range(voices // 4)
        ]
        self._noises = [_spoken(party, party.noise(rng), rng) for _ in range(voices // 3)]
        by_speaker = defaultdict(list)
        for each in (each for kind in ("word", "remark", "foreign", "talk", "dialogue") for each in party.real[kind]):
            by_speaker[each.speaker].append(each)
        self._players = [
            self._one_player(party, by_speaker[next(pick(rng, (words, talk))).speaker]) for _ in range(voices // 8)
        ]
        self._knocks = [powers(unit(through(clatter(rng, RATE), party.room(rng)))) for _ in range(voices // 40)]
        self._backgrounds = {
            kind: [powers(party.background(rng, kind, BACKGROUND_S)) for _ in range(voices // every)]
            for kind, every in VOICES_TO_A_BACKGROUND.items()
        }

    def draw(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
        """The network's two inputs, whether there is a sound at the table at each step, and whether that is speech."""
        rng, (kind, below_db) = self._rng, draw_background(self._rng)
        starting = rng.random() < 0.15  # the sound has only just begun, so the voice is in the room's history too
        first = 0 if starting else int(rng.choice([rng.integers(30, 200), rng.integers(200, MEMORY_STEPS)]))
        length = first + CONTEXT + STEPS
        whole = pick(rng, self._backgrounds[kind])
        room = whole[(start := rng.integers(len(whole) - length)) : start + length][:: rng.choice([1, 1, -1])]
        room = _varied(room, rng) * np.float32(10 ** (-below_db / 10))
        voices, speaking = np.zeros_like(room), np.zeros(length, bool)
        said = (self._words, self._talk, self._noises)[rng.choice(3, p=(0.57, 0.18, 0.25))]
        earlier, manner = pick(rng, (self._talk, self._words)), None
        if first and rng.random() < SAME_PLAYER:
            own, manner = pick(rng, self._players), int(rng.integers(2**30))
            turn = rng.integers(len(own))
            said, earlier = own[turn : turn + 1], own[:turn] + own[turn + 1 :]
        if manner or (first and rng.random() < 0.3):  # people have been chatting or answering, as loud as the players
            at, steps = rng.integers(first // 8, first), rng.uniform(0.2, 0.8) * first
            self._say(voices[:first], speaking, at, steps, rng.normal(0, 2.5), earlier, manner)
        if rng.random() < 0.65:
            at = first + rng.integers(10 if starting else 0, CONTEXT + STEPS - 40)
            self._say(voices, speaking, at, rng.choice([1, 1, 90]), 0, said, manner)
        if rng.random() < 0.15:
            knock = pick(rng, self._knocks) * 10 ** (rng.uniform(-20, 0) / 10)
            room[(at := rng.integers(length - len(knock))) : at + len(knock)] += knock
        beats = np.sqrt(room * voices) * _BEATING * rng.uniform(-2, 2, room.shape)
        bands_db = decibels(((room + voices + beats) * 10 ** rng.uniform(-3.6, -1)).astype(np.float32))
        bands_db[:, 1:] += np.interp(np.arange(1, BANDS), np.linspace(1, BANDS, 5), rng.normal(0, 2.5, 5))
        peaks_db = maximum_filter1d(bands_db, PEAK_STEPS, axis=0, mode="nearest", origin=(PEAK_STEPS - 1) // 2)
        known = rng.integers(5, 60) if starting else first + rng.integers(CONTEXT - LAG_STEPS)
        levels = RoomLevels(bands_db[:known][-MEMORY_STEPS:], peaks_db[:known][-MEMORY_STEPS:])
        rows = foreground.inputs(bands_db[first:], peaks_db[first:], levels)
        return rows, levels.moments, speaking[first:], said is not self._noises

    def _say(self, voices, speaking, at: int, steps: float, level_db: float, said: list, manner: int | None) -> None:
        """One utterance after another, until so many steps have gone by. Those of one `manner` are varied alike."""
        rng, until = self._rng, min(len(voices), at + steps)
        while at < until:
            heard, audible = (each[: len(voices) - at] for each in pick(rng, said))
            varied = _varied(heard, np.random.default_rng(manner) if manner else rng)
            voices[at : at + len(heard)] += varied * 10 ** (rng.normal(level_db, 1) / 10)
            speaking[at : at + len(heard)] |= audible
            at += int(audible.sum()) + rng.integers(2, 35)

    def _one_player(self, party: Party, own: list[Recording]) -> list[Spoken]:
        """A few utterances from one seat."""
        rng, seed = self._rng, self._rng.integers(2**30)
        sounds = (pick(rng, own).sound for _ in range(UTTERANCES_OF_A_PLAYER))
        sounds = (clause(each, rng, rng.uniform(0.4, 2)) if len(each) > 2 * RATE else each for each in sounds)
        return [_spoken(party, each, np.random.default_rng(seed)) for each in sounds]


def _varied(heard: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Higher or lower, and with another tilt, lest the network know the few voices by heart."""
    bands, most = np.arange(BANDS - 1), BANDS // 16
    moved = heard[:, 1 + (bands + rng.integers(-most, most + 1)).clip(0, bands[-1])]
    moved *= 10 ** np.interp(bands, np.linspace(0, bands[-1], 6), rng.normal(0, 0.25, 6)).astype(np.float32)
    moved *= heard[:, 1:].sum() / (moved.sum() + 1e-20)
    whole = heard[:, 0] * (moved @ _WHOLE + 1e-20) / (heard[:, 1:] @ _WHOLE + 1e-20)
    return np.column_stack([whole, moved])


def _spoken(party: Party, sound: np.ndarray, rng: np.random.Generator) -> Spoken:
    sound = faster(sound, float(np.exp(rng.normal(0.06, 0.14))))
    dry = np.pad(sound, (0, int(RING_S * RATE)))
    heard = dry if rng.random() < 0.15 else through(dry, party.room(rng))
    if rng.random() < 0.15:  # a shout that clips
        heard = heard.clip(-(limit := np.abs(heard).max() * rng.uniform(0.15, 0.6)), limit)
    levels_db = decibels(powers(dry)[:, 0])
    audible = levels_db > levels_db.max() + AUDIBLE_DB
    audible |= binary_closing(audible, np.ones(7))
    return powers(heard / (heard[: len(sound)].std() + 1e-9)), audible
