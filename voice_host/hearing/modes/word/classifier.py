"""Three log-linear models: which word it was, whether it fits, and whether it was an attempt at an answer.

`training.classifier.fit` finds their weights. Odds are natural logs.
"""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.segmenter import quietness
from voice_host.hearing.engines.results import NEVER, Evidence, Features, Hypothesis, TextScore, best_first
from voice_host.hearing.modes.setting import Setting, clipped, weigh
from voice_host.words.children import is_a_childs_word
from voice_host.words.dictionary import dictionary

SAID_AGAIN = 0.7  # the weight of a first try, whose mistakes the second is apt to share
LONGEST_WORD_S = 1.4
SLOW_WORD_S, PER_PHONE_S = 0.55, 0.08
LONGEST_LEAD_IN_S = 1.2  # a chain of them would explain any murmur
CUT_IN_S = 0.02  # of speech after the word
_ROUND_THE_WORD = {"lead_ins": 3, "run_on": 1, "word_s": 0.8, "small_words": 3} | {
    f"{level}_{side}": 0.8 for level in ("loud", "clear", "soft") for side in ("before", "after")
}
# In noise a second word may be the room's. In quiet it is the speaker's.
_CLEARER = ("two_words", "small_words", "clear_before", "soft_before", "clear_after", "soft_after", "written_two_words")
_BLURRED = (*_CLEARER, "over_talk", "long", "too_long", "written_as_noise", "whisper", "misfit", "speech", "lead_ins")


@dataclass(frozen=True)
class Weights:
    word: Features
    fits: Features
    attempt: Features


@cache
def fitted(labels: str) -> Weights:
    """For the engines that gave the evidence: their labels, joined by "+"."""
    return Weights(**json.loads((FITTED / "weights.json").read_text())[labels])


@dataclass(frozen=True)
class Odds:
    answers: dict[str, float]  # the chance of each, likeliest first; with `others` they add up to one
    others: dict[str, float]
    fits: float  # that the word is an answer, if it is a word
    attempt: float  # that it is a word, and neither talk nor noise
    second_try: bool = False  # weighed together with an unsure first one

    @property
    def likeliest(self) -> str:
        chances = self.answers | self.others
        return max(chances, key=chances.__getitem__, default="")

    def less(self, cost: float) -> "Odds":
        return replace(self, fits=self.fits - cost, attempt=self.attempt - cost)


def as_answer(text: str, answers: Collection[str]) -> str | None:
    """The spelling of that sound which fits."""
    return next((spelling for spelling in (text, *dictionary().homophones(text)) if spelling in answers), None)


def word_features(found: Evidence, answers: Collection[str], above_room_db: float) -> list[Features]:
    """One row a hypothesis."""
    asked = [hypothesis.text_score for hypothesis in found.hypotheses if hypothesis.text_score]
    worst = min(asked, key=lambda text_score: text_score.total, default=TextScore(0))
    best_sound, quiet = max(hypothesis.sound for hypothesis in found.hypotheses), quietness(above_room_db)

    def row(hypothesis: Hypothesis) -> Features:
        fits = hypothesis.text in answers
        text_score, zipf = hypothesis.text_score or worst, min(dictionary().zipf(hypothesis.text), 5.5)
        return hypothesis.features | {
            "only_written": hypothesis.features.get("only_written", False),
            "sound": hypothesis.sound - best_sound,
            "sound_in_quiet": (hypothesis.sound - best_sound) * quiet,
            "whisper": max(text_score.words, -30),
            "whisper_in_quiet": max(text_score.words, -30) * quiet,
            "whisper_likes": max(text_score.words, -10),
            "whisper_stop": max(text_score.stop, -10),
            "whisper_tokens": text_score.tokens,
            "not_asked": bool(asked) and not hypothesis.text_score,
            "prior": hypothesis.prior,
            "letters": min(len(hypothesis.text), 10),
            "common": zipf,
            "everyday": dictionary().is_everyday(hypothesis.text),
            "childs_word": is_a_childs_word(hypothesis.text),
            "common_and_fits": zipf * fits,
            "fits": fits,
            "fits_of_few": -found.answers_prior * fits,
        }

    return [row(hypothesis) for hypothesis in found.hypotheses]


def chances(
    found: Evidence, answers: Collection[str], above_room_db: float, weights: Features
) -> tuple[Features, Features]:
    """The chance of each answer and of each other word, with the spellings of one sound taken together."""
    scores = np.array([weigh(features, weights) for features in word_features(found, answers, above_room_db)])
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    fitting: Features = {}
    others: Features = {}
    for at in np.argsort(-shares):
        text = found.hypotheses[at].text
        answer = as_answer(text, answers)
        side, text = (fitting, answer) if answer else (others, text)
        text = next((same for same in dictionary().homophones(text) if same in side), text)
        side[text] = side.get(text, 0.0) + float(shares[at])
    return best_first(fitting), best_first(others)


def lead(chances: Features) -> float:
    """The likeliest one's share of them all."""
    return max(chances.values(), default=0) / (sum(chances.values()) + 1e-30)


def fit_features(found: Evidence, answers: Features, others: Features, setting: Setting) -> Features:
    margin = clipped(math.log((sum(answers.values()) + 1e-9) / (sum(others.values()) + 1e-9)), -12, 12)
    quiet, noisy = setting.features["quiet"], setting.features["noisy"]
    alone = max(0.0, 1 - found.features.get("soft_after", 0) / CUT_IN_S)
    return {
        "always": 1,
        "margin": margin,
        "margin_in_noise": margin * noisy,
        "quiet": quiet,
        "noisy": noisy,
        "doubt": 1 - lead(others),  # of which wrong word it would be
        "named": lead(answers),
        # In quiet a right word is plain, so a close call with one rival is suspect, unless somebody cut into it.
        "near_miss": quiet * alone * lead(others) ** 2,
        "written_fits": found.features.get("written_fits", 0),
        "written_over_word": clipped(found.features.get("written_over_word", 0), 0, 6),
    }


def word_length_s(found: Evidence, setting: Setting) -> float:
    return setting.length_s - min(found.features.get("lead_in_s", 0), LONGEST_LEAD_IN_S)


def attempt_features(found: Evidence, setting: Setting) -> Features:
    features, length_s = found.features, setting.length_s
    asked = [hypothesis.text_score for hypothesis in found.hypotheses if hypothesis.text_score]
    liked = max(asked, key=lambda text_score: text_score.total, default=TextScore(0))
    written = features.get("written_words", 1)
    row = (
        setting.features
        | _probe_features(features)
        | {
            "over_softer_talk": setting.features["talk_lately"] * max(setting.features["louder_than_talk"], 0),
            "brief": clipped(0.25 - length_s, 0, 1),
            "long": clipped(word_length_s(found, setting) - 0.8, 0, 3),
            "too_long": clipped(word_length_s(found, setting) - _longest_s(found), 0, 3),
            "over_talk": clipped(features["over_talk"], -30, 6),
            "over_talk_in_quiet": clipped(features["over_talk"], -30, 6) * quietness(setting.above_room_db),
            "over_silence": clipped(features.get("over_silence", 0), -10, 12),
            "misfit": clipped(features["misfit"], -8, 0),
            "clearness": clipped(features.get("clearness", 0), 0, 10),
            "talk_misfit": clipped(features.get("talk_misfit", 0), -4, 0) * (features["talk_words"] >= 2),
            "no_words": features["talk_words"] == 0,
            "two_words": features["talk_words"] >= 2,
            "one_word_is_better": clipped(features["over_talk"] + 3, 0, 9) * (features["talk_words"] >= 2),
            "more_words": clipped(features["talk_words"] - 2, 0, 3),
            "fewest_words": clipped(features.get("fewest_words", 0), 0, 4),
            "whisper": clipped(liked.words, -25, 0),
            "whisper_stop": clipped(liked.stop, -5, 0),
            "written_as_noise": features.get("written_as_noise", 0),
            "noise_over_word": clipped(features.get("noise_score", NEVER) - liked.total, -6, 8) + 6,
            "written_nothing": written == 0,
            "written_two_words": written >= 2,
            "written_more_words": clipped(written - 2, 0, 3),
            "written_over_word": clipped(features.get("written_over_word", 0), -3, 12) * (written >= 2),
            "written_is_candidate": features.get("written_is_candidate", 0),
        }
        | {name: clipped(features.get(name, 0), 0, most) ** 0.7 for name, most in _ROUND_THE_WORD.items()}
    )
    in_quiet = {f"{name}_in_quiet": row[name] * setting.features["quiet"] for name in _CLEARER}
    return row | in_quiet | {f"{name}_in_noise": row[name] * setting.features["noisy"] for name in _BLURRED}


def odds(
    found: Evidence, answers: Collection[str], weights: Weights, setting: Setting, first_try: Odds | None = None
) -> Odds:
    if not found.hypotheses:
        return Odds({}, {}, NEVER, NEVER)
    fitting, others = chances(found, answers, setting.above_room_db, weights.word)
    if first_try:
        fitting, others = _with_first_try(fitting, others, first_try)
    fits = weigh(fit_features(found, fitting, others, setting), weights.fits) if fitting else NEVER
    attempt = weigh(attempt_features(found, setting), weights.attempt)
    return Odds(fitting, others, fits, attempt, second_try=bool(first_try))


def _probe_features(features: Features) -> Features:
    """A probe takes a word with a lead-in for talk. The first pass's stands in for a rescorer that has none."""
    first, led_in = features.get("one_word", 0), features.get("lead_ins", 0) > 0
    probes = {"one_word": first, "rescored_one_word": features.get("rescored_one_word", first)}
    return probes | {f"{name}_led_in": odds * led_in for name, odds in probes.items()}


def _longest_s(found: Evidence) -> float:
    """That the likeliest word could take to say, if the engine counts its phones."""
    phones = max(found.hypotheses, key=lambda each: each.sound + each.prior).features.get("phones", math.inf)
    return min(LONGEST_WORD_S, SLOW_WORD_S + PER_PHONE_S * phones)


def _with_first_try(fitting: Features, others: Features, first_try: Odds) -> tuple[Features, Features]:
    """The floor leaves room for the player's having thought of another word."""
    before = first_try.answers | first_try.others
    both = {text: chance * (before.get(text, 0) + 0.02) ** SAID_AGAIN for text, chance in (fitting | others).items()}
    total = sum(both.values())
    return best_first({t: both[t] / total for t in fitting}), best_first({t: both[t] / total for t in others})
