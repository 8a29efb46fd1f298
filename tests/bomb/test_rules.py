"""Tick Tock Boom's numbered rules, played through the whole conversation."""

import random
from collections import Counter
from functools import cache

import pytest

from tests.bomb.rounds import after_losses, cards, holder, judged, lit, verdicts
from tests.harness import Party
from voice_host.errors import HostError
from voice_host.games.bomb.draw import DIE, draw_card
from voice_host.games.letters import Card, Face
from voice_host.hearing.messages import Kind
from voice_host.host.evening import host_evening
from voice_host.sound.names import Effect
from voice_host.words.cards import CARDS, common_words, level_of
from voice_host.words.own_words import own_words


def test_thirteen_different_cards_of_110_make_a_game():
    party = Party.playing("bomb", ("Ana", "Ben"))
    party.type(*["referee I give up", "ready"] * 13)
    drawn = [event["letters"].lower() for event in party.events("round")]
    assert len(set(CARDS)) == 110
    assert len(set(drawn)) == len(drawn) == 13
    assert set(drawn) <= {card.lower() for card in CARDS}


def test_up_to_twelve_play_and_own_cards_repeat():
    with pytest.raises(HostError, match="at most 12"):
        Party.playing("bomb", [f"P{n}" for n in range(13)])
    party = Party.playing("bomb", [f"P{n}" for n in range(12)], {"cards": "bo, ANT"})
    party.type(*["referee I give up", "ready"] * 5)
    assert Counter(event["letters"] for event in party.events("round")) == {"BO": 3, "ANT": 3}


@pytest.mark.parametrize(("reply", "opener"), [("Cy", "Cy"), (None, "Ana")])
def test_the_youngest_opens_or_else_the_first_seat(reply, opener):
    party = Party(lambda table: host_evening(table, "bomb"))
    assert "youngest" in party.type("Ana, Ben, Cy", "done", "yes", "no")
    party.type(reply) if reply else party.wait(9)
    party.type("no", "start")
    assert holder(party) == opener


def test_card_roll_and_fuse_hold_for_the_round():
    party = lit()
    party.type("boss", "mambo", "boat", "bone")
    party.wait_for("explosion")
    assert len(party.events("round")) == len(party.events("fuse")) == 1


def test_the_card_is_spelled_with_cues_before_the_fuse_is_lit():
    party = lit("ba", voiced=True, line_s=3)
    cues = [part.split()[0].strip(",.") for part in party.said[-1].split(" for ")[1:]]
    assert [cue[0] for cue in cues] == ["b", "a"]
    assert not any(map(Card("ba", Face.TICK).fits, cues))
    assert party.wait_for("fuse") == pytest.approx(3, abs=0.1)


def test_the_die_is_even_and_hopeless_faces_are_rolled_again():
    assert set(Counter(DIE).values()) == {2}
    rng, words = random.Random(1), {Face.TICK: 20, Face.TOCK: 19, Face.BOOM: 500}
    rolls = Counter(draw_card(rng, ["xy"], [], lambda _, face: words[face], 100)[1] for _ in range(400))
    assert rolls[Face.TOCK] == 0
    assert 160 < rolls[Face.TICK] < 240


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_level_picks_the_cards(level):
    party = Party.playing("bomb", rules={"level": level})
    party.type(*["referee I give up", "ready"] * 12)
    drawn = [Card(event["letters"].lower(), Face(event["die"])) for event in party.events("round")]
    assert {level_of(card) for card in drawn} == {level}
    assert min(map(common_words, drawn)) >= 20


def test_easy_cards_come_on_every_face_alike():
    words = cache(lambda *card: common_words(Card(*card)))
    is_easy = cache(lambda *card: level_of(Card(*card)) == "easy")
    rng = random.Random(1)
    draws = (draw_card(rng, CARDS, [], words, 200, is_easy) for _ in range(600))
    rolls = Counter(face for _, face in draws)
    assert all(160 < rolls[face] < 240 for face in Face)


def test_a_big_table_s_score_names_only_those_who_stand_out():
    party = lit(players=("Ana", "Ben", "Cy", "Di", "Ed"))
    assert "Everyone, no cards." in party.type("referee score")
    assert "Ana, 1 card. Everyone else, no cards." in party.type("referee I give up")


def test_tick_starts():
    assert judged("boss", "mambo") == ["accept", "wrong place"]


def test_tock_ends():
    assert judged("mambo", "boss", face=Face.TOCK) == ["accept", "wrong place"]


def test_boom_is_anywhere_unless_inside_only():
    assert judged("kaboom", "boss", "mambo", face=Face.BOOM) == ["accept"] * 3
    inside = judged("kaboom", "boss", "mambo", face=Face.BOOM, rules={"boom": "inside_only"})
    assert inside == ["accept", "wrong place", "wrong place"]


def test_fuses_are_random_within_their_range_and_never_shown():
    fuses = []
    for seed in range(12):
        party = Party.playing("bomb", seed=seed)
        party.wait(13)  # past the reminder
        before = party.view()
        party.wait(6)
        assert party.view() == before
        assert party.table.clock.ticking
        fuses.append(19 + party.wait_for("explosion"))
    assert 20 <= min(fuses) < 40 < 70 < max(fuses) <= 90.05
    assert 3 <= Party.playing("bomb", rules={"fuse": "3-4"}).wait_for("explosion") <= 4.05


def test_a_good_word_passes_the_bomb_left():
    party = lit()
    assert [party.type(word) and holder(party) for word in ("boss", "boat", "bone")] == ["Ben", "Cy", "Ana"]


def test_the_holder_takes_the_card_and_opens_after_ready():
    party = lit()
    party.type("boss")
    said = party.wait(60)
    assert cards(party) == {"Ana": 0, "Ben": 1, "Cy": 0}
    assert "Ben, 1 card" in said
    assert any(word.startswith("bo") for word in said.lower().split())
    assert len(party.events("round")) == 1
    party.type("ready")
    assert party.events("round")[1]["holder"] == "Ben"


@pytest.mark.parametrize(("words", "rounds"), [(["boss"], 2), ([], 1)])
def test_auto_goes_on_unless_nobody_spoke(words, rounds):
    party = lit(rules={"next_round": "auto"})
    party.type(*words)
    party.wait(45)
    assert len(party.events("round")) == rounds


def test_fewest_cards_wins():
    party = after_losses(*["Ana"] * 6, *["Ben"] * 5, "Cy")
    party.type("referee I give up")
    assert party.winners == [["Cy"]]


def test_sudden_death_knocks_out_one_a_round():
    party = after_losses(*["Ben"] * 13, players=("Ana", "Ben", "Cy", "Di"))
    assert holder(party) == "Cy"
    word = party.table.expectation.answers[:3]
    party.type(*word[:2])
    assert holder(party) == "Ana"
    party.type("Ben challenges", word[2])
    assert holder(party) == "Cy"
    party.type("referee I give up", "ready")
    assert (holder(party), party.events("winner")) == ("Di", [])
    party.type("referee I give up")
    assert party.winners == [["Ana"]]


def test_an_onlooker_s_challenge_is_turned_down_and_the_score_names_who_is_left():
    party = after_losses(*["Ana", "Ben", "Cy"] * 4, "Cy")
    party.type(party.narrator.log.example(party.narrator.log.round, party.table.stage.wit))
    assert party.type("Cy challenges") == "No challenge now."
    assert verdicts(party) == ["accept"]
    assert party.type("referee score").startswith("Sudden death, between Ana and Ben.")


def test_the_house_rule_bans_derivatives():
    assert judged("play", "played", letters="pl") == ["accept", "accept"]
    assert judged("play", "played", letters="pl", rules={"derivatives": "ban"}) == ["accept", "used"]


def test_words_are_free_again_next_round():
    party = Party.playing("bomb", rules={"cards": "BO"})
    for _ in range(2):
        word = "boss" if party.events("round")[-1]["die"] != "tock" else "mambo"
        party.type(word, word, "referee I give up", "ready")
    assert verdicts(party) == ["accept", "used"] * 2


def test_a_refusal_costs_only_time_and_giving_up_takes_the_card():
    party = lit()
    replies = [party.type(word) for word in ("mambo", "cat", "bozzlequip")]
    assert replies == ["Wrong place.", "Letters missing.", "Not on my list."]
    assert (holder(party), party.effects.count(Effect.BUZZ)) == ("Ana", 3)
    party.type("Referee, I give up")
    assert cards(party)["Ana"] == 1


def test_one_breath_passes_the_bomb_once():
    party = lit()
    party.wait(2)
    assert party.hear("boss", ago_s=0.3) == "Boss. Ben."
    party.wait(0.3)
    party.hear("boat", length_s=0.5)
    assert holder(party) == "Ben"
    party.hear("bone", length_s=0.25)
    assert holder(party) == "Cy"


@pytest.mark.parametrize(
    ("letters", "line", "verdict"),
    [
        ("bo", "ooh, I know, boss!", "accept"),
        ("bo", "cat, mambo, boss", "accept"),
        ("th", "that's the spirit", "ignore"),
        ("ur", "hurry up", "ignore"),
        ("be", "Ben", "accept"),
        ("bo", "um", "ignore"),
        ("bo", "my boss would love this game", "ignore"),
    ],
)
def test_answers_are_told_from_talk(letters, line, verdict):
    assert judged(line, letters=letters, face=Face.BOOM) == [verdict]


def test_two_bursts_get_one_at_a_time():
    party = lit()
    assert [party.hear("", Kind.BABBLE) for _ in range(2)] == ["", "One at a time."]


@pytest.mark.parametrize(("ended_s", "loser"), [(39.9, "Ben"), (40.1, "Ana")])
def test_a_word_counts_by_when_it_ended(ended_s, loser):
    party = lit()
    party.lag_s = 1
    party.wait(40.5)
    assert party.events("explosion")
    party.hear("boss", ago_s=40.5 - ended_s)
    party.wait(2)
    assert cards(party)[loser] == 1


def test_a_fair_catch_gives_two_seconds_once():
    party = lit(rules={"fair_catch": "on"})
    party.wait(39.5)
    party.type("boss")
    party.wait(1.5)
    party.type("boat")
    assert party.wait_for("explosion") == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(("reply", "then"), [("no", "Ana"), ("yes", "Ben")])
def test_wrong_voice(reply, then):
    party = lit()
    assert party.type("boss", "wrong voice").endswith("Ana, was that you?")
    assert not party.table.clock.ticking
    party.type(reply, "boss")
    assert (holder(party), verdicts(party)[-1]) == (then, "used")


def test_wrong_voice_must_be_prompt():
    party = lit()
    party.type("boss")
    party.wait(3.2)
    assert "was that you" not in party.type("wrong voice")


def test_the_holder_may_answer_instead():
    party = lit()
    assert party.type("boss", "Cy challenges").endswith("Is boss good, Ben? Or send it back for another.")
    party.type("boat")
    assert (holder(party), party.view()["board"]["card"]["challenge"]) == ("Cy", None)


@pytest.mark.parametrize(("ballot", "loser"), [("yes", "Cy"), ("no", "Ana")])
@pytest.mark.parametrize("steps", [[], ["send it back"], ["send it back", "call a vote"]])
def test_an_explosion_before_the_verdict_punishes_whoever_was_wrong(steps, ballot, loser):
    party = lit()
    party.wait(39)
    party.type("boss", "Cy challenges", *steps)
    party.wait_for("explosion")
    party.type(ballot, ballot)
    assert cards(party) == {"Ana": 0, "Ben": 0, "Cy": 0} | {loser: 1}


def test_the_house_rule_freezes_the_fuse():
    party = lit(rules={"challenge_fuse": "freezes"})
    party.type("boss", "Cy challenges")
    party.wait(100)
    party.type("boat")
    assert party.wait_for("explosion") == pytest.approx(40, abs=0.1)


def test_a_challenger_may_give_a_name_and_a_challenge_comes_once():
    party = lit()
    party.type("boss", "I challenge", "Cy", "Ben challenges")
    assert party.view()["board"]["card"]["challenge"] == {"challenger": "Cy", "stage": "raised"}
    party.type("send it back", "call a vote", "yes")
    assert party.type("Ben challenges") == "No challenge now."


@pytest.mark.parametrize(
    ("steps", "then"),
    [
        (["boat"], "Ben"),
        (["call a vote", "boat", "yes", "yes"], "Ben"),
        (["call a vote", "no", "yes", "no"], "Ana"),
    ],
)
def test_after_the_bomb_is_sent_back(steps, then):
    party = lit()
    party.type("boss", "Cy challenges", "send it back")
    assert holder(party) == "Ana"
    party.type(*steps, "boss")
    assert (holder(party), verdicts(party)[-1]) == (then, "used")
    assert party.view()["board"]["card"]["challenge"] is None


@pytest.mark.parametrize(("said_s", "waited_s", "loser"), [(38, 2.5, "Ana"), (36, 1, "Ben"), (38, 3.5, "Ben")])
def test_a_last_moment_word_can_be_challenged_after_the_bang(said_s, waited_s, loser):
    party = lit()
    party.wait(said_s)
    party.type("boss")
    party.wait_for("explosion")
    party.wait(waited_s)
    party.type("Cy challenges", "no", "no")
    assert cards(party) == {"Ana": 0, "Ben": 0, "Cy": 0} | {loser: 1}


def test_an_unknown_word_goes_to_the_vote_and_can_be_remembered():
    party = lit()
    party.type("bozzle", "I appeal")
    party.wait(3)
    party.type("b o z z l e", "yes", "yes", "yes")
    assert (holder(party), own_words()) == ("Ben", ["bozzle"])
    assert party.wait_for("explosion") == pytest.approx(40, abs=0.1)


def test_a_lost_appeal_is_the_last_of_the_round():
    party = lit()
    assert "fails" in party.type("mambo", "I appeal", "mambo")
    assert party.type("cat", "I appeal").endswith("No more appeals this round.")
    assert party.table.clock.ticking


def test_an_appeal_upheld_after_the_bang_replays_the_round():
    party = lit()
    party.wait(38)
    party.hear("moss")
    party.wait_for("explosion")
    party.wait(1)
    party.type("I appeal", "boss", "ready")
    assert cards(party) == {"Ana": 0, "Ben": 0, "Cy": 0}
    assert party.view()["board"]["round"] == 1
    assert party.events("round")[-1]["letters"] != "BO"
