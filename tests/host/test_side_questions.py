"""No question that a command asks can trap the table, and a yes may repeat what was asked."""

import pytest

from tests.atoz.turns import covered_on, turn
from tests.bomb.rounds import lit
from tests.tock.seated import seated
from voice_host.hearing.messages import Heard, Kind

OPENERS = ["change a name", "remove a player", "add a player", "explain one rule", "change your name", "house rules"]
WAYS_OUT = ["No!", "Nobody", "Nobody's name is wrong", "Ah, forget it", "Referee, never mind, get on with the game"]


def marbles(hand="2 5 Q"):
    return seated(hand, "3 6 9", red="blue 1, blue 9", green="yellow 3, red 2", by_ear=True)


def question(party):
    return party.table.menu.prompt.question


def overhear(party, line):
    party.wait(0.5)
    return party.feed(Heard(Kind.TALK, "", party.now_s - 0.4, party.now_s, True, transcript=line))


@pytest.mark.parametrize("line", WAYS_OUT)
@pytest.mark.parametrize("opener", OPENERS)
def test_a_side_question_can_be_called_off(opener, line):
    party = turn()
    asked = question(party)
    party.type(f"Referee, {opener}")
    assert question(party) != asked
    assert asked in party.type(line)
    assert question(party) == asked and party.table.players == ("Ana", "Ben")


@pytest.mark.parametrize("opener", [*OPENERS, "quit", "new game"])
def test_a_side_question_is_dropped_after_two_stray_replies(opener):
    party = turn()
    asked = question(party)
    party.type(f"Referee, {opener}", "the dog has been at the biscuits")
    assert question(party) != asked
    assert party.type("it was raining all day in town").startswith(f"Let's leave that. {asked}")


def test_it_is_called_off_and_dropped_by_voice_too():
    party = marbles()
    asked = question(party)
    party.type("Referee, change a name")
    party.wait(0.5)
    assert asked in party.hear("nobody")
    party.type("Referee, change a name")
    overhear(party, "the dog has been at the biscuits")
    assert "Let's leave that" in overhear(party, "it was raining all day in town")


def test_talk_does_not_take_a_question_from_a_switch():
    party = marbles()
    party.pick_by_switch("Hint")
    party.type("Referee, change a name")
    for _ in range(3):
        overhear(party, "the dog has been at the biscuits")
    assert question(party) == "Whose name is wrong?"


def test_a_pause_outlasts_talk_and_a_no():
    party = turn()
    party.type("Referee, pause", "the dog has been at the biscuits", "no", "it was raining all day in town")
    assert party.table.phase.paused


def test_an_answer_after_a_no_still_answers():
    assert "Remove Ben as a player" in turn().type("Referee, remove a player", "No, Ben")


@pytest.mark.parametrize("line", ["Ah for God's sake. Put it all on Bravo", "It's Bravo, not Alpha"])
def test_a_marble_is_no_name_to_correct(line):
    said = marbles("7").type(line)
    assert said and "name" not in said


@pytest.mark.parametrize("line", ["Yes, end it", "yeah finish it", "End it", "We will, thanks"])
def test_a_yes_may_repeat_the_request(line):
    party = marbles()
    party.type("five Bravo", "three Alpha", "Referee, end the game now", line)
    assert party.winners


@pytest.mark.parametrize("line", ["yes, undo it", "Yes, take it back", "I do indeed"])
def test_so_may_the_yes_to_an_undo(line):
    assert "Undone" in marbles().type("five Bravo", "Referee, undo", line)


@pytest.mark.parametrize("line", ["Yes, remove Cy", "yes, don't remove Ben", "Remove Ben?"])
def test_a_yes_to_something_else_is_no_yes(line):
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.type("Referee, remove a player", "Ben", line)
    assert "Ben" in party.table.players


@pytest.mark.parametrize(("line", "letter"), [("I will, thanks", "z"), ("No, I want Q", "q"), ("Yes, take Q", "q")])
def test_a_suggested_letter_is_taken_or_changed_at_once(line, letter):
    party = turn("chip", rules={"length": "quick"})
    party.type(line)
    assert covered_on(party) == letter


def test_we_shall_is_ready():
    party = lit()
    party.wait(50)

    assert "Did you mean" not in party.type("We shall")
    assert party.table.menu.prompt.racing


def test_the_same_request_for_somebody_else_takes_the_place_of_the_first():
    party = lit()
    assert "Remove Cy" in party.type("Referee, remove Ben", "Referee, take Cy out of the game")
    party.type("yes")
    assert party.narrator.players == ("Ana", "Ben")


def test_answers_that_are_given_over_a_side_question_end_it_and_count():
    party = turn()
    party.type("Referee, quit", "almond, pecan")
    assert covered_on(party) == "ap"


def test_an_answer_from_another_phone_leaves_a_side_question_open():
    party = lit()
    party.type("Referee, quit")
    party.type("boat", seat="Cy")
    assert party.table.menu.prompt.question == "Save the game and stop?"


def test_a_way_out_that_is_found_among_other_words_is_no_answer():
    party = marbles()
    turn_s = question(party)
    party.type("Referee, explain one rule", "Referee, back to the game we go", "yes")
    assert question(party) == turn_s
