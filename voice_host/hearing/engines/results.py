"""What engines find in a sound, before anything is decided. Scores are natural logs."""

import math
from dataclasses import dataclass, field, replace

NEVER = -1000.0
NOISE = "(noise)"  # what an adapted transcriber writes for a sound that is no speech

Features = dict[str, float]


@dataclass(frozen=True)
class NBest:
    """Margins are natural logs of the odds against the sound's being talk."""

    margins: dict[str, float]  # of the likeliest expected texts, best first
    talk: str  # the sound as everyday words
    opening_margin: float = -math.inf  # of its being only the first word of a phrase

    @property
    def best(self) -> float:
        return max(self.margins.values(), default=-math.inf)

    @property
    def text(self) -> str:
        return next(iter(self.margins), "")

    def above(self, least: float) -> dict[str, float]:
        return {text: margin for text, margin in self.margins.items() if margin > least}

    def less(self, cost: float) -> "NBest":
        return replace(self, margins={text: margin - cost for text, margin in self.margins.items()})


def best_first(scores: dict[str, float], count: int | None = None) -> dict[str, float]:
    return dict(sorted(scores.items(), key=lambda item: -item[1])[:count])


@dataclass(frozen=True)
class Stretch:
    """One answer, or what lies between two, in a run."""

    start_s: float
    end_s: float
    nbest: NBest
    settled: bool  # more sound would not make it part of something longer


@dataclass(frozen=True)
class TextScore:
    """A transcriber's score for one text."""

    words: float
    stop: float = 0.0  # that nothing follows them
    tokens: int = 1

    @property
    def total(self) -> float:
        return self.words + self.stop


@dataclass(frozen=True)
class Hypothesis:
    text: str
    prior: float
    sound: float  # how well it matches: by its phones' scores, or by likeness to a transcript
    features: Features = field(default_factory=dict)  # more about that match
    text_score: TextScore | None = None


@dataclass(frozen=True)
class Evidence:
    """About a sound that may be one word."""

    hypotheses: tuple[Hypothesis, ...]  # the likeliest lone words, fitting or not
    answers_prior: float  # of all the answers together, among all words
    talk: str  # the sound as everyday words
    features: Features = field(default_factory=dict)  # for telling an attempt at an answer from talk and noise
    phrase: str = ""
    phrase_margin: float = NEVER  # over the best other explanation
    opening_margin: float = NEVER  # likewise, of the first words of a phrase
    aside: str = ""  # the likeliest filler, stock cry or player's name
    aside_margin: float = NEVER

    @property
    def rival_margin(self) -> float:
        return max(self.phrase_margin, self.aside_margin)


@dataclass(frozen=True)
class Wording:
    """A sound as one word, with what was said round it."""

    evidence: Evidence
    word: str  # the likeliest
    before: tuple[str, ...]
    after: tuple[str, ...]
    twice: bool
    start_s: float  # of the word, from the first sample
    end_s: float
