"""What a line in the table's own words says about a turn's answers: which it names, and whether for or against."""

import re
from collections.abc import Mapping

from voice_host.games.atoz.outcomes import GivenAnswer
from voice_host.host.atoz.wording import BOOK
from voice_host.host.plan import comparable
from voice_host.understanding import Certainty, Intent, Interpretation
from voice_host.understanding.clauses import clauses, reply_clauses
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.setup import opens_with_no
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import conversation_words, is_negated, listed
from voice_host.words.resemblance import most_alike

MOST_WORDS_ROUND_A_CLAIM = 4  # more is a remark about the answer

Answers = Mapping[int, GivenAnswer]  # by place in their turn


def named_in(line: str, answers: Answers) -> list[int]:
    """Their places, the longest answer first. "Brazil nut" does not also name "nut"."""
    return _parted(line, answers)[0]


def mentioned(answers: Answers, line: str) -> int | None:
    return next(iter(named_in(line, answers)), None)


def picked_in(line: str, answers: Answers) -> int | None:
    """By its letter, as in "the Q one", by its place, or by a name that has been misheard."""
    places = [place for place, answer in answers.items() if BOOK.finds(line, "by_letter", letter=answer.letter)]
    ends = {"the_first_answer": min, "the_last_answer": max}
    places = places or [
        end(answers) for key, end in ends.items() if BOOK.finds(line, key) and not is_negated(comparable(line))
    ]
    if not places and not set(comparable(line).split()) <= conversation_words().keys():
        alike = most_alike(line, [answer.text for answer in answers.values()])
        places = [place for place, answer in answers.items() if answer.text == alike]
    return places[0] if len(places) == 1 else None


def withdraws(answer: GivenAnswer, meaning: Interpretation) -> bool:
    """True of "forget quidditch", and false of "don't forget quidditch"."""
    before, found, _ = comparable(meaning.text).partition(comparable(answer.text)) if answer.text else ("", "", "")
    return bool(found) and BOOK.closes(before, "withdrawing") and not is_negated(" ".join(before.split()[-2:-1]))


def objects_to(answers: Answers, meaning: Interpretation) -> bool:
    """Where the host has just spoken of these answers, or the line names one."""
    named, rest = _parted(meaning.text, answers)
    if BOOK.finds(rest, "letting_it_stand") or asks_for_facts(rest if not named else meaning.text):
        return False
    return BOOK.finds(rest, "disallowing", "doubting") or bool(named and BOOK.finds(rest, "denying"))


def denies(answers: Answers, line: str) -> bool:
    """True of "not game" and "I didn't say game"."""
    ways = (way for answer in answers.values() for way in BOOK.hear("not_that_word", word=answer.text))
    return has_phrase(comparable(line), ways)


def corrects_the_host(line: str) -> bool:
    """As "no, I said top" does, when the host has offered "baton"."""
    return opens_with_no(line) and BOOK.finds(line, "as_i_said")


def raises_an_objection(answers: Answers, meaning: Interpretation) -> bool:
    """Where the host has asked for any, so "yes, me" is one."""
    speaks_up = any(comparable(clause) in BOOK.hear("objecting") for clause in clauses(meaning.text)[:2])
    first, *reason = map(comparable, reply_clauses(meaning.text) or [""])
    speaks_up |= first in listed("plain_yes") and is_negated(" ".join(reason))  # "yes, he's not even real"
    return objects_to(answers, meaning) or (speaks_up and not BOOK.finds(meaning.text, "letting_it_stand"))


def claimed_in(line: str, offers: Answers) -> list[int]:
    """Those that it stands up for: "thunder for sure", "both, please", "thunder, but not snow"."""
    named, rest = _parted(line, offers)
    repeats_one = named and BOOK.finds(rest, "as_i_said") and not is_negated(rest)
    if (repeats_one or BOOK.finds(rest, "claiming")) and not BOOK.finds(rest, "disallowing", "not_claiming"):
        is_for_all = BOOK.finds(rest, "every_one") or (len(offers) == 1 and BOOK.finds(rest, "claiming_it"))
        return sorted(named) or (list(offers) if is_for_all else [])
    takes_all = any(comparable(clause) in BOOK.hear("all_of_them") for clause in clauses(line))
    if takes_all and not _refuses(rest) and "?" not in line:
        return list(offers)
    if asks_for_facts(line) or len(rest.split()) > MOST_WORDS_ROUND_A_CLAIM or BOOK.finds(rest, "disallowing"):
        return []
    if not _refuses(rest):
        return sorted(named) or (list(offers) if BOOK.finds(rest, "every_one") else [])
    parts = [_parted(clause, offers) for clause in clauses(line.replace(" but ", ", "))]
    if not BOOK.finds(rest, "only") and any(_refuses(others) and not places for places, others in parts):
        return []
    return sorted(place for places, others in parts if not _refuses(others) for place in places)


def claims_any_of(offers: Answers, meaning: Interpretation) -> bool:
    is_a_challenge = meaning.intent is Intent.CHALLENGE and meaning.certainty is Certainty.SURE
    return not is_a_challenge and bool(claimed_in(meaning.text, offers))


def _refuses(words: str) -> bool:
    return is_negated(words) or BOOK.finds(words, "not_claiming")


def _parted(line: str, answers: Answers) -> tuple[list[int], str]:
    """The answers that it names, and its other words."""
    places, rest = [], comparable(line)
    for place in sorted((place for place in answers if answers[place].text), key=lambda at: -len(answers[at].text)):
        rest, count = re.subn(rf"\b{re.escape(comparable(answers[place].text))}(e?s)?\b", "", rest)
        places += [place] * bool(count)
    return places, " ".join(rest.split())
