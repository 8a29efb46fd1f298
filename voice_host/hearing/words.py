"""Listens for one answer a breath."""

from collections.abc import Iterator
from dataclasses import dataclass

from voice_host.hearing import verdicts
from voice_host.hearing.listener import REST_OF_PHRASE_WAIT_S, Listener, Ruling, begins_a_phrase
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.recognisers import Recognisers
from voice_host.hearing.segmenter import Burst, Utterance
from voice_host.hearing.word_cases import Case, Judged, wanted_by
from voice_host.hearing.word_scores import prepare_words
from voice_host.hearing.word_transcripts import prepare_transcripts
from voice_host.words.dictionary import dictionary

# A chime comes at once. A buzz waits longer, since what sounded wrong may be half of a word or the start of a sentence.
ANSWER_WAIT_S = 0.3
UNCLEAR_WAIT_S = 0.46
BUZZ_WAIT_S = 0.56
TALK_WAIT_S = 0.66
MOST_TRIES = 4
GAP_BETWEEN_TRIES_S = 0.18
PLAIN_ATTEMPT = 1.5
BACKGROUND_DB = 12.0  # above the room: a burst that stays below this may be the television
LOUDER_VOICE_DB = 2.0

_TRIES = (Kind.ANSWER, Kind.REPEAT, Kind.UNSURE, Kind.WRONG)


@dataclass(frozen=True, kw_only=True)
class _WordRuling(Ruling):
    judged: Judged
    turn: int


class WordListener(Listener):
    def __init__(self, recognisers: Recognisers) -> None:
        super().__init__(recognisers)
        self._answers: tuple[tuple[str, ...], frozenset[str]] = (), frozenset()
        self._unsure: _WordRuling | None = None
        self._talk: Utterance | None = None

    def prepare(self, expectation: Expectation) -> None:
        if network := self.recognisers.network:
            network.run(prepare_words, wanted_by(expectation))
        elif transcriber := self.recognisers.transcriber:
            transcriber.run(prepare_transcripts, wanted_by(expectation))

    def rule(self, utterance: Utterance, expectation: Expectation) -> Ruling:
        if expectation.answers != self._answers[0]:
            self._answers, self._unsure = (expectation.answers, frozenset(expectation.answers)), None
        judged = self._judge(utterance, expectation)
        if judged.verdict.kind not in (Kind.ANSWER, Kind.PHRASE) and len(utterance.bursts) > 1:
            judged = self._loudest_voice(utterance, expectation) or self._best_try(utterance, expectation) or judged
        said, part = judged.verdict, judged.utterance
        heard = (
            (Heard(said.kind, said.text, part.start_s, part.end_s, said.sure, said.runners_up),) if said.kind else ()
        )
        return _WordRuling(heard, _wait_s(judged), judged=judged, turn=expectation.turn)

    def settle(self, ruling: Ruling) -> None:
        if not isinstance(ruling, _WordRuling):
            return
        said = ruling.judged.verdict
        if said.kind in _TRIES:
            self._unsure = ruling if said.kind is Kind.UNSURE else None
        if said.kind in (Kind.TALK, Kind.BABBLE, None) and not said.aside:
            self._talk = ruling.judged.utterance

    def forget(self) -> None:
        self._unsure = self._talk = None

    def _judge(self, utterance: Utterance, expectation: Expectation) -> Judged:
        first_try = self._unsure.judged.odds if self._unsure and self._unsure.turn == expectation.turn else None
        return Case(utterance, expectation, self._answers[1], first_try, self._talk).judge(self.recognisers)

    def _loudest_voice(self, utterance: Utterance, expectation: Expectation) -> Judged | None:
        """The one burst that stands clear of the others, if they are no more than the room's own peaks."""
        loudest, second, *_ = sorted(utterance.bursts, key=lambda burst: -burst.peak_db)
        if second.peak_db > min(utterance.room_db + BACKGROUND_DB, loudest.peak_db - LOUDER_VOICE_DB):
            return None
        judged = self._judge(utterance.part(loudest), expectation)
        return judged if judged.verdict.kind in (*_TRIES, Kind.PHRASE) else None

    def _best_try(self, utterance: Utterance, expectation: Expectation) -> Judged | None:
        """TTB-25: the first fitting word of a few bare tries, or else the last of them. Cries may come between."""
        parts, tries = list(_parts(utterance.bursts)), []
        for part in parts if 1 < len(parts) <= MOST_TRIES else ():
            judged = self._judge(utterance.part(part), expectation)
            if judged.verdict.aside or judged.verdict.kind is None:
                continue
            if judged.verdict.kind not in _TRIES or judged.odds.attempt < PLAIN_ATTEMPT or _is_small(judged):
                return None  # a sentence, spoken slowly
            if begins_a_phrase(judged.verdict.text, expectation):
                return None  # a command that was not made out
            tries.append(judged)
        return next((each for each in tries if each.verdict.kind is Kind.ANSWER), tries[-1] if tries else None)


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


def _wait_s(judged: Judged) -> float:
    if judged.may_go_on:
        return REST_OF_PHRASE_WAIT_S
    if judged.verdict.kind in _TRIES and (_is_small(judged) or judged.odds.attempt < PLAIN_ATTEMPT):
        return TALK_WAIT_S
    if judged.verdict.kind is Kind.ANSWER and not judged.verdict.sure:
        return UNCLEAR_WAIT_S
    if judged.verdict.aside or judged.verdict.kind in (Kind.ANSWER, Kind.PHRASE, None):
        return ANSWER_WAIT_S
    return BUZZ_WAIT_S if judged.verdict.kind in _TRIES else TALK_WAIT_S
