import re

import pytest

from tests.words.test_categories import category
from voice_host.games.letters import Card, Face
from voice_host.paths import LEXICON
from voice_host.words.cards import CARDS
from voice_host.words.categories import load_categories
from voice_host.words.children import answers_for, clue, letters_for, obvious_answers, within_reach, words_for
from voice_host.words.dictionary import dictionary
from voice_host.words.lists import read_entries

CLUES = [re.fullmatch(r"(\d) (\w+): (.+)", line).groups() for line in read_entries(LEXICON / "children" / "clues.txt")]


@pytest.mark.parametrize("text", ["dog", "dogs", "color", "colour", "jumping", "ice-cream", "a polar bear", "Elsa"])
def test_a_six_year_old_knows(text):
    assert within_reach(text, 6)


@pytest.mark.parametrize("text", ["transition", "arrest", "news", "road train", "Seat", "Nebraska", "beer", ""])
def test_a_six_year_old_does_not_know(text):
    assert not within_reach(text, 6)


def test_reach_grows_with_age_but_never_to_grown_up_words():
    card = Card(letters="be", face=Face.TICK)
    toddler, four, six, nine, twelve = (set(words_for(card, age)) for age in (2, 4, 6, 9, 12))
    assert {"bed", "bear"} <= toddler == four < six < nine < twelve
    assert "beer" not in twelve
    assert all(map(card.fits, twelve))
    assert all(map(clue, words_for(card, 6)[:10]))


def test_a_category_gives_the_easiest_form_of_each_answer_within_reach():
    animals = category("Animals", "aardvark; hippopotamus / hippo; cat; sun bear")
    assert sorted(answers_for(animals, 5)) == ["cat", "hippo"]
    assert letters_for(animals, 5) == {"c", "h"}


def test_a_clue_serves_for_plurals_and_other_spellings():
    assert clue("dog") == clue("Dogs") == "it barks"
    assert clue("color") == clue("colour") is not None
    assert [clue(text) for text in ("news", "transition", "")] == [None] * 3


def test_each_clue_is_for_a_child_s_word_and_keeps_it_back():
    assert len({word for _, word, _ in CLUES}) == len(CLUES) >= 1500
    assert [word for age, word, _ in CLUES if word not in dictionary() or not within_reach(word, int(age))] == []
    assert [word for _, word, hint in CLUES if re.search(rf"\b{word}", hint.lower())] == []


def test_every_letter_card_has_a_face_with_clues():
    for letters in CARDS:
        holding = [word for _, word, _ in CLUES if letters in word]
        assert max(sum(map(Card(letters=letters, face=face).fits, holding)) for face in Face) >= 5, letters


def test_every_obvious_answer_has_a_clue_and_is_on_its_list():
    categories = load_categories()[0].values()
    assert sum(bool(obvious_answers(each)) for each in categories) > 150
    for listed in categories:
        if obvious := obvious_answers(listed):
            forms = {form.lower().removesuffix("s") for answer in listed.answers for form in answer.forms}
            assert [each for each in obvious if not clue(each) or each.lower().removesuffix("s") not in forms] == []
