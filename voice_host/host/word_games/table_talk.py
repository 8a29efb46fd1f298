"""Telling answers, right or wrong, from the talk round them."""

import re
from collections.abc import Iterable

from voice_host.hearing.language.wordings import of_kinds, pieces
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.table import Intent, Reply
from voice_host.understanding.clauses import is_interjection
from voice_host.understanding.vocabulary import conversation_words, listed

_BOOK = Phrasebook("common")
_LEAD_INS = {*_BOOK.hear("lead_ins"), *of_kinds("before", "triumph", "offer", "guess")}
_AFTERTHOUGHTS = {*_BOOK.hear("afterthoughts"), *of_kinds("after", "hedge")}
_OPENINGS = "|".join(of_kinds("before", "opening"))
_CLOSINGS = "|".join([*of_kinds("after", "closing"), *_BOOK.hear("closings")])
_ASKING_IF = re.compile(rf"(?:{_OPENINGS}) (.+?) (?:{_CLOSINGS})\W*", re.IGNORECASE)


def is_talk(reply: Reply[object], most_words: int) -> bool:
    """So few words are a try however little they look like one, and are owed a reason or the chance of a claim.

    So is a list of such, unless all its words are those of conversation, as in "good girl, keep going".
    """
    words = comparable(reply.text).split()
    tries = [reply.text] if all(word in conversation_words() for word in words) else reply.text.split(",")
    return reply.intent is Intent.TALK and any(len(each.split()) > most_words for each in tries)


def without_chatter(clause: str, names: Iterable[str] = ()) -> str:
    """The glasses in "oh I said Daddy's glasses I suppose". Only the family's things lose their owner."""
    owners = (f"{comparable(name)}s" for name in (*names, *listed("relatives")))
    openers = {*_BOOK.hear("fillers"), *_LEAD_INS, *_BOOK.hear("owners"), *owners}
    words = [word for word in clause.split() if not is_interjection(word)] or clause.split()
    if asked := _ASKING_IF.fullmatch(" ".join(words)):
        words = asked[1].split()
    while cut := next((n for n in range(len(words) - 1, 0, -1) if comparable(" ".join(words[:n])) in openers), 0):
        words = words[cut:]
    while cut := next((n for n in range(1, len(words)) if comparable(" ".join(words[n:])) in _AFTERTHOUGHTS), 0):
        words = words[:cut]
    return " ".join(words)


def is_wording(clause: str) -> bool:
    """It is only what people say round an answer, as "fine" and "your turn" are."""
    return comparable(clause) in pieces("before") or comparable(clause) in pieces("after")


def is_an_oath(clause: str) -> bool:
    """The god of "oh god" is no answer, whatever the category."""
    first, *others = clause.split()
    return bool(others) and is_interjection(first) and is_wording(clause)


def is_remark(clause: str) -> bool:
    """An exclamation, as "Dad!" is too, or a sentence about somebody."""
    text = comparable(clause)
    stock = _BOOK.hear("fillers"), _BOOK.hear("exclamations"), _LEAD_INS, _AFTERTHOUGHTS, listed("relatives")
    if is_interjection(text) or any(text in phrases for phrases in stock):
        return True
    return " " in text and not set(text.split()).isdisjoint(_BOOK.hear("sentence_words"))
