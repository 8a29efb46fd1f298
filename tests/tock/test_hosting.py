"""Whole games, computer players, commands, saving and the terminal."""

import io
from random import Random

import pytest
from rich.console import Console

from tests.harness import Party
from tests.tock.seated import seated
from tests.tock.tables import NAMES, where
from voice_host.errors import HostError
from voice_host.games.tock.rules import CHOICES, Rules
from voice_host.host.setup.plans import checked_plan
from voice_host.host.tock.spec import SPEC
from voice_host.host.tock.terminal import draw

TWO_OUT = {"red": "blue 3, red 14", "green": "green 18"}


def drawn(party):
    console = Console(file=io.StringIO(), width=80)
    console.print(draw(party.view()["board"]))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("people", "rules"),
    [
        (2, {}),
        (1, {"teams": "on", "partner_trade": "on", "hands": "phones", "bot_level": "strong"}),
        (1, {"bots": "5", "teams": "on", "six_teams": "trios", "bot_level": "strong"}),
    ],
)
def test_a_whole_game_by_taps_alone(people, rules):
    party, chance = Party.playing("tock", NAMES[:people], rules), Random(1)
    for _ in range(3000):
        if party.events("winner"):
            break
        seat = party.view()["board"]["turn"]
        choices = party.view(seat)["choices"]
        if "Hint" in choices and "Yes" not in choices and chance.random() < 0.7:
            party.tap("Hint", seat)
            party.tap(party.view(seat)["choices"][0], seat)
        else:
            party.tap(chance.choice([each for each in choices if each != "Play open"]), seat)
    assert party.events("winner")[0]["players"] == [
        party.narrator.log.game.players[s].name for s in party.narrator.log.game.winners
    ]
    assert not party.events("verdict").count({"verdict": "refuse", "words": []})


@pytest.mark.parametrize("hands", ["open", "phones", "real_cards"])
def test_any_jumble_of_move_words_is_survived(hands):
    party, chance = Party.playing("tock", NAMES[:4], {"hands": hands, "teams": "on"}), Random(hands)
    common = [
        "alpha",
        "bravo",
        "seven",
        "jack",
        "swap",
        "three",
        "four",
        "yes",
        "hint",
        "first",
        "what if",
        "who is near",
    ]
    logs = [party.narrator.log]
    for _ in range(200):
        if party.conversation.over or not party.narrator:  # a jumble and a chance "yes" may have ended the game
            party = Party.playing("tock", NAMES[:4], {"hands": hands, "teams": "on"})
            logs.append(party.narrator.log)
        words = [chance.choice(chance.choice([party.table.expectation.tokens or common, common])) for _ in range(6)]
        party.type(" ".join(words[: chance.randint(1, 6)]))
        if chance.random() < 0.1:
            party.type("hint", "first", "yes")
    assert sum(log.game.turns_taken for log in logs) > 5


def test_a_lone_player_gets_an_opponent_or_a_partner():
    assert "Pixel, the computer, is Green." in " ".join(Party.playing("tock", ["Ben"]).said)
    party = Party()
    party.type("Super Tock", "no", "Ana", "done", "yes", "no", "open", "a partner", "strong", "no")
    assert "It's Ana and Gizmo, against Pixel and Sprocket." in party.type("start")
    assert party.narrator.log.rules["bot_level"] == "strong"


def test_computer_players_and_teams_are_chosen_by_voice():
    party = Party()
    party.type(
        "Super Tock", "Ana, Ben, Cy", "done", "yes", "no", "open", "one", "easy", "yes", "no", "no jumps", "start"
    )
    game = party.narrator.log.game
    assert [player.computer for player in game.players] == [False, False, False, True]
    assert game.position.rules == Rules(teams="on", eight_jump="off")


@pytest.mark.parametrize(
    ("people", "rules", "cause"),
    [
        (1, {"bots": "0"}, "2 to 6"),
        (4, {"bots": "3"}, "2 to 6"),
        (3, {"bots": "0", "teams": "on"}, "4 or 6"),
        (1, {"hands": "real_cards"}, "cannot hold real cards"),
        (2, {"colours": "red,red,blue,green"}, "four or six different"),
        (2, {"colours": "red,home,blue,green"}, "four or six different"),
    ],
)
def test_an_impossible_table_is_refused(people, rules, cause):
    with pytest.raises(HostError, match=cause):
        checked_plan("tock", NAMES[:people], rules)


def test_every_house_rule_has_a_spoken_form():
    book = SPEC.rule_book
    for name, values in CHOICES.items():
        assert set(book.rules[name].forms) >= set(values)
        assert book.rules[name].default == getattr(Rules(), name)


def test_the_lesson_practises_each_kind_of_turn():
    party = Party()
    party.type("Super Tock", "Ana, Ben", "done", "yes", "no", "real cards", "no", "yes")
    moves = (
        "King, enter|nine, Alpha|five, Alpha|jump Red|seven, Alpha three, Bravo four|Jack, swap Alpha with Ben's Bravo"
    )
    said = party.type(*moves.split("|"))
    assert len(party.events("verdict")) == 5
    assert "Referee, undo" in said
    party.type("start")
    assert where(party.narrator.log.game.position) == "red 18"


def test_a_marble_that_clashes_with_a_player_is_renamed():
    party = Party.playing("tock", ["Alfa", "Charley", "Jack"], {"hands": "real_cards"})
    assert "the marbles are Echo, Bravo, Foxtrot and Delta" in " ".join(party.said)
    party.type("two, Echo", "two, Echo", "two, Echo")
    assert "Jack's Echo goes to Blue 2" in party.type("Jack, swap Echo with Jack's Echo")


def test_undo_takes_back_the_computers_reply_too_and_keeps_the_deal():
    party = Party.playing("tock", ["Ana"], seed=2)
    party.type("hint", "first", "yes")
    while len(party.narrator.log.game.hands[0]) > 1:
        party.type("hint", "first", "yes")
    before = party.narrator.log.game
    party.type("hint", "first", "yes")
    dealt = party.narrator.log.game.dealt
    assert dealt != before.dealt
    assert party.type("Referee, undo").endswith("and everything since?")
    party.type("yes")
    assert (party.narrator.log.game.position, party.narrator.log.game.hands) == (before.position, before.hands)
    party.type("hint", "first", "yes")
    assert party.narrator.log.game.dealt == dealt


def test_a_game_can_be_left_and_resumed():
    party = seated("5 7 Q", "2 9", **TWO_OUT)
    party.type("seven, Alpha three, Bravo four", "Referee, quit", "yes")
    resumed = Party.resumed()
    assert resumed.narrator.log.game == party.narrator.log.game
    assert resumed.said[-1].startswith("Ben, you hold two, nine.")


def test_the_host_plays_a_vacated_seat_until_somebody_takes_it():
    party = seated("5 Q", "2 9", **TWO_OUT)
    assert "Ana plays five: Bravo from Red 14 to Home 3." in party.type("Referee, remove player", "Ana", "yes")
    assert party.view("Ana")["board"]["hand"] is None
    assert "Welcome, Cy. You're Red." in party.type("Referee, add player", "Cy")
    assert "Cy, you hold Queen." in party.type("two, Alpha")


def test_a_real_board_may_differ_in_its_home_branch_alone():
    party = Party()
    party.type("super tock", "Ana, Ben", "done", "yes", "no", "real cards", "yes", "the same", "18", "no", "start")
    assert (party.narrator.log.rules["colours"], party.narrator.log.rules["home_branch"]) == ("standard", "18")


def test_score_and_rules_topics():
    party = seated("5 Q", red="blue 3", green="home 4, red 1")
    assert party.type("Referee, score").startswith("Ben leads. Ben: one Home, one on the track. Ana: one on the track.")
    assert "tornado" in party.type("Referee, rules for the King")


def test_the_view_gives_the_last_moves_path_and_captures():
    party = seated("5 Q", "A", red="blue 3", green="red 8")
    party.type("five, Alpha, jump Red")
    [step] = party.view()["board"]["last_move"]["steps"]
    assert [(place["section"], place["number"]) for place in step["path"]] == [*((1, n) for n in range(4, 9)), (0, 8)]
    assert (step["jump"], step["captured"]) == (True, [8])


def test_the_terminal_tells_marbles_apart_without_colour():
    rows = drawn(seated("5 Q", rules={"hands": "phones"}, names=["[bold]Ana", "Ben"], **TWO_OUT)).splitlines()
    assert rows[1].split()[14] == "Rb"
    assert rows[2].split()[3] == "Ra"
    assert rows[3].split()[18] == "Ga"
    assert rows[-2].split() == [">", "R", "[bold]Ana", "Base", "Rc", "Rd", "Cards", "#", "#"]
    full = drawn(Party.playing("tock", [name * 13 for name in NAMES], {"teams": "on"}))
    assert len(full.splitlines()) == 14
