"""What an input was taken to mean."""

from dataclasses import dataclass

from voice_host.host.table.prompts import Choice, Command
from voice_host.understanding import Certainty, Intent, Interpretation


@dataclass(frozen=True)
class Reading:
    choice: Choice[object] | None = None
    meaning: Interpretation | None = None  # None for a button, an exact phrase, or speech with no transcript
    for_prompt: bool = False  # it is one of the intents that the prompt parses itself

    @property
    def certainty(self) -> Certainty:
        return self.meaning.certainty if self.meaning else Certainty.SURE

    @property
    def intent(self) -> Intent | None:
        return self.choice.intent if self.choice else self.meaning.intent if self.meaning else None

    @property
    def values(self) -> tuple[str, ...]:
        if self.choice and self.choice.slot:
            return (self.choice.slot,)
        return self.meaning.values if self.meaning else ()

    @property
    def is_command(self) -> bool:
        return self.choice is not None and isinstance(self.choice.value, Command)

    @property
    def is_plain(self) -> bool:
        """Whether it is sure, or names somebody to a command that will ask anyway: "no, remove Cy"."""
        command = self.choice.value if self.choice else None
        will_be_asked = isinstance(command, Command) and command.confirms and bool(self.values)
        return self.certainty is Certainty.SURE or will_be_asked

    @property
    def is_deliberate(self) -> bool:
        """Whether it picks a choice in exact words, or calls the host by name to do so."""
        return self.choice is not None and (self.meaning is None or self.meaning.addressed)
