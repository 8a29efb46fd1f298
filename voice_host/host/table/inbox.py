"""What the players have done and the conversation has not yet looked at."""

import types
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from voice_host.hearing.messages import Heard, Kind
from voice_host.host.table.messages import PlayerInput, Typed
from voice_host.host.table.prompts import Prompt, Reply


class Arrival(NamedTuple):
    move: PlayerInput
    at_s: float
    refused: Prompt[object] | None = None  # it is the rest of a line that said no to this


def as_if_said(reply: Reply[object], line: str, now_s: float) -> Arrival:
    """By the same person, and in the same way."""
    heard = Heard(Kind.TALK, "", now_s, now_s, transcript=line, speaker=reply.speaker, not_by=reply.not_by)
    return Arrival(heard if reply.spoken else Typed(line, reply.seat), now_s)


class Inbox:
    def __init__(self) -> None:
        self._waiting: deque[Arrival] = deque()
        self._later: deque[Arrival] = deque()

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def put(self, move: PlayerInput, at_s: float) -> None:
        self._waiting.append(Arrival(move, at_s))

    def put_first(self, arrival: Arrival) -> None:
        self._waiting.appendleft(arrival)

    def put_off(self, arrival: Arrival) -> None:
        """Until the host is free."""
        self._later.append(arrival)

    def take(self, *, free: bool = False) -> Arrival | None:
        if free and self._later:
            return self._later.popleft()
        return self._waiting.popleft() if self._waiting else None

    @contextmanager
    def keeping(self) -> Iterator[Callable[[Arrival], None]]:
        """Whatever is handed to the function that this gives goes back to the front, for the next question."""
        kept: list[Arrival] = []
        try:
            yield kept.append
        finally:
            self._waiting.extendleft(reversed(kept))


@types.coroutine
def next_input() -> Generator[None, None, None]:
    """Suspends the conversation until `Conversation.feed` is next called."""
    yield
