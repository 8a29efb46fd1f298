"""Speaker embeddings from CAM++, and the spectrum that it leaves out."""

from functools import cache
from pathlib import Path

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.hearing.spectra import Floats, frames, power, triangles

PIECE_S = 0.8  # a sentence is embedded in pieces as long as a word, which makes it easier to compare with one
MOST_PIECES = 5
FAINT_PIECE_DB = 9.0  # below the loudest, a piece is a pause or somebody else
LEAST_FRAMES = 40  # a shorter sound is repeated to this length
PEAKS = 0.85  # the quantile of each band that is the speaker's, and not the room's
CEPSTRA = 40  # more would follow the pitch, which a shout raises
_LENGTH, _HOP, _FFT, _BANDS = 400, 160, 512, 80
_WINDOW = (np.hanning(_LENGTH) ** 0.85).astype(np.float32)


@cache
def _mel_filters() -> Floats:
    edges = np.linspace(np.log1p(20 / 700), np.log1p(RATE_HZ / 2 / 700), _BANDS + 2)
    return triangles(np.log1p(np.fft.rfftfreq(_FFT, 1 / RATE_HZ) / 700), edges).T


def filterbank(samples: Samples) -> Floats:
    """Kaldi's log-mel bands: a row every 10 ms."""
    cut = frames(np.pad(samples, (0, max(0, _LENGTH - len(samples)))), _LENGTH, _HOP)
    cut = cut - cut.mean(axis=1, keepdims=True)
    cut -= np.float32(0.97) * np.hstack([cut[:, :1], cut[:, :-1]])
    return np.asarray(np.log(np.maximum(power(cut * _WINDOW, _FFT) @ _mel_filters(), np.finfo(np.float32).eps)))


def spectrum(rows: Floats) -> Floats:
    """The long-term spectrum, as cepstra. CAM++ never sees it, but it tells of the speaker and of their seat."""
    cosines = np.cos(np.pi / _BANDS * np.outer(np.arange(_BANDS) + 0.5, np.arange(1, CEPSTRA)))
    return np.asarray(np.quantile(rows, PEAKS, axis=0) @ cosines / np.sqrt(_BANDS / 2), np.float32)


class SpeakerEncoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # or it would keep what the longest utterance needed
        model = str(folder / "speaker.onnx")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def embed(self, samples: Samples) -> tuple[Floats, Floats]:
        """The embedding and the spectrum: each the mean of one for each piece."""
        pieces = np.array_split(samples, max(1, round(len(samples) / RATE_HZ / PIECE_S)))
        pieces.sort(key=np.std, reverse=True)
        least = pieces[0].std() * 10 ** (-FAINT_PIECE_DB / 20)
        loud = (each for each in pieces[:MOST_PIECES] if each.std() >= least)
        bands = [filterbank(each * np.float32(0.5 / (np.abs(each).max() + 1e-9))) for each in loud]
        return np.mean([*map(self._embedding, bands)], axis=0), np.mean([*map(spectrum, bands)], axis=0)

    def _embedding(self, rows: Floats) -> Floats:
        rows = np.resize(rows - rows.mean(axis=0), (max(len(rows), LEAST_FRAMES), _BANDS))
        embedding = self._session.run(None, {"x": rows[None]})[0][0]
        return np.asarray(embedding / (np.linalg.norm(embedding) + 1e-9), np.float32)
