import math

import pytest

from voice_host.hearing.language.priors import answer_priors

FOODS = ("brick", "kathal", "plum", "onion")


@pytest.mark.parametrize("usual", [(), ("onion", "plum")])
def test_the_chances_of_the_answers_add_up_to_one(usual):
    assert sum(map(math.exp, answer_priors(FOODS, usual).values())) == pytest.approx(1)


def test_a_usual_answer_is_likelier_than_a_commoner_word():
    by_count, by_rank = answer_priors(FOODS), answer_priors(FOODS, ("onion", "plum"))
    assert by_count["brick"] > by_count["plum"] > by_count["kathal"]
    assert by_rank["onion"] > by_rank["plum"] > by_rank["brick"] == by_rank["kathal"]
