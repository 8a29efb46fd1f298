"""The two sides of lattice-free MMI: how likely each output is given any run of phones, and given the text."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import aslinearoperator

from voice_host.hearing.engines.kaldi.decoder import PHONES, SILENCE


class PhoneLoop:
    """Any run of phones, each as likely after the last as it is in English words."""

    def __init__(self, outputs: np.ndarray, sequences: list[bytes]) -> None:
        pairs = np.zeros((PHONES, PHONES), np.float32)
        for sequence in sequences:
            phones = [SILENCE, *sequence, SILENCE]
            pairs[phones[:-1], phones[1:]] += 1
        pairs += np.outer(pairs[:, SILENCE], pairs[SILENCE]) / len(sequences) / 2  # one word runs into the next
        before, phone = np.nonzero(pairs)
        states, state = np.unique(np.column_stack([phone, outputs[before, phone]]), axis=0, return_inverse=True)
        self._phone, self._entering, self._staying = states.T
        each, width = np.arange(len(states)), int(outputs.max()) + 1
        chances = pairs[before, phone] / pairs.sum(axis=1)[before]
        ones = np.ones(len(states), np.float32)
        into = aslinearoperator(csr_array((chances, (state, before)), (len(states), PHONES)))
        self._moves = into @ aslinearoperator(csr_array((ones, (self._phone, each)), (PHONES, len(states))))
        self._on_entering = csr_array((ones, (self._entering, each)), (width, len(states)))
        self._on_staying = csr_array((ones, (self._staying, each)), (width, len(states)))

    def occupancy(self, batch: list[np.ndarray]) -> list[np.ndarray]:
        """The chance that each frame (row) is explained by each output (column), by the forward-backward method."""
        likely = np.full((max(map(len, batch)), batch[0].shape[1], len(batch)), 1e-6, np.float32)
        likely[:, self._staying[self._phone == SILENCE]] = 1  # shorter sounds end in silence
        for at, scores in enumerate(batch):
            likely[: len(scores), :, at] = _likelihoods(scores)
        entering, staying = likely[:, self._entering], likely[:, self._staying]
        entered, stayed = np.empty_like(entering), np.empty_like(staying)
        here = rest = np.tile((self._phone == SILENCE)[:, None] + np.float32(1e-6), len(batch))
        for frame in range(len(likely)):
            entered[frame], stayed[frame] = self._moves @ here * entering[frame], here * staying[frame]
            here = _normalised(entered[frame] + stayed[frame])
        for frame in reversed(range(len(likely))):
            likely[frame] = self._on_entering @ (entered[frame] * rest) + self._on_staying @ (stayed[frame] * rest)
            rest = _normalised(self._moves.T @ (rest * entering[frame]) + rest * staying[frame])
        likely /= likely.sum(axis=1, keepdims=True)
        return [likely[: len(scores), :, at] for at, scores in enumerate(batch)]


def _likelihoods(scores: np.ndarray) -> np.ndarray:
    return np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -14))


def _normalised(chances: np.ndarray) -> np.ndarray:
    return chances / chances.sum(axis=0) + np.float32(1e-9)


def aligned(scores: np.ndarray, sequence: bytes, outputs: np.ndarray) -> tuple[np.ndarray, float]:
    """Like `PhoneLoop.occupancy` for one known text with silence round it, and that text's log-likelihood."""
    phones = [SILENCE, *sequence, SILENCE]
    entering, staying = outputs[[SILENCE, *phones[:-1]], phones].T
    likely = _likelihoods(scores).astype(float)
    entered, stayed = np.zeros((2, len(scores), len(phones)))
    here, rest = np.eye(len(phones))[[0, -1]]
    total = 0.0
    for frame, row in enumerate(likely):
        entered[frame, 1:], stayed[frame] = here[:-1] * row[entering[1:]], here * row[staying]
        here = entered[frame] + stayed[frame]
        total += np.log(here.sum())
        here /= here.sum()
    chances = np.zeros(likely.shape)
    for frame in reversed(range(len(likely))):
        np.add.at(chances[frame], entering, entered[frame] * rest)
        np.add.at(chances[frame], staying, stayed[frame] * rest)
        rest = np.append((rest * likely[frame, entering])[1:], 0) + rest * likely[frame, staying]
        rest /= rest.sum()
    return (chances / chances.sum(axis=1, keepdims=True)).astype(np.float32), float(total + np.log(here[-1]))
