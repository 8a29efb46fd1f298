"""A reply that is one clause of a longer line, typed or transcribed."""

import pytest

from tests.harness import Party
from voice_host.games.bomb.outcomes import CardTaken, RoundDrawn
from voice_host.games.letters import Face
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind
from voice_host.host.table.interpreter import Interpreter
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import Typed
from voice_host.understanding import Certainty
from voice_host.understanding.clauses import clauses, reply_clauses

REPLIES = tuple(Choice(each, each, (str(each),), intent=each) for each in (Intent.YES, Intent.NO))


def acted_on(move, question, choices=REPLIES):
    menu = Menu(Prompt("Well?", choices, kind=question), (), "Referee")
    reading = Interpreter().read(move, menu, ("Ana", "Poppy"), 0)
    return reading.intent if reading.certainty is Certainty.SURE else None


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("ughhh, ready hahaha", ["ready"]),
        ("well yes night is black", ["yes", "night is black"]),
        ("no poppy wants the zed", ["no", "poppy wants the zed"]),
        ("no problem at all", ["no problem at all"]),
        ("well done", ["well done"]),
    ],
)
def test_clauses_need_no_punctuation(line, parts):
    assert reply_clauses(line, ["Poppy"]) == parts


@pytest.mark.parametrize(
    ("line", "question", "meant"),
    [
        ("yes, and keep it short", QuestionKind.READ_BACK, {Intent.YES}),
        ("yeah go on then, we haven't a clue", QuestionKind.OFFER, {Intent.YES}),
        ("no! go on", None, {Intent.NO}),
        ("yes, no, hang on", None, {None, Intent.NO}),
        ("yeah, the bins go out on Tuesday", None, {None, Intent.NO}),
        ("yes, but Poppy has gone home", QuestionKind.READ_BACK, {None, Intent.NO}),
    ],
)
def test_a_line_is_taken_by_its_first_clause_unless_the_rest_tells_against_it(line, question, meant):
    assert acted_on(Typed(line), question) in meant


@pytest.mark.parametrize(
    ("line", "question", "meant"),
    [
        ("yeah my uncle keeps one in his shed", QuestionKind.CLAIM, {Intent.YES}),
        ("no poppy wants the zed", None, {Intent.NO}),
        ("yeah that isn't what i wanted", QuestionKind.READ_BACK, {None, Intent.NO}),
    ],
)
def test_a_transcript_is_too(line, question, meant):
    assert acted_on(Heard(Kind.TALK, "", 0, 1, transcript=line), question) in meant


@pytest.mark.parametrize(("line", "meant"), [("argh, ready", Intent.READY), ("okay, who left the gate open", None)])
def test_a_groan_is_dropped_but_talk_is_no_reply(line, meant):
    ready = (Choice("ready", "Ready", ("ready",), intent=Intent.READY),)
    assert acted_on(Typed(line), QuestionKind.READY, ready) is meant


def test_a_question_about_the_game_is_answered_after_a_sentence_of_talk():
    party = Party.playing("bomb", outcomes=[RoundDrawn("bo", Face.TICK, 40), CardTaken("Ana")])
    assert "Ana, 1 card" in party.type("Put that biscuit down, you greedy thing! What's the score?")


@pytest.mark.parametrize(
    ("line", "count"), [("No. Open", 2), ("I do. It is one", 2), ("St. Lucia", 1), ("Mr. Bean", 1)]
)
def test_a_word_of_two_letters_ends_a_sentence_unless_it_is_an_abbreviation(line, count):
    assert len(clauses(line)) == count


@pytest.mark.parametrize(
    "line", ["Too slow, Ben. All set", "It was only a game, Ben. OK let's go", "Well done Cy! Ready."]
)
def test_a_last_sentence_that_says_ready_starts_the_round(line):
    party = Party.playing("bomb", outcomes=[RoundDrawn("bo", Face.TICK, 40), CardTaken("Ana")])
    party.type(line)
    assert party.events("fuse")
