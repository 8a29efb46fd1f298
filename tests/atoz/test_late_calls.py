"""Claims and challenges in the table's own words, and after their moment has passed."""

import pytest

from tests.atoz.turns import covered_on, folded, on_turn, turn, wait_for_buzzer
from voice_host.hearing.messages import Heard, Kind

THREE = ("Ana", "Ben", "Cy")


def next_turn(answers="walnut, kolak", *, face="30", **options):
    """Ana's review has run out, and Ben has rolled."""
    party = turn(teams=THREE, rules={"timer_die": ",".join([face] * 5 + ["30"])}, **options)
    party.type(answers)
    wait_for_buzzer(party)
    while on_turn(party) == "Ana":
        party.wait(0.05)
    assert party.narrator.log.turn.face.value == face
    return party


def offered(answers="kolak, zibbo"):
    party = turn(teams=THREE)
    party.type(answers)
    wait_for_buzzer(party)
    party.wait(0.1)
    return party


@pytest.mark.parametrize("face", ["30", "chip", "hand"])
@pytest.mark.parametrize("before", [[], ["Referee, pause"]])
@pytest.mark.parametrize(
    "line", ["I challenge walnut", "Referee, I object! Walnut doesn't count", "No way, walnut's not a nut"]
)
def test_the_last_turn_can_be_challenged(face, before, line):
    party = next_turn(face=face, covered=("", "", "q"))
    assert "Does walnut count?" in party.type(*before, line)
    party.type("no", "no", "go on")
    party.wait(4)
    log = party.narrator.log
    assert (covered_on(party), on_turn(party), log.turn.face.value) == ("", "Ben", face)
    assert party.table.phase.paused == bool(before)
    assert folded(log.journal.outcomes) == log.game


@pytest.mark.parametrize("before", [[], ["Referee, pause"], ["almond"]])
@pytest.mark.parametrize(
    "line", ["Referee, Ana wanted to claim kolak", "Referee, Ana didn't get her kolak", "Yes, kolak"]
)
def test_a_late_claim_goes_to_the_side_that_said_the_word(before, line):
    party = next_turn()
    assert "Kolak. Any objection?" in party.type(*before, line)
    party.type("no objection", "no", "go on")
    assert (covered_on(party), covered_on(party, 1)) == ("kw", "a" * (before == ["almond"]))
    assert on_turn(party) == "Ben"


@pytest.mark.parametrize("line", ["No, Ana said it, on her turn", "Referee, give Ana K for her last turn"])
def test_a_claim_for_the_last_side_has_its_answers_offered_again(line):
    assert "Claim it?" in next_turn().type("almond", line)


def test_the_time_since_the_last_answer_is_given_back_and_a_turn_can_be_reopened_twice():
    party = next_turn()
    party.wait(4)
    party.type("almond")
    party.wait(9)
    party.type("I challenge walnut", "no", "no", "go on")
    party.wait(5)
    party.type("Referee, we wanted to claim kolak", "no objection", "no", "go on")
    assert covered_on(party) == "k"
    assert wait_for_buzzer(party) == pytest.approx(26, abs=0.2)


def test_the_last_turn_is_open_through_the_next_review_and_after_an_undo():
    party = next_turn("pecan, walnut, kolak")
    party.type("Referee, undo", "yes", "almond")
    wait_for_buzzer(party)
    party.wait(0.1)
    party.type("Referee, Ana wanted to claim kolak", "no objection", "no", "go on")
    assert (covered_on(party), covered_on(party, 1)) == ("kp", "a")


def test_a_word_of_this_turn_is_not_taken_for_one_of_the_last():
    party = next_turn()
    party.type("walnut", "I challenge walnut")
    assert on_turn(party) == "Ben"
    party.type("Referee, pass", "no", "no")
    assert (covered_on(party), covered_on(party, 1)) == ("w", "")


def test_a_call_about_a_settled_answer_is_refused_and_not_put_to_this_turn():
    party = next_turn("walnut")
    party.type("I challenge walnut", "yes", "go on")
    party.wait(4)
    party.type("almond", "zibbo")
    assert "undo" in party.type("I challenge walnut")
    assert "nothing to claim" in party.type("Referee, Ana wanted to claim peanut")
    assert "Claim it?" in party.type("Referee, pass")


@pytest.mark.parametrize(
    "line", ["Ana didn't get many", "Ana got loads on her turn", "walnut was a good one", "kolak", "no way"]
)
def test_talk_about_the_last_turn_does_not_reopen_it(line):
    party = next_turn()
    assert not party.type(line) and on_turn(party) == "Ben"


def test_a_challenge_made_in_a_pause_waits_for_the_buzzer():
    party = turn()
    assert "After this turn." in party.type("walnut", "Referee, pause", "I challenge walnut")
    assert "Does walnut count?" in party.type("resume", "Referee, pass")


def test_once_it_is_too_late_the_host_points_to_undo_and_asks_nothing():
    party = next_turn(face="chip")
    party.type("Q for queen")
    assert "undo" in party.type("Referee, I challenge walnut")
    for line in ("She's a witch, Dad, she's not an animal", "hmm that is a bit dubious", "both of those should count"):
        assert "Did you mean" not in party.type(line)


@pytest.mark.parametrize(
    "line",
    [
        "No way, kolak's not a nut",
        "It's a fruit, Dad, it's not a nut",
        "I challenge kolak",
        "No, take it back, it shouldn't count",
    ],
)
@pytest.mark.parametrize("wait_s", [0, 3.1])
def test_an_objection_in_any_words_and_even_while_the_host_offers_to_remember(line, wait_s):
    party = offered("kolak")
    party.type("yes")
    assert ("remember" in party.wait(wait_s)) == bool(wait_s)
    assert "Does kolak count?" in party.type(line)


@pytest.mark.parametrize("line", ["No, that's fine", "not a problem", "No objection from me", "Kolak's not bad"])
def test_these_are_no_objections(line):
    assert "count?" not in offered("kolak").type("yes", line)


@pytest.mark.parametrize(
    ("line", "letters"),
    [
        ("Zibbo for sure", "z"),
        ("Yes both", "kz"),
        ("Oh, both of those please", "kz"),
        ("kolak and zibbo", "kz"),
        ("zibbo, but not kolak", "z"),
        ("No, just zibbo", "z"),
        ("not zibbo", ""),
        ("what's a zibbo?", ""),
        ("forget zibbo", ""),
    ],
)
def test_a_reply_claims_the_answers_that_it_names(line, letters):
    party = offered()
    party.type(line)
    party.wait(20)
    assert covered_on(party) == letters


def test_a_yes_just_too_late_for_one_question_does_not_answer_the_next():
    party = next_turn(face="chip")
    assert "Claim it?" in party.type("yes") and covered_on(party, 1) == ""
    party.type("yes")
    assert "remember" in party.wait(3.1)
    assert party.type("yes") == "That was too late for my last question. Shall I remember kolak?"
    assert "?" not in party.type("yes")


def test_a_late_yes_to_a_command_outranks_the_question_that_came_back():
    party = offered("kolak")
    question = party.type("yes", "no objection", "Referee, undo").rpartition("? ")[2]
    assert "remember" in party.wait(11)
    assert party.type("yes please") == question


def after_granny(answer, turns=1):
    party = turn("30", teams=("Granny Nuala", "Ben", "Cy"))
    party.type("walnut", answer)
    while on_turn(party) != ("Ben", "Cy")[turns - 1]:
        party.wait(0.05)
    return party


def test_a_short_phrase_is_a_try_whatever_articles_it_has():
    assert "play the fiddle" in " ".join(after_granny("Play the fiddle").said)


@pytest.mark.parametrize("before", [[], ["almond", "zibbo"]])
@pytest.mark.parametrize(
    "line",
    [
        "Hang on, Referee, you missed Granny's play the fiddle",
        "Referee, Granny said play the fiddle on her turn, she should get the P",
        "I claim play the fiddle for Nuala",
    ],
)
def test_a_late_claim_goes_to_the_player_named_in_part(before, line):
    party = after_granny("Play the fiddle")
    party.type(*before, line)
    party.wait(4)
    assert covered_on(party) == "pw"


def test_a_longer_phrase_that_was_taken_for_talk_is_asked_for():
    party = after_granny("Dance on one leg")
    assert "say it again" in party.type("Referee, you missed one of Granny's")
    party.type("pecan")
    party.wait(4)
    assert covered_on(party) == "pw"


def test_a_claim_for_a_turn_long_past_falls_to_nobody_else():
    party = after_granny("Play the fiddle", turns=2)
    assert "nothing to claim" in party.type("zibbo", "Referee, I claim play the fiddle for Granny")


def test_both_is_heard_in_a_longer_line():
    party = offered()
    party.type("I do indeed, the both of them. My kolak is brown")
    party.wait(25)
    assert covered_on(party) == "kz"


def test_a_cry_or_an_endearment_before_an_answer_is_no_try():
    party = turn("30")
    party.type("ew, walnut", "well dear there's pecan")
    assert [answer.text for answer in party.narrator.log.game.turn.answers] == ["walnut", "pecan"]


@pytest.mark.parametrize(("pause_s", "asked"), [(1, "Does pecan count?"), (2.5, "Which answer?")])
def test_a_challenge_is_of_the_answer_that_the_sentence_before_it_named(pause_s, asked):
    party = turn(teams=THREE)
    party.type("walnut, pecan", "pass")
    for line in ("my gran bakes such a lovely pecan pie", "that shouldn't count"):
        party.wait(pause_s * line.startswith("that") + 0.1)
        said = party.feed(Heard(Kind.TALK, line, party.now_s - 0.1, party.now_s, transcript=line))
    assert asked in said


@pytest.mark.parametrize("line", ["a nice big walnut", "maybe some kind of walnut"])
def test_an_answer_at_the_end_of_a_phrase_is_offered_for_a_claim(line):
    party = offered(line)
    assert "walnut" in party.said[-1]
    party.type("yes", "no")
    assert covered_on(party) == "w"


def test_a_claim_may_come_with_its_reason():
    party = offered("kolak")
    assert "Any objection" in party.type("Yes I do. It's a small brown one from Peru.")


def test_a_challenge_of_an_answer_that_did_not_score_falls_on_no_other():
    party = turn(teams=THREE)
    said = party.type("walnut, kolak", "Referee, I challenge kolak", "pass")
    assert "Kolak hasn't scored." in said and "walnut" not in said


def test_a_late_claim_goes_on_to_another_answer_when_the_offers_are_turned_down():
    party = turn()
    party.hear("", Kind.TALK)
    party.type("kolak", "Referee, pass")
    party.wait(9)
    assert "kolak" in party.type("Referee, you missed one")
    party.type("no", "marula")
    party.wait(4)
    assert covered_on(party) == "m"


def test_one_claim_may_name_several_answers():
    party = turn()
    for misheard in ("wall nuts", "peacock", "cash"):
        party.hear(misheard)
    party.type("referee pass", "hey, I said walnut and pecan and cashew as well")
    assert covered_on(party) == "cpw"


def test_a_side_puts_right_a_claim_that_was_misheard():
    party = turn()
    party.hear("pistol")
    assert party.type("referee pass", "yes").endswith("Pistol. Any objection?")
    assert party.type("Not pistol!", seat="Ana").endswith("say it again, or spell it.")
    party.type("pistachio")
    assert covered_on(party) == "p" and party.narrator.log.game.last_change.answer.text == "pistachio"


def test_a_grumble_after_a_low_tone_is_no_challenge_to_the_answer_before():
    party = turn(teams=THREE)
    party.type("walnut", "kolak", "That's not a nut")
    wait_for_buzzer(party)
    party.wait(0.1)
    assert party.said[-1] == "I didn't know kolak. Claim it?"


def test_a_challenge_after_a_low_tone_may_be_to_any_answer():
    party = turn(teams=THREE)
    party.type("walnut", "pecan", "kolak", "I challenge")
    wait_for_buzzer(party)
    party.wait(0.1)
    assert party.said[-1] == "Which answer?"
    assert party.type("the kolak one").startswith("Kolak hasn't scored.")


@pytest.mark.parametrize("reply", ["Aye", "Yup"])
def test_any_bare_yes_is_an_objection(reply):
    assert "Does kolak count?" in offered("kolak").type("yes", reply)


def test_a_late_claim_need_not_name_the_only_answer():
    assert "Kolak. Any objection?" in next_turn(face="chip").type("Course I'm claiming it")


def test_an_answer_is_claimed_by_saying_it_again_among_other_words():
    assert offered("kolak").type("I said kolak, for the letter K, you know") == "Kolak. Any objection?"


@pytest.mark.parametrize(("opening", "reply"), [("", ""), ("hang on, ", "After this turn.")])
def test_a_claim_under_the_clock_gets_a_reply_if_its_caller_has_stopped_for_one(opening, reply):
    party = turn()
    party.type("almond", "pizza")
    assert party.type(f"Referee, {opening}you missed one of mine") == reply
