"""A table that answers late, or wants to stop at once."""

import msgspec
import pytest

from tests.atoz.turns import all_but, boards, covered_on, drawn, folded, on_turn, turn
from tests.bomb.rounds import after_losses, cards, lit, verdicts
from tests.harness import Party
from tests.tock.seated import seated
from tests.tock.tables import where
from voice_host.games.atoz.outcomes import Rolled, TimerFace
from voice_host.games.tock.game import apply
from voice_host.games.tock.outcomes import GameStopped
from voice_host.host.evening import host_evening
from voice_host.host.saving import saves
from voice_host.host.setup.plans import checked_plan
from voice_host.host.setup.resuming import last_unfinished


@pytest.mark.parametrize("before", [[], ["Referee, pause"]])
def test_the_bomb_ends_now_without_another_card(before):
    party = after_losses("Ben", "Cy")
    assert "End the game now?" in party.type(*before, "Referee, stop now, who won?")
    party.type("yes")
    assert party.winners == [["Ana"]] and cards(party) == {"Ana": 0, "Ben": 1, "Cy": 1}


def test_a_to_z_ends_now_on_equal_turns():
    party = turn(covered=("d", "ef"), rules={"clock": "off"})
    party.type("almond, cashew, pecan", "Referee, pass", "go on")
    assert (covered_on(party), on_turn(party)) == ("acdp", "Ben")
    assert "won't count for Ana" in party.type("Referee, end the game now", "yes")
    assert party.winners == [["Ben"]] and covered_on(party) == "d"


def test_super_tock_ends_now_with_the_board_as_it_stands_and_says_so():
    party = seated("2 3 Q", "3 6 9", red="red 14", green="green 12")
    party.type("two Alpha", "three Alpha", "three Alpha")
    board = where(party.narrator.log.game.position)
    assert "as it stands, with a turn fewer for Ben" in party.type("Referee, end the game now")
    assert party.type("yes").startswith("Marbles Home decide it: one for Ana")
    assert party.winners == [["Ana"]] and where(party.narrator.log.game.position) == board


def test_a_stop_saved_by_an_earlier_release_still_takes_back_the_unfinished_round():
    party = seated("2 5 Q", "3 6 9", red="blue 1", green="yellow 3")
    party.type("two Alpha", "three Alpha")
    level = where(party.narrator.log.game.position)
    party.type("queen Alpha")
    stopped = apply(party.narrator.log.game, msgspec.json.decode('{"entry": "GameStopped"}', type=GameStopped))
    assert stopped.winners and where(stopped.position) == level


def test_a_question_that_lapses_says_so_and_a_late_yes_brings_it_back():
    party = after_losses("Ben")
    question = party.type("Referee, undo")
    assert "a no." in party.wait(9)
    assert party.type("yes") == question
    party.type("yes")
    assert cards(party)["Ben"] == 0


@pytest.mark.parametrize("line", ["yes", "wait, we wanted to claim one", "Referee, you missed one"])
def test_a_missed_claim_is_revived_and_the_next_turn_keeps_its_draw(line):
    party = turn()
    party.type("kolak", "Referee, pass")
    party.wait(9)
    log = party.narrator.log
    waiting = log.turn
    assert waiting.side == 1
    assert "Claim it?" in party.type(line)
    party.type("yes", "no objection", "no", "go on")
    assert covered_on(party) == "k" and (log.turn.side, log.turn.drawn) == (1, waiting.drawn)
    assert folded(log.journal.outcomes) == log.game


@pytest.mark.parametrize("face", ["chip", "hand"])
def test_a_claim_is_revived_from_a_chip_or_a_hand(face):
    party = turn(
        teams=("Ana", "Ben", "Cy"), covered=("a", "b", "c"), rules={"timer_die": ",".join([face] * 5 + ["30"])}
    )
    party.type("kolak", "Referee, pass")
    party.wait(9)
    waiting, kind = party.narrator.log.turn, party.table.menu.prompt.kind
    assert waiting.face.value == face
    party.type("Referee, you missed one", "yes", "no objection", "no", "go on")
    assert covered_on(party) == "ak" and (party.narrator.log.turn, party.table.menu.prompt.kind) == (waiting, kind)


def test_a_claim_that_names_nothing_is_for_the_side_that_has_answered_since():
    party = turn()
    party.type("kolak", "Referee, pass")
    party.wait(9)
    party.type("almond", "Referee, you missed one")
    assert on_turn(party) == "Ben"


def test_a_vote_that_waits_asks_for_yes_or_no_and_go_on_is_a_yes():
    party = turn(teams=("Ana", "Ben", "Cy"), rules={"clock": "off"})
    party.type("almond", "Referee, pass", "challenge")
    assert "yes or no" in party.wait(5).lower()
    party.type("go on")
    assert party.narrator.log.game.covered(0) == {"a"}


@pytest.mark.parametrize(("reply", "said"), [("yes", "Like this?"), ("sure", "Like this?"), ("no", "")])
def test_a_late_reply_to_did_you_mean_is_no_try_at_the_card(reply, said):
    party = lit(fuse_s=80)
    party.wait(1)
    assert "Did you mean" in party.hear("referee quieter", sure=False)
    assert "Never mind" in party.wait(10)
    assert party.type(reply) == said and not verdicts(party)


def test_the_reminder_about_table_talk_comes_twice_an_evening_and_never_in_a_pause():
    party = seated("2 5 Q", "3 6 9", red="blue 1", green="yellow 3")
    party.type("Referee, pause")
    shown = len(party.captions)
    party.type("can I have a cookie", "can I have a cookie")
    assert len(party.captions) == shown
    party.type("resume", *["can I have a cookie"] * 6)
    assert sum("table talk" in caption for caption in party.captions) == 2


@pytest.mark.parametrize(("reply", "cards"), [("no", 0), ("yes", 1)])
def test_a_holder_who_asks_to_pass_is_told_the_price(reply, cards):
    party = lit()
    assert party.type("Referee, can I give up?") == "Give up, and take the card?"
    party.type(reply)
    party.wait(3)
    assert party.narrator.log.game.penalties["Ana"] == cards


def asked_what_next(after_s):
    """The game's last question, "Any challenge?", has run out."""
    journal = saves.new_journal(checked_plan("atoz", ("Ana", "Ben"), {"categories": "nuts"}, ()))
    for outcome in (*boards(("Ana", "Ben"), [all_but("w")]), Rolled(TimerFace.LONG), drawn("nuts")):
        journal.record(outcome)
    party = Party(lambda table: host_evening(table, last_unfinished(table, table.stage.say_text)))
    assert "Any challenge?" in party.type("walnut")
    party.wait_for("winner")
    party.wait(after_s)
    return party


def test_a_late_no_to_the_games_last_question_does_not_end_the_evening():
    party = asked_what_next(3)
    assert party.type("No, none from us") == "Is that all for now?"
    assert "another game" in party.type("no") and not party.table.ended


def test_a_goodbye_is_a_yes_to_that():
    party = asked_what_next(3)
    party.type("No, none from us", "yes good night")
    assert party.table.ended


@pytest.mark.parametrize(("after_s", "line"), [(3, "no"), (3, "that's all"), (25, "No, none from us")])
def test_any_other_no_ends_it(after_s, line):
    party = asked_what_next(after_s)
    party.type(line)
    assert party.table.ended


def test_a_late_yes_to_a_check_still_answers_the_question():
    party = Party()
    party.type("super tock", "Ana and Ben", "yes", "no")
    assert party.type("the first one") == "Did you mean Open?"
    party.wait(31)
    assert "computer players" in party.type("yes")


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Ana, Ben and Sy, I mean Cy", "Ana, Ben, Cy"),
        ("Ana, Tom, no wait, Tim, and Cy", "Ana, Tim, Cy"),
        ("Mum, Dad and me. I mean Helen, Rob and Sam", "Helen, Rob, Sam"),
        ("Ana and Ben, no wait, Cy too", "Ana, Ben, Cy"),
    ],
)
def test_a_list_of_names_is_put_right_as_it_is_said(line, players):
    assert Party().type("the bomb one", line).endswith(f"{players}. Correct?")


@pytest.mark.parametrize(
    "lines", [["no, it was a joke, we're all adults"], ["he's twenty six"], ["no", "Referee, he isn't a child"]]
)
def test_a_joke_makes_nobody_a_child(lines):
    party = Party()
    party.type("the bomb one", "Ana, Ben and Cy", "yes")
    assert party.type("only Ben") == "How old is Ben?"
    assert party.type(*lines).endswith("Who is youngest, and goes first?")


def test_a_lesson_that_is_asked_for_early_is_given_unoffered():
    party = Party()
    party.type("the bomb one", "Ana, Ben and Cy", "yes", "no", "Referee, can we have a lesson?")
    assert "practice round" in party.type("Ana")


def test_the_one_side_that_is_not_named_in_full_is_the_rest():
    party = Party()
    party.type("a to z", "Ana, Ben, Cy and Di", "yes", "me and Di versus Ben and Cy")
    assert "Ana and Di, against Ben and Cy" in party.type("no")


def test_a_card_that_a_failed_challenge_decided_is_explained():
    party = lit(fuse_s=5)
    party.type("boss", "I challenge", "send it back")
    party.wait(25)
    assert cards(party)["Ben"] == 1 and "word stood" in party.type("Referee, why?")


@pytest.mark.parametrize(
    ("line", "in_all"), [("two more rounds", 3), ("a couple more rounds", 3), ("can we make it twenty five rounds", 25)]
)
def test_a_word_game_is_given_a_number_of_rounds(line, in_all):
    bomb, a_to_z = after_losses("Ben"), turn()
    for party in (bomb, a_to_z):
        party.type(f"Referee, {line}", "yes")
    assert bomb.narrator.log.game.cards == a_to_z.narrator.log.game.turns_each == in_all


def test_the_bomb_ends_after_the_rounds_that_were_asked_for():
    party = after_losses("Ben", "Ben", players=("Ana", "Ben"))
    party.type("Referee, two more rounds", "yes")
    for _ in range(2):
        assert not party.winners
        party.type("ready", "Referee, I give up")
    party.wait(5)
    assert party.winners == [["Ana"]]


def test_a_no_before_a_wish_does_not_turn_it_round():
    party = Party()
    party.type("super tock", "Ana, Ben, Cy and Di", "yes", "no", "open", "none", "no", "no")
    assert "Play in teams" in party.type("no, we want to play in teams")


def test_the_next_game_can_be_a_full_one_after_a_quick_one():
    party = Party()
    party.type("a quick game of the bomb one", "Ana and Ben", "yes", "no", "Ana", "no", "start", "Referee, I give up")
    party.type("Referee, end the game now", "yes", "let's do the alphabet one, the full version", "no")
    assert (party.narrator.log.plan.game, party.narrator.log.rules["length"]) == ("atoz", "full")


def test_a_last_round_of_super_tock_can_be_cut_short_however_early():
    party = seated("2 3 Q", "3 6 9", red="red 14", green="green 12")
    party.type("Referee, last round", "yes", "Referee, end the game now", "yes")
    assert party.winners


def test_a_speaker_asks_for_a_vote_in_their_own_words():
    party = lit()
    party.type("boss", "I challenge", "send it back")
    assert "Is boss good?" in party.type("no I want a vote, it's totally a word")


@pytest.mark.parametrize("game", ["bomb", "atoz", "tock"])
def test_a_table_is_told_that_it_needs_no_equipment(game):
    assert "You need nothing" in Party.playing(game).type("Referee, do we need a board or something?")


@pytest.mark.parametrize(
    "lines", [["Ben, and the rest are grown ups", "six"], ["Ben", "he's six, we're the grown ups"]]
)
def test_a_child_stays_one_beside_the_grown_ups(lines):
    party = Party()
    party.type("the bomb one", "Ana, Ben and Cy", "yes", "yes")
    assert "gently with Ben" in party.type(*lines)


def test_a_last_round_may_be_asked_for_in_place_of_ending_now():
    party = turn()
    party.type("Referee, end the game now")
    assert party.type("No, I want my turn. Let's do the last round.").startswith("Play one last round")


def test_a_number_of_turns_that_is_complained_of_is_not_asked_for():
    assert "more rounds" in turn().type("Referee, can we just play seven turns?")
    assert "more rounds" not in turn().type("Referee, seven turns is a lot. Can we make it shorter?")
