"""Whether a sentence was a reply depends on when it began, and on what the table does after it."""

import pytest

from tests.bomb.rounds import lit
from tests.harness import Party
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.table.questions import confirm


def hear(party, line, length_s=1.0):
    return party.feed(Heard(Kind.TALK, line, party.now_s - length_s, party.now_s, transcript=line))


def asked():
    answers = []

    async def story(table):
        answers.append(await confirm(table, "Right?"))

    party = Party(story)
    party.wait(1.5)
    return party, answers


@pytest.mark.parametrize(("length_s", "taken"), [(1.0, [True]), (2.0, [])])
def test_a_sentence_that_began_before_the_question_is_no_yes(length_s, taken):
    party, answers = asked()
    hear(party, "yes it is", length_s)
    assert answers == taken


def at_the_awards():
    party = Party(voiced=True, line_s=3)
    for line in (
        "the bomb one with Ana and Ben",
        "yes",
        "no",
        "Ana",
        "no",
        "ready",
        "Referee, end the game now",
        "yes",
    ):
        party.type(line)
        party.wait(3.5 * (line != "yes" or not party.events("fuse")))
    if not party.winners:
        party.wait_for("winner")
    while not party.table.menu.prompt.choices:
        party.wait(0.5)
    party.wait(1.5)
    assert party.table.stage.speaking
    return party


def test_a_cheer_over_the_awards_starts_no_rematch_but_a_yes_to_the_question_does():
    party = at_the_awards()
    hear(party, "yes i won")
    party.hear("yes")
    assert "Rematch" in party.wait(4)
    assert party.table.phase.winners
    party.hear("yes")
    assert not party.table.phase.winners


def test_a_rematch_can_be_called_for_over_the_awards():
    party = at_the_awards()
    party.hear("rematch")
    assert not party.table.phase.winners


@pytest.mark.parametrize(
    ("line", "asks_again"), [("is everybody all right then", True), ("is there any more of that cake", False)]
)
def test_a_question_is_put_once_more_if_quiet_follows_what_may_have_been_its_reply(line, asks_again):
    party = lit(fuse_s=5)
    party.wait_for("explosion")
    party.wait(5)
    assert hear(party, line) == ""
    assert party.wait(4) == party.table.menu.prompt.question * asks_again
    assert hear(party, line) + party.wait(4) == ""
