"""Game time, with the fuse or timer that it runs down, and the interface's time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from voice_host.host.table.messages import Tick

LONGEST_JUDGING_S = 6.0  # past this, a deadline stops waiting for a stuck recogniser


def _nothing() -> None:
    pass


@dataclass
class Countdown:
    left_s: float
    on_end: Callable[[], None]  # sounds the deadline, whatever else is going on
    ticks: bool = False
    slowdown: float = 1.0  # the extra time of the player on turn
    spare_s: float = 0.0  # the most that may still be given back
    held: bool = False
    warning_s: float = 0.0  # `on_warning` is called with this many real seconds to go
    on_warning: Callable[[], None] = _nothing
    on_freeze: Callable[[], None] = _nothing  # a command is about to stop it
    on_thaw: Callable[[], None] = _nothing  # that command is over; may raise Restart
    ended_s: float | None = None

    def run(self, seconds: float, now_s: float) -> None:
        before_s = self.left_s * self.slowdown
        self.left_s = max(0.0, self.left_s - seconds / self.slowdown)
        if before_s > self.warning_s >= before_s - seconds > 0:
            self.on_warning()
        if before_s <= seconds:
            self.ended_s = now_s - (seconds - before_s)
            self.on_end()

    def give_back(self, seconds: float) -> None:
        if self.ended_s is None and seconds > 0:
            gift_s = min(seconds / self.slowdown, self.spare_s)
            self.left_s += gift_s
            self.spare_s -= gift_s


class Clock:
    def __init__(self, speaking: Callable[[], bool]) -> None:
        self.now_s = 0.0  # game time: it follows the captured sound
        self.interface_s = 0.0  # for time-outs and the scanner: it goes on when no sound comes
        self.trouble: str | None = None  # why the host cannot hear, which stops the countdown
        self.countdown: Countdown | None = None  # set one and it runs
        self._speaking = speaking
        self._judged_s = 0.0
        self._freezes = 0
        self._counting_in = False

    @property
    def due_to_run(self) -> bool:
        """Whether the countdown would run if the host were quiet and could hear."""
        countdown = self.countdown
        return countdown is not None and countdown.ended_s is None and not countdown.held and not self._freezes

    @property
    def running(self) -> bool:
        return self.due_to_run and not self._counting_in and not self.trouble

    @property
    def ticking(self) -> bool:
        return self.countdown is not None and self.countdown.ticks and self.running

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self._freezes += 1
        try:
            yield
        finally:
            self._freezes -= 1

    def give_back_since(self, start_s: float) -> None:
        if self.countdown and self.running:
            self.countdown.give_back(self.now_s - start_s)

    def hold_while_speaking(self) -> None:
        self._counting_in = self._speaking()

    def advance(self, tick: Tick) -> None:
        elapsed_s, self.now_s, self._judged_s = tick.now_s - self.now_s, tick.now_s, tick.judged_s
        self.interface_s = tick.now_s + tick.deaf_s
        if self.countdown and self.running:
            self.countdown.run(elapsed_s, self.now_s)
        self._counting_in &= self._speaking()
        self.trouble = tick.trouble

    def has_judged(self, moment_s: float | None) -> bool:
        """Whether all that was said before that moment has been handed over."""
        return moment_s is not None and (self._judged_s >= moment_s or self.now_s >= moment_s + LONGEST_JUDGING_S)

    def has_waited(self, until_s: float) -> bool:
        """The same for a moment of the interface's time. With no sound coming, there is nothing to wait for."""
        overdue_s = self.interface_s - until_s
        return overdue_s >= 0 and (
            bool(self.trouble) or overdue_s >= min(self.now_s - self._judged_s, LONGEST_JUDGING_S)
        )
