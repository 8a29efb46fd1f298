import math
import random
import re
import statistics
from collections import Counter
from itertools import combinations

import pytest

from voice_host.words.categories import Answer, Category, load_categories
from voice_host.words.matcher import censor
from voice_host.words.usual_answers import usual_answers

REQUIRED_IDS = """animals birds body-parts clothing colors countries foods fruits furniture nuts sports
supermarket-items tools toys vegetables vehicles"""
TITLE_FILLERS = {"a", "an", "the", "of", "kinds", "types", "famous"}
MOST_SHARED = 0.8  # of all the answers that two lists hold between them


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICE_HOST_HOME", str(tmp_path_factory.mktemp("home")))
        return load_categories()


@pytest.fixture
def shipped(loaded):
    return loaded[0]


def forms_of(category):
    return [form for answer in category.answers for form in answer.forms]


def test_every_file_loads(loaded):
    categories, problems = loaded
    assert problems == []
    assert len(categories) >= 500


def test_the_everyday_categories_are_there(shipped):
    assert set(REQUIRED_IDS.split()) <= shipped.keys()


def test_the_lists_are_long_enough(shipped):
    sizes = [len(category.answers) for category in shipped.values()]
    assert min(sizes) >= 25
    assert statistics.median(sizes) >= 80


def test_at_least_a_hundred_suit_children(shipped):
    assert sum(category.for_children for category in shipped.values()) >= 100


def test_each_theme_has_enough_to_be_asked_for(shipped):
    sizes = Counter(theme for category in shipped.values() for theme in category.themes)
    assert {"christmas", "food", "funny", "little ones"} <= sizes.keys()
    assert min(sizes.values()) >= 12


def test_ages_agree_with_the_other_settings(shipped):
    for each in shipped.values():
        assert (each.for_children, "little ones" in each.themes) == (each.age <= 10, each.age <= 5), each.id
    assert sum(category.age <= 6 for category in shipped.values()) >= 100
    assert shipped["us-states"].age > 6


def test_no_two_titles_are_alike(shipped):
    words = {each.title: set(re.findall(r"\w+", each.title.lower())) - TITLE_FILLERS for each in shipped.values()}
    assert len(words) == len(shipped)
    assert [(one, other) for one, other in combinations(words, 2) if words[one] == words[other]] == []


def test_no_two_lists_are_nearly_the_same(shipped):
    names = {each.id: {answer.forms[0].lower() for answer in each.answers} for each in shipped.values()}

    def shared(one, other):
        both = len(one & other)
        return both / (len(one) + len(other) - both)

    by_size = sorted(names, key=lambda name: len(names[name]))
    pairs = [pair for pair in combinations(by_size, 2) if len(names[pair[0]]) > MOST_SHARED * len(names[pair[1]])]
    assert [(one, other) for one, other in pairs if shared(names[one], names[other]) > MOST_SHARED] == []


def test_nothing_would_be_bleeped(shipped):
    texts = {text for category in shipped.values() for text in (category.title, *forms_of(category))}
    assert sorted(text for text in texts if censor(text) != text) == []


def test_a_listed_form_is_found_as_one_answer(shipped):
    chance = random.Random(1)
    lost = [
        (category.id, form)
        for category in chance.sample(list(shipped.values()), 40)
        for form in chance.sample(forms_of(category), 25)
        if [found.known for found in category.find(form)] != [True]
    ]
    assert lost == []


@pytest.mark.parametrize(
    ("category_id", "said"),
    [("bedroom", "doona"), ("dairy", "paneer"), ("hats", "toque"), ("vehicles", "matatu"), ("takeaway", "spice bag")],
)
def test_answers_from_other_regions_count(shipped, category_id, said):
    assert [found.known for found in shipped[category_id].find(said)] == [True]


def scored(category, said):
    return [found.letter if found.known else None for found in category.find(said)]


@pytest.mark.parametrize(
    ("category_id", "said", "letter"),
    [
        ("things-you-peel", "shakarkandi", "s"),
        ("diwali", "fooljhadi", None),  # another first letter would score another space
        ("diwali", "phooljadis", "p"),
        ("things-dogs-do", "bury the postman's hat", "b"),
        ("christmas-day", "eating the dinner", "e"),
        ("sports", "swimming goggles", None),
        ("animals", "ship", None),
        ("rhymes-with-tree", "chai", None),
    ],
)
def test_other_names_spellings_and_objects(shipped, category_id, said, letter):
    assert scored(shipped[category_id], said) == [letter]


def test_another_name_is_the_same_answer_and_is_listened_for():
    category = Category("ours", "Ours", "food", True, False, (Answer(("eggplant",)), Answer(("garden egg",))))
    assert [found.key for found in category.find("brinjal, garden egg")] == ["eggplant", "garden egg"]
    assert "brinjal" in category.spoken_forms


def test_every_category_has_usual_answers_that_it_accepts(shipped):
    assert [name for name in shipped if len(usual_answers([name])) < 15] == []
    for category in random.Random(1).sample(list(shipped.values()), 30):
        assert [each for each in usual_answers([category.id]) if not all(scored(category, each))] == []


def test_usual_answers_come_before_those_of_included_lists_and_far_fetched_ones(shipped):
    foods = shipped["foods"]
    assert foods.rank("pizza") < foods.rank("Brie") < foods.rank("brick") == math.inf
    assert {"pizza", "pizzas", "brie"} < set(foods.usual_spoken_forms) < set(foods.spoken_forms)
