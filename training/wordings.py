"""Texts for the scenes in which an answer has words round it."""

from functools import cache
from random import Random

from bench.voices import FLITE_VOICES
from training.intents.examples import SLOT
from training.synthetic import PIPER_SPEAKERS
from voice_host.hearing.language.wordings import Side, of_kinds, pieces
from voice_host.understanding.vocabulary import training_lines

SPEAKERS_OF_WORDINGS = (*FLITE_VOICES, *PIPER_SPEAKERS)
# The kinds before and after the word, with their shares. A guess at what people do.
PATTERNS = {
    ("hesitation", ""): 0.16,
    ("cry", ""): 0.14,
    ("triumph", ""): 0.06,
    ("offer", ""): 0.2,
    ("guess", ""): 0.08,
    ("opening", "closing"): 0.06,
    ("", "hedge"): 0.09,
    ("", "cry"): 0.09,
    ("", ""): 0.12,  # it is said twice
}
QUESTIONS = {"is": ("a word", "allowed", "okay", "one", "any good"), "has": ("been said", "been used")}
QUESTIONS |= dict.fromkeys(("does", "would", "will"), ("count", "work", "do")) | {"did anyone say": ("yet",)}
ONE_MORE = 0.3  # the share that open with another hesitation or cry
RUN_ON = ("offer", "guess", "opening")  # no comma follows these
WORDS_IN_A_LINE = range(2, 6)


def _piece(chooser: Random, side: Side, *kinds: str) -> str:
    """The first of a kind are the commonest."""
    found = of_kinds(side, chooser.choice(kinds))
    return chooser.choices(found, [1 / (place + 5) for place in range(len(found))])[0] if found else ""


def draw_wording(chooser: Random) -> tuple[str, bool, str]:
    """What comes before the word, whether it is said twice, and what follows, all with their commas."""
    [(first, last)] = chooser.choices(list(PATTERNS), list(PATTERNS.values()))
    before, after = _piece(chooser, "before", first), _piece(chooser, "after", last)
    before, after = before + "," * bool(before and first not in RUN_ON), ", " * bool(after) + after
    if first == "opening":
        before = chooser.choice(list(QUESTIONS))
        after = f" {chooser.choice(QUESTIONS[before])}"
    if chooser.random() < ONE_MORE:
        before = f"{_piece(chooser, 'before', 'hesitation', 'cry')}, {before}".strip()
    return before, not (first or last), after


@cache
def short_lines() -> list[str]:
    """Talk and requests. Those that begin or end as an answer might are there three times."""
    lines = [
        line
        for label, line in training_lines()
        if label != "answer" and len(line.split()) in WORDS_IN_A_LINE and not SLOT.search(line)
    ]
    openings, endings = (tuple(f" {piece} " for piece in pieces(side)) for side in ("before", "after"))
    bare = {line: f" {line} ".replace("'", "") for line in lines}
    return lines + 2 * [line for line in lines if bare[line].startswith(openings) or bare[line].endswith(endings)]
