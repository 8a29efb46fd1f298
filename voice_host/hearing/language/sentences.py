"""A model of what people say to a games host, counted from the lines in `lexicon/intents/`.

Chances are natural logs.
"""

import itertools
import math
import sys
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from voice_host.hearing.language.trigrams import EDGE, START, History, Trigrams, everyday_prior
from voice_host.hearing.messages import Expectation
from voice_host.paths import LEXICON
from voice_host.words.dictionary import dictionary
from voice_host.words.lists import rarer_names, read_entries
from voice_host.words.text import spoken

NAME, PLAYER, ANY_WORD, PREFIX, LETTER = "NAME", "PLAYER", "WORD", "PREFIX", "LETTER"
RUN_ON = 0.3  # the chance that another sentence follows in the same breath
PREFIX_SHARE, ASIDE_SHARE = 0.25, 0.1  # of sentences
PLAYER_SHARE, POSSESSIVE_SHARE, RELATIVE_SHARE = 0.4, 0.1, 0.15  # of names
# While the table says who plays:
NAMING_SHARE = 0.7  # of each word's chance comes from the lines that give names
BARE_NAME_SHARE = 0.5  # of those lines
MISHEARD_SHARE = 0.3  # of the mentions of a player are by some other name
NAME_LETTERS = range(3, 8)
NAME_BONUS = 4.0  # Whisper seldom thinks of a name
RARER_SHARE, UNLISTED_SHARE = 0.2, 0.00002  # of names: the second is for each word that may be one
COMMONEST_ANSWER_ZIPF = 4.5
ANSWER_LIFT = 1.5  # answers are drawn from the rarer words alone
SELDOM_ENDS = 0.05  # true of half of the lines of bench.understanding if they are cut short, and one in twenty if not
_SAME_SLOTS = {"PHRASE": ANY_WORD}


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads((LEXICON / "hearing" / "sentences.toml").read_text("utf-8"))


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(_lexicon()["words"][key].split())


def is_negated(text: str) -> bool:
    return not _listed("negations").isdisjoint(text.split())


def calls(prefix: str) -> tuple[str, ...]:
    """The ways of calling the host, the usual one first."""
    return (prefix, *(short for short in sorted(_listed("short_prefixes")) if prefix.startswith(short)))


def prompt_for(expectation: Expectation) -> str:
    template: str = _lexicon()["prompts"]["moves" if expectation.tokens else "usual"]
    return template.format(prefix=expectation.prefix.title(), names=", ".join(expectation.names).title() or "then")


def _sentences(labels: Collection[str] = ()) -> Iterator[list[str]]:
    """All, or those with one of these labels."""
    games, label = itertools.cycle(_lexicon()["texts"]["GAME"]), ""
    for path in sorted((LEXICON / "intents").glob("*.txt")):
        for line in read_entries(path):
            if line.startswith("["):
                label = line.strip("[]")
            elif not labels or label in labels:
                words = (next(games) if word == "GAME" else word for word in line.split())
                yield [sys.intern(token) for word in words for token in _tokens(word)]


def _tokens(word: str) -> list[str]:
    slot = word.partition("'")[0]
    return [_SAME_SLOTS.get(slot, slot)] if slot.isupper() and len(slot) > 2 else spoken(word).split()


@cache
def trigrams() -> Trigrams:
    return Trigrams(_with_calls_and_asides([*map(_any_name, line)] for line in _sentences()))


def _any_name(token: str) -> str:
    return NAME if token == PLAYER else token


@cache
def _naming_trigrams() -> Trigrams:
    naming = _lexicon()["naming"]
    lines = list(_sentences(naming["labels"]))
    lines += [[*opening.split(), *[LETTER] * count] for opening in naming["spellings"] for count in NAME_LETTERS]
    return Trigrams([*lines, *[[NAME]] * round(BARE_NAME_SHARE / (1 - BARE_NAME_SHARE) * len(lines))])


def _with_calls_and_asides(lines: Iterable[list[str]]) -> Iterator[list[str]]:
    """One at a time, since the memory of a list of them all is not wholly given back."""
    count, asides = 0, sorted(_listed("asides"))
    for line in lines:
        count += 1
        yield line
    yield from [[PREFIX]] * round(PREFIX_SHARE * count)
    yield from [[aside] for aside in asides] * round(ASIDE_SHARE * count / len(asides))


class SentenceModel:
    """The trigrams, with the slots filled for this table."""

    def __init__(
        self, prefix: str, names: tuple[str, ...], *, naming: bool = False, seated: tuple[str, ...] = ()
    ) -> None:
        self._trigrams, self._naming = trigrams(), _naming_trigrams() if naming else None
        self._slots: dict[str, dict[str, float]] = defaultdict(dict)  # for each word, its share of each slot
        for slot, words in _lexicon()["slots"].items():
            self._fill(slot, words.split(), 1.0)
        others_share = RARER_SHARE if naming else PLAYER_SHARE + POSSESSIVE_SHARE
        self._fill(NAME, dictionary().first_names, 1 - others_share - RELATIVE_SHARE)
        self._fill(NAME, sorted(rarer_names()) if naming else (), RARER_SHARE)
        self._fill(NAME, sorted(_listed("relatives")), RELATIVE_SHARE)
        self._fill(NAME, [word for name in names for word in name.split()], PLAYER_SHARE)
        self._fill(NAME, [f"{name.split()[-1]}s" for name in names if name.split()], POSSESSIVE_SHARE)
        for shares in self._slots.values() if naming else ():
            shares |= {PLAYER: MISHEARD_SHARE * shares[NAME]} if NAME in shares else {}
        self._fill(PLAYER, [word for name in seated for word in name.split()], 1 - MISHEARD_SHARE)
        self._fill(PREFIX, [word for call in calls(prefix) for word in call.split()], 1.0)
        # A game's name is searched for whole, or a search would drop it at its first faint word.
        self.words = list(dict.fromkeys([*self._trigrams.words, *self._slots, *_lexicon()["texts"]["GAME"]]))
        self.step = lru_cache(maxsize=20000)(self._steps)

    def _fill(self, slot: str, words: Iterable[str], share: float) -> None:
        for word in (words := list(words)):
            self._slots[word][slot] = self._slots[word].get(slot, 0) + share / len(words)

    def alone(self, word: str) -> float:
        """Of the word, with no context or at the start, whichever is higher."""
        return max(self._steps(history, word)[0] for history in (START, ("", "")))

    def end(self, history: History) -> float:
        return math.log(self._chance(history, EDGE) + 1e-9)

    def score(self, text: str) -> float:
        total, history = self.step(START, text)
        return total + self.end(history)

    def breaks_off(self, text: str) -> bool:
        """Whether sentences seldom end so, as with "can we add"."""
        first, last = map(_any_name, self.step(START, text)[1])
        history = first, last
        is_a_pair = len(text.split()) == len(history)  # "I think" ends many a sentence, but opens more
        end = self._trigrams.chance_of_standing_alone(history) if is_a_pair else self._trigrams.chance(history, EDGE)
        return end < SELDOM_ENDS

    def _chance(self, context: History, token: str) -> float:
        if not self._naming:
            return self._trigrams.chance(context, token)
        usual = self._trigrams.chance(tuple(map(_any_name, context)), token)
        return (1 - NAMING_SHARE) * usual + NAMING_SHARE * self._naming.chance(context, token)

    def _steps(self, history: History, words: str) -> tuple[float, History]:
        total = 0.0
        for word in words.split():
            chance, history = self._step(history, word)
            total += chance
        return total, history

    def _step(self, history: History, word: str) -> tuple[float, History]:
        """The chance of the word, and the history after it on its likeliest reading."""
        chance = self._chance
        as_answer = math.exp(min(everyday_prior(word), (COMMONEST_ANSWER_ZIPF - 9) * math.log(10)) + ANSWER_LIFT)
        as_a_name = {NAME: UNLISTED_SHARE} if self._naming and not dictionary().is_everyday(word) else {}
        shares = {word: 1.0, ANY_WORD: as_answer, **as_a_name, **self._slots.get(word, {})}
        starts = {history: 1.0} | ({} if history == START else {START: RUN_ON * chance(history, EDGE)})
        ways = [
            (before * share * chance(context, token), (context[1], token))
            for context, before in starts.items()
            for token, share in shares.items()
        ]
        is_a_name = as_a_name and NAME in self._slots.get(word, {})
        return math.log(sum(each for each, _ in ways) + 1e-30) + NAME_BONUS * bool(is_a_name), max(ways)[1]


def sentence_model(expectation: Expectation) -> SentenceModel:
    return _kept_model(expectation.prefix, expectation.names, naming=expectation.naming, seated=expectation.seated)


_kept_model = lru_cache(maxsize=2)(SentenceModel)
