"""What a holder says who has no word, or whose word was not taken."""

from voice_host.hearing.language.asides import fillers
from voice_host.host.bomb.umpire import WordUmpire
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.word_games.table_talk import is_an_oath, is_remark
from voice_host.understanding import Intent, Interpretation
from voice_host.understanding.clauses import is_interjection, last_clause, reply_clauses
from voice_host.understanding.spelling import spelled_word
from voice_host.understanding.vocabulary import conversation_words, is_negated
from voice_host.words.matcher import Match

NEGATION_REACH = 2  # words
_BOOK = Phrasebook("bomb")


def is_stuck(umpire: WordUmpire, meaning: Interpretation) -> bool:
    """Thinking aloud, which is no wish to give up."""
    is_a_sigh = [*map(comparable, reply_clauses(meaning.text))] in ([way] for way in _BOOK.hear("stuck"))
    return is_a_sigh and not meaning.addressed and not umpire.fits(meaning.text)


def tries_to_pass(umpire: WordUmpire, meaning: Interpretation) -> bool:
    return _ends_in_a_pass(meaning.text) and not umpire.fits(meaning.text)


def asks_leave(line: str) -> bool:
    """Whoever says "pass" or "can I give up?" does not know that it costs the card."""
    return _BOOK.finds(line, "asking_leave") or _ends_in_a_pass(line)


def offered_words(umpire: WordUmpire, line: str) -> list[str]:
    """The picnic of "oh, I did say that. Picnic", and the clever of "is clever okay?".

    After more than a groan, a usual word of talk is only that.
    """
    *opening, last = line.split() or [""]
    is_bare = all(map(is_interjection, opening))
    words = [umpire.on_typing(line).word] * (not is_bare and not is_negated(line))
    words += [last] * (not is_negated(" ".join(opening[-NEGATION_REACH:])))
    return [word for word in words if not _is_a_cry(word) and (is_bare or word not in conversation_words())]


def _is_a_cry(word: str) -> bool:
    return word in fillers(cries=True) or is_an_oath(f"oh {word}") or is_remark(word)


def ends_in_an_appeal(meaning: Interpretation) -> bool:
    """Whatever came first: "what? That ends in A, T! I appeal"."""
    return meaning.intent is Intent.APPEAL and _BOOK.closes(meaning.text, "appeal")


def word_within(umpire: WordUmpire, line: str) -> Match | None:
    """Asked for the word alone, people explain it or spell it too: "roast, I said it in time"."""
    opening, *others = line.split() or [""]
    tries = [opening, *(word for word in others if word not in conversation_words())]
    matches = [umpire.match(spelled_word(line), spoken=False), *(umpire.match(word, spoken=True) for word in tries)]
    return next((match for match in matches if match.word and not match.reason and not is_remark(match.word)), None)


def _ends_in_a_pass(line: str) -> bool:
    return comparable(last_clause(line)) in _BOOK.hear("passing")
