"""What is picked out of a line: the call, names, games, letters, cards, times and keywords."""

import pytest

from voice_host.understanding.address import split_address
from voice_host.understanding.ages import ages_in
from voice_host.understanding.choices import card_in, game_in, letter_in
from voice_host.understanding.keywords import best_match
from voice_host.understanding.names import correction_in, new_names_in, players_in
from voice_host.understanding.quantities import range_in, seconds_in

PLAYERS = ("Ana", "Ben", "Cy")


@pytest.mark.parametrize("line", ["Referee, wait", "hey referee wait", "Ref, wait", "wait, Referee", "refferee wait"])
def test_the_host_is_called_in_many_ways(line):
    assert split_address(line) == (True, "wait")


@pytest.mark.parametrize("line", ["the referee was blind", "ask the ref", "I need a reference", "he refereed it"])
def test_to_speak_of_a_referee_is_no_call(line):
    assert split_address(line) == (False, line)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("My name is Priya", ("Priya",)),
        ("mum, dad and ellie", ("Mum", "Dad", "Ellie")),
        ("can Oluwaseun join in too", ("Oluwaseun",)),
        ("Ben and 小明", ("小明",)),
        ("somebody else wants a go", ()),
        ("Aaand, Priya", ("Priya",)),
    ],
)
def test_only_the_names_in_a_sentence_are_names(line, names):
    assert new_names_in(line, PLAYERS) == names


def test_names_that_are_denied_corrected_or_given_an_age():
    assert players_in("not Ben, Cy", PLAYERS) == ("Cy",)
    assert correction_in("no, Anna, not Ana", PLAYERS) == ("Ana", "Anna")
    assert ages_in("Ben and Cy are nine and six", PLAYERS) == {"Ben": 9, "Cy": 6}


def test_games_letters_and_cards():
    assert [game_in(line) for line in ("not the bomb one, marbles", "you pick", "chess")] == ["tock", "any", None]
    assert game_in("the second one", ["bomb", "atoz", "tock"]) == "atoz"
    assert [letter_in(line) for line in ("I'll have the Q", "B for penguin", "zed please")] == ["Q", "P", "Z"]
    assert [card_in(line, "KJ974") for line in ("bring one out", "swap with Ben", "Alpha nine")] == ["K", "J", "9"]


@pytest.mark.parametrize(
    ("line", "seconds"),
    [("one minute", 60), ("a minute and a half", 90), ("half a minute", 30), ("1:15", 75), ("45", 45), ("soon", None)],
)
def test_a_length_of_time(line, seconds):
    assert seconds_in(line) == seconds


def test_a_range_of_times():
    assert range_in("set the fuse to between one and two minutes") == [60, 120]
    assert range_in("from 30 to a minute") == [30, 60]
    assert range_in("set the fuse") == []


def test_keywords_never_lose_a_negation():
    rules = {"on": ["play with the clock"], "off": ["no clock"], "teams": ["two teams"]}
    assert best_match("could we turn the clock off", rules).key == "off"
    assert best_match("let's have the clock", rules).key == "on"
    assert best_match("I don't want two teams", rules) is None
    assert not best_match("two teams went down last season", rules).whole
