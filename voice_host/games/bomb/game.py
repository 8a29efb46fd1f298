"""A whole game: its cards, penalties, sudden death and the winner."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from voice_host.games import IllegalOutcomeError
from voice_host.games.bomb import outcomes as o
from voice_host.games.bomb.round import Round, left_of

CARDS_IN_A_GAME = 13


@dataclass(frozen=True)
class FinishedRound:
    round: Round
    loser: str
    penalties: Mapping[str, int]  # afterwards


@dataclass(frozen=True)
class BombGame:
    penalties: Mapping[str, int]  # in seating order
    opener: str
    cards_taken: int = 0
    drawn: tuple[str, ...] = ()
    contenders: tuple[str, ...] | None = None  # those still in, once the last card is taken
    round: Round | None = None
    before_penalty: "BombGame | None" = None
    finished: tuple[FinishedRound, ...] = ()
    cards: int = CARDS_IN_A_GAME  # before any sudden death
    ends_after: int | None = None  # this many cards, tie or no tie
    rival: str | None = None  # the computer's player

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.penalties)

    @property
    def order(self) -> tuple[str, ...]:
        return self.players if self.contenders is None else self.contenders

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name != self.rival)

    @property
    def leaders(self) -> tuple[str, ...]:
        return tuple(name for name, cards in self.penalties.items() if cards == min(self.penalties.values()))

    @property
    def is_last_round(self) -> bool:
        """Of the round in play, or else the next."""
        return self.cards_taken + 1 in (self.cards, self.ends_after)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.order if len(self.order) == 1 or self.cards_taken == self.ends_after else ()

    def after(self, outcome: o.Outcome) -> "BombGame":
        if isinstance(outcome, o.CardTaken) and outcome.player not in self.penalties:
            raise IllegalOutcomeError(f"{outcome.player} is not playing")
        match outcome:
            case o.RoundDrawn(letters, face, fuse_s, tries):
                opened = Round(letters, face, self.order, self.opener, fuse_s, fuse_s, tries)
                return replace(self, round=opened, drawn=(*self.drawn, letters))
            case o.CardTaken(player):
                return self._penalised(player)
            case o.RoundReopened() | o.PenaltyUndone():
                if not self.before_penalty:
                    raise IllegalOutcomeError("no card has been taken")
                before = replace(self.before_penalty, cards=self.cards, ends_after=self.ends_after)
                if isinstance(outcome, o.RoundReopened):
                    return before
                before = before.after(o.LastRoundCalled()) if self.ends_after else before
                return replace(before, round=self.round and replace(self.round, order=before.order), drawn=self.drawn)
            case o.RivalSeated(name):
                return replace(self, penalties={**self.penalties, name: 0}, rival=name)
            case o.Shortened(cards):
                return replace(self, cards=cards)
            case o.LastRoundCalled():
                return replace(self, cards=min(self.cards, self.cards_taken + 1), ends_after=self.cards_taken + 1)
            case o.GameStopped():
                stopped = replace(self, round=None, before_penalty=None, contenders=self.contenders or self.leaders)
                return replace(stopped, cards=min(self.cards, self.cards_taken), ends_after=self.cards_taken)
            case o.PlayerAdded(name):
                penalties = {**self.penalties, name: max(self.penalties.values())}
                return replace(self, penalties=penalties, before_penalty=None)
            case o.PlayerRemoved(name):
                return self._without(name)
        if not self.round:
            raise IllegalOutcomeError(f"{outcome} needs a round")
        drawn = (*self.drawn, outcome.letters) if isinstance(outcome, o.CardReplaced) else self.drawn
        return replace(self, round=self.round.after(outcome), drawn=drawn)

    def _penalised(self, loser: str) -> "BombGame":
        penalties = {**self.penalties, loser: self.penalties[loser] + 1}
        game = replace(self, penalties=penalties, cards_taken=self.cards_taken + 1, round=None)
        contenders = game.leaders if game.cards_taken == self.cards else None
        if self.contenders is not None:
            contenders = tuple(name for name in self.contenders if name != loser)
        opener = loser if contenders is None or loser in contenders else left_of(loser, self.players, contenders)
        finished = (*self.finished, FinishedRound(self.round, loser, penalties)) if self.round else self.finished
        before = replace(self, before_penalty=None)
        return replace(game, opener=opener, contenders=contenders, before_penalty=before, finished=finished)

    def _without(self, name: str) -> "BombGame":
        staying = tuple(player for player in self.order if player != name)
        replayed = self.round is None or self.round.holder == name or len(self.round.order) <= 2
        leader = self.round.holder if self.round else self.opener
        return replace(
            self,
            penalties={player: cards for player, cards in self.penalties.items() if player != name},
            opener=left_of(name, self.players, staying) if leader == name else leader,
            contenders=None if self.contenders is None else staying,
            round=None if replayed or not self.round else self.round.without(name),
            before_penalty=None,
        )
