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
def _any_piece(side: Side) -> str:
    return f"(?:{'|'.join(sorted(pieces(side), key=len, reverse=True))})"


def kind_of(text: str, side: Side) -> str:
    """That of its piece nearest the answer, or nothing if it is more than wording."""
    piece = _any_piece(side)
    found = re.fullmatch(f"(?:{piece} )*?({piece})" if side == "before" else f"({piece})(?: {piece})*", text)
    return pieces(side)[found[1]] if found else ""


def ends_in_wording(text: str) -> bool:
    """Whether an answer may follow, as one does "oh dear, how about"."""
    return re.search(rf"\b{_any_piece('before')}$", text) is not None


def word_in(text: str) -> str:
    """The one word that is left once the wording is taken off, or nothing if there are more."""
    found = re.fullmatch(rf"(?:{_any_piece('before')} )*(\w+)(?: \1)*(?: {_any_piece('after')})*", text)
    return found[1] if found else ""
