"""The commands that every game has while it is being played."""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.host.commands.anytime import table_commands
from voice_host.host.commands.enrolling import enrol_commands
from voice_host.host.commands.pausing import note_pause
from voice_host.host.commands.rule_changes import RuleCommands
from voice_host.host.commands.seating import SeatingCommands
from voice_host.host.narrator import Narrator
from voice_host.host.plan import comparable
from voice_host.host.show.opening import spoken_length
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Command
from voice_host.host.table.questions import command, confirm, seconders
from voice_host.understanding.tokens import has_phrase


class GameCommands:
    def __init__(self, game: GameSpec, narrator: Narrator) -> None:
        self._game, self._narrator = game, narrator
        self._table, self._stage, self._log = narrator.table, narrator.table.stage, narrator.log
        self._rule_commands = RuleCommands(game, narrator, self._last_round)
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
        yield from enrol_commands(table)
        yield from anytime

    def _about_the_game(self) -> Iterator[Choice[Command]]:
        table, narrator = self._table, self._narrator
        yield command(table, "score", self._score)
        yield command(table, "whose_turn", self._whose_turn, freezes=False)
        yield command(table, "spell", self._spell, freezes=False)
        undo = command(table, "undo", self._undo, confirms=True)
        yield replace(undo, spots=lambda meaning: narrator.takes_back(meaning.text))
        yield command(table, "why", self._why)
        yield command(table, "hint", narrator.hint, freezes=False)
        yield command(table, "progress", self._progress, rare=True)

    def _changing_it(self) -> Iterator[Choice[Command]]:
        table = self._table
        yield command(table, "last_round", self._last_round, confirms=True)
        yield command(table, "end_now", self._end_now, confirms=True)
        yield from SeatingCommands(self._game, self._narrator)()

    async def _score(self) -> None:
        self._stage.say_text(self._narrator.score())

    async def _progress(self) -> None:
        """Under a clock, "how much time have I got?" is not about the game's minutes."""
        stage, minutes = self._stage, self._narrator.minutes_left()
        asked = comparable(self._table.request.text)
        wanted = not self._table.clock.countdown or has_phrase(asked, stage.book.hear("about_the_time"))
        guess = stage.line("minutes_left", time=spoken_length(stage.book, minutes)) if minutes and wanted else ""
        stage.say_text(f"{self._narrator.progress()} {guess}")

    async def _whose_turn(self) -> None:
        self._stage.say_text(self._table.menu.prompt.question or self._stage.line("nobodys_turn"))

    async def _spell(self) -> None:
        self._stage.say_text(self._narrator.spelled() or self._stage.line("nothing_to_spell"))

    async def _why(self) -> None:
        self._stage.say_text(self._stage.last_ruling or self._stage.line("no_ruling"))

    async def _undo(self) -> None:
        if not (undo := self._narrator.undo()):
            self._stage.say("nothing_to_undo")
        elif await confirm(
            self._table, self._stage.line("confirm_undo", what=undo.description), seconders(self._table, undo.players)
        ):
            self._log.record(undo.outcome)
            self._stage.say("undone")

    async def _finish_instead(self) -> None:
        """A table that wants to stop, but not to save, may want a winner."""
        if not self._narrator.is_decided:
            await self._end_now("end_now_instead", "last_round_instead")

    async def _end_now(self, question: str = "confirm_end_now", failing_that: str = "confirm_last_round") -> None:
        if self._narrator.is_decided or not self._narrator.can_end_now:
            await self._last_round(failing_that)
            return
        asked = f"{self._stage.line(question)} {self._narrator.terms_of_ending_now()}".strip()
        if await confirm(self._table, asked, seconders(self._table)):
            self._narrator.end_now()
            if self._log.journal.paused:
                note_pause(self._table, paused=False)

    async def _last_round(self, question: str = "confirm_last_round") -> None:
        if self._narrator.is_decided:
            self._stage.say("already_decided")
        elif await confirm(self._table, self._stage.line(question), seconders(self._table)):
            await self._narrator.last_round()
