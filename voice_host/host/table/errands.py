"""Carries out commands. One may ask a question, at which another may be given, so they stack."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from voice_host.host.interruptions import Restart
from voice_host.host.table.clock import Clock
from voice_host.host.table.prompts import Command, Prompt, Reply
from voice_host.host.table.side_question import Dropped, Errand
from voice_host.host.table.stage import Stage
from voice_host.understanding import Intent

_STILL_WANTED = (Intent.REMOVE_PLAYER, Intent.RENAME, Intent.CHILDREN)  # whatever else has changed meanwhile


class Errands:
    def __init__(
        self,
        stage: Stage,
        clock: Clock,
        progress: Callable[[], object],
        on_drop: Callable[[], None],
        put_off: Callable[[Reply[object]], None],
    ) -> None:
        """`progress` changes whenever the game does. `on_drop` closes a question that a command has left open."""
        self._put_off = put_off
        self._stage, self._clock, self._progress, self._on_drop = stage, clock, progress, on_drop
        self._stack: list[Errand] = []

    @property
    def innermost(self) -> Errand | None:
        return self._stack[-1] if self._stack else None

    @property
    def outermost(self) -> Errand | None:
        return self._stack[0] if self._stack else None

    def is_under_way(self, command: Command) -> bool:
        return any(errand.command.name == command.name for errand in self._stack)

    def once_more(self, command: Command, request: Reply[object]) -> Command:
        return Command("late_yes", partial(self._run, command, request), command.freezes)

    async def obey(self, command: Command, request: Reply[object], interrupted: Prompt[object]) -> None:
        stage, clock = self._stage, self._clock
        countdown = clock.countdown if command.freezes and clock.running else None
        stage.hush()
        if countdown:
            clock.give_back_since(request.start_s)
            countdown.on_freeze()
        progress_before, restates = self._progress(), command.freezes
        with clock.frozen() if command.freezes else nullcontext():
            try:
                await self._run(command, request, interrupted)
            except Dropped as dropped:
                self._on_drop()
                stage.hush()
                stage.end_announcement()
                if dropped.unanswered:
                    stage.say("question_dropped")
                restates = True
        if self._progress() != progress_before:  # whatever was being asked may make no sense now
            if self._stack and interrupted.about in _STILL_WANTED:
                self._put_off(self._stack[-1].request)
            raise Restart
        if countdown:
            countdown.on_thaw()
        if restates:
            restate(stage, clock, interrupted)

    async def _run(self, command: Command, request: Reply[object], interrupted: Prompt[object] | None = None) -> None:
        self._stack.append(Errand(command, request, interrupted))
        try:
            await command.run()
        finally:
            self._stack.pop()


def restate(stage: Stage, clock: Clock, prompt: Prompt[object]) -> None:
    """After an interruption. A countdown waits until that has been said."""
    stage.say_text(prompt.question)
    if clock.due_to_run:
        stage.say("count_in")
        clock.hold_while_speaking()
