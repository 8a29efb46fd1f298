"""What a player's words mean, given the question that is open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from voice_host.games.tock.board import MARBLES_EACH
from voice_host.games.tock.cards import ACE, KING, SEVEN
from voice_host.games.tock.position import StepKind
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.lexer import CAPTURES, MARBLE_WORDS, Token, Word, without_captures
from voice_host.host.tock.moves.offers import Question
from voice_host.host.tock.moves.parser import MoveParser
from voice_host.host.tock.moves.requests import MoveRequest, Part

_UNMISTAKABLE = (Word.CARD, Word.MARBLE, Word.ENTER, Word.SWAP, Word.DISCARD, Word.THROW_IN, *CAPTURES)


@dataclass(frozen=True)
class Interpretation:
    base: MoveDraft  # what the request builds on
    request: MoveRequest
    draft: MoveDraft | None  # None if the request is illegal


def is_slight(tokens: Sequence[Token]) -> bool:
    """A word or two that turn up in any table's talk, such as "five", "home" or "last"."""
    words = [token.word for token in tokens]
    card_and_marble = len(words) == 2 and words[0] is Word.NUMBER and words[1] in MARBLE_WORDS
    return len(words) <= 2 and not card_and_marble and not any(word in _UNMISTAKABLE for word in words)


def names_card_and_marble(tokens: Sequence[Token]) -> bool:
    words = {token.word for token in tokens}
    return Word.MARBLE in words and bool(words & {Word.CARD, Word.NUMBER})


def is_table_talk(question: Question, tokens: Sequence[Token], meaning: Interpretation, *, sure: bool) -> bool:
    """Whether spoken move words are more likely chatter, and so get no reaction at all."""
    if meaning.draft is None and not sure and not names_card_and_marble(tokens):
        return True
    names_a_card = tokens[0].word is Word.NUMBER and tokens[0].value > ACE
    return is_slight(tokens) and not names_a_card and (meaning.draft is None or question.topic in ("card", "confirm"))


def interpret(hand: Hand, question: Question, tokens: Sequence[Token]) -> Interpretation | None:
    """The first legal meaning, or else the illegal one that was most likely meant. None if the words make no move."""
    words = [token.word for token in tokens]
    if question.topic == "jump" and words[-2:] == [Word.COLOUR, Word.NUMBER]:  # "Red 8" is "Red"
        tokens = tokens[:-1]
    if question.topic == "swap" or Word.SWAP in words:
        tokens = without_captures(tokens)
    if words == [Word.ENTER] and question.draft.card not in (None, ACE, KING):
        tokens = [Token(Word.START)]  # "the new one" has only just come out
    if question.topic == "count" and _counts_and_goes_on(tokens):
        asked = hand.options(question.draft)[0].step.marble  # "two, then Bravo five"
        tokens = [Token(Word.MARBLE, asked % MARBLES_EACH), *tokens]
    if swapped := _with_another_card(hand, question, tokens) or _with_the_same_card(hand, question, tokens):
        return swapped
    illegal = []
    for base, request in _requests(hand, question, tokens):
        lone_card = words == [Word.NUMBER] and base.card is None
        picks_a_marble = question.topic == "marble" and len(words) == 1
        if draft := hand.narrow(base, request, assume=not lone_card and not picks_a_marble):
            slight = base.pool is None and not base.done and not base.shed and is_slight(tokens)
            doubted = slight and question.topic in ("card", "move", "hint", "confirm") and len(question.answers) > 1
            doubted |= words[0] in CAPTURES and base.card is None  # onlookers say so too
            return Interpretation(base, request, replace(draft, doubted=doubted, confirmed=False))
        illegal.append(Interpretation(base, request, None))
    names_its_card = words[0] is Word.CARD or (words[0] is Word.NUMBER and question.draft.card != SEVEN)
    return (illegal[-1] if names_its_card else illegal[0]) if illegal else None


def _counts_and_goes_on(tokens: Sequence[Token]) -> bool:
    """A count with no marble, and then another part of the seven."""
    words = [token.word for token in tokens]
    has_a_spare_count = words.count(Word.NUMBER) > words.count(Word.MARBLE) > 0
    return words[0] is Word.NUMBER and tokens[0].value < SEVEN and has_a_spare_count


def _with_another_card(hand: Hand, question: Question, tokens: Sequence[Token]) -> Interpretation | None:
    """A card alone, said to a move that was read back, keeps its marble: "no, the nine"."""
    move = question.answers[0].draft.move if question.topic == "confirm" else None
    words = [token.word for token in tokens]
    if not move or words not in ([Word.CARD], [Word.NUMBER]) or tokens[0].value in (move.card, SEVEN):
        return None
    request = MoveRequest(tokens[0].value, (Part(frozenset({move.steps[0].marble})),))
    draft = hand.narrow(MoveDraft(), request)
    return Interpretation(MoveDraft(), request, replace(draft, doubted=True)) if draft else None


def _with_the_same_card(hand: Hand, question: Question, tokens: Sequence[Token]) -> Interpretation | None:
    """Likewise, a marble alone keeps the card: "no, Bravo"."""
    move = question.answers[0].draft.move if question.topic == "confirm" else None
    if not move or [token.word for token in tokens] != [Word.MARBLE]:
        return None
    request = MoveParser([Token(Word.CARD, move.card), *tokens], hand, MoveDraft()).request()
    draft = hand.narrow(MoveDraft(), request) if request else None
    if not (request and draft and draft.move):  # only a whole move is read back with its card
        return None
    return Interpretation(MoveDraft(), request, replace(draft, doubted=True))


def interpret_loosely(hand: Hand, question: Question, tokens: Sequence[Token], card: int) -> Interpretation | None:
    """For a sentence that is known to be a move, and perhaps of which `card`. `tokens` are the move words in it.

    Some may be there by chance. So failing all of them, a whole move at their end is tried, then the unmistakable
    ones, and then the card.
    """
    named = [Token(Word.CARD, card)] if card else []
    words = [token for token in tokens if token.word is not Word.CARD or not card]
    if card and Token(Word.NUMBER, card) in words:
        words.remove(Token(Word.NUMBER, card))
    plain = [token for token in words if token.word in _UNMISTAKABLE]
    meanings = [interpret(hand, question, said) for rest in (words, plain) if (said := [*named, *rest])]
    endings = (interpret(hand, question, tokens[at:]) for at in range(1, len(tokens)) if _opens_a_move(tokens[at:]))
    legal = (each for each in chain(meanings[:1], endings, meanings[1:]) if each and each.draft)
    meaning = next(legal, meanings[-1] if meanings else None)
    return meaning or (interpret(hand, question, named) if named else None)


def _opens_a_move(tokens: Sequence[Token]) -> bool:
    return tokens[0].word in (Word.CARD, Word.NUMBER) and names_card_and_marble(tokens[:2])


def _requests(hand: Hand, question: Question, tokens: Sequence[Token]) -> Iterator[tuple[MoveDraft, MoveRequest]]:
    """As an answer to the question, then as a change of mind about this step, then as a whole new move."""
    draft = question.draft
    for base in dict.fromkeys([draft, replace(draft, pool=None, later=()), MoveDraft()]):
        afresh = base == MoveDraft() and draft != MoveDraft()
        if afresh and draft.card == SEVEN and [token.word for token in tokens] == [Word.NUMBER]:
            continue
        for loose in (False, True):
            request = MoveParser(tokens, hand, base, loose=loose).request()
            if request is None:
                continue
            if afresh and draft.card and not (request.card or request.shed or request.parts[0].victim):
                continue
            if question.topic == "swap" and not afresh:
                request = replace(request, parts=tuple(replace(part, kind=StepKind.SWAP) for part in request.parts))
            if not loose or hand.narrow(base, request):
                yield base, request
