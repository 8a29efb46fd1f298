"""What it takes to listen in one mode."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.protocol import Engine, Prepare
from voice_host.hearing.messages import Expectation, Heard
from voice_host.hearing.options import HearingOptions


@dataclass(frozen=True)
class Decision:
    """What an utterance comes to if the speaker has finished. If they go on, it is thrown away and asked for again."""

    heard: tuple[Heard, ...] = ()
    wait_s: float = 0.0  # the pause, counted from the utterance's end, after which the speaker has finished


class Listener:
    """Its methods run on the hearing thread, and may wait for an engine. If that one fails, they are run again."""

    longest_s = 4.0  # an utterance with no pause in it is decided at this length
    sentence_s = 0.0  # and for this long it is not taken for the room, as a television that starts up would be

    def __init__(self, engines: Sequence[Engine], options: HearingOptions) -> None:
        """`engines` are those that can be asked, which may change between one call and the next."""
        self.engines, self.options = engines, options
        self.forget()

    def prepare(self, expectation: Expectation) -> None:
        """The expectation has changed: do now whatever would delay the next decision."""
        self.engines[0].ask(Prepare(expectation))

    def during(self, utterance: Utterance, expectation: Expectation) -> tuple[Heard, ...]:
        """Called a few times a second while speech goes on. What it returns is reported at once."""
        return ()

    def decide_early(self, utterance: Utterance, expectation: Expectation) -> Decision | None:
        """Like `decide`, before the pause is over, and only for a plain case: the rest need the end of their sound."""
        return None

    def decide(self, utterance: Utterance, expectation: Expectation) -> Decision:
        """Called at each short pause. It must change nothing, since its decision may be thrown away."""
        raise NotImplementedError

    def settle(self, decision: Decision) -> None:
        """That decision stood, and the utterance is over."""

    def forget(self) -> None:
        """The sound has ended, and the clock starts again from zero."""
