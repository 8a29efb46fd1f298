"""A pause, and any other wait, outlasts whatever happens meanwhile."""

import pytest

from tests.bomb.rounds import cards, holder, lit
from tests.harness import Party
from voice_host.host.box import run_box
from voice_host.host.evening import host_evening
from voice_host.host.setup.plans import checked_plan
from voice_host.host.setup.resuming import last_unfinished
from voice_host.host.table.messages import Screens


@pytest.mark.parametrize(
    "lines", [("undo", "yes"), ("remove player", "Cy", "yes"), ("add player", "Di"), ("soft bang",), ("pause",)]
)
def test_no_command_ends_a_pause(lines):
    party = lit()
    party.type("boss", "referee pause", f"referee {lines[0]}", *lines[1:], "yes")  # one yes too many
    party.wait(100)
    assert party.view()["paused"] and not party.events("explosion")
    party.type("resume")
    party.wait_for("explosion")
    assert (len(party.events("pause")), len(party.events("resume"))) == (1, 1)


@pytest.mark.parametrize("game", ["bomb", "atoz", "tock"])
def test_a_paused_game_comes_back_paused(game):
    Party.playing(game).type("referee pause")
    party = Party.resumed()
    assert party.wait(100) == "" and party.view()["paused"]
    party.type("resume")
    assert not Party.resumed().view()["paused"]


def test_a_game_that_waited_for_ready_comes_back_waiting():
    lit().type("referee I give up")
    party = Party.resumed()
    party.wait(100)
    assert "ready" in party.said[-1] and not party.events("fuse")
    party.type("ready")
    assert party.events("fuse")


@pytest.mark.parametrize("back", [lambda party: party.feed(Screens(frozenset())), lambda party: party.type("ready")])
def test_with_pages_no_clock_starts_until_the_table_is_back(back):
    def resume_with_pages(table):
        table.admit_phones()
        return host_evening(table, last_unfinished(table, pytest.fail))

    lit()
    party = Party(resume_with_pages)
    party.feed(Screens(frozenset({"Ana"}), table_screen=False))
    party.wait(100)
    assert not party.events("fuse")
    back(party)
    assert party.table.clock.ticking


def test_the_host_waits_after_a_win():
    plan = checked_plan("bomb", ["Ana", "Ben"], {})
    party = Party(lambda table: host_evening(table, plan))
    party.type("referee remove player", "Ana", "yes")
    party.wait(300)
    party.tap("Rematch")
    assert not party.conversation.over and party.events("winner")


def test_a_box_leaves_a_game_that_was_abandoned_for_a_later_one():
    lit().type("boss")
    lit(players=("Di", "Eve")).type("referee remove player", "Di", "yes")
    assert Party(run_box).view()["question"] == "Say: Referee, let's play."


def test_a_box_does_not_go_further_back_when_the_latest_game_is_damaged(home):
    lit().type("boss")
    lit()
    (home / "games" / "000002.jsonl").write_text("{}\n")
    assert Party(run_box).view()["question"] == "Say: Referee, let's play."


def test_a_box_does_not_play_to_an_empty_room():
    lit().type("boss")
    party = Party(run_box)
    assert "anybody there" in party.said[-1]
    party.wait(200)
    assert not party.events("fuse")
    party.type("Referee, let's play", "continue game")
    assert (holder(party), sum(cards(party).values())) == ("Ben", 0)


def test_the_letters_are_told_in_a_pause():
    party = lit()
    assert "B for" in party.type("Referee, pause", "what are the letters again?")
    assert party.table.phase.paused


def test_whose_turn_it_is_can_be_asked_in_a_pause():
    party = lit()
    assert "Ana" in party.type("Referee, pause", "Referee, who has the bomb right now?")
    party.type("Okay go ahead")
    assert not party.table.phase.paused


def test_whoever_answers_on_in_a_pause_is_told_once():
    party = lit()
    party.type("Referee, pause")
    assert party.type("the boat is in the bath") == ""
    assert "paused" in party.type("boat")
    assert party.type("bottle") == ""
    assert party.table.phase.paused and not party.narrator.log.round.plays


def test_a_player_who_does_not_know_what_to_do_is_told():
    party = lit()
    assert "say a word that starts with them" in party.type("Wait, what are we supposed to do?")
    assert party.table.phase.paused
