"""From a line to an intent, with the n-grams alone and with the sentence model."""

import shutil
from dataclasses import replace

import pytest

from tests.conftest import need
from voice_host.errors import HostError
from voice_host.models import find_sentence_model
from voice_host.understanding import (
    Certainty,
    Context,
    Intent,
    QuestionKind,
    installed_classifier,
    ngram_classifier,
    understand,
)
from voice_host.understanding.classifier import parse_label
from voice_host.understanding.encoder import MODEL_FILE, SentenceEncoder
from voice_host.understanding.vocabulary import training_lines

COMMANDS = {Intent.PAUSE, Intent.SCORE, Intent.LOUDER, Intent.QUIETER, Intent.REPEAT, Intent.CHALLENGE}
YES_OR_NO = Context({Intent.YES, Intent.NO}, COMMANDS, players=("Ana", "Ben"))
FUSE = Context({Intent.ANSWER}, COMMANDS, clock_running=True, fits=lambda line: line == "pause")


@pytest.fixture(params=["n-grams", pytest.param("sentence model", marks=pytest.mark.slow)])
def classifier(request):
    if request.param == "n-grams":
        return ngram_classifier()
    need(find_sentence_model(), "the sentence model")
    return installed_classifier()


def test_the_weights_know_every_label_of_the_training_lines():
    assert set(ngram_classifier().chances("hello")) == {parse_label(label) for label, _ in training_lines()}


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("okay", Intent.YES),
        ("yeah that seems about right", Intent.YES),
        ("I can't see why not", Intent.YES),
        ("nah", Intent.NO),
        ("that's not right", Intent.NO),
        ("I really don't think that is correct", Intent.NO),
        ("who is winning this thing, ref?", Intent.SCORE),
        ("Referee, you're not loud enough for Gran", Intent.LOUDER),
        ("Referee, not quite so loud", Intent.QUIETER),
        ("Referee, what's the weather in Leeds", Intent.UNKNOWN),
        ("Ben, did you feed the rabbit", Intent.TALK),
    ],
)
def test_lines_at_a_question(classifier, line, intent):
    assert understand(line, YES_OR_NO, classifier).intent is intent


def test_the_question_decides_what_a_reply_means(classifier):
    lesson = Context({Intent.YES, Intent.NO}, question=QuestionKind.OFFER)
    vote = Context({Intent.YES, Intent.NO}, question=QuestionKind.VOTE)
    assert understand("we have never played this", lesson, classifier).intent is Intent.YES
    assert understand("we all know how to play", lesson, classifier).intent is Intent.NO
    assert understand("there's nothing wrong with it", vote, classifier).intent is Intent.YES


def test_under_a_clock_a_bare_word_is_an_answer_unless_it_is_a_cry_that_does_not_fit(classifier):
    meant = [understand(line, FUSE, classifier).intent for line in ("pause", "louder", "wait", "Referee, pause")]
    assert meant == [Intent.ANSWER, Intent.ANSWER, Intent.PAUSE, Intent.PAUSE]


def test_a_sleeping_box_heeds_only_its_name():
    asleep = Context({Intent.WAKE}, needs_address=True)
    assert understand("let's have a game", asleep).certainty is Certainty.TALK
    assert understand("let's have a game, Referee", asleep).intent is Intent.WAKE


@pytest.mark.parametrize("line", ["", "?!", "\0", "小明", "9" * 5000, "no " * 5000, "{prefix} [red]", "<player>s"])
def test_any_text_gets_a_reading(classifier, line):
    assert understand(line, YES_OR_NO, classifier).intent is not Intent.YES


def test_a_damaged_sentence_model_is_named(tmp_path):
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(HostError, match=tmp_path.name):
        SentenceEncoder(tmp_path)


@pytest.mark.parametrize(
    ("line", "confidence", "certainty"),
    [
        ("turn it down a bit", 0.9, Certainty.CONFIRM),
        ("turn it down a bit", 0.3, Certainty.TALK),
        ("referee turn it down a bit", 0.3, Certainty.SURE),
        ("no that is wrong", 0.3, Certainty.SURE),
    ],
)
def test_an_overheard_line_is_asked_about_only_if_it_was_heard_well(line, confidence, certainty):
    assert understand(line, replace(YES_OR_NO, transcribed=True, confidence=confidence)).certainty is certainty


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("let's play A to Z, no wait, the bomb game", "bomb"),
        ("play the four, sorry I mean the nine", "9"),
        ("play the king on Alpha, no wait, Bravo", "K"),
    ],
)
def test_a_change_of_mind_takes_back_the_first_choice(line, value):
    assert understand(line, Context({Intent.PLAY, Intent.MOVE}, cards=("K", "9", "4"))).values == (value,)


@pytest.mark.slow
def test_another_export_of_the_sentence_model_is_refused_as_the_adapter_would_not_fit(tmp_path):
    need(folder := find_sentence_model(), "the sentence model")
    shutil.copy(folder / "tokenizer.json", tmp_path)
    (tmp_path / MODEL_FILE).write_bytes((folder / MODEL_FILE).read_bytes() + b"\x00")
    with pytest.raises(HostError, match="not the published file"):
        SentenceEncoder(tmp_path)


@pytest.mark.slow
def test_the_adapted_sentence_model_knows_the_labels_and_an_intent_by_itself():
    need(folder := find_sentence_model(), "the sentence model")
    encoder = SentenceEncoder(folder)
    assert list(map(parse_label, encoder.labels)) == list(ngram_classifier().chances("hello"))
    best = [
        encoder.labels[encoder.scores(line).argmax()] for line in ("you are deafening us", "we can barely hear you")
    ]
    assert best == ["quieter", "louder"]


def test_who_won_is_no_wish_to_stop_once_the_game_is_over():
    again = Context({Intent.REMATCH, Intent.QUIT}, {Intent.SCORE}, QuestionKind.AGAIN)
    assert understand("Referee, stop and tell us who won", again).intent is Intent.SCORE


@pytest.mark.parametrize("line", ["you haven't got us right", "that isn't our table", "it wouldn't be correct"])
def test_a_yes_with_a_not_in_it_is_never_a_yes(classifier, line):
    assert understand(line, replace(YES_OR_NO, question=QuestionKind.READ_BACK), classifier).intent is not Intent.YES
