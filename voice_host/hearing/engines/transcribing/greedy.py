"""What one greedy decoding shows about other texts, which saves aligning each of them."""

import numpy as np

from voice_host.hearing.engines.results import TextScore
from voice_host.hearing.spectra import Floats

# The mean scores of a text's tokens once it has left the path, from a few tuning words.
LATER_TOKEN, LATER_STOP = -4.0, -0.1


class GreedyPath:
    def __init__(self, tokens: list[int], score: float, logits: Floats) -> None:
        """`logits` has a row for each step, and a column for each token of text."""
        self.tokens, self.score = tokens, score
        shifted = logits - logits.max(axis=1, keepdims=True)
        self._logs = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))

    def score_of(self, tokens: list[int], beam: float) -> TextScore | None:
        """For a text that ends in its stop. Scores are exact up to the token at which it leaves the path.

        The rest are estimated if it is more than `beam` behind by then. Otherwise it has to be aligned, and gets None.
        """
        known: list[float] = []
        for step, (token, logs) in enumerate(zip(tokens, self._logs, strict=False)):
            known.append(float(logs[token]))
            if tokens[: step + 1] != self.tokens[: step + 1]:
                break
        if len(known) < len(tokens) and sum(known) > self.score - beam:
            return None
        *words, stop = known + ([LATER_TOKEN] * len(tokens) + [LATER_STOP])[len(known) + 1 :]
        return TextScore(sum(words), stop, len(words))
