"""The harmless ways in which one answer varies: articles, plurals, spacing, spelling and surnames."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from voice_host.words.lists import read_list
from voice_host.words.sayings import cardinal_of
from voice_host.words.suffixes import possible_stems, with_suffix
from voice_host.words.text import plain

# The A of "A A Milne" and "A to Z" is no article.
_ARTICLE = re.compile(r"^(?:a(?!\s+(?:[a-z](?![\w'’-])|and\b|to\b|&))|an|the)\s+(?=\W*\w)", re.IGNORECASE)
_AFTER_A_NAME = re.compile(r",?\s+(?:(?:the|of)\s.*|[JS]n?r\.?|Junior|Senior|[IVX]+)$")
_JUNIOR = re.compile(r",?\s+(?:[JS]n?r\.?|Junior|Senior)$")
_ASPIRATE = re.compile(r"(?<=[bdgjkt])h")
_DOUBLED = re.compile(r"(ch|.)\1+")
_ALIKE = str.maketrans("wzqy", "vjki")
_ODD_PLURALS = (
    ("child", "children"),
    ("foot", "feet"),
    ("goose", "geese"),
    ("louse", "lice"),
    ("man", "men"),
    ("mouse", "mice"),
    ("ox", "oxen"),
    ("person", "people"),
    ("tooth", "teeth"),
    ("cactus", "cacti"),
    ("fungus", "fungi"),
    ("octopus", "octopi"),
    ("hippopotamus", "hippopotami"),
    ("bacterium", "bacteria"),
    ("larva", "larvae"),
    ("vertebra", "vertebrae"),
    ("penny", "pence"),
    ("eau", "eaux"),
    ("chilli", "chillies"),
    ("chili", "chilies"),
)
_ODD_ENDINGS = tuple(ending for pair in _ODD_PLURALS for ending in pair)


def without_article(form: str) -> str:
    return _ARTICLE.sub("", form)


def keys(words: Sequence[str]) -> tuple[str, str]:
    """Both join "ice cream" and "icecream". The second also joins "colour" and "color"."""
    usual = _usual_spellings()
    return "".join(words), "~" + "".join([usual.get(word, word) for word in words])


@cache
def _usual_spellings() -> dict[str, str]:
    groups = map(str.split, read_list("built/spellings"))
    return {word: group[-1] for group in groups for word in group[:-1]}


def romanised(words: Sequence[str]) -> str:
    """The same for the usual ways to spell a word from another script: "laddu" and "ladoos", "dal" and "dhaal"."""
    text = "".join(words)
    rest = text[1:].removesuffix("s").replace("oo", "u").replace("ee", "i").translate(_ALIKE)
    return _DOUBLED.sub(lambda run: run[1], _ASPIRATE.sub("", text[:1] + rest))  # the first letter scores, so it stays


def other_numbers(words: list[str]) -> Iterator[list[str]]:
    """Plurals of a singular and singulars of a plural, "birds of paradise" included. Some are not words."""
    heads = [at - 1 for at, word in enumerate(words) if at and word in ("of", "in", "and")][:1]
    for at in (len(words) - 1, *heads):
        for other in _other_numbers(words[at]):
            yield [*words[:at], other, *words[at + 1 :]]


def _other_numbers(word: str) -> Iterator[str]:
    yield from with_suffix(word, "s")
    if word.endswith("s"):
        yield from (stem for stem, _ in possible_stems(word) if len(stem) > 2 or stem == "ox")
    if not word.endswith(_ODD_ENDINGS):
        return
    for singular, plural in _ODD_PLURALS:
        if word.endswith(singular):
            yield word.removesuffix(singular) + plural
        elif word.endswith(plural) and plural != "lice":  # a slice is no "slouse"
            yield word.removesuffix(plural) + singular
    if word == "lice":
        yield "louse"


def other_links(words: list[str]) -> Iterator[list[str]]:
    """Small words come and go: "rock n roll", "hundred and one", "Winnie Pooh", "Henry eight"."""
    if "and" in words or "n" in words:
        for link in ("and", "n", ""):
            yield [link if word in ("and", "n") else word for word in words]
    if words[:2] in (["one", "hundred"], ["one", "thousand"]):
        yield words[1:]
    if words[0] in ("hundred", "thousand"):
        yield ["one", *words]
    if "the" in words:
        yield [word for word in words if word != "the"]
    if words[-2:-1] == ["the"] and (cardinal := cardinal_of(words[-1])):
        yield [*words[:-2], cardinal]


def is_action(forms: Sequence[str]) -> bool:
    """Whether an answer is listed both as a verb and with -ing: "visit / visiting"."""
    firsts = {form.partition(" ")[0] for form in forms}
    return len(firsts) > 1 and any(not firsts.isdisjoint(with_suffix(word, "ing")) for word in firsts)


def shorter_names(form: str, forms: Sequence[str]) -> Iterator[str]:
    """A person without "Junior", or without what comes between the first name and the surname."""
    if not form[:1].isupper():
        return
    first, *rest = words = _JUNIOR.sub("", form).split()
    if len(words) < len(form.split()):
        yield " ".join(words)
    if len(rest) > 1 and len(plain(first)) > 1:
        only_initials = all(re.fullmatch(r"[B-HJ-Z]|(?:[A-Z]\.)+", middle) for middle in rest[:-1])
        if only_initials or (rest[-1] in forms and all(word[0].isupper() for word in rest)):
            yield f"{first} {rest[-1]}"


def surname(said: str, forms: Sequence[str]) -> str:
    """The name that a person is filed under, given the form that was said and all their forms."""
    full = without_article(forms[0]) if f" {plain(said)} " in f" {plain(forms[0])} " else said
    while (shorter := _AFTER_A_NAME.sub("", full)) != full:
        full = shorter
    # A listed ending keeps its particle: "da Vinci", "Van Gogh".
    endings = [form for form in forms if plain(full).endswith(" " + plain(form))]
    return min(endings, key=len) if endings else next(filter(plain, reversed(full.split())), said)
