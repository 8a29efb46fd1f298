"""Two things in one breath, and a request that another has interrupted."""

import pytest

from tests.bomb.rounds import lit
from voice_host.hearing.messages import Heard, Kind


def transcribed(party, line, *rivals):
    return party.feed(Heard(Kind.TALK, line, party.now_s, party.now_s, transcript=line, rival_transcripts=rivals))


def in_the_game(party):
    return set(party.narrator.players)


@pytest.mark.parametrize(
    "lines",
    [
        ["Referee, take Cy out and put Grandma in", "yes"],
        ["Referee, Cy is leaving", "yeah and put Grandma in"],
    ],
)
def test_one_player_leaves_and_another_joins(lines):
    party = lit()
    party.type(*lines)
    assert in_the_game(party) == {"Ana", "Ben", "Grandma"}


def test_the_second_request_waits_for_the_answer_to_the_first():
    party = lit()
    assert party.type("Referee, take Cy out and put Grandma in").endswith("leaves the game?")
    assert in_the_game(party) == {"Ana", "Ben", "Cy"}
    party.type("no")
    assert in_the_game(party) == {"Ana", "Ben", "Cy", "Grandma"}


def test_the_second_request_does_not_cut_the_first_answer_short():
    party = lit(voiced=True)
    volume = party.table.settings.speech_volume
    assert "level" in party.type("Referee, what's the score and turn it down")
    assert party.table.settings.speech_volume == volume
    party.wait(1.5)
    assert party.table.settings.speech_volume < volume


def test_a_list_of_names_is_one_request():
    party = lit()
    party.type("Referee, add Priya and Tom")
    assert in_the_game(party) == {"Ana", "Ben", "Cy", "Priya", "Tom"}


def test_a_doubtful_half_of_a_transcript_changes_no_setting():
    party, line = lit(), "referee what's the score and turn it down"
    volume = party.table.settings.speech_volume
    transcribed(party, line, "referee what's the score and turn it up")
    assert party.table.settings.speech_volume == volume
    party = lit()
    transcribed(party, line)
    assert party.table.settings.speech_volume < volume


def test_a_removal_is_asked_again_after_another_command_has_changed_the_game():
    party = lit()
    question = party.type("Referee, Cy is leaving")
    assert party.type("Referee, make this the last round", "yes").endswith(question)
    party.type("yes")
    assert in_the_game(party) == {"Ana", "Ben"}


@pytest.mark.parametrize(("reply", "leaves"), [("yes he's out with the dog", True), ("yeah he's not leaving", False)])
def test_a_yes_may_come_with_its_reason(reply, leaves):
    party = lit()
    party.type("Referee, Cy is leaving", reply)
    assert ("Cy" not in in_the_game(party)) is leaves
