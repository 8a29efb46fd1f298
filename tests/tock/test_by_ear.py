"""What the host says to players who have no board, and what it makes of their own words. Ana is Red and on turn."""

import pytest

from bench.tock.talk import play
from tests.tock.seated import seated
from tests.tock.tables import where
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.table.messages import Screens

TWO_OUT = {"red": "blue 3, red 14", "green": "green 18, yellow 2, base, red 8"}


def by_ear(*hands, **table):
    return seated(*hands, by_ear=True, **table)


def game(party):
    return party.narrator.log.game


def test_a_move_is_told_by_what_it_does():
    party = by_ear("5 9 Q", "2 3", **TWO_OUT)
    assert party.said[-1] == "Ana, you hold five, nine, Queen. Five gets Home."
    assert party.type("five") == "Alpha, Bravo Home, or Bravo round again?"
    assert party.type("Alpha") == "Jump Red, nine from Home, taking Ben's Delta; or stay?"
    assert party.type("first").startswith("Five, Alpha, nine from Home. Takes Ben's Delta!")
    assert party.type("what just happened").startswith("Ana plays five: Alpha from Blue 3 to Blue 8, then jumps to Red")


def test_a_whole_game_names_no_space():
    party, _, _ = play(2, {"length": "quick"}, seed=1)
    assert not [line for line in party.said if any(f"Blue {number}" in line for number in range(1, 19))]


@pytest.mark.parametrize("request_", ["Referee, name the spaces", "Referee, longer"])
def test_spaces_are_named_on_request(request_):
    party = by_ear("9 Q", **TWO_OUT)
    party.type(request_)
    if "Yes" in party.view()["choices"]:
        party.type("yes")
    assert "Alpha from Blue 3 to Blue 12" in party.type("nine, Alpha")


def test_a_danger_is_told_once():
    party = by_ear("2 3 5", "2 3 5", red="red 5, blue 1", green="yellow 17, green 1")
    assert party.said[-1].endswith("Alpha's in danger.")
    assert "danger" not in party.type("two, Bravo", "two, Bravo")


def test_an_only_move_is_played_and_undone_with_the_turn_before():
    party = by_ear("2 3", "9 9", red="blue 1", green="yellow 1")
    assert "Ben's only move: nine, Alpha." in party.type("two, Alpha")
    assert party.type("Referee, undo") == "Undo Ana's two, and everything since?"


@pytest.mark.parametrize(
    ("hand", "red", "rules"),
    [
        ("4", "blue 5", {"only_move": "confirm"}),
        ("4", "blue 5", {"hands": "phones"}),  # it would show that the other cards are dead
        ("4", "blue 5, blue 1", {}),  # a choice
        ("2", "green 15, green 17", {}),  # onto her own marble
        ("A", "red 16, home 2, home 3, home 4", {}),  # the win
    ],
)
def test_other_moves_wait_for_the_player(hand, red, rules):
    assert game(by_ear(hand, rules=rules, red=red, green="green 18")).turns_taken == 0


def test_a_player_on_a_phone_confirms_even_an_only_move():
    party = by_ear("2 3", "9 9", red="blue 1", green="yellow 1")
    party.feed(Screens(frozenset(["Ben"])))
    party.type("two, Alpha")
    assert game(party).turns_taken == 1


def test_the_computers_quiet_turns_are_summed_up():
    others = {"blue": "green 1", "green": "yellow 1", "yellow": "red 1"}
    party = by_ear("2 3", "2 3", "2 3", "2 3", computers=3, red="blue 1, blue 10", **others)
    party.type("two, Alpha")
    assert party.said[-2] in ("Ben, Cy and Dee move on.", "Ben, Cy and Dee play on.")
    assert party.type("what just happened").count(" plays ") == 4
    assert [move["player"] for move in party.view()["board"]["earlier_moves"]] == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("where is everyone", "Ana: Bravo three from Home, Alpha 68 from Home."),
        ("am I safe", "Bravo is in danger: Ben's Delta is six behind."),
        ("Referee, can anybody get me?", "Bravo is in danger: Ben's Delta is six behind."),
        ("Referee, is there anyone I can knock off?", "Alpha would need the five to take Ben's Delta."),
        ("Referee, how far is my Alpha from home?", "Alpha is on Blue 3, 68 steps from Home."),
        ("Referee, whereabouts are Ben's marbles?", "Ben, Green: Alpha on Start, 71 from Home."),
        ("Referee, is anything blocking the way?", "Blockades: Ben on Green 18."),
        ("Referee, what's on Yellow 2?", "Ben's Bravo on Yellow 2."),
        ("what happens if I play the Queen with Alpha", "If you played Queen: Alpha from Blue 3 to Blue 15."),
        ("what cards have I got left?", "Ana, you hold five, seven, Queen."),
        ("Referee, what cards is Ben holding?", "Ben holds two, three."),
        ("Referee, who's winning?", "Ana leads."),
        ("Referee, how long to go?", "4 marbles still to get Home for Ana"),
        ("Referee, what does the King do?", "A King enters a marble"),
        ("Referee, what should I play?", "First: "),
    ],
)
def test_questions_in_the_players_own_words(question, answer):
    party = by_ear("5 7 Q", **TWO_OUT)
    assert answer in party.type(question)
    assert game(party).turns_taken == 0


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("I think I'll use my nine on Alpha", "blue 12, red 14"),
        ("I suppose the king had better bring another one out", "blue 3, red 14, red 18"),
        ("could you move Bravo backwards with that four", "blue 3, red 10"),
        ("I'd split the seven, three on Alpha and the rest on Bravo", "blue 6, home 2"),
        ("not the king, play the nine with Alpha", "blue 12, red 14"),
    ],
)
@pytest.mark.parametrize("spoken", [False, True])
def test_a_move_in_other_words_is_read_back(words, after, spoken):
    party = by_ear("4 7 9 K", **TWO_OUT)
    party.feed(Heard(Kind.TALK, "", party.now_s, party.now_s, transcript=words)) if spoken else party.type(words)
    assert game(party).turns_taken == 0
    party.type("yeah, do that")
    assert where(game(party).position) == after


@pytest.mark.parametrize(
    "talk", ["does anyone want more tea", "the dog needs to go out", "we need four more chairs", "Ben"]
)
def test_table_talk_gets_silence(talk):
    party = by_ear("4 9 K", **TWO_OUT)
    assert party.type(talk) == party.feed(Heard(Kind.TALK, "", party.now_s, party.now_s, transcript=talk)) == ""


@pytest.mark.parametrize(
    ("before", "words", "reply"),
    [
        (["seven", "Alpha"], "six I think", "Seven, Alpha six"),
        (["five, Alpha"], "ooh yes jump to Red", "Five, Alpha"),
        (["seven", "Alpha"], "my sister is six", ""),
    ],
)
def test_an_answer_in_the_middle_of_a_move_may_come_among_other_words(before, words, reply):
    party = by_ear("5 7 Q", **TWO_OUT)
    party.type(*before)
    said = party.type(words)
    assert said.startswith(reply)
    assert bool(said) == bool(reply)


@pytest.mark.parametrize(
    ("before", "words", "reply"),
    [
        (["five"], "yes, Alpha", "Jump Red"),
        (["five, Alpha"], "oh take Ben, definitely", "Five, Alpha, nine from Home. Takes Ben's Delta!"),
        (["five, Bravo, round again"], "oh no, don't do that, move Alpha instead", "Five, Alpha; the seven"),
        (["five, Bravo, round again", "no, the Queen"], "stay", "Queen, Bravo"),
        (["five, Bravo, round again"], "oh sorry, yes the five", "Ben, you hold"),
    ],
)
def test_a_move_may_follow_a_yes_or_a_no(before, words, reply):
    party = by_ear("5 7 Q", **TWO_OUT)
    party.type(*before)
    assert reply in party.type(words)


def test_out_of_the_way_is_not_out_of_base():
    party = by_ear("3 6", "2 3", red="blue 3", green="green 18")
    party.type("six, out of the way")
    assert where(game(party).position) == "blue 9"


def test_a_marble_on_start_keeps_the_next_one_in():
    party = by_ear("K 3", "2 3", red="red 18", green="green 18")
    assert party.type("King, enter").startswith("Alpha has to leave Start before another can come out.")


@pytest.mark.parametrize(
    ("hand", "marbles", "question", "reason"),
    [
        ("4 9", "red 18", "Why the four?", "backwards leaves it three from Home"),
        ("4 9", "red 18", "Referee, why the nine?", "gains 9 steps"),
        ("3 9", "red 14, blue 2", "why?", "in Home can't be taken"),
        ("K 9", "blue 2", "how come", "only an Ace or a King"),
    ],
)
def test_a_hint_has_a_reason_and_can_still_be_taken(hand, marbles, question, reason):
    party = seated(hand, by_ear=True, red=marbles, green="green 18")
    party.type("hint")
    assert reason in party.type(question)
    party.type("first")
    assert party.narrator.log.game.turn == 1


def test_a_what_if_may_follow_other_talk_and_be_taken_up():
    party = seated("5 9", by_ear=True, red="blue 1", green="green 18")
    assert "Blue 10" in party.type("That's not what I asked. What would the nine do?")
    party.type("Beauty. Do that, then.", "yes")
    assert party.narrator.log.game.position.places[0] == seated("5", red="blue 10").narrator.log.game.position.places[0]


@pytest.mark.parametrize("reply", ["No, don't do that", "what if I do that", "maybe I'll do that"])
def test_a_what_if_is_not_taken_up_in_doubt(reply):
    party = seated("5 9", by_ear=True, red="blue 1", green="green 18")
    party.type("what if I play the nine?")
    assert "Nine, Alpha?" not in party.type(reply)
    assert party.narrator.log.game.turn == 0
