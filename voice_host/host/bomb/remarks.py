"""What a holder says who has no word, or whose word was not taken."""

from voice_host.hearing.language.asides import fillers
from voice_host.host.bomb.umpire import WordUmpire
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.word_games.table_talk import is_an_oath, is_remark
from voice_host.understanding import Intent, Interpretation
from voice_host.understanding.clauses import is_interjection, last_clause, reply_clauses

FEWEST_LETTERS = 2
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


def lone_word(line: str) -> str:
    """The only one but for interjections before it, unless it is a stock cry too."""
    *opening, last = line.split() or [""]
    is_a_cry = last in fillers(cries=True) or is_an_oath(f"oh {last}") or is_remark(last)
    return last if all(map(is_interjection, opening)) and not is_a_cry else ""


def ends_in_an_appeal(meaning: Interpretation) -> bool:
    """Whatever came first: "what? That ends in A, T! I appeal"."""
    return meaning.intent is Intent.APPEAL and _BOOK.closes(meaning.text, "appeal")


def is_spelling_out(line: str) -> bool:
    """A word and then its letters, of which a transcript gets only some: "wheat double you h e a tea"."""
    return sum(len(word) == 1 and word not in "ai" for word in line.split()[1:]) >= FEWEST_LETTERS


def _ends_in_a_pass(line: str) -> bool:
    return comparable(last_clause(line)) in _BOOK.hear("passing")
