"""A child process that trades pickled messages with its parent, so that a crash or hang there costs only a restart."""

import contextlib
import ctypes
import importlib
import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any, NoReturn

from voice_host.log import log_to

_CLOSED = object()
_M_ARENA_MAX = -8  # from glibc's malloc.h
_log = logging.getLogger(__name__)


class ChildGoneError(Exception):
    """The process at the other end has stopped."""


@dataclass(frozen=True)
class _LogEntry:
    """Only the parent writes the log, since two processes cannot share a file that rotates."""

    level: int
    text: str


class Channel:
    """Messages both ways over two pipes. Threads do the waiting, so `send` never blocks."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], on_close: Callable[[], object] | None = None) -> None:
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, args=(outgoing,), daemon=True)
        self._writer.start()
        threading.Thread(target=self._read, args=(incoming, on_close), daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))

    def receive(self, timeout_s: float | None = None) -> Any:
        """The next message, or None if none came in time. Raises ChildGoneError once the other end has stopped."""
        try:
            message = self._inbox.get(timeout=timeout_s)
        except queue.Empty:
            return None
        if message is _CLOSED:
            self._inbox.put(_CLOSED)
            raise ChildGoneError
        return message

    def close(self) -> None:
        """Send what is still queued, then hang up."""
        self._outbox.put(_CLOSED)
        self._writer.join(timeout=1)

    def _read(self, pipe: IO[bytes], on_close: Callable[[], object] | None) -> None:
        try:
            with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
                while True:
                    if isinstance(message := pickle.load(pipe), _LogEntry):
                        _log.log(message.level, f"In a child process: {message.text}")
                    else:
                        self._inbox.put(message)
        except Exception:
            _log.exception("A message from another process could not be read")
        if on_close:
            on_close()
        self._inbox.put(_CLOSED)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (data := self._outbox.get()) is not _CLOSED:
                pipe.write(data)
                pipe.flush()


class Child(Channel):
    """Runs `target(channel, *args)` on the main thread of a fresh interpreter, which ends when its parent does."""

    def __init__(self, target: str, *args: object) -> None:
        """`target` is "module:function", so that the parent need not import the child's libraries."""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("VOICE_HOST_DEBUG") else subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # idle BLAS threads spin and starve the recognisers
        )
        assert self.process.stdout and self.process.stdin
        self._killed = False
        super().__init__(self.process.stdout, self.process.stdin, lambda: self._log_exit(target))
        self.send((target, args))

    def close(self) -> None:
        self._killed = True
        self.process.kill()
        self.process.wait()
        super().close()

    def _log_exit(self, target: str) -> None:
        """A crash in a C library leaves no traceback, but its signal shows as a negative status."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            if not self._killed and (status := self.process.wait(1)):
                _log.error(f"{target} ended with status {status}")


class _ParentHandler(logging.Handler):
    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel

    def emit(self, record: logging.LogRecord) -> None:
        self._channel.send(_LogEntry(record.levelno, self.format(record)))


def take_standard_input() -> int:
    """Move standard input to a descriptor of its own, for a thread to wait on.

    On Windows, importing numpy inspects standard input, and hangs while a thread is reading it (numpy issue 24290).
    """
    taken = os.dup(0)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return taken


def share_one_heap() -> None:
    """Before any thread starts. glibc would give each its own, and `return_freed_memory` cannot shrink those."""
    with contextlib.suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """glibc keeps what a burst of work has freed unless it is asked. Other C libraries have no such call."""
    with contextlib.suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def serve() -> None:
    """The child's entry point."""
    share_one_heap()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    incoming, outgoing = os.fdopen(take_standard_input(), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries print to standard output
    channel = Channel(incoming, outgoing, on_close=lambda: os._exit(0))

    def fail(error: BaseException | None) -> NoReturn:
        """Whichever thread failed, the process ends: half a child would leave its parent waiting."""
        _log.error("Failed", exc_info=error)
        with contextlib.suppress(OSError):
            traceback.print_exception(error)  # shown under VOICE_HOST_DEBUG
        channel.close()
        os._exit(1)

    log_to(_ParentHandler(channel))
    threading.excepthook = lambda failure: fail(failure.exc_value)
    try:
        target, args = channel.receive()
        module, function = target.split(":")
        getattr(importlib.import_module(module), function)(channel, *args)
    except Exception as error:
        fail(error)
    channel.close()
    os._exit(0)
