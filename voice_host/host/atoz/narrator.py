"""A to Z from the first roll to the full board."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from voice_host.errors import HostError
from voice_host.games.atoz import outcomes as o
from voice_host.games.story import Story
from voice_host.host.atoz import recap, teams
from voice_host.host.atoz.aiming import hardest
from voice_host.host.atoz.late_calls import LateCalls
from voice_host.host.atoz.length import TURNS_TO_FILL_A_BOARD, minutes_of
from voice_host.host.atoz.lesson import teach
from voice_host.host.atoz.log import AtoZLog, Forfeit
from voice_host.host.atoz.remarks import corrects_the_host
from voice_host.host.atoz.story import atoz_story
from voice_host.host.atoz.turns import Turns
from voice_host.host.atoz.umpire import UNHEARD
from voice_host.host.atoz.view import AtoZView, atoz_view
from voice_host.host.atoz.wording import (
    BOOK,
    counted,
    cue_words,
    in_order,
    label,
    letter_and_word,
    letter_for,
    letters_of,
    read_board,
    read_out,
)
from voice_host.host.narrator import Narrator, Undo
from voice_host.host.phrasebook import listed
from voice_host.host.plan import comparable
from voice_host.host.saving.journal import Journal, Rewound
from voice_host.host.table import Choice, Command, Intent, Table
from voice_host.host.table.questions import command, confirm, seconders
from voice_host.sound.names import Effect
from voice_host.understanding.choices import letter_in
from voice_host.understanding.names import players_picked
from voice_host.words.allowed import forget_answer
from voice_host.words.offensive import censor

MOST_SKIPS = 2


class AtoZNarrator(Narrator):
    log: AtoZLog

    def __init__(self, table: Table, journal: Journal) -> None:
        self.table, self._stage, self.log = table, table.stage, AtoZLog(journal)
        self.turns = Turns(table, self.log)

    @property
    def players(self) -> tuple[str, ...]:
        return self.log.players

    async def play(self) -> tuple[str, ...]:
        log = self.log
        while log.deck.problems:
            self._stage.say_text(log.deck.problems.pop(0))
        self._stage.last_verdict = None
        if not log.game.sides:
            teams.seat(self.table, log)
        while not log.game.winners:
            await self.turns.step()
        if not log.game.winner:
            self._stage.say_text(self.turns.tally())
        return tuple(name for side in log.game.winners for name in side.players)

    async def teach(self) -> None:
        await teach(self.table, self.log, self.turns)

    def spelled(self) -> str:
        """The category, then the letters with cue words that are not among its answers."""
        log = self.log
        if not (log.game.turn and log.turn.drawn):
            return ""
        forms, wanted = set(log.umpire().category.spoken_forms), log.game.wanted
        others = frozenset(log.game.spaces) - wanted
        key, spaces = ("spelled_wanted", wanted) if len(wanted) <= len(others) else ("spelled_unwanted", others)
        cues = [
            letter_for(letter, min(cue_words(letter), key=lambda cue: comparable(cue) in forms))
            for letter in letters_of(spaces)
        ]
        return self._stage.line(key if cues else "spelled_any", category=log.turn.drawn.title, letters=", ".join(cues))

    def score(self) -> str:
        return self.turns.standings()

    def line_up(self) -> str:
        sides = tuple(side.players for side in self.log.game.sides)
        if all(len(side) == 1 for side in sides):
            return self._stage.line("line_up", names=listed([name for [name] in sides]))
        return self._stage.line("teams", teams=teams.line_up(self._stage, sides))

    def progress(self) -> str:
        game, countdown = self.log.game, self.table.clock.countdown
        seconds = counted(math.ceil(countdown.left_s * self.log.slowdown), "second") if countdown else ""
        on_the_clock = self._stage.line("on_the_clock", seconds=seconds) if seconds else ""
        if game.turns_each:
            return (
                f"{on_the_clock} {self._stage.line('progress', number=game.rounds_played + 1, rounds=game.turns_each)}"
            )
        return f"{on_the_clock} {self.score()}"

    def minutes_left(self) -> float | None:
        if not (game := self.log.game).sides:
            return None
        turns = TURNS_TO_FILL_A_BOARD * min(len(game.open(side.number)) for side in game.sides) / len(game.spaces)
        if game.turns_each:
            turns = game.turns_each - sum(side.turns for side in game.sides) / len(game.sides)
        return minutes_of(turns, self.log.plan, len(game.sides))

    def why_they_won(self) -> str:
        key = "won_on_a_full_board" if self.log.game.winner and len(self.log.game.sides) > 1 else "most_letters_wins"
        return f"{self._stage.line(key)} {self.turns.tally()}"

    def idle_rules(self) -> Collection[str]:
        return () if self.log.game.rival else ("rival",)

    def story(self) -> Story:
        return atoz_story(self.log.game)

    async def last_round(self) -> None:
        due = self._still_to_play()
        self.log.record(o.TurnsLimited(self.log.game.rounds_played + 1))
        self._stage.play(Effect.LAST_ROUND)
        self._stage.say("ends_this_round" if due else "ends_this_turn", sides=in_order(map(self.log.name, due)))

    def _still_to_play(self) -> list[int]:
        game = self.log.game
        in_review = game.turn.side if game.turn and game.turn.over else None  # it is counted only after its review
        return [side.number for side in game.sides if side.turns == game.rounds_played and side.number != in_review]

    @property
    def rounds_played(self) -> int:
        return self.log.game.rounds_played

    def end_after(self, rounds: int) -> None:
        self.log.record(o.TurnsLimited(rounds))

    @property
    def can_end_now(self) -> bool:
        return self.log.game.rounds_played > 0 or not self._still_to_play()

    def terms_of_ending_now(self) -> str:
        game, line = self.log.game, self._stage.line
        if not self._still_to_play():
            return line("most_letters_wins")
        rounds = game.after(o.GameStopped()).turns_each or 0
        lost = [change.side for change in (*game.history, *game.changes.values()) if change.round >= rounds]
        sides = [self.log.name(side.number) for side in game.sides if side.number in lost]
        return line("turns_taken_back", sides=listed(sides)) if sides else line("most_letters_wins")

    def end_now(self) -> None:
        """A round that lacks only its last review is not taken back."""
        rounds = self.log.game.rounds_played
        self.log.record(o.GameStopped() if self._still_to_play() else o.TurnsLimited(rounds + 1))

    def is_own_doing(self, outcome: object) -> bool:
        return isinstance(outcome, o.Rolled | o.TargetPicked | o.CategoryDrawn | o.ClockStopped)

    @property
    def _fresh_forfeit(self) -> Forfeit | None:
        """The last one, until somebody plays on."""
        if not (forfeit := self.log.last_forfeit):
            return None
        since = self.log.journal.outcomes[forfeit.outcomes_before + 1 :]
        plays = (each for each in since if not (self.is_own_doing(each) or isinstance(each, o.TurnEnded)))
        return forfeit if all(isinstance(each, o.Answered) and each.answer == UNHEARD for each in plays) else None

    @property
    def _fresh_aim(self) -> int | None:
        """The place in the journal of a Hand's target, if there was a choice and nothing has come of it yet."""
        game, outcomes = self.log.game, self.log.journal.outcomes
        if not game.turn or game.turn.target is None or game.turn.over or game.changes or len(game.targets) < 2:
            return None
        places = (at for at, each in enumerate(outcomes) if isinstance(each, o.TargetPicked))
        return None if self.log.rival_on_turn or self._fresh_forfeit else max(places)

    def takes_back(self, line: str) -> bool:
        if self._fresh_aim is not None and BOOK.finds(line, "wrong_target"):
            others = (side for side in self.log.game.targets if side.number != self.log.turn.target)
            return bool(players_picked(line, [name for side in others for name in side.players]))
        is_a_correction = BOOK.finds(line, "wrong_letter") or corrects_the_host(line)
        if (change := self.log.game.last_change) and change.by_chip and is_a_correction:
            return letter_in(line, by_initial=False) is not None
        return self._fresh_forfeit is not None and BOOK.finds(line, "skipped")

    def undo(self) -> Undo | None:
        if (aim := self._fresh_aim) is not None:
            what = self._stage.line("undo_aim", side=self.log.name(self.log.turn.board))
            return Undo(what, Rewound(aim), self.log.side.players)
        if forfeit := self._fresh_forfeit:
            what = self._stage.line("undo_pass", side=self.log.name(forfeit.side))
            return Undo(what, Rewound(forfeit.outcomes_before), self.log.game.side(forfeit.side).players)
        if not (change := self.log.game.last_change):
            return None
        what = self._stage.line("undo_letter", letter=letter_and_word(change.answer), side=self.log.name(change.board))
        movers = [name for side in self.log.game.sides if side.number == change.side for name in side.players]
        return Undo(what, o.LetterUndone(), tuple(movers))

    async def add_player(self, name: str) -> None:
        await teams.add_player(self.table, self.log, name)

    async def remove_player(self, name: str) -> None:
        self.log.record(o.PlayerRemoved(name))
        self._stage.say("leaves", name=name)

    async def hint(self) -> None:
        stage, log = self._stage, self.log
        game = log.game
        if game.chips_owed:
            stage.say("chip_hint", letter=hardest(game.open(game.chips_owed[-1]))[0].upper())
        elif log.rules["clock"] == "on" and not log.plan.children:
            stage.say("no_hints")
        elif self.turns.race and self.turns.racing and any(map(log.plan.wants_clues, log.side.players)):
            self.turns.race.offer_hint(asked=True)
        elif self.turns.racing and (example := log.example(log.turn, game.wanted, stage.wit)):
            letters = comparable(example).replace(" ", "")
            stage.say("hint", length=len(letters), start=read_out(letters[: min(3, max(1, len(letters) // 2))]))
            self.table.clock.hold_while_speaking()
        else:
            stage.say("no_hint_now")

    def commands(self) -> Sequence[Choice[Command]]:
        table, sides = self.table, self.log.game.sides
        boards = [
            Choice(
                Command("letters", partial(self._read_board, side.number)),
                label("letters_of", side=self.log.name(side.number)),
                teams.ways_to_name(side, "letters_of"),
                prefixed=True,
            )
            for side in sides
        ]
        could_have_said = command(table, "could_have_said", partial(recap.could_have_said, table, self.log))
        return [
            command(table, "letters", self._read_board_in_play),
            *boards,
            *teams.by_any_member(boards, sides, Intent.LETTERS),
            command(table, "skip_category", self._skip_category),
            command(table, "words_so_far", partial(recap.words_so_far, table, self.log)),
            *([] if self.turns.racing else [could_have_said]),
            *LateCalls(table, self.log, self.turns).commands(),
            command(table, "forget_word", self._forget_word),
        ]

    async def _skip_category(self) -> None:
        """Not once it has scored, or run its course, or a side could go fishing."""
        stage, log, table = self._stage, self.log, self.table
        turn = log.game.turn
        if not turn or not turn.drawn or log.game.chips_owed:
            stage.say("no_category")
        elif turn.over or log.game.changes:
            stage.say("too_late_to_skip")
        elif turn.skips == MOST_SKIPS:
            stage.say("no_more_skips")
        elif not (seats := seconders(table, log.side.players)) or await confirm(
            table, stage.line("confirm_skip"), seats
        ):
            log.record(o.CategorySkipped())
            stage.say("skipped")

    async def _forget_word(self) -> None:
        try:
            if latest := self.log.last_allowed():
                forget_answer(*latest)
                self.log.deck.reload()
                self._stage.say("forgotten", word=censor(latest[1]))
            else:
                self._stage.say("nothing_to_forget")
        except HostError as error:
            self._stage.say_text(str(error))

    async def _read_board_in_play(self) -> None:
        game = self.log.game
        if game.turn and game.turn.target is not None and not game.chips_owed:
            self._stage.say_text(read_board(self._stage, game, "target", game.turn.target))
        else:
            await self._read_board((game.on_turn, *game.chips_owed)[-1])

    async def _read_board(self, side: int) -> None:
        stage, log = self._stage, self.log
        stage.say_text(read_board(stage, log.game, "board", side) if log.game.open(side) else stage.line("board_full"))

    def view(self, seat: str | None) -> AtoZView:
        return atoz_view(self.log, self.table.clock.countdown, racing=self.turns.racing)
