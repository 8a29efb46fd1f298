"""Listens for something that nobody could list beforehand: a name, a word, or its spelling."""

from dataclasses import replace

from voice_host.audio import Samples
from voice_host.hearing.endpointing.listener import Decision, Listener
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.protocol import ScoreDictation, Transcribe
from voice_host.hearing.engines.results import NBest
from voice_host.hearing.language.asides import fillers
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.modes.phrase import TAIL_S, wait_for_the_rest_s
from voice_host.hearing.modes.rescoring import rescore_answers

MOST_WORDS = 4
RUNNER_UP_WITHIN = 10.0


class DictationListener(Listener):
    longest_s = sentence_s = 10.0

    def decide(self, utterance: Utterance, expectation: Expectation) -> Decision:
        options, times = self.options, (utterance.start_s, utterance.end_s)
        if utterance.above_room_db < options.faintest_dictation_db:
            return Decision()
        phrases, texts = self._score(utterance.between(0, utterance.end_s + TAIL_S), expectation)
        wait_s = wait_for_the_rest_s(phrases, grammar_of(expectation.phrases), options)
        has_words = bool(texts.talk) and texts.best >= options.dictation_margin
        likeliest = has_words and phrases.best > texts.best  # a poor "done" is still no player called Dome
        if likeliest or phrases.best > max(0, texts.best) + options.phrase_margin:
            return Decision((Heard(Kind.PHRASE, phrases.text, *times, sure=True),), wait_s)
        if not has_words:
            return Decision()
        best, *others = texts.above(texts.best - RUNNER_UP_WITHIN)
        close = texts.above(texts.best - options.clear_lead)
        if any(map(is_spelled, close)):
            wait_s = options.next_letter_wait_s
        if (len(best.split()) > MOST_WORDS and not is_spelled(best)) or fillers(cries=True).issuperset(best.split()):
            return Decision((Heard(Kind.TALK, best, *times),), wait_s)
        return Decision((Heard(Kind.ANSWER, best, *times, len(close) == 1, tuple(others)),), wait_s)

    def _score(self, samples: Samples, expectation: Expectation) -> tuple[NBest, NBest]:
        first, *rescorers = self.engines
        transcript = self.engines[-1].ask(Transcribe(samples))
        phrases, texts = first.ask(ScoreDictation(samples, expectation, transcript))
        for engine in () if is_spelled(texts.text) else rescorers:
            near = phrases.above(texts.best - RUNNER_UP_WITHIN)
            both = rescore_answers(engine, samples, NBest(texts.margins | near, texts.talk), transcript).margins
            phrases = replace(phrases, margins={text: margin for text, margin in both.items() if text in near})
            texts = replace(texts, margins={text: margin for text, margin in both.items() if text not in near})
        return phrases, texts


def is_spelled(text: str) -> bool:
    return all(len(word) == 1 for word in text.split())
