"""Which words and answers a child of a given age can be expected to think of, and hints at their meaning."""

import math
from functools import cache, lru_cache

from voice_host.games.letters import Card
from voice_host.paths import LEXICON
from voice_host.words.categories import Category
from voice_host.words.dictionary import dictionary
from voice_host.words.forms import keys, other_numbers, without_article
from voice_host.words.lists import read_entries
from voice_host.words.offensive import is_grown_up, is_slur, is_swearing
from voice_host.words.text import spoken

GROWN_UP_AGE = 18
_FOLDER = LEXICON / "children"
_YOUNGEST_AGE = 4  # a younger child is offered the same words
_YEARS_TO_BUILD_ON_A_WORD = 2  # from "kick" to "kicked", and from "sea" and "lion" to "sea lion"
_USED_ZIPF = 3.0  # a rarer derivative, such as "foxed", seldom means what its stem does

# An unlisted word comes at this age if it is short and common, and later the longer or rarer it is.
_UNLISTED_AGE = 8
_SHORT_LETTERS, _YEARS_A_LETTER = 6, 0.5
_COMMON_ZIPF, _YEARS_A_ZIPF = 4.8, 2.5


def within_reach(text: str, age: int) -> bool:
    """`text` is a word, a phrase or a form of an answer."""
    return age_of(text) <= max(age, _YOUNGEST_AGE)


@lru_cache(maxsize=32768)
def age_of(text: str) -> int:
    """An estimate of the age by which most children know it."""
    words = spoken(without_article(text)).split()
    if not words or any(is_grown_up(word) or is_swearing(word) or is_slur(word) for word in words):
        return GROWN_UP_AGE
    listed = min((_ages_by_key()[key] for key in _shapes(words) if key in _ages_by_key()), default=0)
    if listed:
        # To know what a seat is, is not to know the car.
        return max(listed, _UNLISTED_AGE) if text.istitle() and clue(text) else listed
    if len(words) == 1:
        return min(max(_unlisted_age(words[0]), _UNLISTED_AGE if text.istitle() else 0), GROWN_UP_AGE)
    return min(max(max(map(age_of, words)) + _YEARS_TO_BUILD_ON_A_WORD, _UNLISTED_AGE), GROWN_UP_AGE)


def is_a_childs_word(word: str) -> bool:
    """Whether it is listed, just as it is, among those that children know."""
    return word in _ages()


def words_for(card: Card, age: int) -> list[str]:
    """The words within reach that fit. Those with a clue come first, then the easiest."""
    return [word for word, known_at in _fitting(card) if known_at <= max(age, _YOUNGEST_AGE)]


def answers_for(category: Category, age: int) -> list[str]:
    """The easiest form of each answer within reach. Those with a clue come first, then the easiest."""
    return [form for form, known_at in _easiest_forms(category) if known_at <= max(age, _YOUNGEST_AGE)]


def obvious_answers(category: Category) -> list[str]:
    """Those that a hint should be about. A list also holds far-fetched ones, such as "cat" among orange things."""
    return _obvious().get(category.id, [])


def letters_for(category: Category, age: int) -> frozenset[str]:
    """The lower-case letters that `answers_for` score."""
    return frozenset(spoken(without_article(form))[:1] for form in answers_for(category, age)) & category.letters


def clue(text: str) -> str | None:
    """A clause such as "it barks", which does not hold the word. A plural has its singular's."""
    words = spoken(without_article(text)).split()
    return next((_clues()[key] for key in _shapes(words) if key in _clues()), None) if words else None


def has_own_clue(word: str) -> bool:
    """And not only its singular's, which may lack a card's letters."""
    return word in _clues()


@lru_cache(maxsize=1024)
def _fitting(card: Card) -> list[tuple[str, int]]:
    listed = [word for word in _ages() if card.letters in word and card.fits(word) and word.isalpha()]
    return _in_order([word for word in dict.fromkeys([*dictionary().common(card), *listed]) if word in dictionary()])


@lru_cache(maxsize=64)
def _easiest_forms(category: Category) -> list[tuple[str, int]]:
    return _in_order([min(answer.forms, key=age_of) for answer in category.answers])


def _in_order(texts: list[str]) -> list[tuple[str, int]]:
    aged = [(text, age_of(text)) for text in dict.fromkeys(texts)]
    return sorted(aged, key=lambda pair: (pair[0] not in _clues(), pair[1]))


def _shapes(words: list[str]) -> list[str]:
    """The keys of the words as they are, then in the other number."""
    others = other_numbers(words)
    if len(words) == 1:  # only a true singular: "news" is not "new"
        stems = dictionary().stems(words[0]) if words[0].endswith("s") else ()
        others = (other for other in others if other[0] in stems)
    return [_key(shape) for shape in (words, *others)]


def _unlisted_age(word: str) -> int:
    zipf = dictionary().zipf(word)
    later = _YEARS_A_LETTER * max(len(word) - _SHORT_LETTERS, 0) + _YEARS_A_ZIPF * max(_COMMON_ZIPF - zipf, 0)
    stems = dictionary().stems(word) if zipf >= _USED_ZIPF else ()
    from_stems = [age + _YEARS_TO_BUILD_ON_A_WORD for stem in stems if (age := _ages_by_key().get(_key([stem])))]
    return min([_UNLISTED_AGE + math.floor(later), *from_stems])


def _key(words: list[str]) -> str:
    """The same for "colour" and "color", and for "sand castle" and "sandcastle"."""
    return keys(words)[1].removeprefix("~")


@cache
def _clued() -> list[tuple[int, str, str]]:
    lines = (line.partition(": ") for line in read_entries(_FOLDER / "clues.txt"))
    return [(int(head.split()[0]), head.split()[1], hint) for head, _, hint in lines]


@cache
def _clues() -> dict[str, str]:
    return {key: hint for _, word, hint in _clued() for key in (word, _key([word]))}


@cache
def _obvious() -> dict[str, list[str]]:
    lines = (line.split(": ") for line in read_entries(_FOLDER / "obvious-answers.txt"))
    return {category: answers.split(", ") for category, answers in lines}


@cache
def _ages() -> dict[str, int]:
    lines = (line.split(" ", 1) for line in read_entries(_FOLDER / "more-words.txt"))
    more = {text: int(age) for age, texts in lines for text in texts.split(", ")}
    return more | {word: age for age, word, _ in _clued()}


@cache
def _ages_by_key() -> dict[str, int]:
    return {_key(without_article(text).split()): age for text, age in sorted(_ages().items(), key=lambda p: -p[1])}
