"""Phrases, runs of answers and dictation, with each choice of models."""

import pytest

from tests.hearing.asking import acted_on, hear, saying
from voice_host.audio import RATE_HZ
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Expectation, Kind, Mode

pytestmark = pytest.mark.slow

ANIMALS = Expectation(Mode.RUN, ("referee pass",), answers=("elephant", "kangaroo", "polar bear", "bear", "penguin"))


def test_a_phrase_is_heard_and_talk_that_holds_it_is_not(ears):
    asked = Expectation(phrases=("yes", "no", "referee score"))
    assert acted_on(hear(ears, saying("Referee, score", 1.0, "no"), asked)) == [
        (Kind.PHRASE, "referee score"),
        (Kind.PHRASE, "no"),
    ]
    assert acted_on(hear(ears, saying("There is no milk left in the fridge"), asked)) == []


def test_an_answer_may_sound_like_the_start_of_a_command(vosk_model):
    body = Expectation(Mode.RUN, ("i challenge",), answers=("elbow", "eye", "shoulder"))
    with Ears("vosk", live=False) as ears:
        assert [text for _, text in acted_on(hear(ears, saying("elbow", 0.4, "eye", 0.5, "shoulder"), body))] == list(
            body.answers
        )
        assert acted_on(hear(ears, saying("I challenge"), body)) == [(Kind.PHRASE, "i challenge")]


def test_answers_are_reported_while_the_player_is_still_talking(ears):
    sound = saying("elephant", 0.15, "polar bear", 0.15, "window", 0.15, "kangaroo", 0.15, "penguin")
    ears.expect(ANIMALS)
    ears.feed(sound[: -2 * RATE_HZ])
    early = [each.text for each in ears.drain() if each.kind is Kind.ANSWER]
    ears.feed(sound[-2 * RATE_HZ :])
    late = [each.text for each in ears.finish() if each.kind is Kind.ANSWER]
    assert early[:2] == ["elephant", "polar bear"]
    assert early + late == ["elephant", "polar bear", "kangaroo", "penguin"]


def test_a_long_run_with_no_pause_is_not_taken_for_the_noise_of_the_room(ears):
    said = ["elephant", "kangaroo", "penguin", "polar bear"] * 3
    heard = hear(ears, saying(*(part for answer in said for part in (answer, 0.25))), ANIMALS)
    assert [each.text for each in heard if each.kind is Kind.ANSWER] == said


def test_a_command_in_a_run_may_pause_after_its_prefix(ears):
    heard = hear(ears, saying("elephant", 0.3, "Referee", 0.5, "pass"), ANIMALS)
    assert acted_on(heard) == [(Kind.ANSWER, "elephant"), (Kind.PHRASE, "referee pass")]


def test_a_name_is_taken_down(ears):
    asked = Expectation(Mode.DICTATION, ("finished",), answers=("ana", "ben"))
    assert acted_on(hear(ears, saying("Jessica", 1.5, "finished"), asked)) == [
        (Kind.ANSWER, "jessica"),
        (Kind.PHRASE, "finished"),
    ]


def test_a_sentence_that_names_an_answer_is_no_answer(ears):
    heard = hear(ears, saying("They said that the penguin was asleep when we got there"), ANIMALS)
    assert [each.text for each in heard if each.kind is Kind.ANSWER] == []
