"""What the table knows at any moment: who is there, what it is doing, and which question is open."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from voice_host.errors import HostError
from voice_host.hearing.messages import Expectation
from voice_host.host.saving.settings import Settings
from voice_host.host.table.clock import Clock
from voice_host.host.table.inbox import Inbox
from voice_host.host.table.interpreter import Interpreter
from voice_host.host.table.lapse import Lapse
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import Output, Screens
from voice_host.host.table.phase import Phase
from voice_host.host.table.prompts import Choice, Command, Prompt
from voice_host.host.table.question import OpenQuestion
from voice_host.host.table.scanner import Scanner
from voice_host.host.table.stage import Stage
from voice_host.host.table.voices import Voices
from voice_host.host.table.waiting import Wait
from voice_host.understanding.kinship import Kinship


class TableState:
    def __init__(self, emit: Callable[[Output], None], settings: Settings, rng: random.Random, *, voiced: bool) -> None:
        self.settings, self.rng = settings, rng
        self.stage = Stage(emit, settings, rng, voiced=voiced)
        self.clock = Clock(lambda: self.stage.speaking)
        self.inbox = Inbox()
        self.scanner = Scanner(self.stage, self.clock, self.inbox, settings)
        self.interpreter = Interpreter()
        self.kinship = Kinship()
        self.voices = Voices(self.stage, self.clock, self.inbox)
        self.wait: Wait | None = None  # of the open question
        self.ended = False  # the host has said goodbye
        self.switches: set[str | None] = set()  # the seats that have pressed one
        self.phase = Phase()
        self.menu = Menu(Prompt(""), (), settings.prefix)
        self.question = OpenQuestion()
        self.expectation = Expectation()
        self.screens: Screens | None = None  # None if no pages are served
        self.rename_seat: Callable[[str, str], None] = lambda old, new: None  # so that a phone follows its player
        self._screen_commands: Sequence[Choice[Command]] = ()
        self.lapse = Lapse(self.stage, self.clock)

    @property
    def players(self) -> tuple[str, ...]:
        return self.phase.narrator.players if self.phase.narrator else ()

    @property
    def phones(self) -> frozenset[str] | None:
        """The seats that have one."""
        return self.screens.phones if self.screens else None

    @property
    def _rules(self) -> Mapping[str, str]:
        return self.phase.narrator.log.rules if self.phase.playing and self.phase.narrator else self.settings.rules

    def is_patient(self, seats: Sequence[str] | None = None) -> bool:
        """Whether a question for those seats waits: with no clock, or if a switch may be answering it."""
        return self._rules.get("clock") == "off" or self.has_a_switch(seats)

    def has_a_switch(self, seats: Sequence[str] | None) -> bool:
        switches = self.switches | (self.screens.switches if self.screens else frozenset())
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

    def ask(self, prompt: Prompt[object]) -> None:
        """Opens the question to ears, keys and buttons. Only `listen` waits for a reply."""
        self.question.ask(prompt, self.clock.now_s)
        self.voices.follow(self._rules, self.players, self.question.id, prompt)
        commands = (*self.phase.commands(), *self._screen_commands, *self.voices.commands(), *self.lapse.commands())
        self.menu = Menu(prompt, commands, self.settings.prefix)
        leniency = self.phase.narrator.log.rules["judge"] if self.phase.narrator else "normal"
        voices = self.voices.listening and not prompt.wary
        self.expectation = replace(self.menu.expectation(self.players, leniency), voices=voices)
        self.stage.redraw()

    def end(self) -> None:
        self.ended, self.wait, self.menu = True, None, Menu(Prompt(""), (), self.settings.prefix)
        self.stage.redraw()
