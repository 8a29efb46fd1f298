"""The game, letter, card or marble that a line chooses."""

import re
from collections.abc import Collection, Sequence

from voice_host.understanding.quantities import number_at
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import conversation_words, listed, slot_words
from voice_host.words.text import spoken

ANY_GAME = "any"
_PLACES = {
    "first": 0,
    "number one": 0,
    "second": 1,
    "middle": 1,
    "number two": 1,
    "third": 2,
    "number three": 2,
    "last": -1,
}
_REFUSAL = re.compile(r"\b(not|but|instead of|rather than|bored of|enough of|sick of|no more)( the| that| a| my)? $")
_CARD_BY_STEPS = {11: "J", 12: "Q", 13: "K"} | {steps: str(steps) for steps in range(2, 11)}


def _chosen(line: str, phrases: dict[str, list[str]]) -> list[str]:
    """The keys whose phrases are said and not refused, in the order said. The longest phrase has first claim."""
    owners = {phrase: key for key, forms in phrases.items() for phrase in forms}
    pattern = "|".join(map(re.escape, sorted(owners, key=len, reverse=True)))
    matches = re.finditer(rf"\b(?:{pattern})\b", line)
    return [owners[match[0]] for match in matches if not _REFUSAL.search(line[: match.start()])]


def games_in(text: str) -> tuple[str, ...]:
    """The keys of those that it names."""
    return tuple(dict.fromkeys(game for game in _chosen(spoken(text), slot_words()["games"]) if game != ANY_GAME))


def game_in(text: str, offered: Sequence[str] = ()) -> str | None:
    """A game's key or `ANY_GAME`. `offered` is the order in which games were just read out, for "the second one"."""
    if games := games_in(text):
        return games[0]
    if (place := place_in(text, len(offered))) is not None:
        return offered[place]
    return ANY_GAME if _chosen(spoken(text), slot_words()["games"]) else None


def place_in(text: str, count: int) -> int | None:
    """The index of "the second one" among so many things that were read out."""
    places = (place for phrase, place in _PLACES.items() if has_phrase(spoken(text), [phrase]))
    return next((place % count for place in places if count and place < count), None)


def letter_in(text: str, *, by_initial: bool = True) -> str | None:
    """A capital letter, from "Q", "I'll take the cue", "Q for queen" or, `by_initial`, "queen".

    The word outranks the letter.
    """
    line = re.sub(r"( (please|thanks|then|i think))+$", "", spoken(text))
    names = {letter: [letter, *slot_words()["letters"].get(letter, ())] for letter in "abcdefghijklmnopqrstuvwxyz"}
    every_name = {name for forms in names.values() for name in forms}
    for match in re.finditer(r"(\w+) (?:for|as in|like in|like) (?=([a-z]\w\w+))", line):
        if match[1] in every_name and match[2] not in listed("grammar"):
            return match[2][0].upper()
    # "I", "a" and "you" are letters only where a sentence could not use them.
    plain_letters = {
        key: [
            name
            for name in forms
            if name not in listed("grammar") and (len(name) == 1 or name not in conversation_words() or key in "xz")
        ]
        for key, forms in names.items()
    }
    if said := _chosen(line, plain_letters):
        return said[-1].upper()
    for letter, forms in reversed(names.items()):  # "double you" before "you"
        if any(re.search(rf"\b{name}$|\b(the|letter) {name}\b|^{name} for\b", line) for name in forms):
            return letter.upper()
    if not by_initial:
        return None
    rest = [word for word in line.split() if word not in listed("grammar")]
    rest = rest if len(rest) == 1 else [word for word in rest if word not in conversation_words()]
    return rest[0][0].upper() if len(rest) == 1 and "a" <= rest[0][0] <= "z" else None


def marble_in(text: str) -> str | None:
    return next(iter(_chosen(spoken(text), slot_words()["marbles"])), None)


def card_in(text: str, held: Collection[str] = ()) -> str | None:
    """A, 2 to 10, J, Q or K: named, or shown by the move, as a swap shows a Jack. `held` settles doubts."""
    line = spoken(text)
    if faces := _chosen(line, slot_words()["cards"]):
        return faces[0]
    words = line.split()
    steps = [
        number[0]
        for at in range(len(words))
        if (number := number_at(words, at))
        and not (at and words[at - 1] in listed("colours"))
        and not _REFUSAL.search(" ".join([*words[:at], ""]))
    ]
    if 7 in steps or (len(steps) > 1 and sum(steps) == 7 and len(_chosen(line, slot_words()["marbles"])) > 1):
        return "7"
    counted = [_CARD_BY_STEPS[count] for count in steps if count in _CARD_BY_STEPS]
    shown = [card for card, moves in slot_words()["moves"].items() if has_phrase(line, moves)]
    if counted:
        return "7" if "7" in shown else next((card for card in counted if card in held), counted[0])
    possible = [card for card in shown if not held or card in held]
    return possible[0] if len(possible) == 1 else None
