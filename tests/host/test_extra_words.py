"""A plain request or move with other words round it."""

import pytest

from tests.atoz.turns import turn, wait_for_buzzer
from tests.bomb.rounds import lit
from tests.tock.seated import seated


def marbles(hand="2 5 Q", red="blue 1, blue 9"):
    return seated(hand, "3 6 9", red=red, green="yellow 3, red 2", by_ear=True)


def turns_taken(party):
    return party.narrator.log.game.turns_taken


@pytest.mark.parametrize(
    ("line", "pauses"),
    [
        ("Oh Lord, the kettle's boiling over, stop the clock", True),
        ("Hang on, the dog's in the bin and I'm lost", True),
        ("Ah she's grand, don't stop the clock for her", False),
        ("Wait, walnut", False),
        ("Referee, hang on. The purple lamp is upside down", True),
        ("Referee, the purple lamp is upside down", False),
    ],
)
def test_a_flustered_line_stops_the_clock(line, pauses):
    party = turn()
    party.type(line)
    assert party.table.phase.paused == pauses


def test_a_line_that_ends_in_a_challenge_is_one():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.type("walnut, pecan")
    wait_for_buzzer(party)
    party.wait(0.1)
    assert "Does pecan count?" in party.type("Ah here, a pecan's not bigger than you, Ana. I challenge pecan")


@pytest.mark.parametrize(("line", "picks"), [("Oh, my darling husband's. Cy's", True), ("Pass the crisps, Cy", False)])
def test_a_board_is_picked_by_the_last_clause(line, picks):
    party = turn("hand", teams=("Ana", "Ben", "Cy"), covered=("", "b", "c"))
    party.type(line)
    assert (party.narrator.log.turn.target == 2) == picks


@pytest.mark.parametrize(
    ("line", "turns"),
    [
        ("Five with Bravo so", 1),
        ("Five with Bravo, run!", 1),
        ("Five with Bravo, maybe", 0),
        ("Five with Bravo, or not", 0),
    ],
)
def test_a_move_may_have_a_word_or_two_extra(line, turns):
    party = marbles()
    party.type(line)
    assert turns_taken(party) == turns


@pytest.mark.parametrize("line", ["The one at the front", "The one that's nearly home"])
def test_a_marble_is_picked_by_where_it_is(line):
    party = marbles()
    party.type("five", line)
    assert turns_taken(party) == 1


def test_a_long_apology_still_corrects_the_last_move():
    assert "Undo" in marbles().type("five Bravo", "Oh no wait, sorry, I meant the two with Alpha")


@pytest.mark.parametrize("line", ["Jump!", "Red, I'm red"])
def test_the_one_jump_on_offer_is_taken(line):
    party = marbles(red="blue 3, blue 12")
    assert party.type("five Alpha").startswith("Jump Red")
    party.type(line)
    assert turns_taken(party) == 1


def test_a_question_about_names_gets_one_sentence():
    assert lit().type("Referee, are place names allowed?").startswith("Names of people, places and brands all count")
