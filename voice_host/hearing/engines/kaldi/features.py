"""What Vosk's network takes in, worked out as Kaldi does: MFCCs, and an i-vector that describes voice and room."""

from functools import cache
from pathlib import Path

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.hearing.engines.kaldi.files import after, array_at, arrays_after, tagged
from voice_host.hearing.spectra import Floats, frames, power, triangles

HOP = 160
SPEECH_RMS = 2500.0  # of 32768: every voice is brought to this level
_LENGTH, _FFT, BANDS = 400, 512, 40
_WINDOW = (np.hanning(_LENGTH) ** 0.85).astype(np.float32)
_DITHER = np.random.default_rng(0).standard_normal(RATE_HZ).astype(np.float32)
_ORDERS = np.arange(BANDS)
_COSINES = np.cos(np.pi / BANDS * (_ORDERS[:, None] + 0.5) * _ORDERS) * np.sqrt(np.where(_ORDERS, 2, 1) / BANDS)
_TO_CEPSTRA = (_COSINES * (1 + 11 * np.sin(np.pi * _ORDERS / 22))).astype(np.float32)


@cache
def _mel_filters() -> Floats:
    edges = np.linspace(np.log1p(20 / 700), np.log1p(7600 / 700), BANDS + 2)
    return triangles(np.log1p(np.fft.rfftfreq(_FFT, 1 / RATE_HZ) / 700), edges).T


def mfcc(samples: Samples) -> Floats:
    """A row every 10 ms."""
    samples = np.pad(samples, (0, max(0, _LENGTH - len(samples))))
    energy = (frames(samples, _LENGTH, HOP) ** 2).mean(axis=1)
    gain = np.float32(SPEECH_RMS / np.sqrt(energy[energy >= energy.max() / 30].mean() + 1e-12))
    cut = frames(samples * gain + np.resize(_DITHER, len(samples)), _LENGTH, HOP)
    cut = cut - cut.mean(axis=1, keepdims=True)
    cut -= np.float32(0.97) * np.hstack([cut[:, :1], cut[:, :-1]])
    return np.asarray(np.log(power(cut * _WINDOW, _FFT) @ _mel_filters() + 1e-7) @ _TO_CEPSTRA, np.float32)


class IVectorExtractor:
    """Kaldi's i-vector extractor, over a whole utterance at once."""

    _SPLICE = 3
    _PRIOR_FRAMES = 200
    _FRAME_WEIGHT = 0.1

    def __init__(self, folder: Path) -> None:
        mixture, extractor = (folder / "final.dubm").read_bytes(), (folder / "final.ie").read_bytes()
        self._constants, self._linear, self._quadratic = (
            tagged(mixture, tag).copy() for tag in ("GCONSTS", "MEANS_INVVARS", "INV_VARS")
        )
        self._projection = array_at((folder / "final.mat").read_bytes(), 2)[0].copy()
        sums = np.array((folder / "global_cmvn.stats").read_text().split()[1 : BANDS + 2], float)
        self._usual = (sums[:-1] / sums[-1]).astype(np.float32)
        count = len(self._constants)
        means = np.array(arrays_after(extractor, after(extractor, "M") + 5, count), np.float32)
        precisions = np.zeros((count, BANDS, BANDS), np.float32)
        rows, columns = np.tril_indices(BANDS)
        packed = arrays_after(extractor, after(extractor, "SigmaInv"), count)
        precisions[:, rows, columns] = precisions[:, columns, rows] = packed
        self._pull = precisions @ means
        self._stiffness = means.transpose(0, 2, 1) @ self._pull
        self._offset = float(np.frombuffer(extractor, "<f8", 1, after(extractor, "IvectorOffset") + 1)[0])

    def of(self, rows: Floats) -> Floats:
        speech = rows[:, 0] >= (rows[:, 0].max() + np.quantile(rows[:, 0], 0.1)) / 2 - 5
        mean = (rows[speech].sum(axis=0) + self._PRIOR_FRAMES * self._usual) / (int(speech.sum()) + self._PRIOR_FRAMES)
        centred, plain = self._project(rows - mean)[speech], self._project(rows)[speech]
        scores = self._constants + centred @ self._linear.T - 0.5 * centred**2 @ self._quadratic.T
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares[shares < 0.025] = 0
        shares *= self._FRAME_WEIGHT / shares.sum(axis=1, keepdims=True)
        pull = np.tensordot(shares.T @ plain, self._pull, 2)
        prior = np.eye(len(pull))
        stiffness = prior + np.tensordot(shares.sum(axis=0), self._stiffness, 1)
        offset = prior[0] * self._offset
        return np.asarray(np.linalg.solve(stiffness, pull + offset) - offset, np.float32)

    def _project(self, rows: Floats) -> Floats:
        padded = np.pad(rows, ((self._SPLICE, self._SPLICE), (0, 0)), "edge")
        spliced = np.hstack([padded[at : at + len(rows)] for at in range(2 * self._SPLICE + 1)])
        return spliced @ self._projection[:, :-1].T + self._projection[:, -1]
