"""A small network on a recogniser's last hidden layer, which tells a word said alone from talk and noise.

Scores of texts miss how a word is said, and whose voice follows it. `training.probes.fit` finds the weights.
"""

from pathlib import Path

import numpy as np

from voice_host.hearing.spectra import Floats

DILATIONS = (1, 3, 9)
USUAL_ROWS = 40  # they are summed, and not averaged, so that silence round a word changes nothing


class Probe:
    def __init__(self, path: Path) -> None:
        with np.load(path) as fitted:
            self._weights = {name: fitted[name].astype(np.float32) for name in fitted}

    def odds(self, rows: Floats) -> float:
        """Log-odds of one word, though a softer voice may cut into it. There is a row for each frame."""
        rows = np.maximum(self._layer("in", rows), 0)
        for by in DILATIONS:
            padded = np.pad(rows, ((by, by), (0, 0)))
            rows = rows + np.maximum(self._layer(f"{by}", np.hstack([padded[: -2 * by], rows, padded[2 * by :]])), 0)
        return float(self._layer("out", np.hstack([rows.sum(axis=0) / USUAL_ROWS, rows.max(axis=0)]))[0])

    def _layer(self, name: str, rows: Floats) -> Floats:
        return np.asarray(rows @ self._weights[name] + self._weights[f"{name}.bias"])
