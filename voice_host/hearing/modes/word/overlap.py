"""Finds the stretches of a long utterance that may be a word called out over other people's talk."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.segmenter import STEP_S, Burst, Utterance
from voice_host.hearing.engines.protocol import Engine, TranscribeBriefly
from voice_host.hearing.language.asides import split_lead_in
from voice_host.hearing.modes.setting import Setting, clipped, setting_of
from voice_host.hearing.modes.word.classifier import Weights
from voice_host.hearing.spectra import Floats

WORD_S, SYLLABLE_S = 0.38, 0.14  # the level is averaged over these, to find a word's middle and then its ends
COMPARED_S = (2.0, 0.8)  # before and after its middle
REACH_S = (0.55, 0.65)  # likewise, the furthest that it may begin and end
FADED_DB = 6.0
MARGIN_S = 0.25  # of sound that the engines get on either side
LEAST_OTHER_TALK_S = 0.58  # less may be the rest of a remark, or the room ringing
OPENING_S = 0.3
TALK_PERCENTILE = 70
CONTEXT_S = (0.8, 0.7)  # as much talk as Whisper's adapter heard round a word


@cache
def fitted() -> dict[str, Weights]:
    """For such stretches, by the engines' labels. `training.classifier.overlap` finds them."""
    found = json.loads((FITTED / "overlap-weights.json").read_text())
    return {labels: Weights(**weights) for labels, weights in found.items()}


def loudest_stretches(
    utterance: Utterance, from_s: float, within_s: tuple[float, float]
) -> Iterator[tuple[Utterance, Setting]]:
    """Each that is louder than all round it, if its middle is `within_s`. Sound before `from_s` is left out."""
    start_s = max(utterance.start_s, from_s)
    level_db = utterance.steps_between(start_s, utterance.end_s)[:, 0]
    times_s = start_s + STEP_S * np.arange(len(level_db))
    words_db, syllables_db = _averaged(level_db, WORD_S), _averaged(level_db, SYLLABLE_S)
    for at in np.flatnonzero((within_s[0] <= times_s) & (times_s < within_s[1])):
        away_s = times_s - times_s[at]
        compared = (-COMPARED_S[0] < away_s) & (away_s < COMPARED_S[1])
        if at != np.flatnonzero(compared)[words_db[compared].argmax()]:
            continue
        near = (-REACH_S[0] < away_s) & (away_s < REACH_S[1])
        first, last = np.flatnonzero(near & (syllables_db > syllables_db[near].max() - FADED_DB))[[0, -1]]
        before, after = (compared & side for side in (times_s < times_s[first], times_s > times_s[last]))
        if (len(times_s) - (last + 1 - first)) * STEP_S < LEAST_OTHER_TALK_S:
            continue
        burst = Burst(float(times_s[first]) - STEP_S, float(times_s[last]) + SYLLABLE_S, float(level_db[near].max()))
        part = _part(utterance, burst, talk_db=float(np.percentile(level_db[before | after], TALK_PERCENTILE)))
        setting = setting_of(part, burst.start_s, burst.end_s, ())
        features = dict(setting.features)
        for name, side in (("before", before), ("after", after)):
            others_db = words_db[side & (np.abs(away_s) > WORD_S)]
            features[f"louder_than_{name}"] = clipped(float(words_db[at] - others_db.max(initial=-np.inf)), 0, 8)
            features[f"talk_{name}"] = float(np.mean(level_db[side] > words_db[at] - 15)) if side.any() else 0.0
        features["louder_than_all"] = min(features["louder_than_before"], features["louder_than_after"])
        features["opens_the_talk"] = before.sum() * STEP_S < OPENING_S
        yield part, replace(setting, features=features)


def is_in_a_sentence(part: Utterance, whole: Utterance, rescorer: Engine) -> bool:
    """An adapted transcriber passes over softer voices, but writes down the rest of a speaker's own sentence."""
    samples = whole.between(part.start_s - CONTEXT_S[0], part.end_s + CONTEXT_S[1])
    written, _ = rescorer.ask(TranscribeBriefly(samples))
    return " " in split_lead_in(written)[1]


def _averaged(level_db: Floats, seconds: float) -> Floats:
    steps = round(seconds / STEP_S)
    powers = np.convolve(np.pad(10 ** (level_db / 10), steps // 2), np.ones(steps) / steps, "valid")
    return np.asarray(10 * np.log10(powers), np.float32)


def _part(utterance: Utterance, burst: Burst, talk_db: float) -> Utterance:
    """The talk is the room that it is heard in."""
    first_s = max(utterance.offset_s, burst.start_s - MARGIN_S)
    samples, steps = (
        utterance.between(first_s, burst.end_s + MARGIN_S),
        utterance.steps_between(first_s, utterance.now_s),
    )
    room_db = max(utterance.room_db, talk_db)
    return Utterance(samples, first_s, burst.start_s, burst.end_s, burst.peak_db, room_db, (burst,), steps)
