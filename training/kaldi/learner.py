"""Gradient descent on Vosk's network, in numpy: the network is small, and the project needs no torch."""

import numpy as np

from voice_host.hearing.engines.kaldi.network import BLOCKS, BYPASS, FIRST_SLOW_BLOCK, Network, widened

Weights = dict[str, np.ndarray]

# The layers with rectified units, each with the normalisation that follows it.
NORMS = {
    "tdnn1.affine": "tdnn1.batchnorm",
    **{f"tdnnf{block}.affine": f"tdnnf{block}.batchnorm" for block in BLOCKS},
    "prefinal-chain.affine": "prefinal-chain.batchnorm1",
}
BIAS_SCALE = 4.0  # in spreads of a unit's output


class Learner(Network):
    """Finds the gradient of every layer but the last, whose outputs few recordings would teach unevenly."""

    def __init__(self, model: bytes) -> None:
        super().__init__(model)
        self._seen: dict[str, tuple[np.ndarray, np.ndarray, int]] = {}

    def layer(self, name: str, rows: np.ndarray, neighbour: int = 0) -> np.ndarray:
        wide = widened(rows, self.weights[name], neighbour)
        given = super().layer(name, wide)
        self._seen[name] = wide, given, neighbour * (wide is not rows)
        return given

    def gradient(self, error: np.ndarray) -> Weights:
        """Given the loss's gradient at the last call of `scores`."""
        found: Weights = {}

        def back(name: str, error: np.ndarray) -> np.ndarray:
            wide, given, neighbour = self._seen[name]
            if name in NORMS:
                error = error * self.norms[NORMS[name]][1]
                error *= given > 0
                found[f"{name}.bias"] = error.sum(axis=0)
            found[name] = error.T @ wide
            return _narrowed(error @ self.weights[name], neighbour)

        error = error @ self.weights["output.affine"] * self.norms["prefinal-chain.batchnorm2"][1]
        error = back("prefinal-l", back("prefinal-chain.affine", back("prefinal-chain.linear", error)))
        for block in reversed(BLOCKS):
            error = BYPASS * error + back(f"tdnnf{block}.linear", back(f"tdnnf{block}.affine", error))
            if block == FIRST_SLOW_BLOCK:
                slow, error = error, np.zeros((len(self._seen["tdnn1.affine"][0]), error.shape[1]), np.float32)
                error[::3] = slow
        back("tdnn1.affine", error)
        return found


def _narrowed(error: np.ndarray, neighbour: int) -> np.ndarray:
    """The way back through `widened`."""
    if not neighbour:
        return error
    earlier, later = np.hsplit(error, 2)
    if neighbour < 0:
        later[:-1] += earlier[1:]
        return later
    earlier[1:] += later[:-1]
    return earlier


class Adam:
    """Each layer moves in proportion to the size of its published weights."""

    def __init__(self, network: Network) -> None:
        self._weights, self._steps = network.weights, 0
        self._scales = {name: float(weights.std()) for name, weights in network.weights.items()}
        self._scales |= {f"{name}.bias": BIAS_SCALE / float(network.norms[n][1].mean()) for name, n in NORMS.items()}
        self._moments = {name: np.zeros((2, *each.shape), np.float32) for name, each in network.weights.items()}

    def step(self, gradient: Weights, rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, slope in gradient.items():
            mean, square = self._moments[name]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            self._weights[name] -= size * self._scales[name] * mean / (np.sqrt(square) + 1e-8)
