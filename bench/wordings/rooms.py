"""The words and the rooms that these benchmarks draw on."""

import numpy as np

from bench.hearing.rooms import RATE, gain, through
from training.party import Party
from voice_host.words.categories import Category
from voice_host.words.dictionary import dictionary

USUAL_ANSWERS = 30  # of a category, that a word is drawn from
BACKGROUNDS = {"clatter": (18, 28), "babble": (14, 22), "crowd": (12, 18)}  # dB below the player
SETTLE_S, LEVEL = 3, 0.05


def usual_words(category: Category) -> list[str]:
    usual = category.usual_spoken_forms[:USUAL_ANSWERS]
    return [word for word in usual if word.isalpha() and len(word) > 3 and dictionary().zipf(word) > 3]


def in_a_room(party: Party, sound: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    start, kind = SETTLE_S * RATE, str(rng.choice(list(BACKGROUNDS)))
    heard = through(np.pad(sound, (start, RATE * 3 // 2)), party.room(rng))
    background = party.some_background(rng, kind, len(heard)) * gain(-rng.uniform(*BACKGROUNDS[kind]))
    return (LEVEL * (heard / heard[start : start + len(sound)].std() + background)).astype(np.float32)
