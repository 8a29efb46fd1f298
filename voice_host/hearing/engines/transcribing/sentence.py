"""A transcriber's best few sentences, when it has been told whose names to expect."""

import math
from collections.abc import Sequence

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing.engines.results import best_first
from voice_host.hearing.engines.transcribing.transcriber import Transcriber
from voice_host.hearing.language.sentences import prompt_for
from voice_host.hearing.messages import Expectation
from voice_host.words.text import spoken

BEAM = 6
MOST_TOKENS = 28
WEIGHT = 1.5  # beside the first pass's scores


def propose(model: Transcriber, samples: Samples, expectation: Expectation, texts: tuple[str, ...]) -> dict[str, float]:
    prompt, scores = prompt_for(expectation), dict[str, float]()
    for written, score in model.transcribe(samples, count=BEAM, most_tokens=MOST_TOKENS, prompt=prompt):
        if text := spoken(written):
            scores[text] = float(np.logaddexp(score, scores.get(text, -math.inf)))
    missing = [text for text in texts if text not in scores]
    return best_first({text: WEIGHT * score for text, score in scores.items()} | align(model, samples, missing, prompt))


def align(model: Transcriber, samples: Samples, texts: Sequence[str], prompt: str) -> dict[str, float]:
    scores = model.text_scores(samples, texts, prompt=prompt)
    return {text: WEIGHT * each.total for text, each in zip(texts, scores, strict=True)}


def confidence(text: str, score: float) -> float:
    """The mean chance of each word, and of the stop."""
    return math.exp(min(score, 0.0) / WEIGHT / (len(text.split()) + 1))
