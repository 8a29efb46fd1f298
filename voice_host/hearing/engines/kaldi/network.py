"""Vosk's acoustic network (a factored TDNN), run directly, since Vosk gives only the score of what it chose."""

from collections.abc import Mapping

import numpy as np

from voice_host.hearing.engines.kaldi.files import components, tagged
from voice_host.hearing.spectra import Floats

FRAME_S = 0.03
BLOCKS = range(2, 13)
FIRST_SLOW_BLOCK = 5  # from here on, only every third frame is needed
BYPASS = np.float32(0.75)
_BATCH_NORM_EPSILON = 1e-3


def shifted(rows: Floats, by: int) -> Floats:
    return rows[np.clip(np.arange(len(rows)) + by, 0, len(rows) - 1)]


def widened(rows: Floats, weights: Floats, by: int) -> Floats:
    """Each row beside its neighbour, if the layer looks at two."""
    if weights.shape[1] == rows.shape[1]:
        return rows
    return np.hstack([shifted(rows, by), rows] if by < 0 else [rows, shifted(rows, by)])


def parameters(model: bytes | bytearray) -> dict[str, Floats]:
    """Each layer's weights and biases, as views on the file's bytes."""
    found = {}
    for name, at in components(model).items():
        if name.endswith((".affine", ".linear", "prefinal-l")) and "xent" not in name:
            plain = name.startswith("prefinal") and not name.endswith("affine")
            found[name] = tagged(model, "Params" if plain else "LinearParams", at)
            if name.endswith("affine"):
                found[f"{name}.bias"] = tagged(model, "BiasParams", at)
    return found


class Network:
    def __init__(self, model: bytes | bytearray) -> None:
        self.weights = {name: numbers.copy() for name, numbers in parameters(model).items()}
        self.norms = {
            name: (tagged(model, "StatsMean", at).copy(), (tagged(model, "StatsVar", at) + _BATCH_NORM_EPSILON) ** -0.5)
            for name, at in components(model).items()
            if "batchnorm" in name or name == "delta"
        }

    def adapt(self, changes: Mapping[str, Floats]) -> None:
        """Add to the published weights what they have learnt at a noisy table."""
        for name, change in changes.items():
            self.weights[name] += change

    def inputs(self, mfcc: Floats, ivector: Floats) -> Floats:
        slope = shifted(mfcc, 1) - shifted(mfcc, -1)
        bend = shifted(mfcc, 2) + shifted(mfcc, -2) - 2 * mfcc
        return np.hstack([self.norm("delta", np.hstack([mfcc, slope, bend])), np.tile(ivector, (len(mfcc), 1))])

    def scores(self, inputs: Floats) -> Floats:
        """The log-likelihood of each state of each phone: a row every 30 ms."""
        return self.layer("output.affine", self.hidden(inputs))

    def hidden(self, inputs: Floats) -> Floats:
        """What the last layer takes in."""
        rows = self.norm("tdnn1.batchnorm", np.maximum(self.layer("tdnn1.affine", inputs), 0))
        for block in BLOCKS:
            name = f"tdnnf{block}"
            rows = rows[::3] if block == FIRST_SLOW_BLOCK else rows
            wide = self.layer(f"{name}.affine", self.layer(f"{name}.linear", rows, -1), 1)
            rows = BYPASS * rows + self.norm(f"{name}.batchnorm", np.maximum(wide, 0))
        rows = np.maximum(self.layer("prefinal-chain.affine", self.layer("prefinal-l", rows)), 0)
        rows = self.layer("prefinal-chain.linear", self.norm("prefinal-chain.batchnorm1", rows))
        return self.norm("prefinal-chain.batchnorm2", rows)

    def layer(self, name: str, rows: Floats, neighbour: int = 0) -> Floats:
        weights = self.weights[name]
        return widened(rows, weights, neighbour) @ weights.T + self.weights.get(f"{name}.bias", np.float32(0))

    def norm(self, name: str, rows: Floats) -> Floats:
        mean, scale = self.norms[name]
        return np.asarray((rows - mean) * scale, np.float32)
