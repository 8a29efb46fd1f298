"""What follows the no in "no, the ten" is kept for the question that the no leads to."""

import re
from collections.abc import Sequence

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.table.prompts import Prompt
from voice_host.host.table.reading import Reading
from voice_host.understanding import Intent, QuestionKind
from voice_host.understanding.choices import letter_in
from voice_host.understanding.clauses import is_interjection, reply_clauses
from voice_host.understanding.vocabulary import is_negated, listed

_BOOK = Phrasebook("common")
# After a no, these are its reasons or its courtesies, and no reply to a question that nobody has heard yet.
_MERE_REPLIES = frozenset(
    {Intent.YES, Intent.NO, Intent.READY, Intent.DONE, Intent.CANCEL, Intent.RESUME, Intent.SKIP_LESSON, Intent.GIVE_UP}
)
_VERDICTS = frozenset({Intent.CHALLENGE, Intent.APPEAL, Intent.SEND_BACK, Intent.CALL_VOTE})


def rest_of(reading: Reading, prompt: Prompt[object], prefix: str, players: Sequence[str]) -> str:
    """Set-up reads such a line whole, and the rest of a vote is only its reason."""
    if reading.intent is not Intent.NO or not reading.meaning or prompt.kind not in (None, QuestionKind.LETTER):
        return ""
    rest = _after_the_no(reading.meaning.text, players)
    return f"{prefix}, {rest}" if rest and reading.meaning.addressed else rest


def _after_the_no(line: str, players: Sequence[str]) -> str:
    opening = comparable(next(iter(reply_clauses(line, players)), "")).split()
    if listed("plain_no").isdisjoint(opening) or not all(map(_goes_with_a_no, opening)):
        return ""
    return next((line[word.start() :] for word in re.finditer(r"[\w'’]+", line) if not _goes_with_a_no(word[0])), "")


def _goes_with_a_no(word: str) -> bool:
    return comparable(word) in (*listed("plain_no"), *_BOOK.hear("round_a_no")) or is_interjection(word)


def stands_alone(rest: Reading, refused: Prompt[object], prompt: Prompt[object]) -> bool:
    """Whether it is plain enough to act on. If not, the no was all that was said."""
    meaning = rest.meaning
    if not rest.is_plain or rest.intent in _MERE_REPLIES:
        return False
    if rest.intent and rest.intent is refused.about and not rest.values:
        return False  # it is what was just turned down
    if meaning and not meaning.addressed:
        is_a_reason = is_negated(comparable(meaning.text))
        if is_a_reason or (rest.intent in _VERDICTS and not refused.about):
            return False
    if meaning and rest.intent is Intent.PICK and prompt.kind is QuestionKind.LETTER:
        return letter_in(meaning.text, by_initial=False) is not None  # "no, silly" is not S
    return rest.choice is not None or (rest.for_prompt and rest.intent is Intent.MOVE)
