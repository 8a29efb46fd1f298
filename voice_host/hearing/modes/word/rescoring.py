"""Puts a word's likeliest readings to a second engine."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace

from voice_host.audio import Samples
from voice_host.hearing.engines.protocol import DetectNoise, DetectWord, Engine, Rescore, TranscribeBriefly
from voice_host.hearing.engines.results import NOISE, Evidence, Hypothesis, TextScore, best_first
from voice_host.hearing.language.asides import split_lead_in
from voice_host.hearing.language.priors import full_prior
from voice_host.hearing.modes.rescoring import BEAM
from voice_host.hearing.modes.word import classifier
from voice_host.words.dictionary import dictionary

RESCORED = (4, 3)  # answers and other words
FAR_BEHIND = 0.01  # of the chance of the best on its side
ESTIMATE_WEIGHT = 0.5  # about what the classifier gives the rescorer
PER_TOKEN = 1.5  # the rescorer holds a text's length against it, which the first pass has already done
OVERRULING = 2.0  # what the rescorer must prefer an answer by, for each unit of a rival's margin and one more


def text_scores(
    found: Evidence, odds: classifier.Odds, engine: Engine, samples: Samples, rival: str = ""
) -> dict[str, TextScore]:
    """An adapted engine estimates every hypothesis at no cost, which shows the few that are worth scoring exactly."""
    texts = [each.text for each in found.hypotheses]
    estimates = engine.ask(Rescore(samples, texts, beam=-math.inf)) if engine.adapted else {}
    shortlist = [*filter(None, [rival]), NOISE]
    for side, count in zip((odds.answers, odds.others), RESCORED, strict=True):
        hopes = {
            t: chance * math.exp(ESTIMATE_WEIGHT * estimates.get(t, TextScore(0)).total) for t, chance in side.items()
        }
        shortlist += [text for text in best_first(hopes, count) if hopes[text] >= FAR_BEHIND * max(hopes.values())]
    return estimates | engine.ask(Rescore(samples, shortlist, BEAM))


def rescored(
    found: Evidence, scores: Mapping[str, TextScore], engine: Engine, samples: Samples, answers: Collection[str]
) -> Evidence:
    """With the rescorer's scores, and features from what it would write unasked."""
    hypotheses = tuple(replace(each, text_score=scores.get(each.text)) for each in found.hypotheses)
    text, score = engine.ask(TranscribeBriefly(samples))
    words = split_lead_in(text)[1].split()
    lone = max((each.text_score.total for each in hypotheses if each.text_score), default=score)
    features = {
        "noise_score": scores[NOISE].total,
        "written_as_noise": not engine.adapted and engine.ask(DetectNoise(samples)),  # or else its score tells
        "written_words": len(words),
        "written_over_word": score - lone,
        "written_is_candidate": any(each.text == "".join(words) for each in hypotheses),
        "written_fits": "".join(words) in answers,
    }
    if (one_word := engine.ask(DetectWord(samples))) is not None:
        features["rescored_one_word"] = one_word
    if len(words) == 1 and words[0] in dictionary() and not features["written_is_candidate"]:
        hypotheses += (_only_written(words[0], found, engine.ask(Rescore(samples, words, BEAM))[words[0]]),)
    return replace(found, hypotheses=hypotheses, features=found.features | features)


def _only_written(word: str, found: Evidence, score: TextScore) -> Hypothesis:
    """The first pass did not think of it, so it matches about as well as the middling words that it did think of."""
    like = sorted(found.hypotheses, key=lambda each: each.sound)[len(found.hypotheses) // 2]
    return Hypothesis(word, full_prior(word), like.sound, like.features | {"only_written": True}, score)


def overrules(found: Evidence, scores: Mapping[str, TextScore], answer: str, rival: str) -> bool:
    """Whether an answer stands against the first pass's command or stock cry: "concern" is no "I challenge"."""
    if answer not in scores or rival not in scores:
        return False
    liking = {text: scores[text].total + PER_TOKEN * scores[text].tokens for text in (answer, rival)}
    return liking[answer] - liking[rival] > OVERRULING * (found.rival_margin + 1)
