"""Weighs a word that came with others round it: "how about bacon", "bacon, I think", "bacon! bacon!".

The first pass finds the word and its wording. A rescorer checks the word alone, and writes the whole down.
"""

import json
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from voice_host.audio import Samples
from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.protocol import Engine, Rescore, TranscribeBriefly
from voice_host.hearing.engines.results import Evidence, Features, Wording
from voice_host.hearing.language.priors import talk_prior
from voice_host.hearing.language.sentences import sentence_model
from voice_host.hearing.language.trigrams import START
from voice_host.hearing.language.wordings import pieces, word_in
from voice_host.hearing.messages import Expectation
from voice_host.hearing.modes.setting import Setting, clipped
from voice_host.hearing.modes.word.classifier import Odds, Weights
from voice_host.hearing.modes.word.rescoring import rescored, text_scores
from voice_host.words.dictionary import dictionary

LENGTHS_S = (0.4, 3.5)
FAINTEST_DB = 9.0  # above the room
BESIDE_S, ALONE_S = (0.07, 0.1), (0.25, 0.25)  # of sound before and after the word, if it has a neighbour and if not


@cache
def fitted() -> dict[str, Weights]:
    """By the engines' labels. `training.classifier.worded` finds them."""
    found = json.loads((FITTED / "worded-weights.json").read_text())
    return {labels: Weights(**weights) for labels, weights in found.items()}


def is_worth_a_search(utterance: Utterance) -> bool:
    return LENGTHS_S[0] < utterance.length_s < LENGTHS_S[1] and utterance.above_room_db > FAINTEST_DB


def checked(
    utterance: Utterance, wording: Wording, setting: Setting, odds: Odds, rescorer: Engine, answers: Collection[str]
) -> tuple[Evidence, Setting]:
    setting, word = _with_transcript(setting, utterance, wording, rescorer), _word_of(utterance, wording)
    scores = text_scores(wording.evidence, odds, rescorer, word)
    return rescored(wording.evidence, scores, rescorer, word, answers), setting


def _word_of(utterance: Utterance, wording: Wording) -> Samples:
    start_s = wording.start_s - (BESIDE_S if wording.before else ALONE_S)[0]
    end_s = wording.end_s + (BESIDE_S if wording.after or wording.twice else ALONE_S)[1]
    return utterance.between(utterance.offset_s + start_s, utterance.offset_s + end_s)


def with_wording(setting: Setting, utterance: Utterance, wording: Wording, expectation: Expectation) -> Setting:
    """`setting` is the whole utterance's."""
    found, word = wording.evidence, wording.word
    nearest = {"before": wording.before[-1:], "after": wording.after[:1]}
    features: Features = {}
    for side, said in zip(("before", "after"), (wording.before, wording.after), strict=True):
        for kind in dict.fromkeys(pieces(side).values()):
            features[f"{kind}_{side}"] = any(pieces(side)[piece] == kind for piece in nearest[side])
        features[f"more_{side}"] = clipped(len(said) - 1, 0, 3)
    word_db = utterance.steps_between(*(utterance.offset_s + at for at in (wording.start_s, wording.end_s)))[:, 0].max()
    features |= {
        "twice": wording.twice,
        "whole_question": features["opening_before"] * features["closing_after"],
        "wording_misfit": clipped(found.features["wording_misfit"], -3, 0),
        "wording_s": clipped(found.features["wording_s"], 0, 1.2),
        "far_over_talk": clipped(found.features["over_talk"], 0, 20),
        "stress": clipped(float(word_db) - utterance.peak_db, -10, 0),
        "small_word": clipped(dictionary().zipf(word) - 4.5, 0, 1.5),
        "foretold": clipped(_foretold(wording, expectation), 0, 8),
    }
    return Setting(wording.end_s - wording.start_s, setting.above_room_db, setting.features | features)


def _with_transcript(setting: Setting, utterance: Utterance, wording: Wording, rescorer: Engine) -> Setting:
    """An adapted transcriber may leave a lead-in out, so it is asked about the text with and without."""
    written, own = rescorer.ask(TranscribeBriefly(utterance.samples))
    ending = (wording.word,) * (1 + wording.twice) + wording.after
    texts = list(dict.fromkeys(" ".join(words) for words in (wording.before + ending, ending)))
    liked = max(each.total for each in rescorer.ask(Rescore(utterance.samples, texts)).values())
    features = {
        "written_as_worded": bool(word_in(written)),
        "written_with_the_word": wording.word in written.split(),
        "written_over_wording": clipped(own - liked, 0, 20),
        "sure_of_a_sentence": clipped(own + 6, 0, 6) * (not word_in(written)),
    }
    return replace(setting, features=setting.features | features)


def _foretold(wording: Wording, expectation: Expectation) -> float:
    """How much likelier the word is in table talk for those before it, as "over" is after "is it"."""
    model = sentence_model(expectation)
    _, history = model.step(START, " ".join(wording.before))
    return model.step(history, wording.word)[0] - talk_prior(wording.word)
