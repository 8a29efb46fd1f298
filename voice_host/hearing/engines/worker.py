"""An engine in a process of its own, which is restarted if it dies or hangs."""

import logging
import os
import threading
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, cast

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.child import Channel, Child, ChildGoneError, return_freed_memory
from voice_host.hearing.engines.protocol import Anticipate, Engine, Prepare, ProposeSentences, Request, Result
from voice_host.hearing.options import HearingOptions


class LocalEngine(Engine, Protocol):
    def warm_up(self, hiss: Samples) -> None:
        """Do as much work as one word takes."""


MOST_PATIENCE = 8

_log = logging.getLogger(__name__)

Loader = Callable[[Path], LocalEngine]


class EngineLostError(Exception):
    """An engine failed in the middle of a request. The utterance is then put to whichever is left."""


@dataclass(frozen=True)
class LoadFailure:
    cause: str
    damaged: bool  # the model's own files may be to blame


def serve(channel: Channel, load: Loader, folder: Path) -> None:
    """The child's side: load the model, describe it, then answer one request after another."""
    try:
        engine, rng = load(folder), np.random.default_rng(0)
    except Exception as error:
        channel.send(LoadFailure(repr(error), not isinstance(error, ImportError | MemoryError | PermissionError)))
        raise
    # By processor time, as the host's own start-up is competing for the cores.
    timer = timeit.Timer(lambda: engine.warm_up(rng.random(RATE_HZ, np.float32)), timer=time.process_time)
    channel.send((min(timer.repeat(2, 1)), engine.label, engine.adapted))
    return_freed_memory()
    while True:
        request = channel.receive()
        result = engine.ask(request)
        if not isinstance(request, Anticipate):
            channel.send((result,))
        if isinstance(request, Prepare | ProposeSentences):  # not after a word, as the next would have to take it back
            return_freed_memory()


class Worker(Engine):
    """The parent's side."""

    def __init__(
        self, name: str, load: Loader, folder: Path, options: HearingOptions, live: bool, tell: Callable[[str], None]
    ) -> None:
        self.name, self.load, self.folder = name, load, folder
        self.label, self.adapted = "", False  # until the model has loaded
        self.given_up = False
        self.needed = False  # then only a model that has never loaded is given up on
        self.load_failure: LoadFailure | None = None
        self.word_s: float | None = None  # what one word cost at start-up; None while the model loads
        self._options, self._tell = options, tell
        self._limit_s = options.live_request_limit_s if live else options.file_request_limit_s
        self._works_ahead = live and _cores() > 1  # on one core, it would hold up the first pass
        self._failures = 0
        self._patience = 1  # times the limits
        self._lock = threading.Lock()
        self._start()

    @property
    def pid(self) -> int:
        return self._child.process.pid

    def ready(self, timeout_s: float = 0) -> bool:
        if self.given_up:
            return False
        if self.word_s is not None and self._child.process.poll() is not None:
            self._fail()
        if self.word_s is None and not self.given_up:
            try:
                loaded = self._child.receive(timeout_s)
            except ChildGoneError:
                self._fail()
                return False
            if isinstance(loaded, LoadFailure):
                self.load_failure = loaded
            elif loaded:
                (self.word_s, self.label, self.adapted), self.load_failure = loaded, None
            elif time.monotonic() - self._started > self._patience * self._options.load_limit_s:
                self._fail(slow=True)
        return self.word_s is not None

    def ask(self, request: Request[Result]) -> Result:
        if isinstance(request, Anticipate):
            if self._works_ahead:
                self._child.send(request)
            return cast(Result, None)
        self._child.send(request)
        try:
            reply: tuple[Result] | None = self._child.receive(self._patience * self._limit_s)
        except ChildGoneError:
            self._fail()
            raise EngineLostError(self.name) from None
        if reply is None:
            self._fail(slow=True)
            raise EngineLostError(self.name)
        self._failures = 0
        return reply[0]

    def close(self) -> None:
        with self._lock:
            self.given_up, self.word_s = True, None
            self._child.close()

    def _start(self) -> None:
        self._child = Child(f"{__name__}:serve", self.load, self.folder)
        self._started = time.monotonic()

    def _fail(self, *, slow: bool = False) -> None:
        """A busy computer looks like a hang, so each time the next try is given longer."""
        with self._lock:
            if self.given_up:
                return
            self._child.close()
            _log.warning("%s %s", self.name, "timed out" if slow else f"ended with {self._child.process.returncode}")
            self.word_s = None
            self._failures += 1
            self._patience = min(self._patience * (1 + slow), MOST_PATIENCE)
            healthy = slow or (bool(self.label) and not self.load_failure)
            if self._failures >= self._options.most_failures_in_a_row and not (self.needed and healthy):
                self.given_up = True
                trouble = "is too slow while the computer is this busy" if slow else "keeps failing"
                self._tell(f"{self.name} {trouble}, so I have stopped using it.")
                return
            if self._failures == 1 and slow:
                self._tell(f"{self.name} is slow to answer, so I am restarting it. Close any other busy programs.")
            elif self._failures == 1:
                self._tell(f"{self.name} stopped working, so I am restarting it.")
            self._start()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
