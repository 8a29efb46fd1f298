"""What a player asked for, before it is held against the legal moves."""

from dataclasses import dataclass
from enum import StrEnum

from voice_host.games.tock.board import Board, colour_of, in_home
from voice_host.games.tock.position import Step, StepKind

THE_REST = -1  # a count
ANY_HOME, OWN_START = -10, -11  # destinations
STAY, ANY_JUMP = -1, -2  # jumps


class Shed(StrEnum):
    DISCARD = "discard"
    THROW_IN = "throw_in"


@dataclass(frozen=True)
class Part:
    """What was said about one step. None is whatever was left unsaid."""

    marble: frozenset[int] | None = None  # the marbles that the words could mean
    other: frozenset[int] | None = None
    kind: StepKind | None = None  # ENTER or SWAP
    count: int | None = None
    lap: bool = False
    destination: int | None = None
    jump: int | None = None  # the section of an 8 spot
    victim: frozenset[int] | None = None  # it captures one of these

    def fits(self, board: Board, step: Step, owed: int) -> bool:
        if self.kind not in (None, step.kind):
            return False
        if step.kind is StepKind.SWAP:
            plain = self == Part(self.marble, self.other, self.kind)
            return plain and (self._names(step.marble, step.other) or self._names(step.other, step.marble))
        return (
            self._names(step.marble, step.other)
            and (owed if self.count == THE_REST else self.count) in (None, abs(step.count))
            and (step.lap or not self.lap)
            and (self.victim is None or not self.victim.isdisjoint(step.captured))
            and self._arrives(board, step)
            and self._jumps(board, step)
        )

    def _names(self, marble: int, other: int) -> bool:
        return (self.marble is None or marble in self.marble) and (self.other is None or other in self.other)

    def _arrives(self, board: Board, step: Step) -> bool:
        if self.destination == ANY_HOME:
            return in_home(step.end)
        if self.destination == OWN_START:
            return step.end == board.starts[colour_of(step.marble)]
        return self.destination in (None, step.landing, step.end)

    def _jumps(self, board: Board, step: Step) -> bool:
        if self.jump in (STAY, ANY_JUMP):
            return step.jumps == (self.jump == ANY_JUMP)
        return self.jump is None or step.end == board.eights[self.jump]


@dataclass(frozen=True)
class MoveRequest:
    card: int | None = None
    parts: tuple[Part, ...] = ()
    shed: Shed | None = None
