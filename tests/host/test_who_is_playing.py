"""Asking who is in the game, and putting that right."""

import pytest

from tests.atoz.turns import turn
from tests.bomb.rounds import lit
from tests.harness import Party
from tests.tock.seated import seated
from voice_host.host.evening import host_evening
from voice_host.host.saving import saves
from voice_host.host.setup.plans import checked_plan

FOUR = {"red": "red 1", "blue": "blue 1", "green": "green 1", "yellow": "yellow 1"}


def after_a_game(*players):
    party = Party(lambda table: host_evening(table, checked_plan("bomb", players, {"clock": "off"}, ())))
    party.type("Referee, give up", "go on", "Referee, end the game now", "yes")
    return party


def test_each_game_says_who_is_playing_and_with_whom():
    assert "Ana, Ben and Cy. There are no teams" in lit().type("Referee, remind me who all is in this game")
    assert "Ana and Ben, against Cy" in turn(teams=("Ana+Ben", "Cy")).type("Referee, who's on which side?")
    told = seated("3 5", rules={"teams": "on"}, **FOUR).type("Referee, are we in teams? Who's with who?")
    assert "Ben is Blue" in told and "Ana and Cy, against Ben and Dee" in told


def test_a_child_can_be_made_a_grown_up_and_stays_one_in_a_saved_game():
    party = lit(children=("Ben", "Cy"), rules={"extra_time.Ben": "1.5", "extra_time.Cy": "1.5"})
    assert "Treat Ben like the grown-ups?" in party.type("Referee, Ben isn't a child, he's forty")
    party.type("yes")
    for log in (party.narrator.log, Party.resumed().narrator.log):
        assert (log.plan.children, log.extra_time("Ben"), log.extra_time("Cy")) == (("Cy",), 1, 1.5)
    assert [plan.children for plan in saves.plans()] == [("Cy",)]
    party.type("Referee, Ben is only six", "yes")
    assert party.narrator.log.extra_time("Ben") == 1.5


def test_the_host_says_so_if_that_player_was_never_a_child():
    assert "don't have Ana down as a child" in lit(children=("Ben",)).type("Referee, Ana isn't a child")


def test_a_child_is_taken_off_the_list_in_set_up():
    party = Party()
    party.type("the bomb one, with Ana, Ben and Cy", "yes", "Ben and Cy, six and nine", "Referee, Cy is not a child")
    party.type("no", "start")
    assert party.narrator.log.plan.children == ("Ben",)


def test_a_swap_of_players_may_come_with_the_next_game():
    party = after_a_game("Ana", "Ben", "Cy")
    assert "Ana, Ben and Sue?" in party.type("Let's do A to Z, and Sue is standing in for Cy")
    party.type("yes")
    assert (party.narrator.log.plan.game, party.narrator.players) == ("atoz", ("Ana", "Ben", "Sue"))


def test_a_boast_with_the_next_game_removes_nobody():
    party = after_a_game("Ana", "Ben", "Cy")
    party.type("Let's do A to Z, Ben's going to lose this time", "yes")
    assert party.narrator.players == ("Ana", "Ben", "Cy")


@pytest.mark.parametrize(("game", "teams"), [("the marbles", {"teams": "on"}), ("A to Z", {"sides": "2"})])
def test_a_wish_for_teams_sets_the_game_s_own_rule(game, teams):
    party = after_a_game("Ana", "Ben", "Cy", "Dee")
    party.type(f"Let's have a go at {game}, two against two", "no")
    assert {key: value for key, value in party.narrator.log.plan.rules.items() if key in ("teams", "sides")} == teams


@pytest.mark.parametrize(("line", "asks"), [("Ben's gone to make tea", True), ("Ben, pass the salt", False)])
def test_a_line_about_one_player_says_who_is_leaving(line, asks):
    party = Party.playing("bomb", players=("Ana", "Ben", "Cy"))
    assert "Who is leaving?" in party.type("Referee, remove a player")
    assert ("Remove Ben" in party.type(line)) == asks


def test_at_set_up_the_host_asks_which_child_is_none():
    party = Party()
    party.type("the bomb, with Ana, Ben and Cy", "yes", "Ben's seven and Cy's fifteen")
    party.type("I'm not a child, don't go gently with me", "Cy", "no", "go")
    assert party.narrator.log.plan.children == ("Ben",)
