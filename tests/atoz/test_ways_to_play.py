"""Alone, in a hurry, with children, and with a say in the categories."""

import re

import pytest

from tests.atoz.turns import ONLY_30S, all_but, boards, covered_on, drawn, folded, good, on_turn, own_category, turn
from tests.harness import Party
from tests.lines import says
from voice_host.errors import HostError
from voice_host.games.atoz import outcomes as o
from voice_host.games.story import Hit
from voice_host.host.atoz.story import atoz_story
from voice_host.host.setup.plans import checked_plan
from voice_host.sound.names import Effect
from voice_host.words.children import within_reach

PASS = "referee pass"
SKIP = "referee skip this category"


def playing(players=("Ana", "Ben"), **rules):
    return Party.playing("atoz", players, {"timer_die": ONLY_30S, **rules})


def category(party):
    return party.narrator.log.umpire().category


def test_a_lone_player_s_rival_answers_aloud_at_once_and_a_stronger_one_covers_more():
    def letters_won(level):
        party = playing(["Ana"], rival=level, categories="animals")
        said = party.type(PASS).lower()
        answers = party.narrator.log.game.finished[-1].answers
        assert all(answer.text.lower() in said for answer in answers)
        assert (on_turn(party), party.now_s) == ("Ana", 0)
        return len(covered_on(party, 1))

    assert 0 < letters_won("easy") < letters_won("strong")


def test_the_rival_s_answers_and_the_host_s_examples_are_usual_ones():
    party = playing(["Ana"], rival="strong", categories="foods")
    log, foods = party.narrator.log, category(party)
    examples = [log.umpire().example(letter, (), party.table.rng).text for letter in "bghrw"]
    party.type(PASS)
    answers = [answer.text for answer in log.game.finished[-1].answers]
    assert len(answers) > 2
    assert [each for each in (*examples, *answers) if foods.rank(each) > 1000] == []


def test_the_rival_places_its_own_chip_on_a_hard_letter():
    party = playing(["Ana"], timer_die="chip," * 6)
    party.type("zebra")
    assert covered_on(party, 1) in ("q", "xy", "z")


@pytest.mark.parametrize(("players", "turns_each"), [(("Ana", "Ben"), 10), (("Ana", "Ben", "Cy", "Di"), 5)])
def test_a_quick_game_gives_equal_turns_and_the_most_letters_win(players, turns_each):
    party = playing(players, length="quick", categories="nuts")
    assert any(says(party.said[0], "takes_about", time=f"{minutes} minutes") for minutes in (7, 8, 9))
    party.type(PASS, "acorn", *[PASS] * 18)
    assert (party.winners, party.effects.count(Effect.LAST_ROUND)) == ([], 1)
    party.type(PASS)
    party.wait(10)
    assert party.winners == [["Ben"]]
    assert {side.turns for side in party.narrator.log.game.sides} == {turns_each}


@pytest.mark.parametrize(("answers", "winners"), [("acorn", ["Ana", "Cy"]), ("acorn walnut", ["Cy"])])
def test_the_last_round_waits_for_every_side_even_after_a_restart_and_a_tie_is_shared(answers, winners):
    party = turn(teams=("Ana", "Ben", "Cy"), covered=["a"])
    party.type(PASS, "referee last round", "yes", PASS)
    party = Party.resumed()
    assert (party.winners, on_turn(party)) == ([], "Cy")
    party.type(answers, PASS)
    party.wait(10)
    assert party.winners == [winners]


def test_a_skip_brings_a_new_category_and_a_full_clock_but_only_twice_a_turn():
    party = playing()
    party.wait(3)
    party.type(SKIP, SKIP)
    assert says(party.type(SKIP), "no_more_skips", "atoz")
    played = party.narrator.log.game.played
    assert len(set(played)) == len(played) == 3
    assert (on_turn(party), party.table.clock.countdown.left_s) == ("Ana", 30)


def test_a_category_that_has_scored_cannot_be_skipped():
    party = turn()
    assert says(party.type("acorn", SKIP), "too_late_to_skip", "atoz")
    assert covered_on(party) == "a"


@pytest.mark.parametrize(("reply", "categories"), [("yes", 2), ("no", 1)])
def test_an_opponent_s_phone_cannot_skip_unless_the_side_agrees(reply, categories):
    party = playing()
    party.type(SKIP, seat="Ben")
    party.type(reply, seat="Ana")
    assert len(party.narrator.log.game.played) == categories


def test_a_theme_can_be_asked_for_and_an_unknown_one_is_told_the_choices():
    party = playing()
    party.type("referee food theme", *[PASS] * 4)
    log = party.narrator.log
    assert all("food" in log.deck.categories[name].themes for name in log.game.played[1:])
    with pytest.raises(HostError, match="food"):
        checked_plan("atoz", ["Ana", "Ben"], {"theme": "plumbing"})


def test_the_category_die_is_announced():
    party = playing()
    die = party.narrator.log.turn.drawn.die
    assert re.search(rf"\b{die}\b.*{re.escape(category(party).title)}", party.said[-1])


def test_each_side_draws_for_the_age_of_its_own_child():
    party, ages = playing(**{"age.Ana": "5"}), []
    for _ in range(12):
        ages.append(category(party).age)
        party.type(PASS)
    assert max(ages[0::2]) <= 5 < max(ages[1::2])


def test_a_stuck_child_is_offered_a_clue_to_an_answer_within_reach_and_a_grown_up_is_not():
    party = turn("30", "animals", rules={"age.Ana": "6"})
    log = party.narrator.log
    assert says(party.wait(9), "hint_meaning", "atoz")
    assert all(within_reach(log.example(log.turn, log.game.wanted, party.table.rng), 6) for _ in range(5))
    party.type(PASS)
    assert (party.wait(12), on_turn(party)) == ("", "Ben")


def test_a_long_board_is_told_as_three_open_letters_that_the_category_is_rich_in():
    name = own_category("pets", "ant", "ape", "mouse", "monkey", "pig", "pony", "rabbit", "rat", "snake", "wolf")
    party = turn(category=name, covered=[all_but("klmnopqrstuvw")])
    assert re.findall(r"\b[A-Z]\b", party.said[-1]) == ["M", "P", "R"]


def test_the_story_has_each_turn_s_letters_and_what_a_hand_took():
    hand = [o.Rolled(o.TimerFace.HAND), o.TargetPicked(1), drawn("nuts"), good("acorn"), good("walnut"), o.TurnEnded()]
    story = atoz_story(folded([*boards(["Ana+Cy", "Ben"], ["z", "abc"]), *hand]))
    ((team, players),), last = story.teams.items(), story.rounds[-1]
    assert (players, last.side, last.scores) == (("Ana", "Cy"), team, {team: 1, "Ben": 2})
    assert ([word.text for word in last.words], last.hits) == (["acorn"], (Hit(team, "Ben", 1),))


@pytest.mark.parametrize(("reply", "covered", "next_tie"), [("no", "", None), ("yes", "a", 1)])
def test_of_two_sides_the_challenged_may_give_way_and_then_no_tie_is_spent(reply, covered, next_tie):
    party = turn()
    party.type("acorn", "I challenge", PASS, reply)
    assert (covered_on(party), party.narrator.log.game.next_tie) == (covered, next_tie)


def test_a_pair_keeps_its_name_and_its_seconds_however_well_it_knows_the_game():
    party = turn(teams=("Ana+Ben", "Cy+Di"))
    party.table.settings.detail = "short"
    assert all("Ana and Ben, 30 seconds." in party.type("referee pass", "referee pass") for _ in range(2))


def test_the_first_hand_of_a_first_game_is_told_in_full_though_it_come_late():
    party = turn("hand", covered=("", "w"), rules={"length": "quick"})
    assert "On Ben's board" in party.said[-1]
    assert "Off comes W" in party.type("walnut")


@pytest.mark.parametrize("line", ["I'll go in with Ben, he could use the help", "No. I'm joining Ben's team."])
def test_a_newcomer_picks_a_team_in_their_own_words(line):
    party = turn()
    party.type("Referee, add Cy", line)
    assert party.narrator.log.game.side(1).players == ("Ben", "Cy")


def test_a_newcomer_may_say_whose_mother_she_is():
    party = turn()
    party.type("Referee, somebody wants to join", "Hi, it's Claire, I'm Ana's mum.", "own board")
    assert party.narrator.players == ("Ana", "Ben", "Claire")
