"""How long one question stays open."""

import math
from dataclasses import replace

from voice_host.host.table.clock import Clock
from voice_host.host.table.phase import Phase
from voice_host.host.table.prompts import Choice, Command, Prompt
from voice_host.host.table.stage import Stage
from voice_host.understanding import Certainty, Intent, Interpretation, QuestionKind

NUDGES_AFTER_S = (40.0, 120.0)
ASK_AGAIN_AFTER_S = 3.0
PLAINLY_TALK = 0.9  # a chance
LONGEST_GARBLED_REPLY = 3  # words
LONGEST_QUESTION_S = 30.0  # a longer time-out is there for an empty room, and holds for everybody
MOVE_ON = object()  # the value of the choice that stands for the silence which would have ended a question


class Wait:
    """For a table that must not be hurried (`patient`), a question gets a way to move on in place of its time-out."""

    def __init__(
        self, stage: Stage, clock: Clock, prompt: Prompt[object], timeout_s: float | None, *, patient: bool
    ) -> None:
        self._stage, self._clock, self._timeout_s = stage, clock, timeout_s
        asks = any(choice.listed and not isinstance(choice.value, Command) for choice in prompt.choices)
        self._lifted = patient and asks and timeout_s is not None and timeout_s <= LONGEST_QUESTION_S
        self.prompt = replace(prompt, choices=(*prompt.choices, self._move_on(prompt))) if self._lifted else prompt
        self.allowed_s = None if self._lifted else timeout_s
        self._quiet_since_s = self._heard_s = clock.interface_s
        self._nudges, self._added_s = 0, 0.0
        self._reassured = self.asked_again = self._may_have_missed_it = False
        self._shown_s = self.left_s

    @property
    def left_s(self) -> int | None:
        if self.allowed_s is None:
            return None
        return max(0, math.ceil(self._quiet_since_s + self.allowed_s - self._clock.interface_s))

    def start_again(self) -> None:
        self._quiet_since_s = self._heard_s = self._clock.interface_s

    def allow_for_discussion(self) -> None:
        """The table may be talking the question over. Only so much is added, or a television would hold it open."""
        if self._timeout_s is not None:
            added_s = min(self._clock.interface_s - self._quiet_since_s, self._timeout_s - self._added_s)
            self._quiet_since_s += added_s
            self._added_s += added_s

    def note_talk(self) -> None:
        self._heard_s = self._clock.interface_s

    def note_ignored(self, line: Interpretation | None) -> None:
        """A spoken line got silence. If it may have been the reply, its speaker is now waiting for the host."""
        is_asking = not (self.prompt.racing or self.prompt.wary or self.prompt.kind is QuestionKind.PAUSED)
        is_doubtful = line is not None and line.certainty is Certainty.TALK and _may_be_a_reply(line)
        self._may_have_missed_it = is_asking and is_doubtful

    def is_over(self, phase: Phase) -> bool:
        """Called at every step. A question that waits says so, or has the phase nudge the table."""
        clock = self._clock
        if self._stage.speaking:
            self.start_again()
        if self._may_have_missed_it and not self.asked_again and clock.has_waited(self._heard_s + ASK_AGAIN_AFTER_S):
            self.asked_again = True
            self._stage.say_text(self.prompt.question)
            self.start_again()
        if self.left_s != self._shown_s:
            self._shown_s = self.left_s
            self._stage.redraw()
        if self._timeout_s is None:
            self._nudge(phase)
            return False
        is_due = clock.has_waited(self._quiet_since_s + self._timeout_s)
        if is_due and self._lifted and not self._reassured and not clock.running:
            self._reassured = True
            intents = {choice.intent for choice in self.prompt.choices if choice.listed}
            self._stage.say("no_hurry_to_answer" if {Intent.YES, Intent.NO} <= intents else "no_hurry")
        return is_due and not self._lifted

    def _nudge(self, phase: Phase) -> None:
        if self._clock.due_to_run or phase.paused:
            self.note_talk()
        due = sum(self._clock.interface_s > self._heard_s + after_s for after_s in NUDGES_AFTER_S)
        if phase.on_silence and due > self._nudges:
            self._nudges += 1
            phase.on_silence(self.prompt, self._nudges)

    def _move_on(self, prompt: Prompt[object]) -> Choice[object]:
        book = self._stage.book
        if prompt.kind is QuestionKind.VOTE:  # where "go on" is a yes
            return Choice(MOVE_ON, book.label("move_on"), book.hear("abstain"))
        return Choice(MOVE_ON, book.label("move_on"), book.hear("move_on"), intent=Intent.READY)


def _may_be_a_reply(line: Interpretation) -> bool:
    """One misheard word makes nonsense of a short one: "poem, of course"."""
    return line.chance < PLAINLY_TALK or len(line.text.split()) <= LONGEST_GARBLED_REPLY
