"""The commands that every game has while it is being played."""

import re
from collections.abc import Iterator
from dataclasses import replace

from voice_host.host.commands.anytime import table_commands
from voice_host.host.commands.enrolling import enrol_commands
from voice_host.host.commands.kinship import kinship_command
from voice_host.host.commands.new_teams import team_commands
from voice_host.host.commands.pausing import note_pause
from voice_host.host.commands.rule_changes import RuleCommands
from voice_host.host.commands.seating import SeatingCommands
from voice_host.host.interruptions import Rebuild
from voice_host.host.narrator import Narrator
from voice_host.host.plan import comparable
from voice_host.host.saving.journal import Rewound
from voice_host.host.show.opening import spoken_length
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Command
from voice_host.host.table.questions import command, confirm, seconders
from voice_host.understanding import Certainty, Intent, Interpretation
from voice_host.understanding.quantities import numbers_in
from voice_host.understanding.tokens import has_phrase


class GameCommands:
    def __init__(self, game: GameSpec, narrator: Narrator) -> None:
        self._game, self._narrator = game, narrator
        self._table, self._stage, self._log = narrator.table, narrator.table.stage, narrator.log
        self._rule_commands = RuleCommands(game, narrator, self._last_round)
        self._seating = SeatingCommands(game, narrator)
        self._built_for: object = None
        self._built: tuple[tuple[Choice[Command], ...], ...] = ()

    def __call__(self) -> Iterator[Choice[Command]]:
        """They are wanted at every question, and most change only with the phase."""
        table = self._table
        if (now := (table.phase, self._stage.book)) != self._built_for:
            anytime = tuple(table_commands(table, self._finish_instead))
            self._built_for, self._built = now, (tuple(self._about_the_game()), tuple(self._changing_it()), anytime)
        about_the_game, changing_it, anytime = self._built
        yield from self._narrator.commands()
        yield from about_the_game
        yield from self._rule_commands()
        yield from changing_it
        yield from team_commands(self._game, self._narrator)
        yield from enrol_commands(table)
        yield from anytime

    def _about_the_game(self) -> Iterator[Choice[Command]]:
        table, narrator = self._table, self._narrator
        yield command(table, "score", self._score)
        yield command(table, "whose_turn", self._whose_turn, freezes=False)
        yield command(table, "players", self._players, rare=True)
        yield (spell := command(table, "spell", self._spell, freezes=False))
        if table.phase.paused:  # the last thing said is not the card
            yield replace(spell, phrases=(), listed=False, intent=Intent.LETTERS)
        yield kinship_command(table)
        undo = command(table, "undo", self._undo, confirms=True)
        yield replace(undo, spots=lambda meaning: narrator.takes_back(meaning.text) or self._undoes_more(meaning))
        yield command(table, "why", self._why)
        yield command(table, "hint", narrator.hint, freezes=False)
        yield command(table, "progress", self._progress, rare=True)

    def _changing_it(self) -> Iterator[Choice[Command]]:
        table = self._table
        yield replace(command(table, "last_round", self._last_round, confirms=True), spots=self._prefers_a_last_round)
        yield command(table, "end_now", self._end_now, confirms=True)
        yield from self._seating()

    async def _score(self) -> None:
        self._stage.say_text(self._narrator.score())

    async def _players(self) -> None:
        self._stage.say_text(self._narrator.line_up())

    async def _progress(self) -> None:
        """Under a clock, "how much time have I got?" is not about the game's minutes."""
        stage, minutes = self._stage, self._narrator.minutes_left()
        asked = comparable(self._table.request.text)
        wanted = not self._table.clock.countdown or has_phrase(asked, stage.book.hear("about_the_time"))
        guess = stage.line("minutes_left", time=spoken_length(stage.book, minutes)) if minutes and wanted else ""
        stage.say_text(f"{self._narrator.progress()} {guess}")

    async def _whose_turn(self) -> None:
        self._stage.say_text(self._table.main_prompt.question or self._stage.line("nobodys_turn"))

    async def _spell(self) -> None:
        self._stage.say_text(self._narrator.spelled() or self._stage.line("nothing_to_spell"))

    async def _why(self) -> None:
        self._stage.say_text(self._stage.last_ruling or self._stage.line("no_ruling"))

    async def _undo(self) -> None:
        if removal := self._seating.fresh_removal:
            await self._seating.take_back(removal)
        elif not (undo := self._narrator.undo()):
            self._stage.say("nothing_to_undo")
        elif await confirm(
            self._table, self._stage.line("confirm_undo", what=undo.description), seconders(self._table, undo.players)
        ):
            if isinstance(undo.outcome, Rewound):
                self._log.journal.record(undo.outcome)
                self._stage.say("undone")
                raise Rebuild
            self._log.record(undo.outcome)
            self._narrator.last_undo = undo
            self._stage.say("undone")

    def _undoes_more(self, meaning: Interpretation) -> bool:
        undo, outcomes = self._narrator.last_undo, self._log.journal.outcomes
        if not undo or undo.outcome != outcomes[-1]:
            return False
        ways = (self._stage.book.hear("undo_more", names=f"{name}'s") for name in self._narrator.players)
        return any(comparable(meaning.text) in each for each in ways)

    async def _finish_instead(self) -> None:
        """A table that wants to stop, but not to save, may want a winner."""
        if not self._narrator.is_decided:
            await self._end_now("end_now_instead", "last_round_instead")

    async def _end_now(self, question: str = "confirm_end_now", failing_that: str = "confirm_last_round") -> None:
        if self._narrator.is_decided or not self._narrator.can_end_now:
            await self._last_round(failing_that)
            return
        asked = f"{self._stage.line(question)} {self._narrator.terms_of_ending_now()}".strip()
        self._narrator.last_round_suggested |= has_phrase(comparable(asked), self._stage.book.hear("last_round"))
        if await confirm(self._table, asked, seconders(self._table)):
            self._narrator.end_now()
            if self._log.journal.paused:
                note_pause(self._table, paused=False)

    def _prefers_a_last_round(self, meaning: Interpretation) -> bool:
        return self._table.menu.prompt.about is Intent.END_NOW and self._ends_in_last_round(meaning.text)

    def _ends_in_last_round(self, line: str) -> bool:
        clause = comparable(re.split(r"[.,;!?]\s", line)[-1]).removeprefix(comparable(self._table.settings.prefix))
        return clause.removesuffix(" then").removesuffix(" please").strip() in self._stage.book.hear("last_round")

    def _sets_a_goal(self, line: str) -> bool:
        has_a_number = max(numbers_in(line), default=0) > 1  # not "this one"
        return has_a_number or has_phrase(comparable(line), self._stage.book.hear("a_time_or_a_goal"))

    async def _last_round(self, question: str = "") -> None:
        """The words that the host has suggested need no yes. A wish for a shorter game is told what is on offer."""
        table, stage, narrator = self._table, self._stage, self._narrator
        request, reading = table.request, table.responder.last_reading
        if narrator.is_decided:
            stage.say("already_decided")
            return
        is_for_the_host = reading is not None and (reading.is_deliberate or table.menu.prompt.about is Intent.END_NOW)
        is_sure = request.sure and reading is not None and reading.certainty is Certainty.SURE
        is_plain = is_for_the_host and is_sure and not seconders(table)
        is_invited = narrator.last_round_suggested and is_plain and self._ends_in_last_round(request.text)
        plain_ways = (*stage.book.hear("last_round"), *stage.book.hear("after_a_round"))
        is_a_wish = not question and not has_phrase(comparable(request.text), plain_ways)
        asked = stage.line(question or ("offer_last_round" if is_a_wish else "confirm_last_round"))
        if is_a_wish and self._sets_a_goal(request.text):
            asked = f"{stage.line('no_new_goal')} {asked}"
        narrator.last_round_suggested |= is_a_wish
        if is_invited or await confirm(table, asked, seconders(table)):
            await narrator.last_round()
        elif is_a_wish:
            stage.say("last_round_later")
