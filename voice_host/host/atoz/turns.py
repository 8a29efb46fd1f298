"""The steps of a turn: the roll, the aim of a Hand, the category, the answers, or a Chip."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.draw import CategoryCard, draw_category, roll_timer_die
from voice_host.games.atoz.game import SHARED_SPACE
from voice_host.games.atoz.outcomes import TimerFace
from voice_host.games.atoz.turn import TRIES
from voice_host.hearing.messages import Mode
from voice_host.host import show
from voice_host.host.atoz import options, teams
from voice_host.host.atoz.aiming import LETTERS_TO_AIM_FOR, hardest
from voice_host.host.atoz.letter_picker import pick_letter
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.passing import means_to_pass, pass_choice
from voice_host.host.atoz.race import Calls, Race
from voice_host.host.atoz.review import Review, sum_up
from voice_host.host.atoz.rival import play_rival_s_turn
from voice_host.host.atoz.story import atoz_story
from voice_host.host.atoz.umpire import CategoryUmpire
from voice_host.host.atoz.wording import (
    familiarity,
    is_one_to_one,
    is_unexplained,
    label,
    letters_of,
    needs_no_call,
    sentence_case,
)
from voice_host.host.commands.pausing import note_pause
from voice_host.host.interruptions import Restart
from voice_host.host.phrasebook import listed
from voice_host.host.show import Familiarity
from voice_host.host.table import Choice, Command, Intent, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.questions import insist, some_other_name
from voice_host.sound.names import Effect
from voice_host.words.children import letters_for

BIG_HAUL = 5
BIG_STEAL = 2


class Turns:
    def __init__(self, table: Table, log: AtoZLog) -> None:
        self._table, self._stage, self._log = table, table.stage, log
        self.race: Race | None = None
        self._calls: dict[tuple[int, int], Calls] = defaultdict(dict)
        self._late_call: Reply[object] | None = None
        self._pause_again = False

    @property
    def calls(self) -> Calls:
        """Those of the turn in play. They outlast a restart of its race."""
        return self._calls[len(self._log.game.finished), self._log.game.on_turn]

    @property
    def racing(self) -> bool:
        return self.race is not None and self.race.running

    async def step(self) -> None:
        """Do whatever the state of the game calls for next."""
        log = self._log
        if log.game.chips_owed:
            await self.place_chip()
        elif not log.game.turn:
            self._announce_last_round()
            faces, reroll = options.die_faces(log.rules["timer_die"]), log.rules["empty_hand"] == "reroll"
            log.record(o.Rolled(roll_timer_die(self._table.rng, faces, log.game, reroll_empty_hand=reroll)))
        elif log.turn.face is TimerFace.HAND and log.turn.target is None:
            await self._aim_hand()
        else:
            if log.turn.face is not TimerFace.CHIP:
                if not log.turn.drawn:
                    self._draw()
                await self.answer_and_review()
            reopened, pause, self._pause_again = log.game.waiting, self._pause_again, False
            log.record(o.TurnEnded())
            if log.game.winners:
                return
            if pause:
                note_pause(self._table, paused=True)
                raise Restart
            if not reopened:
                self._comment()

    def _is_new(self) -> bool:
        return familiarity(self._table, self._log.game) is Familiarity.NEW

    def _announce_roll(self, key: str, number: int) -> None:
        """A quip holds up the turn, so only while a Hand or a Chip is still news. The first is explained."""
        game, side = self._log.game, self._log.name(number)
        unnamed = side != game.rival and is_one_to_one(self._table, game)
        self._stage.say(f"{key}_alone" if unnamed else key, side=side)
        if is_unexplained(self._table, game, key):
            self._stage.say(f"{key}_explained")
        elif familiarity(self._table, self._log.game) is not Familiarity.KNOWN:
            show.quip(self._table, atoz_story(self._log.game), key, side)

    def _announce_last_round(self) -> None:
        game = self._log.game
        if {side.turns + 1 for side in game.sides} == {game.turns_each}:
            self._stage.play(Effect.LAST_ROUND)
            (leader, fewest), (_, next_fewest), *_ = self._left()
            lead = self._stage.line("leads", side=leader, gap=next_fewest - fewest) if fewest < next_fewest else ""
            self._stage.say_text(f"{self._stage.line('last_round')} {lead}")

    def standings(self) -> str:
        return " ".join(self._stage.line("standing", side=side, left=left) for side, left in self._left())

    def tally(self) -> str:
        """The same in a breath."""
        line = self._stage.line
        return line("tally", sides=", ".join(line("tallied", side=side, left=left) for side, left in self._left()))

    def _left(self) -> list[tuple[str, int]]:
        """Each side and its open spaces, the leader first."""
        log = self._log
        left = [(log.name(side.number), len(log.game.open(side.number))) for side in log.game.sides]
        return sorted(left, key=lambda each: each[1])

    def _comment(self) -> None:
        """At most one thing: a remark on the game, a joke about the turn, or what a blank turn missed."""
        table, stage, log = self._table, self._stage, self._log
        story, last = atoz_story(log.game), log.game.finished[-1]
        turn, count = last.turn, len(last.answers)
        if show.remark(table, story) or not turn.drawn:
            return
        if turn.target is None:
            key = "no_letters" if not count else "big_haul" if count >= BIG_HAUL else ""
        else:
            key = "hand_missed" if not count else "big_steal" if count >= BIG_STEAL else ""
        if key and show.quip(table, story, key, log.name(turn.side), victim=log.name(turn.board)):
            return
        curious = not count and self._is_new() and log.name(turn.side) != log.game.rival
        if curious and (word := log.example(turn, last.unchanged, stage.wit)):
            stage.say("would_have_worked", word=word, Word=sentence_case(word))

    async def _aim_hand(self) -> None:
        stage, log = self._stage, self._log
        targets, side = log.game.targets, log.name(log.game.on_turn)
        if not targets:
            log.record(o.TurnEnded())
            stage.say("empty_hand", side=side)
        elif len(targets) == 1 or log.rival_on_turn:
            log.record(o.TargetPicked(max(targets, key=lambda target: len(target.covered)).number))
            if not (log.rival_on_turn and needs_no_call(self._table, log.game, "hand")):
                self._announce_roll("hand", log.game.on_turn)
        else:
            stage.say("hand", side=side)
            if is_unexplained(self._table, log.game, "hand"):
                stage.say("hand_explained")
            leader_first = sorted(targets, key=lambda target: len(target.covered), reverse=True)
            boards = [stage.line("board_of", side=log.name(t.number), count=len(t.covered)) for t in leader_first]
            passing = pass_choice(self._table, listed=False)
            stranger = some_other_name(self._table, [name for target in leader_first for name in target.players])
            choices: tuple[Choice[int | str | Command], ...] = (
                *teams.side_choices(targets, "target"),
                passing,
                stranger,
                self._wish_for_own_board(),
            )
            question = stage.line("whose_board", boards=listed(boards, label("or")))
            if not self._is_new():
                ahead = len(leader_first[0].covered) > len(leader_first[1].covered)
                key = "whose_board_known" if ahead else "whose_board_level"
                question = stage.line(key, side=leader_first[0].players[0])
                agreeing = (*stage.book.hear("yes"), *stage.book.hear("assent")) if ahead else ()
                choices += (Choice(leader_first[0].number, "", agreeing, listed=False),)
            picked = await insist(self._table, Prompt(question, choices, log.side.players, kind=QuestionKind.PLAYER))
            if isinstance(picked, int):
                log.record(o.TargetPicked(picked))
            else:
                log.forfeit(log.game.on_turn, o.TurnEnded())

    def _wish_for_own_board(self) -> Choice[Command]:
        async def explain() -> None:
            self._stage.say("hand_is_no_turn")

        command, book = Command("own_letters", explain, freezes=False), self._stage.book
        return Choice(
            command,
            "",
            listed=False,
            intent=Intent.RULES,
            slot="hand",
            spots=lambda line: book.finds(line.text, "own_letters"),
        )

    def _draw(self) -> None:
        log = self._log
        deck, rules, wanted = log.deck, log.rules, letters_of(log.game.wanted)

        def alive(name: str) -> bool:
            category = deck.categories[name]
            letters = letters_for(category, log.age) if log.age else CategoryUmpire(category, rules).letters
            return rules["dead_category"] == "play" or not letters.isdisjoint(wanted)

        cards = deck.cards(rules["categories"], rules["theme"], log.age)
        self.turn_up(*draw_category(self._table.rng, cards, log.game, alive, deck.own))

    def turn_up(self, card: CategoryCard, die: int) -> None:
        log = self._log
        log.record(log.deck.drawn(card, die, TRIES[log.turn.face] if log.rules["clock"] == "off" else None))
        self._stage.last_verdict = None

    async def answer_and_review(self) -> None:
        """The clock restarts if the review reopens a space on a board that was finished early."""
        log = self._log
        if log.rival_on_turn:
            await play_rival_s_turn(self._table, log)
            sum_up(self._table, log)
            return
        while True:
            race = self.race = Race(self._table, log, self.calls)
            if log.game.wanted and not log.turn.over:
                await race.run()
            late, self._late_call = self._late_call, None
            if await Review(self._table, log, race).run(late) and self._table.phase.playing:
                self._table.responder.allow_a_late_yes(Command("reopen", partial(self.reopen, "missed")))
            if log.turn.over or not log.game.wanted:
                return

    async def reopen(self, call: str) -> None:
        """The last turn's review, for a late claim or challenge. A pause is lifted for just that long."""
        table, log, last = self._table, self._log, self._log.last_turn_for(call)
        if not last:
            self._stage.say("nothing_to_claim")
        elif table.commander and (table.commander in last.side(last.on_turn).players) == (call == "challenge"):
            self._stage.say("not_your_turn")
        else:
            if self.race:
                self.race.give_time_back()
            self._late_call, self._pause_again = replace(table.request, value=call), log.journal.paused
            if self._pause_again:
                note_pause(table, paused=False)
            log.record(o.TurnReopened())
            self._stage.say("back_to_claim", side=log.name(last.on_turn))

    async def place_chip(self) -> None:
        stage, log = self._stage, self._log
        number = log.game.chips_owed[-1]
        side, spaces = log.name(number), log.game.open(number)
        if len(spaces) == 1:
            log.record(o.ChipPlaced(letter := min(spaces)[0]))
            stage.say("last_chip", side=side, letter=letter.upper())
            return
        if by_rival := side == log.game.rival:
            picked: str | None = hardest(spaces)[0]
        else:
            picked = await self._ask_for_a_letter(number)
            if not picked and not await means_to_pass(self._table, side):
                return
        if not picked:
            log.forfeit(number, o.ChipPlaced(None))
        else:
            log.record(o.ChipPlaced(picked))
            stage.play(Effect.CHIME)
            stage.last_ruling = stage.line("why_chip", side=side, letter=picked.upper())
            if by_rival:
                stage.say("rival_s_chip" if self._is_new() else "rival_s_chip_known", side=side, letter=picked.upper())
            elif self._is_new() or picked != hardest(spaces)[0]:  # for the suggested one, the chime says it all
                key = "chip_placed" if self._is_new() else "one_covered"
                stage.say(key, letter=picked.upper(), left=len(spaces) - 1)
                if self._is_new() and log.game.space_of(picked) == SHARED_SPACE:
                    stage.say("shared_space")

    async def _ask_for_a_letter(self, side: int) -> str | None:
        stage, game = self._stage, self._log.game
        question, spaces = stage.line("name_a_letter", side=self._log.name(side)), game.open(side)
        prompt = Prompt(question, (pass_choice(self._table, listed=False),), game.side(side).players, Mode.DICTATION)
        letters = hardest(spaces)[:LETTERS_TO_AIM_FOR]
        in_a_breath = needs_no_call(self._table, game, "chip")
        if not in_a_breath:
            self._announce_roll("chip", side)
        if self._is_new():
            said = stage.line("first_chip", letters=listed([letter.upper() for letter in letters], label("or")))
            return await pick_letter(self._table, prompt, spaces, said=said)
        said = stage.line("suggest_chip" if in_a_breath else "suggest_letter", letter=letters[0].upper())
        return await pick_letter(self._table, prompt, spaces, said=said, suggested=letters[0])
