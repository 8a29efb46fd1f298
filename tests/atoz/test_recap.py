"""Questions about what a turn came to."""

import pytest

from tests.atoz.turns import turn, wait_for_buzzer


@pytest.mark.parametrize(
    ("word", "fate"),
    [("almond", "counted, for A."), ("acorn", "fits, but A could not change."), ("pizza", "didn't count.")],
)
def test_the_host_says_what_came_of_an_answer(word, fate):
    party = turn()
    party.type("almond", "acorn", "pizza")
    assert party.type(f"Referee, did {word} count?").startswith(f"{word.capitalize()} {fate}")


def test_a_turn_with_no_words_yet_gives_those_of_the_turn_before():
    party = turn()
    party.type("almond", "pecan")
    wait_for_buzzer(party)
    party.wait(8)
    assert party.type("Referee, words so far").startswith("Nothing so far. The turn before had almond and pecan.")


def test_the_category_die_is_explained():
    assert turn().type("Referee, what's the category die?").startswith("Each card has six categories")
