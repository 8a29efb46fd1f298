"""One player's time with the bomb, and what the host does unasked: think for the computer, remind, or help a child."""

from voice_host.games.rival import Thought
from voice_host.host.bomb.log import BombLog
from voice_host.host.bomb.rival import rival_s_thought
from voice_host.host.table import Countdown, Table
from voice_host.host.word_games.hints import hints_to

REMINDER_S = 12.0  # by then a silent player may well not know that the bomb is theirs
UNNAMED_REMINDER_S = 5.0  # or by then, if only a chime has told them
FIRST_HINT_S = 12.0  # about as long as a six-year-old takes unaided
HINT_EVERY_S = 9.0
LEND_AFTER_S = 15.0  # from the last hint


class Holding:
    def __init__(
        self, table: Table, log: BombLog, countdown: Countdown | None, hinted: set[str], *, named: bool = True
    ) -> None:
        """`hinted` holds the words that this round's hints were about, and is added to."""
        self._table, self._log, self._countdown, self._hinted = table, log, countdown, hinted
        self.player = log.round.holder
        self.by_rival = self.player == log.game.rival
        self.slowdown = log.slowdown(self.player)
        self._caught_at_s = self._thinking_from_s = self._left_s  # what was left of the fuse
        self._thought: Thought | None = None
        self._hints: list[str] | None = None
        self._word = ""  # that the hints are about
        self._hint_due_s = table.clock.now_s + FIRST_HINT_S if log.plan.wants_clues(self.player) else None
        self.needs_reminding = self._hint_due_s is None and len(log.game.people) > 1
        self._named = named or len(log.game.players) == 2

    @property
    def held_s(self) -> float:
        """Real seconds in which the fuse burned."""
        return round(max(0.0, self._caught_at_s - self._left_s) * self.slowdown, 2)

    def host_is_due(self) -> bool:
        now = self._log.round
        if now.exploded or self._table.stage.speaking:
            return False
        if self.by_rival:
            return self._thinking_left_s() <= 0
        if self.needs_reminding:
            return self.held_s >= (REMINDER_S if self._named else UNNAMED_REMINDER_S)
        return not now.challenge and self._hint_due_s is not None and self._table.clock.now_s >= self._hint_due_s

    def finish_thinking(self) -> str:
        """The computer's next word. If it was hurried, the rest of its thinking still comes off the fuse."""
        word = self._think().word
        if self._countdown and (rest_s := self._thinking_left_s()) > 0:
            self._countdown.run(rest_s, self._table.clock.now_s)
        self._thought, self._thinking_from_s = None, self._left_s
        return word

    def help_unasked(self) -> str:
        """A reminder, or the next hint. A child who does not take even the word has it played, and it is returned.

        That is once a round. Stuck again, the child may have gone, and the slow fuse would keep all waiting.
        """
        if self.needs_reminding:
            self._table.stage.say("still_you" if self._named else "on_you", name=self.player)
            self.needs_reminding, self._named = not self._named, True
        elif self._hints != []:
            self.offer_hint(asked=False)
        elif self._word and not self._was_lent_a_word():
            return self._word
        else:
            self._hint_due_s, self.slowdown = None, self._log.extra_time(self.player)
        return ""

    def offer_hint(self, *, asked: bool) -> None:
        table, log = self._table, self._log
        if self._hints is None or (asked and not self._hints):
            self._hints = []
            if word := log.example(log.round, table.stage.wit, self._hinted):
                self._hints = hints_to(table.stage, word, log.round.letters)
                self._word = word
                self._hinted.add(word)
        if self._hints:
            table.stage.say_text(self._hints.pop(0))
            table.clock.hold_while_speaking()
            self._hint_due_s = table.clock.now_s + (HINT_EVERY_S if self._hints else LEND_AFTER_S)
        elif asked:
            table.stage.say("no_hint_now")

    def _was_lent_a_word(self) -> bool:
        unsure = (play.word for play in self._log.round.plays if play.speaker == self.player and not play.sure)
        return not self._hinted.isdisjoint(unsure)

    @property
    def _left_s(self) -> float:
        return self._countdown.left_s if self._countdown else 0.0

    def _think(self) -> Thought:
        self._thought = self._thought or rival_s_thought(self._log, self._table.rng)
        return self._thought

    def _thinking_left_s(self) -> float:
        if not self._countdown or self._countdown.held:
            return 0.0
        return self._think().seconds - (self._thinking_from_s - self._left_s)
