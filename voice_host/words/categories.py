"""The categories of A to Z: those shipped, the family's own, and the answers that the table has allowed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from string import ascii_lowercase

from voice_host.errors import HostError
from voice_host.paths import LEXICON, home_folder
from voice_host.words.allowed import allowed_answers, forget_answer, remember_answer
from voice_host.words.answers import Answer, AnswerIndex, Found, Reading
from voice_host.words.category_files import Draft, read_shipped
from voice_host.words.dictionary import dictionary
from voice_host.words.family_files import read_family_folder
from voice_host.words.forms import other_numbers, surname, without_article
from voice_host.words.other_names import with_other_names
from voice_host.words.sayings import sayings
from voice_host.words.text import spoken
from voice_host.words.usual_answers import usual_answers

__all__ = ["Answer", "Category", "Found", "forget_answer", "load_categories", "remember_answer"]

_SAYABLE_PLURAL_ZIPF = 1.5
_CHILDRENS_AGE, _OLDER_AGE = 8, 13


@dataclass(frozen=True)
class Category:
    id: str
    title: str
    theme: str  # the first of `themes`
    for_children: bool
    people: bool
    answers: tuple[Answer, ...]
    themes: tuple[str, ...] = ()
    age: int = _OLDER_AGE  # of the youngest player whom it suits
    includes: tuple[str, ...] = ()  # the ids of all the categories whose answers it has
    added: tuple[Answer, ...] = ()  # those that came from the family

    def __hash__(self) -> int:
        return hash(self.id)

    def find(
        self, text: str, *, count_articles: bool = False, by_surname: bool = False, by_sound: bool = False
    ) -> list[Found]:
        """The answers and unknown stretches in `text`, in order. `by_sound` also takes "pair" for "pear"."""
        return _index(self).find(text, Reading(count_articles, by_surname and self.people, by_sound))

    @property
    def accepted(self) -> tuple[Answer, ...]:
        """`answers` with their regional names, unless the word itself is what counts, as in a rhyme."""
        return self.answers if self.people or "words" in self.themes else with_other_names(self.answers)

    @property
    def spoken_forms(self) -> tuple[str, ...]:
        """What to listen for: every way of saying each form, then the plurals and singulars that people say."""
        return _spoken_forms(self)

    @property
    def usual_spoken_forms(self) -> tuple[str, ...]:
        """Those that come to mind first, in that order. There are none if the family wrote the whole list."""
        return tuple(_usual_ranks(self))

    def rank(self, form: str) -> float:
        """Its place among the usual answers, or infinity."""
        return _usual_ranks(self).get(spoken(without_article(form)), math.inf)

    @cached_property
    def letters(self) -> frozenset[str]:
        """The lower-case letters that some known answer scores."""
        return _initials([without_article(form) for answer in self.answers for form in answer.forms])

    @cached_property
    def surname_letters(self) -> frozenset[str]:
        """`letters` under the house rule `names=surname`."""
        if not self.people:
            return self.letters
        return _initials([surname(without_article(form), each.forms) for each in self.answers for form in each.forms])


def _initials(forms: list[str]) -> frozenset[str]:
    firsts = {form[0].lower() if form[0].isascii() and form[0].isalpha() else spoken(form)[:1] for form in forms}
    return frozenset(firsts.intersection(ascii_lowercase))


@lru_cache(maxsize=8)  # a box that runs for months must not keep an index for every category
def _index(category: Category) -> AnswerIndex:
    return AnswerIndex(category.title, category.accepted, people=category.people)


@lru_cache(maxsize=8)
def _spoken_forms(category: Category) -> tuple[str, ...]:
    forms = [form for answer in category.accepted for form in answer.forms]
    return tuple(filter(None, dict.fromkeys(_ways_to_say(forms, people=category.people))))


@lru_cache(maxsize=8)
def _usual_ranks(category: Category) -> dict[str, int]:
    own, included = usual_answers([category.id]), usual_answers(category.includes)
    added = [answer.forms[0] for answer in category.added if own or included]
    known, ways = set(category.spoken_forms), _ways_to_say([*own, *added, *included], people=category.people)
    return {way: rank for rank, way in enumerate(way for way in dict.fromkeys(ways) if way in known)}


def _ways_to_say(forms: Sequence[str], *, people: bool) -> Iterator[str]:
    for form in forms:
        for shape in dict.fromkeys((without_article(form), form)):
            yield from sayings(shape)
    zipf = dictionary().zipf
    for form in forms:
        words = spoken(without_article(form)).split()
        if words and not people and form.split()[-1].islower():
            for other in other_numbers(words):
                if all(zipf(word) >= _SAYABLE_PLURAL_ZIPF for word in other if word not in words):
                    yield " ".join(other)


def load_categories() -> tuple[dict[str, Category], list[str]]:
    """The categories by id, and a sentence about each file that could not be used."""
    shipped = _shipped(LEXICON / "categories")
    drafts, problems = dict(shipped.drafts), list(shipped.problems)
    for draft in read_family_folder(home_folder() / "categories", problems):
        if base := drafts.get(draft.id):
            draft = replace(base, answers=base.answers + draft.answers, includes=base.includes | draft.includes)
        drafts[draft.id] = draft
    try:
        for category_id, texts in allowed_answers().items():
            if base := drafts.get(category_id):
                drafts[category_id] = replace(base, answers=base.answers + [Answer((text,)) for text in texts])
    except HostError as error:
        problems.append(str(error))

    changed = {category_id for category_id, draft in drafts.items() if draft is not shipped.drafts.get(category_id)}
    categories = {}
    for category_id, draft in sorted(drafts.items()):
        problems += [
            f'{where}: there is no category "{other}" to include. `voice-host categories` lists them.'
            for other, where in draft.includes.items()
            if other not in drafts
        ]
        is_as_shipped = changed.isdisjoint(_with_includes(draft, drafts))
        category = shipped.categories[category_id] if is_as_shipped else _category(draft, drafts)
        if category.answers:
            categories[category_id] = category
    return categories, problems


@dataclass(frozen=True)
class _Shipped:
    drafts: dict[str, Draft]
    categories: dict[str, Category]
    problems: list[str]


@cache
def _shipped(folder: Path) -> _Shipped:
    """Read once for the process. The family's files are read every time, since they change."""
    drafts, problems = {}, []
    for path in sorted(folder.glob("*.txt")):
        try:
            drafts[path.stem] = read_shipped(path)
        except HostError as error:
            problems.append(str(error))
    return _Shipped(drafts, {category_id: _category(draft, drafts) for category_id, draft in drafts.items()}, problems)


def _with_includes(draft: Draft, drafts: dict[str, Draft]) -> list[str]:
    ids = [draft.id]
    for included in ids:  # grows as it goes
        ids += [other for other in drafts[included].includes if other in drafts and other not in ids]
    return ids


def _category(draft: Draft, drafts: dict[str, Draft]) -> Category:
    by_name: dict[str, Answer] = {}
    ids = _with_includes(draft, drafts)
    for included in ids:
        for answer in drafts[included].answers:
            name = answer.forms[0].lower()
            earlier = by_name.get(name)
            by_name[name] = Answer(tuple(dict.fromkeys(earlier.forms + answer.forms))) if earlier else answer
    usual_age = _CHILDRENS_AGE if draft.for_children else _OLDER_AGE
    age = usual_age if draft.age is None else draft.age
    about = draft.id, draft.title, draft.themes[0], draft.for_children, draft.people
    added = tuple(answer for each in ids for answer in drafts[each].answers[drafts[each].shipped_answers :])
    return Category(*about, tuple(by_name.values()), draft.themes, age, tuple(ids[1:]), added)
