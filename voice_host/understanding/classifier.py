"""The chance of each label, from n-grams and, where it is installed, from the sentence model as well."""

from functools import cache
from pathlib import Path

import numpy as np

from voice_host.models import find_sentence_model
from voice_host.understanding.encoder import SentenceEncoder
from voice_host.understanding.features import ngram_weight, ngrams
from voice_host.understanding.intents import Intent, QuestionKind

WEIGHTS = Path(__file__).parent / "fitted" / "intents.npz"

Label = tuple[Intent, QuestionKind | None]


def parse_label(text: str) -> Label:
    intent, _, question = text.partition(" @ ")
    return Intent(intent), QuestionKind(question) if question else None


class IntentClassifier:
    def __init__(self, encoder: SentenceEncoder | None = None) -> None:
        with np.load(WEIGHTS) as stored:
            self._fitted = dict(stored)
        self._encoder = encoder
        self._labels = [parse_label(str(label)) for label in self._fitted["labels"]]
        self._rows = {ngram: row for row, ngram in enumerate(self._fitted.pop("ngrams").tobytes().decode().split("\n"))}

    def chances(self, line: str) -> dict[Label, float]:
        """For a line in `normalise`d shape, before anything is known of the moment."""
        fitted = self._fitted
        found = sorted(ngrams(line))
        values = np.array([ngram_weight(ngram) for ngram in found])
        known = [at for at, ngram in enumerate(found) if ngram in self._rows]
        # Unseen n-grams count towards the length, so a line that is mostly strange scores low everywhere.
        sums = values[known] @ fitted["ngram_weights"][[self._rows[found[at]] for at in known]]
        margins = sums * fitted["ngram_step"] / np.linalg.norm(values) + fitted["ngram_bias"]
        if self._encoder is None:
            logits = fitted["scale_alone"][0] * margins
        else:
            logits = fitted["scale_together"] @ [margins, self._encoder.scores(line)]
        odds = np.exp(logits - logits.max())
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))


@cache
def ngram_classifier() -> IntentClassifier:
    """Needs nothing downloaded."""
    return IntentClassifier()


@cache
def installed_classifier() -> IntentClassifier:
    """The best that this machine can run. Raises `HostError` if the sentence model is there but damaged."""
    folder = find_sentence_model()
    return IntentClassifier(SentenceEncoder(folder)) if folder else ngram_classifier()
