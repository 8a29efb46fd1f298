"""How a text sounds, in ARPAbet: from the dictionary, else as guessed by eSpeak NG and from its parts and letters."""

import itertools
import re
from collections.abc import Iterator
from functools import cache, lru_cache

from voice_host.hearing.pronunciation.espeak import espeak_sounds
from voice_host.paths import LEXICON
from voice_host.words.dictionary import dictionary
from voice_host.words.lists import read_rules
from voice_host.words.text import spoken

MOST_PRONUNCIATIONS = 4
SHORTEST_PART = 3  # letters, of a compound
COMMON_PART_ZIPF = 3.0
LONGEST_WORD = 30  # letters
_MOST_GUESSED = 100

_ENDINGS = {"s": "Z", "ing": "IH NG", "er": "ER", "ed": "D", "y": "IY", "ie": "IY"}
_PREFIXES = {"un": "AH N", "re": "R IY", "e": "IY"}

Pronunciation = tuple[str, ...]  # one string of phones a word


def pronunciations(text: str) -> tuple[Pronunciation, ...]:
    """The likeliest few. There are none for a text in another script."""
    words = spoken(text).split()
    spelt = any(
        len(word) == 1 and word not in "ai" and _more_sounds(word) for word in words
    )  # then "a" is a letter: "A to Z"
    ways = [_more_sounds(word) if spelt and word == "a" else word_sounds(word) for word in words]
    if not ways or not all(ways):
        return ()
    usual = tuple(sounds[0] for sounds in ways)
    others = ((*usual[:at], other, *usual[at + 1 :]) for at, sounds in enumerate(ways) for other in sounds[1:])
    return (usual, *itertools.islice(others, MOST_PRONUNCIATIONS - 1))


def answer_sounds(answers: tuple[str, ...]) -> Iterator[tuple[str, Pronunciation]]:
    """Guessing a pronunciation is slow, so it is done only for the likeliest answers that need it."""
    guesses = 0
    for answer in answers:
        if sounds := dictionary().sounds(answer):
            yield from ((answer, (sound,)) for sound in sounds)
        elif guesses < _MOST_GUESSED or (guesses < 2 * _MOST_GUESSED and answer not in dictionary()):
            guesses += 1
            yield from ((answer, words) for words in pronunciations(answer))


@lru_cache(maxsize=16384)
def word_sounds(word: str) -> tuple[str, ...]:
    sounds = dictionary().sounds(word) + _more_sounds(word) or guessed_sounds(word[:LONGEST_WORD])
    sounds += _listed_sounds("name-sounds", word)
    # Texts have lost their apostrophes: "anas" may be "Ana's".
    if word.endswith(("as", "es", "is", "os")) and len(word) > 3:
        sounds += tuple(f"{sound} Z" for sound in dictionary().sounds(word[:-1])[:1])
    return tuple(dict.fromkeys(sounds))


def _more_sounds(word: str) -> tuple[str, ...]:
    return _listed_sounds("more-sounds", word)


def _listed_sounds(name: str, word: str) -> tuple[str, ...]:
    return tuple(filter(None, read_rules(LEXICON / "hearing" / f"{name}.txt").get(word, "").split("|")))


def guessed_sounds(word: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, [espeak_sounds(word), *sounds_by_rule(word)])))


def sounds_by_rule(word: str) -> list[str]:
    return [_from_parts(word), _from_letters(word, 0), _from_letters(word, -1)]


def _from_parts(word: str) -> str:
    """A compound such as "pickleball", of which at least one part is known."""
    for ending, sound in _ENDINGS.items():
        if word.endswith(ending) and (stem := dictionary().sounds(word.removesuffix(ending))):
            hard = sound == "Z" and stem[0].split()[-1] in ("P", "T", "K", "F", "TH")
            return f"{stem[0]} {'S' if hard else sound}"
    for prefix, sound in _PREFIXES.items():
        if word.startswith(prefix) and len(word) > 5 and (stem := dictionary().sounds(word.removeprefix(prefix))):
            return f"{sound} {stem[0]}"
    splits = [(word[:at], word[at:]) for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)]
    best = max(splits, key=lambda parts: sum(map(_worth, parts)), default=())
    if sum(map(_worth, best)) <= SHORTEST_PART:
        return ""
    return " ".join(dictionary().sounds(part)[0] if _worth(part) else _from_letters(part, 0) for part in best).strip()


def _worth(part: str) -> int:
    """Short rare entries are mostly abbreviations, whose sounds would mislead."""
    trusted = len(part) > SHORTEST_PART + 1 or dictionary().zipf(part) >= COMMON_PART_ZIPF
    return len(part) if trusted and dictionary().sounds(part) else 0


def _from_letters(word: str, reading: int) -> str:
    sounds, at = [], 0
    while at < len(word):
        for pattern, readings in _letter_rules():
            if match := pattern.match(word, at):
                sounds += readings[reading].split()
                at = match.end()
                break
        else:
            at += 1
    return " ".join(sounds)


@cache
def _letter_rules() -> list[tuple[re.Pattern[str], list[str]]]:
    classes = str.maketrans({"C": "[b-df-hj-np-tv-z]", "V": "[aeiouy]"})
    rules = read_rules(LEXICON / "hearing" / "letter-sounds.txt")
    return [(re.compile(pattern.translate(classes)), sounds.split("|")) for pattern, sounds in rules.items()]
