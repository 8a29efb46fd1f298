"""Walks through the sound step by step, and asks the listener for a decision at each pause.

Every choice here goes by the count of samples, never the wall clock, so a file is heard just as the microphone is.
"""

from collections.abc import Callable, Mapping

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing.endpointing.listener import Decision, Listener
from voice_host.hearing.endpointing.segmenter import STEP, STEP_S, Segmenter, Utterance
from voice_host.hearing.engines.pool import EnginePool
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.hearing.options import HearingOptions
from voice_host.hearing.spectra import Floats

DURING_EVERY_S = 0.24
LONGEST_WAIT_S = 1.5
_PLAYERS = (Kind.ANSWER, Kind.REPEAT, Kind.PHRASE)

Review = Callable[[Decision, Utterance, Expectation], Decision]


class Endpointer:
    _spare: Floats  # heard and played, short of a whole step
    _decided: tuple[Utterance, Decision] | None

    def __init__(
        self, listeners: Mapping[Mode, Listener], review: Review, pool: EnginePool, options: HearingOptions
    ) -> None:
        self._review = review
        self.watch: Callable[[Utterance], None] = lambda _: None  # sees the open utterance at every step
        self._listeners, self._pool, self._options = listeners, pool, options
        self._expectation = Expectation()
        self._reset()

    @property
    def judged_s(self) -> float:
        return self._segmenter.settled_s

    @property
    def _listener(self) -> Listener:
        return self._listeners[self._expectation.mode]

    def expect(self, expectation: Expectation) -> None:
        if expectation != self._expectation:
            self._expectation, self._decided = expectation, None
            self._pool.attempt(lambda: self._listener.prepare(expectation))

    def feed(self, samples: Samples, played: Samples | None) -> list[Heard]:
        block = np.stack([samples, np.zeros_like(samples) if played is None else played])
        sound = np.hstack([self._spare, np.nan_to_num(block, posinf=0, neginf=0)])
        whole = sound.shape[1] // STEP * STEP
        self._spare = sound[:, whole:]
        heard: list[Heard] = []
        for at in range(0, whole, STEP):
            self._segmenter.push(sound[0, at : at + STEP], sound[1, at : at + STEP], self._listener.sentence_s)
            heard += self._step()
        return heard

    def finish(self) -> list[Heard]:
        """Hear silence until whatever is open has been decided, then start afresh."""
        heard = self.feed(np.zeros(STEP - self._spare.shape[1], np.float32), None)
        self._segmenter.end()
        for _ in range(round(LONGEST_WAIT_S / STEP_S) + 1):
            if self._segmenter.utterance() is None:
                break
            heard += self.feed(np.zeros(STEP, np.float32), None)
        for listener in self._listeners.values():
            listener.forget()
        self._reset()
        return heard

    def _reset(self) -> None:
        self._segmenter = Segmenter(self._options)
        self._spare = np.zeros((2, 0), np.float32)
        self._decided = None
        self._looked_s = self._early_end_s = 0.0

    def _step(self) -> tuple[Heard, ...]:
        if (utterance := self._segmenter.utterance()) is None:
            return ()
        self.watch(utterance)
        heard = self._attend(utterance)
        for each in heard:
            if each.kind in _PLAYERS:
                self._segmenter.set_apart(each.start_s, each.end_s)
        return heard

    def _attend(self, utterance: Utterance) -> tuple[Heard, ...]:
        listener, options = self._listener, self._options
        too_long = utterance.length_s >= listener.longest_s
        if utterance.quiet_s < options.pause_s - STEP_S / 2 and not too_long:
            return self._before_the_pause(utterance)
        if self._decided is None or self._has_gone_on(utterance, self._decided[0].end_s):
            made = self._pool.attempt(lambda: listener.decide(utterance, self._expectation))
            self._decided = utterance, self._reviewed(made or Decision(), utterance)
        decision = self._decided[1]
        if utterance.quiet_s < min(decision.wait_s, LONGEST_WAIT_S) - STEP_S / 2 and not too_long:
            return ()
        self._decided = None
        self._segmenter.close(utterance.now_s)
        listener.settle(decision)
        return decision.heard

    def _before_the_pause(self, utterance: Utterance) -> tuple[Heard, ...]:
        listener, stopped = self._listener, utterance.quiet_s >= self._options.early_pause_s - STEP_S / 2
        if stopped and self._has_gone_on(utterance, self._early_end_s):
            self._early_end_s = utterance.end_s
            if early := self._pool.attempt(lambda: listener.decide_early(utterance, self._expectation)):
                self._decided = utterance, early
        if utterance.now_s < max(self._looked_s, utterance.start_s) + DURING_EVERY_S:
            return ()
        self._looked_s = utterance.now_s
        heard = self._pool.attempt(lambda: listener.during(utterance, self._expectation)) or ()
        if heard:  # a decision that is still waiting may hold the same
            self._decided = None
        return heard

    def _has_gone_on(self, utterance: Utterance, end_s: float) -> bool:
        return utterance.end_s > end_s + self._options.pause_s / 2

    def _reviewed(self, decision: Decision, utterance: Utterance) -> Decision:
        return self._pool.attempt(lambda: self._review(decision, utterance, self._expectation)) or decision
