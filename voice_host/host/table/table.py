"""One way to wait for what the players do next, whether they speak, type, tap or press the switch.

Conversations are coroutines with no event loop. `Conversation.feed` hands the table an input and lets the coroutine
run until it waits again, so a test can burn a 90 s fuse in an instant.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from voice_host.errors import HostError
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.host.interruptions import Deserted, Planned
from voice_host.host.plan import Plan
from voice_host.host.saving.settings import Settings
from voice_host.host.table.after_a_no import rest_of, stands_alone
from voice_host.host.table.clarifying import DID_YOU_MEAN, TalkReminder, did_you_mean, lost
from voice_host.host.table.clock import Clock
from voice_host.host.table.errands import Errands, restate
from voice_host.host.table.inbox import Arrival, Inbox, as_if_said, next_input
from voice_host.host.table.interpreter import Interpreter
from voice_host.host.table.lapse import Lapse
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import Input, Notice, Output, PlayerInput, Pressed, Screens, Tick, Typed
from voice_host.host.table.phase import Phase
from voice_host.host.table.prompts import Choice, Command, Prompt, Reply, Value
from voice_host.host.table.question import Aside, OpenQuestion
from voice_host.host.table.reading import Reading
from voice_host.host.table.replies import is_open_text, reply_to, with_names
from voice_host.host.table.scanner import Scanner
from voice_host.host.table.side_question import Dropped, Errand
from voice_host.host.table.stage import Stage
from voice_host.host.table.two_requests import two_requests
from voice_host.host.table.voices import Voices
from voice_host.host.table.waiting import MOVE_ON, Wait
from voice_host.understanding import Certainty, Intent
from voice_host.understanding.kinship import Kinship
from voice_host.words.matcher import censor

CHECK_PATIENCE_S = 6.0
TYPED_CHECK_PATIENCE_S = 30.0  # at the table's own keyboard, with no clock to hold up


class Table:
    def __init__(self, emit: Callable[[Output], None], settings: Settings, rng: random.Random, *, voiced: bool) -> None:
        self.settings, self.rng = settings, rng
        self.stage = Stage(emit, settings, rng, voiced=voiced)
        self.clock = Clock(lambda: self.stage.speaking)
        self._inbox = Inbox()
        self.scanner = Scanner(self.stage, self.clock, self._inbox, settings)
        self.interpreter = Interpreter()
        self.kinship = Kinship()
        self.voices = Voices(self.stage, self.clock, self._inbox)
        self.last_reading: Reading | None = None  # of the last input that was acted on
        self.asides: dict[str, Aside] = {}  # by seat
        self.wait: Wait | None = None  # of the open question
        self.ended = False  # the host has said goodbye
        self._switches: set[str | None] = set()  # the seats that have pressed one
        self.phase = Phase()
        self.menu = Menu(Prompt(""), (), settings.prefix)
        self.question = OpenQuestion()
        self.expectation = Expectation()
        self.screens: Screens | None = None  # None if no pages are served
        self.rename_seat: Callable[[str, str], None] = lambda old, new: None  # so that a phone follows its player
        self._screen_commands: Sequence[Choice[Command]] = ()
        self._errands = Errands(self.stage, self.clock, self._progress, self._drop_the_question, self._put_off)
        self._last_reply_s = 0.0
        self._lapse = Lapse(self.stage, self.clock)
        self.reminder = TalkReminder(self.stage)

    @property
    def players(self) -> tuple[str, ...]:
        return self.phase.narrator.players if self.phase.narrator else ()

    @property
    def phones(self) -> frozenset[str] | None:
        """The seats that have one."""
        return self.screens.phones if self.screens else None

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

    @property
    def _rules(self) -> Mapping[str, str]:
        return self.phase.narrator.log.rules if self.phase.playing and self.phase.narrator else self.settings.rules

    def is_patient(self, seats: Sequence[str] | None = None) -> bool:
        """Whether a question for those seats waits: with no clock, or if a switch may be answering it."""
        return self._rules.get("clock") == "off" or self._has_a_switch(seats)

    def _has_a_switch(self, seats: Sequence[str] | None) -> bool:
        switches = self._switches | (self.screens.switches if self.screens else frozenset())
        return any(seat is None or seats is None or seat in seats for seat in switches)

    @contextmanager
    def during(self, phase: Phase) -> Iterator[None]:
        before, self.phase = self.phase, phase
        try:
            yield
        finally:
            self.phase = before

    def admit_phones(self, commands: Sequence[Choice[Command]] = ()) -> None:
        """These commands are offered at every prompt, a sleeping box's too."""
        self.screens, self._screen_commands = Screens(frozenset(), table_screen=False), commands

    def remember(self, **settings: object) -> None:
        try:
            self.settings.change(**settings)
        except HostError as error:
            self.stage.say_text(str(error))

    def allow_a_late_yes(self, ask_again: Command | None = None) -> None:
        """A question has lapsed. If the next thing said is a bare yes, it runs this, or else the command that asked."""
        if ask_again:
            self._lapse.allow(ask_again, insistent=False)
        elif errand := self._errands.innermost:
            self._lapse.allow(self._errands.once_more(errand.command, errand.request), insistent=True)

    def hear_again(self, reply: Reply[object], line: str) -> None:
        """For a reply, or a part of one, that the next question has to take."""
        self._inbox.put_first(as_if_said(reply, line, self.clock.now_s))

    def end(self) -> None:
        self.ended, self.wait, self.menu = True, None, Menu(Prompt(""), (), self.settings.prefix)
        self.stage.redraw()

    def receive(self, message: Input) -> None:
        if isinstance(message, Tick):
            self._tick(message)
        elif isinstance(message, Screens):
            self.screens = message
        elif isinstance(message, Notice):
            self.stage.say_text(message.text)
        elif isinstance(message, Heard):
            self._inbox.put(self.voices.identified(message), message.end_s)
        else:
            self._inbox.put(message, self.clock.now_s)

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
        self._open(wait.prompt)
        with self._inbox.keeping() as keep:
            while True:
                deadline_s = clock.countdown.ended_s if timed and clock.countdown else None
                while arrival := self._inbox.take(free=not (errand or window or self.stage.speaking)):
                    move, reading = self._first_request(arrival, self._read(arrival.move))
                    if arrival.refused and not stands_alone(reading, arrival.refused, prompt):
                        continue
                    wait.note_talk()
                    if isinstance(move, Pressed):
                        self._switches.add(move.seat)
                    if errand and not self.question.is_stale(move, self.menu, reading):
                        overhears = timeout_s is not None and not self._has_a_switch(prompt.seats)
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
                    elif reply := await self._act_on(move, reading):
                        self.wait = None
                        if rest := rest_of(move, reading, asked, self.settings.prefix, clock.now_s):
                            self._inbox.put_first(rest)
                        return None if reply.value is MOVE_ON else cast(Reply[Value], reply)  # never a command
                    elif not isinstance(move, Heard):
                        wait.start_again()
                self.wait = wait  # a command may have asked questions of its own
                if lapsed := wait.is_over(self.phase):
                    self._lapse.note(prompt)
                if lapsed or clock.has_judged(deadline_s) or until():
                    self.wait = None
                    self.question.close()
                    self.stage.end_announcement()
                    return None
                if (most_s := self.phase.deserted_after_s) and clock.interface_s > self._last_reply_s + most_s:
                    raise Deserted
                await next_input()

    async def finish_speaking(self, upcoming: Prompt[object] | None = None) -> None:
        """Wait for the host's last line. Commands work; what is typed or tapped is kept for the next prompt.

        With `upcoming`, the recognisers get ready for it in the meantime.
        """
        if self.stage.speaking:
            self._open(upcoming or Prompt(""))
        with self._inbox.keeping() as keep:
            while self.stage.speaking:
                if not (arrival := self._inbox.take()):
                    await next_input()
                elif arrival.refused:
                    keep(arrival)
                elif (reading := self._read(arrival.move)).is_command and reading.is_deliberate:
                    await self._act_on(*self._first_request(arrival, reading))
                elif not isinstance(arrival.move, Heard):
                    keep(arrival)

    def _tick(self, tick: Tick) -> None:
        self.stage.speaking, trouble_before = tick.speaking, self.clock.trouble
        self.clock.advance(tick)
        if tick.trouble and tick.trouble != trouble_before:
            self.stage.say("deaf_with_clock" if self.clock.countdown else "deaf", cause=tick.trouble)
        elif trouble_before and not tick.trouble:
            self.stage.say("hearing_again")
            restate(self.stage, self.clock, self.menu.prompt)

    def _read(self, move: PlayerInput) -> Reading:
        if isinstance(move, Pressed | Plan):
            return Reading()
        if way_back := self._lapse.way_back(move, self.menu.prompt):
            return Reading(way_back)
        return self.interpreter.read(move, self.menu, self.players, self.clock.now_s)

    def _first_request(self, arrival: Arrival, whole: Reading) -> tuple[PlayerInput, Reading]:
        """With names in place of kinship terms. Any second one is put off. Set-up takes all of a line at once."""
        if not self.phase.playing:
            return arrival.move, whole
        move = with_names(arrival.move, whole, self.menu.prompt, lambda line: self.kinship.replaced(line, self.players))
        whole = whole if move == arrival.move else self._read(move)
        if split := two_requests(move, whole, self.menu, self._read):
            first, reading, second = split
            self._inbox.put_off(Arrival(second, arrival.at_s))
            return first, reading
        return move, whole

    def _closes_the_window(self, move: PlayerInput, reading: Reading) -> bool:
        choice = reading.choice
        if self.menu.prompt.topic == DID_YOU_MEAN and reading.is_command and reading.is_deliberate:
            return True  # they have put it another way
        is_for_it = (
            choice and choice.value is not MOVE_ON and (reading.is_deliberate or not self.menu.is_command(choice))
        )
        return isinstance(move, Typed) and not is_for_it

    def _open(self, prompt: Prompt[object]) -> None:
        self.question.ask(prompt, self.clock.now_s)
        self.voices.follow(self._rules, self.players, self.question.id, prompt)
        commands = (*self.phase.commands(), *self._screen_commands, *self.voices.commands(), *self._lapse.commands())
        self.menu = Menu(prompt, commands, self.settings.prefix)
        leniency = self.phase.narrator.log.rules["judge"] if self.phase.narrator else "normal"
        voices = self.voices.listening and not prompt.wary
        self.expectation = replace(self.menu.expectation(self.players, leniency), voices=voices)
        self.stage.redraw()

    async def _act_on(self, move: PlayerInput, reading: Reading) -> Reply[object] | None:
        if isinstance(move, Plan):
            if self.phase.playing:
                return None
            self._last_reply_s = self.clock.interface_s
            raise Planned(move)
        if self.question.is_stale(move, self.menu, reading):
            return None
        if not reading.is_command and self._lapse.is_too_late(move, self.menu.prompt):
            self._lapse.turn_away(self.menu.prompt)
            return None
        if isinstance(move, Pressed):
            reading = Reading(await self.scanner.pick(self.menu, move.seat))
        if isinstance(move, Heard):
            if not (screened := self.voices.screened(move, reading, self.menu, lambda: self._open(self.menu.prompt))):
                return None
            move, reading = screened
        self.stage.speaker = move.speaker or "" if isinstance(move, Heard) else ""
        if (reply := reply_to(move, reading, self.clock.now_s)) is None:
            return None
        self.last_reading, choice, meaning = reading, reading.choice, reading.meaning
        if reading.intent is not Intent.TALK and reply.kind not in (Kind.TALK, Kind.BABBLE):
            self._last_reply_s = self.clock.interface_s
            self._lapse.forget()
            self.stage.end_announcement()
            self.interpreter.stop_attending()
        if reply.seat:
            self.asides.pop(reply.seat, None)
        if meaning and reading.certainty is Certainty.LOST:
            await self._admit_to_being_lost(reply, reading)
            return None
        if isinstance(move, Typed) and not self.phase.paused:
            timed = self.clock.running
            if reminder := self.reminder.after(reading, self.menu, self.question.id, move.seat, timed=timed):
                self._show(move.seat, reminder)
        if not (choice or reading.for_prompt or is_open_text(move, self.menu.prompt)):
            return None
        if not (self.menu.may_pick(choice, reply.seat) if choice else self.menu.may_answer(reply.seat)):
            self._show(reply.seat, self.stage.line("not_your_turn"))
            return None
        if (
            choice and not choice.drawn and (reply.spoken or not choice.private)
        ):  # a phone's own words might name a hidden card
            self.stage.caption("player", censor(choice.label if meaning and reply.seat else reply.text))
        if reading.certainty is Certainty.CONFIRM and not await self._was_meant(reply, reading):
            return None
        if isinstance(reply.value, Command):
            await self._obey(reply.value, reply)
            return None
        if reply.seat:
            self.stage.private_lines.pop(reply.seat, None)
        if choice:
            self.question.close()
        return reply

    def _show(self, seat: str | None, text: str) -> None:
        if seat:
            self.asides[seat] = Aside(text, self.question.id)
            self.stage.redraw()
        else:
            self.stage.caption("host", text)

    async def _admit_to_being_lost(self, reply: Reply[object], reading: Reading) -> None:
        async def say() -> None:
            self.stage.say_text(lost(self.stage, self.menu, reading, None))

        if reading.meaning and not reading.meaning.text:
            self.interpreter.attend(reply.seat, self.clock.now_s)
            self.stage.hush()
            self.stage.say("attending")
        elif reply.seat:
            self._show(reply.seat, lost(self.stage, self.menu, reading, reply.seat))
        else:
            await self._obey(Command("lost", say, freezes=self.clock.running), reply)

    async def _was_meant(self, reply: Reply[object], reading: Reading) -> bool:
        """Asks, with the clock stopped, unless whatever takes the reply will ask for itself."""
        prompt, was_running = self.menu.prompt, self.clock.running
        if reading.intent is Intent.MOVE or (isinstance(reply.value, Command) and reply.value.confirms):
            return True
        self.stage.hush()
        if reading.intent in (Intent.YES, Intent.NO):  # "no" is no clear answer to "Did you mean no?"
            self.stage.say("yes_or_no")
            self.stage.say_text("" if was_running else prompt.question)
            return False
        if prompt.topic == DID_YOU_MEAN:
            return False
        self.clock.give_back_since(reply.start_s)
        check = did_you_mean(self.stage, reading, reply.seat)
        self.stage.say_text(check.question)
        patience_s = CHECK_PATIENCE_S if reply.spoken or reply.seat or was_running else TYPED_CHECK_PATIENCE_S
        with self.clock.frozen():
            answer = await self.listen(check, timeout_s=patience_s, window=True)
        self.stage.hush()
        if not answer and self._inbox.is_empty:  # a window is also closed by a line for the next prompt
            self.stage.say("check_lapsed")
            if isinstance(reply.value, Command):
                self.allow_a_late_yes(self._errands.once_more(reply.value, reply))
        if not (meant := bool(answer and answer.value)) and (answer or was_running):
            restate(self.stage, self.clock, prompt)
        self._open(prompt)
        return meant

    async def _obey(self, command: Command, request: Reply[object]) -> None:
        prompt = self.menu.prompt
        if self._errands.is_under_way(command):
            self.stage.say_text(prompt.question)
        else:
            await self._errands.obey(command, request, prompt)
            self._open(prompt)

    def _put_off(self, request: Reply[object]) -> None:
        self._inbox.put_off(as_if_said(request, f"{self.settings.prefix}, {request.text}", self.clock.now_s))

    def _drop_the_question(self) -> None:
        self.wait, self._last_reply_s = None, self.clock.interface_s
        self.question.close()
        self.interpreter.stop_attending()

    def _progress(self) -> object:
        log = self.phase.narrator.log if self.phase.narrator and self.phase.playing else None
        return log and (len(log.journal.outcomes), log.plan)
