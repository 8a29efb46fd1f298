"""Whose board a Hand is for, as people say it."""

import pytest

from tests.atoz.turns import turn


def hand():
    return turn("hand", teams=("Ana", "Ben", "Cy"), covered=("", "abc", "de"))


def target(party):
    log = party.narrator.log
    return None if log.turn.target is None else log.name(log.turn.target)


@pytest.mark.parametrize("line", ["I'm not picking on Ben, I'll go for my sister", "not Ben", "anyone but Ben"])
def test_somebody_who_is_spared_is_not_picked(line):
    party = hand()
    assert party.type(line).startswith("By name") and target(party) is None


@pytest.mark.parametrize("line", ["I don't want Ben I want Cy", "Cy, not Ben", "not Ben, Cy", "no, Cy"])
def test_a_negation_spares_only_the_name_that_follows_it(line):
    party = hand()
    party.type(line)
    assert target(party) == "Cy"


def test_a_wrong_target_is_put_right():
    party = hand()
    assert party.type("Ben", "Wait, whose board is that? I said Cy, not Ben").endswith("Undo the Hand against Ben?")
    party.type("yes", "Cy")
    assert target(party) == "Cy"


def test_a_hand_that_has_taken_a_letter_keeps_its_target():
    party = hand()
    assert "A for almond" in party.type("Ben", "almond", "Referee, undo")


def test_a_skipped_turn_is_still_given_back_once_the_next_side_has_aimed():
    party = turn(teams=("Ana", "Ben", "Cy"), covered=("abc", "", "de"), rules={"timer_die": "hand," * 5 + "15"})
    party.type("Referee, pass", "Cy")
    assert target(party) == "Cy"
    assert party.type("Referee, you skipped me") == "Undo Ana's pass?"


def test_the_board_that_the_host_suggests_can_be_agreed_to(monkeypatch):
    monkeypatch.setattr("voice_host.host.atoz.turns.Turns._is_new", lambda _: False)
    party = turn("hand", teams=("Ana", "Ben", "Cy"), covered=("abcdef", "g", "hij"))
    assert party.said[-1] == "Whose board? Try Cy."
    party.type("okay")
    assert party.narrator.log.game.turn.target == 2
