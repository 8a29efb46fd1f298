"""Listens for one answer a breath."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from voice_host.hearing.endpointing.listener import Decision, Listener
from voice_host.hearing.endpointing.segmenter import Burst, Utterance
from voice_host.hearing.engines.protocol import Anticipate, Engine, FindWording, ScoreWord
from voice_host.hearing.engines.results import Evidence, TextScore
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.modes.setting import LATELY_S, MOST_TALK_KEPT, Setting, setting_of
from voice_host.hearing.modes.word import classifier, overlap, verdicts, worded
from voice_host.hearing.modes.word.rescoring import overrules, rescored, text_scores
from voice_host.words.dictionary import dictionary

MOST_ANSWERS = 5000  # the commonest are searched for; a rarer one still counts if it is heard unprompted
PLAIN_MARGIN = 8.0  # a command or a stock cry that wins the first pass by this much cannot be overruled
MOST_TRIES = 4
HALF_WORD_S = 0.28  # so brief a sound may be half of "broadcast", whose stops are as silent as a pause
GAP_BETWEEN_TRIES_S = 0.18
PLAIN_ATTEMPT = 0.5
OPENING_MARGIN = 1.0  # an opening's prior is so generous that many a plain word ties with one
BACKGROUND_DB = 12.0  # above the room: a burst that stays below this may be the television
LOUDER_VOICE_DB = 2.0

_TRIES = (Kind.ANSWER, Kind.REPEAT, Kind.UNSURE, Kind.WRONG)
_as_set = lru_cache(maxsize=2)(frozenset[str])


@dataclass(frozen=True, kw_only=True)
class Judged(Decision):
    utterance: Utterance
    verdict: verdicts.WordVerdict
    odds: classifier.Odds
    opening_margin: float
    led_in: bool
    turn: tuple[int, tuple[str, ...]]  # and its answers


class WordListener(Listener):
    def forget(self) -> None:
        self._unsure: Judged | None = None
        self._missed: Judged | None = None  # the last sound that may have been an attempt, and got no verdict
        self._talk: deque[Burst] = deque(maxlen=MOST_TALK_KEPT)
        self._searched_s = 0.0  # for a word over talk
        self._reported_s = 0.0  # the end of the last that was found

    def prepare(self, expectation: Expectation) -> None:
        super().prepare(_searched(expectation))

    def during(self, utterance: Utterance, expectation: Expectation) -> tuple[Heard, ...]:
        """Talk may go on for seconds after a word that was called out over it."""
        if utterance.length_s < classifier.LONGEST_WORD_S:
            return ()
        until_s = utterance.end_s - overlap.COMPARED_S[1]
        judged = self._over_talk(utterance, expectation, until_s)
        self._searched_s = until_s
        if not judged:
            return ()
        self._reported_s, decision = judged.utterance.end_s, self._decision(judged, expectation)
        self.settle(decision)
        return decision.heard

    def decide_early(self, utterance: Utterance, expectation: Expectation) -> Decision | None:
        if not HALF_WORD_S < utterance.length_s < classifier.LONGEST_WORD_S:
            return None
        decision = self._decision(self._judge(utterance, expectation, early=True), expectation)
        return decision if decision.wait_s <= self.options.pause_s and not decision.led_in else None

    def decide(self, utterance: Utterance, expectation: Expectation) -> Decision:
        judged = self._judge(utterance, expectation)
        is_new = utterance.start_s >= self._reported_s
        if not is_new and judged.verdict.kind in _TRIES:  # that word has had its verdict
            judged = replace(judged, verdict=verdicts.WordVerdict(Kind.TALK, judged.verdict.text))
        elif judged.verdict.kind not in (Kind.ANSWER, Kind.PHRASE) and len(utterance.bursts) > 1 and is_new:
            judged = self._loudest_voice(utterance, expectation) or self._best_try(utterance, expectation) or judged
        if is_new:
            judged = self._worded(utterance, expectation, judged)
        if judged.verdict.kind not in (*_TRIES, Kind.PHRASE):
            judged = self._over_talk(utterance, expectation, math.inf) or judged
        return self._decision(judged, expectation)

    def settle(self, decision: Decision) -> None:
        if not isinstance(decision, Judged):
            return
        said = decision.verdict
        if said.kind in _TRIES:
            self._unsure = self._missed = decision if said.kind is Kind.UNSURE else None
        if said.kind in (Kind.TALK, Kind.BABBLE, None) and not said.aside:
            self._talk.append(decision.utterance.whole)
            is_one_word = " " not in said.text and not _is_small(decision)  # a heckle is often repeated too
            if is_one_word and verdicts.may_be_an_attempt(decision.odds, self.options):
                self._missed = decision

    def _decision(self, judged: Judged, expectation: Expectation) -> Judged:
        said, part = judged.verdict, judged.utterance
        heard = Heard(said.kind or Kind.TALK, said.text, part.start_s, part.end_s, said.sure, said.runners_up)
        return replace(judged, heard=(heard,) if said.kind else (), wait_s=self._wait_s(judged, expectation))

    def _judge(
        self, utterance: Utterance, expectation: Expectation, over_talk: Setting | None = None, *, early: bool = False
    ) -> Judged:
        """A first pass, then rescoring if that leaves any doubt. If `early`, only what may prove plain is rescored."""
        (first, *rescorers), options, turn = self.engines, self.options, (expectation.turn, expectation.answers)
        first_try = self._first_try(expectation)
        setting = over_talk or setting_of(utterance, utterance.start_s, utterance.end_s, self._talk)

        answers = _as_set(expectation.answers)

        def weigh(found: Evidence, *sources: Engine) -> classifier.Odds:
            if not over_talk:
                odds = classifier.odds(found, answers, classifier.fitted(_labels(sources)), setting, first_try)
                is_repeated = self._repeats(odds.likeliest, utterance, expectation)
                return replace(odds, attempt=odds.attempt + options.said_twice * is_repeated)
            odds = classifier.odds(found, answers, overlap.fitted()[_labels(sources)], setting, first_try)
            return odds.less(options.over_talk_caution)

        for engine in rescorers:
            if engine.adapted and utterance.length_s < classifier.LONGEST_WORD_S:
                engine.ask(Anticipate(utterance.samples))
        found = first.ask(ScoreWord(utterance.samples, _searched(expectation)))
        odds, rival = weigh(found, first), verdicts.phrase_or_aside(found, expectation, utterance, options)
        plain = rival and (rival.text in expectation.names or found.rival_margin > PLAIN_MARGIN)
        scores: dict[str, TextScore] = {}
        if early and (rival or odds.fits < 0 or odds.attempt < 0):
            rescorers = []
        for engine in rescorers:
            needless = (plain or not engine.adapted) if rival else verdicts.is_certain(odds, options)
            if needless or verdicts.is_hopeless(odds, expectation.leniency, options):
                continue
            scores = text_scores(found, odds, engine, utterance.samples, rival.text if rival else "")
            found = rescored(found, scores, engine, utterance.samples, answers)
            odds = weigh(found, first, engine)
        said = verdicts.verdict(found, odds, expectation, setting, options)
        if rival and not (said.kind is Kind.ANSWER and overrules(found, scores, said.text, rival.text)):
            said = rival
        margin, led_in = found.opening_margin, found.features.get("lead_ins", 0) > 0
        return Judged(utterance=utterance, verdict=said, odds=odds, opening_margin=margin, led_in=led_in, turn=turn)

    def _worded(self, utterance: Utterance, expectation: Expectation, alone: Judged) -> Judged:
        """As a word with others round it. That also tells better whether a lead-in was one, or the rest of a remark."""
        options, kind = self.options, alone.verdict.kind
        is_settled = kind in (Kind.ANSWER, Kind.REPEAT) or alone.verdict.sure
        if kind is Kind.PHRASE or (is_settled and not alone.led_in) or _labels(self.engines) not in worded.fitted():
            return alone
        utterance = alone.utterance if is_settled else utterance
        request = FindWording(utterance.samples, _searched(expectation))
        if not (worded.is_worth_a_search(utterance) and (wording := self.engines[0].ask(request))):
            return alone
        whole = setting_of(utterance, utterance.start_s, utterance.end_s, self._talk)
        found, setting = wording.evidence, worded.with_wording(whole, utterance, wording, expectation)
        answers, first_try = _as_set(expectation.answers), self._first_try(expectation)
        odds = classifier.odds(found, answers, worded.fitted()[self.engines[0].label], setting, first_try)
        for engine in self.engines[1:] if verdicts.may_be_an_attempt(odds, options) else ():
            found, setting = worded.checked(utterance, wording, setting, odds, engine, answers)
            odds = classifier.odds(found, answers, worded.fitted()[_labels(self.engines)], setting, first_try)
        to_accept, to_buzz = options.worded_attempt_to_accept, options.worded_attempt_to_buzz
        limits = replace(options, attempt_to_accept=to_accept, attempt_to_buzz=to_buzz)
        said = verdicts.verdict(found, odds, expectation, setting, limits)
        if said.kind in _TRIES and said.text not in expectation.names and not is_settled:
            return replace(alone, verdict=said, odds=odds)
        if kind in _TRIES and alone.led_in and odds.attempt < options.attempt_to_accept:
            return replace(alone, verdict=verdicts.WordVerdict(Kind.TALK, found.talk))
        return alone

    def _first_try(self, expectation: Expectation) -> classifier.Odds | None:
        return (
            self._unsure.odds if self._unsure and self._unsure.turn == (expectation.turn, expectation.answers) else None
        )

    def _repeats(self, word: str, utterance: Utterance, expectation: Expectation) -> bool:
        """A player who gets no verdict says the word again, and in much the same way, so it would be ignored again."""
        if not (missed := self._missed) or missed.turn != (expectation.turn, expectation.answers):
            return False
        return word == missed.odds.likeliest and 0 < utterance.start_s - missed.utterance.end_s < LATELY_S

    def _over_talk(self, utterance: Utterance, expectation: Expectation, until_s: float) -> Judged | None:
        """A word that fits, called out over it. Anything else is too often the talk's own stress to get a buzz."""
        if _labels(self.engines) not in overlap.fitted():
            return None
        for part, setting in overlap.loudest_stretches(utterance, self._reported_s, (self._searched_s, until_s)):
            judged = self._judge(part, expectation, setting)
            fits = judged.verdict.kind in (Kind.ANSWER, Kind.REPEAT)
            if fits and not any(overlap.is_in_a_sentence(part, utterance, engine) for engine in self.engines[1:]):
                return judged
        return None

    def _loudest_voice(self, utterance: Utterance, expectation: Expectation) -> Judged | None:
        """The one burst that stands clear of the others, if they are no more than the room's own peaks."""
        loudest, second, *_ = sorted(utterance.bursts, key=lambda burst: -burst.peak_db)
        if second.peak_db > min(utterance.room_db + BACKGROUND_DB, loudest.peak_db - LOUDER_VOICE_DB):
            return None
        judged = self._judge(utterance.part(loudest), expectation)
        return judged if judged.verdict.kind in (*_TRIES, Kind.PHRASE) else None

    def _best_try(self, utterance: Utterance, expectation: Expectation) -> Judged | None:
        """The first fitting word of a few bare tries, or else the last of them. Cries may come between."""
        parts, tries = list(_parts(utterance.bursts)), list[Judged]()
        for part in parts if 1 < len(parts) <= MOST_TRIES else ():
            judged = self._judge(utterance.part(part), expectation)
            if judged.verdict.aside or judged.verdict.kind is None:
                continue
            if judged.verdict.kind not in _TRIES or judged.odds.attempt < PLAIN_ATTEMPT or _is_small(judged):
                return None  # a sentence, spoken slowly
            if grammar_of(expectation.phrases).may_go_on(judged.verdict.text):
                return None  # a command that was not made out
            if not tries and judged.verdict.kind is Kind.ANSWER and verdicts.surely_counts(judged.odds, self.options):
                return judged  # only its name was in doubt, so whatever follows cannot take it back
            tries.append(judged)
        return next((each for each in tries if each.verdict.kind is Kind.ANSWER), tries[-1] if tries else None)

    def _wait_s(self, judged: Judged, expectation: Expectation) -> float:
        said = judged.verdict
        may_open = said.kind is not Kind.PHRASE and judged.opening_margin > OPENING_MARGIN
        if may_open or grammar_of(expectation.phrases).may_go_on(said.text):
            return self.options.rest_of_phrase_wait_s
        if said.kind in _TRIES and (_is_small(judged) or judged.odds.attempt < PLAIN_ATTEMPT):
            return self.options.talk_wait_s if _is_small(judged) else self.options.buzz_wait_s
        whole = judged.utterance.length_s > HALF_WORD_S
        if said.kind is Kind.ANSWER and verdicts.is_plain(judged.odds, self.options):
            return self.options.pause_s if whole else self.options.answer_wait_s
        if said.kind is Kind.WRONG and whole and verdicts.is_plainly_wrong(judged.odds, self.options):
            return self.options.answer_wait_s
        if said.kind is Kind.ANSWER and not (said.sure and judged.odds.attempt >= self.options.plain_answer_odds):
            return self.options.unclear_wait_s
        if said.aside or said.kind in (Kind.ANSWER, Kind.PHRASE, None):
            return self.options.answer_wait_s
        return self.options.buzz_wait_s if said.kind in _TRIES else self.options.talk_wait_s


def _labels(engines: Sequence[Engine]) -> str:
    return "+".join(each.label for each in engines)


def _searched(expectation: Expectation) -> Expectation:
    return replace(expectation, answers=expectation.answers[:MOST_ANSWERS])


def _is_small(judged: Judged) -> bool:
    """Whether it may well have been a word that sentences are made of."""
    return dictionary().zipf(judged.odds.likeliest) >= verdicts.SMALL_WORD_ZIPF


def _parts(bursts: tuple[Burst, ...]) -> Iterator[Burst]:
    part = bursts[0]
    for burst in bursts[1:]:
        if burst.start_s - part.end_s >= GAP_BETWEEN_TRIES_S:
            yield part
            part = burst
        else:
            part = Burst(part.start_s, burst.end_s, max(part.peak_db, burst.peak_db))
    yield part
