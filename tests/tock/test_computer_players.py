"""How many computer players a table wants, as people say it."""

import pytest

from tests.harness import Party


def asked():
    party = Party()
    assert "computer players" in party.type("super tock", "Tom, Ruth and Daniel", "yes", "no", "open")
    return party


def computers(party):
    return sum(player.computer for player in party.narrator.log.game.players)


@pytest.mark.parametrize(
    "lines",
    [
        ["No, just the three of us."],
        ["just us three"],
        ["we don't want any"],
        ["three", "We don't want a computer playing at all"],
    ],
)
def test_a_count_of_the_people_is_no_count_of_computers(lines):
    party = asked()
    party.type(*lines, "no", "start")
    assert computers(party) == 0


def test_the_count_is_said_back():
    assert asked().type("there's only three of us so two computers").startswith("Should the 2 computer players")


@pytest.mark.parametrize(
    "line", ["Referee, please remove all the computer players", "Referee, take Pixel out of the game"]
)
def test_a_game_starts_again_without_them_and_they_are_not_remembered(line):
    party = asked()
    party.type("two", "easy", "no", "start")
    assert party.type(line) == "Start again without the computer?"
    party.type("yes")
    assert computers(party) == 0
    party = Party()
    party.type("super tock", "yes")
    assert computers(party) == 0


def test_somebody_alone_keeps_the_computer():
    party = Party.playing("tock", ("Tom",))
    assert "needs the computer" in party.type("Referee, remove the computer player")
