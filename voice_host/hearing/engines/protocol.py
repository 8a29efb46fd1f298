"""All that may be asked of an engine. Only these requests, and their results, cross to a worker process.

A mode is given a list of engines. The first makes the first pass; any others rescore what it found.
"""

import math
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from voice_host.audio import Samples
from voice_host.hearing.engines.results import Evidence, NBest, Stretch, TextScore, Wording
from voice_host.hearing.messages import Expectation

Result = TypeVar("Result")


class Request(Generic[Result]):
    pass


class Engine(Protocol):
    label: str  # names the fitted weights that go with its scores
    adapted: bool  # to a noisy table, which makes it both quicker and more to be trusted

    def ask(self, request: Request[Result]) -> Result: ...


# Every engine answers these.


@dataclass(frozen=True)
class Prepare(Request[None]):
    """Build now whatever would delay the next request."""

    expectation: Expectation


@dataclass(frozen=True)
class ScoreWord(Request[Evidence]):
    """Score the answers, other words, the phrases and talk."""

    samples: Samples
    expectation: Expectation


@dataclass(frozen=True)
class ScorePhrases(Request[NBest]):
    """Score the phrases, and chains of tokens, against talk."""

    samples: Samples
    expectation: Expectation
    wariness: float = 0.0  # to take off the margins, if the engine's are wide enough to bear it


@dataclass(frozen=True)
class ScoreRun(Request[list[Stretch]]):
    """Cut what follows `from_s` into answers and other words, leaving out any that end after `until_s`."""

    samples: Samples
    expectation: Expectation
    from_s: float  # all times count from the first of the samples
    until_s: float
    bursts: tuple[tuple[float, float], ...] = ()  # the start and end of each sound at the table


@dataclass(frozen=True)
class ScoreDictation(Request[tuple[NBest, NBest]]):
    """Score the phrases, and apart from them all else that it may have been, against the same talk."""

    samples: Samples
    expectation: Expectation
    transcript: str  # the result of `Transcribe`, from any engine


@dataclass(frozen=True)
class Transcribe(Request[str]):
    """Write the sound down, with nothing expected."""

    samples: Samples


@dataclass(frozen=True)
class ProposeSentences(Request[dict[str, float]]):
    """Score its own best few sentences, and the `texts`. There are none for a noise, if it may be one."""

    samples: Samples
    expectation: Expectation
    texts: tuple[str, ...]
    may_be_noise: bool = False


@dataclass(frozen=True)
class AlignSentences(Request[dict[str, float]]):
    """Its score for each sentence that another engine proposed. A transcriber needs the prompt that it wrote with."""

    samples: Samples
    texts: tuple[str, ...]
    prompt: str = ""


# Rescoring, of a word or two.


@dataclass(frozen=True)
class ScoreAnswer(Request[float]):
    """Of the first engine: the margin over talk of an answer that a later one thought of."""

    samples: Samples
    text: str
    prior: float


@dataclass(frozen=True)
class FindWording(Request[Wording | None]):
    """Of a first engine that scores phones: one word, among the things that people say round an answer."""

    samples: Samples
    expectation: Expectation


@dataclass(frozen=True)
class Anticipate(Request[None]):
    """Of a later engine, as are the rest: this sound is likely to be rescored. Nobody waits for a reply."""

    samples: Samples


@dataclass(frozen=True)
class Rescore(Request[dict[str, TextScore]]):
    """Its own score for each text."""

    samples: Samples
    texts: list[str]
    beam: float = math.inf  # a text that falls this far behind its own transcript may get only an estimate


@dataclass(frozen=True)
class TranscribeBriefly(Request[tuple[str, float]]):
    """Write the sound down quickly, and score that transcript."""

    samples: Samples


@dataclass(frozen=True)
class DetectNoise(Request[bool]):
    """Whether the sound is no speech at all."""

    samples: Samples


@dataclass(frozen=True)
class DetectWord(Request[float | None]):
    """The log-odds that the sound is one word said alone, if the engine has a probe for that."""

    samples: Samples
