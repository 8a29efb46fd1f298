"""Puts a word's likeliest readings to a second engine."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import replace

from voice_host.audio import Samples
from voice_host.hearing.engines.protocol import DetectNoise, Engine, Rescore, TranscribeBriefly
from voice_host.hearing.engines.results import NOISE, Evidence, TextScore
from voice_host.hearing.language.asides import split_lead_in
from voice_host.hearing.modes.rescoring import BEAM
from voice_host.hearing.modes.word import classifier

RESCORED = {False: (4, 3), True: (6, 5)}  # answers and other words, by whether the rescorer is adapted
FAR_BEHIND = {False: 0.01, True: 0.002}  # of the chance of the best on its side
PER_TOKEN = 1.5  # the rescorer holds a text's length against it, which the first pass has already done
OVERRULING = 2.0  # what the rescorer must prefer an answer by, for each unit of a rival's margin and one more


def worth_rescoring(odds: classifier.Odds, *, adapted: bool) -> list[str]:
    return [
        text
        for side, count in zip((odds.answers, odds.others), RESCORED[adapted], strict=True)
        for text in itertools.islice(side, count)
        if side[text] >= FAR_BEHIND[adapted] * max(side.values())
    ]


def rescored(
    found: Evidence, engine: Engine, samples: Samples, texts: list[str], answers: Collection[str]
) -> tuple[Evidence, dict[str, TextScore]]:
    """With the rescorer's scores for those texts, and features from what it would write unasked."""
    scores = engine.ask(Rescore(samples, [*texts, NOISE], BEAM))
    hypotheses = tuple(replace(each, text_score=scores.get(each.text)) for each in found.hypotheses)
    text, score = engine.ask(TranscribeBriefly(samples))
    words = split_lead_in(text)[1].split()
    lone = max((each.text_score.total for each in hypotheses if each.text_score), default=score)
    features = {
        "noise_score": scores[NOISE].total,
        "written_as_noise": scores[NOISE].total > score if engine.adapted else engine.ask(DetectNoise(samples)),
        "written_words": len(words),
        "written_over_word": score - lone,
        "written_is_candidate": any(each.text == "".join(words) for each in hypotheses),
        "written_fits": "".join(words) in answers,
    }
    return replace(found, hypotheses=hypotheses, features=found.features | features), scores


def overrules(found: Evidence, scores: Mapping[str, TextScore], answer: str, rival: str) -> bool:
    """Whether an answer stands against the first pass's command or stock cry: "concern" is no "I challenge"."""
    if answer not in scores or rival not in scores:
        return False
    liking = {text: scores[text].total + PER_TOKEN * scores[text].tokens for text in (answer, rival)}
    return liking[answer] - liking[rival] > OVERRULING * (found.rival_margin + 1)
