"""Words said alone, and the talk and noise that are most easily taken for them."""

from random import Random

import numpy as np
import soxr

from bench.hearing.rooms import RATE, faster, gain, pick, unit
from training.party import Party
from training.recordings import Recording, clause, evenly
from training.whisper.examples import Examples
from voice_host.hearing.language.asides import lead_ins

WORDS = {"word": 0.26, "synthetic word": 0.14, "foreign word": 0.06}
OTHERS = {
    "remark": 0.06,
    "synthetic remark": 0.07,
    "acted remark": 0.12,
    "synthetic request": 0.02,
    "clause": 0.09,
    "stress": 0.07,
    "two words": 0.06,
    "noise": 0.025,
    "background": 0.025,
}
SHARES = WORDS | OTHERS
SENTENCES = {"acted": 0.45, "talk": 0.4, "dialogue": 0.15}  # that a clause or a stress is cut from
WORDS_CUT_INTO, OTHERS_CUT_INTO = 0.2, 0.06
LONGEST_FOREIGN_WORD_S, LONGEST_REMARK_S, LONGEST_S = 0.9, 1.4, 2.2
ACTED_RATE, NARROWED = 11025, 0.25  # some of every kind lose their high notes, lest that become a sign of talk


class ProbeExamples(Examples):
    """In the same rooms as Whisper's. None has a lead-in, which only its words tell from a remark."""

    def __init__(self, party: Party, seed: int) -> None:
        super().__init__(party, seed)
        real, synthetic = party.real, party.synthetic
        toys = [each for each in real["foreign"] if not each.speaker.startswith("stamps")]  # those have an article
        groups = {
            "word": real["word"],
            "synthetic word": synthetic["word"],
            "foreign word": _shorter(toys, LONGEST_FOREIGN_WORD_S),
            "remark": _not_led_in(real["remark"]),
            "synthetic remark": _not_led_in(synthetic["remark"]),
            "acted remark": _shorter(real["acted"], LONGEST_REMARK_S),
            "synthetic request": _not_led_in(synthetic["request"]),
        }
        groups |= {kind: [r for r in real[kind] if len(r.samples) > LONGEST_REMARK_S * RATE] for kind in SENTENCES}
        self._sources = {kind: evenly(Random(seed), group) for kind, group in groups.items()}

    def labelled(self) -> tuple[np.ndarray, bool]:
        """A sound, and whether it is one word."""
        rng = self._rng
        kind = str(rng.choice(list(SHARES), p=list(SHARES.values())))
        if kind == "background":
            source = pick(rng, ("crowd", "babble", "television", "television", "clatter"))
            return self._party.some_background(rng, source, self._samples(0.6, 1.5)), False
        sound = self._dry(kind)
        if not RATE / 10 < len(sound) < LONGEST_S * RATE:
            return self.labelled()
        if rng.random() < NARROWED:
            sound = soxr.resample(soxr.resample(sound, RATE, ACTED_RATE), ACTED_RATE, RATE)
        heard = self._in_a_room(unit(faster(sound, float(np.exp(rng.normal(0.04, 0.1))))))
        if kind == "stress":  # as the search for a word over talk cuts it out
            loudest = int(np.convolve(heard[::160] ** 2, np.ones(30), "same").argmax()) * 160
            heard = heard[max(0, loudest - self._samples(0.4, 0.7)) : loudest + self._samples(0.45, 0.8)]
        return heard, kind in WORDS

    def _dry(self, kind: str) -> np.ndarray:
        rng = self._rng
        if kind == "noise":
            return self._party.noise(rng)
        if kind in ("clause", "stress"):
            sentence = next(self._sources[rng.choice(list(SENTENCES), p=list(SENTENCES.values()))]).sound
            return clause(sentence, rng, rng.uniform(0.4, 1.5) if kind == "clause" else 1.8)
        if kind == "two words":  # so that the same voices are on both sides
            first = self._word()
            second = pick(rng, self._by_speaker[first.speaker]).sound * gain(rng.uniform(-7, 2))
            return faster(self._joined(first.sound[: int(len(first.samples) * rng.uniform(0.75, 1))], second), 1.1)
        said, rival = next(self._sources[kind]), self._word()
        if rng.random() < (WORDS_CUT_INTO if kind in WORDS else OTHERS_CUT_INTO) and rival.speaker != said.speaker:
            return self._cut_into(said.sound, rival)
        return said.sound

    def _word(self) -> Recording:
        return next(self._sources[pick(self._rng, ("word", "word", "synthetic word"))])


def _shorter(recordings: list[Recording], seconds: float) -> list[Recording]:
    return [each for each in recordings if len(each.samples) < seconds * RATE]


def _not_led_in(recordings: list[Recording]) -> list[Recording]:
    return [each for each in recordings if " " in each.text and each.text.split()[0] not in lead_ins()]
