"""Listens for one answer a breath."""

import itertools
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from voice_host.audio import Samples
from voice_host.hearing.endpointing.listener import Decision, Listener
from voice_host.hearing.endpointing.segmenter import Burst, Utterance
from voice_host.hearing.engines.protocol import DetectNoise, Engine, Rescore, ScoreWord, TranscribeBriefly
from voice_host.hearing.engines.results import NOISE, Evidence, TextScore
from voice_host.hearing.language.asides import split_lead_in
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.modes.setting import MOST_TALK_KEPT, setting_of
from voice_host.hearing.modes.word import classifier, verdicts
from voice_host.words.dictionary import dictionary

MOST_ANSWERS = 5000  # the commonest are searched for; a rarer one still counts if it is heard unprompted
PLAIN_MARGIN = 8.0  # a command or a stock cry that wins the first pass by this much cannot be overruled
RESCORED = {False: (4, 3), True: (6, 5)}  # answers and other words, by whether the rescorer is adapted
FAR_BEHIND = {False: 0.01, True: 0.002}  # of the chance of the best on its side
RESCORING_BEAM = 7.0
PER_TOKEN = 1.5  # the rescorer holds a text's length against it, which the first pass has already done
OVERRULING = 2.0  # what the rescorer must prefer an answer by, for each unit of that margin and one more
MOST_TRIES = 4
SHORTEST_WORD_S = 0.2
GAP_BETWEEN_TRIES_S = 0.18
PLAIN_ATTEMPT = 0.5
OPENING_MARGIN = -1.0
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
    turn: tuple[int, tuple[str, ...]]  # and its answers


class WordListener(Listener):
    def forget(self) -> None:
        self._unsure: Judged | None = None
        self._talk: deque[Burst] = deque(maxlen=MOST_TALK_KEPT)

    def prepare(self, expectation: Expectation) -> None:
        super().prepare(_searched(expectation))

    def decide_early(self, utterance: Utterance, expectation: Expectation) -> Decision | None:
        if not SHORTEST_WORD_S < utterance.length_s < classifier.LONGEST_WORD_S:
            return None
        decision = self._decision(self._judge(utterance, expectation, early=True), expectation)
        return decision if decision.wait_s <= self.options.pause_s else None

    def decide(self, utterance: Utterance, expectation: Expectation) -> Decision:
        judged = self._judge(utterance, expectation)
        if judged.verdict.kind not in (Kind.ANSWER, Kind.PHRASE) and len(utterance.bursts) > 1:
            judged = self._loudest_voice(utterance, expectation) or self._best_try(utterance, expectation) or judged
        return self._decision(judged, expectation)

    def settle(self, decision: Decision) -> None:
        if not isinstance(decision, Judged):
            return
        said = decision.verdict
        if said.kind in _TRIES:
            self._unsure = decision if said.kind is Kind.UNSURE else None
        if said.kind in (Kind.TALK, Kind.BABBLE, None) and not said.aside:
            self._talk.append(decision.utterance.whole)

    def _decision(self, judged: Judged, expectation: Expectation) -> Judged:
        said, part = judged.verdict, judged.utterance
        heard = Heard(said.kind or Kind.TALK, said.text, part.start_s, part.end_s, said.sure, said.runners_up)
        return replace(judged, heard=(heard,) if said.kind else (), wait_s=self._wait_s(judged, expectation))

    def _judge(self, utterance: Utterance, expectation: Expectation, *, early: bool = False) -> Judged:
        """A first pass, then rescoring if that leaves any doubt. If `early`, only what may prove plain is rescored."""
        (first, *rescorers), options, turn = self.engines, self.options, (expectation.turn, expectation.answers)
        first_try = self._unsure.odds if self._unsure and self._unsure.turn == turn else None
        setting = setting_of(utterance, utterance.start_s, utterance.end_s, self._talk)

        answers = _as_set(expectation.answers)

        def weigh(found: Evidence, *sources: Engine) -> classifier.Odds:
            weights = classifier.fitted("+".join(each.label for each in sources))
            return classifier.odds(found, answers, weights, setting, first_try)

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
            texts = worth_rescoring(odds, adapted=engine.adapted) + ([rival.text] if rival else [])
            found, scores = rescored(found, engine, utterance.samples, texts, answers)
            odds = weigh(found, first, engine)
        said = verdicts.verdict(found, odds, expectation, setting, options)
        if rival and not (said.kind is Kind.ANSWER and overrules(found, scores, said.text, rival.text)):
            said = rival
        return Judged(utterance=utterance, verdict=said, odds=odds, opening_margin=found.opening_margin, turn=turn)

    def _loudest_voice(self, utterance: Utterance, expectation: Expectation) -> Judged | None:
        """The one burst that stands clear of the others, if they are no more than the room's own peaks."""
        loudest, second, *_ = sorted(utterance.bursts, key=lambda burst: -burst.peak_db)
        if second.peak_db > min(utterance.room_db + BACKGROUND_DB, loudest.peak_db - LOUDER_VOICE_DB):
            return None
        judged = self._judge(utterance.part(loudest), expectation)
        return judged if judged.verdict.kind in (*_TRIES, Kind.PHRASE) else None

    def _best_try(self, utterance: Utterance, expectation: Expectation) -> Judged | None:
        """The first fitting word of a few bare tries, or else the last of them. Cries may come between."""
        parts, tries = list(_parts(utterance.bursts)), []
        for part in parts if 1 < len(parts) <= MOST_TRIES else ():
            judged = self._judge(utterance.part(part), expectation)
            if judged.verdict.aside or judged.verdict.kind is None:
                continue
            if judged.verdict.kind not in _TRIES or judged.odds.attempt < PLAIN_ATTEMPT or _is_small(judged):
                return None  # a sentence, spoken slowly
            if grammar_of(expectation.phrases).may_go_on(judged.verdict.text):
                return None  # a command that was not made out
            tries.append(judged)
        return next((each for each in tries if each.verdict.kind is Kind.ANSWER), tries[-1] if tries else None)

    def _wait_s(self, judged: Judged, expectation: Expectation) -> float:
        said = judged.verdict
        may_open = said.kind is not Kind.PHRASE and judged.opening_margin > OPENING_MARGIN
        if may_open or grammar_of(expectation.phrases).may_go_on(said.text):
            return self.options.rest_of_phrase_wait_s
        if said.kind in _TRIES and (_is_small(judged) or judged.odds.attempt < PLAIN_ATTEMPT):
            return self.options.talk_wait_s
        if said.kind is Kind.ANSWER and verdicts.is_plain(judged.odds, self.options):
            return self.options.pause_s
        if said.kind is Kind.ANSWER and not (said.sure and judged.odds.attempt >= self.options.plain_answer_odds):
            return self.options.unclear_wait_s
        if said.aside or said.kind in (Kind.ANSWER, Kind.PHRASE, None):
            return self.options.answer_wait_s
        return self.options.buzz_wait_s if said.kind in _TRIES else self.options.talk_wait_s


def worth_rescoring(odds: classifier.Odds, *, adapted: bool) -> list[str]:
    return [
        text
        for side, count in zip((odds.answers, odds.others), RESCORED[adapted], strict=True)
        for text in itertools.islice(side, count)
        if side[text] >= FAR_BEHIND[adapted] * max(side.values())
    ]


def rescored(
    found: Evidence, engine: Engine, samples: Samples, texts: list[str], answers: Collection[str]
) -> tuple[Evidence, dict[str, TextScore]]:
    """With the rescorer's scores for those texts, and features from what it would write unasked."""
    scores = engine.ask(Rescore(samples, [*texts, NOISE], RESCORING_BEAM))
    hypotheses = tuple(replace(each, text_score=scores.get(each.text)) for each in found.hypotheses)
    text, score = engine.ask(TranscribeBriefly(samples))
    words = split_lead_in(text)[1].split()
    lone = max((each.text_score.total for each in hypotheses if each.text_score), default=score)
    features = {
        "noise_score": scores[NOISE].total,
        "written_as_noise": scores[NOISE].total > score if engine.adapted else engine.ask(DetectNoise(samples)),
        "written_words": len(words),
        "written_over_word": score - lone,
        "written_is_candidate": any(each.text == "".join(words) for each in hypotheses),
        "written_fits": "".join(words) in answers,
    }
    return replace(found, hypotheses=hypotheses, features=found.features | features), scores


def overrules(found: Evidence, scores: Mapping[str, TextScore], answer: str, rival: str) -> bool:
    """Whether an answer stands against the first pass's command or stock cry: "concern" is no "I challenge"."""
    if answer not in scores or rival not in scores:
        return False
    liking = {text: scores[text].total + PER_TOKEN * scores[text].tokens for text in (answer, rival)}
    return liking[answer] - liking[rival] > OVERRULING * (found.rival_margin + 1)


def _searched(expectation: Expectation) -> Expectation:
    return replace(expectation, answers=expectation.answers[:MOST_ANSWERS])


def _is_small(judged: Judged) -> bool:
    """Whether it may well have been a word that sentences are made of."""
    chances = judged.odds.answers | judged.odds.others
    return dictionary().zipf(max(chances, key=chances.__getitem__, default="")) >= verdicts.SMALL_WORD_ZIPF


def _parts(bursts: tuple[Burst, ...]) -> Iterator[Burst]:
    part = bursts[0]
    for burst in bursts[1:]:
        if burst.start_s - part.end_s >= GAP_BETWEEN_TRIES_S:
            yield part
            part = burst
        else:
            part = Burst(part.start_s, burst.end_s, max(part.peak_db, burst.peak_db))
    yield part
