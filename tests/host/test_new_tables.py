"""What a table says, and needs to be told, on its first evening."""

import re

import pytest

from tests.atoz.turns import ONLY_30S, boards, covered_on, turn
from tests.bomb.rounds import lit, verdicts
from tests.harness import Party
from tests.tock.seated import opening, seated
from voice_host.games.bomb.outcomes import CardTaken, RoundDrawn
from voice_host.games.letters import Face
from voice_host.host.evening import host_evening
from voice_host.host.saving import saves
from voice_host.host.setup.plans import checked_plan
from voice_host.host.setup.resuming import last_unfinished


def marbles():
    return seated("2 5 Q", "3 6 9", red="blue 1, blue 9", green="yellow 3, red 2", by_ear=True)


def turns_taken(party):
    return party.narrator.log.game.turns_taken


@pytest.mark.parametrize(("line", "letters"), [("Sure", "z"), ("Absolutely!", "z"), ("nah", ""), ("sugar", "s")])
def test_any_yes_or_no_to_a_suggested_letter_is_not_its_initial(line, letters):
    party = turn("chip", rules={"length": "quick"})
    assert party.said[-1] == "Take Z?"
    party.type(line)
    assert covered_on(party) == letters


@pytest.mark.parametrize(("face", "meaning"), [("chip", "free letter"), ("hand", "knocks letters off")])
def test_the_first_chip_or_hand_is_explained(face, meaning):
    assert meaning in " ".join(turn(face, teams=("Ana", "Ben", "Cy"), covered=("", "b", "c")).said)


@pytest.mark.parametrize("line", ["Referee, rules", "Referee, how do you play A to Z?"])
def test_the_rules_of_a_quick_game_name_its_own_goal(line):
    said = turn(rules={"length": "quick"}).type(line)
    assert "most letters wins" in said and "whole board" not in said


@pytest.mark.parametrize(
    "line", ["Okay the first one", "I'll take the second one, please", "the first one sounds good"]
)
def test_a_hint_is_picked_by_its_place_in_any_words(line):
    party = marbles()
    party.type("hint", "wait a second", "that's the first time I've seen that")
    assert not turns_taken(party)
    party.type("resume", line)
    assert turns_taken(party) == 1


def test_a_move_may_follow_another_sentence():
    party = marbles()
    party.type("What do you think, Mum? Five Bravo?")
    assert not turns_taken(party)
    party.type("Is it my turn? Five Bravo")
    assert turns_taken(party) == 1


def test_a_correction_straight_after_a_move_offers_to_undo_it():
    party = marbles()
    assert "Undo Ana's five?" in party.type("five Alpha", "Oops, no, I meant Bravo")
    party.type("yes", "five Bravo", "king Alpha")
    assert "Undo" not in party.type("Oops, no, I meant Bravo")


def test_the_host_plays_the_best_move_if_told_to_and_says_what_it_was():
    party = marbles()
    party.type("What's the best move for me?", "Don't play it for me")
    assert not turns_taken(party)
    assert re.match("Queen.*(Alpha|Bravo)", party.type("Just play the best one for me")) and turns_taken(party) == 1


@pytest.mark.parametrize("start", [marbles, turn, lit])
def test_how_much_longer_gets_minutes(start):
    assert re.search(r"About \d+ minutes more", start().type("Referee, how much longer is this gonna take?"))


def test_a_used_word_with_a_complaint_is_a_challenge():
    party = lit()
    assert "Is boat good" in party.type("boat", "Wait, BOAT? That doesn't count")
    assert verdicts(party) == ["accept"]


def test_ready_is_said_once_after_asking_for_a_short_game():
    party = Party()
    party.type("Tick Tock Boom", "Ana, Ben and Cy", "yes", "no", "Ana", "no")
    assert "Ready?" in party.said[-1]
    party.type("Referee, can we have a short game?", "We're ready, let's go")
    assert party.table.phase.playing and party.narrator.log.rules["length"] == "quick"


@pytest.mark.parametrize(("age", "clues"), [("7", True), ("15", False)])
@pytest.mark.parametrize("start", [turn, lit])
def test_a_teenager_gets_no_small_childs_clues(start, age, clues):
    party = start(rules={"age.Ana": age}, children=("Ana",))
    assert bool(party.wait(14).removeprefix("Still Ana.")) == clues


@pytest.mark.parametrize(
    ("game", "log", "reason"),
    [
        ("bomb", [RoundDrawn("bo", Face.TICK, 40), CardTaken("Ben")], "fewest cards"),
        ("atoz", boards(("Ana", "Ben"), ("a",)), "most letters"),
        ("tock", opening("2 5", "3 6", red="blue 1", green="yellow 3"), "nearest wins"),
    ],
)
def test_the_result_is_explained_on_request(game, log, reason):
    journal = saves.new_journal(checked_plan(game, ("Ana", "Ben"), {"timer_die": ONLY_30S} if game == "atoz" else {}))
    for outcome in log:
        journal.record(outcome)
    party = Party(lambda table: host_evening(table, last_unfinished(table, table.stage.say_text)))
    party.type(*["two Alpha", "three Alpha"] * (game == "tock"), "Referee, end the game now", "yes")
    assert reason in party.type("Wait, I was miles ahead! Why did Ana win?")
