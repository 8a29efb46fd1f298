"""What people tell of a word at "Did Ana say ham?", in place of a yes or a no."""

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated, listed

MOST_WORDS_IN_AN_ANSWER = 3
_BOOK = Phrasebook("common")


def bears_out(line: str, claimed: str) -> bool:
    """As "she said ham" does."""
    return _BOOK.closes(line, "that_word", word=claimed) and not is_negated(comparable(line)) and "?" not in line


def contradicts(line: str, claimed: str) -> bool:
    """As "not ham" and "I said game" do."""
    denies = has_phrase(comparable(line), _BOOK.hear("not_that_word", word=claimed)) and "?" not in line
    return denies or bool(said_instead(line, claimed))


def said_instead(line: str, claimed: str) -> str:
    """The game of "no, I said game", or nothing."""
    opening, told, rest = comparable(line).rpartition(" said ")
    first, _, others = opening.partition(" ")
    is_denied = is_negated(others if first in listed("plain_no") else opening)
    if not told or "?" in line or first in listed("plain_yes") or is_denied:
        return ""
    rest = rest.partition(" not ")[0]
    is_another = comparable(claimed) not in rest and not _BOOK.opens(rest, "no_word_in_particular")
    return rest if is_another and len(rest.split()) <= MOST_WORDS_IN_AN_ANSWER else ""
