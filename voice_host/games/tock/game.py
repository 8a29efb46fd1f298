"""The state of a game, folded from its outcomes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from voice_host.games import IllegalOutcomeError
from voice_host.games.tock import outcomes as o
from voice_host.games.tock.board import MARBLES_EACH
from voice_host.games.tock.cards import HAND_SIZES, UNSEEN, without
from voice_host.games.tock.position import Position
from voice_host.games.tock.seating import board_for, colours_for, free_colours, goal_for, sides_for


class TockPhase(StrEnum):
    DEAL = "deal"
    TRADE = "trade"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True)
class TockGame:
    players: tuple[o.Player, ...]
    position: Position
    dealer: int
    hands: tuple[tuple[int, ...], ...]
    turn: int
    hands_dealt: int = 0  # from this deck
    dealt: tuple[int, ...] = ()  # every card dealt from this deck
    played: tuple[int, ...] = ()  # the cards of this deck that everyone has seen
    trading: bool = False
    offers: tuple[o.Traded, ...] = ()
    redeals: tuple[o.Dealt, ...] = ()  # deals that an undo took back: they come again unchanged
    deals_since_turn: tuple[o.Dealt, ...] = ()
    turns_taken: int = 0
    last: o.TockTurn | None = None
    cards_kept: int | None = None  # in the last round: the game ends when nobody holds more
    before_last: "TockGame | None" = field(default=None, compare=False, repr=False)

    def colour(self, seat: int) -> int:
        return self.position.colours[seat]

    def seat_of(self, colour: int) -> int:
        return self.position.colours.index(colour)

    def name_of(self, colour: int) -> str:
        return self.players[self.seat_of(colour)].name

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def partner_of(self, seat: int) -> int:
        """Who gets this seat's traded card: the next teammate clockwise."""
        team = self.position.team(self.colour(seat))
        return self.seat_of(team[(team.index(self.colour(seat)) + 1) % len(team)])

    def is_open(self, seat: int) -> bool:
        """Whether a seat's cards are for the whole table to know."""
        return self.position.rules.hands == "open" or self.players[seat].plays_open

    def hand(self, seat: int, viewer: int | None = None) -> tuple[int, ...]:
        """The one door for secrets: a seat's cards as `viewer`, or else a spectator, may know them."""
        return self.hands[seat] if seat == viewer or self.is_open(seat) else (UNSEEN,) * len(self.hands[seat])

    @property
    def winners(self) -> tuple[int, ...]:
        position = self.position
        won = [colour for colour in position.colours if position.has_won(colour)]
        if not won and self.cards_kept is not None and max(map(len, self.hands)) <= self.cards_kept:
            won = [colour for team in position.leaders for colour in team]
        return tuple(sorted(map(self.seat_of, won)))

    def history(self) -> Iterator[tuple["TockGame", o.TockTurn, "TockGame"]]:
        """Each turn that stands, the latest first, between the game before it and the game after."""
        game = self
        while before := game.before_last:
            if game.last:
                yield before, game.last, game
            game = before

    @property
    def phase(self) -> TockPhase:
        if self.winners:
            return TockPhase.OVER
        if not any(self.hands):
            return TockPhase.DEAL
        return TockPhase.TRADE if self.trading else TockPhase.PLAY


def start(began: o.Began) -> TockGame:
    count = len(began.players)
    board = board_for(count, began.rules)
    sides = sides_for(colours_for(count, began.rules), began.rules)
    position = Position(board, began.rules, sides, began.places, goal_for(count, began.rules))
    return TockGame(began.players, position, began.dealer, ((),) * count, turn=(began.dealer + 1) % count)


def apply(game: TockGame, outcome: o.Outcome) -> TockGame:
    if not _fits(game, outcome):
        raise IllegalOutcomeError(f"{type(outcome).__name__} does not fit the game after {game.turns_taken} turns")
    match outcome:
        case o.Began():
            return start(outcome)
        case o.Dealt():
            return _deal(game, outcome)
        case o.Traded():
            return _trade(game, outcome)
        case o.Played() | o.Discarded() | o.ThrewIn():
            return _take_turn(game, outcome)
        case o.Undone(turns):
            return _undo(game, turns)
        case o.Seated(seat, player):
            return replace(game, players=(*game.players[:seat], player, *game.players[seat + 1 :]))
        case o.TookColour():
            return _take_colour(game, outcome)
        case o.FinishCalled():
            return _call_finish(game)
        case o.GameStopped(as_it_stands):
            last = game if as_it_stands else _after_the_last_round(game)
            return replace(last, cards_kept=max(map(len, last.hands)))


def _fits(game: TockGame, outcome: o.Outcome) -> bool:
    """A step holds its own result, so a move is held against the board and the hand, and not against the rules."""

    def may_spend(seat: int, card: int | None, phase: TockPhase = TockPhase.PLAY) -> bool:
        on_turn = game.phase is phase and seat == game.turn
        return on_turn and (card is None or card in game.hands[seat] or UNSEEN in game.hands[seat])

    match outcome:
        case o.Dealt(dealer, _, hands):
            return game.phase is TockPhase.DEAL and 0 <= dealer < len(hands) == len(game.players)
        case o.Traded(seat, card):
            return may_spend(seat, card, TockPhase.TRADE)
        case o.Played(seat, move):
            marbles = set(enumerate(game.position.places))
            return may_spend(seat, move.card) and all((step.marble, step.origin) in marbles for step in move.steps)
        case o.Discarded(seat, card):
            return may_spend(seat, card)
        case o.ThrewIn(seat):
            return may_spend(seat, None)
        case o.Seated(seat):
            return 0 <= seat < len(game.players)
        case o.TookColour(_, colour, places):
            return colour in free_colours(game.position) and len(places) == MARBLES_EACH
    return True


def _take_colour(game: TockGame, joined: o.TookColour) -> TockGame:
    """Seats after the new one move up, so no undo goes back past this. The next deal is from a fresh deck."""
    places, first = game.position.places, joined.colour * MARBLES_EACH
    position = replace(game.position, places=(*places[:first], *joined.places, *places[first + MARBLES_EACH :]))
    seat = position.colours.index(joined.colour)
    return replace(
        game,
        players=(*game.players[:seat], joined.player, *game.players[seat:]),
        hands=(*game.hands[:seat], (), *game.hands[seat:]),
        position=position,
        dealer=game.dealer + (game.dealer >= seat),
        turn=game.turn + (game.turn >= seat),
        hands_dealt=len(HAND_SIZES[len(position.colours)]),
        redeals=(),
        last=None,
        before_last=game,
    )


def _call_finish(game: TockGame) -> TockGame:
    fewest = min((len(hand) for hand in game.hands if hand), default=1)
    return replace(game, cards_kept=fewest - 1)


def _after_the_last_round(game: TockGame) -> TockGame:
    held = len(game.hands[game.turn])  # whoever played from a hand of this size is a card ahead
    while game.last and game.before_last and len(game.before_last.hands[game.last.seat]) == held:
        game = _undo(game, 1)
    return game


def _deal(game: TockGame, deal: o.Dealt) -> TockGame:
    same_deck, rules = deal.hand_number > 0, game.position.rules
    return replace(
        game,
        dealer=deal.dealer,
        hands=deal.hands,
        turn=game.left_of(deal.dealer),
        hands_dealt=deal.hand_number + 1,
        dealt=(game.dealt if same_deck else ()) + sum(deal.hands, ()),
        played=game.played if same_deck else (),
        trading=rules.teams == "on" and rules.partner_trade == "on" and rules.hands != "real_cards",
        redeals=game.redeals[1:],
        deals_since_turn=(*game.deals_since_turn, deal),
    )


def _trade(game: TockGame, offer: o.Traded) -> TockGame:
    """Cards change hands only when all have chosen, so nobody passes back what they were given."""
    offers = (*game.offers, offer)
    if len(offers) < len(game.players):
        return replace(game, offers=offers, turn=game.left_of(offer.seat))
    hands = list(game.hands)
    for each in offers:
        hands[each.seat] = without(hands[each.seat], each.card)
    for each in offers:
        partner = game.partner_of(each.seat)
        hands[partner] = tuple(sorted((*hands[partner], each.card)))
    return replace(game, hands=tuple(hands), offers=(), trading=False, turn=game.left_of(game.dealer))


def _take_turn(game: TockGame, turn: o.TockTurn) -> TockGame:
    hands, position, played = list(game.hands), game.position, game.played
    match turn:
        case o.Played(seat, move):
            hands[seat] = without(hands[seat], move.card)
            position, played = position.after(move.steps), (*played, move.card)
        case o.Discarded(seat, card):
            called = card != UNSEEN and UNSEEN in hands[seat]  # a real card, named as it was thrown away
            hands[seat], played = without(hands[seat], card), (*played, card) if called else played
        case o.ThrewIn(seat):
            hands[seat] = ()
    following = game.left_of(turn.seat)
    while any(hands) and not hands[following]:
        following = game.left_of(following)
    return replace(
        game,
        position=position,
        hands=tuple(hands),
        turn=following,
        played=played,
        deals_since_turn=(),
        turns_taken=game.turns_taken + 1,
        last=turn,
        before_last=game,
    )


def _undo(game: TockGame, turns: int) -> TockGame:
    """Back to before the last turns. Whoever sits at the table now stays, and so does a call for the last round."""
    if not turns or not game.last or (before := game.before_last) is None:
        return game
    undone = replace(before, players=game.players, redeals=game.deals_since_turn + game.redeals)
    if game.cards_kept is not None and undone.cards_kept is None:
        undone = _call_finish(undone)
    return _undo(undone, turns - 1)
