"""Moves the first pass's margins by the scores of a second engine, whose mistakes are different."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from voice_host.audio import Samples
from voice_host.hearing.engines.protocol import DetectNoise, Engine, Rescore, TranscribeBriefly
from voice_host.hearing.engines.results import NBest, best_first
from voice_host.words.dictionary import dictionary

BEAM = 7.0  # further behind than this, an answer needs no exact score
WEIGHT = 0.8
ALLOWANCE = 3.0  # how much less likely than the rescorer's own choice a rightly heard text usually is
REPLY_WEIGHT = 0.5
NOISE_COST = 3.0
CHECK_WEIGHT = 0.4
CHECK_ALLOWANCE = 5.0  # how far behind an adapted rescorer's own choice a text may be, and lose nothing
CHECK_PER_WORD = 2.0
CHECK_WORST = -15.0
FAMILIAR_ZIPF = 3.5
NAME_ALLOWANCE = 10.0
NAME_BONUS = 1.0  # a name that is asked for is said more often than any one command


def rescore_answers(engine: Engine, samples: Samples, nbest: NBest, transcript: str) -> NBest:
    return moved(nbest, _totals(engine, samples, contenders(nbest, transcript)))


def contenders(nbest: NBest, transcript: str) -> list[str]:
    """Each text is rescored beside the first pass's talk and the rescorer's own transcript."""
    return list(dict.fromkeys([*nbest.margins, *filter(None, [nbest.talk, transcript])]))


def moved(nbest: NBest, scores: Mapping[str, float]) -> NBest:
    best = max(scores.values(), default=0)
    margins = {text: margin + WEIGHT * (scores[text] - best + ALLOWANCE) for text, margin in nbest.margins.items()}
    return replace(nbest, margins=best_first(margins))


def rescore_reply(engine: Engine, samples: Samples, nbest: NBest, names: Collection[str], *, checking: bool) -> NBest:
    """It chooses among the texts, and tells them from noise. If `checking`, it weighs them against talk too."""
    scores = _totals(engine, samples, list(nbest.margins))
    best = max(scores.values())
    margins = {text: margin + REPLY_WEIGHT * (scores[text] - best) for text, margin in nbest.margins.items()}
    if checking:
        _, own = engine.ask(TranscribeBriefly(samples))
        margins = {t: margin + _agreement(t, max(own, best) - scores[t], names) for t, margin in margins.items()}
    return replace(nbest, margins=best_first(margins)).less(NOISE_COST * engine.ask(DetectNoise(samples)))


def _totals(engine: Engine, samples: Samples, texts: list[str]) -> dict[str, float]:
    return {text: score.total for text, score in engine.ask(Rescore(samples, texts)).items()}


def _agreement(text: str, behind: float, names: Collection[str]) -> float:
    """What to add to a margin. Whisper seldom thinks of a name or a rare word, so it never speaks against one."""
    if text in names:
        return NAME_BONUS + CHECK_WEIGHT * min(max(NAME_ALLOWANCE - behind, 0), CHECK_ALLOWANCE)
    words = text.split()
    named = any(word in name.split() for word in words for name in names)
    if named or min(map(dictionary().zipf, words)) < FAMILIAR_ZIPF:
        return 0.0
    allowed = CHECK_ALLOWANCE + CHECK_PER_WORD * (len(words) - 1)
    return CHECK_WEIGHT * min(max(allowed - behind, CHECK_WORST), CHECK_ALLOWANCE)
