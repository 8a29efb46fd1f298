"""What a holder says who has no word."""

from voice_host.host.bomb.umpire import WordUmpire
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import last_clause, reply_clauses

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


def _ends_in_a_pass(line: str) -> bool:
    return comparable(last_clause(line)) in _BOOK.hear("passing")
