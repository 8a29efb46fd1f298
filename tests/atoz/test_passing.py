"""A turn or a Chip that is given up, perhaps by mistake."""

import pytest

from tests.atoz.turns import covered_on, on_turn, turn
from tests.harness import Party
from voice_host.sound.names import Effect


@pytest.mark.parametrize("face", ["15", "chip"])
@pytest.mark.parametrize(("reply", "then"), [("no", "Ana"), ("yes", "Ben")])
def test_being_done_before_a_turn_is_used_is_asked_about(face, reply, then):
    party = turn(face)
    assert party.type("I'm done") == "Ana, give up this turn?"
    party.type(reply)
    assert on_turn(party) == then


@pytest.mark.parametrize("lines", [["pass"], ["walnut", "I'm done"]])
def test_a_plain_pass_needs_no_yes(lines):
    party = turn()
    party.type(*lines)
    party.wait(4)
    assert (on_turn(party), party.effects.count(Effect.BUZZER)) == ("Ben", 1)


@pytest.mark.parametrize(
    ("face", "line", "answer"),
    [
        ("15", "Referee, undo", "walnut"),
        ("15", "Hang on, you skipped me! I never got my turn", "walnut"),
        ("chip", "Hey, what about my free letter?", "W"),
    ],
)
def test_an_unused_turn_can_be_had_back_and_stays_so_in_the_saved_game(face, line, answer):
    party = turn(face)
    party.type("Referee, pass")
    assert party.type(line) == "Undo Ana's pass?"
    party.type("yes", answer)
    assert covered_on(party) == covered_on(Party.resumed()) == "w"


def test_a_pass_stands_once_the_next_side_has_answered():
    party = turn()
    assert "walnut" in party.type("pass", "walnut", "Referee, undo").rpartition("Undo")[2]
