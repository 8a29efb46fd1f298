import pytest

from tests.harness import Party
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.box import run_box
from voice_host.host.evening import host_evening
from voice_host.host.saving.settings import Settings


def plan(party):
    return party.narrator.log.journal.plan


def so_far(party):
    return party.view()["set_up"]


def family():
    party = Party()
    party.type("the bomb one, with Mum, Dad and Ellie, she's six", "yep", "nah", "okay")
    assert party.table.phase.playing
    return party


def test_one_breath_answers_several_questions_and_only_the_rest_are_asked():
    party = Party()
    assert party.type("the bomb one, with Mum, Dad and Ellie, she's six") == "Mum, Dad, Ellie. Correct?"
    assert "lesson" in party.type("yep")
    party.type("nah", "okay")
    assert (plan(party).game, set(plan(party).players)) == ("bomb", {"Mum", "Dad", "Ellie"})
    assert (plan(party).children, plan(party).ages) == (("Ellie",), {"Ellie": 6})


def test_the_names_may_come_before_the_game():
    party = Party()
    assert "Tick Tock Boom" in party.type("Priya, Tom and Sarah")
    assert party.type("the alphabet one") == "Priya, Tom, Sarah. Correct?"


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("My name is Priya", ["Priya"]),
        ("I'm Tom and this is Sarah", ["Tom", "Sarah"]),
        ("Big Bird, R2D2 and 小明", ["Big Bird", "R2D2", "小明"]),
        ("Mary Jane", ["Mary Jane"]),
        ("Will", ["Will"]),
        ("who wants a cup of tea", []),
        ("the dog is on the sofa again", []),
        ("okay", []),
    ],
)
def test_only_names_become_names(line, names):
    party = Party()
    party.type("tick tock boom", line)
    assert so_far(party)["players"] == names


def test_a_spoken_sentence_gives_its_name_and_no_more():
    party = Party()
    party.type("tick tock boom")
    party.feed(Heard(Kind.ANSWER, "my name is priya", 0, 1, transcript="My name is Priya."))
    party.feed(Heard(Kind.ANSWER, "shut the door", 0, 1, transcript="Shut the door."))
    party.feed(Heard(Kind.ANSWER, "z o e", 0, 1, transcript="Z-O-E"))
    assert so_far(party)["players"] == ["Priya", "Zoe"]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("no, Tim, not Tom", ["Sarah", "Tim", "Jo"]),
        ("you forgot Priya", ["Sarah", "Tom", "Jo", "Priya"]),
        ("Priya", ["Sarah", "Tom", "Jo", "Priya"]),
        ("Jo isn't playing", ["Sarah", "Tom"]),
        ("no, it's Ana and Ben", ["Ana", "Ben"]),
        ("no", []),
    ],
)
def test_the_read_back_takes_corrections(line, names):
    party = Party()
    party.type("tick tock boom", "Sarah, Tom and Jo", line)
    assert so_far(party)["players"] == names


def test_children_are_named_together_and_asked_their_ages():
    party = Party()
    assert party.type("a to z", "Mum, Ellie and Sam", "yes", "yes").endswith("Which of you?")
    assert party.type("Ellie and Sam") == "How old is Ellie?"
    assert party.type("she's six") == "How old is Sam?"
    assert "gently with Ellie and Sam" in party.type("nine")
    assert so_far(party)["ages"] == {"Ellie": 6, "Sam": 9}


def test_silence_about_the_children_starts_no_game():
    party = Party()
    party.type("a to z", "Mum, Ellie and Sam", "yes", "yes")
    party.wait(30)
    assert party.view()["question"] == "Which of you?"


@pytest.mark.parametrize("game", ["tick tock boom", "a to z"])
def test_a_known_table_plays_after_two_replies_with_its_children(game):
    family()
    party = Party()
    party.type(game, "yes")
    assert party.table.phase.playing
    assert plan(party).ages == {"Ellie": 6}


def test_a_known_table_keeps_its_answers_but_not_its_flags():
    first = Party(lambda table: host_evening(table, "tock", {"bang": "soft"}))
    first.type("Ana and Ben", "yes", "no", "open hands", "one computer", "strong", "no", "start")
    assert plan(first).rules["bots"] == "1"
    party = Party()
    party.type("super tock", "yes")
    assert plan(party).rules == {key: value for key, value in plan(first).rules.items() if key != "bang"}


def test_a_known_table_can_change_or_ask_for_a_lesson():
    family()
    party = Party()
    assert "Priya" in party.type("a to z", "Priya is playing too")
    party.type("lesson")
    assert party.narrator and not party.table.phase.playing
    assert "atoz" in Settings.load().lessons_offered


def test_the_game_can_change_at_any_question():
    party = Party()
    party.type("a to z", "Ana and Ben", "yes", "Referee, let's play the bomb game instead")
    assert (so_far(party)["game"], party.view()["question"]) == ("bomb", "Any children playing?")


def test_the_host_describes_the_games_and_picks_one_that_has_waited():
    family()
    party = Party()
    told = party.type("what games have you got?")
    assert all(word in told for word in ("bomb", "alphabet", "marbles"))
    party.type("you choose")
    assert so_far(party)["game"] == "atoz"


@pytest.mark.parametrize("line", ["Referee, are you there?", "are you there?", "Referee, can you hear me"])
def test_a_sleeping_box_wakes_if_asked_whether_it_is_there(line):
    assert Party(run_box).type(line).endswith("or Super Tock?")


def test_a_sleeping_box_answers_and_starts_a_game_in_one_breath():
    party = Party(run_box)
    assert party.type("let's play the bomb game") == ""
    assert "I host" in party.type("Referee, help") and "I host" in party.type("what can you do?")
    assert party.type("Referee, let's play Tick Tock Boom with Ana and Ben").endswith("Ana, Ben. Correct?")


def test_two_games_are_compared_and_one_is_recommended():
    party = Party()
    told = party.type("what's the difference between the bomb one and A to Z?")
    assert "pass the bomb" in told and "cover the alphabet" in told and "marbles home" not in told
    assert "quickest to learn" in party.type("which one's best for a seven year old?")


@pytest.mark.parametrize("lines", [["no, not Dad", "Dev"], ["no", "not Dad, it's Dev"]])
def test_one_wrong_name_is_put_right_in_its_seat(lines):
    party = Party()
    assert party.type("bomb", "Ana, Dad and Ben", *lines).endswith("Ana, Dev, Ben. Correct?")


@pytest.mark.parametrize(
    "lines",
    [
        ["Ana, Tom and Ellie who is eight", "no", "Ana and Ellie", "yes"],
        ["Ana and Ellie", "yes", "Me! I'm eight", "Ellie"],
    ],
)
def test_an_age_is_not_asked_for_twice(lines):
    party = Party()
    assert "lesson" in party.type("bomb", *lines)
    assert so_far(party)["ages"] == {"Ellie": 8}


@pytest.mark.parametrize("line", ["nobody", "no", "done"])
def test_a_wrong_name_need_not_be_replaced(line):
    assert Party().type("bomb", "Ana, Dad and Ben", "no, not Dad", line).endswith("Ana, Ben. Correct?")


@pytest.mark.parametrize(
    ("line", "game"), [("Go on then, we'll do a quick one of that before tea", "bomb"), ("I don't fancy that", None)]
)
def test_that_is_the_game_that_was_just_described(line, game):
    party = Party()
    party.type("what is Tick Tock Boom?", line)
    assert so_far(party)["game"] == game


@pytest.mark.parametrize("line", ["No, just tell us quickly how it works", "Just give us the gist"])
def test_a_table_that_wants_only_telling_gets_the_rules_and_no_lesson(line):
    party = Party()
    party.type("the bomb one, with Mum, Dad and Ellie, she's six", "yep")
    said = party.type(line)
    assert "light the bomb" in said and "practice" not in said
