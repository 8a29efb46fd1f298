"""Super Tock as it is spoken. Ana is Red and on turn; Ben is Green."""

import json
from random import Random

import pytest

from tests.harness import Party
from tests.tock.seated import seated
from tests.tock.tables import ALL_HOME, NAMES, crowded, random_rules, where
from voice_host.games.tock.cards import RANKS
from voice_host.games.tock.moves import legal_moves
from voice_host.games.tock.outcomes import Played
from voice_host.hearing.messages import Kind
from voice_host.host.table.messages import Screens
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.questions import next_question
from voice_host.host.tock.moves.requests import MoveRequest

TWO_OUT = {"red": "blue 3, red 14", "green": "green 18, yellow 2, base, red 8"}
PHONES, REAL = {"hands": "phones"}, {"hands": "real_cards"}


def places(party, colour="red"):
    return where(party.narrator.log.game.position, colour)


def turns(party):
    return party.narrator.log.game.turns_taken


def test_the_example_turn():
    party = seated("5 7 Q", **TWO_OUT)
    assert party.said[-1] == "Ana, you hold five, seven, Queen."
    assert party.type("Where am I?") == "Alpha on Blue 3. Bravo on Red 14, three from Home. Two in Base."
    assert party.type("Five.") == "Alpha to Blue 8, Bravo to Home 3, or Bravo round again to Blue 1?"
    assert "Stay, or jump to Green, Yellow or Red? Ben's Delta is on Red 8." in party.type("Alpha")
    assert "Red 8, nine from Home. Ben's Delta goes back to Base." in party.type("Jump Red")
    assert party.said[-1].startswith("Ben, you hold")


def test_set_up_asks_how_cards_are_held_and_takes_a_real_board():
    party = Party()
    assert "How will you hold your cards?" in party.type("Super Tock", "Ana, Ben", "done", "yes", "no")
    party.type("real cards", "yes", "orange", "black", "pink", "white", "done", "eighteen", "no")
    said = party.type("start")
    assert "Ana is Orange. Ben is Pink." in said
    assert "draws the lowest card" in said
    assert party.view()["board"]["geometry"]["home_branch"] == 18
    assert "Start to " in party.type("nine, Alpha")


def test_any_open_hand_is_read_on_request():
    party = seated("5 7 Q", "A K", **TWO_OUT)
    assert party.type("my cards") == "Ana, you hold five, seven, Queen."
    assert party.type("Ben's cards") == "Ben holds Ace, King."


def test_what_the_table_gets_does_not_depend_on_a_hidden_hand():
    def public_record(hand, other):
        party = seated(hand, other, rules=PHONES, **TWO_OUT)
        party.feed(Screens(frozenset(["Ana", "Ben"])))
        record = []
        lines = "hint|more|start over|nine Delta|seven|start over|my cards|Ben's cards|discard|help|what if six Alpha"
        for line in (*lines.split("|"), "Referee, why", "Referee, repeat", "whose turn", "Referee, hint", "start over"):
            party.type(line) if line.startswith(("Referee", "whose")) else party.type(line, seat="Ana")
            record.append([party.view(), {**party.view("Ben"), "board": None}])
        for line in ("nine Delta", "seven", "start over", "discard", "hint"):
            party.hear(line, Kind.PHRASE)
        party.press()
        record.append(party.view())
        for view in (each for step in record[:-1] for each in step):
            view["captions"] = [caption["text"] for caption in view["captions"]]
        return record[:-1], record[-1]["scan"], party.said, party.captions, party.effects, party.events("verdict")

    assert public_record("5 7 Q", "A K") == public_record("A 9 J", "4 4")


def test_a_phone_shows_its_own_hand_and_moves():
    party = seated("5 7 Q", "A K", rules=PHONES, **TWO_OUT)
    assert party.view("Ana")["board"]["hand"] == ["5", "7", "Q"]
    assert [seat["hand"] for seat in party.view("Ben")["board"]["seats"]] == [None, ["A", "K"]]
    assert party.view("Ana")["choices"][:3] == ["Five", "Seven", "Queen"]
    assert party.type("nine, Alpha") == "Check your phone."
    assert party.view("Ana")["private"] == "You have no nine. Which card?"
    assert party.type("Queen, Alpha", seat="Ben") == party.tap("Queen", "Ben") == ""
    party.tap("Queen", "Ana")
    assert party.tap("Alpha to Blue 15", "Ana").startswith("Ana plays Queen: Alpha from Blue 3 to Blue 15.")


def test_a_hidden_discard_stays_hidden():
    party = seated("9 Q", rules=PHONES, red="red 15", green="green 18")
    assert party.type("discard Queen", seat="Ana").startswith("Ana discards.")
    assert party.type("Referee, undo") == "Undo Ana's discard?"
    assert "queen" not in json.dumps([party.view(), party.captions]).lower()


def test_a_player_with_no_phone_may_play_open():
    party = seated("5 7 Q", rules=PHONES, **TWO_OUT)
    assert "play open" in party.said[-1]
    assert "Queen" not in party.type("play open", "no")
    assert "you hold five, seven, Queen" in party.type("play open", "yes")
    assert [seat["hand"] for seat in party.view()["board"]["seats"]] == [["5", "7", "Q"], None]


def test_real_cards_are_called_counted_and_queried():
    party = Party.playing("tock", ("Ana", "Ben"), REAL)
    assert "Ben, shuffle the whole deck and deal five each." in party.said
    assert "to Blue" not in party.type("hint")
    party.type("two, Alpha", "discard two", "two, Alpha", "two, Alpha")
    assert "fifth two" in party.type("two, Alpha")
    party.type("yes", "discard")
    assert party.type("my cards") == "Ana has 2 cards."
    assert "Ben, deal five more each." in party.type("throw in", "throw in")


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("Two, Bravo", "blue 3, red 16"),
        ("2 bravo", "blue 3, red 16"),
        ("Bravo two", "blue 3, red 16"),
        ("two, the one on Blue 3", "blue 5, red 14"),
        ("two, lead", "blue 3, red 16"),
        ("two, last", "blue 5, red 14"),
        ("I'll play the two and move Alpha from Blue 3 to Blue 5", "blue 5, red 14"),
        ("Referee, two, Alpha", "blue 5, red 14"),
        ("Alpha to Blue 5", "blue 5, red 14"),
    ],
)
def test_marbles_are_picked_by_name_place_or_rank(words, after):
    party = seated("2 9 Q", **TWO_OUT)
    party.type(words)
    assert places(party) == after


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("Queen, Alpha", "blue 15, red 14"),
        ("King, enter", "blue 3, red 14, red 18"),
        ("King, Delta", "blue 3, red 14, red 18"),
        ("Five, Bravo", "blue 3, home 3"),
        ("Five, Bravo, round again|yes", "blue 3, blue 1"),
        ("Five, Alpha, jump Yellow", "yellow 8, red 14"),
        ("Five, Alpha|Yellow 8", "yellow 8, red 14"),
        ("Five, Alpha, stay", "blue 8, red 14"),
        ("Seven: Alpha three, Bravo four", "blue 6, home 2"),
        ("Alpha three, Bravo four", "blue 6, home 2"),
        ("seven, three with Alpha and four with Bravo", "blue 6, home 2"),
        ("Seven, Alpha five, Bravo two|jump green", "green 8, red 16"),
        ("Seven, Alpha six", "blue 9, red 15"),
        ("Seven, Alpha all the way", "blue 10, red 14"),
        ("Jack, swap Alpha with Ben's Delta", "red 8, red 14"),
        ("swap Alpha with Delta", "red 8, red 14"),
        ("Jack, swap Blue 3 with Yellow 2", "yellow 2, red 14"),
        ("Jack, Alpha", "blue 14, red 14"),
    ],
)
def test_moves_are_card_marble_extra(words, after):
    party = seated("5 7 J Q K", **TWO_OUT)
    party.type(*words.split("|"))
    assert (places(party), turns(party)) == (after, 1)


def test_discarding():
    party = seated("9 Q", red="red 15", green="green 18")
    assert "runs past Home" in party.type("discard", "nine, Alpha")
    assert party.type("no", "Discard Queen").count("Ana discards the Queen.") == 1
    assert party.narrator.log.game.hands[0] == (9,)


def test_a_lone_number_is_confirmed_and_counting_is_ignored():
    party = seated("2 3 5 Q", red="blue 9", green="green 18")
    assert party.hear("one two three", Kind.PHRASE) == party.hear("one", Kind.PHRASE) == ""
    assert party.hear("three") == "Three, Alpha to Blue 12?"
    assert turns(party) == 0
    party.hear("yes")
    assert places(party) == "blue 12"


@pytest.mark.parametrize("talk", ["home", "last", "and then", "blue", "start", "ben", "all", "stay", "yes", "first"])
def test_table_talk_moves_no_marble(talk):
    party = seated("2 3 5 Q", red="red 14", green="green 18")
    assert party.hear(talk, Kind.PHRASE) == party.hear("queen alpha", Kind.TALK) == ""
    assert turns(party) == 0


@pytest.mark.parametrize(("words", "sure"), [("queen", True), ("start new marble", True), ("queen alpha", False)])
def test_a_move_that_may_have_been_talk_is_read_back(words, sure):
    party = seated("2 3 Q K", red="blue 9", green="green 18")
    assert party.hear(words, Kind.PHRASE, sure=sure).endswith("?")
    assert turns(party) == 0
    party.hear("yes")
    assert turns(party) == 1


def test_words_from_the_turn_before_move_no_marble():
    party = seated("2 9", "2 9", red="blue 9", green="yellow 9")
    party.wait(5)
    party.hear("two alpha")
    party.hear("two alpha", length_s=1)
    assert turns(party) == 1


def after_a_pause(party, words, pause_s=1.0):
    party.wait(pause_s + 0.4)
    return party.hear(words, Kind.PHRASE)


def test_a_move_with_a_pause_in_it_is_one_move():
    party = seated("5 9", red="blue 9", green="base")
    assert party.hear("five", Kind.PHRASE) == "Five, Alpha to Blue 14?"
    assert after_a_pause(party, "alpha").startswith("Five: Alpha from Blue 9 to Blue 14")


@pytest.mark.parametrize(("pause_s", "is_played"), [(1.0, False), (3.0, True)])
def test_the_end_of_a_misheard_move_is_not_played_as_another(pause_s, is_played):
    party = seated("A 7", red="blue 3, blue 9, red 3", green="base")
    assert party.hear("seven alpha one bravo four", Kind.PHRASE, sure=False).endswith("?")
    after_a_pause(party, "charlie one", pause_s)
    assert bool(party.narrator.log.game.turns_taken) == is_played


def test_ace_and_eight_are_told_apart():
    party = seated("A 8", red="blue 9", green="green 18")
    assert party.hear("eight alpha") == "Was that the number eight?"
    party.hear("no")
    assert places(party) == "blue 10"


def test_up_to_three_moves_are_read_out():
    party = seated("A 9 9", red="blue 9", green="green 18")
    assert party.said[-1].endswith("Ace, Alpha to Blue 10; Ace, enter; or nine, Alpha to Blue 18?")
    party.type("third")
    assert places(party) == "blue 18"


def test_beyond_three_one_thing_is_asked_at_a_time():
    party = seated("3 4", red="red 15, blue 5, blue 12, base", green="green 18")
    assert party.type("three") == "Alpha, Bravo or Charlie?"
    assert party.type("Alpha") == "Alpha to Home 2, or Alpha round again to Start?"
    party.type("home")
    assert places(party) == "home 2, blue 5, blue 12"


def test_every_legal_move_and_no_other_is_reached_by_choices_alone():
    chance = Random(3)
    six = Party.playing("tock", NAMES).narrator.wording
    for _ in range(6):
        now = crowded(chance, random_rules(chance, teams=chance.choice(("on", "off"))), seats=6)
        cards = (*chance.sample(RANKS, 3), 7, 11)
        hand, reached, drafts = Hand(now, 0, cards), set(), [MoveDraft()]
        while drafts and hand.freedom.playable:
            draft = drafts.pop()
            if draft.move:
                reached.add((draft.card, now.after(draft.done).layout()))
                continue
            answers = next_question(hand, six, draft).answers
            assert len({answer.label for answer in answers}) == len(answers)
            drafts += [hand.narrow(each.draft, MoveRequest(), assume=False) for each in answers if not each.draft.shed]
        assert reached == {(c, now.after(move.steps).layout()) for c in cards for move in legal_moves(now, 0, c)}


def test_a_move_by_one_switch():
    party = seated("5 7 Q", **TWO_OUT)
    for label in ("Seven", "Bravo", "Two: Bravo to Red 16", "Stay", "Yes"):
        party.pick_by_switch(label)
    assert places(party) == "blue 8, red 16"


def test_a_seven_is_built_part_by_part():
    party = seated("7 Q", red="blue 9, green 9, yellow 9", green="")
    assert party.type("seven").endswith("Alpha, Bravo or Charlie?")
    assert party.type("Alpha") == "How many for Alpha: one to seven?"
    assert party.type("three") == "Four left. Bravo or Charlie?"
    assert party.type("Alpha one") == "Alpha has had its part of the seven. Four left. Bravo or Charlie?"
    assert (party.type("start over"), turns(party)) == ("Which card?", 0)
    party.type("seven, Charlie one", "Bravo two")
    assert places(party) == "blue 13, green 11, yellow 10"


def test_a_swap_is_built_one_marble_at_a_time():
    party = seated("J Q", red="blue 3, red 14", green="red 1, red 2, red 3, red 4")
    assert party.type("Jack, swap") == "Swap which marble?"
    assert party.type("Bravo") == "Swap Bravo with which?"
    assert party.type("Ben's Charlie").startswith("Jack: a swap.")
    assert places(party) == "blue 3, red 3"


def test_hints_come_three_at_a_time():
    party = seated("5 Q", **TWO_OUT)
    first = party.type("hint")
    assert first.startswith(
        "First: five, Bravo to Home 3. Second: five, Alpha to Blue 8, jump Red, taking Ben's Delta."
    )
    assert (more := party.type("more")).count(":") == 3
    assert "Home 3" not in more
    party.type("Referee, hint", "second")
    assert places(party) == "red 8, red 14"


def test_a_friendly_capture_or_a_lap_needs_a_yes():
    party = seated("2 Q", red="red 13, red 15", green="green 18")
    assert "That sends Bravo back to Base." in party.type("two, Alpha")
    assert "That runs past Home." in party.type("no", "Queen, Bravo")
    party.wait(600)
    assert turns(party) == 0
    assert party.type("yes").startswith("Queen: Bravo from Red 15 to Blue 9. Ben, you hold")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("nine, Alpha", "You have no nine."),
        ("five, Alpha", "Alpha can't pass Ben's Alpha, a blockade on Green 18."),
        ("four, Delta", "Delta is in Base, and needs an Ace or a King."),
        ("four, Charlie", "Charlie is in Home, and never goes backwards."),
        ("five, Charlie", "Charlie is in Home 2, with no room to go that far."),
        ("five, Bravo, home", "Charlie is in the way, in Home 2."),
        ("seven, Alpha three", "Ben's Alpha is safe on Green 18, so Alpha can't land there."),
        ("seven, Alpha two, Charlie two, Bravo four", "That's too many. You have 7 steps to use."),
        ("five, Alpha two, Bravo three", "Only a seven can be split."),
        ("five, enter", "Only an Ace or a King can enter."),
        ("five, swap", "Only a Jack can swap."),
        ("five, Ben's Bravo", "Ben's Bravo isn't yours to move."),
        ("five, the one on Blue 9", "There's no marble there."),
        ("four, Bravo, jump Red", "Bravo would land on Red 10, and jumps are only from an 8."),
        ("Jack, swap Alpha with Ben's Alpha", "Ben's Alpha is on Start, so it can't be swapped."),
        ("Jack, swap Alpha with Red 14", "The two marbles must differ in colour."),
        ("discard five", "You have a move, so you must play: four, five, seven or Jack."),
    ],
)
def test_an_illegal_move_gets_its_reason_and_costs_nothing(words, reason):
    party = seated("4 5 7 J", red="green 15, red 14, home 2", green="green 18, yellow 2")
    before = party.narrator.log.game
    assert party.type(words) == (reason if "you must play" in reason else f"{reason} Which card?")
    assert party.type("Referee, why").startswith(reason)
    assert party.narrator.log.game == before


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("where is Ben", "Ben, Green: Alpha on Start. Bravo on Yellow 2. Delta on Red 8. One in Base."),
        ("who is near Alpha", "Bravo, seven behind. Ben's Delta, thirteen behind."),
        ("who is near Ben's Bravo", "Ben's Alpha, two behind, on its Start."),
        ("any blockades", "Blockades: Ben on Green 18."),
        ("who is on the eights", "Ben's Delta on Red 8."),
        ("what if nine, Alpha", "If you played nine: Alpha from Blue 3 to Blue 12."),
        ("what if nine, Delta", "Delta is in Base, and needs an Ace or a King."),
        ("what if five, Alpha", "That would be Alpha to Blue 8, where it may jump to another eight."),
    ],
)
def test_questions_never_spend_a_turn(question, answer):
    party = seated("5 7 Q", **TWO_OUT)
    assert (party.type(question), turns(party)) == (answer, 0)


def test_a_seven_passes_to_the_partner_by_voice():
    party = seated(
        "7 Q", rules={"teams": "on"}, red="red 16, home 2, home 3, home 4", blue="", green="blue 9", yellow=""
    )
    assert "Cy's Alpha from Blue 9 to Blue 15" in party.type("seven, Alpha one, home")
    assert places(party) == ALL_HOME
    assert isinstance(party.narrator.log.journal.outcomes[2], Played)


def test_a_marble_picked_beside_the_swap_means_its_eleven():
    party = seated("J", red="blue 1, blue 3, blue 5", green="yellow 2")
    assert party.said[-1] == "Ana, you hold Jack. Eleven with Alpha, Bravo or Charlie, or a swap?"
    assert party.hear("alpha", Kind.PHRASE).startswith("Jack: Alpha from Blue 1 to Blue 12.")


def test_a_move_can_be_typed_just_as_it_was_offered():
    party = seated("2", red="blue 1, blue 3", green="yellow 2")
    assert "Alpha to Blue 3, taking your own Bravo" in party.said[-1]
    assert "That sends Bravo back to Base." in party.type("Alpha to Blue 3, taking your own Bravo")


def test_a_marble_without_an_owner_is_the_players_own_when_the_other_has_one():
    party = seated("J Q", red="blue 3", green="green 18, base, base, red 8", yellow="base, yellow 2")
    assert "Bravo is in Base" in party.type("Jack, swap Ben's Delta with my Bravo")
    assert turns(party) == 0


@pytest.mark.parametrize(
    ("lines", "moved"),
    [
        (["I'll play my queen on the one that's furthest ahead"], "Alpha from Red 3"),
        (["queen", "whichever is nearer home"], "Alpha from Red 3"),
        (["queen", "the one that gets Ben"], "Bravo from Blue 2"),
    ],
)
def test_a_marble_is_picked_by_where_it_stands_or_what_it_would_do(lines, moved):
    assert f"Queen: {moved}" in seated("2 3 Q", "3 6 9", red="red 3, blue 2", green="blue 14").type(*lines)
