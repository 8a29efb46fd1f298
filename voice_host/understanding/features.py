"""A line as the classifier sees it, in training and in play alike."""

import re
from collections.abc import Collection
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_host.understanding.tokens import without_drawl
from voice_host.understanding.vocabulary import conversation_words, first_names, is_ordinary, listed, slot_words
from voice_host.words.text import plain, spoken

# Real names, so that the sentence model reads them as people.
A_PLAYER, A_STRANGER = "sam", "maria"
_SHORTEST_TYPO = 4
_MOST_WORDS = 60


def normalise(text: str, players: Collection[str] = (), strangers: Collection[str] = ()) -> str:
    """Plain words with typos mended, every player under one name and everybody else under another."""
    for name in (*players, *strangers):  # before the apostrophe is lost, and "Dad's" becomes "dads"
        text = re.sub(rf"\b({re.escape(name)})['’]s\b", r"\1 is", text, flags=re.IGNORECASE)
    line = f" {spoken(text)} "
    masks = {plain(name): "<stranger>" for name in strangers} | {spoken(name): "<player>" for name in players}
    for name in sorted(filter(None, masks), key=len, reverse=True):
        for ending in ("", "s"):
            if not (ending and name + ending in conversation_words()):
                line = line.replace(" ", "  ").replace(
                    f" {name.replace(' ', '  ')}{ending} ", f" {masks[name]}{ending} "
                )
                line = f" {' '.join(line.split())} "
    line = " ".join(map(_usual_form, line.split()[:_MOST_WORDS]))
    line = line.replace(">s", "> is")  # a possessive too, which is as good so long as it is always so
    return line.replace("<player>", A_PLAYER).replace("<stranger>", A_STRANGER)


def _usual_form(word: str) -> str:
    short_forms: dict[str, str] = slot_words()["short_forms"]
    word = word if word in short_forms else _mended(without_drawl(word))
    return short_forms.get(word, word)


def _mended(word: str) -> str:
    if word.startswith("<") or is_ordinary(word):
        return word
    if word in first_names():
        return A_STRANGER
    if word.endswith("s") and word[:-1] in first_names():
        return f"{A_STRANGER} is"
    if len(word) < _SHORTEST_TYPO:
        return word
    counts = conversation_words()
    near = process.extract(word, counts.keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
    return max((match[0] for match in near), key=counts.__getitem__, default=word)


def ngrams(line: str) -> set[str]:
    """Words, pairs of words, runs of letters, and each word that follows a negation."""
    words = line.split()
    found = {f"w {word}" for word in words} | {f"n {min(len(words), 8)}"}
    found |= {f"p {first} {second}" for first, second in pairwise(["^", *words, "$"])}
    found |= {f"s {first} {third}" for first, third in zip(words, words[2:], strict=False)}
    negated = False
    for word in words:
        if negated:
            found |= {f"! {word}"}
        if word in listed("negations"):
            negated = True
            found.add("!")
        padded = f"<{word}>"
        found |= {f"c {padded[at : at + 4]}" for at in range(len(padded) - 3)}
    return found


def ngram_weight(ngram: str) -> float:
    """A word has several runs of letters, which together should count for no more than it does."""
    return 0.5 if ngram[0] in "cs" else 1.0
