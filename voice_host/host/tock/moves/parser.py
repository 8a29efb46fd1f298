"""From words to a request."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from voice_host.games.tock.board import HOME, HOME_SPACES, MARBLES_EACH, colour_of, marbles_of, on_track
from voice_host.games.tock.cards import FOUR, JACK, KING, SEVEN
from voice_host.games.tock.moves import movers
from voice_host.games.tock.position import StepKind
from voice_host.games.tock.threats import threats
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.lexer import ANYBODY, MARBLE_WORDS, Token, Word
from voice_host.host.tock.moves.requests import ANY_HOME, ANY_JUMP, OWN_START, STAY, THE_REST, MoveRequest, Part, Shed

_PLACE_WORDS = (Word.COLOUR, Word.HOME, Word.START)
_EXTRAS: dict[Word, Callable[[Part], Part]] = {
    Word.ENTER: lambda part: replace(part, kind=StepKind.ENTER),
    Word.SWAP: lambda part: replace(part, kind=StepKind.SWAP),
    Word.STAY: lambda part: replace(part, jump=STAY),
    Word.JUMP: lambda part: replace(part, jump=ANY_JUMP),
    Word.LAP: lambda part: replace(part, lap=True),
    Word.ALL: lambda part: replace(part, count=THE_REST),
}


def is_counting(tokens: Sequence[Token]) -> bool:
    """Somebody is counting spaces aloud."""
    return len(tokens) > 1 and all(token.word is Word.NUMBER for token in tokens)


class _Nonsense(Exception):
    pass


class MoveParser:
    """With a draft's card, the words go on with a move that is half built.

    With `loose`, a last marble named without its owner may be anybody's, as in "swap Alpha with Delta".
    Whoever names one owner would have named the other.
    """

    def __init__(self, tokens: Sequence[Token], hand: Hand, draft: MoveDraft, *, loose: bool = False) -> None:
        self.tokens = deque(tokens)
        self.position, self.card = hand.now(draft), draft.card
        self.movers = movers(self.position, hand.colour, draft.done)
        self.earlier: list[Part] = []
        self.part = Part()
        self.shed: Shed | None = None
        words = [token.word for token in tokens]
        self.loose = loose and Word.OWNER not in words and Word.VICTIM_S not in words
        jack = draft.card == JACK or Token(Word.CARD, JACK) in tokens
        self.swapping = Word.SWAP in words or jack
        marbles = sum(word in MARBLE_WORDS for word in words)
        shares = marbles > 1 and words.count(Word.NUMBER) == marbles and tokens[0] != Token(Word.NUMBER, SEVEN)
        if shares and draft.card is None and Word.CARD not in words and not self.swapping:
            self.card = SEVEN  # "Alpha three, Bravo four"

    def request(self) -> MoveRequest | None:
        """None if the words make no move."""
        try:
            while self.tokens:
                self._take(self.tokens.popleft())
        except _Nonsense:
            return None
        return MoveRequest(self.card, (*self.earlier, self.part), self.shed)

    def _next_is(self, *words: Word) -> bool:
        return bool(self.tokens) and self.tokens[0].word in words

    def _begin(self, part: Part) -> None:
        self.earlier.append(self.part)
        self.part = part

    def _take(self, token: Token) -> None:
        match token.word:
            case Word.CARD if self.card in (None, token.value):
                self.card = token.value
            case Word.NUMBER:
                self._number(token.value)
            case word if word in MARBLE_WORDS:
                self._marble(self._named(token, self._unnamed_owners()))
            case Word.VICTIM | Word.VICTIM_S:
                self._victim(token)
            case Word.OWNER if self.shed:  # "ditch Ben" is about no card
                raise _Nonsense
            case Word.OWNER | Word.COLOUR if self._next_is(*MARBLE_WORDS) and self.part.jump != ANY_JUMP:
                self._marble(self._named(self.tokens.popleft(), (token.value,)))
            case Word.OWNER:
                self._marble(marbles_of(token.value))
            case Word.ON | Word.TO if self._next_is(*_PLACE_WORDS):
                self._place(self.tokens.popleft(), token.word)
            case Word.COLOUR | Word.HOME | Word.START:
                self._place(token, None)
            case Word.DISCARD | Word.THROW_IN:
                self.shed = Shed(token.word.value)
            case Word.ON | Word.TO if self._next_is(Word.OWNER, *MARBLE_WORDS):
                pass
            case Word.ALL if self.part.marble and self.part.count and self.part.count < SEVEN and self.tokens:
                self._begin(Part(count=THE_REST))  # "three with Alpha, and the rest with Bravo"
            case word if word in _EXTRAS:
                self.part = _EXTRAS[word](self.part)
            case _:
                raise _Nonsense

    def _victim(self, token: Token) -> None:
        if token.value in self.movers:  # "take Ana's Alpha home"
            self.tokens.appendleft(Token(Word.OWNER, token.value))
            return
        if token.value == ANYBODY:
            others = (marble for marble in self.position.track.values() if colour_of(marble) not in self.movers)
            self.part = replace(self.part, victim=self.part.victim or frozenset(others))
            return
        is_named = token.word is Word.VICTIM_S and self._next_is(*MARBLE_WORDS)
        marbles = self._named(self.tokens.popleft(), (token.value,)) if is_named else marbles_of(token.value)
        self.part = replace(self.part, victim=frozenset(marbles))

    def _number(self, number: int) -> None:
        part = self.part
        wants_a_count = self.card is None or (self.card == SEVEN and part.count is None)
        if number == 2 and self._next_is(*_PLACE_WORDS) and not wants_a_count:
            self._place(self.tokens.popleft(), Word.TO)
        elif number == FOUR and self.card not in (None, FOUR, SEVEN) and self._next_is(*MARBLE_WORDS):
            pass  # "two for Charlie", as it is often written down
        elif self.card is None:
            if number > KING:
                raise _Nonsense
            self.card = number
            if number == JACK and not self.swapping:  # whoever says "eleven" wants no swap
                self.part = replace(self.part, count=JACK)
            if number == SEVEN and part.marble is not None:
                self.part = replace(self.part, count=SEVEN)
        elif part.count in (None, THE_REST):
            self.part = replace(self.part, count=number)
        else:
            self._begin(Part(count=number))

    def _unnamed_owners(self) -> tuple[int, ...]:
        is_last = not any(token.word in MARBLE_WORDS for token in self.tokens)
        return self.position.colours if self.loose and self.swapping and is_last else self.movers

    def _named(self, token: Token, colours: tuple[int, ...]) -> list[int]:
        if token.word is Word.MARBLE:
            return [colour * MARBLES_EACH + token.value for colour in colours]
        position = self.position
        if token.word is Word.THREATENED:
            return [marble for colour in colours for marble in threats(position, colour)]
        running = [marble for marble in position.track.values() if colour_of(marble) in colours]
        aim = position.board.size / 2 if token.word is Word.HALF_WAY else 0
        running.sort(key=lambda marble: abs(position.steps_left(marble) - aim))
        return running[-1:] if token.word is Word.LAST else running[:1]

    def _marble(self, meant: Iterable[int]) -> None:
        part, marbles = self.part, frozenset(meant)
        unfinished = part.other is None and part.count is None
        if part.marble is None or (unfinished and marbles <= part.marble):  # as in "Alpha, the one on Blue 5"
            self.part = replace(self.part, marble=marbles)
        elif self.swapping:
            other = marbles if part.other is None else marbles & part.other
            self.part = replace(part, other=other, kind=StepKind.SWAP)
        else:
            self._begin(Part(marbles))

    def _place(self, token: Token, preposition: Word | None) -> None:
        part, place = self.part, self._read_place(token)
        if token.word is Word.COLOUR and (part.jump == ANY_JUMP or (place is None and not self.swapping)):
            self.part = replace(self.part, jump=token.value)
            return
        if place is None:
            self._marble(marbles_of(token.value))
            return
        there = self._standing_on(place)
        ours = any(colour_of(marble) in self.movers for marble in there)
        begins_a_part = part.marble is None or (self.card == SEVEN and part.count is not None)
        if preposition is Word.ON or (
            preposition is None and ((there and self.swapping) or (ours and begins_a_part and place != ANY_HOME))
        ):
            self._marble(there)
        else:
            self.part = replace(self.part, destination=place)

    def _read_place(self, token: Token) -> int | None:
        """None for a colour with no number."""
        if token.word is Word.START:
            return OWN_START
        if not self._next_is(Word.NUMBER):
            return ANY_HOME if token.word is Word.HOME else None
        number = self.tokens.popleft().value
        if token.word is Word.COLOUR:
            return self.position.board.space(token.value, number)
        if number > HOME_SPACES:
            raise _Nonsense
        return HOME + number

    def _standing_on(self, place: int) -> list[int]:
        position = self.position
        if on_track(place):
            return [position.track[place]] if place in position.track else []
        ours = [marble for colour in self.movers for marble in marbles_of(colour)]
        if place == OWN_START:
            return [marble for marble in ours if position.on_own_start(marble)]
        wanted = range(HOME + 1, HOME + HOME_SPACES + 1) if place == ANY_HOME else [place]
        return [marble for marble in ours if position.places[marble] in wanted]
