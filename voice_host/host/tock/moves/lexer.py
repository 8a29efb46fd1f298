"""The words from which moves are made. The recogniser and the parser share them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, reduce

from voice_host.host.phrasebook import phrases
from voice_host.host.plan import comparable
from voice_host.host.tock.names import BOOK, NAMED_CARDS, NUMBERS, text
from voice_host.host.tock.wording import Wording
from voice_host.understanding.corrections import versions
from voice_host.understanding.names import short_names


class Word(StrEnum):
    """From ENTER on, each is a key of [move_words] or [rarer_move_words] in the phrasebook."""

    NUMBER = "number"
    CARD = "card"
    MARBLE = "marble"
    OWNER = "owner"
    COLOUR = "colour"
    VICTIM = "victim"  # "take Ben"
    VICTIM_S = "victim_s"  # "take Ben's"
    ENTER = "enter"
    SWAP = "swap"
    JUMP = "jump"
    STAY = "stay"
    LAP = "lap"
    ALL = "all"
    LEAD = "lead"
    LAST = "last"
    HALF_WAY = "half_way"
    THREATENED = "threatened"
    HOME = "home"
    START = "start"
    ON = "on"
    TO = "to"
    DISCARD = "discard"
    THROW_IN = "throw_in"
    WHAT_IF = "what_if"
    NEAR = "near"
    JOINER = "joiner"
    FILLER = "filler"  # may be typed, but is too slight to listen for


@dataclass(frozen=True)
class Token:
    word: Word
    value: int = 0


MARBLE_WORDS = (Word.MARBLE, Word.LEAD, Word.LAST, Word.HALF_WAY, Word.THREATENED)
CAPTURES = (Word.VICTIM, Word.VICTIM_S)
ANYBODY = -1  # the colour of the victim in "take him"
FEWEST_STEPS_COUNTED = 3
_DISTANCE = re.compile(rf"\b(?:{'|'.join(NUMBERS[1:])})(?: steps| spaces)?(?: away)? from home\b")
_SPLIT_VERB = re.compile(r"\b(throw|chuck|toss)((?: \w+){1,3}?) (away|out)\b")  # "throw the Jack away"


def without_captures(tokens: Sequence[Token]) -> list[Token]:
    """For where "take Ben's" only says whose."""
    named = (token for token in tokens if token.value != ANYBODY)
    return [Token(Word.OWNER, token.value) if token.word in CAPTURES else token for token in named]


def lexer_for(wording: Wording) -> "MoveLexer":
    players = tuple((player.name, wording.game.colour(seat)) for seat, player in enumerate(wording.game.players))
    return _kept_lexer(players, wording.colours, wording.marbles)


class MoveLexer:
    def __init__(self, players: Sequence[tuple[str, int]], colour_names: Sequence[str], marbles: Sequence[str]) -> None:
        """Each player comes with the colour that they move."""
        self._meanings: dict[str, Token] = {}
        # The game's own words come last and so win: a player called Jack is still "Jack's".
        colours = dict(players)
        names = {word: colours[name] for word, name in short_names(list(colours)).items()} | colours
        for name, colour in names.items():
            self._add(Word.OWNER, colour, name, text("possessive", name=name))
        for colour, name in enumerate(colour_names):
            self._add(Word.OWNER, colour, text("possessive", name=name))
            self._add(Word.COLOUR, colour, name)
        for index, name in enumerate(marbles):
            self._add(Word.MARBLE, index, name)
        for number, name in enumerate(NUMBERS[1:], 1):
            self._add(Word.NUMBER, number, name)
        for card, name in NAMED_CARDS.items():
            self._add(Word.CARD, card, name)
        for key, templates in BOOK.section("move_words").items():
            self._add(Word(key), 0, *phrases(templates))
        teasing = [way for name in names for way in BOOK.hear("teasing", name=name)]
        self._add(Word.JOINER, 0, *(way for name in names for way in BOOK.hear("apology", name=name)))
        self._teasing = re.compile(rf"^(?:oh )?(?:{_any_of(teasing)}) ")
        self._listened_for = dict(self._meanings)
        for key, templates in BOOK.section("rarer_move_words").items():
            self._add(Word(key), 0, *(way for way in phrases(templates) if way not in self._meanings))
        self._add_initials()
        for card, name in (dict(enumerate(NUMBERS[2:11], 2)) | NAMED_CARDS).items():
            self._add(Word.CARD, card, *BOOK.hear("one_of_the_hand", card=name))
        for whom in BOOK.hear("anybody"):
            ways = BOOK.hear("capturing", whom=whom)
            self._add(Word.VICTIM, ANYBODY, *(way for way in ways if way not in self._meanings))
        for name, colour in names.items():
            whose = text("possessive", name=name)
            if self._meanings.get(comparable(name)) == Token(Word.OWNER, colour):  # "take Jack" is the card
                self._add(Word.VICTIM, colour, *BOOK.hear("capturing", whom=name))
            self._add(Word.VICTIM, colour, *BOOK.hear("capturing", whom=f"{whose} marble"))
            self._add(Word.VICTIM_S, colour, *BOOK.hear("capturing_one", whose=whose))
        self._pattern = re.compile(rf"(?:{_any_of(self._meanings)})(?!\S)|\S+")  # a known phrase, or else one word
        self._colours = colour_names
        kinds = (Word.CARD, Word.NUMBER, *MARBLE_WORDS)
        named = _any_of(words for words, token in self._meanings.items() if token.word in kinds)
        self._ruled_out = re.compile(rf"\b(?:{_any_of(BOOK.hear('ruling_out'))}) ({named})(?!\S)")

    def _add(self, word: Word, value: int, *texts: str) -> None:
        self._meanings |= dict.fromkeys(map(comparable, texts), Token(word, value))

    def _add_initials(self) -> None:
        """For "the J" and "B". "A" is a word."""
        named = {name: token for name, token in self._meanings.items() if token.word in (Word.MARBLE, Word.CARD)}
        counts = Counter(name[:1] for name in named)
        self._meanings = {name[:1]: token for name, token in named.items() if counts[name[:1]] == 1} | self._meanings

    def tokens(self) -> tuple[str, ...]:
        """What to listen for. "To" sounds like "two", so it comes only with the place that follows it."""
        left_out = (Word.FILLER, Word.TO)
        alone = (words for words, token in self._listened_for.items() if token.word not in left_out and words.isascii())
        to_colours = (phrase for colour in self._colours for phrase in BOOK.hear("to_colour", colour=colour))
        return (*alone, *to_colours, *BOOK.hear("to_own_place"))

    def read(self, said: str, *, skimming: bool = False) -> list[Token] | None:
        """None if any word is no part of a move, unless it is `skimming` for those that are."""
        *earlier, last = versions(self._teasing.sub("", comparable(said)))
        tokens = self._read(last, skimming=skimming)
        if tokens is None or not earlier:
            return tokens
        before = reduce(_put_right, (self._read(each, skimming=True) or [] for each in earlier))
        return _put_right(before, tokens)

    def ruled_out(self, said: str) -> list[Token]:
        """The marble in "anything but Alpha", or such a card."""
        return [self._meanings[words] for words in self._ruled_out.findall(comparable(said))]

    def passes_over(self, said: str) -> bool:
        """Whether skimming leaves out a word of a move."""
        return bool(self.ruled_out(said) or _DISTANCE.search(comparable(said)))

    def _read(self, said: str, *, skimming: bool) -> list[Token] | None:
        line = _SPLIT_VERB.sub(r"\1 \3\2", comparable(said))
        line = _DISTANCE.sub("", self._ruled_out.sub("", line)) if skimming else line
        tokens = [self._meanings.get(words) for words in self._pattern.findall(line)]
        if None in tokens and not skimming:
            return None
        return _without_counting([token for token in tokens if token and token.word not in (Word.JOINER, Word.FILLER)])


_kept_lexer = lru_cache(maxsize=2)(MoveLexer)  # one is wanted at every turn


def _any_of(ways: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(ways, key=len, reverse=True)))


def _without_counting(tokens: list[Token]) -> list[Token]:
    """A move, less the "one, two, three" that its player goes on with."""
    steps = tokens[-1].value if tokens else 0
    counted = [Token(Word.NUMBER, step) for step in range(1, steps + 1)]
    return tokens[:-steps] if FEWEST_STEPS_COUNTED <= steps < len(tokens) and tokens[-steps:] == counted else tokens


def _put_right(before: list[Token], after: list[Token]) -> list[Token]:
    """A lone card or marble takes the place of the last one that was named. Anything more is the whole move."""
    for kind in ((Word.CARD, Word.NUMBER), MARBLE_WORDS):
        places = [at for at, token in enumerate(before) if token.word in kind]
        if len(after) == 1 and after[0].word in kind:
            return [*before[: places[-1]], *after, *before[places[-1] + 1 :]] if places else [*before, *after]
    return after
