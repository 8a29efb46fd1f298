"""An answer with words round it."""

import pytest

from tests.hearing.asking import acted_on, hear, on_card, saying
from voice_host.hearing.language.wordings import kind_of, word_in
from voice_host.hearing.messages import Kind


@pytest.mark.parametrize(
    ("text", "word"),
    [("um how about bacon", "bacon"), ("bacon bacon", "bacon"), ("is bacon a word", "bacon"), ("pass the bacon", "")],
)
def test_the_word_is_what_is_left_without_the_wording(text, word):
    assert word_in(text) == word


def test_a_wording_is_of_the_kind_of_its_piece_nearest_the_answer():
    assert kind_of("oh um how about", "before") == "offer" and kind_of("i think please", "after") == "hedge"
    assert kind_of("oh pass the", "before") == kind_of("", "after") == ""


@pytest.mark.slow
@pytest.mark.parametrize("ears", ["both", "vosk"], indirect=True)
@pytest.mark.parametrize(
    "line",
    ["I'm going to go for bottle", "Can I have bottle?", "Is bottle allowed?", "Bottle I think", "Bottle, bottle!"],
)
def test_a_worded_answer_counts_once(ears, line):
    assert acted_on(hear(ears, saying(line))) == [(Kind.ANSWER, "bottle")]


@pytest.mark.slow
@pytest.mark.parametrize("ears", ["both"], indirect=True)
def test_a_worded_answer_may_be_wrong_or_a_repeat(ears):
    assert acted_on(hear(ears, saying("I'm going to go for window"))) == [(Kind.WRONG, "window")]
    used = on_card(used=("bottle",))
    assert acted_on(hear(ears, saying("I'm going to go for bottle"), used)) == [(Kind.REPEAT, "bottle")]


@pytest.mark.slow
@pytest.mark.parametrize("ears", ["both"], indirect=True)
@pytest.mark.parametrize("line", ["Can I have the bottle opener?", "I think the bottle is empty", "How about Bobby?"])
def test_talk_that_begins_like_an_answer_is_none(ears, line):
    assert acted_on(hear(ears, saying(line))) == []
