"""Alone, in a hurry, and with children; and how a game's cards are drawn."""

import random
from statistics import median

import pytest

from tests.bomb.rounds import after_losses, cards, holder, lit, verdicts
from tests.harness import Party
from tests.lines import says
from voice_host.errors import HostError
from voice_host.games.bomb import outcomes as o
from voice_host.games.bomb.game import BombGame
from voice_host.games.bomb.pace import pace
from voice_host.games.letters import Card, Face
from voice_host.games.rival import SKILLS, Thought, think
from voice_host.host.bomb import holding
from voice_host.host.bomb.log import BombLog
from voice_host.host.bomb.rival import rival_s_thought
from voice_host.host.bomb.story import bomb_story
from voice_host.host.saving import saves
from voice_host.host.setup.plans import checked_plan
from voice_host.host.word_games.hints import hints_to
from voice_host.sound.names import Effect
from voice_host.words.cards import common_words, suits_a_child
from voice_host.words.children import clue, within_reach
from voice_host.words.dictionary import dictionary

GIVE_UP = "referee I give up"
BO = o.RoundDrawn("bo", Face.TICK, 40)


def log_of(*outcomes, players=("Ana", "Ben"), rules=None):
    log = BombLog(saves.new_journal(checked_plan("bomb", players, rules or {})))
    for outcome in outcomes:
        log.record(outcome)
    return log


def alone(**rules):
    return Party.playing("bomb", ["Ana"], rules, outcomes=[o.RivalSeated("Pixel"), BO])


def test_a_lone_player_gets_a_rival_with_another_name_who_can_win():
    party = Party.playing("bomb", ["Pixel"], {"rival": "strong"})
    _, rival = cards(party)
    assert says(" ".join(party.said), "rival_joins", name=rival)
    party.type("referee last round", "yes", GIVE_UP)
    assert party.winners == [[rival]]
    assert {award["player"] for award in party.view()["awards"]} == {"Pixel"}
    assert rival not in party.type("referee leaderboard")


def test_the_rival_thinks_then_answers_aloud_and_undo_reaches_past_its_word():
    party = alone(rival="strong")
    party.type("boy")
    assert (party.wait(0.5), holder(party)) == ("", "Pixel")
    party.wait_for("verdict")
    word = party.narrator.log.round.used[-1]
    assert word.startswith("bo")
    assert word in party.said[-1]
    assert holder(party) == "Ana"
    party.type("referee undo", "yes")
    assert (holder(party), party.narrator.log.round.used) == ("Ana", ())


def test_the_rival_may_slip_on_a_word_that_from_a_person_would_be_a_remark(monkeypatch):
    thoughts = iter([Thought(1, "okay"), Thought(1, "boat")])
    monkeypatch.setattr(holding, "rival_s_thought", lambda *_: next(thoughts))
    party = alone()
    party.type("bottle")
    party.wait(3)
    assert [event["verdict"] for event in party.events("verdict")] == ["accept", "refuse", "accept"]


def test_typing_ahead_hurries_the_rival_but_its_thinking_still_burns_the_fuse():
    party = alone(rival="strong")
    party.type("boy", "bonfire")
    assert [play.speaker for play in party.narrator.log.round.plays] == ["Ana", "Pixel", "Ana"]
    assert party.table.clock.countdown.left_s < 39.5


def test_a_stronger_rival_is_quicker_and_slips_less_and_any_slows_as_words_run_out():
    def habits(level, words=100):
        rng = random.Random(1)
        thoughts = [think(rng, SKILLS[level], ["good"] * words, ["slip"]) for _ in range(300)]
        return median(each.seconds for each in thoughts), sum(each.word == "slip" for each in thoughts)

    seconds, slips = zip(*map(habits, ("easy", "normal", "strong")), strict=True)
    assert seconds[0] > seconds[1] > seconds[2]
    assert slips[0] > slips[1] > slips[2] > 0
    assert habits("normal", words=2)[0] > 2 * seconds[1]


def test_an_easy_rival_knows_only_common_words_and_slips_on_used_or_misplaced_ones():
    log, rng = (
        log_of(o.RivalSeated("Pixel"), BO, o.WordPlayed("boy"), players=["Ana"], rules={"rival": "easy"}),
        random.Random(1),
    )
    words = [rival_s_thought(log, rng).word for _ in range(30)]
    slips = [word for word in words if word == "boy" or not word.startswith("bo")]
    assert 0 < len(slips) < 15
    assert all("bo" in word and dictionary().zipf(word) >= 4 for word in words)


def test_a_quick_game_has_five_short_rounds_and_says_that_it_takes_about_five_minutes():
    party = Party.playing("bomb", ["Ana", "Ben"], {"length": "quick"})
    assert any(says(party.said[0], "takes_about", time=f"{minutes} minutes") for minutes in (4, 5, 6))
    party.type(*[GIVE_UP, "ready"] * 4)
    assert (party.winners, party.effects.count(Effect.LAST_ROUND)) == ([], 1)
    party.type(GIVE_UP)
    assert party.winners == [["Ben"]]
    assert max(each.round.fuse_s for each in party.narrator.log.game.finished) <= 70


@pytest.mark.parametrize(("losers", "winners"), [(["Ben", "Ana"], ["Cy"]), (["Ana"], ["Ben", "Cy"])])
def test_the_last_round_is_played_out_even_after_a_restart_and_a_tie_is_shared(losers, winners):
    party = after_losses(*losers)
    party.type("referee last round", "yes")
    assert party.winners == []
    party = Party.resumed()
    party.type(GIVE_UP)
    assert party.winners == [winners]


def test_the_last_round_needs_a_yes_and_between_rounds_means_one_more():
    party = lit()
    party.type("referee last round", "no", GIVE_UP, "referee last round", "yes")
    assert party.winners == []
    party.type("ready", GIVE_UP)
    assert party.winners == [["Ben", "Cy"]]


def test_a_game_s_cards_get_harder():
    def usual_words(cards_taken):
        log, rng = log_of(*[o.CardTaken("Ana")] * cards_taken), random.Random(1)
        return median(common_words(Card(*log.draw_card(rng))) for _ in range(9))

    assert usual_words(0) > usual_words(6) > usual_words(12)


def test_a_six_year_old_gets_cards_and_examples_within_reach():
    log, rng = log_of(rules={"age.Ana": "6", "level": "easy"}), random.Random(1)
    for _ in range(4):
        log.record(o.RoundDrawn(*log.draw_card(rng), 40))
        assert suits_a_child(log.umpire().card, 6)
        assert within_reach(log.example(log.round, rng), 6)


def test_a_child_who_does_not_take_the_word_has_it_played_for_her_once_a_round():
    party = lit("at", Face.TOCK, rules={"age.Ana": "6"}, fuse_s=120)
    log = party.narrator.log
    said = party.wait(46)
    assert says(said, "word_lent", name="Ana", word=log.round.plays[0].word)
    while log.round.holder != "Ana":
        party.type(log.example(log.round, party.table.rng))
    assert not says(party.wait(50), "word_lent")
    assert log.round.holder == "Ana"


def test_nobody_is_shown_as_out_of_a_game_that_is_over():
    party = Party.playing("bomb", ["Ana", "Ben"], {"length": "quick"})
    party.type(*[GIVE_UP, "ready"] * 4, GIVE_UP)
    assert [row["in"] for row in party.narrator.view(None)["scores"]] == [True, True]


def test_a_stuck_child_is_offered_a_meaning_then_a_start_then_the_word_and_a_grown_up_a_reminder():
    party = lit("at", Face.TOCK, rules={"age.Ana": "6"}, fuse_s=90)
    meaning, start, given = map(party.wait, (12.2, 9.2, 9.2))
    word = next(word for word in given.rstrip(".?!").split() if word.endswith("at"))
    assert clue(word) in meaning
    assert says(start, "hint_start")
    party.type(word)
    assert verdicts(party) == ["accept"]
    assert party.wait(30) == "Still Ben."


def test_a_hint_does_not_offer_the_card_s_own_letters_as_a_start():
    stage = lit().table.stage
    assert [len(hints_to(stage, word, "bo")) for word in ("box", "boat")] == [2, 3]


@pytest.mark.parametrize(("child_s", "age"), [(6, 9), (12, 6), (20, 6)])
def test_a_child_s_turn_burns_no_more_of_the_fuse_than_a_grown_up_s(child_s, age):
    game = BombGame({"Ana": 0, "Ben": 0}, "Ana").after(BO)
    for held_s in (child_s, 4) * 10:
        game = game.after(o.WordPlayed("", held_s=held_s))
    assert 2 < child_s / pace(game, "Ana", {"Ana": age}) <= 4


def test_the_younger_the_child_the_slower_the_fuse():
    def burnt_s(age):
        party = Party.playing("bomb", rules={"age.Ana": age, "cards": "bo", "fuse": "40-40"})
        party.wait(2)
        return 40 - party.table.clock.countdown.left_s

    assert burnt_s("6") < burnt_s("11") < burnt_s("30") == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(("rule", "cause"), [({"age.Ana": "six-ish"}, "whole number"), ({"age.Zed": "6"}, "name")])
def test_a_bad_age_is_named(rule, cause):
    with pytest.raises(HostError, match=cause):
        checked_plan("bomb", ["Ana", "Ben"], rule)


def test_the_story_has_escapes_and_only_the_words_that_stood_and_may_be_said():
    words = [o.WordPlayed("boss"), o.WrongVoice(), o.WordPlayed("bollocks"), o.WordPlayed("bog", sure=False)]
    log = log_of(BO, *words, o.WordPlayed("boy", left_s=0.5), o.Exploded(), o.CardTaken("Ben"))
    (told,) = bomb_story(log.game).rounds
    assert [(word.side, word.text) for word in told.words] == [("Ana", ""), ("Ben", ""), ("Ana", "boy")]
    assert (told.scores, told.loser, told.escaped) == ({"Ana": 0, "Ben": -1}, "Ben", "Ana")


@pytest.mark.parametrize(("ballot", "then"), [("no", "Ana"), ("yes", "Ben")])
def test_a_challenge_among_five_takes_three_utterances_if_the_table_agrees(ballot, then):
    party = lit(players=("Ana", "Ben", "Cy", "Di", "Ed"))
    party.type("boss", "Cy challenges", ballot, ballot)
    assert (holder(party), party.view()["board"]["card"]["challenge"]) == (then, None)


@pytest.mark.parametrize(("reply", "then"), [("no", "Ana"), ("yes", "Ben")])
def test_between_two_the_speaker_gives_way_or_the_word_stands(reply, then):
    party = lit(players=("Ana", "Ben"))
    party.type("boss", "That's not a word!", "call a vote", reply)
    assert (holder(party), party.view()["board"]["card"]["challenge"]) == (then, None)


@pytest.mark.parametrize(
    ("line", "challenged"),
    [("Grandpa that's not a word!", False), ("I challenge", True), ("hang on, boat isn't a real word", True)],
)
def test_an_objection_just_after_a_buzz_is_no_challenge_unless_it_says_so(line, challenged):
    party = lit()
    party.type("boat", "bozzle", line)
    assert bool(party.narrator.log.round.challenge) is challenged


def test_a_cry_of_dad_gets_no_buzz():
    party = lit()
    party.type("Dad!")
    assert verdicts(party) == ["ignore"]


def test_it_may_be_nobody_who_challenged():
    party = lit(players=("Ana", "Ben", "Cy", "Dee"), fuse_s=5)
    party.type("boat", "I challenge")
    party.wait(5.5)
    assert "Who challenged?" in party.type("yes", "yes")
    assert "Undo" not in party.type("Referee, nobody challenged, never mind")
    assert "Who challenged?" not in party.table.menu.prompt.question
