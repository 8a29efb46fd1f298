"""Super Tock from the first deal to the winner."""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.games.story import Story
from voice_host.games.tock import bots
from voice_host.games.tock import outcomes as o
from voice_host.games.tock.board import MARBLES_EACH, colour_of
from voice_host.games.tock.cards import UNSEEN
from voice_host.games.tock.dealing import deal, draw_for_dealer
from voice_host.games.tock.game import TockGame, TockPhase
from voice_host.games.tock.seating import QUICK_TURNS, begin, free_colours, join
from voice_host.host.interruptions import Quit
from voice_host.host.narrator import Narrator, Undo
from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan, comparable
from voice_host.host.same_table import same_table
from voice_host.host.saving.journal import Journal
from voice_host.host.show import Familiarity
from voice_host.host.table import Choice, Command, Table
from voice_host.host.tock.answers import progress, standings, turns_left, why_they_won
from voice_host.host.tock.board_view import BoardView, board_view
from voice_host.host.tock.channel import SeatChannel, TurnPrompt
from voice_host.host.tock.enquiries import enquiries
from voice_host.host.tock.lesson import teach
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.moves.asides import corrects_for, opens_with_a_correction
from voice_host.host.tock.names import BOOK, NUMBERS, USUAL_MARBLE_NAMES, capital, card_name, text
from voice_host.host.tock.reports import Reporter, story_so_far
from voice_host.host.tock.set_up import count_computers, minutes, minutes_of
from voice_host.host.tock.turn import TurnDialogue
from voice_host.host.tock.wording import Wording, familiarity
from voice_host.sound.names import Effect
from voice_host.understanding.names import players_meant


class TockNarrator(Narrator):
    log: TockLog

    def __init__(self, table: Table, journal: Journal) -> None:
        self.table, self.stage, self.log = table, table.stage, TockLog(journal)
        self._enquiries_for: object = None
        self._enquiries: tuple[Choice[Command], ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.log.game.players if player.present)

    @property
    def wording(self) -> Wording:
        return Wording(self.stage, self.log, self.log.game.turn)

    async def play(self) -> tuple[str, ...]:
        if not self.log.journal.outcomes:
            self._begin()
        self.stage.private_lines.clear()
        reporter = Reporter(self.table, self.log)
        while (game := self.log.game).phase is not TockPhase.OVER:
            if game.phase is TockPhase.DEAL:
                reporter.sum_up()
                self._deal()
            elif game.phase is TockPhase.TRADE:
                await self._trade()
            elif game.position.rules.length == "quick" and game.turns_taken >= QUICK_TURNS and game.cards_kept is None:
                reporter.sum_up()
                await self.last_round()
            elif self._plays_itself(game):
                await self.table.finish_speaking()  # so that the board keeps step with the words
                player, hand = game.players[game.turn], game.hand(game.turn, game.turn)
                level = self.log.rules["bot_level"] if player.computer else "hint"
                turn = bots.choose(game.position, game.turn, hand, level, self.table.rng)
                reporter.carry_out(turn, forced=player.present)
            else:
                reporter.sum_up()
                dialogue = TurnDialogue(self.table, self.log)
                if chosen := await dialogue.take():
                    reporter.carry_out(chosen, confirmed=dialogue.draft.confirmed, unheard=dialogue.delegated)
        reporter.sum_up()
        if not any(map(game.position.has_won, game.position.colours)):
            stopped, reason = isinstance(self.log.journal.outcomes[-1], o.GameStopped), self.why_they_won()
            self.stage.say_text(reason if stopped else self.stage.line("time_is_up", reason=reason))
        return tuple(game.players[seat].name for seat in game.winners)

    async def teach(self) -> None:
        await teach(self.table, self.log)

    def _begin(self) -> None:
        stage, game = self.stage, self.log.game
        drawn = draw_for_dealer(len(game.players), self.table.rng) if self.log.rules["dealer"] == "draw" else None
        self.log.record(begin(game.players, game.position.rules, drawn[0] if drawn else game.dealer))
        marbles = self.log.marble_names
        stage.say_text(self._seats())
        if game.position.rules.teams == "on":
            stage.say_text(self._teams())
        if marbles != USUAL_MARBLE_NAMES:
            stage.say("renamed", names=listed(marbles))
        elif familiarity(self.table, self.log) is not Familiarity.KNOWN:
            key = "marbles_two_out" if len(self.log.game.position.track) > len(game.players) else "marbles"
            stage.say(key, names=listed(marbles), first=marbles[0], second=marbles[1])
        if game.position.goal < MARBLES_EACH:
            key = "quick_goal_teams" if game.position.rules.teams == "on" else "quick_goal"
            stage.say(key, count=NUMBERS[game.position.goal])
        if game.position.rules.specials == "off":
            stage.say("simple_rules")
        if drawn:
            stage.say("drew_lowest", name=game.players[drawn[0]].name, card=card_name(drawn[1]))

    def _deal(self) -> None:
        dealt = deal(self.log.game, self.table.rng)
        self.log.record(dealt)
        rules = self.log.game.position.rules
        key = ("real_" if rules.hands == "real_cards" else "") + ("hand" if dealt.hand_number else "deck")
        if rules.hands != "open" or familiarity(self.table, self.log) is not Familiarity.KNOWN:
            self.stage.say(key, name=self.log.game.players[dealt.dealer].name, count=NUMBERS[len(dealt.hands[0])])
        else:
            self.stage.say("hand")
        if (rules.hands, rules.teams, rules.partner_trade) == ("real_cards", "on", "on"):
            self.stage.say("real_trade")

    async def _trade(self) -> None:
        game, stage, seat = self.log.game, self.stage, self.log.game.turn
        hand, player = game.hand(seat, seat), game.players[seat]
        if not player.present:
            self.log.record(o.Traded(seat, bots.card_to_trade(game.position, seat, hand)))
            return
        channel = SeatChannel(self.table, self.log, seat)
        question = stage.line("which_trade", partner=game.players[game.partner_of(seat)].name)
        cards = [
            Choice(card, capital(card_name(card)), BOOK.hear("trade", card=card_name(card)), private=channel.hidden)
            for card in sorted(set(hand))
        ]
        channel.open_turn(question)
        reply = await self.table.listen(channel.prompt(question, cards))
        assert reply and reply.value is not None
        self.log.record(o.Traded(seat, reply.value))
        stage.hush()
        stage.say("traded" if self.log.game.phase is TockPhase.TRADE else "all_traded")

    def _plays_itself(self, game: TockGame) -> bool:
        """Whether, on that turn, there is nobody to ask or nothing to choose."""
        seat, position = game.turn, game.position
        player, hand = self.log.game.players[seat], game.hand(seat, seat)
        if UNSEEN in hand or not player.present:
            return UNSEEN not in hand
        only = bots.only_turn(position, seat, hand)
        if not isinstance(only, o.Played):
            return only is not None
        # To play from a hidden hand would show that its other cards are dead, and on a phone the player confirms.
        asks = (
            self.log.rules["only_move"] == "confirm"
            or not game.is_open(seat)
            or player.name in (self.table.phones or ())
        )
        harms = any(position.friends(game.colour(seat), colour_of(marble)) for marble in only.move.captured)
        return not (asks or harms or position.after(only.move.steps).has_won(game.colour(seat)))

    def view(self, seat: str | None) -> BoardView:
        menu = self.table.menu
        prompt = menu.prompt if isinstance(menu.prompt, TurnPrompt) and menu.may_answer(seat) else None
        secret = prompt and prompt.hidden and seat is None
        return board_view(self.stage, self.log, self.log.seat_named(seat), None if secret else prompt)

    def score(self) -> str:
        return standings(self.wording)

    def line_up(self) -> str:
        in_teams = self.log.game.position.rules.teams == "on"
        return f"{self._seats()} {self._teams() if in_teams else self.stage.line('no_teams')}"

    def _seats(self) -> str:
        game, seats = self.log.game, []
        for seat, player in enumerate(game.players):
            colour = self.log.colour_names[game.colour(seat)]
            seats.append(text("seat_person" if player.present else "seat_computer", name=player.name, colour=colour))
        return self.stage.line("seats", seats=". ".join(seats))

    def _teams(self) -> str:
        sides = map(self.wording.side, self.log.game.position.teams)
        return self.stage.line("teams", teams=text("between_teams").join(sides))

    def progress(self) -> str:
        return progress(self.wording)

    def minutes_left(self) -> float:
        game = self.log.game
        if game.cards_kept is not None:
            return minutes_of(turns_left(game))
        (_, steps), (_, at_first) = (min(each.position.standings.values()) for each in (game, self.log.at_first))
        return minutes(self.log.plan) * min(1, steps / at_first)

    def why_they_won(self) -> str:
        return why_they_won(self.wording)

    def takes_back(self, line: str) -> bool:
        """As "oops, I meant Bravo" does, before the next player has said anything that it could be about."""
        prompt, game = self.table.menu.prompt, self.log.game
        was_undone = any(isinstance(each, o.Undone) for each in self.log.journal.outcomes[-1:])
        if not (isinstance(prompt, TurnPrompt) and prompt.untouched and game.last) or was_undone:
            return False
        return opens_with_a_correction(line) or corrects_for(game.players[game.last.seat].name, line)

    def story(self) -> Story:
        return story_so_far(self.wording)

    def is_own_doing(self, outcome: object) -> bool:
        if isinstance(outcome, o.Played | o.Discarded | o.Traded):
            return not self.log.game.players[outcome.seat].present
        return isinstance(outcome, o.Dealt | o.ThrewIn)

    def undo(self) -> Undo | None:
        """The last turn that a person chose, and with it whatever the host has played since."""
        game, turns = self.log.game, 1
        while game.last and game.before_last:
            if not self._plays_itself(game.before_last):
                name = game.players[game.last.seat].name
                what = card_name(game.last.move.card) if isinstance(game.last, o.Played) else text("offer_discard")
                said = self.stage.line("undo_turn" if turns == 1 else "undo_turns", name=name, what=what)
                return Undo(said, o.Undone(turns), (name,))
            game, turns = game.before_last, turns + 1
        return None

    async def last_round(self) -> None:
        if self.log.game.cards_kept is not None:
            self.stage.say("last_round_already")
            return
        self.log.record(o.FinishCalled())
        self.stage.play(Effect.LAST_ROUND)
        self.stage.say("last_round_begins", turns=BOOK.counted(turns_left(self.log.game), "tock_turn"))

    @property
    def can_end_now(self) -> bool:
        game = self.log.game
        return game.turns_taken >= len(game.players) or game.cards_kept is not None

    def terms_of_ending_now(self) -> str:
        game, line = self.log.game, self.stage.line
        held = len(game.hands[game.turn])
        behind = [player.name for player, hand in zip(game.players, game.hands, strict=True) if len(hand) >= held]
        is_level = not any(len(hand) == held - 1 for hand in game.hands)
        return line("board_counts") if is_level else line("board_counts_unevenly", names=listed(behind))

    def end_now(self) -> None:
        self.log.record(o.GameStopped(as_it_stands=True))

    def _free_colours(self) -> list[int]:
        return free_colours(self.log.game.position) if self.log.game.cards_kept is None else []

    def no_room(self) -> str:
        full = all(player.present for player in self.log.game.players) and not self._free_colours()
        return self.stage.line("no_free_seat") if full else ""

    async def add_player(self, name: str) -> None:
        """Their own old seat, a vacated one, a free colour, or else a computer player's."""
        game, players, names_before = self.log.game, self.log.game.players, self.log.marble_names
        namesakes = [seat for seat, player in enumerate(players) if comparable(player.name) == comparable(name)]
        seats = [seat for seat in namesakes or range(len(players)) if players[seat].vacated]
        if namesakes and not seats:
            self.stage.say("name_taken", name=name)
            return
        if not seats and (colours := self._free_colours()):
            self.log.record(join(game.position, o.Player(name), colours[0]))
            self.stage.say("takes_colour", name=name, colour=self.log.colour_names[colours[0]])
        else:
            seat = (seats or [seat for seat, player in enumerate(players) if player.computer])[0]
            self.log.record(o.Seated(seat, o.Player(name)))
            self.stage.say("takes_seat", name=name, colour=self.log.colour_names[game.colour(seat)])
        if self.log.marble_names != names_before:
            self.stage.say("renamed", names=listed(self.log.marble_names))

    def without_computers(self, line: str) -> Plan | None:
        names = [player.name for player in self.log.game.players if player.computer]
        if not names or not (BOOK.finds(line, "a_computer") or players_meant(line, names)):
            return None
        plan = same_table(self, self.log.plan.game)
        plan = replace(plan, rules=plan.rules | {"bots": "auto"})
        return replace(plan, rules=plan.rules | {"teams": "off"}) if count_computers(plan) else plan

    async def remove_player(self, name: str) -> None:
        if self.players == (name,):
            raise Quit
        game = self.log.game
        seat = [player.name for player in game.players].index(name)
        self.log.record(o.Seated(seat, replace(game.players[seat], vacated=True)))
        self.stage.say("leaves_real" if game.position.rules.hands == "real_cards" else "leaves_seat", name=name)

    async def hint(self) -> None:
        """A turn's own prompt answers "hint" first, so this is reached only between turns or from another phone."""
        self.stage.say("paused" if self.table.phase.paused else "hint_on_turn")

    def commands(self) -> Sequence[Choice[Command]]:
        if self.log.game is not self._enquiries_for:  # a turn may take many questions
            self._enquiries_for, self._enquiries = self.log.game, tuple(enquiries(self.table, self.log))
        return self._enquiries
