"""Lines at a turn that are about a move without spelling one out."""

from voice_host.host.plan import comparable
from voice_host.host.tock.names import BOOK
from voice_host.understanding import Interpretation
from voice_host.understanding.choices import card_in, marble_in
from voice_host.understanding.clauses import clauses, is_interjection, last_clause
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated


def picks(key: str, meaning: Interpretation) -> bool:
    """True of "okay, I'll take the first one" for "first", and of "get him! The first one"."""

    def is_a_pick(text: str) -> bool:
        words = (word for word in comparable(text).split() if not is_interjection(word))
        return [word for word in words if word not in BOOK.hear("round_a_pick")] == [key]

    is_plain = not is_negated(comparable(meaning.text)) and "?" not in meaning.text
    last = last_clause(meaning.text)
    ends_in_it = BOOK.closes(last, "ending_in_a_pick", place=key) or (" " in last and is_a_pick(last))
    return is_a_pick(meaning.text) or (is_plain and ends_in_it)


def leaves_it_to_the_host(meaning: Interpretation) -> bool:
    line = comparable(meaning.text)
    if line in BOOK.hear("you_pick"):
        return True
    line = comparable(next((part for part in clauses(meaning.text) if _asks_to_play(part)), ""))
    is_no_order = asks_for_facts(line) or BOOK.finds(line, "wondering")
    return bool(line) and not is_no_order and not is_negated(line)


def _asks_to_play(clause: str) -> bool:
    return BOOK.finds(clause, "play_for_me")


def asks_why_not(line: str) -> bool:
    return BOOK.finds(line, "why_not")


def asks_which_is_best(meaning: Interpretation) -> bool:
    """The classifier takes that for a question about the games."""
    return BOOK.closes(meaning.text, "which_is_best")


def asks_for_a_reason(meaning: Interpretation) -> bool:
    return BOOK.finds(meaning.text, "why_this") and not asks_why_not(meaning.text)


def takes_it_up(meaning: Interpretation) -> bool:
    """True of "lovely, do that then", and false of "don't do that" and "maybe I'll do that"."""
    line = comparable(meaning.text)
    is_unsure = is_negated(line) or asks_for_facts(meaning.text) or BOOK.finds(line, "hedges")
    return BOOK.closes(line, "do_that") and not is_unsure


def asks_to_compare(meaning: Interpretation) -> bool:
    return BOOK.finds(meaning.text, "compare")


def asks_what_it_does(meaning: Interpretation) -> bool:
    return BOOK.finds(meaning.text, "about_this_move")


def corrects_for(name: str, line: str) -> bool:
    """True of "Ben wanted Bravo", and false of "Ben wanted a biscuit"."""
    is_about_a_move = bool(marble_in(line) or card_in(line))
    return is_about_a_move and has_phrase(comparable(line), BOOK.hear("their_mistake", name=name))


def opens_with_a_correction(line: str) -> bool:
    words = " ".join(word for word in comparable(line).split() if not is_interjection(word))
    return BOOK.opens(words, "correction")
