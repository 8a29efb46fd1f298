"""A table that puts the host right, or says a plain thing at length."""

import pytest

from tests.atoz.turns import covered_on, turn
from tests.bomb.rounds import cards, lit
from tests.harness import Party
from tests.tock.seated import seated
from tests.tock.tables import where
from voice_host.games.bomb import outcomes as bomb
from voice_host.games.letters import Face
from voice_host.hearing.messages import Heard, Kind
from voice_host.understanding.names import players_meant

FAMILY = ("Meghan", "Tyler", "Nana Lorraine")


def jack():
    """Meghan's Alpha is eleven behind Tyler's Alpha."""
    return seated("5 6 J", names=FAMILY, by_ear=True, red="red 1, red 18", blue="red 12", green="green 3, green 5")


def lap_or_discard():
    return seated("10", by_ear=True, red="red 14", blue="blue 3")


def marbles(party, colour):
    return where(party.narrator.log.game.position, colour)


def say(party, line):
    party.wait(1)
    return party.feed(Heard(Kind.TALK, "", party.now_s - 0.5, party.now_s, transcript=line))


@pytest.mark.parametrize("before", [[], ["I think I'll swap my Bravo with Nana's Alpha with the Jack"]])
@pytest.mark.parametrize(
    "line",
    ["No wait, I want to take Tyler", "take Tyler out", "Referee, knock Tyler off", "capture Tyler's marble"],
)
def test_taking_a_player_is_a_move(before, line):
    party = jack()
    party.type(*before)
    assert "taking Tyler's Alpha?" in party.type(line)
    party.type("yes")
    assert marbles(party, "blue") == "" and party.table.players == FAMILY


def test_a_capture_is_no_swap_and_may_be_refused():
    assert "taking Tyler's Alpha" in jack().type("Okay. Use the Jack to capture Tyler's marble")
    assert "can't take Nana Lorraine" in jack().type("five, take Nana")
    assert "swaps with Tyler's Alpha" in jack().type("Jack, take Tyler's Alpha and swap with Meghan's Alpha")


def test_a_wrong_removal_is_corrected_in_one_line():
    assert "taking Tyler's Alpha?" in jack().type("Referee, remove Tyler", "No, I want to capture Tyler")
    assert "Remove Nana Lorraine" in jack().type("Referee, remove Tyler", "No, remove Nana Lorraine")


def test_a_removal_says_that_the_person_would_leave():
    assert "Tyler leaves the game?" in jack().type("Referee, take Tyler out of the game")


@pytest.mark.parametrize(
    "line",
    ["Referee, undo", "Hey! No, I'm still playing! She meant my marble", "put Meghan back", "Referee, add Meghan"],
)
def test_a_removal_is_taken_back_with_the_computer_s_move(line):
    party = jack()
    before = party.narrator.log.game
    party.type("Referee, remove Meghan", "yes")
    party.wait(3)
    assert "Meghan is back" in party.type(line)
    assert party.narrator.log.game == before == Party.resumed().narrator.log.game


def test_in_the_word_games_they_get_their_own_score_back():
    party = turn(teams=("Ana", "Ben", "Cy"), covered=("", "ef"))
    party.type("Referee, remove Ben", "yes", "Referee, put Ben back")
    assert covered_on(party, 1) == "ef"
    card = bomb.RoundDrawn("bo", Face.TICK, 40)
    party = Party.playing("bomb", outcomes=[card, bomb.CardTaken("Ben"), card])
    party.type("Referee, remove Ana", "yes", "Referee, undo")
    assert cards(party) == {"Ana": 0, "Ben": 1, "Cy": 0}


def test_a_removal_stands_once_somebody_has_played_or_if_nobody_objects():
    party = lit()
    party.type("Referee, remove Cy", "yes", "Referee, don't put Cy back", "no")
    assert "Cy" not in party.table.players
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.type("Referee, remove Cy", "yes", "almond")
    assert "Undo A" in party.type("Referee, undo")


@pytest.mark.parametrize("tell", [Party.type, say])
def test_the_rest_of_a_no_is_read_at_the_next_prompt(tell):
    party = lap_or_discard()
    assert "past Home" in party.type("ten, Alpha, round again")
    assert "Ten gone" in tell(party, "No no, discard it")
    party = lit()
    assert "no cards" in party.type("boat", "Referee, undo") + tell(party, "No, Referee, who's winning?")


@pytest.mark.parametrize(("line", "covered"), [("No, zed", "z"), ("No, silly", ""), ("no thanks", "")])
def test_a_letter_may_follow_the_no(line, covered):
    party = turn("chip", rules={"length": "quick"})
    assert "Did you mean" in party.hear("referee louder", Kind.PHRASE, sure=False)
    party.type(line)
    assert covered_on(party) == covered


@pytest.mark.parametrize("line", ["No, we'll play a bit first", "No, not the last round", "No, carry on"])
def test_a_reason_for_a_no_does_nothing(line):
    bare, party = jack(), jack()
    for each in (bare, party):
        each.type("Referee, last round")
    assert party.type(line) == bare.type("no")


def test_a_grumble_and_a_yes_take_the_suggested_letter():
    party = turn("chip", rules={"length": "quick"})
    party.type("One lousy letter? Fine, sure")
    assert covered_on(party) == "z"


def test_a_side_whose_turn_is_over_is_not_still_to_play():
    party = turn(teams=("Ana", "Ben", "Cy"))
    said = party.type("almond", "Referee, pass", "Referee, last round", "yes")
    assert "Still to play: Ben, then Cy." in said


@pytest.mark.parametrize(
    "line",
    [
        "Referee, how do you decide how much time we get?",
        "Why are some turns fifteen seconds and some thirty?",
        "What's the timer die?",
        "Referee, why did I only get 15 seconds?",
        "Referee, rules",
    ],
)
def test_a_die_decides_the_time(line):
    assert " a die " in turn("chip").type(line)


def test_one_word_of_a_name_will_do_if_it_is_nobody_else_s():
    assert players_meant("Nana's, not Tyler's", FAMILY) == ("Nana Lorraine",)
    assert players_meant("Nana", ["Nana Jo", "Nana Lorraine"]) == players_meant("a player", ["Player 3"]) == ()
    assert "swaps with Nana Lorraine's Bravo" in jack().type("Jack, swap Alpha with Nana's Bravo")
    assert "Remove Nana Lorraine" in jack().type("Referee, remove a player", "Nana")
    party = seated("5 J", names=FAMILY, by_ear=True, red="red 1", blue="red 12", green="green 3")
    assert "swaps with Nana Lorraine" in party.type("Jack, swap Alpha", "Nana's, I said")


@pytest.mark.parametrize(
    ("line", "taken"), [("That'd be Tyler, he's thirty-two", True), ("Tyler, pass the salt", False)]
)
def test_a_name_may_come_with_a_remark(line, taken):
    party = Party()
    assert "youngest" in party.type("Tick Tock Boom", "Meghan, Tyler and Sarah", "yes", "no")
    assert ("lesson" in party.type(line)) is taken


def test_a_vote_may_give_its_reason():
    party = turn(teams=("Ana", "Ben", "Cy"))
    party.type("almond", "Referee, pass", "I challenge almond")
    asked = party.table.menu.prompt.question
    assert "count?" in asked
    party.type("No, sitting in a hut with a beer doesn't count")
    assert party.table.menu.prompt.question != asked


@pytest.mark.parametrize(
    ("line", "pauses"), [("That's not fair, Meghan sat on it for half a minute", False), ("hang on for a minute", True)]
)
def test_how_long_something_took_is_no_pause(line, pauses):
    party = lit(players=FAMILY, fuse_s=5)
    party.wait(15)
    assert ("Paused" in party.type(line)) is pauses


def test_to_toss_a_card_is_to_discard_it():
    assert "Ten gone" in lap_or_discard().type("I'll toss the ten")


@pytest.mark.parametrize("line", ["pass", "um, we pass", "that's all we've got"])
def test_a_pass_that_is_no_answer_ends_the_turn(line):
    party = turn()
    party.type("almond", line)
    assert not party.table.menu.prompt.racing


def test_letting_him_have_it_is_no_objection():
    party = turn()
    party.type("kumquat", "Referee, pass", "yes")
    assert "Covered K" in party.type("oh let him have it")


def test_ending_now_in_a_round_s_last_review_keeps_that_round():
    party = turn(teams=("Ana", "Ben"))
    party.type("Referee, pass", "go on")
    while not party.table.menu.prompt.racing:
        party.wait(1)
    party.type(party.table.expectation.answers[0], "Referee, pass")
    assert party.type("Referee, end the game now").startswith("End the game now?")
    assert "Ben wins" in party.type("yes") + party.wait(20)
