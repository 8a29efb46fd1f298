"""Replies as a table really gives them: in pieces, with reasons, and with words that were misheard."""

import pytest

from tests.atoz.turns import turn, wait_for_buzzer
from tests.bomb.rounds import holder, lit
from tests.harness import Party
from tests.tock.seated import seated
from voice_host.hearing.messages import Heard, Kind


def say(party, *lines, after_s=3, **voice):
    """What the host said to the last."""
    for line in lines:
        party.wait(after_s + 0.5)
        said = party.feed(Heard(Kind.TALK, line, party.now_s - 0.5, party.now_s, transcript=line, **voice))
    return said


def after_a_turn(*answers, teams=("Ana", "Ben", "Cy")):
    party = turn(category="animals", teams=teams)
    party.type(*answers)
    wait_for_buzzer(party)
    return party


@pytest.mark.parametrize(("after_s", "reply"), [(0.4, ""), (2, "Which of you?")])
def test_the_rest_of_a_yes_is_no_reply_to_the_next_question(after_s, reply):
    party = Party()
    say(party, "tick tock boom", "ana and ben", "yeah")
    assert say(party, "thats right", after_s=after_s) == reply


@pytest.mark.parametrize(
    "refusal", ["no dont you dare im winning", "no dont start another game", "referee no can we just get back to it"]
)
def test_a_line_that_opens_with_no_refuses_what_the_host_has_asked(refusal):
    party = seated("5 9", by_ear=True, red="blue 1", green="green 18")
    assert "Give up this game" in party.type("referee new game")
    assert say(party, refusal).endswith("nine?")


def test_a_question_about_the_game_is_about_the_one_that_was_chosen():
    party = Party()
    party.type("a to z", "Ana and Ben", "yes", "no", "no")
    assert "Super Tock" not in party.type("Referee, how long will we be playing for?")
    assert "Super Tock" in party.type("Referee, what other games are there?")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [("the last one she said", "capybara"), ("her first one", "badger"), ("happy barra", "capybara")],
)
def test_a_challenged_answer_is_picked_by_its_place_or_by_its_sound(reply, answer):
    party = after_a_turn("badger", "otter", "capybara")
    party.type("I challenge")
    assert f"Does {answer} count?" in say(party, reply, after_s=1)


@pytest.mark.parametrize(
    ("ballot", "result"), [("sorry im with ben on this one", "thrown out"), ("i think anas right", "stands")]
)
def test_to_side_with_a_player_is_to_vote_as_they_have(ballot, result):
    party = after_a_turn("badger")
    party.type("I challenge", seat="Ben")
    assert result in say(party, ballot, after_s=1)


def test_a_missed_answer_of_three_words_can_be_said_again():
    party = turn(category="animals")
    party.wait(2)
    party.hear("online non", Kind.TALK)
    wait_for_buzzer(party)
    assert "say it again" in say(party, "i appeal", after_s=0.5)
    assert "great white shark" in say(party, "great white shark", after_s=1).lower()


@pytest.mark.parametrize(("speaker", "next_holder"), [("Ana", "Ben"), (None, "Ana")])
def test_a_lone_word_after_talk_counts_in_the_holder_s_own_voice(speaker, next_holder):
    party = lit()
    say(party, "boat", after_s=1, speaker=speaker)
    assert holder(party) == next_holder


def test_the_words_so_far_include_a_last_one_that_was_only_guessed():
    party = lit()
    party.wait(1)
    party.hear("boat", sure=False)
    assert "Ana's sounded like boat" in party.type("referee words so far")


@pytest.mark.parametrize(("children", "heard"), [(("Ana",), True), ((), False)])
def test_anybody_may_appeal_for_a_child(children, heard):
    party = lit(children=children)
    party.wait(1)
    party.hear("cat")
    assert ("again, or spell it" in party.type("I appeal", seat="Ben")) is heard


@pytest.mark.parametrize(
    ("hand", "marbles", "lines", "said"),
    [
        ("2 9", "blue 1, blue 5", ["two", "bravo can have it"], "Two, Bravo?"),
        ("2 9", "blue 1, blue 5", ["two", "thanks dad you just helped me bravo"], "Two, Bravo?"),
        ("3 9", "red 14", ["three", "home obviously why would i go round again"], "Three, Alpha Home?"),
        ("3 9", "blue 1", ["five and three is eight in it ill play the three"], "Three, Alpha?"),
        ("7 9", "blue 1, blue 3", ["the whole seven on alpha"], "Jump"),
        ("2 9", "blue 1, blue 3", ["i think ill do the nine on alpha today", "with bravo"], "Nine, Bravo?"),
        ("2 9", "blue 1, blue 5", ["two", "you rotten child bravo i suppose"], "Two, Bravo?"),
        ("2 9", "blue 1", ["forty two i was nearly there before nine alpha"], "Nine, Alpha?"),
        ("3 9", "blue 1", ["which is best"], "First: "),
        ("3 9", "blue 1, blue 5", ["three", "which ones better"], "First: "),
        ("A K 9", "base", ["what happened to my nine"], "needs an Ace or a King"),
        ("3 9", "blue 1", ["how far am i from an eight"], "Alpha is 7 steps from the next eight."),
        ("3 9", "home 1, red 14", ["where am i"], "Alpha is in the way, in Home 1"),
        ("3 9", "blue 1", ["discard whats that do"], "you may discard one card"),
    ],
)
def test_a_move_or_a_question_among_other_words(hand, marbles, lines, said):
    assert said in say(seated(hand, by_ear=True, red=marbles, green="green 18"), *lines)


@pytest.mark.parametrize(("wish", "goal"), [("", "all four"), (", a quick game", "A quick game needs")])
def test_the_goal_is_told_as_it_is_for_this_game(wish, goal):
    party = Party()
    party.type(f"super tock{wish}", "Ana and Ben", "yes", "no", "open", "none", "no")
    assert goal in party.type("Hang on, how do you actually win?")


@pytest.mark.parametrize(
    ("line", "next_holder"),
    [
        ("oh shoot i did say that bonnet", "Ben"),
        ("is bonnet okay", "Ben"),
        ("hello i said bonnet", "Ben"),
        ("ugh book", "Ben"),
        ("well it cant be bonnet", "Ana"),
        ("i wish i had a book", "Ana"),
    ],
)
def test_the_holder_s_remark_counts_if_it_offers_an_uncommon_word_that_fits(line, next_holder):
    party = lit()
    say(party, line, after_s=1, speaker="Ana")
    assert holder(party) == next_holder


@pytest.mark.parametrize(
    "lines",
    [["bonnet i said it before it ever went off"], ["its b for bob o n n e t"], ["well", "i told you it was bonnet"]],
)
def test_a_word_that_is_appealed_may_come_with_other_words(lines):
    party = lit()
    say(party, "on it", after_s=1)
    party.hear("i appeal")
    for line in lines:
        say(party, line, after_s=1) if " " in line else party.hear(line, Kind.ANSWER)
    assert holder(party) == "Ben"


@pytest.mark.parametrize(
    ("line", "said"),
    [("otter the one that swims", "Otter."), ("o for oscar t t e r", "Otter."), ("carry on", "No claim")],
)
def test_a_claim_may_be_explained_or_spelled_or_given_up(line, said):
    party = turn(category="animals")
    party.wait(2)
    party.hear("hotter", Kind.TALK)
    wait_for_buzzer(party)
    say(party, "i appeal", after_s=0.5)
    party.wait(1)
    assert said in (party.hear(line) if line in party.table.expectation.phrases else say(party, line, after_s=0))


def test_an_unclear_word_that_answers_the_host_s_clue_counts():
    party = lit(children=("Ana",), rules={"age.Ana": "7"})
    party.wait(45)
    word = party.said[-1].rstrip("?.!").split()[-1].lower()
    party.hear(word, Kind.UNSURE)
    assert holder(party) == "Ben"


def in_teams():
    party = Party()
    party.type("a to z", "Ana, Ben, Cy and Di", "yes", "no", "Ana against the rest", "no")
    return party


def test_new_teams_are_read_back_in_set_up_and_can_be_asked_for():
    party = in_teams()
    assert "Ana and Ben, against Cy and Di" in party.type("No, it's Ana and Ben against Cy and Di")
    assert "Ana and Ben, against Cy and Di" in party.type("Referee, who is playing?")


@pytest.mark.parametrize("line", ["Referee, the teams are wrong", "And we want to pick the teams again"])
def test_teams_that_are_wrong_are_asked_for_again(line):
    party = in_teams()
    assert "Who's on one side?" in party.type(line)
    assert "Ana and Cy, against Ben and Di" in party.type("Ana and Cy")


def test_a_swap_is_offered_by_where_it_leaves_the_player_s_own_marble():
    party = seated("J 2", by_ear=True, red="blue 1", green="red 14, blue 5")
    assert "Ben's Alpha, which puts you three from Home" in party.type("Jack, swap Alpha")


def test_a_marble_that_blocks_the_way_home_is_pointed_out_once_another_is_near():
    for other, is_told in (("red 14", True), ("blue 1", False)):
        party = seated("3 9", by_ear=True, red=f"home 1, {other}", green="green 18")
        assert ("Alpha blocks the way into Home." in party.said[-1]) is is_told


def test_a_jump_may_be_taken_with_its_capture():
    party = seated("5 2", by_ear=True, red="blue 3", green="red 8")
    party.type("five")
    assert "Takes Ben's Alpha" in say(party, "jump and take him")


def test_to_disown_a_word_that_was_buzzed_at_needs_no_undo():
    party = lit()
    party.type("boat", "cat")
    party.wait(8)
    assert say(party, "that wasnt me") == "No harm done. Still you, Ben."


def test_a_rule_that_is_asked_about_in_set_up_is_that_of_the_quick_game():
    party = Party()
    party.type("a quick game of tick tock boom")
    assert "five cards" in party.type("referee rules for winning")


def test_an_age_is_never_taken_for_a_misheard_name():
    party = Party()
    say(party, "a to z", "ana maddie and wyatt", "yes", "yes maddies thirteen and wyatts nine")
    shown = party.table.phase.set_up()
    assert (shown["players"], shown["ages"]) == (["Ana", "Maddie", "Wyatt"], {"Maddie": 13, "Wyatt": 9})


def test_the_end_of_a_list_that_was_cut_in_two_is_not_the_whole_table():
    party = Party()
    say(party, "a to z", "ana ben maddie and wyatt", "now theres only four of us ana ben")
    assert "Ana, Ben, Maddie, Wyatt." in say(party, "maddie and wyatt", after_s=0.5)


def test_the_me_of_a_team_is_asked_for_if_the_voice_is_unknown():
    party = in_teams()
    party.type("Referee, the teams are wrong")
    assert "who is that speaking" in party.type("me and Cy")
    assert "Ben and Cy, against Ana and Di" in party.type("Ben")
