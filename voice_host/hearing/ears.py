"""Hearing as the host sees it: sound and expectations in, what was heard out."""

import contextlib
import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Self, TypeVar

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.child import return_freed_memory
from voice_host.errors import HostError
from voice_host.hearing.endpointing.endpointer import Endpointer
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.pool import EnginePool
from voice_host.hearing.language.sentences import trigrams
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.hearing.modes.dictation import DictationListener
from voice_host.hearing.modes.phrase import PhraseListener
from voice_host.hearing.modes.run.listener import RunListener
from voice_host.hearing.modes.transcription import Transcription
from voice_host.hearing.modes.word.listener import WordListener
from voice_host.hearing.options import HearingOptions
from voice_host.hearing.speakers.sampler import VoiceSampler
from voice_host.models import find_speaker_model

MOST_WAITING_BLOCKS = 64  # from a file, which can be read far faster than it can be heard
CHECK_EVERY_S = 1.0
APOLOGISE_EVERY_S = 120.0
LISTENERS = {
    Mode.WORD: WordListener,
    Mode.PHRASES: PhraseListener,
    Mode.RUN: RunListener,
    Mode.DICTATION: DictationListener,
}

Item = TypeVar("Item")


def _take_all(waiting: "queue.SimpleQueue[Item]") -> list[Item]:
    return [waiting.get() for _ in range(waiting.qsize())]


def _needs_a_voice(heard: Heard, expectation: Expectation) -> bool:
    """Talk that was not worth writing down is of no use either, unless a voice is all that is wanted."""
    idle = heard.kind in (Kind.TALK, Kind.BABBLE) and not heard.transcript
    return expectation.voices and not (idle and expectation.phrases)


def _load_language() -> None:
    trigrams()


class Ears:
    """One thread does the listening, in the order things were given, and waits for the engines' processes."""

    def __init__(self, which: str | None = None, *, live: bool, options: HearingOptions | None = None) -> None:
        """`which` is "both", "vosk", "whisper", or None for whatever is installed. The models load meanwhile."""
        self.judged_s = 0.0  # every utterance that ended by then has been returned
        self._live = live
        self._notices: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._reports: queue.SimpleQueue[tuple[list[Heard], float]] = queue.SimpleQueue()
        self._jobs: queue.Queue[Callable[[], list[Heard] | None] | None] = queue.Queue(
            0 if live else MOST_WAITING_BLOCKS
        )
        self._fed_s = self._heard_s = self._checked_s = 0.0
        self._newest = Expectation()
        self._failure: Exception | None = None
        self._ready = threading.Event()
        self._faults: queue.SimpleQueue[Exception] = queue.SimpleQueue()  # in hearing a file
        self._next_apology_s = 0.0
        self._options = options or HearingOptions()
        self._pool = EnginePool(which, self._options, live, self._notices.put)
        self._sampler = VoiceSampler(find_speaker_model(), self._notices.put)
        self._expected = Expectation()  # by the hearing thread
        self._start_afresh()
        self._thread = threading.Thread(target=self._work, name="hearing", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def loaded(self) -> dict[str, int]:
        """The process id of each model that has loaded and is in use, by its name: "Vosk" or "Whisper"."""
        return {worker.name: worker.pid for worker in self._pool.workers if worker.word_s is not None}

    @property
    def samples_voices(self) -> bool:
        return self._sampler.works

    def close(self) -> None:
        self._failure = self._failure or HostError("Hearing has been closed.")
        self._pool.close()
        if self._thread.is_alive():
            self._jobs.put(None)
            self._thread.join()
        self._sampler.close()

    def wait_ready(self) -> None:
        self._ready.wait()
        self._raise_failure()

    def expect(self, expectation: Expectation) -> None:
        """Live, it holds at once, even for sound that is still waiting; for a file, from this sample on."""
        self._newest = expectation
        self._jobs.put(lambda: self._expect(self._newest if self._live else expectation))

    def feed(self, samples: Samples, played: Samples | None = None) -> None:
        """`played` is the host's own sound, aligned sample for sample."""
        block, own = np.array(samples, np.float32), None if played is None else np.array(played, np.float32)
        self._fed_s += len(block) / RATE_HZ
        self._jobs.put(lambda: self._hear(block, own))

    def poll(self) -> list[Heard]:
        """Raises HostError if no engine can be kept running, or if part of a file went unheard."""
        reports = _take_all(self._reports)
        heard = [item for items, _ in reports for item in items]
        if reports:
            self.judged_s = reports[-1][1]
        if faults := _take_all(self._faults):
            raise HostError(f"Hearing failed on this sound, with {type(faults[0]).__name__}.") from faults[0]
        if not heard:
            self._raise_failure()
        return heard

    def settle(self) -> None:
        """Wait until all that was fed has been processed."""
        self._jobs.join()

    def drain(self) -> list[Heard]:
        """Like `poll`, once all that was fed has been processed."""
        self.settle()
        return self.poll()

    def finish(self) -> list[Heard]:
        """The sound has ended. What is fed next is another room, and its clock starts from zero."""
        self._fed_s = 0.0
        self._jobs.put(self._finish)
        return self.drain()

    def notices(self) -> list[str]:
        """New sentences for the table about the speech models."""
        return _take_all(self._notices)

    def _start_afresh(self) -> None:
        options, engines = self._options, self._pool.ready
        listeners = {mode: listener(engines, options) for mode, listener in LISTENERS.items()}
        self._transcription = Transcription(engines, options)
        self._endpointer = Endpointer(listeners, self._transcription.review, self._pool, options)
        self._endpointer.watch = self._watch
        self._origin_s = self._heard_s  # where the endpointer's own clock starts

    def _expect(self, expectation: Expectation) -> None:
        self._expected = expectation
        if expectation.voices:
            self._sampler.load()
        self._endpointer.expect(expectation)
        if self._live:  # a question has only just been put, so nobody is waiting for a verdict
            return_freed_memory()

    def _watch(self, utterance: Utterance) -> None:
        if self._expected.voices:
            origin_s = self._origin_s
            self._sampler.anticipate(origin_s + utterance.start_s, origin_s + utterance.end_s, utterance.quiet_s)

    def _hear(self, samples: Samples, played: Samples | None) -> list[Heard]:
        self._heard_s += len(samples) / RATE_HZ
        if self._live:
            self._pool.behind_s = self._fed_s - self._heard_s
            if self._heard_s > self._checked_s + CHECK_EVERY_S:  # restart a dead one before it is needed
                self._checked_s = self._heard_s
                self._pool.refresh()
        self._sampler.feed(samples)
        heard = self._endpointer.feed(samples, played)
        self._transcription.follow(heard)
        return self._reported(heard)

    def _finish(self) -> list[Heard]:
        heard = self._reported(self._endpointer.finish())
        self._transcription.forget()
        self._sampler.forget()
        self._origin_s = self._heard_s = self._checked_s = 0.0
        return heard

    def _reported(self, heard: list[Heard]) -> list[Heard]:
        origin_s = self._origin_s
        heard = [replace(each, start_s=origin_s + each.start_s, end_s=origin_s + each.end_s) for each in heard]
        return [self._sampler.sampled(each) if _needs_a_voice(each, self._expected) else each for each in heard]

    def _work(self) -> None:
        self._attempt(_load_language)
        self._attempt(self._pool.refresh)
        self._ready.set()
        while (job := self._jobs.get()) is not None:
            self._attempt(job)
            self._jobs.task_done()
        self._jobs.task_done()

    def _attempt(self, job: Callable[[], list[Heard] | None]) -> None:
        if self._failure:
            return
        try:
            self._reports.put((job() or [], self._origin_s + self._endpointer.judged_s))
        except HostError as error:  # raised again on the caller's thread
            self._failure = self._failure or error
        except Exception as error:
            logging.getLogger(__name__).exception("Hearing failed")
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        """The utterance is lost, along with whatever state was at fault, but the clock goes on."""
        if not self._live:
            self._faults.put(error)
        elif self._heard_s >= self._next_apology_s:
            self._next_apology_s = self._heard_s + APOLOGISE_EVERY_S
            self._notices.put("Sorry, something went wrong in my hearing. Please say that again.")
        self._start_afresh()
        with contextlib.suppress(Exception):  # it takes the expectation before it prepares, which may fail again
            self._endpointer.expect(self._expected)
        self._reports.put(([], self._origin_s))

    def _raise_failure(self) -> None:
        if self._failure:
            raise self._failure
