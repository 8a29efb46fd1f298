"""Votes that are more than a yes or a no."""

import pytest

from tests.atoz.turns import covered_on, turn, wait_for_buzzer
from tests.bomb.rounds import holder, lit


def challenged_answer():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.type("almond", "Referee, pass", "I challenge almond")
    return party


def challenged_word():
    party = lit(players=("Ana", "Ben", "Cy", "Di"))
    party.type("bottle", "Di challenges")
    return party


def doubted_claim():
    party = turn()
    party.type("pizza")
    wait_for_buzzer(party)
    assert party.type("no", "I said walnut").endswith("Did Ana say walnut? Ben?")
    return party


def doubted_appeal():
    party = lit(players=("Ana", "Ben"))
    party.hear("pizza")
    assert party.type("I appeal", "bottle").endswith("Did Ana say bottle? Ben?")
    return party


@pytest.mark.parametrize("start", [challenged_answer, challenged_word])
@pytest.mark.parametrize("line", ["No, that was mine", "Yes, we have them at Christmas"])
def test_a_vote_with_an_odd_reason_is_not_ignored(start, line):
    assert start().type(line)


@pytest.mark.parametrize("line", ["I said pistachio", "No, she said pistachio", "I said pistachio, not walnut"])
def test_a_misheard_claim_is_put_right_at_its_vote(line):
    party = doubted_claim()
    assert party.type(line) == "Did Ana say pistachio? Ben?"
    party.type("yes")
    assert covered_on(party) == "p"


@pytest.mark.parametrize("line", ["She said walnut", "Yes, she said it after pizza", "Yes, she said walnut and pecan"])
def test_a_claim_is_borne_out_by_what_was_heard(line):
    party = doubted_claim()
    party.type(line)
    assert covered_on(party) == "w"


@pytest.mark.parametrize("line", ["No", "Not walnut", "She never said walnut"])
def test_a_claim_that_was_not_said_leaves_room_for_the_right_one(line):
    party = doubted_claim()
    assert party.type(line) == "No claim."
    party.type("I said pecan", "yes")
    assert covered_on(party) == "p"


def test_a_vote_that_nobody_answers_is_not_put_again():
    assert doubted_claim().wait(5) == "No claim."


@pytest.mark.parametrize(
    ("lines", "on_turn"),
    [
        (["She said bottle"], "Ben"),
        (["No, I said boss", "yes"], "Ben"),
        (["No, I said boss", "no"], "Ana"),
        (["She said pizza", "yes"], "Ana"),
    ],
)
def test_an_appeal_goes_by_what_the_table_heard(lines, on_turn):
    party = doubted_appeal()
    party.type(*lines)
    assert holder(party) == on_turn


def test_talk_of_what_somebody_said_is_no_vote():
    assert doubted_appeal().type("Granny said we can have cake later") == ""


@pytest.mark.parametrize("line", ["It doesn't count. Wait, no, it does", "Yes. No wait, it isn't a word"])
def test_a_vote_that_changes_its_mind_is_asked_again(line):
    assert "yes or" in challenged_word().type(line).lower()


@pytest.mark.parametrize(("line", "letters"), [("Her challenge stands", ""), ("Her challenge is overruled", "a")])
def test_a_vote_may_be_for_the_challenge_or_against_it(line, letters):
    party = challenged_answer()
    party.type(line, line)
    assert covered_on(party) == letters
