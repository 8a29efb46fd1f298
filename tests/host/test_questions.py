"""Every input answers one particular question, for one particular player."""

import threading
import time

import pytest

from tests.bomb.rounds import cards, holder, lit, verdicts
from tests.harness import Party
from tests.spoken import ScriptedRoom
from voice_host.app.room_senses import RoomSenses
from voice_host.errors import HostError
from voice_host.hearing.messages import Kind
from voice_host.host.setup.plans import checked_plan
from voice_host.host.table.messages import Tapped

UNTIMED_NUTS = {"clock": "off", "categories": "nuts", "timer_die": "15,15,15,15,15,15"}


def test_a_tap_for_an_earlier_question_is_dropped_even_if_the_words_are_the_same():
    party = Party()
    party.type("tick tock boom")
    tap = Tapped("Give me a nickname", party.view()["question"], None, party.view()["question_id"])
    assert party.feed(tap) and not party.feed(tap)
    assert party.view()["question"] == tap.question


def test_a_command_s_button_works_whatever_the_question():
    assert "no cards" in lit().feed(Tapped("Score", "An old question", None, -1))


def test_talk_does_not_make_a_tap_stale():
    party = lit()
    tap = Tapped("I give up", party.view()["question"], None, party.view()["question_id"])
    party.hear("pass the crisps", Kind.TALK)
    party.feed(tap)
    assert cards(party)["Ana"] == 1


def test_speech_from_before_a_question_does_not_answer_it():
    party = lit()
    party.wait(1)
    party.type("referee quit")
    party.hear("yes", ago_s=0.5)
    assert party.table.phase.playing


def test_an_answer_after_the_last_try_leaves_the_claim_open():
    party = Party.playing("atoz", ["Ana", "Ben"], UNTIMED_NUTS)
    party.type("acorn", "walnut", "pecan", "zorble")
    question = party.view()["question"]
    party.type("cashew")
    assert "Claim" in question and party.view()["question"] == question
    assert [side["left"] for side in party.view()["board"]["sides"]] == [22, 25]


@pytest.mark.parametrize("players", [["Ana"], ["Ana", "Ben"]])
@pytest.mark.parametrize("in_time", [(), ("acorn",)])
def test_an_answer_that_the_buzzer_beat_is_neither_scored_nor_taken_for_a_request(players, in_time):
    party = Party.playing("atoz", players, UNTIMED_NUTS | {"clock": "on"})
    party.type(*in_time)
    party.wait(15.2)
    assert party.type("cashew") == ""
    party.wait(4)
    assert party.table.clock.running and not party.narrator.log.turn.answers


def test_the_last_round_is_one_more_even_after_an_undo():
    party = lit()
    party.type("referee I give up", "referee last round", "yes", "referee undo", "yes", "ready", "referee I give up")
    assert party.winners == [["Ben", "Cy"]]


def test_a_typed_word_is_appealed_as_it_stands():
    party = lit()
    assert "appeal fails" in party.type("xyz", "I appeal", seat="Ana")
    party = lit()
    party.type("bozzle", seat="Ana")
    assert "I don't know bozzle" in party.tap("I appeal", "Ana")


@pytest.mark.parametrize(("heard", "passes"), [("model", True), ("zebra", False)])
def test_an_appeal_with_quite_another_word_goes_to_the_table(heard, passes):
    party = lit()
    party.hear(heard)
    party.hear("I appeal")
    said = party.hear("bottle")
    assert (holder(party) == "Ben", "Did Ana say bottle" in said) == (passes, not passes)


def test_junk_cannot_be_claimed_as_another_answer():
    party = Party.playing("atoz", ["Ana", "Ben"], UNTIMED_NUTS | {"clock": "on"})
    party.type("xyzzy")
    party.wait(15.5)
    party.type("you missed one", "walnut")
    assert party.view()["board"]["sides"][0]["left"] == 25


def test_a_leaver_s_words_stay_theirs():
    party = lit()
    party.type("boss", "referee remove player", "Ana", "yes")
    assert party.view()["board"]["card"]["words"] == [{"word": "boss", "speaker": "Ana"}]
    party.type("boat", "referee undo", "yes")  # straight after the removal, an undo would bring her back
    assert "Ana's word" in party.type("referee undo")
    party.type("yes")
    assert holder(party) == "Ben"


def test_a_typed_name_is_judged_like_any_word():
    party = lit("be")
    party.type("Cy", "Ben")
    assert verdicts(party) == ["letters missing", "accept"]


def test_several_newcomers_join_at_once():
    party = lit()
    party.type("referee add player", "Dee, Eve")
    assert party.view()["players"] == ["Ana", "Ben", "Cy", "Dee", "Eve"]


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u00ad", "\ufe0f\u2060"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(HostError, match="cannot be seen"):
        checked_plan("bomb", ["Ana", name], {})


def test_a_card_that_no_word_fits_is_refused():
    with pytest.raises(HostError, match="QZX"):
        checked_plan("bomb", ["Ana", "Ben"], {"cards": "BO,QZX"})


@pytest.mark.parametrize("asking", [("referee undo",), ("referee remove player", "Ana"), ("referee new game",)])
def test_one_phone_cannot_decide_for_another_player(asking):
    party = lit()
    party.type("boss")
    party.type(*asking, seat="Ben")
    before = party.view()["question"]
    party.type("yes", seat="Ben")
    assert party.view()["question"] == before
    party.type("yes", seat="Cy")
    assert party.view()["question"] != before


def test_a_phone_can_undo_its_own_word():
    party = lit()
    party.type("boss", "referee undo", "yes", seat="Ana")
    assert holder(party) == "Ana"


def test_the_scanner_and_time_outs_go_on_with_no_microphone():
    party = Party.playing("tock")
    party.trouble = "The microphone is unplugged."
    party.wait(0.1)
    party.type("referee quit")
    party.wait(9)
    assert "stop" not in party.view()["question"]
    party.press()
    party.wait(party.table.settings.scan_seconds + 0.1)
    assert party.view()["scan"]["index"] == 1


def test_time_with_no_sound_reaches_the_interface_but_not_the_game(monkeypatch):
    class Deaf(ScriptedRoom):
        judged_s = 0.0
        read = poll = lambda *_: []

    monkeypatch.setattr(time, "monotonic", iter(step / 10 for step in range(1000)).__next__)
    senses = RoomSenses(Deaf(None), Deaf(None))
    tick = [senses.gather(threading.Event())[0] for _ in range(50)][-1]
    assert (tick.now_s, tick.deaf_s) == (0, pytest.approx(5, abs=0.5))


def test_an_appeal_that_is_voted_down_says_so():
    assert "The table didn't back bozzle. The appeal fails." in lit().type("bozzle", "I appeal", "no", "no")
