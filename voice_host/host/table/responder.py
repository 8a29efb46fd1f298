"""What the host does about one input: it reads it, asks if in doubt, and carries out a command or hands on a reply."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from voice_host.hearing.messages import Heard, Kind
from voice_host.host.interruptions import Planned
from voice_host.host.plan import Plan
from voice_host.host.table.clarifying import DID_YOU_MEAN, TalkReminder, did_you_mean, lost
from voice_host.host.table.errands import Errands, restate
from voice_host.host.table.inbox import Arrival, as_if_said
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import PlayerInput, Pressed, Typed
from voice_host.host.table.prompts import Choice, Command, Prompt, Reply
from voice_host.host.table.question import Aside
from voice_host.host.table.reading import Reading
from voice_host.host.table.replies import is_open_text, reply_to, with_names
from voice_host.host.table.state import TableState
from voice_host.host.table.two_requests import two_requests
from voice_host.understanding import Certainty, Intent
from voice_host.words.matcher import censor

NEXT_SENTENCE_S = 2.0
CHECK_PATIENCE_S = 6.0
TYPED_CHECK_PATIENCE_S = 30.0  # at the table's own keyboard, with no clock to hold up


class Responder:
    def __init__(
        self, table: TableState, check: Callable[[Prompt[Intent], float], Awaitable[Reply[Intent] | None]]
    ) -> None:
        """`check` waits so many seconds for the reply to "Did you mean ...?"."""
        self._table, self._check = table, check
        self._stage, self._clock, self._inbox, self._lapse = table.stage, table.clock, table.inbox, table.lapse
        self.errands = Errands(table.stage, table.clock, self._progress, self._drop_the_question, self.put_off)
        self.reminder = TalkReminder(table.stage)
        self.asides: dict[str, Aside] = {}  # by seat
        self.last_reading: Reading | None = None  # of the last input that was acted on
        self.last_reply_s = 0.0
        self._last_talk: Reply[object] | None = None

    @property
    def last_line(self) -> str:
        """The words of the last input that was acted on, unless it was an exact phrase."""
        return self.last_reading.meaning.text if self.last_reading and self.last_reading.meaning else ""

    def allow_a_late_yes(self, ask_again: Command | None = None) -> None:
        """A question has lapsed. If the next thing said is a bare yes, it runs this, or else the command that asked."""
        if ask_again:
            self._lapse.allow(ask_again, insistent=False)
        elif errand := self.errands.innermost:
            self._lapse.allow(self.errands.once_more(errand.command, errand.request), insistent=True)

    def read(self, move: PlayerInput) -> Reading:
        table = self._table
        if isinstance(move, Pressed | Plan):
            return Reading()
        if way_back := self._lapse.way_back(move, table.menu.prompt):
            return Reading(way_back)
        return table.interpreter.read(move, table.menu, table.players, self._clock.now_s)

    def first_request(self, arrival: Arrival, whole: Reading) -> tuple[PlayerInput, Reading]:
        """With names in place of kinship terms. Any second one is put off.

        Set-up takes all of a line at once, but for a game's own questions, which come when the players are settled.
        """
        table = self._table
        if not (table.phase.playing or (table.phase.set_up and table.menu.prompt.people is None)):
            return arrival.move, whole
        move = with_names(
            arrival.move, whole, table.menu.prompt, lambda line: table.kinship.replaced(line, table.players)
        )
        whole = whole if move == arrival.move else self.read(move)
        if split := two_requests(move, whole, table.menu, table.players, self.read):
            first, reading, second = split
            self._inbox.put_off(Arrival(second, arrival.at_s))
            return first, reading
        return move, whole

    async def act_on(self, move: PlayerInput, reading: Reading) -> Reply[object] | None:
        table = self._table
        if isinstance(move, Plan):
            if table.phase.playing:
                return None
            self.last_reply_s = self._clock.interface_s
            raise Planned(move)
        if table.question.is_stale(move, table.menu, reading):
            return None
        if not reading.is_command and self._lapse.is_too_late(move, table.menu.prompt):
            self._lapse.turn_away(table.menu.prompt)
            return None
        if isinstance(move, Pressed):
            reading = Reading(await table.scanner.pick(table.menu, move.seat))
        if isinstance(move, Heard):
            if not (screened := table.voices.screened(move, reading, table.menu, lambda: table.ask(table.menu.prompt))):
                return None
            move, reading = screened
        self._stage.speaker = move.speaker or "" if isinstance(move, Heard) else ""
        if (reply := reply_to(move, reading, self._clock.now_s)) is None:
            return None
        reply = self._with_preface(reply, reading)
        self.last_reading, choice, meaning = reading, reading.choice, reading.meaning
        if reading.intent is not Intent.TALK and reply.kind not in (Kind.TALK, Kind.BABBLE):
            self.last_reply_s = self._clock.interface_s
            self._lapse.forget()
            self._stage.end_announcement()
            table.interpreter.stop_attending()
        if reply.seat:
            self.asides.pop(reply.seat, None)
        if meaning and reading.certainty is Certainty.LOST:
            await self._admit_to_being_lost(reply, reading)
            return None
        if isinstance(move, Typed) and not table.phase.paused:
            timed = self._clock.running
            if reminder := self.reminder.after(reading, table.menu, table.question.id, move.seat, timed=timed):
                self._show(move.seat, reminder)
        if isinstance(move, Heard) and (tip := self.reminder.tip_after(reading, table.menu, table.question.id)):
            self._stage.say_text(tip)
        if not (choice or reading.for_prompt or is_open_text(move, table.menu.prompt)):
            return None
        if not (table.menu.may_pick(choice, reply.seat) if choice else table.menu.may_answer(reply.seat)):
            self._show(reply.seat, self._stage.line("not_your_turn"))
            return None
        # A phone's own words might name a hidden card.
        if choice and not choice.drawn and (reply.spoken or not choice.private):
            self._stage.caption("player", censor(choice.label if meaning and reply.seat else reply.text))
        if reading.certainty is Certainty.CONFIRM and not await self._was_meant(reply, reading):
            return None
        if isinstance(reply.value, Command):
            await self._obey(reply.value, reply)
            return None
        if reply.seat:
            self._stage.private_lines.pop(reply.seat, None)
        if choice:
            table.question.close(reply.end_s if reply.spoken else None)
        return reply

    def _with_preface(self, reply: Reply[object], reading: Reading) -> Reply[object]:
        """Hearing cuts "Pineapple's no nut! That doesn't count" in two."""
        talk, self._last_talk = self._last_talk, None
        if reading.meaning and reading.intent is Intent.TALK:
            self._last_talk = replace(reply, text=reading.meaning.text)
        goes_on = talk and talk.speaker not in reply.not_by and reply.start_s < talk.end_s + NEXT_SENTENCE_S
        return replace(reply, preface=talk.text) if talk and goes_on else reply

    def _show(self, seat: str | None, text: str) -> None:
        if seat:
            self.asides[seat] = Aside(text, self._table.question.id)
            self._stage.redraw()
        else:
            self._stage.caption("host", text)

    async def _admit_to_being_lost(self, reply: Reply[object], reading: Reading) -> None:
        table = self._table

        async def say() -> None:
            self._stage.say_text(lost(self._stage, table.menu, reading, None))

        if reading.meaning and not reading.meaning.text:
            table.interpreter.attend(reply.seat, self._clock.now_s)
            self._stage.hush()
            self._stage.say("attending")
        elif reply.seat:
            self._show(reply.seat, lost(self._stage, table.menu, reading, reply.seat))
        else:
            await self._obey(Command("lost", say, freezes=self._clock.running), reply)

    async def _was_meant(self, reply: Reply[object], reading: Reading) -> bool:
        """Asks, with the clock stopped, unless whatever takes the reply will ask for itself."""
        table = self._table
        prompt, was_running = table.menu.prompt, self._clock.running
        if reading.intent is Intent.MOVE or (isinstance(reply.value, Command) and reply.value.confirms):
            return True
        self._stage.hush()
        if reading.intent in (Intent.YES, Intent.NO):  # "no" is no clear answer to "Did you mean no?"
            self._stage.say("yes_or_no")
            self._stage.say_text("" if was_running else prompt.question)
            return False
        if prompt.topic == DID_YOU_MEAN:
            return False
        self._clock.give_back_since(reply.start_s)
        check = did_you_mean(self._stage, reading, reply, prompt, partial(self._read_as_at, table.menu, reply))
        self._stage.say_text(check.question)
        patience_s = CHECK_PATIENCE_S if reply.spoken or reply.seat or was_running else TYPED_CHECK_PATIENCE_S
        with self._clock.frozen():
            answer = await self._check(check, patience_s)
        self._stage.hush()
        if not answer and self._inbox.is_empty:  # a window is also closed by a line for the next prompt
            self._stage.say("check_lapsed")
            if isinstance(reply.value, Command):
                self.allow_a_late_yes(self.errands.once_more(reply.value, reply))
            elif reading.choice and reading.choice.phrases and not prompt.racing:
                self.allow_a_late_yes(self._saying_exactly(reading.choice, reply, prompt))
        meant = answer is not None and answer.value is Intent.YES
        if answer and answer.value is Intent.ANSWER and not answer.not_by.issuperset(prompt.seats or table.players):
            self._inbox.put_first(Arrival(Typed(answer.text, None), self._clock.now_s))  # it is judged by its text
        elif answer and answer.value is Intent.REPEAT:
            self._inbox.put_first(as_if_said(answer, answer.text, self._clock.now_s))
        elif not meant and (answer or was_running):
            restate(self._stage, self._clock, prompt)
        table.ask(prompt)
        return meant

    def _read_as_at(self, menu: Menu, reply: Reply[object], line: str) -> Reading:
        move, now_s = as_if_said(reply, line, self._clock.now_s).move, self._clock.now_s
        assert isinstance(move, Heard | Typed)
        return self._table.interpreter.read(move, menu, self._table.players, now_s)

    def _saying_exactly(self, choice: Choice[object], reply: Reply[object], prompt: Prompt[object]) -> Command:
        """Gives that reply again in words that leave no doubt, if its question is still the open one."""

        async def say() -> None:
            table = self._table
            if table.menu.prompt.question == prompt.question:
                line = f"{table.settings.prefix} " * choice.prefixed + choice.phrases[0]
                self._inbox.put_first(as_if_said(reply, line, self._clock.now_s))

        return Command("late_yes", say, freezes=False)

    async def _obey(self, command: Command, request: Reply[object]) -> None:
        prompt = self._table.menu.prompt
        if self.errands.is_under_way(command):
            self._stage.say_text(prompt.question)
        else:
            await self.errands.obey(command, request, prompt)
            self._table.ask(prompt)

    def put_off(self, request: Reply[object]) -> None:
        self._inbox.put_off(as_if_said(request, f"{self._table.settings.prefix}, {request.text}", self._clock.now_s))

    def _drop_the_question(self) -> None:
        table = self._table
        table.wait, self.last_reply_s = None, self._clock.interface_s
        table.question.close()
        table.interpreter.stop_attending()

    def _progress(self) -> object:
        table = self._table
        log = table.phase.narrator.log if table.phase.narrator and table.phase.playing else None
        return log and (len(log.journal.outcomes), log.plan)
