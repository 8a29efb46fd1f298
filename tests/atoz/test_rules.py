"""Boards, dice, turns and the draw."""

import random
from collections import Counter

import pytest

from tests.atoz.turns import (
    all_but,
    boards,
    covered_on,
    folded,
    on_turn,
    own_category,
    turn,
    wait_for_buzzer,
)
from tests.harness import Party
from voice_host.errors import HostError
from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.draw import draw_category, roll_for_start, roll_timer_die, split_into_sides
from voice_host.hearing.messages import Kind
from voice_host.host.atoz.deck import Deck, printed_cards
from voice_host.host.atoz.options import die_faces
from voice_host.host.atoz.spec import SPEC
from voice_host.host.evening import host_evening
from voice_host.host.plan import Plan
from voice_host.host.setup.plans import checked_plan
from voice_host.sound.names import Effect

USUAL_DIE = die_faces(SPEC.rule_book.rules["timer_die"].default)


def test_each_side_gets_a_board_of_25_and_a_card_has_six_categories():
    board = Party.playing("atoz", ["Ana", "Ben", "Cy", "Di"], {"timer_die": "15 15 15 15 15 15"}).view()["board"]
    assert [len(side["spaces"]) for side in board["sides"]] == [25] * 4
    assert len(board["turn"]["card"]) == 6


@pytest.mark.parametrize("answer", ["xerus", "yak"])
def test_x_and_y_share_a_space(answer):
    name = own_category("beasts", "xerus", "yak")
    party = turn(category=name)
    party.type(answer)
    assert covered_on(party) == "xy"
    party = turn("hand", name, covered=["", "ax"])
    party.type(answer)
    assert covered_on(party, 1) == "a"


def test_all_26_keeps_them_apart():
    party = Party.playing("atoz", rules={"board": "all_26", "categories": "animals", "timer_die": "30," * 6})
    party.type("yak")
    assert (covered_on(party), party.view()["board"]["sides"][0]["left"]) == ("y", 25)


@pytest.mark.parametrize(
    ("people", "sizes"), [(2, [1, 1]), (4, [1] * 4), (5, [3, 2]), (6, [2] * 3), (9, [3, 2, 2, 2]), (12, [3] * 4)]
)
def test_five_or_more_people_form_teams(people, sizes):
    players = [f"P{number}" for number in range(people)]
    teams = split_into_sides(players)
    assert [len(team) for team in teams] == sizes
    assert [name for team in teams for name in team] == players


def test_any_member_may_answer_and_the_whole_team_wins():
    party = turn(teams=["Ana+Cy", "Ben+Di"], covered=[all_but("aw")])
    party.type("walnut", seat="Ben")
    party.type("acorn", seat="Cy")
    assert party.narrator.log.game.open(0) == {"w"}
    party.hear("walnut")  # whoever blurted it
    party.wait_for("winner")
    assert party.winners == [["Ana", "Cy"]]


def test_teams_come_from_a_house_rule_or_from_the_plan():
    party = Party.playing("atoz", ["Ana", "Ben", "Cy", "Di"], {"sides": "2"})
    assert "It's Ana and Ben, against Cy and Di." in party.said
    plan = Plan("atoz", ("Ana", "Ben", "Cy"), teams=(("Ana", "Cy"), ("Ben",)))
    party = Party(lambda table: host_evening(table, plan))
    assert [side["name"] for side in party.view()["board"]["sides"]] == ["Ana and Cy", "Ben"]
    with pytest.raises(HostError, match="exactly one"):
        SPEC.check(Plan("atoz", plan.players, teams=(("Ana",), ("Ben",))))


def test_teams_are_chosen_by_voice():
    party = Party()
    party.type("a to z", "Ana, Ben, Cy, Di, Ed", "done", "yes")
    assert "Team Ana, with Ben and Cy, against Di and Ed" in party.type("no")
    party.type("no", "three")
    assert "Ana and Ed, against Ben, against Cy and Di" in party.type("Ana", "Ed", "done", "Ben", "done")
    assert "Highest roll starts" in party.type("yes", "no", "start")
    assert [side.players for side in party.narrator.log.game.sides] == [("Ana", "Ed"), ("Ben",), ("Cy", "Di")]


def test_the_highest_roll_starts_and_ties_roll_again():
    starters, ties = Counter(), 0
    for seed in range(900):
        rounds = roll_for_start(random.Random(seed), 3)
        leaders = [{side for side in rolls if rolls[side] == max(rolls.values())} for rolls in rounds]
        assert [set(rolls) for rolls in rounds[1:]] == leaders[:-1]
        (starter,) = leaders[-1]
        starters[starter] += 1
        ties += len(rounds) > 1
    assert ties
    assert min(starters.values()) > 250


def test_the_winner_of_the_roll_plays_first_and_turns_go_left():
    orders = set()
    for seed in range(8):
        party = Party.playing("atoz", rules={"starter": "roll", "timer_die": "15," * 6}, seed=seed)
        assert on_turn(party) in next(line for line in party.said if "roll" in line)
        orders.add(tuple((on_turn(party), party.type("referee pass"))[0] for _ in range(3)))
    assert orders == {("Ana", "Ben", "Cy"), ("Ben", "Cy", "Ana"), ("Cy", "Ana", "Ben")}


def test_the_host_rolls_and_times_with_nobody_touching_anything():
    party = turn()
    party.wait(48)
    assert party.effects.count(Effect.BUZZER) == 2
    assert on_turn(party) == "Ana"


def test_the_timer_die():
    rng, game = random.Random(1), folded(boards(["Ana", "Ben"], ["", "a"]))
    rolls = Counter(roll_timer_die(rng, USUAL_DIE, game, reroll_empty_hand=True) for _ in range(6000))
    assert {face: round(count / 1000) for face, count in rolls.items()} == {"15": 2, "30": 2, "hand": 1, "chip": 1}


@pytest.mark.parametrize(("limit", "faces"), [([], {"15", "30", "hand", "chip"}), ([o.TurnsLimited(5)], {"15", "30"})])
def test_with_few_turns_a_side_answers_for_itself_after_a_chip(limit, faces):
    chip = [o.Rolled(o.TimerFace.CHIP), o.ChipPlaced("q"), o.TurnEnded()]
    rng, game = random.Random(1), folded([*boards(["Ana", "Ben"], ["", "a"]), *limit, *chip, *chip])
    assert {roll_timer_die(rng, USUAL_DIE, game, reroll_empty_hand=True) for _ in range(100)} == faces
    assert roll_timer_die(rng, [o.TimerFace.CHIP] * 6, game, reroll_empty_hand=True) is o.TimerFace.CHIP


@pytest.mark.parametrize("faces", ["15,30", "hand," * 6, "15,15,30,30,hand,45"])
def test_a_die_that_cannot_be_played_is_refused(faces):
    with pytest.raises(HostError, match="six faces"):
        checked_plan("atoz", ["Ana", "Ben"], {"timer_die": faces})


def test_the_die_can_be_set_by_voice():
    party = turn()
    party.type("referee set the timer die", *["chip"] * 5)
    assert "chip, chip, chip, chip, chip, 30" in party.type("thirty")
    assert party.narrator.log.rules["timer_die"] == "chip,chip,chip,chip,chip,30"


@pytest.mark.parametrize("seconds", [15, 30])
def test_the_die_gives_the_seconds_and_the_clock_starts_after_the_category(seconds):
    party = turn(str(seconds), voiced=True, line_s=4)
    party.wait(3)
    party.hear("acorn")
    assert wait_for_buzzer(party) == pytest.approx(1 + seconds, abs=0.11)
    assert covered_on(party) == ""


def test_the_category_die_picks_from_the_card():
    shown = [Party.playing("atoz", rules={"timer_die": "15," * 6}, seed=s).view()["board"]["turn"] for s in range(3)]
    assert all(each["card"][each["die"] - 1] == each["category"] for each in shown)
    assert len({each["category"] for each in shown}) == 3


@pytest.mark.parametrize(
    ("covered", "letters"),
    [("", "Any letter."), ("pba", "Anything but A, B, P."), (all_but("qxz"), "You need Q, X or Y, Z.")],
)
def test_the_fewer_letters_are_read_before_the_category(covered, letters):
    assert turn(covered=[covered]).said[-1] == f"Ana, 15 seconds. {letters} Types of nuts."


def test_a_tone_starts_the_clock_and_warns_at_five_seconds():
    party = turn()
    party.wait(9.9)
    assert party.effects == [Effect.START]
    party.wait(0.2)
    assert party.effects == [Effect.START, Effect.WARNING]


def test_each_answer_covers_its_initial_as_it_is_said():
    party = turn()
    boards_seen = [(party.hear(nut), covered_on(party))[1] for nut in ("acorn", "walnut", "brazil", "peanut")]
    assert boards_seen == ["a", "aw", "abw", "abpw"]


def test_an_answer_that_ends_before_the_buzzer_counts_however_late_it_is_recognised():
    party = turn()
    party.lag_s = 2
    party.wait(16)
    party.hear("acorn", ago_s=1.1)
    party.hear("walnut", ago_s=0.9)
    assert not any("Covered" in line for line in party.said)
    assert "Covered A." in party.wait(7)
    assert on_turn(party) == "Ben"


def test_pass_ends_the_turn():
    assert "Ben, 30 seconds" in turn().hear("referee pass")


def test_a_chip_covers_one_open_space_and_ends_the_turn():
    party = turn("chip", covered=["a"])
    assert "A would change nothing" in party.hear("apple")
    party.hear("q for queen")
    assert (covered_on(party), on_turn(party)) == ("aq", "Ben")


@pytest.mark.parametrize(
    ("said", "space"),
    [("queen", "q"), ("b for dog", "d"), ("zombie", "z"), ("k as in koala", "k"), ("y for yak", "xy"), ("w", "w")],
)
def test_the_word_outranks_the_letter(said, space):
    party = turn("chip")
    party.wait(120)
    party.hear(said, None if said in party.table.expectation.phrases else Kind.ANSWER)
    assert covered_on(party) == space


def test_a_bare_letter_is_read_back_only_while_another_open_one_sounds_like_it():
    party = turn("chip")
    assert party.hear("m") == "M for monkey?"
    party.hear("no")
    assert party.hear("sea", Kind.ANSWER) == "C for cat?"
    party.hear("yes")
    assert covered_on(party) == "c"
    party = turn("chip", covered=["n"])
    party.hear("m")
    assert covered_on(party) == "mn"


def test_talk_spends_no_chip_and_a_doubtful_word_is_read_back():
    party = turn("chip")
    for talk in ("lucky", "ben", "which one is best", "yes"):
        assert party.hear(talk, Kind.ANSWER) == ""
    assert party.hear("zombie", Kind.ANSWER, sure=False) == "Z for zebra?"
    assert covered_on(party) == ""


def test_a_sole_open_space_is_covered_without_asking():
    assert turn("chip", covered=[all_but("q")]).winners == [["Ana"]]


def test_a_hand_picks_a_board_first_then_has_15_seconds_to_uncover_it():
    party = turn("hand", teams=["Ana", "Ben", "Cy"], covered=["", "ab", "awbpz"])
    assert party.view()["board"]["turn"]["category"] is None
    party.hear("cy")
    party.type("acorn walnut Brazil peanut")
    assert wait_for_buzzer(party) == pytest.approx(15, abs=0.06)
    assert covered_on(party, 2) == "z"


def test_a_hand_touches_one_board_and_is_aimed_by_the_host_when_there_is_no_choice():
    party = turn("hand", teams=["Ana", "Ben", "Cy"], covered=["a", "", "aw"])
    assert party.said[-1] == "Ana, 15 seconds. On Cy's board, aim for A, W. Types of nuts."
    party.type("acorn, pecan", "referee pass", "go on")
    assert [covered_on(party, side) for side in range(3)] == ["a", "", "w"]


def test_a_hand_with_nothing_to_take_is_rolled_again_or_loses_the_turn():
    die = {"timer_die": "hand,hand,hand,hand,hand,15"}
    for seed in range(3):
        assert "Ana, 15 seconds" in " ".join(Party.playing("atoz", rules=die, seed=seed).said)
    party = Party.playing("atoz", rules={**die, "empty_hand": "lose_turn"}, seed=1)
    assert "A Hand for Ana, and nothing to take" in " ".join(party.said)


def test_a_full_board_wins_in_mid_turn_after_its_review():
    party = turn(covered=[all_but("a"), all_but("b")])
    assert "Any challenge?" in party.hear("acorn")
    assert not party.events("winner")
    party.hear("no")
    assert party.winners == [["Ana"]]
    assert Effect.BUZZER not in party.effects


def test_the_clock_restarts_from_where_it_stopped_if_a_space_reopens():
    party = turn(covered=[all_but("a")])
    party.wait(6)
    party.hear("acorn")
    party.wait(2)
    assert "Ana, 9 seconds left. You need A." in party.type("I challenge", "no", "no")
    assert wait_for_buzzer(party) == pytest.approx(9, abs=0.06)


def test_there_are_88_cards_of_six_different_categories_and_themes(every_category):
    deck, cards = Deck(), printed_cards()
    assert len(cards) >= 88
    assert all(len({deck.categories[name].theme for name in card}) == len(card) == 6 for card in cards)
    assert sorted(name for card in cards for name in card) == sorted(deck.categories)


def _draws(deck, count, alive=lambda _: True, own=(), seed=1):
    rng, game, draws = random.Random(seed), folded([o.Seated((("Ana",), ("Ben",))), o.Rolled(o.TimerFace.LONG)]), []
    for _ in range(count):
        card, die = draw_category(rng, deck, game, alive, own)
        draws.append(o.CategoryDrawn(card, card, die))
        game = game.after(draws[-1])
    return draws


def test_the_deck_is_reshuffled_and_no_category_repeats_while_one_is_unplayed():
    deck = [tuple("abcdef"), tuple("ghijkl"), tuple("mnopqr")]
    draws = _draws(deck, 20)
    assert {each.card for each in draws[:3]} == {each.card for each in draws[3:6]} == set(deck)
    assert len({each.category for each in draws[:18]}) == 18


def test_a_familys_own_category_comes_up_in_most_games(every_category):
    name = own_category("our-pets", "Rex", "Tibbles")
    deck = Deck()
    games = [_draws(deck.cards("all"), 16, own=deck.own, seed=seed) for seed in range(20)]
    assert 12 <= sum(name in [each.category for each in draws] for draws in games) < 20


def test_a_dead_category_is_redrawn_even_if_the_live_one_was_played():
    deck = [tuple("abcdef"), tuple("ghijkl")]
    assert [each.category for each in _draws(deck, 3, "k".__eq__)] == ["k"] * 3
    assert len({each.category for each in _draws(deck, 12, lambda _: False)}) == 12


@pytest.mark.parametrize(("rule", "titles"), [("redraw", {"Live"}), ("play", {"Live", "Dead"})])
def test_in_play(rule, titles):
    names = f"{own_category('live', 'quince', 'fig')},{own_category('dead', 'fig', 'pear')}"
    parties = [turn(category=names, covered=[all_but("qz")], rules={"dead_category": rule}, seed=s) for s in range(5)]
    assert {party.view()["board"]["turn"]["category"] for party in parties} == titles
