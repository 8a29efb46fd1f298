"""What the host does for a player who is puzzled or cross."""

import pytest

from tests.bomb.rounds import holder, lit, verdicts
from tests.harness import Party
from voice_host.games.letters import Face
from voice_host.hearing.messages import Kind


def test_whoever_got_only_a_chime_is_soon_named():
    party = lit(fuse_s=90, voiced=True, line_s=0.1)
    party.table.settings.change(detail="short")
    for word in ("boat", "bone", "bottle"):
        party.wait(1)
        said = party.hear(word)
    assert said == ""
    assert [party.wait(3), party.wait(2), party.wait(10), party.wait(20)] == ["", "Ana.", "Still Ana.", ""]


@pytest.mark.parametrize(("word", "said"), [("corn", "Letters in a row, please."), ("barn", "Letters missing.")])
def test_a_word_that_has_the_letters_apart_is_told_so(word, said):
    assert lit("con", Face.BOOM).type(word) == said


@pytest.mark.parametrize(
    ("second", "passes"),
    [("boat like a ship", True), ("boat is not what i said", False), ("a boat like a ship", False)],
)
def test_a_word_may_be_explained_when_it_is_asked_for_again(second, passes):
    party = lit()
    for text, kind in (("boat", Kind.UNSURE), (second, Kind.TALK)):
        party.wait(1)
        party.hear(text, kind)
    assert verdicts(party) == ["unsure", "accept" if passes else "ignore"]
    assert holder(party) == ("Ben" if passes else "Ana")


def test_a_grumble_goes_to_a_vote_only_if_the_loser_claims_a_word():
    party = lit(fuse_s=5)
    party.wait_for("explosion")
    assert party.type("Oh come on, I barely had it!") == "Ana, did you say a word before the bang?"
    assert "Ben?" not in party.type("no")
    party.type("Oh come on, I barely had it!")
    assert party.type("yes").startswith("Did Ana give a good word in time?")


def test_a_lesson_says_what_it_wants_if_tries_go_unheard():
    party = Party()
    party.type("the bomb one with Ana and Ben", "yes", "no", "Ana", "yes")
    said = []
    for _ in range(3):
        party.wait(1)
        said.append(party.hear("can i say honey", Kind.TALK))
    assert said == ["", "Ana, say just one word, by itself.", ""]
