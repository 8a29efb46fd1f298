"""Names that are rare, spelled, missed or taken back, as hearing reports them."""

import pytest

from tests.harness import Party
from voice_host.hearing.messages import Heard, Kind
from voice_host.hearing.modes.dictation import is_spelled
from voice_host.understanding.spelling import as_spelled


def hear(party, *lines):
    for line in lines:
        party.wait(2)
        kind, transcript = (Kind.ANSWER, "") if is_spelled(line) else (Kind.TALK, line)
        said = party.feed(Heard(kind, line, party.now_s - 1, party.now_s, transcript=transcript))
    return said


def naming():
    party = Party()
    party.type("tick tock boom")
    return party


def seats(party):
    return party.table.phase.set_up()["players"]


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("and current c o r i n", "and corin"),
        ("I'm Meera, that's M-I-R-A, and he's Tom", "I'm Mira, and he's Tom"),
        ("im not tammy its tammy spelt t e m i", "im not tammy its temi"),
        ("Ana, B, C, D", "Ana, B, C, D"),
        ("she needs q x z", "she needs q x z"),
    ],
)
def test_letters_take_the_place_of_the_word_that_they_spell(line, written):
    assert as_spelled(line) == written


def test_rarer_names_keep_their_seats_in_a_list():
    party = naming()
    hear(party, "pete gaz smithy lee rob")
    assert seats(party) == ["Pete", "Gaz", "Smithy", "Lee", "Rob"]


def test_a_name_and_its_spelling_take_one_seat_in_one_breath_or_two():
    party = naming()
    hear(party, "im mirror m i r a", "kelly")
    assert hear(party, "k e e l y") == "Keely."
    assert seats(party) == ["Mira", "Keely"]


def test_a_spelling_after_a_miss_is_a_new_player():
    party = naming()
    hear(party, "john", "and i am turned", "j o a n")
    assert seats(party) == ["John", "Joan"]


def test_the_host_says_which_name_a_no_took_back():
    party = naming()
    hear(party, "rahul")
    assert party.hear("no") == "Not Rahul, then. That name again?"


@pytest.mark.parametrize("lines", [["no you forgot me chess", "shaz", "done"], ["no youve missed me out shaz"]])
def test_somebody_who_was_left_out_does_not_cost_the_others_their_seats(lines):
    party = naming()
    assert hear(party, "davo and lachie", *lines) == "Davo, Lachie, Shaz. Correct?"


@pytest.mark.parametrize("before", ["ana", "ana and ben"])
def test_the_names_can_be_started_again(before):
    party = naming()
    assert hear(party, before, "now start the names again please").startswith("Who's playing? Names, please")
    assert seats(party) == []


def test_after_a_bare_no_the_table_is_told_that_one_change_will_do():
    party = naming()
    assert "just tell me what to change" in hear(party, "ana tom and cy", "no")
    assert "Ana, Tim, Cy. Correct?" in hear(party, "tim not tom")
