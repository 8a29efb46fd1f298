"""What the host does when a second transcript is nearly as likely as the first."""

import pytest

from tests.bomb.rounds import holder, lit
from tests.harness import Party
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.table.questions import confirm


def hear(party, best, *rivals):
    party.wait(0.5)
    times = party.now_s - 0.4, party.now_s
    return party.feed(Heard(Kind.TALK, best, *times, transcript=best, rival_transcripts=rivals))


@pytest.mark.parametrize(
    ("transcripts", "taken"),
    [
        (("that's right", "that's not right"), []),
        (("no", "yes"), []),
        (("that is right",), []),
        (("we will",), []),
        (("yes it is",), [True]),
        (("that's right", "that's bright"), [True]),
        (("that's not right", "that isn't right"), [False]),
    ],
)
def test_a_reply_that_may_have_been_its_opposite_is_asked_for_again(transcripts, taken):
    answers = []

    async def story(table):
        answers.append(await confirm(table, "Right?"))

    said = hear(Party(story), *transcripts)
    assert (answers, bool(said)) == (taken, not taken)


def test_a_doubtful_line_changes_no_saved_setting():
    party = Party.playing("bomb", ("Ana", "Ben"), {})
    before = party.table.settings.speed
    assert "Did you mean" in hear(party, "referee slower", "referee louder")
    assert party.table.settings.speed == before


def test_a_lost_request_is_guessed_from_the_next_best_transcript():
    party = Party.playing("bomb", ("Ana", "Ben"), {})
    assert "Did you mean" in hear(party, "referee fetch me a sandwich", "referee what's the score")


@pytest.mark.parametrize(
    ("rival", "asks"), [("referee who is in the lead", True), ("referee whose go is it then", False)]
)
def test_a_request_is_confirmed_if_a_close_transcript_means_another(rival, asks):
    party = Party.playing("bomb", ("Ana", "Ben"), {"clock": "off"})
    hear(party, "referee whose go is it now", rival)
    assert ("Did you mean" in party.view()["question"]) is asks


@pytest.mark.parametrize(("rival", "asks"), [("what is super tock", True), ("we want super tock", False)])
def test_so_is_a_reply(rival, asks):
    party = Party()
    hear(party, "we will have super tock", rival)
    assert ("Did you mean" in party.view()["question"]) is asks


def test_talk_that_may_have_been_a_request_is_asked_about_but_not_under_a_clock():
    transcripts = "it was a mint", "give us a hint"
    assert not hear(Party.playing("tock"), transcripts[0])
    assert hear(Party.playing("tock"), *transcripts) == "Did you mean you want a hint?"
    assert not hear(Party.playing("bomb"), "who is whining", "who is winning")


def test_a_table_that_cannot_get_a_name_across_is_told_another_way_once():
    party = Party()
    party.type("the bomb, with Helen and Leo")
    assert party.table.expectation.naming
    said = [hear(party, line) for line in ("that is amazing", "it is so lazy", "that is amazing")]
    assert ["say add a player" in each for each in said] == [False, True, False]
    assert "Who else" in hear(party, "add a player")


@pytest.mark.parametrize(("line", "then"), [("um, bottle", "Ben"), ("um, kettle", "Ana"), ("no", "Ana")])
def test_an_answer_that_is_shouted_over_a_check_counts(line, then):
    party = lit()
    assert "Did you mean" in hear(party, "referee slower", "referee louder")
    hear(party, line)
    assert holder(party) == then


def test_a_grumble_at_an_unclear_word_challenges_no_other():
    party = lit()
    party.type("boat")
    party.wait(1)
    party.hear("bopple", Kind.UNSURE)
    party.wait(6)
    hear(party, "that's not a real word")
    assert not party.narrator.log.round.challenge


@pytest.mark.parametrize(
    ("line", "confidence", "taken"),
    [("sounds good to us", 0.9, [True]), ("sounds good to us", 0.3, []), ("yeah sounds good to us", 0.3, [True])],
)
def test_a_blurred_yes_is_asked_for_again_unless_it_says_yes(line, confidence, taken):
    answers = []

    async def story(table):
        answers.append(await confirm(table, "Right?"))

    Party(story).feed(Heard(Kind.TALK, line, 0, 0, transcript=line, confidence=confidence))
    assert answers == taken
