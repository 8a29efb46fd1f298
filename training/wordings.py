"""Texts for the scenes in which an answer has words round it, or comes up in talk."""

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
# Model-written: the two ends of a sentence that happens to name an answer. Most often it is the last word.
MENTION_OPENINGS = """I never liked the, did you see that, she told me about a, there was this, my brother has some,
where did you put the, we used to have a, he's always going on about, have you ever tried, somebody ought to move that,
they were showing a thing about, I had a dream about a, don't let me forget the, she's doing a project on,
your uncle once bought a, can you pass me the, I can't stand, next door have got a new, who left out the,
we drove all the way to see the, I was just reading about, when did we last have, that reminds me of the,
you've never even seen a, it looked a bit like a, he drew me a picture of a, are you taking the, I blame the,
the shop had run out of, what happened to your, she's frightened of the, we should really go and get some,
I'm not paying that much for a, tell them the story about the, it's in the cupboard behind the, I'd rather have"""
MENTION_ENDINGS = """the other day, but it was too late, when I was little, and nobody knew, in the morning you know,
again, last week, for your birthday, on holiday, at school, or something, this time"""
ENDS_IN_IT = 0.6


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


def draw_mention(chooser: Random, word: str) -> str:
    opening, ending = (
        " ".join(chooser.choice(each.split(",")).split()) for each in (MENTION_OPENINGS, MENTION_ENDINGS)
    )
    return f"{opening} {word}" if chooser.random() < ENDS_IN_IT else f"{opening} {word} {ending}"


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
