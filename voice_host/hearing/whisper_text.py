"""Texts as Whisper's tokens."""

from pathlib import Path
from typing import Any

NOISE = "(noise)"


def task_of(*, multilingual: bool) -> str:
    return "<|startoftranscript|>" + ("<|en|><|transcribe|>" if multilingual else "")


class Speller:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        tokenizer: Any = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # new in tokenizers 1.0

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def sentence(self, text: str) -> list[int]:
        """As the published models write."""
        return self.tokens(f" {text[:1].upper()}{text[1:]}.")

    def bare_words(self, text: str) -> list[int]:
        """As a trimmed model writes. Whisper knows "deficiency" as one token far better than "Def" and "iciency"."""
        words = (min(self.tokens(f" {word}"), self.tokens(f" {word.capitalize()}"), key=len) for word in text.split())
        return [token for word in words for token in word] + self.tokens(".")
