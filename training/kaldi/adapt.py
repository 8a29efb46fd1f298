"""Adapt Vosk's network to a noisy table: python -m training.kaldi.adapt

The network hears speech from across a room. It learns to favour the text over any other run of phones (lattice-free
MMI), and to score as the published network does close up (teacher-student learning). It takes half an hour.
"""

import argparse
import zlib
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from training.kaldi.examples import FRAME, Example, Examples
from training.kaldi.learner import Adam, Learner, Weights
from training.kaldi.mmi import PhoneLoop, aligned
from training.kaldi.outputs import phone_outputs
from training.party import Party
from voice_host.hearing import FITTED
from voice_host.hearing.engines.kaldi.decoder import phone_ids
from voice_host.hearing.engines.kaldi.features import IVectorExtractor, mfcc
from voice_host.hearing.engines.kaldi.network import Network
from voice_host.models import find_vosk
from voice_host.words.dictionary import dictionary

STEPS = 1500
WORKERS = 2
BATCH = 10  # for each worker
LEARNING_RATE = 0.0022
LIKE_THE_TEACHER = 0.3  # frame by frame, against 1 for MMI
KEPT = 0.8  # of what is learnt: with all of it, voices that were not among the examples are heard less well close up
STEPS_A_SPREAD = 2.5  # changes are stored as whole numbers, which compress well


class Lessons:
    """One worker's."""

    def __init__(self, folder: Path, seed: int) -> None:
        model, known = (folder / "am" / "final.mdl").read_bytes(), dictionary()
        self._teacher, self._student = Network(model), Learner(model)
        self._ivectors = IVectorExtractor(folder / "ivector")
        self._outputs = _outputs(folder)
        self._loop = PhoneLoop(self._outputs, [phone_ids(s) for w in known.words[:20000] for s in known.sounds(w)])
        self._examples = Examples(Party(held_out=False), seed)

    def gradient(self, weights: Weights) -> Weights:
        batch = [self._examples.draw() for _ in range(BATCH)]
        self._student.weights = weights
        own = self._student.scores(np.concatenate([self._inputs(each.heard) for each in batch]))
        taught = self._teacher.scores(np.concatenate([self._inputs(each.clean) for each in batch]))
        edges = np.cumsum([len(each.heard) // FRAME for each in batch])[:-1]
        error = self._mmi(batch, np.split(own, edges), np.split(taught, edges))
        error += LIKE_THE_TEACHER * (softmax(own, axis=1) - softmax(taught, axis=1))
        error[np.abs(error) < 1e-6] = 0  # denormal numbers are very slow
        return self._student.gradient(error)

    def _mmi(self, batch: list[Example], own: list[np.ndarray], taught: list[np.ndarray]) -> np.ndarray:
        """Where there is no text, what the teacher hears stands for it."""
        unknown = [scores for each, scores in zip(batch, taught, strict=True) if not each.sequences]
        free = self._loop.occupancy(own + unknown)
        guessed = iter(free[len(batch) :])
        wanted = [
            self._aligned((student + teacher) / 2, each.sequences) if each.sequences else next(guessed)
            for each, student, teacher in zip(batch, own, taught, strict=True)
        ]
        return np.nan_to_num(np.concatenate(free[: len(batch)]) - np.concatenate(wanted))  # a text may not fit

    def _aligned(self, scores: np.ndarray, sequences: list[bytes]) -> np.ndarray:
        return max((aligned(scores, each, self._outputs) for each in sequences), key=lambda found: found[1])[0]

    def _inputs(self, sound: np.ndarray) -> np.ndarray:
        rows = mfcc(sound)
        return self._teacher.inputs(rows, self._ivectors.of(rows))


def _outputs(folder: Path) -> np.ndarray:
    return phone_outputs((folder / "am" / "final.mdl").read_bytes(), (folder / "graph" / "HCLr.fst").read_bytes())


_lessons = cache(Lessons)


def _gradient(weights: Weights, seed: int) -> Weights:
    return _lessons(find_vosk(), seed).gradient(weights)


def save(path: Path, folder: Path, weights: Weights) -> None:
    model, stored = (folder / "am" / "final.mdl").read_bytes(), {}
    for name, published in Network(model).weights.items():
        if (change := KEPT * (weights[name] - published)).any():
            step = change.std() / STEPS_A_SPREAD
            stored |= {name: np.round(change / step).clip(-127, 127).astype(np.int8), f"{name}.step": step}
    np.savez_compressed(path, checksum=zlib.crc32(model), outputs=_outputs(folder), **stored)


def adapt(path: Path, steps: int) -> None:
    folder = find_vosk()
    network = Network((folder / "am" / "final.mdl").read_bytes())
    adam = Adam(network)
    with ExitStack() as stack:
        workers = [stack.enter_context(ProcessPoolExecutor(1)) for _ in range(WORKERS)]  # each keeps to its own seed
        for step in range(steps):
            pending = [worker.submit(_gradient, network.weights, seed) for seed, worker in enumerate(workers)]
            found = [each.result() for each in pending]
            rate = LEARNING_RATE * min((step + 1) / 20, 1.02 - step / steps)
            adam.step({name: sum(each[name] for each in found) for name in found[0]}, rate)
            print(f"step {step + 1} of {steps}", end="\r", flush=True)
    save(path, folder, network.weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    adapt(FITTED / "network.npz", parser.parse_args().steps)


if __name__ == "__main__":
    main()
