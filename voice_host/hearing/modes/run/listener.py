"""Listens to a run of answers, and reports each one while the player is still talking."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing.endpointing.listener import Decision, Listener
from voice_host.hearing.endpointing.segmenter import STEP_S, Burst, Utterance
from voice_host.hearing.engines.protocol import Engine, Rescore, ScoreAnswer, ScoreRun, TranscribeBriefly
from voice_host.hearing.engines.results import NOISE, Features, NBest, Stretch
from voice_host.hearing.language.grammar import Grammar, grammar_of
from voice_host.hearing.language.priors import answer_priors
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.modes import rescoring
from voice_host.hearing.modes.run import classifier
from voice_host.hearing.modes.setting import MOST_TALK_KEPT, clipped, setting_of
from voice_host.hearing.modes.word.classifier import as_answer

CONTEXT_S = 0.3  # of sound already dealt with, which the engine still needs to hear
SETTLES_AFTER_S = 0.25
MOST_PENDING_S = 4.0
LONGEST_COMMAND_S = 1.2
BACKGROUND_DB = 14.0  # this far below the loudest word, it is somebody else
RUNS_ON = 0.15
LONGEST_NEXT_WORD_S = 1.0
DOUBT = 6.0
WORTH_ASKING = -10.0  # a margin
RESCORED_ODDS = (-5.0, 5.5)  # outside these, the first pass stands
NEARLY_ODDS = -3.0
MOST_WORDS_IN_A_STRAY = 3
LEAD_S, TAIL_S = (0.08, 0.25), (0.12, 0.2)  # the least and the most
CLEAR_OF_S = 0.05  # the word before, which rings on


@dataclass(frozen=True)
class Weighed:
    stretch: Stretch
    passes: dict[str, tuple[NBest, Features]]  # by the labels of the engines that had been asked by then

    @property
    def nbest(self) -> NBest:
        return list(self.passes.values())[-1][0]

    def odds(self) -> tuple[float, float]:
        """That it is its best answer, and that it is an attempt at one."""
        labels, (_, features) = list(self.passes.items())[-1]
        return classifier.fitted(labels).odds(features)


@dataclass(frozen=True)
class _RunDecision(Decision):
    stretches: tuple[tuple[Stretch, Burst], ...] = ()


class RunListener(Listener):
    longest_s = 10.0

    def forget(self) -> None:
        self._done_s = 0.0  # all before this has been reported
        self._kept: Utterance | None = None
        self._earlier: list[tuple[Stretch, Burst]] = []

    def during(self, utterance: Utterance, expectation: Expectation) -> tuple[Heard, ...]:
        utterance = self._joined(utterance)
        stretches = self._cut(utterance, expectation, utterance.now_s - SETTLES_AFTER_S)
        settled = list(self._settled(stretches, utterance, expectation))
        decision = self._decision(stretches, len(settled), utterance, expectation)
        self._kept, self._earlier = utterance, [*self._earlier, *decision.stretches][-MOST_TALK_KEPT:]
        self._done_s = max([self._done_s, utterance.now_s - MOST_PENDING_S - 1, *(each.end_s for each in settled)])
        return decision.heard

    def decide(self, utterance: Utterance, expectation: Expectation) -> Decision:
        if utterance.length_s >= self.longest_s:  # cut short in mid-word: the next utterance carries on from here
            return Decision()
        utterance = self._joined(utterance)
        stretches = self._cut(utterance, expectation, math.inf)
        decision = self._decision(stretches, len(stretches), utterance, expectation)
        wait_s = self._wait_s(stretches[-1].nbest, _grammar(expectation)) if stretches else 0.0
        return replace(decision, wait_s=max(wait_s, self.options.reply_wait_s))

    def settle(self, decision: Decision) -> None:
        if isinstance(decision, _RunDecision):
            self._kept, self._earlier = None, [*self._earlier, *decision.stretches][-MOST_TALK_KEPT:]
            self._done_s = max([self._done_s, *(heard.end_s for heard in decision.heard)])

    def _joined(self, utterance: Utterance) -> Utterance:
        """With the sound that is still pending from an utterance that was cut short."""
        kept = self._kept
        if kept is None or not max(kept.offset_s, self._done_s - CONTEXT_S) < utterance.offset_s <= kept.now_s:
            return utterance
        steps = round(min(utterance.offset_s - max(kept.offset_s, self._done_s - CONTEXT_S), MOST_PENDING_S) / STEP_S)
        offset_s = utterance.offset_s - steps * STEP_S
        return replace(
            utterance,
            samples=np.concatenate([kept.between(offset_s, utterance.offset_s), utterance.samples]),
            steps=np.concatenate([kept.steps_between(offset_s, utterance.offset_s)[:steps], utterance.steps]),
            offset_s=offset_s,
            start_s=max(kept.start_s, offset_s),
        )

    def _settled(self, stretches: list[Stretch], utterance: Utterance, expectation: Expectation) -> Iterator[Stretch]:
        for stretch in stretches:
            wait_s = self._wait_s(stretch.nbest, _grammar(expectation))
            if wait_s == self.options.rest_of_phrase_wait_s:  # the rest of a command has not only to begin, but to end
                wait_s += LONGEST_COMMAND_S
            elif stretch is stretches[-1] and classifier.runs_on(utterance, stretch) > RUNS_ON:
                wait_s = LONGEST_NEXT_WORD_S  # which may show that it was part of a sentence
            waiting = utterance.now_s - stretch.end_s < wait_s
            if (waiting or not stretch.settled) and utterance.now_s - stretch.start_s < MOST_PENDING_S:
                return
            yield stretch

    def _cut(self, utterance: Utterance, expectation: Expectation, until_s: float) -> list[Stretch]:
        """What is pending and at the table, with its times on the clock."""
        from_s = max(self._done_s, utterance.offset_s)
        if from_s >= min(until_s, utterance.end_s):
            return []
        offset_s = max(from_s - CONTEXT_S, utterance.offset_s)
        samples = utterance.between(offset_s, utterance.now_s)
        bursts = tuple((each.start_s - offset_s, each.end_s - offset_s) for each in utterance.bursts)
        found = self.engines[0].ask(ScoreRun(samples, expectation, from_s - offset_s, until_s - offset_s, bursts))
        stretches = [replace(each, start_s=each.start_s + offset_s, end_s=each.end_s + offset_s) for each in found]
        return [
            stretch
            for stretch in stretches
            if stretch.start_s < utterance.end_s
            and stretch.end_s > utterance.start_s
            and _is_at_table(stretch, utterance)
        ]

    def _decision(
        self, stretches: list[Stretch], count: int, utterance: Utterance, expectation: Expectation
    ) -> _RunDecision:
        """On the first so many. Each is weighed with its neighbours."""
        earlier, heard = list(self._earlier), []
        for stretch, after in zip(stretches[:count], [*stretches[1:], None], strict=False):
            weighed = self._weigh(earlier, stretch, after, utterance, expectation)
            heard.append(self._verdict(weighed, min(stretch.end_s, utterance.end_s), expectation))
            peak_db = float(utterance.steps_between(stretch.start_s, stretch.end_s)[:, 0].max())
            earlier.append((stretch, Burst(stretch.start_s, stretch.end_s, peak_db)))
        return _RunDecision(tuple(filter(None, heard)), stretches=tuple(earlier[len(self._earlier) :]))

    def _weigh(
        self,
        earlier: list[tuple[Stretch, Burst]],
        stretch: Stretch,
        after: Stretch | None,
        utterance: Utterance,
        expectation: Expectation,
    ) -> Weighed:
        (first, *rescorers), priors = self.engines, answer_priors(expectation.answers, expectation.usual)
        talk = [burst for each, burst in earlier if classifier.is_talk(each.nbest)]
        setting = setting_of(utterance, stretch.start_s, stretch.end_s, talk)
        place = classifier.place_features(utterance, [each for each, _ in earlier], stretch, after)
        features = place | classifier.sound_features(stretch.nbest, setting, priors)
        weighed = Weighed(stretch, {first.label: (stretch.nbest, features)})
        for engine in rescorers if self._in_doubt(weighed) else ():
            samples = utterance.between(*_with_margins(earlier[-1][0] if earlier else None, stretch, after))
            nbest, check = self._rescore(engine, samples, stretch.nbest, expectation)
            features = place | classifier.sound_features(nbest, setting, priors) | check
            weighed.passes[f"{first.label}+{engine.label}"] = nbest, features
        return weighed

    def _in_doubt(self, weighed: Weighed) -> bool:
        return weighed.stretch.nbest.best > WORTH_ASKING and RESCORED_ODDS[0] < weighed.odds()[0] < RESCORED_ODDS[1]

    def _verdict(self, weighed: Weighed, end_s: float, expectation: Expectation) -> Heard | None:
        options, grammar, nbest = self.options, _grammar(expectation), weighed.nbest
        (answer, attempt), times = weighed.odds(), (weighed.stretch.start_s, end_s)
        over = answer - options.run_odds[expectation.leniency]
        best, *others = nbest.margins or [""]
        if best in grammar.openings:  # no more of the command came, so "I" may have been "eye"
            best = as_answer(best, grammar.answers) or best
        if best in grammar.phrases:
            if nbest.best > options.command_margin:
                return Heard(Kind.PHRASE, best, *times, sure=self._is_clear(nbest, options.command_margin))
        elif best in grammar.openings and nbest.best > -DOUBT / 2:
            return Heard(Kind.TALK, best, *times)
        elif best and over > 0:
            return Heard(Kind.ANSWER, best, *times, self._is_clear(nbest, -DOUBT / 4), tuple(others))
        if not nbest.talk:
            return None
        if attempt < options.run_attempt_to_buzz or _is_small_talk(nbest.talk, expectation):
            return Heard(Kind.TALK, nbest.talk, *times)
        nearly = tuple(nbest.above(WORTH_ASKING)) if over > NEARLY_ODDS else ()
        return Heard(Kind.WRONG, nbest.talk, *times, runners_up=nearly)

    def _rescore(
        self, engine: Engine, samples: Samples, first: NBest, expectation: Expectation
    ) -> tuple[NBest, Features]:
        written = engine.ask(TranscribeBriefly(samples))
        margins, priors = first.above(first.best - DOUBT), answer_priors(expectation.answers, expectation.usual)
        answer = _grammar(expectation).sounding_like(written[0])
        if answer and answer in priors and answer not in margins:
            margins[answer] = self.engines[0].ask(ScoreAnswer(samples, answer, priors[answer]))
        nbest = replace(first, margins=margins)
        texts = rescoring.contenders(nbest, written[0])
        scores = engine.ask(Rescore(samples, [*texts, NOISE], rescoring.BEAM))
        nbest = rescoring.moved(nbest, {text: scores[text].total for text in texts})
        return nbest, classifier.check_features(first, nbest, scores, written, written_is_answer=answer == nbest.text)

    def _wait_s(self, nbest: NBest, grammar: Grammar) -> float:
        """How long the rest of a longer text may take to begin."""
        best = nbest.text if nbest.best > -DOUBT / 2 else ""
        if best in grammar.openings or (not best and grammar.may_open(nbest.talk)):
            return self.options.rest_of_phrase_wait_s
        return self.options.rest_of_answer_wait_s if nbest.best < 0 or grammar.may_go_on(best) else 0.0

    def _is_clear(self, nbest: NBest, enough: float) -> bool:
        """Only its first letter scores, so a rival with the same one is no doubt."""
        rivals = [margin for text, margin in nbest.margins.items() if text[0] != nbest.text[0]]
        return nbest.best > max([enough, *rivals]) + self.options.clear_lead


def _with_margins(before: Stretch | None, stretch: Stretch, after: Stretch | None) -> tuple[float, float]:
    """As much round it as the rescorer is used to, or less where it has a close neighbour."""
    lead_s = clipped(stretch.start_s - before.end_s - CLEAR_OF_S if before else math.inf, *LEAD_S)
    tail_s = clipped(after.start_s - stretch.end_s if after else math.inf, *TAIL_S)
    return stretch.start_s - lead_s, stretch.end_s + tail_s


def _grammar(expectation: Expectation) -> Grammar:
    return grammar_of(expectation.phrases, (), expectation.answers)


def _is_small_talk(text: str, expectation: Expectation) -> bool:
    idle = {*expectation.names, *_grammar(expectation).openings}
    words = text.split()
    return all(word in idle or classifier.is_small(word) for word in words) or len(words) > MOST_WORDS_IN_A_STRAY


def _is_at_table(stretch: Stretch, utterance: Utterance) -> bool:
    level_db, at_table, _ = utterance.steps_between(stretch.start_s, stretch.end_s).T
    return bool(level_db.max() > utterance.steps[:, 0].max() - BACKGROUND_DB and at_table.max() > 0)
