"""No question is lost to a time-out by somebody who cannot hurry, and a screen says only what is true now."""

import pytest

from tests.bomb.rounds import lit
from tests.harness import Party
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.table.messages import Screens


def test_a_question_shows_the_time_left_and_then_lapses():
    party = lit()
    assert party.view()["time_left"] is None  # never the fuse
    party.type("Referee, quit")
    party.wait(3)
    assert party.view()["time_left"] == {"left_s": 5, "seconds": 8}
    party.wait(6)
    assert "stop" not in party.view()["question"]


def test_a_table_that_talks_a_question_over_gets_up_to_twice_the_time():
    party = Party()
    assert "lesson" in party.type("a to z", "Ana and Ben", "yes", "no")
    for left_s in (8, 6, 1):
        party.wait(5)
        talk = "what time is your train tomorrow"
        party.feed(Heard(Kind.TALK, talk, party.now_s - 1, party.now_s, transcript=talk))
        assert party.view()["time_left"]["left_s"] == left_s


@pytest.mark.parametrize("why", ["no clock", "a press", "a page set to one switch"])
def test_a_question_waits(why):
    party = lit(tries=5, rules={"clock": "off"}) if why == "no clock" else lit()
    if why == "a press":
        party.pick_by_switch("Never mind", "Ben")
    elif why != "no clock":
        party.feed(Screens(frozenset({"Ben"}), switches=frozenset({"Ben"})))
    party.type("Referee, quit")
    assert "yes or no" in party.wait(100).lower()
    assert "stop" in party.view()["question"] and party.view()["time_left"] is None
    party.tap("Move on")
    assert "stop" not in party.view()["question"] and not party.conversation.over


def test_house_rules_are_scanned_in_two_steps_with_a_way_back():
    party = lit()
    party.tap("House rules")
    assert "No clock" in party.view()["choice_groups"]["Clock"] and "No clock" not in party.view()["choices"]
    party.pick_by_switch("Judging")

    def press_on(label):
        while (scan := party.view()["scan"])["labels"][scan["index"]] != label:
            party.wait(0.05)
        party.press()

    for label in ("Back", "Clock", "No clock"):
        press_on(label)
    assert party.narrator.log.rules["clock"] == "off"


def test_a_refusal_on_a_phone_goes_when_it_stops_being_true():
    party = lit()
    party.type("boss", seat="Ben")
    assert "isn't yours" in party.view("Ben")["private"]
    party.type("bottle", seat="Ana")
    assert party.view("Ben")["private"] == ""


def test_a_command_from_a_phone_keeps_its_private_question():
    party = Party.playing("tock", rules={"hands": "phones"})
    question = party.view("Ana")["private"]
    party.tap("Score", "Ana")
    assert question and party.view("Ana")["private"] == question


def test_nothing_is_offered_after_goodbye():
    party = lit()
    party.type("Referee, quit", "yes")
    view = party.view()
    assert view["ended"] and not (view["question"] or view["choices"] or view["commands"])


@pytest.mark.parametrize(("line", "again"), [("Yes, do it now please", True), ("yes, I bought the tickets", False)])
def test_a_late_yes_may_urge_the_host_on(line, again):
    party = Party.playing("tock")
    party.type("Referee, quit")
    party.wait(20)
    assert party.type(line).endswith("?") is again
