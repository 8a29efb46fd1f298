"""Evidence from a transcriber alone: the words that sound most like its transcripts."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voice_host.audio import Samples
from voice_host.hearing.engines.results import NEVER, NOISE, Evidence, Hypothesis, TextScore
from voice_host.hearing.engines.transcribing.transcriber import Transcriber, said_once
from voice_host.hearing.language.asides import split_lead_in, table_talk
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.language.priors import full_prior, prior, total_prior
from voice_host.hearing.messages import Expectation
from voice_host.hearing.pronunciation.phones import Pronunciation, answer_sounds, pronunciations
from voice_host.words.dictionary import dictionary

COMMON_WORDS = 30000
ANSWERS_SCORED = 7
OTHERS_SCORED = 4
MOST_TOKENS = 10
TRANSCRIPTS = 5
LONGEST_ANSWER_WORDS = 3  # Whisper breaks up words that it does not catch: "check knowledge"
PHRASE_LIKENESS = 65.0
PHRASE_ALLOWANCE = 3.0
RIGHT_OPENING = 6.0  # "referee pores" is likelier to be misspelt than to be talk
SHORTEST_PREFIX = 6  # letters
SURELY = 10.0
# A phone is written as its family and then itself, so that mistaking it for a relative counts half.
_FAMILIES = "AA AH AO AW AY AE|EH EY IH IY|OW OY UH UW ER|P T K|B D G|F TH HH V DH|S Z SH ZH CH JH|M N NG|L R W Y"
_LETTERS = {
    phone: f"{number}{chr(ord('A') + 7 * number + place)}"
    for number, family in enumerate(_FAMILIES.split("|"))
    for place, phone in enumerate(family.split())
}


def _written(words: Pronunciation) -> str:
    return "".join(_LETTERS[phone] for word in words for phone in word.split())


class _Words:
    def __init__(self, sounds: Iterable[tuple[str, Pronunciation]]) -> None:
        pairs = [(text, _written(words)) for text, words in sounds]
        self._texts, self._sounds = [text for text, _ in pairs], [sound for _, sound in pairs]
        self._priors = np.array([prior(text) for text in self._texts])

    def nearest(self, transcripts: dict[str, float], count: int) -> dict[str, float]:
        """Each with its likeness to the transcripts, which is 0 for the very sound of the best one."""
        if not self._texts:
            return {}
        distances = process.cdist(list(transcripts), self._sounds, scorer=Levenshtein.distance)
        likeness = np.logaddexp.reduce(np.array(list(transcripts.values()))[:, None] - distances, axis=0)
        found: dict[str, float] = {}
        for at in np.argsort(-likeness - 0.5 * self._priors)[:count]:
            found.setdefault(self._texts[at], float(likeness[at]))
        return found


@cache
def _common() -> _Words:
    known = dictionary()
    return _Words((word, (sound,)) for word in known.words[:COMMON_WORDS] for sound in known.sounds(word)[:1])


@lru_cache(maxsize=2)
def _answers(answers: tuple[str, ...]) -> tuple[_Words, float]:
    return _Words(answer_sounds(answers)), total_prior(answers)


def prepare(expectation: Expectation) -> None:
    _common()
    _answers(expectation.answers)


class WordTranscripts:
    """One sound, with all that can be worked out before the card is known."""

    def __init__(self, model: Transcriber, samples: Samples) -> None:
        self._model, self._samples = model, samples
        self._noise = model.is_noise(samples)
        self._noise_score = self._ask([NOISE])[0].total if model.adapted else NEVER
        transcripts = model.transcribe(samples, count=TRANSCRIPTS, most_tokens=MOST_TOKENS, lone_word=True)
        written = [(said_once(text), score) for text, score in transcripts]
        self._talk, self._talk_score = written[0]
        self._lead_in, self._rest = split_lead_in(self._talk)
        self._sounds: dict[str, float] = {}
        for text, score in written:
            for words in pronunciations(split_lead_in(text)[1])[:1]:
                self._sounds.setdefault(_written(words), (score - self._talk_score) / 2)
        self._word_counts = [len(split_lead_in(text)[1].split()) for text, _ in written]

    def evidence(self, expectation: Expectation) -> Evidence:
        answers, answers_prior = _answers(expectation.answers)
        sounds: dict[str, float] = {}
        if self._sounds and min(self._word_counts) <= LONGEST_ANSWER_WORDS:
            sounds = _common().nearest(self._sounds, OTHERS_SCORED) | answers.nearest(self._sounds, ANSWERS_SCORED)
        text_scores = self._ask([self._lead_in + text for text in sounds])
        hypotheses = tuple(
            Hypothesis(text, full_prior(text), sounds[text], text_score=text_score)
            for text, text_score in zip(sounds, text_scores, strict=True)
        )
        lone = max((text_score.total for text_score in text_scores), default=NEVER)
        features = {
            "written_as_noise": self._noise,
            "noise_score": self._noise_score,
            "over_talk": lone - self._talk_score,
            "misfit": max(sounds.values(), default=NEVER),
            "talk_words": self._word_counts[0],
            "fewest_words": min(self._word_counts),
            "written_fits": self._rest in expectation.answers,
        }
        grammar = grammar_of(expectation.phrases)
        near = [text for text, likeness in grammar.nearest(self._talk, 2) if likeness >= PHRASE_LIKENESS]
        score, phrase = max(zip((each.total for each in self._ask(near)), near, strict=True), default=(NEVER, ""))
        phrase_margin = score - max(lone, self._talk_score - PHRASE_ALLOWANCE) - 1
        first, _, rest = self._talk.partition(" ")
        if rest and len(first) >= SHORTEST_PREFIX and phrase.startswith(f"{first} "):
            phrase_margin += RIGHT_OPENING
        if meaning := grammar.meaning(self._talk):
            phrase, phrase_margin = meaning, SURELY
        opens = phrase_margin <= 0 and grammar.may_open(self._talk)
        opens |= self._talk in grammar.prefixes
        aside = next((text for text in (self._talk, self._rest) if text in (*table_talk(), *expectation.names)), "")
        margins = (SURELY if opens else NEVER), aside, (SURELY if aside else NEVER)
        return Evidence(hypotheses, answers_prior, self._talk, features, phrase, phrase_margin, *margins)

    def _ask(self, texts: list[str]) -> list[TextScore]:
        return self._model.text_scores(self._samples, texts, lone_word=True)
