"""A model that deals in text: it writes a sound down, and says how well it likes other texts for that sound."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from voice_host.audio import Samples
from voice_host.hearing.engines.results import TextScore
from voice_host.words.text import spoken

BRIEF_TOKENS = 8


class Transcriber(ABC):
    adapted = False

    @abstractmethod
    def transcribe(
        self,
        samples: Samples,
        *,
        count: int = 1,
        most_tokens: int = 24,
        lone_word: bool = False,
        brief: bool = False,
        prompt: str = "",
    ) -> list[tuple[str, float]]:
        """At least one transcript, best first, each with its score. `brief` gives up a little accuracy for speed."""

    @abstractmethod
    def text_scores(
        self, samples: Samples, texts: Sequence[str], *, lone_word: bool = False, brief: bool = False, prompt: str = ""
    ) -> list[TextScore]: ...

    def transcribe_briefly(self, samples: Samples) -> tuple[str, float]:
        return self.transcribe(samples, most_tokens=BRIEF_TOKENS, lone_word=True, brief=True)[0]

    def rescore(self, samples: Samples, texts: Sequence[str], beam: float) -> list[TextScore]:
        """Of a word or two. A text that is more than `beam` behind the transcript may get only an estimate."""
        return self.text_scores(samples, texts, lone_word=True, brief=True)

    def is_noise(self, samples: Samples, *, brief: bool = False) -> bool:
        """False if it cannot tell."""
        return False

    def one_word_odds(self, samples: Samples) -> float | None:
        """None if it has no probe."""
        return None


def said_once(transcript: str) -> str:
    """Whisper is apt to write a short sound out twice."""
    return " ".join(dict.fromkeys(filter(None, map(spoken, re.split(r"[.!?,]", transcript)))))
