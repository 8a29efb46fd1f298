"""A family gives its names at set-up, and then says "Mum"."""

import pytest

from tests.atoz.turns import covered_on, turn
from tests.bomb.rounds import lit
from tests.tock.seated import seated
from tests.tock.tables import where
from voice_host.understanding.kinship import Kinship


def picking_a_board(*names):
    return turn("hand", teams=names, covered=("", "b", "c"))


@pytest.mark.parametrize("line", ["Mum's, because she took mine", "mum", "Sorry Mum, it's got to be you"])
def test_the_host_asks_who_mum_is_and_then_takes_the_line(line):
    party = picking_a_board("Ana", "Ben", "Cy")
    assert party.type(line) == "Which of you is Mum?"
    party.type("Cy")
    assert party.narrator.log.turn.target == 2


def test_it_asks_only_once_whatever_she_is_called():
    party = picking_a_board("Ana", "Ben", "Cy")
    party.type("Mum's", "Cy")
    assert "Remove Cy" in party.type("Referee, Mummy has to leave the game")


def test_a_player_called_mom_is_mommy_too():
    party = picking_a_board("Ana", "Tyler", "Mom")
    party.type("Tyler! no wait, Mommy's")
    assert party.narrator.log.turn.target == 2


def test_a_marble_is_captured_by_its_owners_kinship_term():
    party = seated("3 5", red="blue 1, green 1", green="blue 4")
    assert party.type("I want to get Daddy with the three!") == "Which of you is Daddy?"
    party.type("Ben", "yes")
    assert where(party.narrator.log.game.position, "green") == ""


def test_a_kinship_term_is_still_an_answer_and_a_new_name():
    party = turn(category="relatives", teams=("Mum", "Gran"))
    party.type("grandma")
    assert covered_on(party) == "g"
    party = lit(players=("Mum", "Gran"))
    party.type("Referee, add Granny")
    assert "Granny" in party.narrator.players


@pytest.mark.parametrize("line", ["my mum says so", "Granny Nuala is out", "a mummy", "the summit"])
def test_somebody_elses_relative_is_left_alone(line):
    assert Kinship().replaced(line, ("Mom", "Gran")) == line


def test_a_request_that_makes_sense_only_of_a_player_asks_who_with_the_fuse_stopped():
    party = lit()
    assert "Which of you is Grandpa?" in party.type("Referee, count Grandpa out")
    assert not party.table.clock.running
    assert "Remove Cy" in party.type("Cy")
    assert "Which of you" not in lit().type("Referee, Grandpa is being silly")
