"""Answers and moves inside lines that are typed as people talk."""

import pytest

from tests.atoz.turns import covered_on, turn
from tests.bomb.rounds import judged, lit, verdicts
from tests.tock.seated import seated
from tests.tock.tables import where
from voice_host.host.atoz.umpire import CategoryUmpire
from voice_host.words import categories
from voice_host.words.categories import Answer, Category

THINGS = ("bat", "crow", "dog", "glasses", "keys", "owl", "rain", "apple", "whale", "St Bernard", "Oh, Mr Porter!")
RULES = {"names": "as_spoken", "articles": "skip", "family": "off"}


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("ha! keys, a crow and her glasses", "keys, crow, glasses"),
        ("right, bat, er, owl", "bat, owl"),
        ("oh goodness. the dog, I suppose. my keys. the rain", "dog, keys, rain"),
        ("a crow, and night time, and a bat. Mummy can I have some juice?", "crow, night time?, bat"),
        ("I said bat! and a crow", "bat, crow"),
        ("Daddy's keys and Ana's dog", "keys, dog"),
        ("bat, crow, no wait, owl", "bat, owl"),
        ("St. Bernard. Owl.", "St Bernard, owl"),
        ("Oh, Mr Porter!", "Oh, Mr Porter!"),
        ("Ural owl, Adam's apple, right whale", "ural owl?, adams apple?, right whale?"),
        ("whale hahaha", "whale"),
        ("ughhh is owl one?", "owl"),
        ("does night time count", "night time?"),
        ("hurry up, you are as blind as a bat", ""),
    ],
)
def test_a_to_z_takes_the_answers_and_leaves_the_talk(line, answers):
    category = Category("things", "Things", "home", True, False, tuple(Answer((each,)) for each in THINGS))
    found = CategoryUmpire(category, RULES, ["Ana"]).on_typing(line)
    assert ", ".join(each.text + "?" * (each.standing.name == "UNKNOWN") for each in found) == answers


@pytest.mark.parametrize("line", ["well yes, night time is black isn't it", "yes of course, Del Boy says it"])
def test_a_yes_with_a_reason_claims_the_word(line, tmp_path, monkeypatch):
    (tmp_path / "categories").mkdir()
    (tmp_path / "categories" / "nuts.txt").write_text((categories.LEXICON / "categories" / "nuts.txt").read_text())
    monkeypatch.setattr(categories, "LEXICON", tmp_path)
    party = turn(rules={"clock": "off"})
    assert "Claim it?" in party.type("right, almond, night time. my pecan, I suppose", "cashew")
    party.type(line, "no objection")
    assert covered_on(party) == "acnp"


@pytest.mark.parametrize(
    "line", ["bottle, no wait, bone", "oh gosh. my bone, I suppose", "Daddy's bone of course", "is bone one?"]
)
def test_the_bomb_takes_the_word_that_was_meant(line):
    party = lit()
    party.type(line)
    assert [event["words"] for event in party.events("verdict")] == [["bone"]]


@pytest.mark.parametrize("line", ["you are so boring", "oh goodness", "it's my turn", "right, I'm thinking"])
def test_talk_under_the_fuse_is_no_try(line):
    assert set(judged(line)) <= {"ignore"}


@pytest.mark.parametrize(
    ("lines", "marbles"),
    [
        (["Alpha five, no sorry, nine"], "blue 10, green 1"),
        (["I'll play five with Alpha, no wait, Bravo"], "blue 1, green 6"),
        (["ok I'll play the five, no sorry, the nine, on my first marble", "Alpha"], "blue 10, green 1"),
        (["five", "no, I said the nine", "Alpha"], "blue 10, green 1"),
        (["five with Alpha, no, the nine"], "blue 10, green 1"),
        (["five with Alpha I guess maybe", "no, the nine"], "blue 10, green 1"),
        (["five", "whichever's nearest home"], "blue 1, green 6"),
        (["five", "oh, the one in front I suppose"], "blue 1, green 6"),
        (["five, with the one that's nearest home"], "blue 1, green 6"),
    ],
)
def test_super_tock_plays_the_move_that_was_meant(lines, marbles):
    party = seated("5 9 Q", red="blue 1, green 1", green="yellow 3")
    party.type(*lines)
    if party.narrator.log.game.last is None and "Yes" in [each.label for each in party.table.menu.buttons(None)]:
        party.type("yes")
    assert where(party.narrator.log.game.position) == marbles


def test_praise_costs_no_try_and_a_side_can_say_that_it_is_done():
    party = turn(rules={"clock": "off"})
    party.type("Good girl, keep going", "clever boy")
    assert not party.narrator.log.turn.answers
    assert party.type("That's me done, I can't think of another").endswith("?")
    party.type("yes")
    assert party.narrator.log.game.on_turn == 1


def test_an_opponent_is_picked_with_an_apology():
    party = turn("hand", teams=("Ana", "Ben", "Karen"), covered=("a", "bc", "d"))
    party.type("I'll go after my wife. Sorry Karen")
    assert party.narrator.log.turn.target == 2


def test_super_tock_pauses_for_a_reason():
    party = seated("5 9 Q", red="blue 1, green 1", green="yellow 3")
    assert "pause" in party.type("Hang on, Poppy needs the loo").lower()


def test_a_refused_move_is_followed_by_the_open_question():
    party = seated("5 9 Q", red="blue 1, green 1", green="yellow 3")
    assert party.type("King Alpha") == "You have no King. Which card?"


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ({}, "on its own Start."),
        ({"specials": "off"}, "This game has no tornadoes."),
        ({"tornado_blockade": "passes_over"}, "But by your house rules: tornadoes pass blockades."),
    ],
)
def test_a_rule_is_explained_as_this_table_plays_it(rules, ending):
    party = seated("5 9 Q", rules=rules, red="blue 1, green 1", green="yellow 3")
    assert ending in party.type("what does the king do?")


@pytest.mark.parametrize(
    "line", ["Is {} a word?", "I'm going to go for {}", "my word is {}", "Fine, {}", "{}, your turn!", "{}, innit?"]
)
def test_a_typed_answer_counts_once_whatever_is_said_round_it(line):
    bomb, race = lit(), turn()
    bomb.type(line.format("bottle"))
    race.type(line.format("cashew"))
    assert verdicts(bomb) == verdicts(race) == ["accept"]


def test_a_stray_answer_after_a_hesitation_can_be_claimed():
    assert "I didn't know pizza" in turn().type("um, a pizza", "Referee, pass")


def test_disowning_a_stray_answer_turns_the_claim_down():
    party = turn()
    party.type("kolak", "Referee, pass")
    assert "kolak" not in party.type("no that wasn't an answer")
    assert "Ben, 30 seconds" in party.wait(3) and not covered_on(party)


def test_a_name_of_two_words_is_a_try_at_the_card():
    assert lit().type("Brad Pitt") == "Letters missing."
