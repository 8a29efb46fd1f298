"""Wishes that the host can only partly grant, and replies that lean on what was just said."""

import pytest

from tests.atoz.turns import turn, wait_for_buzzer
from tests.bomb.rounds import holder, lit, verdicts
from tests.harness import Party
from tests.tock.seated import seated
from voice_host.host.evening import host_evening
from voice_host.host.saving.settings import Settings
from voice_host.host.setup.plans import checked_plan

OFFER = "lesson first?"


def finished(players=("Ana", "Ben", "Cy")):
    """A game of one card, which all but its loser win."""
    party = Party(lambda table: host_evening(table, checked_plan("bomb", players, {})))
    party.type("referee last round", "yes", "referee I give up")
    party.wait(15)
    assert party.winners
    return party


def marbles(*hands, **options):
    hands = hands or ("2 5 Q", "3 6 9")
    return seated(*hands, **{"red": "blue 1, blue 9", "green": "yellow 3, red 2", "by_ear": True} | options)


def game(party):
    return party.narrator.log.game


@pytest.mark.parametrize(
    "line",
    [
        "A draw! Can we have a tiebreaker?",
        "Referee, can Ana and Cy play a tiebreak?",
        "We want a decider, sudden death",
    ],
)
def test_a_shared_win_may_be_settled_by_a_quick_rematch(line):
    party = finished()
    assert "share the win" in party.type(line)
    party.type("yes")
    assert party.table.phase.playing and party.narrator.log.rules["length"] == "quick"


def test_a_decider_may_be_declined():
    party = finished()
    assert "Rematch" in party.type("sudden death", "no") and not party.table.ended


def test_after_an_outright_win_a_decider_is_a_rematch():
    party = finished(("Ana", "Ben"))
    party.type("let's have a decider")
    assert party.table.phase.playing


@pytest.mark.parametrize("start", [marbles, lit, turn])
@pytest.mark.parametrize(
    "line",
    [
        "Referee, make the game shorter",
        "Twenty minutes is too long, can we make it ten?",
        "Referee, can we play for five more minutes and then whoever's ahead wins?",
    ],
)
def test_a_wish_for_a_shorter_game_is_told_what_is_on_offer(start, line):
    party = start()
    said = party.type(line)
    assert "until you say last round" in said and "whoever leads" in said
    assert "say: Referee, last round" in party.type("no")
    said = party.type("Referee, last round")
    assert "wins" in said and "whoever leads" not in said


def test_a_new_goal_is_a_wish_for_a_shorter_game():
    assert "new goal" in marbles().type("Can we just play first one home wins?")


def test_a_last_round_that_was_not_suggested_is_asked_about():
    party = marbles()
    assert party.type("Referee, last round") == "Play one last round, and whoever leads after it wins?"
    assert "2 turns to go" in party.type("yes")


@pytest.mark.parametrize("line", ["Referee, last round", "Dad and I should get our go. Last round then"])
def test_the_suggested_last_round_needs_no_yes(line):
    party = marbles("2 5 9 Q", "3 6 9 10")
    party.type("two Alpha", "three Alpha", "five Bravo")
    assert "last round" in party.type("Referee, end the game now")
    assert "3 turns to go" in party.type(line)


def test_a_request_may_follow_the_no_to_a_wrong_guess():
    party = marbles()
    party.hear("referee louder", sure=False)
    assert party.said[-1].startswith("Did you mean")
    assert "last round" in party.type("No. Referee, make the game shorter")


def test_a_lesson_is_asked_for_with_the_next_game():
    party = finished()
    said = party.type("Oh never mind. Let's do the marbles one, a really short one, and teach us how")
    assert "skip the lesson" in said and OFFER not in said
    party.type("skip the lesson", "ready")
    assert party.table.phase.playing and party.narrator.log.rules["length"] == "quick"


def test_a_lesson_is_asked_for_with_the_first_game():
    said = Party().type("The alphabet one, and teach us how", "Ana, Ben and Cy", "yes", "no")
    assert "skip the lesson" in said and OFFER not in said


def test_a_later_game_that_is_new_to_the_home_has_its_lesson_offered_once():
    party = finished()
    assert party.type("A to Z").endswith(OFFER)
    party.type("no")
    assert party.table.phase.playing
    assert OFFER not in party.type("Referee, switch to Tick Tock Boom", "yes", "Referee, switch to A to Z", "yes")
    assert party.type("Referee, switch to Super Tock", "yes").endswith(OFFER)


def test_an_aside_does_not_start_the_game():
    party = Party()
    party.type("bomb", "Ana, Ben and Cy", "yes", "no", "Ana", "no")
    assert party.said[-1].endswith("Ready?")
    assert not party.type("It's only practice, mate")


@pytest.mark.parametrize("line", ["And Ana's", "Ana's too", "and the one before"])
def test_one_undo_may_lead_to_another(line):
    party = marbles()
    party.type("two Alpha", "three Alpha", "Referee, undo", "yes")
    assert party.type(line) == "Undo Ana's two?"


def test_going_back_for_somebody_is_an_undo():
    party = marbles()
    party.type("two Alpha")
    assert party.type("Hey, Ana wanted her five! Can we go back?") == "Undo Ana's two?"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("Why can't I use my eight?", "You have no eight."),
        ("Referee, how come I can't play five on Alpha?", "You can."),
    ],
)
def test_why_a_card_cannot_be_played(line, answer):
    party = marbles()
    assert party.type(line).startswith(answer) and not game(party).turns_taken


def test_why_not_gives_no_hidden_card_away():
    party = marbles(rules={"hands": "phones"})
    assert "eight" not in party.type("Why can't I use my eight?")


def test_you_pick_leaves_the_move_to_the_host():
    party = marbles()
    assert not party.type("Did you pick up the milk?")
    party.type("You pick")
    assert game(party).turns_taken == 1


@pytest.mark.parametrize("line", ["Yeah, home", "yes"])
def test_the_one_move_that_was_named_may_be_agreed_to(line):
    Settings.load().change(detail="short")
    party = marbles("5 2", "3 6", red="blue 1, red 15")
    assert party.type("five").endswith("Home?")
    party.type(line)
    assert game(party).position.homes(game(party).colour(0)) == 1


def test_a_typed_card_with_one_move_is_played_but_a_spoken_number_may_be_counting():
    party = marbles("3 9", "3 9", red="blue 1", green="yellow 1")
    party.type("Three")
    assert game(party).turns_taken == 1
    party.hear("three")
    assert game(party).turns_taken == 1


@pytest.mark.parametrize(("line", "objects"), [("Yeah, me! It's soft", True), ("Not me, it's fine", False)])
def test_speaking_up_is_an_objection(line, objects):
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.type("pavlova")
    wait_for_buzzer(party)
    party.wait(3)
    assert party.type("yes").endswith("Any objection?")
    assert ("count?" in party.type(line)) == objects


@pytest.mark.parametrize("line", ["Priya's, because she took mine", "Priya"])
def test_an_unknown_owner_of_a_board_gets_the_names(line):
    party = turn("hand", teams=("Ana", "Ben", "Cy"), covered=("", "b", "c"))
    assert not party.type("Mum, is tea ready yet?")
    assert party.type(line) == "By name, please: Ben or Cy?"
    party.type("Cy's")
    assert party.narrator.log.turn.target == 2


@pytest.mark.parametrize("children", [(), ("Ana", "Ben", "Cy")])
def test_being_stuck_is_not_giving_up(children):
    party = lit(children=children)
    before, said = holder(party), party.type("I can't think of one")
    assert bool(said) == bool(children) and "give up" not in said
    assert holder(party) == before and not party.events("explosion")


def test_an_unknown_word_is_shown_whole():
    party = lit()
    party.type("Bottle-o")
    assert verdicts(party) == ["unknown"] and "bottle o" in party.type("Referee, why").lower()


def test_a_wish_to_wrap_up_is_refused_nothing():
    said = marbles().type("Referee, we need to finish soon")
    assert "last round" in said and "can't" not in said
