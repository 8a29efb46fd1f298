"""Scores every common word, every answer, the phrases and free talk against one sound."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing.engines.kaldi.acoustics import PROBE, Acoustics
from voice_host.hearing.engines.kaldi.decoder import SILENCE, align, phone_ids
from voice_host.hearing.engines.kaldi.graph import Frames, SearchGraph, TalkModel, entries, talk
from voice_host.hearing.engines.kaldi.network import FRAME_S
from voice_host.hearing.engines.probe import Probe
from voice_host.hearing.engines.results import NEVER, Evidence, Hypothesis
from voice_host.hearing.language.asides import lead_ins, table_talk
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.language.priors import full_prior, prior, total_prior
from voice_host.hearing.messages import Expectation
from voice_host.hearing.pronunciation.phones import answer_sounds, pronunciations
from voice_host.hearing.spectra import Floats, levels_db
from voice_host.words.dictionary import dictionary

COMMON_WORDS = 60000
TALK = TalkModel(4135, commonest_zipf=6.5, open_ended=False)  # the classifier's weights were fitted to this one
SMALL_WORDS = 200  # the commonest pronunciations, which sentences are made of
BEAM = 400
CANDIDATES = 20  # from each of the two searches
LEAD_IN_PRIOR = -8.0
ASIDE_PRIOR = -8.0
NAME_PRIOR = -5.0
PHRASE_PRIOR = -2.0
SPOKEN = -1.0  # a frame that scores less than this as silence
SOFT_DB = -14.0
LEFT_OVER_DB = 18.0
MOST_LEFT_OVER = 5.0
# Sound before or after the word may be somebody else's. The softer it is, the less it costs to leave unexplained.
OTHER_VOICE_COST = ((-24.0, -14.0, -4.0), (0.4, 1.2, 3.0))  # dB below the peak, and the most that a frame then costs


@dataclass(frozen=True)
class Match:
    score: float  # without its prior
    prior: float
    ends: Floats  # its score if it ended with each frame, and nothing followed
    phones: int


@cache
def probe() -> Probe:
    return Probe(PROBE)


@lru_cache(maxsize=1)
def _everyday(acoustics: Acoustics) -> tuple[SearchGraph, SearchGraph]:
    """The common words and the lead-ins, which are listened for whatever the card."""
    known = dictionary()
    words = [(word, phone_ids(s), prior(word)) for word in known.commonest(COMMON_WORDS) for s in known.sounds(word)]
    return SearchGraph(acoustics, words), SearchGraph(acoustics, entries(dict.fromkeys(lead_ins(), LEAD_IN_PRIOR)))


@lru_cache(maxsize=2)
def _answers(acoustics: Acoustics, answers: tuple[str, ...]) -> tuple[SearchGraph, float]:
    found = [(text, phone_ids(*words), prior(text)) for text, words in answer_sounds(answers)]
    return SearchGraph(acoustics, found), total_prior(answers)


@lru_cache(maxsize=6)
def _others(acoustics: Acoustics, phrases: tuple[str, ...], names: tuple[str, ...]) -> list[SearchGraph]:
    """The phrases, their first words, and what is said aside."""
    grammar = grammar_of(phrases)
    kinds = [
        {text: PHRASE_PRIOR + share for text, share in grammar.phrases.items()},
        {text: PHRASE_PRIOR - 2.0 * len(text.split()) for text in sorted(grammar.prefixes)},
        dict.fromkeys(table_talk(), ASIDE_PRIOR) | dict.fromkeys(names, NAME_PRIOR),
    ]
    return [SearchGraph(acoustics, entries(priors)) for priors in kinds]


def prepare(acoustics: Acoustics, expectation: Expectation) -> None:
    probe()
    _everyday(acoustics)
    talk(acoustics, TALK)
    _answers(acoustics, expectation.answers)
    _others(acoustics, expectation.phrases, expectation.names)


class WordSearch:
    """One sound, with all that can be worked out before the card is known."""

    def __init__(self, acoustics: Acoustics, samples: Samples) -> None:
        self._acoustics = acoustics
        self._hidden = hidden = acoustics.hidden(samples)
        self._scores = scores = acoustics.scores_from(hidden)
        self._one_word = probe().odds(hidden)
        self._silence = scores[:, acoustics.outputs[SILENCE, SILENCE]].max(axis=1)
        levels = levels_db(samples[1:], FRAME_S)[: len(scores)]
        self._levels_db = levels - levels.max()
        pause = np.maximum(self._silence, -np.interp(self._levels_db, *OTHER_VOICE_COST)).astype(np.float32)
        self._pause = pause
        leading, self._after = self._surroundings()
        self._lead_ins = leading.decoder.chain(scores, pause)
        self._before = self._lead_ins.scores
        self._after_in_silence = self._silence.sum() - np.cumsum(self._silence)
        self._words = self._likeliest(_everyday(acoustics)[0], CANDIDATES)
        self._paused = float(pause.sum())
        loud_is_speech = np.where(self._levels_db > SOFT_DB, self._silence, pause)
        self._talk = talk(acoustics, TALK).transcribe(Frames(scores, loud_is_speech))

    def evidence(self, expectation: Expectation) -> Evidence:
        answers, answers_prior = _answers(self._acoustics, expectation.answers)
        matches = self._weighed(self._words | self._likeliest(answers, CANDIDATES))
        hypotheses = tuple(self._hypothesis(text, match) for text, match in matches.items())
        # Most of what players say fits the card, so an answer explains the sound better than its rarity suggests.
        fitting = set(expectation.answers)
        lone, word = max((c.sound + c.prior - (answers_prior + 1) * (c.text in fitting), c.text) for c in hypotheses)
        self._best_word = word
        phrase, opening, aside = map(self._best, _others(self._acoustics, expectation.phrases, expectation.names))
        talk_score = self._talk.score
        rival = max(lone, talk_score, self._paused)
        spoken = int((self._silence < SPOKEN).sum()) + 5
        features = {
            "over_talk": lone - talk_score,
            "over_silence": lone - self._paused,
            "misfit": matches[word].score / spoken,
            "talk_misfit": talk_score / spoken,
            "clearness": -float(self._silence.sum()) / spoken,
            "one_word": self._one_word,
        }
        margins = phrase[1] - max(rival, aside[1]), opening[1] - rival, aside[0], aside[1] - lone
        features |= self._round(word)
        return Evidence(hypotheses, answers_prior, self._talk.text, features, phrase[0], *margins)

    def _surroundings(self) -> tuple[SearchGraph, Floats]:
        """What may come before the word, and the score of all that follows each frame."""
        return _everyday(self._acoustics)[1], self._pause.sum() - np.cumsum(self._pause)

    def _weighed(self, matches: dict[str, Match]) -> dict[str, Match]:
        return matches

    def _hypothesis(self, text: str, match: Match) -> Hypothesis:
        """A word's soft second half is easily taken for the room, which favours "bomb" over "barman"."""
        end = int((match.ends + self._after).argmax())
        alone = float((match.ends + self._after_in_silence).max())
        features = {
            "alone": max(alone - match.score, -MOST_LEFT_OVER),
            "left_over": min(float(np.clip(1 + self._levels_db[end + 1 :] / LEFT_OVER_DB, 0, 1).sum()), MOST_LEFT_OVER),
            "phones": min(match.phones, 10),
        }
        return Hypothesis(text, full_prior(text), match.score, features)

    def _round(self, word: str) -> dict[str, float]:
        """What else was said. A sentence goes on at its own level; somebody cutting in is softer, and comes later."""
        phones = phone_ids(*pronunciations(word)[0])
        start, end = align(phones, self._acoustics.outputs, self._scores, self._before, self._after)
        leading = self._lead_ins.arcs(start)
        first = leading[-1].end if leading else 0
        levels = self._levels_db - self._levels_db[start:end].max()
        speech = np.clip(-self._silence / 3, 0, 1) * FRAME_S
        said = [arc for arc in self._talk.arcs if arc.start + arc.end > 2 * first]
        features = {
            "lead_ins": len(leading),
            "run_on": bool(leading) and start - first < 2,
            "lead_in_s": (first - leading[0].start) * FRAME_S if leading else 0,
            "word_s": (end - start) * FRAME_S,
            "talk_words": len(said),
            "small_words": sum(arc.index < SMALL_WORDS for arc in said) * (len(said) > 1),
        }
        for side, frames in (("before", slice(first, max(first, start - 1))), ("after", slice(end + 2, None))):
            for name, least_db in (("loud", -4), ("clear", -9), ("soft", -18)):
                share = np.clip((levels[frames] - least_db) / 4 + 0.5, 0, 1)
                features[f"{name}_{side}"] = float(speech[frames] @ share)
        return features

    def _best(self, graph: SearchGraph) -> tuple[str, float]:
        found = self._likeliest(graph, 1)
        return next(((text, match.score + match.prior) for text, match in found.items()), ("", NEVER))

    def _likeliest(self, graph: SearchGraph, count: int) -> dict[str, Match]:
        silence = self._scores[:, self._acoustics.outputs[SILENCE, SILENCE, 1]]
        indices, ends = graph.decoder.each(self._scores, silence, self._before, BEAM)
        totals, priors = (ends + self._after).max(axis=1), graph.decoder.priors[indices]
        best: dict[str, Match] = {}
        for at in np.argsort(-totals - priors)[:count]:
            score, phones = max(float(totals[at]), NEVER), int(graph.lengths[indices[at]])
            best.setdefault(graph.texts[indices[at]], Match(score, float(priors[at]), ends[at], phones))
        return best
