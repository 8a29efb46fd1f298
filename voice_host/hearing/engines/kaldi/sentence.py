"""Finds the likeliest sentences in a sound: a lattice of words, searched with the model of sentences."""

import heapq
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.decoder import Arc
from voice_host.hearing.engines.kaldi.graph import Frames, SearchGraph, entries
from voice_host.hearing.engines.results import best_first
from voice_host.hearing.language.sentences import SentenceModel, sentence_model
from voice_host.hearing.language.trigrams import START, History
from voice_host.hearing.messages import Expectation
from voice_host.words.dictionary import dictionary

EVERYDAY_WORDS = 4000
WORDS_A_FRAME = 16
PATHS_A_FRAME = 8
PATH_BEAM = 14.0
SENTENCES = 8

Path = tuple[float, History]


@lru_cache(maxsize=1)
def _graph(acoustics: Acoustics, model: SentenceModel) -> SearchGraph:
    known = [word for word in dictionary().commonest(EVERYDAY_WORDS) if dictionary().sounds(word)]
    priors = {word: model.alone(word) for word in dict.fromkeys([*model.words, *known])}
    return SearchGraph(acoustics, entries(priors))


def prepare(acoustics: Acoustics, expectation: Expectation) -> None:
    _graph(acoustics, _model(expectation))


def _model(expectation: Expectation) -> SentenceModel:
    """Without the names so far, or the search would be built anew after each."""
    return sentence_model(replace(expectation, seated=()))


def propose(acoustics: Acoustics, sound: Frames, expectation: Expectation, texts: tuple[str, ...]) -> dict[str, float]:
    return align(acoustics, sound, [*texts, *_search(acoustics, sound, _model(expectation))])


def _search(acoustics: Acoustics, sound: Frames, model: SentenceModel) -> list[str]:
    words = _graph(acoustics, model)
    paths: list[dict[str, Path]] = [{"": (0.0, START)}]  # those that end just before each frame, by their text
    for frame, ending in enumerate(words.decoder.chain(sound.scores, sound.pause, WORDS_A_FRAME).lattice):
        paused = {text: (score + float(sound.pause[frame]), history) for text, (score, history) in paths[-1].items()}
        paths.append(_extended(paused, paths, ending, words.texts, model))
    totals = {text: score + model.end(history) for text, (score, history) in paths[-1].items() if text}
    return list(best_first(totals, SENTENCES))


def _extended(
    found: dict[str, Path],
    paths: list[dict[str, Path]],
    ending: list[tuple[Arc, float]],
    words: list[str],
    model: SentenceModel,
) -> dict[str, Path]:
    least = max(score for score, _ in found.values()) - PATH_BEAM
    for arc, acoustic in ending:
        word = words[arc.index]
        for before, (score, history) in paths[arc.start].items():
            if score + acoustic < least:
                break
            chance, after = model.step(history, word)
            total, text = score + acoustic + chance, f"{before} {word}".lstrip()
            if total > found.get(text, (least,))[0]:
                found[text], least = (total, after), max(least, total - PATH_BEAM)
    return dict(heapq.nlargest(PATHS_A_FRAME, found.items(), key=lambda item: item[1][0]))


def align(acoustics: Acoustics, sound: Frames, texts: Iterable[str]) -> dict[str, float]:
    """The acoustic score of each text that can be pronounced."""
    priors = dict.fromkeys(texts, 0.0)
    return SearchGraph(acoustics, entries(priors, priors)).likeliest(sound, len(priors))
