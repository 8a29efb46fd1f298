"""Sounds as the segmenter would cut them, each with what Whisper should write for it."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

import numpy as np

from bench.hearing.rooms import RATE, coloured, faster, gain, hiss, pick, through, unit
from training.intents.examples import fillings
from training.party import Party, draw_background
from training.recordings import Recording
from training.synthetic import synthetic
from voice_host.hearing.engines.results import NOISE
from voice_host.hearing.language.sentences import prompt_for
from voice_host.hearing.messages import Expectation
from voice_host.understanding.vocabulary import first_names

# Taught on little but words, Whisper forgets how sentences go.
SHARES = {
    "word": 0.2,
    "synthetic word": 0.19,
    "led": 0.03,
    "remark": 0.04,
    "synthetic remark": 0.03,
    "several words": 0.04,
    "clause": 0.02,
    "scripted": 0.22,
    "synthetic request": 0.16,
    "noise": 0.055,
    "background": 0.015,
}
PROMPTED = {"synthetic request": 0.85, "scripted": 0.65, "clause": 0.5, "remark": 0.25, "noise": 0.2}
OTHERS_PROMPTED = 0.08
CUT_IN_ON = 0.16  # of words
LONGEST_S = 5.5
PLAYERS = 4
MOVE_WORDS = frozenset((*fillings()["MARBLE"], "ace", "king", "queen", "marble"))


@dataclass(frozen=True)
class Example:
    sound: np.ndarray
    text: str
    prompt: str


class Examples:
    def __init__(self, party: Party, seed: int) -> None:
        self._rng, self._chooser, self._party = np.random.default_rng(seed), Random(seed), party
        self._real = {kind: party.evenly(seed, kind) for kind in ("word", "remark", "clause", "scripted")}
        self._rooms = [party.room(self._rng)[: RATE // 2] for _ in range(600)]
        self._synthetic = party.synthetic | {"request": synthetic()["request"]}
        self._names = sorted(first_names())
        self._by_speaker: dict[str, list[Recording]] = defaultdict(list)
        for each in [*party.real["word"], *party.synthetic["word"]]:
            self._by_speaker[each.speaker].append(each)

    def draw(self) -> Example:
        rng = self._rng
        kind = str(rng.choice(list(SHARES), p=list(SHARES.values())))
        if kind == "background":
            source = pick(rng, ("crowd", "crowd", "babble", "clatter"))
            sound, text = self._party.some_background(rng, source, self._samples(0.6, 1.4)), NOISE
        elif kind == "noise":
            sound, text = self._in_a_room(self._party.noise(rng)), NOISE
        else:
            sound, text = self._speech(kind)
            sound = self._in_a_room(faster(sound, float(np.exp(rng.normal(0.04, 0.09)))))
        if len(sound) > LONGEST_S * RATE:
            return self.draw()
        return Example(sound, text, self._prompt(text) if rng.random() < PROMPTED.get(kind, OTHERS_PROMPTED) else "")

    def _in_a_room(self, sound: np.ndarray) -> np.ndarray:
        rng, (kind, below_db) = self._rng, draw_background(self._rng)
        before, after = self._samples(0.15, 0.35), self._samples(0.1, 0.3)
        if kind == "television" and rng.random() < 0.3:  # some of it was taken for the speaker
            before, after = before + self._samples(0, 0.5), after + self._samples(0, 0.4)
        heard = np.pad(sound + 1e-4, (before, after))
        if rng.random() < {"quiet": 0.3, "clatter": 0.8}.get(kind, 1):
            heard = through(heard, pick(rng, self._rooms))
        heard = coloured(heard, rng, 3)
        heard = heard / heard[before:-after].std() + self._party.some_background(rng, kind, len(heard)) * gain(
            -below_db
        )
        limit = rng.uniform(2.5, 20)
        return np.clip(heard + hiss(rng, len(heard), -rng.uniform(35, 65)), -limit, limit)

    def _prompt(self, text: str) -> str:
        """It names the players, and so most of the names that are said."""
        said = [word for word in text.split() if word in first_names() and self._rng.random() < 0.75]
        names = [*said, *self._chooser.sample(self._names, PLAYERS)][: self._chooser.randint(2, PLAYERS)]
        moves = ("king",) * (self._rng.random() < (0.1 if MOVE_WORDS.isdisjoint(text.split()) else 0.9))
        return prompt_for(Expectation(prefix="referee", names=tuple(sorted(names)), tokens=moves))

    def _speech(self, kind: str) -> tuple[np.ndarray, str]:
        rng, said = self._rng, self._said(kind)
        text, sound = said.text, said.sound
        if kind == "led":
            lead_ins = self._party.synthetic["lead-in"]
            lead_in = pick(rng, [each for each in lead_ins if each.speaker == said.speaker] or lead_ins)
            return self._joined(lead_in.sound * gain(rng.uniform(-5, 1)), sound), text
        if kind == "several words":
            for _ in range(rng.choice([1, 1, 1, 2])):
                more = pick(rng, self._by_speaker[said.speaker])
                text, sound = f"{text} {more.text}", self._joined(sound, more.sound * gain(rng.uniform(-7, 2)))
            return faster(sound, 1.1), text
        if kind.endswith("word") and rng.random() < CUT_IN_ON and (rival := self._said(kind)).speaker != said.speaker:
            sound = self._cut_into(sound, rival)
        return unit(sound), text

    def _cut_into(self, sound: np.ndarray, rival: Recording) -> np.ndarray:
        mixed = np.pad(rival.sound * gain(self._rng.uniform(-10, -4)), (self._samples(0.03, 0.5), len(sound)))
        mixed[: len(sound)] += sound
        return np.trim_zeros(mixed, "b")

    def _said(self, kind: str) -> Recording:
        if kind in ("led", "several words"):
            kind = "synthetic word" if self._rng.random() < 0.4 else "word"
        return next(self._real[kind]) if kind in self._real else pick(self._rng, self._synthetic[kind.split()[1]])

    def _joined(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """They may overlap a little, since a word read by itself dies away slowly."""
        start = max(0, len(first) + self._samples(-0.12, 0.15))
        joined = np.pad(second, (start, len(first)))
        joined[: len(first)] += first
        return np.trim_zeros(joined, "b")

    def _samples(self, least_s: float, most_s: float) -> int:
        return int(self._rng.uniform(least_s, most_s) * RATE)
