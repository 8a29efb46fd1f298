"""What a line that was said or typed at a turn comes to."""

import re
from collections.abc import Iterator
from dataclasses import replace

from voice_host.games.tock.board import colour_of
from voice_host.games.tock.cards import ACE, FOUR, SYMBOLS, UNSEEN
from voice_host.host.plan import comparable
from voice_host.host.table import Intent, Reply
from voice_host.host.tock.moves.asides import asks_why_not
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.interpretation import (
    Interpretation,
    interpret,
    interpret_loosely,
    is_slight,
    is_table_talk,
    names_card_and_marble,
)
from voice_host.host.tock.moves.lexer import CAPTURES, MoveLexer, Token, Word, without_captures
from voice_host.host.tock.moves.offers import Offer, Question
from voice_host.host.tock.moves.parser import is_counting
from voice_host.host.tock.moves.requests import MoveRequest
from voice_host.host.tock.names import BOOK
from voice_host.understanding.choices import card_in
from voice_host.understanding.clauses import clauses, last_clause
from voice_host.understanding.corrections import versions
from voice_host.understanding.vocabulary import is_negated, listed

LONGEST_CRY = 2  # words
_CARDS = {symbol: card for card, symbol in SYMBOLS.items()}
_LEAD_IN = re.compile(f"^(?:(?:{'|'.join(BOOK.hear('before_a_move'))}) )+")
_WISH = re.compile(f"^(?:{'|'.join(BOOK.hear('wishing'))}) ")


class MoveListener:
    def __init__(self, hand: Hand, lexer: MoveLexer, question: Question) -> None:
        self.hand, self.lexer, self.question = hand, lexer, question

    def fits(self, line: str) -> bool:
        """Whether it is plainly a move, or a question in the words of one."""
        tokens = self._read(line) or self._among_talk(line)
        if offer := self.offered(line):
            return comparable(line) not in offer.keys  # a yes or a no is read as it is at any question
        if self.enquiry(line) or self.queried(line) or self._left_by(line) or self._jump_in(line):
            return True
        if self._picked_by(line, tokens) if tokens else self._in_one_sentence(line) or self._amid_talk(line):
            return True
        if not tokens or is_counting(tokens) or not (meaning := interpret(self.hand, self.question, tokens)):
            return False
        return not is_table_talk(self.question, tokens, meaning, sure=True)

    def enquiry(self, line: str) -> list[Token] | None:
        """A what-if or a "who is near" that runs to the end of the line, whatever came before it."""
        words = comparable(line).split()
        endings = (self.lexer.read(" ".join(words[at:])) for at in range(len(words)))
        return next((tokens for tokens in endings if tokens and tokens[0].word in (Word.WHAT_IF, Word.NEAR)), None)

    def queried(self, line: str) -> Interpretation | None:
        """The move in "why can't I play my nine?"."""
        if not asks_why_not(line):
            return None
        words = self.lexer.read(comparable(line), skimming=True) or []
        return interpret_loosely(self.hand, self.question, words, card_named(line))

    def offered(self, line: str) -> Offer | None:
        """The answer that it repeats word for word."""
        answers = self.question.answers
        return next((each for each in answers if comparable(line) in map(comparable, (each.label, each.said))), None)

    def meaning(self, reply: Reply[object], said: str) -> Interpretation | None:
        """None for table talk, and for words that make no move. A move that may have been either is `doubted`."""
        if jump := self._jump_in(reply.text):
            return Interpretation(self.question.draft, MoveRequest(), self.hand.narrow(jump.draft, MoveRequest()))
        if reply.spoken and reply.intent is not Intent.TALK and (four := self._as_a_four(said)):
            return four
        tokens = self._read(said) or self._among_talk(reply.text)
        if tokens and is_counting(tokens):
            return None
        if tokens and (picked := self._picked_by(said, tokens)):
            draft = picked.draft if picked.draft.move else self.hand.narrow(picked.draft, MoveRequest(), assume=False)
            return Interpretation(self.question.draft, MoveRequest(), draft)
        if not tokens or not (meaning := interpret(self.hand, self.question, tokens)):
            if meaning := self._in_one_sentence(reply.text):
                return meaning
            words = self.lexer.read(said, skimming=True) or []
            if left := self._left_by(said):
                draft = self.hand.narrow(left.draft, MoveRequest(), assume=False)
                return _doubted(Interpretation(self.question.draft, MoveRequest(), draft), True)
            if self.offered(said) or (not reply.sure and is_slight(words)):
                return None
            if reply.intent is not Intent.TALK and (answer := self._answer_among(words)):
                return answer
            if reply.intent is not Intent.MOVE:
                return self._amid_talk(said)
            card = _CARDS[reply.values[0]] if reply.values else UNSEEN
            if len(versions(said)) > 1 or self.lexer.passes_over(said):  # its first card may not be the one
                card = next((each.value for each in words if each.word in (Word.CARD, Word.NUMBER)), UNSEEN)
            meaning = interpret_loosely(self.hand, self.question, words, card)
            meaning = meaning if meaning and meaning.draft else self._amid_talk(said) or meaning
            return _doubted(meaning, True) if meaning and (meaning.draft or reply.sure) else None
        if not reply.spoken:
            is_a_card = tokens == [Token(Word.NUMBER, meaning.request.card or 0)] and tokens[0].value > ACE
            if is_a_card and self.question.topic in ("card", "move"):  # nobody types as they count steps
                meaning = _doubted(meaning, False)
            return meaning if meaning.draft or reply.intent is not Intent.TALK else None
        if reply.intent is Intent.TALK and not names_card_and_marble(tokens):
            return None
        if is_table_talk(self.question, tokens, meaning, sure=reply.sure):
            return None
        lone_word = len(tokens) == 1 and self.question.topic == "card"
        no_card = meaning.base == MoveDraft() and meaning.request.card is None
        odd_wording = no_card and reply.value is None and len(tokens) > 1
        unsure = not reply.sure or reply.intent is Intent.TALK
        return _doubted(meaning, True) if lone_word or odd_wording or unsure else meaning

    def _as_a_four(self, said: str) -> Interpretation | None:
        """A move that names no card may open with a four that was written down as "for"."""
        tokens = self.lexer.read(said.partition("for ")[2]) if "for" in said.split() else None
        words = {token.word for token in self.lexer.read(said, skimming=True) or ()}
        has_its_card = self.question.draft.card or words & {Word.CARD, Word.NUMBER}
        if has_its_card or not tokens or tokens[0].word is not Word.MARBLE:
            return None
        meaning = interpret(self.hand, self.question, [Token(Word.NUMBER, FOUR), *tokens])
        return _doubted(meaning, True) if meaning and meaning.draft else None

    def _in_one_sentence(self, line: str) -> Interpretation | None:
        """Part of a move, as a sentence of its own: "I've only one out. Alpha", "Six. Theo, sit down"."""
        if len(sentences := _sentences(line)) < 2:
            return None
        first, last = sentences[0], sentences[-1]
        after = self.lexer.read(" ".join(sentences[1:]), skimming=True) or []
        moves_on = {token.word for token in after} <= {Word.OWNER} and _is_unhedged(" ".join(sentences[1:]))
        for sentence in (last, first) if moves_on else (last,):
            tokens = None if sentence.endswith("?") else self._read(sentence)
            meaning = interpret(self.hand, self.question, tokens) if tokens and not is_counting(tokens) else None
            if tokens and meaning and meaning.draft:
                answers = sentence is last and self.question.draft.card and tokens[-1].word is Word.MARBLE
                return _doubted(meaning, not (answers or names_card_and_marble(tokens)))
        return None

    def _read(self, line: str) -> list[Token] | None:
        """A card or a marble may follow "yes" or "no, sorry". Any other word might be turned round by them."""
        if (tokens := self.lexer.read(line)) is not None:
            return tokens
        bare = _LEAD_IN.sub("", comparable(line))
        if (wished := self.lexer.read(_WISH.sub("", bare))) and wished[0].word in CAPTURES:
            return wished
        tokens = self.lexer.read(bare)
        if tokens and self._agreed_to(line, tokens):
            return tokens
        openers = [Word.CARD, Word.NUMBER, Word.MARBLE, Word.OWNER]
        if self.question.topic == "jump" and not is_negated(comparable(line).removesuffix(bare)):
            openers += [Word.JUMP, Word.COLOUR]
        return tokens if tokens and tokens[0].word in openers else None

    def _among_talk(self, line: str) -> list[Token] | None:
        return self._last_sentence(line) or self._before_a_cry(line)

    def _before_a_cry(self, line: str) -> list[Token] | None:
        """A move or a jump, and then a word or two that change nothing: "Three with Alpha, run!", "Red, I'm red"."""
        first, *others = clauses(line) or [""]
        cry = comparable(" ".join(others)).split()
        if "?" in line or not 0 < len(cry) <= LONGEST_CRY or not (tokens := self._read(first)):
            return None
        if not _is_unhedged(" ".join(cry)):
            return None
        is_a_jump = self.question.topic == "jump" and tokens[-1].word in (Word.COLOUR, Word.JUMP, Word.STAY)
        adds_nothing = set(self.lexer.read(" ".join(cry), skimming=True) or ()) <= set(tokens)
        return tokens if adds_nothing and (is_a_jump or names_card_and_marble(tokens)) else None

    def _last_sentence(self, line: str) -> list[Token] | None:
        """A whole move after a sentence of something else: "Is it my turn? Three, Bravo"."""
        *earlier, last = _sentences(line)
        tokens = self._read(last) if earlier and not last.endswith("?") else None
        if tokens and self.question.draft.card and {Word.ALL, Word.MARBLE} <= {token.word for token in tokens}:
            return tokens  # the card is known already
        return tokens if tokens and names_card_and_marble(tokens) else None

    def _picked_by(self, line: str, tokens: list[Token]) -> Offer | None:
        """By "yes" and part of the move that was read back, or by whose marble it takes."""
        if self.question.topic != "jump":
            return self._agreed_to(line, tokens)
        if [token.word for token in without_captures(tokens)] != [Word.OWNER]:
            return None
        taking = [
            each
            for each in self.question.answers
            if each.tells and tokens[0].value in map(colour_of, each.tells.captured)
        ]
        return taking[0] if len(taking) == 1 else None

    def _jump_in(self, line: str) -> Offer | None:
        """The one jump that was read out, if the line ends by taking a jump and names no colour."""
        offer = next((each for each in self.question.answers if "that_jump" in each.keys), None)
        if not offer or "?" in line:
            return None
        last = comparable(last_clause(line)).rpartition(" from home")[2]  # the distance is only an echo of the offer
        if not _is_unhedged(last):
            return None
        names_a_colour = any(token.word is Word.COLOUR for token in self.lexer.read(line, skimming=True) or ())
        only_jumps = set(without_captures(self.lexer.read(last, skimming=True) or ())) == {Token(Word.JUMP)}
        return offer if only_jumps and not names_a_colour else None

    def _left_by(self, line: str) -> Offer | None:
        """The one marble on offer that "not Alpha" leaves."""
        unwanted, answers = set(self.lexer.ruled_out(line)), self.question.answers
        is_open = self.question.topic in ("marble", "move", "card")
        if not (unwanted and is_open) or self.lexer.read(line, skimming=True):
            return None
        left = [each for each in answers if unwanted.isdisjoint(self.lexer.read(each.label, skimming=True) or ())]
        return left[0] if len(left) == 1 < len(answers) else None

    def _agreed_to(self, line: str, tokens: list[Token]) -> Offer | None:
        question, lead_in = self.question, _LEAD_IN.match(comparable(line))
        offer = next((each for each in question.answers if "yes" in each.keys), None)
        if not offer or not lead_in or {"yes", "yeah"}.isdisjoint(lead_in[0].split()):
            return None
        if question.topic == "jump":
            return None
        asked = self.lexer.read(question.text, skimming=True) or []
        return offer if set(without_captures(tokens)) <= set(without_captures(asked)) else None

    def _amid_talk(self, line: str) -> Interpretation | None:
        """With no punctuation to set it apart, so it is read back."""
        meanings = (interpret(self.hand, self.question, tokens) for tokens in self._likely_parts(comparable(line)))
        return next((_doubted(each, True) for each in meanings if each and each.draft), None)

    def _likely_parts(self, line: str) -> Iterator[list[Token]]:
        """A card and a marble at its end or, when asked which, the one marble in it or an opening "Home"."""
        words = line.split()
        ending = self.lexer.read(" ".join(words[-2:])) if words[2:] and _is_unhedged(line) else None
        if ending and names_card_and_marble(ending):
            yield ending
        if self.question.topic in ("marble", "move") and self.question.draft.card and not is_negated(line):
            marbles = {token for token in self.lexer.read(line, skimming=True) or () if token.word is Word.MARBLE}
            if len(marbles) == 1:
                yield list(marbles)
            if (opening := self.lexer.read(" ".join(words[:1]))) == [Token(Word.HOME)]:
                yield opening

    def _answer_among(self, words: list[Token]) -> Interpretation | None:
        """In the middle of a move, its words among others ("six, I think") answer the question."""
        if not words or self.question.topic in ("card", "move", "hint"):
            return None
        meaning = interpret(self.hand, self.question, words)
        return _doubted(meaning, True) if meaning and meaning.draft else None


def card_named(line: str) -> int:
    return _CARDS.get(card_in(line) or "", UNSEEN)


def _sentences(line: str) -> list[str]:
    return re.split(r"(?<=[?!.])\s+", line.strip())


def _is_unhedged(line: str) -> bool:
    return "?" not in line and listed("negations").union(BOOK.hear("hedges")).isdisjoint(comparable(line).split())


def _doubted(meaning: Interpretation, doubted: bool) -> Interpretation:
    return replace(meaning, draft=meaning.draft and replace(meaning.draft, doubted=doubted))
