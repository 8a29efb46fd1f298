"""A move in the making. Words and taps only ever narrow the legal steps, so no illegal move can be built."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from voice_host.games.tock.cards import RANKS, UNSEEN
from voice_host.games.tock.moves import Freedom, Steps, completions, freedom, is_complete, next_steps, steps_owed
from voice_host.games.tock.position import Move, Position, Step, StepKind
from voice_host.host.tock.moves.requests import MoveRequest, Part, Shed


class Option(NamedTuple):
    card: int
    step: Step


Options = tuple[Option, ...]


@dataclass(frozen=True)
class MoveDraft:
    card: int | None = None
    done: Steps = ()
    pool: Options | None = None  # the candidates for the next step, once narrowed
    later: tuple[Part, ...] = ()  # parts of a 7 that were said, and wait for this step
    shed: Shed | None = None
    doubted: bool = False  # it may have been table talk, so it needs a yes
    confirmed: bool = False

    @property
    def move(self) -> Move | None:
        return Move(self.card, self.done) if self.card and is_complete(self.card, self.done) else None


class Hand:
    """One player's cards on one position. Real cards might be of any rank."""

    def __init__(self, position: Position, colour: int, cards: tuple[int, ...]) -> None:
        self.position, self.colour, self.cards = position, colour, cards
        self.unseen = UNSEEN in cards
        self.ranks = RANKS if self.unseen else tuple(sorted(set(cards)))
        self._known: dict[tuple[int, Steps], list[Step]] = {}

    @cached_property
    def freedom(self) -> Freedom:
        if self.unseen:  # nobody can check that a real hand has no move
            return Freedom(RANKS, may_discard=True, may_throw_in=True)
        return freedom(self.position, self.colour, self.cards)

    def now(self, draft: MoveDraft) -> Position:
        return self.position.after(draft.done)

    def options(self, draft: MoveDraft) -> Options:
        if draft.pool is not None:
            return tuple(option for option in draft.pool if draft.card in (None, option.card))
        cards = [card for card in self.ranks if draft.card in (None, card)]
        for card in cards:
            if (card, draft.done) not in self._known:
                self._known[card, draft.done] = next_steps(self.position, self.colour, card, draft.done)
        return tuple(Option(card, step) for card in cards for step in self._known[card, draft.done])

    def fitting(self, draft: MoveDraft, part: Part) -> Options:
        board = self.position.board
        return tuple(
            option
            for option in self.options(draft)
            if part.fits(board, option.step, steps_owed(option.card, draft.done) or abs(option.step.count))
        )

    def narrow(self, draft: MoveDraft, request: MoveRequest, *, assume: bool = True) -> MoveDraft | None:
        """The draft with the request worked in and every question with one answer skipped. None if it is illegal."""
        draft = replace(draft, card=request.card or draft.card, shed=request.shed or draft.shed)
        if draft.shed:
            allowed = self.freedom.may_discard if draft.shed is Shed.DISCARD else self.freedom.may_throw_in
            allowed &= draft.card in (None, *self.ranks) and all(part == Part() for part in request.parts)
            return MoveDraft(draft.card, shed=draft.shed) if allowed else None
        first, *later = request.parts or (Part(),)
        return self._fit(replace(draft, later=tuple(later) or draft.later), first, assume)

    def with_another_marble(self, tried: MoveRequest) -> MoveDraft | None:
        """The same card, if one marble was named for it. "The other one" is never a marble in Base."""
        if not tried.card or len(tried.parts) != 1 or not (named := tried.parts[0].marble):
            return None
        others = frozenset(self.position.track.values()) - named
        return self.narrow(MoveDraft(), MoveRequest(tried.card, (Part(others),)))

    def _fit(self, draft: MoveDraft, part: Part, assume: bool) -> MoveDraft | None:
        pool = tuple(option for option in self.fitting(draft, part) if not draft.later or self._take(draft, option))
        if not pool:
            return None
        if part.marble is not None:  # a swap is not meant unless said, where the marble can move
            pool = tuple(option for option in pool if option.step.kind is not StepKind.SWAP) or pool
        if assume and len({(card, step.marble, step.count) for card, step in pool}) == 1:  # Home before a lap
            pool = tuple(option for option in pool if not option.step.lap) or pool
        if len(pool) == 1:
            return self._take(draft, pool[0])
        if not draft.later and (move := self.only_move(draft, pool)):
            return replace(draft, card=move.card, done=move.steps, pool=None)
        cards = {option.card for option in pool}
        return replace(draft, card=cards.pop() if len(cards) == 1 else None, pool=pool)

    def _take(self, draft: MoveDraft, option: Option) -> MoveDraft | None:
        taken = replace(draft, card=option.card, done=(*draft.done, option.step), pool=None, later=draft.later[1:])
        if taken.move:
            return None if draft.later else taken
        return self._fit(taken, draft.later[0] if draft.later else Part(), assume=bool(draft.later))

    def only_move(self, draft: MoveDraft, pool: Sequence[Option]) -> Move | None:
        """The move, if every way through these options has the same result."""
        moves = (
            move for card, step in pool for move in completions(self.position, self.colour, card, (*draft.done, step))
        )
        first = next(moves)
        result = self.position.after(first.steps).layout()
        same = all(move.card == first.card and self.position.after(move.steps).layout() == result for move in moves)
        return first if same else None
