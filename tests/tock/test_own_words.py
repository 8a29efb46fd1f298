"""Moves as people put them, by what they do."""

import pytest

from tests.harness import Party
from tests.tock.seated import seated
from tests.tock.tables import where


def with_a_capture():
    return seated("3 5", red="blue 1, green 1", green="blue 4")


def board(party):
    position = party.narrator.log.game.position
    return where(position), where(position, "green")


@pytest.mark.parametrize("line", ["throw the jack away", "I'll just chuck it away", "get rid of the jack"])
def test_a_card_is_discarded_in_other_words(line):
    party = seated("? ?", red="red 1", green="blue 4", rules={"hands": "real_cards"})
    assert "Ana discards" in party.type(line, "yes")


@pytest.mark.parametrize("lines", [["three", "the one that takes him"], ["hint", "Ha! Yes, do that", "yes"]])
def test_a_capture_is_picked_by_what_it_does(lines):
    party = with_a_capture()
    party.type(*lines)
    assert board(party) == ("blue 4, green 1", "")


def test_a_yes_to_several_hints_plays_none_unasked():
    party = with_a_capture()
    party.type("hint", "yes")
    assert board(party) == ("blue 1, green 1", "blue 4")


def test_a_capture_of_nobody_is_refused():
    party = seated("3 5", red="blue 1, green 1", green="blue 9", yellow="blue 10")
    assert "can't take anybody" in party.type("five, take him")


def test_the_marble_just_brought_out_is_the_one_on_start():
    party = seated("4 5", red="blue 1, red 18", green="blue 9")
    party.type("five on the one I just brought out")
    assert board(party)[0] == "blue 1, blue 5"


def test_a_table_that_plays_by_ear_is_told_where_each_choice_lands():
    party = seated("3 5", red="blue 1, green 1", green="blue 9", by_ear=True)
    assert "Blue 6" not in party.type("five")
    assert "Alpha to Blue 6, or Bravo to Green 6?" in party.type("what's the difference?")


@pytest.mark.parametrize("line", ["I wanna play the five on Bravo", "Move Bravo up five"])
def test_a_plain_move_needs_no_yes(line):
    party = with_a_capture()
    party.type(line)
    assert board(party)[0] == "blue 1, green 6"


def test_questions_about_getting_out_and_about_a_pursuer_are_answered():
    party = seated("3 5", red="blue 6, green 1", green="blue 4")
    assert "An Ace brings a marble" in party.type("Wait, how do I get a new marble out?")
    assert "Ben's Alpha" in party.type("Referee, who's after my Alpha?", "yes")


def two_marbles(hand="5"):
    return seated(hand, red="red 1, green 1", green="blue 4", by_ear=True)


@pytest.mark.parametrize(
    ("hand", "line"),
    [
        ("5", "the other one, not Alpha"),
        ("5", "don't move Alpha"),
        ("5", "Bravo instead of Alpha"),
        ("5 K", "the five, not the king, with Bravo"),
        ("5 K", "I'll keep the King and move Bravo with the five"),
    ],
)
def test_what_a_player_rules_out_is_never_offered(hand, line):
    assert two_marbles(hand).type(line) == "Five, Bravo?"


@pytest.mark.parametrize("name", ["Ben", "Jack"])
def test_an_apology_to_a_player_is_no_part_of_the_move(name):
    party = seated("5 J", red="red 1, green 1", green="blue 4", names=("Ana", name))
    party.type(f"Sorry {name}! Five, Alpha")
    assert where(party.narrator.log.game.position) == "red 6, green 1"


@pytest.mark.parametrize(
    "line",
    ["How do I get Home?", "No. What number do I need to get home?", "Why can't I go in?", "Can I get one home?"],
)
def test_the_host_tells_which_cards_would_get_a_marble_home(line):
    party = seated("9 10", red="red 16, home 3", green="blue 4", by_ear=True)
    assert "Alpha gets in with Ace or two." in party.type(line)


def test_a_player_who_comes_back_is_told_the_last_move():
    party = two_marbles()
    party.type("five, Alpha")
    assert "Alpha from Red 1 to Red 6" in party.type("I'm back. What did I miss?")


def test_a_move_that_still_wants_its_yes_says_whose_it_is():
    party = two_marbles()
    assert party.type("not Alpha", "Queen, Bravo").endswith("You have no Queen. Ana: Five, Bravo?")


@pytest.mark.parametrize(
    "line", ["Jump it", "jump jump jump!", "Heck yeah, take the shortcut", "Nine from home sounds good, so I'll jump"]
)
def test_the_one_jump_that_was_read_out_is_taken_in_any_words(line):
    party = seated("5 9", red="blue 3", green="green 4", by_ear=True)
    assert party.type("five, Alpha").startswith("Jump Red")
    party.type(line)
    assert where(party.narrator.log.game.position) == "red 8"


@pytest.mark.parametrize("line", ["I don't know, you pick for me", "Whichever you think best, dear"])
def test_a_player_in_doubt_can_leave_the_move_to_the_host(line):
    party = with_a_capture()
    party.type(line)
    assert board(party) == ("blue 4, green 1", "")


def test_a_move_that_is_half_made_is_what_its_player_takes_back():
    party = two_marbles("5 9")
    party.type("nine")
    assert party.type("Oh no, can I take that back?") == "Five or nine?"


@pytest.mark.parametrize("line", ["I'll go back four with Alpha", "I'll back up with the four, Alpha"])
def test_a_four_goes_back_with_no_question(line):
    party = two_marbles("4 9")
    party.type(line)
    assert party.narrator.log.game.turn == 1


def with_two_out():
    return seated("2 5 K", by_ear=True, rules={"specials": "off"}, red="blue 1, green 1", green="yellow 4")


@pytest.mark.parametrize(
    "line",
    ["Let's scoot Bravo up five", "Okay now five on Bravo", "Bravo five. One, two, three!", "Forget it, five on Bravo"],
)
def test_a_plain_order_needs_no_yes(line):
    party = with_two_out()
    party.type(line)
    assert board(party)[0] == "blue 1, green 6"


@pytest.mark.parametrize("line", ["five for Bravo looks risky", "I'd love a five for Bravo", "do your five with Bravo"])
def test_a_remark_or_advice_moves_nothing(line):
    party = with_two_out()
    party.type(line)
    assert board(party)[0] == "blue 1, green 1"


@pytest.mark.parametrize(
    "lines",
    [
        ["five. Ben, quit kicking", "Bravo", "yes"],
        ["five", "Not much of a choice, is it? Bravo"],
        ["five", "Don't take Ben! Bravo"],
        ["five", "B!"],
    ],
)
def test_part_of_a_move_is_found_beside_other_sentences(lines):
    party = with_two_out()
    party.type(*lines)
    assert board(party)[0] == "blue 1, green 6"


def test_counting_aloud_picks_no_card():
    assert "Bravo" not in with_two_out().type("okay, one, two, three, four, five")


def test_a_host_that_is_left_to_pick_the_marble_keeps_the_card():
    party = with_two_out()
    party.type("two")
    assert party.type("Whichever, you pick").startswith("Two")


@pytest.mark.parametrize("line", ["eight Alpha", "Referee, why can't Alpha go home?", "is something blocking my home?"])
@pytest.mark.parametrize(("inside", "blocks"), [("home 1", True), ("home 4", False)])
def test_a_marble_that_blocks_home_is_named(line, inside, blocks):
    party = seated("5 8", by_ear=True, red=f"red 9, {inside}", green="green 12")
    said = party.type(line)
    assert "Home" in said and ("Bravo is in the way" in said) is blocks


@pytest.mark.parametrize(("length", "count"), [("full", "four"), ("quick", "three")])
def test_the_goal_is_that_of_this_game(length, count):
    party = seated("2 5", rules={"length": length}, red="red 9", green="green 12")
    assert party.type("Referee, what do we need to win?") == f"The first to get {count} Home wins."


@pytest.mark.parametrize(
    ("lines", "after"),
    [
        (["five", "the one that's out"], "blue 6"),
        (["I've already got one out, five"], "blue 6"),
        (["five four Alpha"], "blue 6"),
        (["my last jack, Alpha eleven"], "blue 12"),
        (["king", "a new one"], "blue 1, red 18"),
    ],
)
def test_a_word_of_the_game_may_be_there_by_chance(lines, after):
    party = seated("5 J K", by_ear=True, red="blue 1", green="yellow 4")
    party.type(*lines)
    assert board(party)[0] == after


def test_a_jack_that_cannot_go_eleven_is_told_why_and_not_taken_for_a_swap():
    party = seated("5 J", by_ear=True, red="green 10", green="green 18, yellow 4")
    assert "blockade" in party.type("Alpha eleven")


def test_the_ways_to_hold_cards_are_compared_and_a_table_with_no_pack_plays_open():
    party = Party()
    party.table.screens = None
    party.type("super tock", "Ana and Ben", "yes", "no")
    assert "you need nothing" in party.type("what's the difference?")
    assert "computer players" in party.type("We don't have any cards here")


def test_a_hint_is_picked_after_a_cheer():
    party = seated("A 2 K", "3", red="red 5, blue 3", green="red 6", by_ear=True)
    assert "Takes Ben's" in party.type("hint", "Ooh get him! The second one")


def test_the_host_asks_whose_marble_daddy_s_is():
    party = seated("A 2 K", "3", red="red 5, blue 3", green="red 6", by_ear=True)
    assert party.type("ace", "Take Daddy's").endswith("Which of you is Daddy?")
    assert "Takes Ben's" in party.type("Ben")


@pytest.mark.parametrize("line", ["yeah jump to green", "oh, green"])
def test_a_jump_may_follow_a_yes(line):
    party = seated("3 2", "3", red="red 5, blue 3", green="red 16", by_ear=True)
    assert "45 from Home" in party.type("three Alpha", line)


def _moved(party):
    return party.narrator.log.game.last.move.steps[0].marble


@pytest.mark.parametrize(
    ("words", "marble"), [("The new one", 0), ("The one that's in danger", 1), ("the one that's half way round", 2)]
)
def test_a_marble_is_picked_by_how_it_stands(words, marble):
    party = seated("2 5", by_ear=True, red="red 18, yellow 12, green 15", blue="yellow 10", rules={"specials": "off"})
    party.type("two", words)
    assert _moved(party) == marble


def test_the_other_one_is_offered_for_a_move_that_was_refused():
    party = seated("5 3", by_ear=True, red="red 4, blue 15", blue="blue 18")
    assert "blockade" in party.type("five on Bravo")
    assert party.type("Ugh. The other one then") == "Five, Alpha?"
    party.type("yes")
    assert _moved(party) == 0


def test_anybody_may_say_that_the_last_player_meant_another_move():
    party = seated("5 3", "3 6", by_ear=True, red="red 4, blue 3", blue="green 4")
    party.type("three, Alpha")
    assert party.type("Hang on, go back, Ana wanted the five on Bravo") == "Undo Ana's three?"
    party.type("no")
    assert party.type("Wait, did Ana just go backwards?").startswith("Ana plays three")
    assert party.type("did Ana just burp?") == ""


@pytest.mark.parametrize("reply", ["No teams", "we don't want partners", "Every man for himself"])
def test_teams_are_turned_down_in_the_table_s_own_words(reply):
    party = Party()
    assert party.type("super tock", "Ana, Ben, Cy and Di", "yes", "no", "open", "none").endswith("sitting opposite?")
    party.type(reply, "no", "start")
    assert party.narrator.log.rules["teams"] == "off"


def test_a_wish_not_to_play_alone_does_not_turn_teams_down():
    party = Party()
    party.type("super tock", "Ana, Ben, Cy and Di", "yes", "no", "open", "none")
    party.type("Teams please, Ben won't go solo", "yes", "no", "start")
    party.type("start")
    assert party.narrator.log.rules["teams"] == "on"
