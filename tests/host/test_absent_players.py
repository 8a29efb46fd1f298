"""People who are spoken of, but are not at the table."""

import pytest

from tests.harness import Party
from tests.tock.seated import seated
from voice_host.host.evening import host_evening
from voice_host.host.setup.plans import checked_plan


@pytest.mark.parametrize(
    "news", ["Ben's running late", "Ben isn't here yet", "Ben has gone home", "Ben's just watching"]
)
def test_they_are_left_out_of_the_names(news):
    assert Party().type("bomb", f"Ana, Lena and Raj. {news}").endswith("Ana, Lena, Raj. Correct?")
    assert Party().type("bomb", "Ana, Ben and Raj", f"No, {news}").endswith("Ana, Raj. Correct?")


def test_the_way_round_the_table_is_no_news_of_anybody():
    assert Party().type("bomb", "Ana, Ben left of her, and Raj").endswith("Ana, Ben, Raj. Correct?")


def test_the_next_game_is_without_them():
    party = Party(lambda table: host_evening(table, checked_plan("bomb", ("Ana", "Ben", "Cy"), {"clock": "off"})))
    party.type("Referee, give up", "go on", "Referee, end the game now", "yes")
    assert "Is it Ana and Cy?" in party.type("Ben's gone home. The rest of us want to play Super Tock")


def test_two_can_leave_in_one_breath():
    party = seated("5 Q", red="red 4", blue="blue 4", green="green 4")
    assert party.type("Can the computer take over for Ben and Cy?").startswith("Remove Ben")
    assert "Remove Cy" in party.type("yes")
    party.type("yes")
    assert party.narrator.players == ("Ana",)


def test_the_host_asks_who_is_leaving_if_two_are_named_apart():
    party = seated("5 Q", red="red 4", blue="blue 4", green="green 4")
    assert party.type("Referee, Ben says that Cy is leaving the game") == "Who is leaving?"


def test_set_up_says_who_is_playing():
    party = Party()
    party.type("a to z", "Ana and Ben", "yes", "no")
    assert party.type("Referee, who's playing?").startswith("It's Ana and Ben.")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Let's play the bomb game, Nora is here too", "Ana, Ben and Nora"),
        ("let's play the bomb game before Nora gets back", "Ana and Ben again"),
    ],
)
def test_the_next_game_takes_in_somebody_who_has_arrived(line, names):
    party = Party(lambda table: host_evening(table, checked_plan("bomb", ("Ana", "Ben"), {"clock": "off"})))
    party.type("Referee, give up", "go on", "Referee, end the game now", "yes")
    assert f"Is it {names}?" in party.type(line)
