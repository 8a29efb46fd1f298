"""Finds the name, word or spelling in a sound."""

import math
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_host.hearing.engines.kaldi import phrase
from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.decoder import phone_ids
from voice_host.hearing.engines.kaldi.graph import Entry, Frames, SearchGraph, TalkModel, entries, talk, with_pauses
from voice_host.hearing.engines.results import NBest, best_first
from voice_host.hearing.language.asides import fillers
from voice_host.hearing.language.priors import answer_priors, talk_prior
from voice_host.hearing.messages import Expectation
from voice_host.hearing.pronunciation.phones import pronunciations
from voice_host.words.dictionary import dictionary

WORDS = 30000
CANDIDATES = 6
LETTER_PRIOR = -math.log(len(ascii_lowercase))
SPELLING_COST = 3.0  # "Katie" is likelier than K, T
PROPOSAL_PRIOR = -12.0  # of a text that only a transcript holds
NEAR_SPELLINGS = 30
LIKELIEST_WORD_PRIOR = -11.5
UNHINTED_WORD_COST = 2.0
_REPLIES = ("yes", "no", "yeah", "oh")
# Letters whose names are easily taken for each other.
_RHYMES = str.maketrans(
    {letter: rhymes[0] for rhymes in ("bcdegptvz", "ajk", "fsx", "mn", "iy", "qu") for letter in rhymes}
)


@lru_cache(maxsize=2)
def _hints(acoustics: Acoustics, answers: tuple[str, ...], usual: tuple[str, ...]) -> SearchGraph:
    return SearchGraph(acoustics, entries(answer_priors(answers, usual)))


@lru_cache(maxsize=1)
def _letters(acoustics: Acoustics) -> SearchGraph:
    return SearchGraph(acoustics, entries(dict.fromkeys(ascii_lowercase, LETTER_PRIOR)))


def prepare(acoustics: Acoustics, expectation: Expectation) -> None:
    phrase.prepare(acoustics, expectation)
    talk(acoustics, TalkModel(WORDS))
    _hints(acoustics, expectation.answers, expectation.usual)


def take_down(acoustics: Acoustics, sound: Frames, expectation: Expectation, transcript: str) -> tuple[NBest, NBest]:
    phrases, hints = expectation.phrases, answer_priors(expectation.answers, expectation.usual)
    chatter = talk(acoustics, phrase.TALK).transcribe(sound)
    scores = {chatter.text: chatter.score}
    for found in (
        talk(acoustics, TalkModel(WORDS)).likeliest(sound, CANDIDATES),
        _hints(acoustics, expectation.answers, expectation.usual).likeliest(sound, CANDIDATES),
        SearchGraph(acoustics, entries({transcript: PROPOSAL_PRIOR})).likeliest(sound, CANDIDATES),
        _spellings(acoustics, sound, hints),
    ):
        scores |= {text: max(score, scores.get(text, -math.inf)) for text, score in found.items()}
    margins = {
        text: score - chatter.score - (0 if text in hints else _unlikeliness(text, hinted=bool(hints)))
        for text, score in scores.items()
        if text and text not in phrases
    }
    return phrase.score(acoustics, sound, expectation), NBest(best_first(margins, CANDIDATES), chatter.text)


def _unlikeliness(text: str, *, hinted: bool) -> float:
    """What to take off "then" or "brand mart", which are far likelier in talk than as a name or a word by itself."""
    words = [word for word in text.split() if len(word) > 1]
    if not words or text in _REPLIES or text in fillers(cries=False):
        return 0.0
    if " " in text:
        return UNHINTED_WORD_COST * len(words) * hinted
    return max(UNHINTED_WORD_COST * hinted, talk_prior(text) - LIKELIEST_WORD_PRIOR)


def _spellings(acoustics: Acoustics, sound: Frames, hints: dict[str, float]) -> dict[str, float]:
    """The letters as heard, and the known words whose letters rhyme with those."""
    letters = _letters(acoustics).transcribe(sound)
    if not letters.arcs:
        return {}
    scores = {letters.text: letters.score}
    if len(letters.arcs) > 2:
        words = [word for word in dict.fromkeys((*hints, *dictionary().commonest(WORDS))) if word.isalpha()]
        heard = letters.text.replace(" ", "")
        shapes = [word.translate(_RHYMES) for word in words]
        alike = process.extract(
            heard.translate(_RHYMES), shapes, scorer=Levenshtein.distance, limit=10 * NEAR_SPELLINGS
        )
        alike.sort(key=lambda match: match[1] + Levenshtein.distance(heard, words[match[2]]))
        near = [words[index] for _, _, index in alike[:NEAR_SPELLINGS]]
        priors = {" ".join(word): max(talk_prior(word), hints.get(word, -math.inf)) for word in near}
        known = SearchGraph(acoustics, entries(priors) + _letter_by_letter(priors)).likeliest(sound, CANDIDATES)
        scores |= {text: max(score, scores.get(text, -math.inf)) for text, score in known.items()}
    return {text: score - SPELLING_COST for text, score in scores.items()}


def _letter_by_letter(priors: dict[str, float]) -> list[Entry]:
    """Most people pause between letters."""
    return [
        (text, with_pauses(*map(phone_ids, letters)), prior)
        for text, prior in priors.items()
        for letters in pronunciations(text)
    ]
