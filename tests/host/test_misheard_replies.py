"""Replies as hearing writes them down: with no punctuation, and now and then a wrong word."""

from contextlib import closing

import pytest

from tests.atoz.turns import covered_on, turn, wait_for_buzzer
from tests.bomb.rounds import lit
from tests.harness import Party
from tests.tock.seated import seated
from tests.tock.tables import where
from voice_host.app.moments.report import first_taken
from voice_host.app.moments.scripts import MOMENTS
from voice_host.app.moments.staging import StagedEvening
from voice_host.hearing.messages import Heard, Kind


def say(party, *lines):
    """What the host said to the last."""
    for line in lines:
        party.wait(3)
        said = party.feed(Heard(Kind.TALK, line, party.now_s - 1, party.now_s, transcript=line, confidence=0.85))
    return said


def hand():
    return turn("hand", teams=("Ana", "Jack", "Denise"), covered=("a", "bc", "de"))


def test_a_name_that_is_also_a_word_is_found_before_then():
    assert say(Party(), "bomb", "its me mike then carla and then her mom denise") == "Mike, Carla, Denise. Correct?"


def test_three_names_after_a_no_are_the_whole_table():
    assert say(Party(), "bomb", "carla and denise", "no mike carla denise") == "Mike, Carla, Denise. Correct?"


def test_an_age_whose_name_was_lost_is_asked_about():
    party = Party()
    assert say(party, "a to z", "ana ruby and jack", "yes", "who is ten and jack is twelve") == "And who is 10?"
    assert say(party, "ruby").startswith("I'll go gently with Ruby and Jack.")


def test_a_table_that_wants_no_lesson_may_want_the_rules():
    said = say(Party(), "a to z", "ana and ben", "yes", "no", "no just tell us the rules real quick")
    assert said.startswith("Each side has a board")


@pytest.mark.parametrize(("line", "side"), [("denise is bored", 2), ("ill take jacks board", 1), ("alright jacks", 1)])
def test_a_board_is_picked_however_its_owner_is_written(line, side):
    party = hand()
    say(party, line)
    assert party.narrator.log.turn.target == side


def test_a_player_with_a_hand_is_told_why_it_is_not_for_their_own_board():
    assert say(hand(), "can i just play for my own letters instead").startswith("Not with a Hand")


def test_a_letter_that_is_read_back_is_put_right_by_naming_another():
    party = turn("chip")
    assert say(party, "i want you") == "U for umbrella?"
    say(party, "q for queen")
    assert covered_on(party) == "q"


def test_a_word_that_only_the_transcript_has_can_be_claimed():
    party = turn()
    say(party, "lasagna", "brilliant")
    wait_for_buzzer(party)
    party.wait(0.1)
    assert party.said[-1] == "I didn't know lasagna. Claim it?"


@pytest.mark.parametrize("reply", ["yes eight", "yes the number eight"])
def test_an_eight_is_confirmed_by_naming_it(reply):
    party = seated("A 8 5", by_ear=True, red="red 4, blue 3", blue="green 4")
    assert say(party, "eight bravo") == "Was that the number eight?"
    assert say(party, reply).startswith("Eight, Bravo.")


def test_a_hint_is_picked_at_the_end_of_a_remark():
    party = seated("5 9 K", by_ear=True, red="red 4, blue 3", blue="green 4")
    say(party, "hint", "poor ben ill do the second one")
    assert party.narrator.log.game.last


def test_a_player_who_threw_in_is_told_why_they_have_no_turn():
    party = seated("5 9", "3 6", by_ear=True, red="red 4, blue 3", blue="", green="green 4")
    assert say(party, "why did i get skipped").startswith("Nobody has been skipped")
    assert say(party, "five alpha", "hey why did i get skipped").startswith("Ben had no card that could move")


def test_the_question_before_did_you_mean_can_still_be_answered():
    party = Party()
    say(party, "super tock", "ana and ben", "yes", "no")
    assert say(party, "cant see the cards anyhow") == "Did you mean Open?"
    assert say(party, "you read them out bens blind").startswith("Any computer players?")


def test_a_longer_list_after_a_no_is_no_change_of_name():
    assert say(Party(), "bomb", "grace and walter", "no its grace walter and nora") == "Grace, Walter, Nora. Correct?"


def test_a_word_that_is_denied_is_not_claimed():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.hear("walrus")
    wait_for_buzzer(party)
    say(party, "i said walnut not walrus")
    assert covered_on(party) == "w"
    assert [each.answer.text for each in party.narrator.log.game.changes.values()] == ["walnut"]


def test_a_letter_with_its_word_is_not_read_back_though_more_was_said():
    party = turn("chip")
    say(party, "no i would rather have q for quilt")
    assert covered_on(party) == "q"


def test_a_move_that_is_read_back_can_be_asked_about():
    party = seated("5 9", by_ear=True, red="red 4, blue 3", blue="red 9")
    assert say(party, "how do i take ben with the five") == "Five, Alpha, taking Ben's Alpha?"
    assert say(party, "does that take ben").startswith("If you played five")
    assert party.narrator.log.game.last is None


def test_a_challenge_stands_whatever_becomes_of_its_reason():
    party = lit()
    party.type("bottle")
    say(party, "i challenged that claim hasnt gotten i in it")
    assert party.narrator.log.round.challenge


def test_a_stray_word_of_a_move_gets_the_question_again_where_a_yes_is_awaited():
    party = seated("5 9", by_ear=True, red="red 4, blue 3", blue="red 9")
    say(party, "how do i take ben with the five")
    party.wait(3)
    assert "yes or" in party.hear("yellow", Kind.PHRASE)


def test_a_lone_word_is_read_back_where_a_letter_was_on_offer():
    party = turn("chip", rules={"length": "quick"})
    party.wait(1)
    assert party.hear("eyes", Kind.ANSWER) == "E for elephant?"


def test_a_chip_that_was_misheard_can_be_taken_back():
    party = turn("chip")
    party.type("E for egg")
    assert say(party, "no referee i wanted q").startswith("Undo E")


def test_an_answer_is_given_in_place_of_the_one_that_was_offered():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.hear("walrus")
    wait_for_buzzer(party)
    say(party, "no i said walnut like in the cake")
    assert [each.answer.text for each in party.narrator.log.game.changes.values()] == ["walnut"]


def test_an_answer_is_objected_to_after_the_buzzer_and_stood_up_for_with_a_reason():
    party = turn()
    party.type("walnut", "pecan")
    wait_for_buzzer(party)
    assert party.feed(Heard(Kind.TALK, "", party.now_s, party.now_s, transcript="hey pecan shouldnt count"))
    assert "Pecan stands" in say(party, "of course it does they sell them at the shop")


def test_one_player_is_told_that_the_computer_will_play():
    assert Party().type("bomb", "Daniel", "done").endswith("Daniel, against the computer. Correct?")


def test_judge_reports_a_letter_that_is_read_back_as_confirmed_first():
    with closing(StagedEvening()) as evening:
        MOMENTS["atoz.chip"](evening)
        report = first_taken(evening, [Heard(Kind.TALK, "", 0, 0, transcript="ill take q")])
    assert report == {"intent": "pick", "value": "Q", "confirm": True}


def test_the_names_are_listened_for_once_they_are_agreed():
    party = Party()
    party.type("the bomb one with Karen and Lucy")
    assert party.table.expectation.names == ()
    party.type("yes")
    assert party.table.expectation.names == ("karen", "lucy")


def test_a_yes_with_a_wish_joined_on_needs_no_comma():
    party = Party()
    party.type("the bomb one with Ana and Ben")
    assert say(party, "thats right and make it a quick game would you") == "A quick game. Noted. Any children playing?"


def test_a_pick_after_a_no_removes_nobody():
    party = turn("hand", teams=("Oliver", "Graham", "Margaret"), covered=("a", "bc", "de"))
    party.wait(2)
    said = party.feed(Heard(Kind.TALK, "grand", 1, 2, transcript="grand", rival_transcripts=("graham",)))
    assert said == "Did you mean Graham?"
    assert "On Margaret's board" in say(party, "no margaret")


def test_a_letter_may_be_written_as_a_word():
    assert say(turn("chip"), "ill take the cue") == "Q for queen?"


def test_answers_that_were_said_are_claimed_whatever_leads_up_to_them():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.hear("but the", Kind.TALK)
    wait_for_buzzer(party)
    party.wait(1)
    line = "hey you miss some i said pecan"
    said = party.feed(Heard(Kind.TALK, line, party.now_s - 0.5, party.now_s, transcript=line))
    assert said == "Pecan. Any objection?"


def test_an_objector_may_give_way_in_the_same_breath():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.hear("nintendo")
    wait_for_buzzer(party)
    party.wait(1)
    assert party.type("yes") == "Nintendo. Any objection?"
    assert party.type("Well he shouldn't have, but let him have it").startswith("Covered N.")


def test_a_game_is_not_offered_an_ending_when_a_doubtful_goodbye_is_denied():
    party = seated("9 3", "3 6 9", by_ear=True, red="red 4, blue 3", blue="blue 18", green="green 12")
    line, rival = "good night", "nine alpha"
    party.wait(2)
    assert party.feed(
        Heard(Kind.TALK, line, 1, 2, transcript=line, rival_transcripts=(rival, "whose turn is it"))
    ).endswith("stop?")
    assert "last round" not in say(party, "no")


def test_a_yes_to_the_lesson_stands_beside_a_wish():
    party = Party()
    party.type("the bomb one with Ana and Ben", "yes", "no", "Ana")
    said = say(party, "yes and make it a short game please")
    assert said.startswith("A quick game. Noted.")
    assert "practice round" in said


def test_a_misspelt_word_does_not_outrank_its_letter():
    party = turn("chip")
    assert say(party, "ill have x for zylophone please") == "X for x-ray?"


def test_a_word_that_is_appealed_may_be_said_and_spelt_in_one_breath():
    party = lit()
    party.wait(1)
    party.hear("goat")
    assert say(party, "what that was boat i appeal") == "Ana, say the word again, or spell it."
    say(party, "boat bee oh a t t")
    assert party.events("verdict")[-1] == {"verdict": "accept", "words": ["boat"]}


def test_a_jump_may_be_taken_in_the_words_of_its_offer():
    party = seated("5 9", "3 6 9", by_ear=True, red="blue 3", blue="green 2", green="green 12")
    assert "nine from Home" in party.type("five, Alpha")
    say(party, "nine from home sounds good ill jump")
    assert party.narrator.log.game.turns_taken == 1


@pytest.mark.parametrize("line", ["its callum", "its callum not colin", "no its callum not callum"])
def test_a_correction_finds_its_seat_however_the_wrong_name_is_heard(line):
    assert say(Party(), "bomb", "helen callen and maisie", line) == "Callum it is. Helen, Callum, Maisie. Correct?"


def test_a_newcomer_with_a_like_name_replaces_nobody():
    assert say(Party(), "bomb", "helen and tom", "its tim as well") == "Helen, Tom, Tim. Correct?"


def test_a_correction_that_follows_its_no_takes_the_empty_seat():
    assert say(Party(), "bomb", "helen", "robin", "no", "not robin just rob", "done") == "Helen, Rob. Correct?"


@pytest.mark.parametrize(
    ("line", "names"),
    [("take rob off", "Helen, Maisie"), ("you forgot ellie", "Helen, Rob, Maisie, Ellie"), ("sue and tom", "Sue, Tom")],
)
def test_what_follows_a_no_at_the_read_back_may_put_the_list_right(line, names):
    assert say(Party(), "bomb", "helen rob and maisie", "no", line) == f"{names}. Correct?"


def test_before_a_game_keeping_it_short_is_about_the_game():
    assert say(Party(), "bomb", "referee keep it short please").startswith("A quick game.")


def test_a_board_picked_by_a_kinship_term_is_not_read_out():
    party = hand()
    assert say(party, "mummys board") == "Which of you is Mummy?"
    assert "On Denise's board" in say(party, "thats me denise")


def test_marbles_asked_about_in_an_unknown_voice_are_given_with_their_owner():
    party = seated("8 3", red="red 16", blue="blue 3")
    assert say(party, "referee where are my marbles").startswith("Ana, Red: Alpha")
    assert party.type("Referee, where are my marbles?", seat="Ben").startswith("Alpha on Blue 3")


def test_a_question_about_a_move_is_answered_without_a_buzz():
    party = seated("8 3", red="red 16", blue="blue 3")
    assert say(party, "how do i get them back out").startswith("Only an Ace or a King can enter.")
    assert not party.events("verdict")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("gareth carries and reese", "Gareth, Carries, Reese"),
        ("right im cyan then its gareth and then reese", "Cyan, Gareth, Reese"),
        ("its gareth and reese tonight and hurry up", "Gareth, Reese"),
    ],
)
def test_a_name_that_was_written_as_a_word_keeps_its_seat(line, names):
    assert say(Party(), "bomb", line) == f"{names}. Correct?"


@pytest.mark.parametrize(("others", "reply"), [(("men", "mam"), "Mam."), (("men",), "Sorry. That name again?")])
def test_a_lone_word_that_is_no_name_gets_a_reply(others, reply):
    party = Party()
    say(party, "bomb")
    party.wait(2)
    heard = Heard(Kind.ANSWER, "man", party.now_s - 1, party.now_s, runners_up=others, transcript="man")
    assert party.feed(heard).startswith(reply)


def test_a_game_that_is_not_to_be_long_is_quick_and_the_host_says_so():
    party = Party()
    say(party, "the alphabet game please two teams and not a long one", "ana ben cy and di", "yes", "no", "no")
    assert "the quick game that you asked for" in say(party, "referee how long is this game")


def test_a_wish_is_taken_from_the_reply_to_a_games_own_question():
    party = Party()
    say(party, "super tock", "ana and ben", "yes", "no", "open", "no just the two of us and wed like the shortest game")
    party.wait(1)
    assert "A quick game. Noted." in party.said


def test_two_players_in_a_question_are_not_two_requests():
    party = turn(teams=("Ana", "Ben", "Cy"))
    say(party, "referee what letters do ana and ben have left")
    assert "Remove" not in party.wait(8)


def test_advice_to_the_holder_does_not_offer_a_new_game():
    assert say(lit(), "not memes carry add try another") == ""


@pytest.mark.parametrize(("line", "letters"), [("oh forget quandong", ""), ("dont forget quandong", "q")])
def test_a_claim_can_be_withdrawn(line, letters):
    party = turn()
    party.type("quandong")
    wait_for_buzzer(party)
    assert party.type("yes").endswith("Any objection?")
    party.type(line)
    party.wait(4)
    assert covered_on(party) == letters


def asked_which():
    party = turn()
    party.type("almond", "pecan")
    wait_for_buzzer(party)
    assert party.type("I challenge") == "Which answer?"
    return party


def test_the_answers_are_read_out_when_the_one_challenged_is_not_among_them():
    party = asked_which()
    assert say(party, "green latifah") == "I heard almond or pecan. Which?"
    assert say(party, "pecan").startswith("Does pecan count?")


def test_an_answer_is_challenged_by_its_letter():
    assert say(asked_which(), "the p one the one that ana said for p").startswith("Does pecan count?")


def test_a_yes_that_was_only_written_down_plays_the_move():
    party = seated("5 9", red="blue 1, green 1", green="yellow 4")
    assert say(party, "oh dear run bravo nine").endswith("?")
    say(party, "yes")
    assert party.narrator.log.game.turn == 1


def test_a_number_in_a_remark_is_not_the_card_of_the_move_that_follows():
    party = seated("5 9", red="blue 1, green 1", green="yellow 4", by_ear=True)
    assert say(party, "two each ill try nine with bravo") == "Nine, Bravo?"


def test_a_distance_from_home_is_no_card():
    party = seated("5 9", red="blue 1, green 1", green="yellow 4", by_ear=True)
    assert "no three" not in say(party, "three from home already right")


def test_the_rest_of_a_seven_may_follow_the_count_that_was_asked_for():
    party = seated("7 9", red="blue 1, green 1", green="yellow 4", by_ear=True)
    assert "How many for Alpha" in say(party, "seven alpha")
    say(party, "two then bravo five")
    assert where(party.narrator.log.game.position) == "blue 3, green 6"


def test_a_garbled_reply_in_the_middle_of_a_move_gets_the_question_again_once():
    party = seated("5 9", red="blue 1, green 1", green="yellow 4", by_ear=True)
    question = party.type("five")
    assert say(party, "poem of course") == ""
    assert party.wait(4).endswith(question)
    say(party, "poem of course")
    assert party.wait(4) == ""


def test_the_way_home_of_one_marble_tells_what_blocks_it():
    party = seated("5 9", red="home 1, red 12", green="yellow 4", by_ear=True)
    assert "Alpha" in say(party, "referee how do i get bravo home")


def test_a_rename_goes_to_the_player_whose_name_was_misheard_again():
    said = say(Party(), "bomb", "ben talia and gordon", "change taylor to tammy")
    assert said.endswith("Ben, Tammy, Gordon. Correct?")


def test_a_rename_of_nobody_who_is_playing_asks_who_is_meant():
    party = Party()
    assert say(party, "bomb", "ben talia and gordon", "change the name lucy to chris") == "Whose name is wrong?"
    assert say(party, "ben").endswith("Chris, Talia, Gordon. Correct?")


def test_an_introduction_with_no_name_in_it_gets_a_reply():
    assert say(Party(), "bomb", "and i am turned") == "Sorry. That name again?"


def test_a_wish_for_a_quick_game_may_trail_after_the_choice_of_one():
    assert say(Party(), "well do the alphabet one thanks mate", "just a quick one").startswith("A quick game. Noted.")


def test_a_yes_and_a_reason_against_a_claim_is_an_objection():
    party = turn()
    party.type("batman")
    wait_for_buzzer(party)
    party.type("yes")
    assert "against" in party.type("yes hes not even real")


def test_a_vote_to_send_a_word_back_is_against_it():
    party = lit(players=("Ana", "Ben", "Cy", "Di"))
    party.type("bottle", "Di challenges", "no")
    assert "is out" in party.type("oh just send it back")


def test_a_four_that_is_written_as_for_is_read_back():
    party = seated("4 9", red="blue 9, green 9", green="yellow 4", by_ear=True)
    assert say(party, "for bravo backwards") == "Four, Bravo?"
