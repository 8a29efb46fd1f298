"""A recogniser that deals in text: it writes a sound down, and says how well it likes other texts for that sound."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from voice_host.audio import Samples


@dataclass(frozen=True)
class Opinion:
    """Of one text. Scores are natural logs."""

    words: float
    stop: float = 0.0  # that nothing follows them
    tokens: int = 1

    @property
    def total(self) -> float:
        return self.words + self.stop


class Transcriber(ABC):
    trimmed = False  # to a noisy table, which makes it both quicker and more to be trusted

    @abstractmethod
    def warm_up(self) -> float:
        """The seconds that one word costs on this machine."""

    @abstractmethod
    def transcribe(
        self, samples: Samples, *, count: int = 1, most_tokens: int = 24, lone_word: bool = False, brief: bool = False
    ) -> list[tuple[str, float]]:
        """At least one transcript, best first, each with its score. `brief` gives up a little accuracy for speed."""

    @abstractmethod
    def opinions(
        self, samples: Samples, texts: Sequence[str], *, lone_word: bool = False, brief: bool = False
    ) -> list[Opinion]: ...

    def is_noise(self, samples: Samples, *, brief: bool = False) -> bool:
        """False if it cannot tell."""
        return False

    def score(self, samples: Samples, texts: Sequence[str]) -> list[float]:
        return [opinion.total for opinion in self.opinions(samples, texts)]


def is_trimmed(engine: Transcriber) -> bool:
    """Runs in the engine's child."""
    return engine.trimmed
