"""Recording a turn, and telling the table what it did."""

from voice_host.games.story import Story
from voice_host.games.tock.board import colour_of
from voice_host.games.tock.cards import UNSEEN
from voice_host.games.tock.game import TockGame, TockPhase
from voice_host.games.tock.outcomes import Discarded, Played, ThrewIn, TockTurn
from voice_host.games.tock.position import Move, StepKind
from voice_host.games.tock.story import story_of
from voice_host.host import show
from voice_host.host.phrasebook import listed
from voice_host.host.table import Stage, Table
from voice_host.host.tock import by_ear
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.names import NUMBERS, capital, card_name, card_names, text
from voice_host.host.tock.wording import Wording, familiarity, names_spaces
from voice_host.sound.names import Effect


class Reporter:
    def __init__(self, table: Table, log: TockLog) -> None:
        self.table, self.stage, self.log = table, table.stage, log
        self._untold: list[tuple[str, TockTurn]] = []  # the computer's uneventful turns, and whose they were
        self._has_forced = False  # the first time, the table is told why nobody was asked

    def carry_out(
        self, turn: TockTurn, *, forced: bool = False, confirmed: bool = False, unheard: bool = False
    ) -> None:
        """`forced` is a person's only move, which the host made for them. A `confirmed` one has just been read back.

        An `unheard` one was left to the host to choose, and so is told in full.
        """
        stage, before, player = self.stage, self.log.game, self.log.game.players[turn.seat]
        self.log.record(turn)
        stage.private_lines.pop(player.name, None)
        wording, exact = Wording(stage, self.log, turn.seat), names_spaces(self.table, self.log)
        said = report(stage, self.log, before, turn, named=forced)
        stage.last_ruling = stage.line("why_throw_in") if isinstance(turn, ThrewIn) else said
        if not exact and (confirmed or not unheard):
            said = self._briefly(wording, turn, forced=forced, confirmed=confirmed)
        if not (said or player.present):
            self._untold.append((player.name, turn))
            return
        self.sum_up()
        if isinstance(turn, Played):
            effect = Effect.CAPTURE if turn.move.captured else Effect.HOP
            if player.present and not forced:
                stage.verdict("accept", [card_name(turn.move.card).lower()], effect=effect)
            else:
                stage.play(effect)
            said = f"{said} {_homes(wording, turn.move)}"
        stage.say_text(said)
        if self.log.game.phase is not TockPhase.OVER:
            self._comment(wording, turn)

    def sum_up(self) -> None:
        """One line for the computer's turns in which nothing happened to anybody else."""
        moves = [(name, turn.move) for name, turn in self._untold if isinstance(turn, Played)]
        movers, stuck = list(dict(moves)), list(dict(self._untold))
        self._untold = []
        if moves:
            self.stage.play(Effect.HOP)
        if len(stuck) == 1 and familiarity(self.table, self.log) is show.Familiarity.KNOWN and len(moves) <= 1:
            return  # the hop says it, or the next name does
        if len(moves) == 1:
            self.stage.say("plays_card", name=movers[0], card=card_name(moves[0][1].card))
        elif moves:
            self.stage.say("moves_on" if len(movers) == 1 else "move_on", names=listed(movers))
        elif stuck:
            self.stage.say("no_move", names=listed(stuck))

    def _briefly(self, wording: Wording, turn: TockTurn, *, forced: bool, confirmed: bool) -> str:
        """Empty if there is nothing to tell."""
        game, player = wording.game, wording.game.players[turn.seat]
        if not isinstance(turn, Played):
            if not player.present:
                return ""
            if not isinstance(turn, Discarded):
                return self.stage.line("throws_in_brief" if forced else "chose_to_throw_in", name=player.name)
            if game.is_open(turn.seat) and turn.card != UNSEEN and not forced:
                return capital(text("discards_brief", card=card_name(turn.card)))
            return text("discards_unseen", name=player.name)
        card = card_name(turn.move.card)
        if player.present and game.is_open(turn.seat) and not confirmed:
            known = familiarity(self.table, self.log) is show.Familiarity.KNOWN
            if known and not forced and by_ear.is_plain(wording, turn.move):
                return f"{capital(card)}."  # a marble's name is seldom misheard, and a card's might be
            key = "own_move" if not forced else "forced_move_brief" if known and self._has_forced else "forced_move"
            self._has_forced |= forced
            return capital(text(key, name=player.name, card=card, report=by_ear.own_move(wording, turn.move)))
        told = " ".join(by_ear.news(wording, turn.move))
        unheard = player.present and not game.is_open(turn.seat)
        return told or (self.stage.line("plays_card", name=player.name, card=card) if unheard else "")

    def _comment(self, wording: Wording, turn: TockTurn) -> None:
        table, story, position = self.table, story_so_far(wording), wording.game.position
        if show.remark(table, story):
            return
        colour = wording.game.colour(turn.seat)
        side, move = wording.side(position.team(colour)), turn.move if isinstance(turn, Played) else None
        if not move:
            key = "stuck" if isinstance(turn, ThrewIn) else ""
        elif len(move.captured) > 1 and move.steps[0].kind is StepKind.TORNADO:
            key = "tornado"
        elif victims := [each for each in map(colour_of, move.captured) if not position.friends(colour, each)]:
            show.quip(table, story, "capture", wording.side(position.team(victims[0])), by=side)
            return
        else:
            key = "own_goal" if move.captured else "home" if move.reaches_home else "swap" if move.is_swap else ""
        if key:
            show.quip(table, story, key, side)


def story_so_far(wording: Wording) -> Story:
    return story_of(wording.game, {team: wording.side(team) for team in wording.game.position.teams})


def report(stage: Stage, log: TockLog, before: TockGame, turn: TockTurn, *, named: bool = False) -> str:
    """A turn in full, with its spaces."""
    seat = log.game.seat_of(before.colour(turn.seat))
    player = log.game.players[seat]
    if isinstance(turn, Played):
        card, said = card_name(turn.move.card), Wording(stage, log, seat).report(turn.move)
        named = named or not player.present or before.position.rules.hands == "phones"
        return text("plays", name=player.name, card=card, report=said) if named else f"{capital(card)}: {said}"
    hand = before.hand(turn.seat)
    if isinstance(turn, Discarded):
        return text("discards_unseen" if UNSEEN in hand else "discards", name=player.name, card=card_name(turn.card))
    key = "throws_in" if UNSEEN in hand or player.computer else "is_stuck"
    return text(key, name=player.name, cards=card_names(hand))


def _homes(wording: Wording, move: Move) -> str:
    """How many the player now has Home, if that has changed and the game goes on."""
    game, colour = wording.game, wording.game.colour(wording.seat)
    if game.phase is TockPhase.OVER or not any(s.reaches_home and colour_of(s.marble) == colour for s in move.steps):
        return ""
    left = game.position.goal - game.position.homes(colour)
    key = "home_all" if left <= 0 else "home_but_one" if left == 1 else "home_count"
    return wording.stage.line(key, name=game.name_of(colour), count=NUMBERS[game.position.homes(colour)])
