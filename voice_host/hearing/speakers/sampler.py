"""Gives what was heard a sample of its voice. The embedding is made on another thread, while the engines work."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.hearing.messages import Heard, VoiceSample
from voice_host.hearing.speakers.encoder import SpeakerEncoder

KEPT_S = 12
BEFORE_S, AFTER_S = 0.04, 0.08  # what the endpointer leaves out of a word
SAME_WITHIN_S = 0.1
STARTS_S = ((1.2, AFTER_S), (5.0, 0.2))  # for an utterance up to this long, after so much quiet
_STEP = RATE_HZ // 25


def above_room_db(said: Samples, lately: Samples) -> float:
    """`lately` is the last few seconds of sound, of which the quieter part is the room."""
    powers = (np.resize(lately, (max(1, len(lately) // _STEP), _STEP)) ** 2).mean(axis=1)
    return float(10 * np.log10((np.mean(said**2) + 1e-12) / (np.quantile(powers, 0.4) + 1e-12)))


class VoiceSampler:
    def __init__(self, folder: Path | None, tell: Callable[[str], None]) -> None:
        self.works = folder is not None
        self._folder, self._tell = folder, tell
        self._thread = ThreadPoolExecutor(1, "speakers")
        self._encoder: Future[SpeakerEncoder] | None = None
        self.forget()

    def forget(self) -> None:
        """The sound has ended, and the clock starts again from zero."""
        self._blocks: list[Samples] = []
        self._kept = self._count = 0  # samples
        self._begun: tuple[float, float, Future[VoiceSample]] | None = None

    def load(self) -> None:
        if self._folder and not self._encoder:
            self._encoder = self._thread.submit(SpeakerEncoder, self._folder)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def feed(self, samples: Samples) -> None:
        self._blocks.append(np.nan_to_num(samples, posinf=0, neginf=0))
        self._kept, self._count = self._kept + len(samples), self._count + len(samples)
        while self._kept - len(self._blocks[0]) > KEPT_S * RATE_HZ + len(samples):
            self._kept -= len(self._blocks.pop(0))

    def anticipate(self, start_s: float, end_s: float, quiet_s: float) -> None:
        """That utterance may be over. A word is worth starting on at once, and a sentence at a real pause."""
        if self.works and any(end_s - start_s < most_s and quiet_s >= least_s for most_s, least_s in STARTS_S):
            self._begin(start_s, end_s)

    def _begin(self, start_s: float, end_s: float) -> Future[VoiceSample]:
        begun = self._begun
        if begun is None or max(abs(begun[0] - start_s), abs(begun[1] - end_s)) > SAME_WITHIN_S:
            sound, offset = np.concatenate(self._blocks), self._count - self._kept
            first, last = (max(0, round(at_s * RATE_HZ) - offset) for at_s in (start_s - BEFORE_S, end_s + AFTER_S))
            said = np.pad(sound[first:last], (0, 1))  # never empty
            self._begun = begun = start_s, end_s, self._thread.submit(self._sample, said, sound[: last + 1])
        return begun[2]

    def sampled(self, heard: Heard) -> Heard:
        if not self.works:
            return heard
        try:
            return replace(heard, voice=self._begin(heard.start_s, heard.end_s).result())
        except Exception:  # the game goes on as it would with no speaker model
            logging.getLogger(__name__).exception("The speaker model failed")
            self.works = False
            self._tell("The speaker model failed, so I cannot tell voices apart. Run voice-host doctor.")
            return heard

    def _sample(self, said: Samples, lately: Samples) -> VoiceSample:
        assert self._encoder
        return VoiceSample(*self._encoder.result().embed(said), len(said) / RATE_HZ, above_room_db(said, lately))
