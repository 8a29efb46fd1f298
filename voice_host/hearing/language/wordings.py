"""What people say round an answer, as in "um, is bacon a word?", from `lexicon/hearing/wordings.toml`."""

import re
import tomllib
from functools import cache
from typing import Literal

from voice_host.paths import LEXICON
from voice_host.words.text import plain

Side = Literal["before", "after"]


@cache
def pieces(side: Side) -> dict[str, str]:
    """Each with its kind."""
    kinds: dict[str, str] = tomllib.loads((LEXICON / "hearing" / "wordings.toml").read_text("utf-8"))[side]
    return {plain(piece): kind for kind, listed in kinds.items() for piece in listed.split(",")}


def of_kinds(side: Side, *kinds: str) -> list[str]:
    return [piece for piece, kind in pieces(side).items() if kind in kinds]


@cache
def _pattern() -> re.Pattern[str]:
    before, after = ("|".join(sorted(pieces(side), key=len, reverse=True)) for side in ("before", "after"))
    return re.compile(rf"(?:(?:{before}) )*(\w+)(?: \1)*(?: (?:{after}))*")


def word_in(text: str) -> str:
    """The one word that is left once the wording is taken off, or nothing if there are more."""
    return found[1] if (found := _pattern().fullmatch(text)) else ""
