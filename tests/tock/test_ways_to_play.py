"""Quick games, the last round, newcomers, partners and young children."""

from random import Random

import pytest

from bench.tock.talk import play
from tests.harness import Party
from tests.tock.seated import opening, seated
from tests.tock.tables import NAMES, play_out, where
from voice_host.games import IllegalOutcomeError
from voice_host.games.story import Hit
from voice_host.games.tock.game import apply, start
from voice_host.games.tock.moves import legal_moves
from voice_host.games.tock.outcomes import Dealt, Discarded, Played, Player, Seated, ThrewIn, TookColour, Traded
from voice_host.games.tock.rules import Rules
from voice_host.host.setup.plans import checked_plan, standing_rules
from voice_host.host.tock.spec import SPEC

APART = {"red": "blue 1", "green": "yellow 9"}


def game(party):
    return party.narrator.log.game


def test_a_quick_game_is_won_with_fewer_marbles():
    *_, (_, _, end) = play_out(("easy",) * 2, Rules(length="quick"), Random(1))
    assert end.position.homes(end.colour(end.winners[0])) == 3


def test_a_quick_game_that_runs_long_goes_into_its_last_round(monkeypatch):
    monkeypatch.setattr("voice_host.host.tock.narrator.QUICK_TURNS", 8)
    party, _, _ = play(6, {"length": "quick"}, seed=1)
    assert 8 < game(party).turns_taken < 8 + 2 * 6
    assert any(line.startswith("Last round!") and "Most marbles Home wins" in line for line in party.said)


def test_the_estimate_follows_the_table():
    def minutes(people, **rules):
        return SPEC.minutes(checked_plan("tock", NAMES[:people], rules))

    assert minutes(1) < minutes(2) < minutes(4) < minutes(6)
    assert minutes(4) < minutes(4, specials="off")
    assert 15 <= minutes(6, length="quick") <= 25


def test_the_last_round_gives_everybody_a_turn_and_as_many_cards_even_after_a_restart():
    party = seated("2 3 5", "2 3 5", **APART)
    party.type("two, Alpha", "Referee, last round", "yes", "Referee, quit", "yes")
    party = Party.resumed()
    party.type("two, Alpha", "three, Alpha")
    assert not party.events("winner")
    party.type("three, Alpha")
    assert party.events("winner")[0]["players"] == ["Ben"]
    assert any("so the nearest wins: Ben, by 8 steps from Ana." in line for line in party.said)


def test_marbles_home_count_before_distance_and_a_tie_is_shared():
    for marbles, winners, reason in [
        ({"red": "home 4, blue 1", "green": "green 5, green 9"}, ["Ana"], "one for Ana, none for Ben."),
        ({"red": "blue 1", "green": "yellow 1"}, ["Ana", "Ben"], "and on steps to go."),
    ]:
        party = seated("2 3", "2 3", **marbles)
        party.type("Referee, last round", "yes", "two, last", "two, last")
        assert party.events("winner")[0]["players"] == winners
        assert any(line.endswith(reason) for line in party.said)


def test_an_undo_does_not_call_off_the_last_round():
    party = seated("2 3 5", "2 3 5", **APART)
    party.type("two, Alpha", "Referee, last round", "yes", "Referee, undo", "yes")
    assert (game(party).turns_taken, game(party).cards_kept) == (0, 2)


def test_a_newcomer_takes_a_free_colour_and_is_dealt_in():
    party = seated("2 3", "2 3", red="blue 1, home 4", green="blue 18, home 4, home 3")
    party.type("two, Alpha")
    assert "You're Blue" in party.type("Referee, add player", "Cy")
    assert where(game(party).position, "blue") == "green 1, home 4"
    assert [player.name for player in game(party).players] == ["Ana", "Cy", "Ben"]
    assert "Ana plays two" in party.type("what just happened")
    assert party.narrator.undo() is None
    party.type("two, Alpha", "three, Alpha", "three, Alpha")
    assert [len(hand) for hand in party.narrator.log.journal.outcomes[7].hands] == [5, 5, 5]
    assert set(party.narrator.story().rounds[0].scores) == {"Ana", "Ben", "Cy"}
    party.type("Referee, quit", "yes")
    assert game(Party.resumed()) == game(party)


def test_at_a_full_board_a_newcomer_takes_over_from_the_computer_or_is_told_why_not():
    party = Party.playing("tock", NAMES[:3], {"bots": "1"})
    assert "You're Yellow" in party.type("Referee, add player", "Dee")
    assert "no free colour" in party.type("Referee, add player")


def test_two_people_partner_against_the_computer():
    party = Party.playing("tock", NAMES[:2], {"teams": "against_computer"})
    assert "It's Ana and Ben, against Pixel and Gizmo." in party.said
    assert party.narrator.story().teams["Ana and Ben"] == ("Ana", "Ben")


@pytest.mark.parametrize(
    ("rules", "specials"),
    [({"age.Ben": "6"}, "off"), ({"age.Ben": "10"}, None), ({"age.Ben": "6", "specials": "on"}, "on")],
)
def test_a_young_child_gets_the_simple_rules(rules, specials):
    assert standing_rules(checked_plan("tock", NAMES[:2], rules), {}).get("specials") == specials


def test_the_story_has_each_turn_and_capture():
    party = seated("2 3", red="blue 1", green="blue 3")
    party.type("two, Alpha")
    first = party.narrator.story().rounds[0]
    assert (first.side, first.hits) == ("Ana", (Hit("Ana", "Ben"),))
    assert first.scores["Ana"] > first.scores["Ben"]


def test_an_outcome_that_does_not_fit_is_refused():
    began, dealt = opening("2 3", **APART)
    now = apply(start(began), dealt)
    [two], [nine] = (legal_moves(now.position, 0, card) for card in (2, 9))
    [stale] = legal_moves(now.position.after(two.steps), 0, 3)
    for outcome in (
        *(Played(1, two), Played(0, nine), Played(0, stale), Discarded(0, 9), ThrewIn(1), Traded(0, 2)),
        *(Dealt(0, 1, ((2,), (3,))), Seated(2, Player("Cy")), TookColour(Player("Cy"), 2, (-1,) * 4)),
    ):
        with pytest.raises(IllegalOutcomeError):
            apply(now, outcome)
