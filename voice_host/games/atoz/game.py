"""A whole game: the boards, whose turn it is, and the winner."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from string import ascii_lowercase

from voice_host.games import IllegalOutcomeError
from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.outcomes import AnswerStatus, GivenAnswer, TimerFace
from voice_host.games.atoz.turn import SECONDS, Turn

MOST_SIDES = 4
MOST_OFFERS = 5
MOST_CLAIMS_ON_TALK = 2  # or a noisy room would be a licence to think of answers after the clock
SHARED_SPACE = "xy"  # a space is named by the letters that cover it
SPACES_26 = tuple(ascii_lowercase)
SPACES_25 = (*SPACES_26[:23], SHARED_SPACE, "z")


@dataclass(frozen=True)
class Side:
    """One player or a team, with their board."""

    number: int  # stays the same when others come and go
    players: tuple[str, ...]
    covered: frozenset[str] = frozenset()
    turns: int = 0  # finished


@dataclass(frozen=True)
class Change:
    """A disk put down or taken off."""

    side: int  # who did it
    board: int
    space: str
    answer: GivenAnswer
    by_chip: bool = False
    round: int = 0  # counted from nought


@dataclass(frozen=True)
class FinishedTurn:
    turn: Turn
    answers: tuple[GivenAnswer, ...]  # those that changed a letter
    unchanged: frozenset[str]  # the spaces that another answer could have changed
    covered: Mapping[int, int]  # how many spaces on each board, afterwards


@dataclass(frozen=True)
class AtoZGame:
    """`sides` hold their boards as the turn began. What the turn has changed is worked out from its answers, so that
    when one is thrown out, a later answer with the same initial takes its place."""

    sides: tuple[Side, ...] = ()
    spaces: tuple[str, ...] = SPACES_25
    on_turn: int = 0
    turn: Turn | None = None
    chips_owed: tuple[int, ...] = ()  # sides that must now name a letter, the last one first
    turned: tuple[tuple[str, ...], ...] = ()  # the cards turned since the deck was shuffled
    played: tuple[str, ...] = ()  # categories
    history: tuple[Change, ...] = ()
    finished: tuple[FinishedTurn, ...] = ()
    turns_each: int | None = None  # in a game that may end before a board is full
    rival: str | None = None
    next_tie: int | None = None  # the side that wins it, of two
    before_end: "AtoZGame | None" = field(default=None, compare=False, repr=False)  # the last turn, to reopen
    waiting: Turn | None = None  # the next turn, while the last is reopened

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(name for side in self.sides for name in side.players)

    @property
    def winner(self) -> Side | None:
        """A board filled by answers wins once the turn, and so its review, has ended."""
        alone = len(self.sides) == 1
        return next((side for side in self.sides if alone or len(side.covered) == len(self.spaces)), None)

    @property
    def winners(self) -> tuple[Side, ...]:
        if self.winner:
            return (self.winner,)
        if self.turns_each is None or self.rounds_played < self.turns_each or self.chips_owed:
            return ()
        most = max(len(side.covered) for side in self.sides)
        return tuple(side for side in self.sides if len(side.covered) == most)

    @property
    def rounds_played(self) -> int:
        """A round is a turn for each side."""
        return min((side.turns for side in self.sides), default=0)

    def side(self, number: int) -> Side:
        if side := next((side for side in self.sides if side.number == number), None):
            return side
        raise IllegalOutcomeError("there is no such board")

    def space_of(self, letter: str) -> str:
        return SHARED_SPACE if letter in ("x", "y") and SHARED_SPACE in self.spaces else letter

    def covered(self, number: int) -> frozenset[str]:
        changed = {change.space for change in self.changes.values() if change.board == number}
        return self.side(number).covered ^ changed

    def open(self, number: int) -> frozenset[str]:
        return frozenset(self.spaces) - self.covered(number)

    @property
    def targets(self) -> tuple[Side, ...]:
        """The opponents that a Hand could hurt."""
        return tuple(side for side in self.sides if side.number != self.on_turn and side.covered)

    @property
    def wanted(self) -> frozenset[str]:
        """The spaces that an answer could change now."""
        if not self.turn:
            return frozenset()
        return self.open(self.turn.side) if self.turn.target is None else self.covered(self.turn.target)

    @cached_property
    def changes(self) -> dict[int, Change]:
        """What this turn has changed, by the answer's place among the turn's answers."""
        if not (turn := self.turn):
            return {}
        covered = self.side(turn.board).covered
        wanted = set(self.spaces) - covered if turn.target is None else set(covered)
        changes: dict[int, Change] = {}
        scored: set[str] = set()
        for place, answer in enumerate(turn.answers):
            space = self.space_of(answer.letter)
            if answer.standing is AnswerStatus.GOOD and space in wanted and not (answer.key and answer.key in scored):
                changes[place] = Change(turn.side, turn.board, space, answer, round=self.side(turn.side).turns)
                wanted.remove(space)
                scored.add(answer.key)
        return changes

    @property
    def last_change(self) -> Change | None:
        return [None, *self.history[-1:], *self.changes.values()][-1]

    def has_scored(self, key: str) -> bool:
        return bool(key) and any(change.answer.key == key for change in self.changes.values())

    def would_matter(self, answer: GivenAnswer) -> bool:
        return self.space_of(answer.letter) in self.wanted and not self.has_scored(answer.key)

    def offers(self) -> dict[int, GivenAnswer]:
        """The unknown answers that would have mattered, each once, by place."""
        answers = self.turn.answers if self.turn else ()
        seen = {answer.key for answer in answers if answer.standing is AnswerStatus.VOID}
        offers: dict[int, GivenAnswer] = {}
        for place, answer in enumerate(answers):
            doubtful = answer.standing in (AnswerStatus.UNKNOWN, AnswerStatus.UNSURE)
            if doubtful and answer.key not in seen and self.would_matter(answer):
                offers[place] = answer
                seen.add(answer.key)
        return dict(list(offers.items())[:MOST_OFFERS])

    def unexplained(self) -> list[int]:
        """The places of the logged utterances that may have been an answer that the host missed."""
        if not self.turn:
            return []
        talk_counts = self.turn.claims_on_talk < MOST_CLAIMS_ON_TALK
        spent = {AnswerStatus.VOID} if talk_counts else {AnswerStatus.VOID, AnswerStatus.UNHEARD}
        return [
            place
            for place, answer in enumerate(self.turn.answers)
            if answer.standing not in spent
            and place not in self.changes
            and not (answer.standing is AnswerStatus.GOOD and answer.sure)
        ]

    @property
    def contestable(self) -> dict[int, GivenAnswer]:
        """This turn's answers that have scored and have not survived a vote, by place."""
        upheld = self.turn.upheld if self.turn else frozenset()
        return {place: change.answer for place, change in self.changes.items() if place not in upheld}

    def after(self, outcome: o.Outcome) -> "AtoZGame":
        game, last = self._after(outcome), self.before_end
        if last and isinstance(outcome, o.LetterUndone) and not self.changes:  # the letter is the last turn's, or older
            return replace(game, before_end=last._undone() if last.changes else None)
        if last and isinstance(outcome, o.Seating | o.ChipPlaced | o.GameStopped):
            return replace(game, before_end=None)
        return game

    def _after(self, outcome: o.Outcome) -> "AtoZGame":
        match outcome:
            case o.Seated(teams, starter, all_26, rival):
                sides = tuple(Side(number, players) for number, players in enumerate(teams))
                return AtoZGame(sides, SPACES_26 if all_26 else SPACES_25, sides[starter].number, rival=rival)
            case o.Rolled(face):
                owed = (self.on_turn,) if face is TimerFace.CHIP else ()
                return replace(self, turn=Turn(self.side(self.on_turn).number, face, SECONDS[face]), chips_owed=owed)
            case o.ChipPlaced(letter):
                if not self.chips_owed:
                    raise IllegalOutcomeError("no Chip was rolled")
                placed = replace(self, chips_owed=self.chips_owed[:-1])
                if letter is None:
                    return placed
                answer = GivenAnswer(AnswerStatus.GOOD, letter=letter)
                side = self.chips_owed[-1]
                return placed._keeping(Change(side, side, self.space_of(letter), answer, True, self.side(side).turns))
            case o.TurnEnded():
                return self._ended()
            case o.TurnReopened():
                if not self.before_end:
                    raise IllegalOutcomeError("no turn has just ended")
                before = replace(self.before_end, turned=self.turned, played=self.played, turns_each=self.turns_each)
                return replace(before, waiting=self.turn, next_tie=self.next_tie)
            case o.GameStopped():
                return (self._ended() if self.turn and self.turn.over else self)._stopped()
            case o.TurnsLimited(turns):
                return replace(self, turns_each=turns)
            case o.TieLost(side):
                return replace(self, next_tie=side)
            case o.LetterUndone():
                return self._undone()
            case o.PlayerAdded(name, None):
                newcomer = Side(max(side.number for side in self.sides) + 1, (name,), turns=self.sides[-1].turns)
                return replace(self, sides=(*self.sides, newcomer))
            case o.PlayerAdded():
                joined = self.side(outcome.side or 0)
                return self._with(replace(joined, players=(*joined.players, outcome.name)))
            case o.PlayerRemoved(name):
                return self._without(name)
        if not self.turn:
            raise IllegalOutcomeError(f"{outcome} needs a turn")
        game = replace(self, turn=self.turn.after(outcome))
        if isinstance(outcome, o.TargetPicked):
            self.side(outcome.side)
        if isinstance(outcome, o.CategoryDrawn):
            turned = () if outcome.card in self.turned else self.turned
            return replace(game, turned=(*turned, outcome.card), played=(*self.played, outcome.category))
        return game

    def _ended(self) -> "AtoZGame":
        game, finished = self._keeping(*self.changes.values()), self.finished
        side = game.side(self.on_turn)
        if self.turn:
            answers = tuple(change.answer for change in self.changes.values())
            covered = {each.number: len(each.covered) for each in game.sides}
            finished = (*finished, FinishedTurn(self.turn, answers, self.wanted, covered))
        game = game._with(replace(side, turns=side.turns + 1))
        game = replace(game, turn=None, on_turn=self._left_of(self.on_turn), finished=finished, waiting=None)
        if self.waiting and self.waiting.side == game.on_turn and not game.winners:
            owed = (game.on_turn,) if self.waiting.face is TimerFace.CHIP else ()
            game = replace(game, turn=self.waiting, chips_owed=owed)
        return replace(game, before_end=replace(self, before_end=None, waiting=None))

    def _stopped(self) -> "AtoZGame":
        if self.winner:
            return self
        rounds = self.rounds_played
        game = reduce(AtoZGame._flipped, (change for change in self.history if change.round >= rounds), self)
        return replace(
            game,
            turn=None,
            chips_owed=(),
            turns_each=rounds,
            history=tuple(change for change in self.history if change.round < rounds),
            finished=self.finished[: len(self.finished) - sum(side.turns - rounds for side in self.sides)],
        )

    def _left_of(self, number: int) -> int:
        return self.sides[(self.sides.index(self.side(number)) + 1) % len(self.sides)].number

    def _with(self, changed: Side) -> "AtoZGame":
        return replace(self, sides=tuple(changed if side.number == changed.number else side for side in self.sides))

    def _flipped(self, change: Change) -> "AtoZGame":
        if change.space not in self.spaces:
            raise IllegalOutcomeError(f"the board has no space {change.space}")
        side = self.side(change.board)
        return self._with(replace(side, covered=side.covered ^ {change.space}))

    def _keeping(self, *changes: Change) -> "AtoZGame":
        return reduce(AtoZGame._flipped, changes, replace(self, history=(*self.history, *changes)))

    def _undone(self) -> "AtoZGame":
        if not (change := self.last_change):
            raise IllegalOutcomeError("no letter has changed")
        if self.turn and self.changes:
            places = [place for place, a in enumerate(self.turn.answers) if self.space_of(a.letter) == change.space]
            return replace(self, turn=self.turn.without(places))
        owed = (*self.chips_owed, change.board) if change.by_chip else self.chips_owed
        return replace(self._flipped(change), history=self.history[:-1], chips_owed=owed)

    def _without(self, name: str) -> "AtoZGame":
        side = next(side for side in self.sides if name in side.players)
        if len(side.players) > 1:
            return self._with(replace(side, players=tuple(player for player in side.players if player != name)))
        turn = self.turn
        if turn and turn.board == side.number != turn.side:  # the Hand is aimed afresh
            turn = Turn(turn.side, turn.face, SECONDS[turn.face])
        leaving_on_turn = self.on_turn == side.number
        return replace(
            self,
            sides=tuple(other for other in self.sides if other is not side),
            on_turn=self._left_of(side.number) if leaving_on_turn else self.on_turn,
            turn=None if leaving_on_turn else turn,
            waiting=None,
            chips_owed=tuple(number for number in self.chips_owed if number != side.number),
            history=tuple(change for change in self.history if change.board != side.number),
        )
