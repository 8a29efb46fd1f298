"""Ending a game early: after so many rounds, after one last round, or at once."""

import re
from collections.abc import Iterator
from dataclasses import replace

from voice_host.host.commands.pausing import note_pause
from voice_host.host.narrator import Narrator
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Command
from voice_host.host.table.questions import command, confirm, seconders
from voice_host.understanding import Certainty, Intent, Interpretation
from voice_host.understanding.clauses import last_clause
from voice_host.understanding.quantities import MOST_ROUNDS, numbers_in, rounds_in
from voice_host.understanding.vocabulary import is_negated


class EndingCommands:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._table, self._stage, self._log = narrator.table, narrator.table.stage, narrator.log

    def __call__(self) -> Iterator[Choice[Command]]:
        table = self._table
        yield replace(command(table, "last_round", self.last_round, confirms=True), spots=self._prefers_a_last_round)
        yield command(table, "end_now", self._end_now, confirms=True)

    async def finish_instead(self) -> None:
        """A table that wants to stop, but not to save, may want a winner."""
        if not self._narrator.is_decided:
            await self._end_now("end_now_instead", "last_round_instead")

    async def _end_now(self, question: str = "confirm_end_now", failing_that: str = "confirm_last_round") -> None:
        if self._narrator.is_decided or not self._narrator.can_end_now:
            await self.last_round(failing_that)
            return
        asked = f"{self._stage.line(question)} {self._narrator.terms_of_ending_now()}".strip()
        self._narrator.last_round_suggested |= self._stage.book.finds(asked, "last_round")
        if await confirm(self._table, asked, seconders(self._table)):
            self._narrator.end_now()
            if self._log.journal.paused:
                note_pause(self._table, paused=False)

    def _prefers_a_last_round(self, meaning: Interpretation) -> bool:
        wish = comparable(last_clause(meaning.text)).removeprefix("no ")
        asks_for_it = self._stage.book.finds(wish, "last_round") and not is_negated(wish)
        return self._table.menu.prompt.about is Intent.END_NOW and asks_for_it

    def _ends_in_last_round(self, line: str) -> bool:
        clause = comparable(re.split(r"[.,;!?]\s", line)[-1]).removeprefix(comparable(self._table.settings.prefix))
        return clause.removesuffix(" then").removesuffix(" please").strip() in self._stage.book.hear("last_round")

    def _sets_a_goal(self, line: str) -> bool:
        has_a_number = max(numbers_in(line), default=0) > 1  # not "this one"
        return has_a_number or self._stage.book.finds(line, "a_time_or_a_goal")

    async def last_round(self, question: str = "") -> None:
        """The words that the host has suggested need no yes. A wish for a shorter game is told what is on offer."""
        table, stage, narrator = self._table, self._stage, self._narrator
        request, reading = table.request, table.responder.last_reading
        if narrator.is_decided:
            stage.say("already_decided")
            return
        if await self._offer_rounds(request.text):
            return
        is_for_the_host = reading is not None and (reading.is_deliberate or table.menu.prompt.about is Intent.END_NOW)
        is_sure = request.sure and reading is not None and reading.certainty is Certainty.SURE
        is_plain = is_for_the_host and is_sure and not seconders(table)
        is_invited = narrator.last_round_suggested and is_plain and self._ends_in_last_round(request.text)
        is_a_wish = not question and not stage.book.finds(request.text, "last_round", "after_a_round")
        asked = stage.line(question or ("offer_last_round" if is_a_wish else "confirm_last_round"))
        if is_a_wish and self._sets_a_goal(request.text):
            asked = f"{stage.line('no_new_goal')} {asked}"
        narrator.last_round_suggested |= is_a_wish
        if is_invited or await confirm(table, asked, seconders(table)):
            await narrator.last_round()
        elif is_a_wish:
            stage.say("last_round_later")

    async def _offer_rounds(self, line: str) -> bool:
        """False unless the line asks for a number of them that this game can have."""
        played, asked = self._narrator.rounds_played, rounds_in(line)
        if played is None or asked is None:
            return False
        count, more = asked
        if not 1 < (left := count if more else count - played) <= MOST_ROUNDS:
            return False
        if await confirm(self._table, self._stage.line("confirm_rounds", rounds=left), seconders(self._table)):
            self._narrator.end_after(played + left)
            self._stage.say("rounds_set", rounds=left)
        return True
