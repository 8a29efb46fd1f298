"""Help for a child who is stuck."""

import random
from collections.abc import Sequence

from voice_host.host.table import Stage
from voice_host.words.children import clue, has_own_clue
from voice_host.words.text import spoken

EASIEST_WORDS = 12


def easy_word(words: Sequence[str], rng: random.Random) -> str | None:
    """One of the first few, and if possible one that has a clue."""
    with_clues = list(filter(has_own_clue, words)) or list(filter(clue, words))
    return rng.choice((with_clues or words)[:EASIEST_WORDS]) if words else None


def hints_to(stage: Stage, word: str, given: str = "") -> list[str]:
    """Each is plainer than the one before: what it means, how it begins, and the word itself.

    How it begins is left out if the `given` letters say as much.
    """
    letters, meaning = spoken(word).replace(" ", "").upper(), clue(word)
    start = letters[: min(3, max(1, len(letters) - 1))]
    key = "hint_meaning_known" if stage.games_known else "hint_meaning"
    by_meaning = [stage.line(key, clue=meaning, Clue=meaning[0].upper() + meaning[1:])] if meaning else []
    by_start = [] if given.upper().startswith(start) else [stage.line("hint_start", start=", ".join(start))]
    return [*by_meaning, *by_start, stage.line("hint_word", word=word)]
