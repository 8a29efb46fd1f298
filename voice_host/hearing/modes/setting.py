"""What tells an answer from talk whatever the engines make of it: how it stands out, and what was said before it.

Every mode that listens for answers gives these features to its classifier.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voice_host.hearing.endpointing.segmenter import Burst, Utterance, quietness
from voice_host.hearing.engines.results import Features

LATELY_S = 6.0
MOST_TALK_KEPT = 32  # sounds
SENTENCE_PAUSE_S = 0.7
AS_LOUD_DB = 4.0


def clipped(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def weigh(features: Features, weights: Features) -> float:
    return sum(weight * features.get(name, 0) for name, weight in weights.items())


@dataclass(frozen=True)
class Setting:
    length_s: float
    above_room_db: float
    features: Features


def setting_of(utterance: Utterance, start_s: float, end_s: float, talk: Iterable[Burst]) -> Setting:
    """For that part of the utterance. `talk` is the latest sounds that were no answer, filler or command, in order."""
    level_db, at_table, speech = utterance.steps_between(start_s, end_s).T
    peak_db = float(level_db.max())
    shares, above_room_db = 10 ** ((level_db - peak_db) / 20), peak_db - utterance.room_db
    lately = [each for each in talk if start_s - LATELY_S < each.end_s and each.start_s < start_s]
    pause_s = max(0.0, start_s - lately[-1].end_s) if lately else math.inf
    # A sentence dies away towards its last word, while somebody who has thought of an answer speaks up.
    louder_db = peak_db - max((each.peak_db for each in lately), default=peak_db)
    as_loud = [each for each in lately if each.peak_db > peak_db - AS_LOUD_DB]
    softer = clipped((peak_db - lately[-1].peak_db) / (2 * AS_LOUD_DB), 0, 1) if lately else 0.0
    noisy = clipped((22 - above_room_db) / 12, 0, 1)
    just_before = math.exp(-pause_s / SENTENCE_PAUSE_S)
    features = {
        "always": 1,
        "faint": clipped(16 - above_room_db, 0, 9),
        "noisy": noisy,
        "quiet": quietness(above_room_db),
        "at_table": float(np.average(at_table.clip(-3, 6), weights=shares)),
        "at_table_most": clipped(float(at_table.max()), 0, 7),
        "speech": float(np.average(speech.clip(-6, 5), weights=shares)),
        "talk_just_before": just_before,
        "soft_talk_just_before": just_before * softer,
        "talk_just_before_in_noise": just_before * noisy,
        "talk_lately": min(sum(each.end_s - each.start_s for each in lately), 3) ** 0.5,
        "loud_talk_lately": min(sum(each.end_s - each.start_s for each in as_loud), 3) ** 0.5,
        "louder_than_talk": clipped(louder_db, -8, 8) * math.exp(-pause_s / LATELY_S),
    }
    return Setting(end_s - start_s, above_room_db, features)
