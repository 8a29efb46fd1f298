"""Sound in, and out the score of every phone at every moment, by the network of the Vosk model."""

import zlib
from pathlib import Path

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing import FITTED
from voice_host.hearing.engines.kaldi.features import BANDS, IVectorExtractor, mfcc
from voice_host.hearing.engines.kaldi.network import Network
from voice_host.hearing.spectra import Floats

PROBE = FITTED / "probe-vosk.npz"


def is_known_network(folder: Path) -> bool:
    """True only for the catalogue's Vosk model, whose phones and layers are known."""
    checksum = 0
    with (folder / "am" / "final.mdl").open("rb") as model, np.load(FITTED / "network.npz") as fitted:
        while block := model.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
        return bool(checksum == fitted["checksum"])


class Acoustics:
    def __init__(self, folder: Path, adapter: Path = FITTED / "network.npz") -> None:
        self.folder = folder
        self._network = Network((folder / "am" / "final.mdl").read_bytes())
        self._ivectors = IVectorExtractor(folder / "ivector")
        with np.load(adapter) as fitted:
            self.outputs = fitted["outputs"]  # [phone before, phone]: the columns for its first and its later frames
            changed = [name for name in self._network.weights if name in fitted]
            self._network.adapt({name: fitted[name] * fitted[f"{name}.step"] for name in changed})

    def scores(self, samples: Samples) -> Floats:
        """Log-likelihoods: a row every 30 ms, whose best is 0."""
        return self.scores_from(self.hidden(samples))

    def hidden(self, samples: Samples) -> Floats:
        """The last hidden layer, and then the MFCCs, as the network has learnt to disregard voice and level."""
        rows = mfcc(samples)
        return np.hstack([self._network.hidden(self._network.inputs(rows, self._ivectors.of(rows))), rows[::3]])

    def scores_from(self, hidden: Floats) -> Floats:
        scores = self._network.layer("output.affine", hidden[:, :-BANDS])
        return np.asarray(scores - scores.max(axis=1, keepdims=True), np.float32)
