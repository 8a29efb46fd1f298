"""The commands that every game has while it is being played."""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.host.commands.anytime import table_commands
from voice_host.host.commands.ending import EndingCommands
from voice_host.host.commands.enrolling import enrol_commands
from voice_host.host.commands.kinship import kinship_command
from voice_host.host.commands.new_teams import team_commands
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
from voice_host.understanding import Intent, Interpretation


class GameCommands:
    def __init__(self, game: GameSpec, narrator: Narrator) -> None:
        self._game, self._narrator = game, narrator
        self._table, self._stage, self._log = narrator.table, narrator.table.stage, narrator.log
        self._ending = EndingCommands(narrator)
        self._rule_commands = RuleCommands(game, narrator, self._ending.last_round)
        self._seating = SeatingCommands(game, narrator)
        self._built_for: object = None
        self._built: tuple[tuple[Choice[Command], ...], ...] = ()

    def __call__(self) -> Iterator[Choice[Command]]:
        """They are wanted at every question, and most change only with the phase."""
        table = self._table
        if (now := (table.phase, self._stage.book)) != self._built_for:
            anytime = tuple(table_commands(table, self._ending.finish_instead))
            changing_it = (*self._ending(), *self._seating())
            self._built_for, self._built = now, (tuple(self._about_the_game()), changing_it, anytime)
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

    async def _score(self) -> None:
        self._stage.say_text(self._narrator.score())

    async def _players(self) -> None:
        self._stage.say_text(self._narrator.line_up())

    async def _progress(self) -> None:
        """Under a clock, "how much time have I got?" is not about the game's minutes."""
        stage, minutes = self._stage, self._narrator.minutes_left()
        wanted = not self._table.clock.countdown or stage.book.finds(self._table.request.text, "about_the_time")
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
