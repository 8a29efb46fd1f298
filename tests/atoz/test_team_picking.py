"""Five players and four boards."""

import pytest

from tests.harness import Party


def proposed():
    party = Party()
    party.type("a to z", "Ana, Ben, Cy, Di and Ed", "yes", "no")
    return party


def teams(party):
    party.type("yes", "no", "start")
    return [side.players for side in party.narrator.log.game.sides]


@pytest.mark.parametrize(
    "lines",
    [
        ["no! Ed's with Ana"],
        ["no", "just two. Put Ed with Ana, and the others together"],
        ["two teams", "Ana and Ed"],
        ["no", "two", "Ana", "and Ed, that's it"],
    ],
)
def test_a_team_is_named_in_the_table_s_own_words(lines):
    party = proposed()
    party.type(*lines)
    assert list(map(sorted, teams(party))) == [["Ana", "Ed"], ["Ben", "Cy", "Di"]]


def test_a_wish_to_play_alone_is_told_why_not():
    assert "only 4 boards" in proposed().type("can we not just play on our own?")


def test_a_team_leaves_somebody_for_each_of_the_others():
    party = proposed()
    party.type("three teams", "Ana, Ben, Cy and Di", "Ed")
    assert teams(party) == [("Ana", "Ben", "Cy"), ("Ed",), ("Di",)]


def test_one_player_moves_to_the_smaller_side():
    party = proposed()
    party.type("no, that's not fair, Cy goes with Di")
    assert teams(party) == [("Ana", "Ben"), ("Di", "Ed", "Cy")]


@pytest.mark.parametrize("line", ["swap Cy for Ed", "no, Ed and Cy should switch"])
def test_two_players_change_places(line):
    party = proposed()
    party.type(line)
    assert teams(party) == [("Ana", "Ben", "Ed"), ("Di", "Cy")]


def test_the_host_asks_who_mum_is_in_a_team():
    party = proposed()
    assert party.type("two teams", "Mum and Ed").endswith("Which of you is Mum?")
    party.type("Ana")
    assert teams(party) == [("Ana", "Ed"), ("Ben", "Cy", "Di")]
