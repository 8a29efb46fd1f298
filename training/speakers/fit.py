"""Fit how speaker embeddings are compared, and print what each threshold would cost.

python -m training.speakers.fit FOLDER
"""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from training.speakers.sessions import Session, sessions
from voice_host.hearing import FITTED
from voice_host.hearing.messages import VoiceSample
from voice_host.hearing.speakers.voiceprints import Backend, Projection, Voiceprint, features

SHRINKAGE = (1.0, 0.05)  # of the spread within a speaker, towards its mean in every direction: embedding and spectrum
TABLES = 12  # drawn from each session
MOST_SEATS = 6


def projection(by_speaker: list[list[np.ndarray]], shrinkage: float) -> Projection:
    """Within-class covariance normalisation."""
    spread = np.cov(np.vstack([np.array(said) - np.mean(said, axis=0) for said in by_speaker]).T)
    sizes, directions = np.linalg.eigh(spread)
    return Projection(np.vstack(by_speaker).mean(axis=0), directions / np.sqrt(sizes / sizes.mean() + shrinkage))


def projections(groups: list[Session]) -> Backend:
    by_speaker: dict[str, list[VoiceSample]] = {}
    for name, samples in (each for session in groups for each in session):
        by_speaker.setdefault(name, []).extend(samples)
    embeddings = [[each.embedding / np.linalg.norm(each.embedding) for each in said] for said in by_speaker.values()]
    spectra = [[each.spectrum for each in said] for said in by_speaker.values()]
    return Backend(projection(embeddings, SHRINKAGE[0]), projection(spectra, SHRINKAGE[1]), np.zeros(0))


def trials(groups: list[Session], backend: Backend, rng: np.random.Generator):
    """Each is the features of one word at one table, and the speaker's seat, or -1 for a stranger."""
    for session in groups:
        for _ in range(TABLES):
            seats, heard = rng.choice([1, 2, 2, 3, 3, 4, 4, 4, 5, MOST_SEATS]), rng.integers(3, 8)
            people = [rng.permutation(session[at][1]) for at in rng.permutation(len(session))[: seats + 1]]
            prints = [Voiceprint(said[: min(heard, len(said) - 1)], backend) for said in people[:-1]]
            for seat, said in enumerate(people):
                for sample in said[min(heard, len(said) - 1) :][:3]:
                    yield features(sample, prints, backend), seat if seat < seats else -1


def padded(found):
    rows = np.zeros((len(found), MOST_SEATS + 1, found[0][0].shape[1]))  # the last seat is the stranger's
    empty = np.zeros(rows.shape[:2])
    for at, (each, _) in enumerate(found):
        rows[at, : len(each)], empty[at, len(each) : -1] = each, -np.inf
    return rows, empty, np.array([seat for _, seat in found])


def calibrated(rows, empty, truth) -> np.ndarray:
    def loss(weights):
        logits = rows @ weights + empty
        logs = logits - logsumexp(logits, axis=1, keepdims=True)
        right = np.arange(len(rows)), truth
        slope = np.einsum("ts,tsf->f", np.exp(logs), rows) - rows[right].sum(axis=0)
        return -logs[right].sum() + 0.02 * weights @ weights, slope + 0.04 * weights

    return minimize(loss, np.zeros(rows.shape[2]), jac=True, method="L-BFGS-B").x


def report(rows, empty, truth, weights) -> None:
    logits = rows @ weights + empty
    odds = np.stack([logits[:, at] - logsumexp(np.delete(logits, at, 1), axis=1) for at in range(MOST_SEATS)], axis=1)
    own, seated = np.arange(MOST_SEATS) == truth[:, None], np.isfinite(odds)
    for label, chosen in (("clear", rows[:, 0, 1] >= 0.6), ("noisy", rows[:, 0, 1] < 0.6)):
        neighbours, strangers = (seated & ~own & (chosen & which)[:, None] for which in (truth >= 0, truth < 0))
        for least in (-1.5, -2, -2.25, -2.5, -3):
            shares = (odds[own & chosen[:, None]] < least, odds[neighbours] >= least, odds[strangers] >= least)
            lost, neighbour, stranger = (100 * each.mean() for each in shares)
            print(f"{label}, odds {least}: lost {lost:.1f}%, neighbour {neighbour:.1f}%, stranger {stranger:.1f}%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the embeddings between runs")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    folds, rng = sessions(args.folder), np.random.default_rng(0)
    # The weights are fitted on speakers whom the projection has not heard.
    held_out = padded([each for one, other in (folds, folds[::-1]) for each in trials(one, projections(other), rng)])
    backend = replace(projections([*folds[0], *folds[1]]), weights=calibrated(*held_out))
    report(*held_out, backend.weights)
    parts = {name: asdict(getattr(backend, name)) for name in ("embedding", "spectrum")}
    small = {f"{name}.{key}": each.astype(np.float16) for name, part in parts.items() for key, each in part.items()}
    np.savez_compressed(FITTED / "speakers.npz", **small, weights=backend.weights.astype(np.float32))


if __name__ == "__main__":
    main()
