"""How likely each text is before any sound is heard, as a natural log."""

import math
from functools import lru_cache

from voice_host.words.dictionary import dictionary
from voice_host.words.offensive import is_slur, is_swearing

# Players favour everyday words less than running text does, and seldom answer "the" or "walked".
_PER_ZIPF = 1.7
_FAMILIAR_ZIPF = 4.4
_LONG_NAME_ZIPF = 2.5
_OWN_WORD_ZIPF = 3.5
_RAREST_ZIPF = 1.0
_ALL_WORDS = 16.5  # the log of the sum, over the dictionary, that makes the priors add up to one
INFLECTED = -1.5
RUDE = -3.0  # word counts come largely from the internet, which swears more than a family table
COMMONEST_TALK_ZIPF = 6.0  # any likelier, and "the" or "a" would explain every noise
FAMILIARITY = 1.4  # how much likelier one of a list of answers is for each step of Zipf frequency
RAREST_ZIPF, COMMONEST_ZIPF = 2.0, 4.5
USUAL_SHARE = 0.7  # of what is answered. The rest is shared evenly, which suits regional answers best
USUAL_OFFSET = 20  # added to their ranks, as in the Zipf-Mandelbrot law


def prior(text: str) -> float:
    """How likely a player is to say it, whatever the card, before any allowance for its ending."""
    known = dictionary()
    zipf = max(known.zipf(text), _RAREST_ZIPF) if text in known else _OWN_WORD_ZIPF
    return _PER_ZIPF * min(zipf, _LONG_NAME_ZIPF if " " in text else _FAMILIAR_ZIPF) - _ALL_WORDS


def full_prior(text: str) -> float:
    inflected = text.endswith(("s", "ed", "ing")) and len(dictionary().stems(text)) > 1
    return prior(text) + INFLECTED * inflected + RUDE * (is_swearing(text) or is_slur(text))


def total_prior(answers: tuple[str, ...]) -> float:
    return math.log(sum(math.exp(full_prior(answer)) for answer in answers[:500]) + 1e-6)


def talk_prior(word: str, commonest_zipf: float = COMMONEST_TALK_ZIPF) -> float:
    """Of a word in running speech."""
    return (min(dictionary().zipf(word), commonest_zipf) - 9) * math.log(10)


@lru_cache(maxsize=2)
def answer_priors(answers: tuple[str, ...], usual: tuple[str, ...] = ()) -> dict[str, float]:
    """Of each answer, given that one is said. Word counts are a last resort: they put "brick" among the first foods."""
    said = list(filter(str.strip, answers))
    if not usual:
        return {text: math.log(share) for text, share in _shares({each: _familiarity(each) for each in said}).items()}
    by_rank = _shares({answer: 1 / (rank + USUAL_OFFSET) for rank, answer in enumerate(usual)})
    return {text: math.log(USUAL_SHARE * by_rank.get(text, 0) + (1 - USUAL_SHARE) / len(said)) for text in said}


def _familiarity(answer: str) -> float:
    words = answer.split()
    zipf = min(map(dictionary().zipf, words)) - (len(words) - 1)
    return math.exp(FAMILIARITY * min(max(zipf, RAREST_ZIPF), COMMONEST_ZIPF))


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {text: weight / total for text, weight in weights.items()}
