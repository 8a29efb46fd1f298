"""Puts one utterance to the recognisers, and judges it as an answer."""

from dataclasses import dataclass, replace

from voice_host.hearing import second_opinion, verdicts, weighing
from voice_host.hearing.evidence import MOST_ANSWERS, Evidence, Wanted
from voice_host.hearing.listener import begins_a_phrase
from voice_host.hearing.messages import Expectation, Kind
from voice_host.hearing.recognisers import Recogniser, Recognisers
from voice_host.hearing.segmenter import Utterance
from voice_host.hearing.transcriber import Transcriber, is_trimmed
from voice_host.hearing.verdicts import Verdict
from voice_host.hearing.weighing import Odds
from voice_host.hearing.word_scores import gather
from voice_host.hearing.word_transcripts import gather_transcripts

OPENING_MARGIN = -1.0


@dataclass(frozen=True)
class Judged:
    utterance: Utterance
    verdict: Verdict
    odds: Odds
    may_go_on: bool


def wanted_by(expectation: Expectation) -> Wanted:
    return Wanted(expectation.answers[:MOST_ANSWERS], expectation.phrases, expectation.names)


@dataclass(frozen=True)
class Case:
    utterance: Utterance
    expectation: Expectation
    answers: frozenset[str]
    first_try: Odds | None
    talk_before: Utterance | None

    def judge(self, recognisers: Recognisers) -> Judged:
        network, whisper = recognisers.network, recognisers.transcriber
        trimmed = bool(whisper and whisper.run(is_trimmed))
        if network:
            found = network.run(gather, self.utterance.samples, wanted_by(self.expectation))
            odds = self._weigh(found, "vosk")
        else:
            assert whisper
            found = whisper.run(gather_transcripts, self.utterance.samples, wanted_by(self.expectation))
            odds = self._weigh(found, "whisper", trimmed=trimmed)
        rival = verdicts.phrase_or_aside(found, self.expectation, self.answers, self.utterance)
        settled = rival and (not trimmed or rival.text in self.expectation.names or second_opinion.is_plain(found))
        if network and whisper and not settled and verdicts.in_doubt(odds, self.expectation.leniency, cheap=trimmed):
            return self._with_second_opinion(whisper, found, odds, rival, trimmed=trimmed)
        return self._judged(rival or self._as_a_word(found, odds), found, odds)

    def _with_second_opinion(
        self, whisper: Recogniser[Transcriber], found: Evidence, odds: Odds, rival: Verdict | None, *, trimmed: bool
    ) -> Judged:
        questions = second_opinion.questions(odds, trimmed=trimmed) + ([rival.text] if rival else [])
        opinions = whisper.run(second_opinion.on_words, self.utterance.samples, questions)
        found = second_opinion.with_opinions(found, opinions)
        if trimmed or verdicts.may_be_talk(odds):
            found = second_opinion.with_talk(found, *whisper.run(second_opinion.on_talk, self.utterance.samples))
            odds = self._weigh(found, "both", trimmed=trimmed)
        else:
            odds = replace(self._weigh(found, "both"), attempt=odds.attempt)
        said = self._as_a_word(found, odds, checked=trimmed)
        if rival and not (
            said.kind is Kind.ANSWER and second_opinion.overrules(found, opinions, said.text, rival.text)
        ):
            said = rival
        return self._judged(said, found, odds)

    def _weigh(self, found: Evidence, ears: str, *, trimmed: bool = False) -> Odds:
        utterance, weights = self.utterance, weighing.fitted(ears + weighing.TRIMMED * trimmed)
        odds = weighing.odds(found, self.answers, weights, utterance.above_room_db, utterance.length_s, self.first_try)
        return verdicts.less_signs(odds, found, utterance, self.talk_before)

    def _as_a_word(self, found: Evidence, odds: Odds, *, checked: bool = False) -> Verdict:
        length_s, second_try = self.utterance.length_s, bool(self.first_try)
        return verdicts.verdict(found, odds, self.expectation, length_s, second_try=second_try, checked=checked)

    def _judged(self, said: Verdict, found: Evidence, odds: Odds) -> Judged:
        may_go_on = begins_a_phrase(said.text, self.expectation) or (
            said.kind is not Kind.PHRASE and found.opening_margin > OPENING_MARGIN
        )
        return Judged(self.utterance, said, odds, may_go_on)
