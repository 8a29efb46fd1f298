"""A table that has never seen the phrases gets what it is after."""

import pytest

from tests.bomb.rounds import lit
from tests.harness import Party
from voice_host.understanding.setup import setup_answers_in


def untimed(game="bomb"):
    return Party.playing(game, rules={"clock": "off"})


@pytest.mark.parametrize("before", [[], ["Referee, house rules"]])
@pytest.mark.parametrize("line", ["Referee, turn the timer off", "ref, could we manage without the countdown?"])
def test_the_clock_goes_off_in_any_words(before, line):
    party = lit()
    assert "No clock. Noted." in party.type(*before, line)
    assert party.narrator.log.rules["clock"] == "off"


def test_the_clock_goes_off_in_the_middle_of_set_up():
    party = Party()
    assert "A quick game. Noted." in party.type("the bomb one, only we haven't got long")
    party.type("Ana and Ben", "yes", "no")
    assert "No clock. Noted." in party.type("Referee, we'd rather not have a timer")
    party.type("Ana", "no", "start")
    assert (party.narrator.log.rules["clock"], party.narrator.log.rules["length"]) == ("off", "quick")


def test_a_lost_host_suggests_no_house_rule():
    party = lit()
    party.type("Referee, house rules")
    said = party.type("Referee, order a pizza").lower()
    assert "done" in said and "options" in said


@pytest.mark.parametrize(
    ("line", "noted", "rounds"),
    [
        ("just a few rounds", "A quick game", 5),
        ("just a couple of rounds", "2 rounds", 2),
        ("Referee, only three rounds for us", "3 rounds", 3),
    ],
)
def test_a_few_rounds_at_set_up_is_a_quick_game_and_the_lesson_shows_it(line, noted, rounds):
    party = Party()
    party.type("Tick Tock Boom", "Ana and Ben", "yes", "no")
    assert f"{noted}. Noted." in party.type(line)
    party.type("Ana", "Referee, lesson")
    assert party.view()["board"]["rounds"] == rounds


def test_a_number_of_rounds_may_come_with_the_game_and_is_saved():
    party = Party()
    assert "3 turns each" in party.type("the alphabet one, just three rounds", "Ana and Ben", "yes", "no", "no", "yes")
    assert Party.resumed().narrator.log.game.turns_each == 3


def test_a_wish_that_is_refused_is_no_wish():
    assert not any(setup_answers_in(line).quick for line in ["bomb, but not a quick one", "yes, a quick lesson"])


@pytest.mark.parametrize(
    "lines",
    [
        ["Referee, a quick game"],
        ["Referee, house rules", "a quick game"],
        ["Referee, can we just do one more round?"],
        ["Referee, we need to wrap this up, can we get a winner?"],
        ["Referee, that's enough for tonight", "no, we want to know who won"],
    ],
)
def test_a_table_that_wants_to_be_done_is_offered_a_last_round(lines):
    party = lit()
    said = party.type(*lines)
    assert "last round" in said and "next game" not in said
    party.type("yes")
    assert party.narrator.log.game.is_last_round and "length" not in party.table.settings.rules


@pytest.mark.parametrize(
    ("game", "answers"), [("Tick Tock Boom", ["Ana"]), ("A to Z", []), ("Super Tock", ["open", "none"])]
)
def test_the_lesson_is_left_in_any_words(game, answers):
    party = Party()
    assert "lesson first?" in party.type(game, "Ana and Ben", "yes", "no", *answers)
    party.type("yes")
    assert party.type("okay we get the idea, let's play for real").endswith("Ready?")


@pytest.mark.parametrize("line", ["nope, none", "no challenges", "no, let her have them, who's next?"])
def test_no_to_any_challenge_goes_on(line):
    party = untimed("atoz")
    party.type(party.table.menu.prompt.answers[0])
    assert "Any challenge?" in party.type("Referee, pass")
    party.type(line)
    assert "challenge" not in party.view()["question"]


def test_talk_typed_twice_brings_the_question_and_what_can_be_said():
    party = Party()
    party.type("who left the gate open")
    once = party.captions[-1]
    party.type("the dog needs a walk")
    assert party.captions[-1].startswith(once) and party.captions[-1].removeprefix(once)


def test_a_hint_is_picked_with_a_remark_after_it():
    party = untimed("tock")
    party.type("Referee, hint")
    assert party.type("ooh the first one. sorry Pops").startswith("Did you mean")
