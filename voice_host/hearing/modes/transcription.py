"""Writes down, in any mode, what was no game answer, and checks each phrase against ordinary sentences.

The engines propose sentences and score each other's, and the model of sentences says which are likely.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from voice_host.hearing.endpointing.listener import Decision
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.protocol import AlignSentences, Engine, ProposeSentences, TranscribeBriefly
from voice_host.hearing.engines.results import best_first
from voice_host.hearing.engines.transcribing.sentence import confidence
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.language.priors import answer_priors
from voice_host.hearing.language.sentences import calls, is_negated, prompt_for, sentence_model
from voice_host.hearing.language.wordings import ends_in_wording
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.hearing.modes.dictation import is_spelled
from voice_host.hearing.modes.phrase import TAIL_S
from voice_host.hearing.modes.setting import setting_of
from voice_host.hearing.options import HearingOptions

# For each engine that is asked. Tuned; see bench.requests.
PRIOR_WEIGHT = 0.5
WORD_BONUS = 1.0
# On both of those when names are asked for. Not when they are read back, or "that isn't right" would lose its negation.
NAMING_WEIGHT = 2.0
UNEXPLAINED_COST = 7.0  # a second of speech beyond what the text could take to say
SLOW_START_S, PER_LETTER_S = 0.5, 0.06
MOST_CONTENDERS = 3
LONGEST_NAME_WORDS = 2
SHORTEST_S = 0.25  # of what follows a run of answers
MOST_SAVED_S = 20.0

_ANSWERS = (Kind.ANSWER, Kind.REPEAT)
_REFUSED = (Kind.WRONG, Kind.UNSURE)
_RACING = (Mode.WORD, Mode.RUN)


@dataclass(frozen=True)
class Sentences:
    totals: dict[str, float]  # best first
    confidence: float = 1.0


class Transcription:
    def __init__(self, engines: Sequence[Engine], options: HearingOptions) -> None:
        self._engines, self._options = engines, options
        self.forget()

    def forget(self) -> None:
        """The sound has ended, and the clock starts again from zero."""
        self._reported: list[Heard] = []  # lately
        self._saved_s, self._saved_at_s = MOST_SAVED_S, 0.0

    def follow(self, heard: Iterable[Heard]) -> None:
        """These have been reported, perhaps while their utterance went on."""
        self._reported = [*self._reported, *heard][-20:]

    def review(self, decision: Decision, utterance: Utterance, expectation: Expectation) -> Decision:
        """The decision, with a transcript if there should be one. An answer goes through untouched, and at once."""
        if expectation.mode in _RACING and any(each.kind in _ANSWERS for each in decision.heard):
            return decision
        write_down = self._after_a_run if expectation.mode is Mode.RUN else self._written_down
        if decision.heard or (expectation.mode is Mode.RUN and self._reported_in(utterance)):
            return write_down(decision, utterance, expectation)
        unread = write_down(replace(decision, heard=self._unread(utterance)), utterance, expectation)
        # A lone word that only the second engine makes out is more likely the one clear word of a sentence.
        sentences = tuple(each for each in unread.heard if " " in each.transcript)
        return replace(unread, heard=sentences) if sentences else decision

    def _reported_in(self, utterance: Utterance) -> list[Heard]:
        return [each for each in self._reported if each.end_s > utterance.start_s]

    def _written_down(self, decision: Decision, utterance: Utterance, expectation: Expectation) -> Decision:
        if len(decision.heard) != 1 or not expectation.phrases:
            return decision
        [heard], racing = decision.heard, expectation.mode in _RACING
        if racing and heard.kind in _REFUSED and (word := self._lone_word(heard, utterance)):  # a buzz must not wait
            heard = replace(heard, transcript=word)
            return replace(decision, heard=(self._whole_sentence(heard, expectation) or heard,))
        if not (found := self._sentences(heard, utterance, expectation)):
            return decision
        heard = self._transcribed(heard, found, expectation)
        return replace(decision, heard=(heard,), wait_s=max(decision.wait_s, self._wait_s(heard, expectation)))

    def _whole_sentence(self, word: Heard, expectation: Expectation) -> Heard | None:
        """The wrong word of "it's going to ... blow" was no try, though that of "how about ... blow" was."""
        before = self._reported[-1] if self._reported else None
        if not before or before.kind is not Kind.TALK or word.kind is not Kind.WRONG or " " not in before.transcript:
            return None
        is_soon = word.start_s < before.end_s + self._options.rest_of_sentence_wait_s
        broke_off = sentence_model(expectation).breaks_off(before.transcript)
        if not (is_soon and broke_off) or ends_in_wording(before.transcript):
            return None
        text = f"{before.transcript} {word.transcript}"
        return Heard(Kind.TALK, text, word.start_s, word.end_s, transcript=text, confidence=before.confidence)

    def _unread(self, utterance: Utterance) -> tuple[Heard, ...]:
        """Speech in which the first engine made out no word, if there is another that may."""
        if len(self._engines) < 2:
            return ()
        times = utterance.start_s, utterance.end_s
        is_speech = setting_of(utterance, *times, ()).features["speech"] > 0
        return (Heard(Kind.TALK, "", *times),) if is_speech else ()

    def _wait_s(self, heard: Heard, expectation: Expectation) -> float:
        """For more of a sentence. Under a clock, only a request is waited for, lest an answer be run into talk."""
        racing = expectation.mode in _RACING
        if heard.kind is not Kind.TALK or (racing and not _calls_the_host(heard.transcript, expectation)):
            return 0.0
        if sentence_model(expectation).breaks_off(heard.transcript):
            return self._options.rest_of_sentence_wait_s
        return 0.0 if racing else self._options.sentence_wait_s

    def _lone_word(self, heard: Heard, utterance: Utterance) -> str:
        """What was said, if a quick look shows it to be one word."""
        if heard.kind is Kind.WRONG and heard.sure:
            return heard.text
        rescorer = next((engine for engine in self._engines[1:] if engine.adapted), None)
        written = rescorer.ask(TranscribeBriefly(utterance.samples))[0] if rescorer else ""
        return "" if " " in written else written

    def _after_a_run(self, decision: Decision, utterance: Utterance, expectation: Expectation) -> Decision:
        """What followed the last answer has been cut into scraps, so it is written down whole."""
        pieces = [*self._reported_in(utterance), *decision.heard]
        start_s = max([utterance.start_s, *(each.end_s for each in pieces if each.kind in _ANSWERS)])
        if pieces and _calls_the_host(pieces[0].text, expectation):
            start_s = utterance.start_s
        if not pieces or any(each.kind is Kind.PHRASE for each in pieces) or utterance.end_s - start_s < SHORTEST_S:
            return decision
        whole = Heard(Kind.TALK, " ".join(each.text for each in pieces), start_s, utterance.end_s)
        if not (found := self._sentences(whole, utterance, expectation)):
            return decision
        whole = self._transcribed(whole, found, expectation)
        is_a_sentence = " " in whole.transcript and _calls_the_host(whole.transcript, expectation)
        return replace(decision, heard=(*(() if is_a_sentence else decision.heard), whole))

    def _sentences(self, heard: Heard, utterance: Utterance, expectation: Expectation) -> Sentences | None:
        """None for a noise, or if it is not worth the work."""
        if not self._is_worth_it(heard, utterance, expectation):
            return None
        after_an_answer = expectation.mode is Mode.RUN and heard.start_s > utterance.start_s
        from_s, until_s = heard.start_s if after_an_answer else 0.0, utterance.end_s + TAIL_S
        if (length_s := utterance.end_s - heard.start_s) <= self._options.longest_request_s:
            priors = self._expected(heard, expectation)
            texts = (*priors, *(heard.runners_up if heard.kind is Kind.TALK else ()))
            found = self._between(from_s, until_s, utterance, expectation, priors, texts)
        else:
            cut_s = utterance.quietest_s(heard.start_s + length_s / 3, utterance.end_s - length_s / 3)
            halves = ((from_s, cut_s), (cut_s, until_s))
            found = _joined(*(self._between(*half, utterance, expectation, {}, ()) for half in halves))
        return found if found.totals else None

    def _between(
        self,
        from_s: float,
        until_s: float,
        utterance: Utterance,
        expectation: Expectation,
        priors: Mapping[str, float],
        texts: tuple[str, ...],
    ) -> Sentences:
        sounding_s = sum(max(0.0, min(each.end_s, until_s) - max(each.start_s, from_s)) for each in utterance.bursts)
        prior = cache(lambda text: self._prior(text, expectation, priors.get(text), sounding_s))
        request = ProposeSentences(utterance.between(from_s, until_s), expectation, texts, may_be_noise=not priors)
        return self._by_both(request, prior) if len(self._engines) > 1 else self._by_one(request, prior)

    def _prior(self, text: str, expectation: Expectation, expected: float | None, sounding_s: float) -> float:
        """All that speaks for a text or against it, but for the engines' scores."""
        listed = grammar_of(expectation.phrases, expectation.tokens).prior(text) if expected is None else expected
        ordinary = sentence_model(expectation).score(text)
        language = float(np.logaddexp(ordinary, -math.inf if listed is None else listed))
        # The engines pass over what they cannot make out, so "no" would win against a whole blurred sentence.
        unexplained_s = max(0.0, sounding_s - SLOW_START_S - PER_LETTER_S * len(text))
        weight = NAMING_WEIGHT if expectation.naming and expectation.mode is Mode.DICTATION else 1.0
        each = weight * (PRIOR_WEIGHT * language + WORD_BONUS * len(text.split())) - UNEXPLAINED_COST * unexplained_s
        wariness = self._options.wariness * (expectation.wary and _calls_the_host(text, expectation))
        return min(len(self._engines), 2) * each - wariness

    def _by_one(self, request: ProposeSentences, prior: Callable[[str], float]) -> Sentences:
        scores = self._engines[0].ask(request)
        return Sentences(best_first({text: score + prior(text) for text, score in scores.items()}))

    def _by_both(self, request: ProposeSentences, prior: Callable[[str], float]) -> Sentences:
        first, last = self._engines[0], self._engines[-1]
        samples, expectation, texts = request.samples, request.expectation, request.texts
        written = last.ask(replace(request, texts=()))
        if not written and request.may_be_noise:
            return Sentences({})
        if expectation.mode not in _RACING:  # under a clock, the next answer must not wait
            texts += tuple(first.ask(ProposeSentences(samples, expectation, ())))
        texts += tuple(other for text in list(written)[:2] for other in _respellings(text, expectation))
        aligned = first.ask(AlignSentences(samples, (*written, *texts)))
        totals = {text: aligned[text] + prior(text) + score for text, score in written.items() if text in aligned}
        # Scoring a text is slow. One that Whisper did not write will do no better than the worst that it did.
        needed = max(totals.values(), default=-math.inf) - self._options.clear_lead - min(written.values(), default=0)
        rest = {text: aligned[text] + prior(text) for text in texts if text in aligned and text not in written}
        contenders = tuple(text for text in best_first(rest, MOST_CONTENDERS) if rest[text] > needed)
        scores = last.ask(AlignSentences(samples, contenders, prompt_for(expectation))) if contenders else {}
        totals = best_first(totals | {text: rest[text] + score for text, score in scores.items()})
        best = next(iter(totals), "")
        return Sentences(totals, confidence(best, (written | scores).get(best, 0.0)))

    def _expected(self, heard: Heard, expectation: Expectation) -> dict[str, float]:
        """What the mode heard, with the prior that it deserves for having been listened for."""
        if heard.kind is Kind.PHRASE:
            prior = grammar_of(expectation.phrases, expectation.tokens).prior(heard.text)
            return {heard.text: (prior or 0.0) + self._options.phrase_head_start}
        if heard.kind is Kind.ANSWER and expectation.naming:
            hints = answer_priors(expectation.answers, expectation.usual)
            return {text: hints.get(text, -math.inf) for text in (heard.text, *heard.runners_up)}
        return {heard.text: 0.0} if _is_a_name(heard, expectation) else {}

    def _is_worth_it(self, heard: Heard, utterance: Utterance, expectation: Expectation) -> bool:
        """Only a share of the sound is written down, so that a television does not keep a core busy."""
        options, length_s = self._options, utterance.end_s - heard.start_s
        if heard.kind is Kind.ANSWER and is_spelled(heard.text) and (" " in heard.text or not expectation.naming):
            return False
        if heard.kind in (Kind.PHRASE, Kind.ANSWER):
            return length_s <= options.longest_request_s
        is_free = not (expectation.wary or expectation.mode in _RACING)
        is_too_long = length_s > options.longest_request_s and not is_free
        if is_too_long or utterance.above_room_db < options.faintest_request_db:
            return False
        busy_share = options.transcribed_share_asleep if expectation.wary else options.transcribed_share_racing
        share = options.transcribed_share if is_free else busy_share
        self._saved_s = min(self._saved_s + share * (utterance.now_s - self._saved_at_s), MOST_SAVED_S)
        self._saved_at_s = utterance.now_s
        if self._saved_s < length_s + 1:
            return _calls_the_host(heard.text, expectation)
        self._saved_s -= length_s + 1  # even the shortest sound costs something
        return True

    def _transcribed(self, heard: Heard, found: Sentences, expectation: Expectation) -> Heard:
        best, most = next(iter(found.totals.items()))
        close = [text for text, total in found.totals.items() if total > most - self._options.clear_lead]
        if heard.kind is Kind.PHRASE and _bears_out(heard.text, close, expectation):
            return heard
        if heard.kind is Kind.ANSWER and expectation.naming and " " not in best:
            others = tuple(text for text in found.totals if " " not in text and text != best)
            return replace(heard, text=best, transcript=best, sure=len(close) == 1, runners_up=others)
        if not expectation.naming and _is_a_name(heard, expectation) and (best == heard.text or " " not in best):
            return replace(heard, transcript=heard.text)
        if heard.kind in (Kind.PHRASE, Kind.ANSWER, Kind.TALK, Kind.BABBLE):
            heard = Heard(Kind.TALK, best, heard.start_s, heard.end_s)
        return replace(heard, transcript=best, rival_transcripts=tuple(close[1:]), confidence=found.confidence)


def _joined(first: Sentences, second: Sentences) -> Sentences:
    if not (first.totals and second.totals):
        return first if first.totals else second
    totals = {f"{one} {other}": a + b for one, a in first.totals.items() for other, b in second.totals.items()}
    return Sentences(best_first(totals), min(first.confidence, second.confidence))


def _bears_out(phrase: str, close: list[str], expectation: Expectation) -> bool:
    """Whether the best sentence is that phrase, and no close one says the opposite."""
    best = close[0]
    if phrase.startswith(f"{expectation.prefix} ") and best.endswith(f" {phrase}"):  # after somebody else's talk
        return True
    grammar = grammar_of(expectation.phrases, expectation.tokens)
    meant = grammar.meaning(best)
    seldom_talk = " " not in best or grammar.is_move(phrase)  # "swap honors Delta" is a move that was misspelt
    same = meant == phrase or (not meant and seldom_talk and phrase in close)
    return same and (is_negated(phrase) or not any(map(is_negated, close)))


def _is_a_name(heard: Heard, expectation: Expectation) -> bool:
    """Or any other short text that was dictated."""
    short = len(heard.text.split()) <= LONGEST_NAME_WORDS
    return heard.kind is Kind.ANSWER and (short or heard.text in expectation.answers)


def _calls_the_host(text: str, expectation: Expectation) -> bool:
    return any(f" {call} " in f" {text} " for call in calls(expectation.prefix))


def _respellings(text: str, expectation: Expectation) -> Iterator[str]:
    """With a name in place of a word or two. Whisper writes "sigh" for Cy, and "record" for Referee."""
    words = text.split()
    for start in range(len(words)):
        for end in range(start + 1, min(start + 2, len(words)) + 1):
            at_an_end = start == 0 or end == len(words)
            owners = [f"{name}s" for name in expectation.names if words[end - 1].rstrip("e").endswith(("s", "z"))]
            for name in (*expectation.names, *expectation.seated, *owners, *[expectation.prefix] * at_an_end):
                yield " ".join([*words[:start], name, *words[end:]])
