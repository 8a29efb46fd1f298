"""Fit the n-gram classifier, and its share beside the sentence model: python -m training.intents.fit

It needs scikit-learn and the sentence model.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import log_softmax
from sklearn.svm import LinearSVC

from training.intents.examples import examples
from voice_host.models import find_sentence_model
from voice_host.understanding.classifier import WEIGHTS
from voice_host.understanding.encoder import SentenceEncoder
from voice_host.understanding.features import ngram_weight, ngrams


def ngram_matrix(lines: list[str], sources: np.ndarray) -> tuple[list[str], csr_matrix]:
    """Keeps every word, and any other n-gram that two different training lines have."""
    found = [sorted(ngrams(line)) for line in lines]
    seen_in: dict[str, set[int]] = {}
    for source, row in zip(sources, found, strict=True):
        for ngram in row:
            seen_in.setdefault(ngram, set()).add(source)
    kept = sorted(ngram for ngram, where in seen_in.items() if len(where) > 1 or ngram[0] in "w!")
    column = {ngram: at for at, ngram in enumerate(kept)}
    cells = []
    for at, row in enumerate(found):
        length = np.linalg.norm([ngram_weight(ngram) for ngram in row])
        cells += [(ngram_weight(ngram) / length, at, column[ngram]) for ngram in row if ngram in column]
    values, rows, columns = zip(*cells, strict=True)
    return kept, csr_matrix((values, (rows, columns)), shape=(len(lines), len(kept)))


def fit(sparse: csr_matrix, labels: np.ndarray) -> LinearSVC:
    return LinearSVC(C=0.7, dual=True, tol=0.02, random_state=0).fit(sparse, labels)


def calibrate(scores: list[np.ndarray], labels: np.ndarray) -> np.ndarray:
    """The weight of each model's scores that makes held-out lines likeliest."""
    stacked = np.stack(scores, axis=-1).astype(float)

    def loss(scales: np.ndarray) -> float:
        return -log_softmax(stacked @ scales, axis=1)[np.arange(len(labels)), labels].mean()

    scales = minimize(loss, np.ones(len(scores))).x
    print(f"scales {scales.round(2)}: {np.mean((stacked @ scales).argmax(axis=1) == labels):.1%} of held-out labels")
    return scales


def main() -> None:
    if not (folder := find_sentence_model()):
        raise SystemExit("The sentence model is not installed: run voice-host models fetch.")
    made, encoder = examples(), SentenceEncoder(folder)
    if encoder.labels != made.names:
        raise SystemExit("The labels have changed: run python -m training.intents.adapt first.")
    (kept, sparse), labels, held = ngram_matrix(made.texts, made.sources), made.labels, made.held_out
    print(f"{len(labels)} examples, {len(kept)} n-grams")

    margins = fit(sparse[~held], labels[~held]).decision_function(sparse[held])
    logits = np.stack([encoder.scores(made.texts[at]) for at in np.flatnonzero(held)])
    scale_alone, scale_together = calibrate([margins], labels[held]), calibrate([margins, logits], labels[held])

    linear = fit(sparse, labels)
    step = np.abs(linear.coef_).max() / 127
    np.savez_compressed(
        WEIGHTS,
        labels=made.names,
        ngrams=np.frombuffer("\n".join(kept).encode(), dtype=np.uint8),
        ngram_weights=np.round(linear.coef_.T / step).astype(np.int8),
        ngram_step=step,
        ngram_bias=linear.intercept_,
        scale_alone=scale_alone,
        scale_together=scale_together,
    )


if __name__ == "__main__":
    main()
