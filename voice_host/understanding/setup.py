"""Several answers to set-up in one breath: "the bomb one, with Mum, Dad and Ellie, she's six"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from voice_host.understanding.ages import ADULT_AGE, ages_in
from voice_host.understanding.choices import game_in
from voice_host.understanding.clauses import last_clause
from voice_host.understanding.names import as_corrected, mentions
from voice_host.understanding.quantities import MOST_ROUNDS, rounds_in
from voice_host.understanding.sides import Sides, sides_in
from voice_host.understanding.tokens import has_phrase, written_words
from voice_host.understanding.vocabulary import (
    conversation_words,
    first_names,
    is_negated,
    is_ordinary,
    listed,
    slot_words,
)
from voice_host.words.text import plain

_MOST_WORDS_IN_A_NAME = 3


@dataclass(frozen=True)
class SetupAnswers:
    """None and empty both mean that the line does not say."""

    game: str | None = None
    names: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    children: tuple[str, ...] | None = None  # () after "no kids"
    ages: dict[str, int] = field(default_factory=dict)
    no_lesson: bool = False
    done: bool = False
    quick: bool = False
    rounds: int | None = None
    full: bool = False
    no_clock: bool = False
    sides: Sides | None = None  # () for teams of any kind
    wants_lesson: bool = False
    introduced: bool = False  # the names follow "with", so even one of them is a player


def setup_answers_in(text: str, players: Sequence[str] = ()) -> SetupAnswers:
    """For a line already understood as choosing a game or giving names."""
    line, cues = plain(text), slot_words()["setup"]
    titles = "|".join(
        phrase.replace(" ", r"[\s-]+")
        for phrases in slot_words()["games"].values()
        for phrase in phrases
        if " " in phrase or phrase.startswith(("super", "ti"))
    )
    people = re.sub(rf"\b({titles}|tock|atoz|abc|ludo)\b", ",", as_corrected(text, players), flags=re.IGNORECASE)
    everybody = mentions(people, players)
    named = [mention for mention in everybody if not (mention.denied or mention.absent)]
    names = tuple(dict.fromkeys(mention.name for mention in named))
    ages = ages_in(people, players)
    young = {name for name, age in ages.items() if age < ADULT_AGE}
    words = [word.plain for word in written_words(people)]
    for mention in named:
        after = words[mention.last : mention.last + 4]
        if after[:1] in (["is"], ["shes"], ["hes"], ["whos"]) and listed("child_words") & set(after):
            young |= set() if listed("negations") & set(after) else {mention.name}
    children = tuple(name for name in names if name in young)
    sides = sides_in(people, players)
    rounds, _ = rounds_in(text) or (0, False)
    is_counted = 1 < rounds <= MOST_ROUNDS and not is_negated(plain(last_clause(text)))
    return SetupAnswers(
        game=game_in(text),
        names=names,
        absent=tuple(mention.name for mention in everybody if mention.absent),
        children=children if children or (has_phrase(line, cues["no_children"]) and not sides) else None,
        ages=ages,
        no_lesson=has_phrase(line, cues["no_lesson"]),
        done=has_phrase(line, cues["done"]),
        quick=is_counted or _wishes_for(line, cues["quick"]),
        rounds=rounds if is_counted else None,
        full=_wishes_for(line, cues["full"]),
        no_clock=_wishes_for(line, cues["no_clock"]),
        sides=sides or (() if _wishes_for(line, cues["teams"]) else None),
        wants_lesson=_wishes_for(line, cues["lesson"]),
        introduced=any(words[max(0, mention.first - 1)] == "with" for mention in named),
    )


def _wishes_for(line: str, phrases: Sequence[str]) -> bool:
    """False of "not a quick one", and of "a quick lesson"."""
    wish = rf"\b(?:{'|'.join(phrases)})\b(?! (lesson|question))"
    refusal = r"\b(not|dont|dont want|dont need( you)?( to)?|no need to)( a| the)? $"
    return any(not re.search(refusal, line[: match.start()]) for match in re.finditer(wish, line))


def opens_with_no(text: str) -> bool:
    return not listed("negations").isdisjoint(plain(text).split()[:1])


def bare_names(text: str) -> tuple[str, ...]:
    """The names of a line that holds nothing else, as written, however odd: "Big Bird, R2D2 and de Souza"."""
    names = tuple(filter(None, (part.strip().rstrip(".") for part in re.split("[,;&]| and ", text))))
    return names if all(map(_could_be_a_name, names)) else ()


def _could_be_a_name(text: str) -> bool:
    words = written_words(text)
    if len(words) > _MOST_WORDS_IN_A_NAME or text.endswith("?") or any(w.plain in listed("grammar") for w in words):
        return False
    if sum(word.plain in first_names() for word in words) == _MOST_WORDS_IN_A_NAME:  # a list with no commas
        return False
    if not words or any(map(str.isdigit, text)):
        return not text[:1].isdigit()
    personal = first_names() | listed("relatives") | listed("titles")
    first, *rest = words
    if first.plain not in personal and first.plain in conversation_words():
        return False
    return not rest or all(w.text[0].isupper() or w.plain in personal or not is_ordinary(w.plain) for w in words)
