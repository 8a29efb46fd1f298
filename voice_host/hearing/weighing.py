"""Turns evidence into odds, with the weights that `bench.hearing.fit` found. Odds are natural logs."""

import json
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_host.hearing.acoustics import FITTED
from voice_host.hearing.evidence import NEVER, Candidate, Evidence
from voice_host.hearing.repertoire import best_first
from voice_host.hearing.transcriber import Opinion
from voice_host.words.dictionary import dictionary

Cues = dict[str, float]

TRIMMED = "-trimmed"
SAID_AGAIN = 0.7  # the weight of a first try, whose mistakes the second is apt to share
WRITTEN_AS_NOISE = -2.5  # of doubtful tuning sounds, Whisper says so of most noises and of one word in fifteen
_SURROUNDINGS = {"lead_ins": 3, "run_on": 1, "word_s": 0.8, "small_words": 3} | {
    f"{level}_{side}": 0.8 for level in ("loud", "clear", "soft") for side in ("before", "after")
}


@dataclass(frozen=True)
class Weights:
    word: Cues
    fits: Cues
    attempt: Cues


@cache
def fitted(ears: str) -> Weights:
    """For "vosk", "whisper" or "both". The last two end in TRIMMED for a Whisper model that has trims."""
    return Weights(**json.loads((FITTED / "weights.json").read_text())[ears])


@dataclass(frozen=True)
class Odds:
    answers: dict[str, float]  # the chance of each, likeliest first; with `others` they add up to one
    others: dict[str, float]
    fits: float  # that the word is an answer, if it is a word
    attempt: float  # that it is a word, and neither talk nor noise


def as_answer(text: str, answers: Collection[str]) -> str | None:
    """The spelling of that sound which fits (TTB-21)."""
    return next((spelling for spelling in (text, *dictionary().homophones(text)) if spelling in answers), None)


def word_cues(found: Evidence, answers: Collection[str], above_room_db: float) -> list[Cues]:
    """One row a candidate."""
    asked = [candidate.opinion for candidate in found.candidates if candidate.opinion]
    worst = min(asked, key=lambda opinion: opinion.total, default=Opinion(0))
    best_sound, quiet = max(candidate.sound for candidate in found.candidates), quietness(above_room_db)

    def cues(candidate: Candidate) -> Cues:
        fits = candidate.text in answers
        opinion, zipf = candidate.opinion or worst, min(dictionary().zipf(candidate.text), 5.5)
        return candidate.cues | {
            "sound": candidate.sound - best_sound,
            "sound_in_quiet": (candidate.sound - best_sound) * quiet,
            "whisper": opinion.words,
            "whisper_in_quiet": opinion.words * quiet,
            "whisper_likes": max(opinion.words, -10),
            "whisper_stop": opinion.stop,
            "whisper_tokens": opinion.tokens,
            "not_asked": bool(asked) and not candidate.opinion,
            "prior": candidate.prior,
            "letters": min(len(candidate.text), 10),
            "common": zipf,
            "common_and_fits": zipf * fits,
            "fits": fits,
            "fits_of_few": -found.answers_prior * fits,
        }

    return [cues(candidate) for candidate in found.candidates]


def chances(found: Evidence, answers: Collection[str], above_room_db: float, weights: Cues) -> tuple[Cues, Cues]:
    """The chance of each answer and of each other word, with the spellings of one sound taken together."""
    scores = np.array([weigh(cues, weights) for cues in word_cues(found, answers, above_room_db)])
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    fitting: Cues = {}
    others: Cues = {}
    for at in np.argsort(-shares):
        text = found.candidates[at].text
        answer = as_answer(text, answers)
        side, text = (fitting, answer) if answer else (others, text)
        text = next((same for same in dictionary().homophones(text) if same in side), text)
        side[text] = side.get(text, 0.0) + float(shares[at])
    return best_first(fitting), best_first(others)


def fit_cues(answers: Cues, others: Cues, above_room_db: float) -> Cues:
    margin = _clipped(math.log((sum(answers.values()) + 1e-9) / (sum(others.values()) + 1e-9)), -12, 12)
    doubt = 1 - max(others.values(), default=0) / (sum(others.values()) + 1e-9)  # of which wrong word it would be
    return {"always": 1, "margin": margin, "quiet": quietness(above_room_db), "doubt": doubt}


def attempt_cues(found: Evidence, above_room_db: float, length_s: float) -> Cues:
    cues = found.cues
    asked = [candidate.opinion for candidate in found.candidates if candidate.opinion]
    liked = max(asked, key=lambda opinion: opinion.total, default=Opinion(0))
    written = cues.get("written_words", 1)
    return {
        "always": 1,
        "faint": _clipped(16 - above_room_db, 0, 9),
        "quiet": quietness(above_room_db),
        "brief": _clipped(0.25 - length_s, 0, 1),
        "long": _clipped(length_s - cues.get("lead_in_s", 0) - 0.8, 0, 3),
        "much_else": _clipped(cues.get("soft_before", 0) + cues.get("soft_after", 0) - 0.6, 0, 1),
        "voice": cues["voice"],
        "voice_most": cues["voice_most"],
        "over_talk": _clipped(cues["over_talk"], -30, 6),
        "over_talk_in_quiet": _clipped(cues["over_talk"], -30, 6) * quietness(above_room_db),
        "over_silence": _clipped(cues.get("over_silence", 0), -10, 12),
        "misfit": _clipped(cues["misfit"], -8, 0),
        "clearness": _clipped(cues.get("clearness", 0), 0, 10),
        "talk_misfit": _clipped(cues.get("talk_misfit", 0), -4, 0) * (cues["talk_words"] >= 2),
        "no_words": cues["talk_words"] == 0,
        "two_words": cues["talk_words"] >= 2,
        "one_word_is_better": _clipped(cues["over_talk"] + 3, 0, 9) * (cues["talk_words"] >= 2),
        "more_words": _clipped(cues["talk_words"] - 2, 0, 3),
        "fewest_words": _clipped(cues.get("fewest_words", 0), 0, 4),
        "whisper": _clipped(liked.words, -25, 0),
        "whisper_stop": _clipped(liked.stop, -5, 0),
        "written_nothing": written == 0,
        "written_two_words": written >= 2,
        "written_more_words": _clipped(written - 2, 0, 3),
        "written_over_word": _clipped(cues.get("written_over_word", 0), -3, 12) * (written >= 2),
        "written_is_candidate": cues.get("written_is_candidate", 0),
    } | {name: _clipped(cues.get(name, 0), 0, most) ** 0.7 for name, most in _SURROUNDINGS.items()}


def weigh(cues: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weight * cues.get(name, 0) for name, weight in weights.items())


def odds(
    found: Evidence,
    answers: Collection[str],
    weights: Weights,
    above_room_db: float,
    length_s: float,
    first_try: Odds | None = None,
) -> Odds:
    if not found.candidates:
        return Odds({}, {}, NEVER, NEVER)
    fitting, others = chances(found, answers, above_room_db, weights.word)
    if first_try:
        fitting, others = _with_first_try(fitting, others, first_try)
    fits = weigh(fit_cues(fitting, others, above_room_db), weights.fits) if fitting else NEVER
    attempt = weigh(attempt_cues(found, above_room_db, length_s), weights.attempt)
    return Odds(fitting, others, fits, attempt + WRITTEN_AS_NOISE * found.cues.get("written_as_noise", 0))


def _with_first_try(fitting: Cues, others: Cues, first_try: Odds) -> tuple[Cues, Cues]:
    """GEN-8. The floor leaves room for the player's having thought of another word."""
    before = first_try.answers | first_try.others
    both = {text: chance * (before.get(text, 0) + 0.02) ** SAID_AGAIN for text, chance in (fitting | others).items()}
    total = sum(both.values())
    return best_first({t: both[t] / total for t in fitting}), best_first({t: both[t] / total for t in others})


def quietness(above_room_db: float) -> float:
    """From 0 at a noisy table to 1 in a silent room."""
    return _clipped((above_room_db - 22) / 18, 0, 1)


def _clipped(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)
