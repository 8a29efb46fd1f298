"""The same speech twice: close up, and from across a noisy room."""

from dataclasses import dataclass
from random import Random

import numpy as np

from bench.hearing.rooms import RATE, coloured, faster, gain, hiss, through, unit
from training.party import Party, draw_background
from training.recordings import Recording, clause, evenly
from voice_host.hearing.engines.kaldi.decoder import phone_ids
from voice_host.hearing.pronunciation.phones import pronunciations

FRAME = 480  # samples for each row of the network's output
LONGEST_S = 1.8
# Speech that has no text still teaches what a room does to a voice, in any language.
REAL = {"word": 0.34, "remark": 0.025, "clause": 0.025, "foreign": 0.15, "dialogue": 0.07, "talk": 0.18}
SYNTHETIC = {"word": 0.14, "request": 0.04}
NOISES = 0.03
CUT_IN = 0.14
CLOSE = 0.08


@dataclass(frozen=True)
class Example:
    heard: np.ndarray
    clean: np.ndarray
    sequences: list[bytes]  # the ways to say its text in phones, if that is known


class Examples:
    def __init__(self, party: Party, seed: int) -> None:
        self._party, self._rng = party, np.random.default_rng(seed)
        groups = [*(party.real[kind] for kind in REAL), *(party.synthetic[kind] for kind in SYNTHETIC)]
        self._sources = [evenly(Random(seed), group) for group in groups]
        shares = np.array([*REAL.values(), *SYNTHETIC.values()])
        self._shares = shares / shares.sum()

    def draw(self) -> Example:
        rng = self._rng
        if rng.random() < NOISES:
            noise, spoken = self._with_margins(self._party.noise(rng))
            return Example(self._in_a_room(noise, spoken), hiss(rng, len(noise), 0), [b""])
        said = next(self._sources[rng.choice(len(self._shares), p=self._shares)])
        sound, text = said.sound, said.text
        if len(sound) > LONGEST_S * RATE:
            sound, text = clause(sound, rng, rng.uniform(0.6, 1.5)), ""
        sequences = [phone_ids(*words) for words in pronunciations(text)] if text else []
        pace = float(np.exp(rng.normal(0.03, 0.1 if sequences else 0.07)))  # without a text, it must still be plain
        clean, spoken = self._with_margins(unit(faster(sound, pace)))
        mixed = self._cut_into(clean, spoken, said) if rng.random() < CUT_IN else clean
        return Example(self._in_a_room(mixed, spoken), clean + hiss(rng, len(clean), -50), sequences)

    def _with_margins(self, sound: np.ndarray) -> tuple[np.ndarray, slice]:
        """A whole number of frames, and where the sound is in them."""
        start, tail = (int(RATE * self._rng.uniform(*range_s)) for range_s in ((0.1, 0.3), (0.15, 0.35)))
        end = start + len(sound)
        return np.pad(sound, (start, (end + tail) // FRAME * FRAME + FRAME // 2 - end)), slice(start, end)

    def _cut_into(self, sound: np.ndarray, spoken: slice, said: Recording) -> np.ndarray:
        other, rng = next(self._sources[0]), self._rng
        start = spoken.start + int(rng.uniform(-0.05, 0.45) * RATE)
        softer = np.pad(other.sound, (start, len(sound)))[: len(sound)] * gain(rng.uniform(-12, -5))
        return sound + softer * (other.speaker != said.speaker)

    def _in_a_room(self, sound: np.ndarray, spoken: slice) -> np.ndarray:
        rng, length = self._rng, len(sound)
        if rng.random() < CLOSE:
            return unit(sound + hiss(rng, length, -rng.uniform(40, 65)))
        kind, below_db = draw_background(rng)
        if rng.random() < {"quiet": 0.5, "clatter": 0.8}.get(kind, 0.95):
            response = self._party.room(rng)
            direct = int(np.argmax(np.abs(response) > np.abs(response).max() / 2))  # so that both keep time
            sound = through(sound, response[max(0, direct - 16) :][:length])
        sound = coloured(sound, rng, 3)
        sound = sound / sound[spoken].std() + self._party.some_background(rng, kind, length) * gain(-below_db)
        limit = rng.uniform(2.5, 20)
        return np.clip(sound + hiss(rng, length, -rng.uniform(35, 65)), -limit, limit).astype(np.float32)
