"""The queue of lines to say. A thread renders them a sentence at a time and hands them to the mixer."""

import itertools
import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from voice_host.audio import RATE_HZ
from voice_host.sound.messages import Speak, SpeechProgress, StopSpeech
from voice_host.sound.speech import sentences
from voice_host.sound.speech.voices import Voices

_SENTENCE_PAUSE_S = 0.2
_CLAUSE_PAUSE_S = 0.08
_RENDER_AHEAD = 3  # sentences; more would be wasted when the host is hushed
_MOST_PREPARED = 200

_log = logging.getLogger(__name__)


def pause_after_s(piece: str, speed: float) -> float:
    return (_SENTENCE_PAUSE_S if piece.endswith((".", "!", "?")) else _CLAUSE_PAUSE_S) / speed


@dataclass
class _Piece:
    number: int
    text: str
    opens: str | None  # the line, if this is its first piece
    begun: bool = False
    requeued: bool = False


class SpeechQueue:
    def __init__(self, voices: Voices, send: Callable[[object], None], lock: threading.RLock) -> None:
        self.speed = 1.0
        self._voices, self._send = voices, send
        self._changed = threading.Condition(lock)
        self._numbers = itertools.count()
        self._waiting: deque[_Piece] = deque()
        self._with_mixer: dict[int, _Piece] = {}
        self._to_prepare: deque[str] = deque(maxlen=_MOST_PREPARED)
        self._started: list[str] = []
        self._closed = False
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def speaking(self) -> bool:
        with self._changed:
            return bool(self._waiting or self._with_mixer)

    def say(self, line: str) -> None:
        pieces = sentences.split(line) or [""]  # a line with nothing to pronounce still gets its caption
        with self._changed:
            for index, text in enumerate(pieces):
                self._waiting.append(_Piece(next(self._numbers), text, None if index else line))
            self._changed.notify()

    def prepare(self, lines: Iterable[str]) -> None:
        pieces = [piece for line in lines for piece in sentences.split(line)]
        with self._changed:
            # The newest request is the most pressing, so it goes first and pushes the oldest out.
            self._to_prepare.extendleft(reversed(dict.fromkeys(pieces)))
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._with_mixer.clear()
            self._send(StopSpeech())

    def started(self) -> list[str]:
        with self._changed:
            lines, self._started = self._started, []
        return lines

    def note(self, progress: SpeechProgress) -> None:
        with self._changed:
            if piece := self._with_mixer.get(progress.number):
                if progress.ended:
                    del self._with_mixer[piece.number]
                    self._changed.notify()
                else:
                    self._begin(piece)

    def mixer_lost(self) -> None:
        """Queue again what the old mixer had not begun. Only once, so that the queue cannot stick."""
        with self._changed:
            again = []
            for piece in self._with_mixer.values():
                if piece.begun or piece.requeued:
                    self._begin(piece)
                else:
                    piece.requeued = True
                    again.append(piece)
            self._waiting.extendleft(reversed(again))
            self._with_mixer.clear()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._waiting.clear()
            self._with_mixer.clear()
            self._changed.notify()

    def _begin(self, piece: _Piece) -> None:
        if piece.opens is not None and not piece.begun:
            self._started.append(piece.opens)
        piece.begun = True

    def _has_work(self) -> bool:
        return bool(len(self._with_mixer) < _RENDER_AHEAD if self._waiting else self._to_prepare or self._closed)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(self._has_work)
                if self._closed:
                    return
                piece = self._waiting[0] if self._waiting else None
                text, speed = piece.text if piece else self._to_prepare.popleft(), self.speed
            try:
                self._render(piece, text, speed)
            except Exception:
                _log.exception("A sentence could not be spoken")
                with self._changed:  # it is captioned and dropped, since it might fail again for ever
                    if piece:
                        self._with_mixer.pop(piece.number, None)
                        self._begin(piece)
                    if self._waiting and self._waiting[0] is piece:
                        self._waiting.popleft()

    def _render(self, piece: _Piece | None, text: str, speed: float) -> None:
        samples, rate_hz = self._voices.render(text, speed) if text else (np.zeros(0, np.float32), RATE_HZ)
        pause = round(pause_after_s(text, speed) * rate_hz)
        with self._changed:
            if self._waiting and self._waiting[0] is piece:  # not hushed meanwhile
                self._with_mixer[piece.number] = self._waiting.popleft()
                self._send(Speak(piece.number, np.pad(samples, (0, pause)), rate_hz))
