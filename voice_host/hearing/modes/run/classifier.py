"""Two log-linear models for a stretch of a run: whether it is an attempt at all, and if so whether at that answer.

`training.classifier.runs` finds their weights. Odds are natural logs.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.results import NOISE, Features, NBest, Stretch, TextScore
from voice_host.hearing.language.asides import fillers, lead_ins
from voice_host.hearing.language.wordings import Side, kind_of
from voice_host.hearing.modes.setting import Setting, clipped, weigh
from voice_host.words.dictionary import dictionary

SMALL_TALK_ZIPF = 5.3  # words this common are lead-ins and cries, not tries at an answer
JOINED_S = 0.15  # words of one sentence are seldom further apart
WORDED_S = 0.45
LONGEST_SENTENCE_S = 1.5  # that counts for more than a shorter one
SIGNS_OF_AN_ANSWER = ("offer", "triumph", "closing", "hedge")
FADES_IN_S = 2.5
BESIDE_S = (0.06, 0.24)
_USUAL_PRIOR = -6.0


@dataclass(frozen=True)
class RunWeights:
    fits: Features
    attempt: Features

    def odds(self, features: Features) -> tuple[float, float]:
        """That it is its best answer, and that it is an attempt. However plain an attempt, it still has to fit."""
        fits, attempt = weigh(features, self.fits), weigh(features, self.attempt)
        return -float(np.logaddexp.reduce([-fits, -attempt, -fits - attempt])), attempt


@cache
def fitted(labels: str) -> RunWeights:
    """For the engines that gave the evidence: their labels, joined by "+". An adapter makes no difference."""
    return RunWeights(**json.loads((FITTED / "run-weights.json").read_text())[labels.replace("adapted-", "")])


def is_small(text: str) -> bool:
    return all(dictionary().zipf(word) >= SMALL_TALK_ZIPF or word in fillers(cries=True) for word in text.split())


def is_talk(nbest: NBest) -> bool:
    """Whether it reads as part of a sentence, and not as an answer, a stray word or a lead-in."""
    led_in = nbest.talk in lead_ins() or nbest.talk in fillers(cries=True)
    return nbest.best < 0 and bool(nbest.talk) and not led_in and (" " in nbest.talk or is_small(nbest.talk))


def runs_on(utterance: Utterance, stretch: Stretch) -> float:
    """From 0 to 1: how far speech at its own level follows it at once."""
    return _speech_like(utterance, stretch, stretch.end_s + BESIDE_S[0], stretch.end_s + BESIDE_S[1])


def place_features(
    utterance: Utterance, earlier: Sequence[Stretch], stretch: Stretch, after: Stretch | None
) -> Features:
    """Answers come among answers, with gaps between them. A word of a sentence is joined to other talk."""
    lately = [(each.nbest, math.exp((each.end_s - stretch.start_s) / FADES_IN_S)) for each in earlier]
    features = {
        "answers_lately": min(sum(share for nbest, share in lately if nbest.best > 2), 1.5),
        "others_lately": min(sum(share for nbest, share in lately if nbest.best < 0), 3) ** 0.5,
        "ends_a_sentence": min(_unbroken_talk_s(earlier, stretch), LONGEST_SENTENCE_S),
        "runs_on": runs_on(utterance, stretch),
        "runs_in": _speech_like(utterance, stretch, stretch.start_s - BESIDE_S[1], stretch.start_s - BESIDE_S[0]),
    }
    beside: dict[Side, Stretch | None] = {"before": earlier[-1] if earlier else None, "after": after}
    for side, other in beside.items():
        gap_s = max(other.start_s - stretch.end_s, stretch.start_s - other.end_s, 0) if other else math.inf
        talk = bool(other and is_talk(other.nbest))
        features[f"joined_{side}"] = math.exp(-gap_s / JOINED_S)
        features[f"joined_to_talk_{side}"] = talk * math.exp(-gap_s / JOINED_S)
        features[f"joined_to_answer_{side}"] = bool(other and other.nbest.best > 2) * math.exp(-gap_s / JOINED_S)
        features |= wording_features(other.nbest.talk if other else "", side, gap_s)
    features["amid_talk"] = features["joined_to_talk_before"] * features["joined_to_talk_after"]
    return features


def _unbroken_talk_s(earlier: Sequence[Stretch], stretch: Stretch) -> float:
    """That leads up to it. A wording is brief, and a run has gaps or other answers."""
    start_s = stretch.start_s
    for each in reversed(earlier):
        if start_s - each.end_s > JOINED_S or each.nbest.best > 2:
            break
        start_s = each.start_s
    return stretch.start_s - start_s


def wording_features(neighbour: str, side: Side, gap_s: float) -> Features:
    """Talk such as "how about" is a sign of an answer. Any conversation is full of "oh", "right" and "I think"."""
    is_a_sign = kind_of(neighbour, side) in SIGNS_OF_AN_ANSWER and " " in neighbour
    return {f"wording_{side}": is_a_sign * math.exp(-gap_s / WORDED_S)}


def sound_features(nbest: NBest, setting: Setting, priors: Mapping[str, float]) -> Features:
    margin, words = clipped(nbest.best, -12, 10), nbest.talk.split()
    rival = max((each for text, each in nbest.margins.items() if text[0] != nbest.text[0]), default=-math.inf)
    return setting.features | {
        "margin": margin,
        "margin_in_quiet": clipped(margin, -6, 2) * setting.features["quiet"],
        "margin_over_talk": max(margin, 0),
        "lead": clipped(margin - rival, 0, 5),
        "brief": clipped(0.4 - setting.length_s, 0, 1),
        "long": clipped(setting.length_s - 0.9, 0, 1),
        "prior": clipped(priors.get(nbest.text, _USUAL_PRIOR), -12, -3) - _USUAL_PRIOR,
        "letters": min(len(nbest.text), 9) ** 0.5,
        "common": clipped(dictionary().zipf(nbest.text), 2, 6),
        "everyday": clipped(dictionary().zipf(nbest.text) - 4.8, 0, 1.5),
        "everyday_talk": clipped(min(map(dictionary().zipf, words), default=0) - 4.8, 0, 1.5),
        "same_as_talk": nbest.text == nbest.talk,
        "no_words": not words,
        "small_words": bool(words) and is_small(nbest.talk),
        "two_words": len(words) >= 2,
        "more_words": clipped(len(words) - 2, 0, 2),
    }


def check_features(
    first: NBest,
    rescored: NBest,
    scores: Mapping[str, TextScore],
    written: tuple[str, float],
    *,
    written_is_answer: bool,
) -> Features:
    """From a rescorer, which also wrote the sound down and scored that."""
    (text, own), liked = written, scores[rescored.text]
    return {
        "first_margin": clipped(first.best, -12, 10),
        "same_letter": first.text[:1] == rescored.text[:1],
        "written_is_answer": written_is_answer,
        "written_small_words": is_small(text),
        "written_more_words": clipped(len(text.split()) - len(rescored.text.split()), 0, 2),
        "written_over_answer": clipped(own - liked.total, 0, 10),
        "sure_of_another": clipped(own + 5, 0, 5) * (not written_is_answer),
        "whisper": clipped(liked.total, -14, 0),
        "whisper_tokens": min(liked.tokens, 5),
        "noise_over_answer": clipped(scores[NOISE].total - liked.total, -6, 6),
    }


def _speech_like(utterance: Utterance, stretch: Stretch, start_s: float, end_s: float) -> float:
    if start_s >= utterance.end_s or end_s <= utterance.start_s:
        return 0.0
    peak_db = utterance.steps_between(stretch.start_s, stretch.end_s)[:, 0].max()
    level_db, at_table, _ = utterance.steps_between(start_s, end_s).T
    return float(np.mean(np.clip((level_db - peak_db + 16) / 10, 0, 1) * (at_table > 0)))
