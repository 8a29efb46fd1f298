"""The table says who plays against whom."""

import pytest

from tests.atoz.turns import turn
from tests.harness import Party
from tests.host.test_who_is_playing import after_a_game
from voice_host.understanding.sides import Group, members, sides_in

FOUR = ("Ana", "Ben", "Cy", "Dee")


def teams(party):
    game = party.narrator.log.game
    if party.narrator.log.plan.game == "atoz":
        return {frozenset(side.players) for side in game.sides}
    return {frozenset(game.players[colour].name for colour in side) for side in game.position.teams}


def sets(*sides):
    return {frozenset(side.split()) for side in sides}


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Ana and Dee against Ben and Cy", (("Ana", "Dee"), ("Ben", "Cy"))),
        ("it's Ana, Ben, Cy and Dee, Ana and Dee vs. Cy and Ben tonight", (("Ana", "Dee"), ("Cy", "Ben"))),
        ("us kids versus the grown-ups", (("Cy", "Dee"), ("Ana", "Ben"))),
        ("no, Ben against everyone else", (("Ben",), ("Ana", "Cy", "Dee"))),
        ("Ana against Ben against the little ones", (("Ana",), ("Ben",), ("Cy", "Dee"))),
        ("boys against girls", None),
        ("Ana and the kids against Ben", None),
        ("Ana and Ben against Cy", None),
    ],
)
def test_sides_count_only_if_they_place_everybody(line, found):
    assert sides_in(line, FOUR)
    assert members(sides_in(line, FOUR), FOUR, ("Cy", "Dee")) == found


@pytest.mark.parametrize(
    "line",
    [
        "us against the computer",
        "two against two",
        "Ben's leaning against the door",
        "I've nothing against the kids",
        "it was Ana against Ben all along",
        "let's not do kids against adults",
    ],
)
def test_other_talk_of_against_names_no_sides(line):
    assert sides_in(line, FOUR) == ()


def test_a_group_is_known_by_any_of_its_words():
    assert sides_in("oldies v youngsters") == (Group.ADULTS, Group.CHILDREN)


def test_grown_ups_play_the_children_wherever_they_sit():
    party = Party()
    party.type("A to Z, grown-ups against kids", "Mum, Ellie, Dad and Sam", "yes", "Ellie and Sam", "six and nine")
    party.type("no", "go")
    assert teams(party) == sets("Mum Dad", "Ellie Sam")


def test_named_partners_in_super_tock_are_seated_opposite():
    party = Party()
    party.type("the marbles, Ana and Ben against Cy and Dee", "yes", "no", "open hands", "no", "go")
    assert party.narrator.players == ("Ana", "Cy", "Ben", "Dee")
    assert teams(party) == sets("Ana Ben", "Cy Dee")


def test_sides_answer_a_game_s_own_question_about_teams():
    party = Party()
    party.type("Super Tock with Ana, Ben, Cy and Dee", "yes", "no", "open hands", "no")
    party.type("yes, Ana and Ben against the other two", "no", "go")
    assert teams(party) == sets("Ana Ben", "Cy Dee")

    party = Party()
    party.type("A to Z with Eva, Flo, Gus, Hal and Ian", "yes", "no")
    assert "Eva and Ian, against" in party.type("no, Eva and Ian against the rest")


def test_the_host_asks_who_the_girls_are():
    party = Party()
    party.type("A to Z with Ana, Ben, Cy and Dee", "yes", "no")
    assert "Who's on one side?" in party.type("girls against boys", "no")
    party.type("Ana and Dee", "go")
    assert teams(party) == sets("Ana Dee", "Ben Cy")


def test_no_teams_breaks_up_named_ones():
    party = Party()
    party.type("A to Z, Ana and Ben against Cy", "yes", "no", "no", "no teams", "go")
    assert teams(party) == sets("Ana", "Ben", "Cy")


@pytest.mark.parametrize(("game", "why"), [("the bomb", "no teams"), ("Super Tock", "even teams")])
def test_sides_that_cannot_be_are_refused_with_the_reason(game, why):
    assert why in Party().type(f"{game}, Ana and Ben against Cy", "yes", "no")


def test_the_next_game_takes_sides_in_the_same_breath():
    party = after_a_game(*FOUR)
    party.type("A to Z, Ana and Dee against Ben and Cy", "no")
    assert teams(party) == sets("Ana Dee", "Ben Cy")


@pytest.mark.parametrize(
    ("line", "told"), [("add Sue on her own board", "fresh board"), ("Sue wants to play too, with Ben", "joins Ben")]
)
def test_a_newcomer_whose_place_was_named_is_not_asked_for_it(line, told):
    assert told in turn().type(f"Referee, {line}")


def test_the_host_asks_who_dad_is_and_says_what_teams_that_makes():
    party = Party()
    party.type("A to Z with Ana, Ben, Cy and Dee", "yes", "no", "girls against boys", "no")
    assert party.type("Dad and Dee") == "Which of you is Dad?"
    assert "That makes it Ben and Dee, against Ana and Cy." in party.type("Ben")
    party.type("go")
    assert teams(party) == sets("Ben Dee", "Ana Cy")


@pytest.mark.parametrize(
    "lines",
    [
        ["no no no, Dee's with me! It's Ana and Dee against Ben and Cy"],
        ["Referee, Ana and Dee against the other two"],
        ["Referee, the teams are wrong", "Ana and Dee"],
        ["Referee, change the teams", "Ana and Dee"],
        ["Referee, start again with different teams", "Ben and Cy against Ana and Dee"],
    ],
)
def test_new_teams_start_the_game_again_under_the_same_rules(lines):
    party = turn(teams=FOUR, rules={"length": "quick"})
    assert "Start this game again, as" in party.type(*lines)
    party.type("yes")
    assert teams(party) == sets("Ana Dee", "Ben Cy")
    assert party.narrator.log.rules["length"] == "quick"


def test_a_game_goes_on_if_its_new_teams_are_refused_or_cannot_be():
    party = turn(teams=FOUR)
    narrator = party.narrator
    party.type("Referee, Ana and Dee against Ben and Cy", "no")
    assert party.narrator is narrator

    party = Party.playing("tock", players=FOUR)
    assert "even teams" in party.type("Referee, change the teams", "Ana")
