"""What each player sounds like, and how likely a voice is to be theirs. Nothing here is ever written to disk."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_host.hearing import FITTED
from voice_host.hearing.messages import VoiceSample
from voice_host.hearing.spectra import Floats

LONGEST_COUNTED_S = 4.0  # of one sample
CLEAREST_DB = 25.0
HALF_RELIABLE_S = 2.7  # two voiceprints of one tuning speaker, each this long, have a median cosine of a half


@dataclass(frozen=True)
class Projection:
    mean: Floats
    matrix: Floats  # shrinks the directions in which one voice varies with the word, the effort, the room and the noise

    def of(self, vector: Floats) -> Floats:
        return _unit((vector - self.mean) @ self.matrix)


@dataclass(frozen=True)
class Backend:
    """Fitted by `training.speakers`."""

    embedding: Projection
    spectrum: Projection
    weights: Floats  # of `features`

    def projected(self, sample: VoiceSample) -> tuple[Floats, Floats]:
        return self.embedding.of(_unit(sample.embedding)), self.spectrum.of(sample.spectrum)


@cache
def fitted_backend() -> Backend:
    with np.load(FITTED / "speakers.npz") as file:
        fitted = {name: file[name].astype(np.float32) for name in file}
    embedding, spectrum = (Projection(fitted[f"{n}.mean"], fitted[f"{n}.matrix"]) for n in ("embedding", "spectrum"))
    return Backend(embedding, spectrum, fitted["weights"])


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-9), np.float32)


def _clarity(sample: VoiceSample) -> float:
    return min(max(sample.above_room_db / CLEAREST_DB, 0.1), 1.0)


class Voiceprint:
    def __init__(self, samples: Sequence[VoiceSample], backend: Backend | None = None) -> None:
        self.samples, backend = tuple(samples), backend or fitted_backend()
        counted_s = [min(each.length_s, LONGEST_COUNTED_S) for each in samples]
        weights = np.array(counted_s) * [_clarity(each) for each in samples]
        self.length_s = sum(counted_s)
        self.vectors = [_unit(weights @ part) for part in zip(*map(backend.projected, samples), strict=True)]

    def likeness(self, other: "Voiceprint") -> float:
        """About 1 for one voice, from any seat, however little was heard: the cosine, corrected for attenuation."""
        reliability = math.prod(each.length_s / (each.length_s + HALF_RELIABLE_S) for each in (self, other))
        return float(self.vectors[0] @ other.vectors[0]) / math.sqrt(reliability)


def features(sample: VoiceSample, prints: Sequence[Voiceprint], backend: Backend) -> Floats:
    """A row for each voiceprint. The others' cosines show how alike this room and microphone make everybody sound."""
    said = backend.projected(sample)
    cosines = np.array([[own @ part for own, part in zip(each.vectors, said, strict=True)] for each in prints])
    others = (cosines.sum(axis=0) - cosines) / (len(prints) - 0.5)
    length = math.log(min(max(sample.length_s, 0.2), LONGEST_COUNTED_S / 2))
    quality = np.array([[1, _clarity(sample), length, 1 / math.sqrt(each.length_s + 0.5)] for each in prints])
    return np.hstack([quality, *(quality * each[:, None] for each in (*cosines.T, *others.T))]).astype(np.float32)


def likelihood_ratios(sample: VoiceSample, prints: Mapping[str, Voiceprint]) -> dict[str, float]:
    """For each player, the natural log of how much better their voice explains the sample than a stranger's."""
    if not prints:
        return {}
    backend = fitted_backend()
    return dict(zip(prints, (features(sample, [*prints.values()], backend) @ backend.weights).tolist(), strict=True))


def odds_for(name: str, ratios: Mapping[str, float]) -> float:
    """Against its being any other of them or a stranger, all being as likely beforehand."""
    return ratios[name] - float(np.logaddexp.reduce([0.0, *(ratios[other] for other in ratios if other != name)]))
