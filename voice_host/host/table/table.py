"""One way to wait for what the players do next, whether they speak, type, tap or press the switch.

Conversations are coroutines with no event loop. `Conversation.feed` hands the table an input and lets the coroutine
run until it waits again, so a test can burn a 90 s fuse in an instant.
"""

import random
from collections.abc import Callable
from typing import cast

from voice_host.hearing.messages import Heard
from voice_host.host.interruptions import Deserted
from voice_host.host.saving.settings import Settings
from voice_host.host.table.after_a_no import rest_of, stands_alone
from voice_host.host.table.clarifying import DID_YOU_MEAN
from voice_host.host.table.errands import restate
from voice_host.host.table.inbox import Arrival, as_if_said, next_input
from voice_host.host.table.messages import Input, Notice, Output, PlayerInput, Pressed, Screens, Tick, Typed
from voice_host.host.table.prompts import Prompt, Reply, Value
from voice_host.host.table.reading import Reading
from voice_host.host.table.responder import Responder
from voice_host.host.table.side_question import CALL_OFF, Dropped, Errand
from voice_host.host.table.state import TableState
from voice_host.host.table.voices import is_out_of_turn
from voice_host.host.table.waiting import MOVE_ON, Wait
from voice_host.understanding import Certainty, Interpretation


class Table(TableState):
    def __init__(self, emit: Callable[[Output], None], settings: Settings, rng: random.Random, *, voiced: bool) -> None:
        super().__init__(emit, settings, rng, voiced=voiced)
        self.responder = Responder(
            self, lambda check, patience_s: self.listen(check, timeout_s=patience_s, window=True)
        )
        self._errands = self.responder.errands
        self._last_text: tuple[int, Wait, Interpretation | None] | None = None  # spoken, and left to the caller to read

    @property
    def request(self) -> Reply[object]:
        """What called the command now being carried out, with any names or game that it gave."""
        assert self._errands.innermost
        return self._errands.innermost.request

    @property
    def commander(self) -> str | None:
        """The phone that gave the command now being carried out."""
        return self.request.seat if self._errands.innermost else None

    @property
    def main_prompt(self) -> Prompt[object]:
        """The one that any pause or side question has cut into."""
        errand = self._errands.outermost
        return errand.interrupted if errand and errand.interrupted else self.menu.prompt

    def hear_again(self, reply: Reply[object], line: str) -> None:
        """For a reply, or a part of one, that the next question has to take."""
        self.inbox.put_first(as_if_said(reply, line, self.clock.now_s))

    def receive(self, message: Input) -> None:
        if isinstance(message, Tick):
            self._tick(message)
        elif isinstance(message, Screens):
            self.screens = message
        elif isinstance(message, Notice):
            self.stage.say_text(message.text)
        elif isinstance(message, Heard):
            self.inbox.put(self.voices.identified(message), message.end_s)
        else:
            self.inbox.put(message, self.clock.now_s)

    async def listen(
        self,
        prompt: Prompt[Value],
        *,
        timeout_s: float | None = None,
        timed: bool = False,
        window: bool = False,
        until: Callable[[], bool] = bool,
    ) -> Reply[Value] | None:
        """Wait for a reply, carrying out any commands meanwhile.

        Returns None after `timeout_s` of quiet, counted from when the host stops speaking, or once `until` holds. If
        `timed`, also once the clock has run out and everything said before then has been handed back. A `window` is
        a mere chance to speak up: a typed line that is not for it closes it, and is kept for the next prompt.
        A question that a command asks may be dropped, and the command with it.
        """
        clock = self.clock
        errand = self._errands.innermost if not window and Errand.may_drop(prompt) else None
        asked = errand.with_a_way_out(prompt) if errand else prompt
        wait = Wait(self.stage, clock, asked, timeout_s, patient=self.is_patient(prompt.seats))
        self.ask(wait.prompt)
        self._note_unused_text(wait)
        with self.inbox.keeping() as keep:
            while True:
                deadline_s = clock.countdown.ended_s if timed and clock.countdown else None
                while arrival := self.inbox.take(free=not (errand or window or self.stage.speaking)):
                    move, reading = self.responder.first_request(arrival, self.responder.read(arrival.move))
                    if arrival.refused and not stands_alone(reading, arrival.refused, prompt):
                        continue
                    wait.note_talk()
                    if isinstance(move, Pressed):
                        self.switches.add(move.seat)
                    if errand and not self.question.is_stale(move, self.menu, reading):
                        overhears = timeout_s is not None and not self.has_a_switch(prompt.seats)
                        if errand.is_overtaken_by(move, reading, self.menu):
                            keep(Arrival(move, arrival.at_s))
                            raise Dropped(unanswered=False)
                        errand.weigh(move, reading, self.menu, overhears=overhears)
                    if deadline_s is not None and arrival.at_s >= deadline_s:
                        if reading.choice:  # a late answer is dropped, but not a command or an appeal
                            keep(arrival)
                    elif window and self._closes_the_window(move, reading):
                        keep(arrival)
                        self.wait = None
                        return None
                    elif reply := await self.responder.act_on(move, reading):
                        self.wait = None
                        if reply.value is CALL_OFF:
                            raise Dropped(unanswered=False)
                        if reply.spoken and reply.value is None:
                            self._last_text = self.question.id, wait, reading.meaning
                        if rest := rest_of(reading, asked, self.settings.prefix, self.players):
                            self.inbox.put_first(as_if_said(reply, rest, clock.now_s)._replace(refused=asked))
                        return None if reply.value is MOVE_ON else cast(Reply[Value], reply)  # never a command
                    elif not isinstance(move, Heard):
                        wait.start_again()
                    elif move.transcript and not (window or is_out_of_turn(move, self.players)):
                        wait.allow_for_discussion()
                        wait.note_ignored(reading.meaning)
                self.wait = wait  # a command may have asked questions of its own
                if lapsed := wait.is_over(self.phase):
                    self.lapse.note(prompt)
                if lapsed or clock.has_judged(deadline_s) or until():
                    self.wait = None
                    self.question.close()
                    self.stage.end_announcement()
                    return None
                if (most_s := self.phase.deserted_after_s) and clock.interface_s > self.responder.last_reply_s + most_s:
                    raise Deserted
                await next_input()

    async def finish_speaking(self, upcoming: Prompt[object] | None = None) -> None:
        """Wait for the host's last line. Commands work; what is typed or tapped is kept for the next prompt.

        With `upcoming`, the recognisers get ready for it in the meantime.
        """
        if self.stage.speaking:
            self.ask(upcoming or Prompt(""))
        with self.inbox.keeping() as keep:
            while self.stage.speaking:
                if not (arrival := self.inbox.take()):
                    await next_input()
                elif arrival.refused:
                    keep(arrival)
                elif (reading := self.responder.read(arrival.move)).is_command and reading.is_deliberate:
                    await self.responder.act_on(*self.responder.first_request(arrival, reading))
                elif not isinstance(arrival.move, Heard):
                    keep(arrival)

    def _note_unused_text(self, wait: Wait) -> None:
        """If the same question is listened for again without a word from the host, the last line got silence."""
        last, self._last_text = self._last_text, None
        if last and last[0] == self.question.id and not self.stage.speaking:
            wait.asked_again = last[1].asked_again
            wait.note_ignored(last[2])

    def _tick(self, tick: Tick) -> None:
        self.stage.speaking, trouble_before = tick.speaking, self.clock.trouble
        self.clock.advance(tick)
        if tick.trouble and tick.trouble != trouble_before:
            self.stage.say("deaf_with_clock" if self.clock.countdown else "deaf", cause=tick.trouble)
        elif trouble_before and not tick.trouble:
            self.stage.say("hearing_again")
            restate(self.stage, self.clock, self.menu.prompt)

    def _closes_the_window(self, move: PlayerInput, reading: Reading) -> bool:
        choice, is_meant = reading.choice, reading.is_deliberate or reading.certainty is Certainty.SURE
        if self.menu.prompt.topic == DID_YOU_MEAN and reading.is_command and is_meant:
            return True  # they have put it another way
        is_for_it = (
            choice and choice.value is not MOVE_ON and (reading.is_deliberate or not self.menu.is_command(choice))
        )
        return isinstance(move, Typed) and not is_for_it
