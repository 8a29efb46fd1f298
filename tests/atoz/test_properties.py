"""Seeded games in which the table says, types and taps anything at all."""

import json
import random

import pytest

from tests.atoz.turns import folded
from tests.harness import Party
from voice_host.hearing.messages import Kind
from voice_host.host.atoz.terminal import draw

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]
ODD_LINES = ["yes", "yes", "no", "referee undo", "referee pass", "I challenge", "you missed one", "Q", "犬", "?", "zzz"]
LEAVING = {"Quit", "New game", "House rules", "Remove player", "Switch to Tick Tock Boom", "Switch to Super Tock"}


def _act(party, rng):
    seat = rng.choice([None, None, *party.table.players])
    view, expected, chance = party.view(seat), party.table.expectation, rng.random()
    if chance < 0.35 and expected.answers:
        party.hear(rng.choice(expected.answers), rng.choice([None, None, None, *Kind]), sure=rng.random() < 0.8)
    elif chance < 0.6 and view["choices"]:
        party.tap(rng.choice(view["choices"]), seat)
    elif chance < 0.8:
        party.type(rng.choice(ODD_LINES), seat=seat)
    elif chance < 0.86:
        party.tap(rng.choice([label for label in view["commands"] if label not in LEAVING]), seat)
    elif chance < 0.865:
        party.type("referee remove player", rng.choice(party.table.players), "yes")
    else:
        party.wait(rng.choice([0.5, 4]))


@pytest.mark.parametrize("seed", range(6))
def test_any_play_keeps_the_boards_whole_and_the_saved_log_gives_the_same_game(seed):
    rng = random.Random(seed)
    rules = {
        "clock": rng.choice(["on", "off"]),
        "categories": "nuts,birds,tools",
        "board": ["xy_shared", "all_26"][seed % 2],
    }
    party = Party.playing("atoz", NAMES[: 2 + seed % 5], rules, seed=seed)
    narrator, drawn = party.narrator, None
    for _ in range(300):
        _act(party, rng)
        narrator = party.narrator  # a change of name brings a new one
        game = narrator.log.game
        assert 1 <= len(game.sides) <= 4
        assert len(set(game.players)) == len(game.players)
        assert all(game.covered(side.number) <= set(game.spaces) for side in game.sides)
        if (board := json.loads(json.dumps(party.view()))["board"]) != drawn:
            draw(drawn := board)
        if party.conversation.over:
            assert party.winners == [[name for side in game.winners for name in side.players]]
            break
    else:
        assert (
            Party.resumed().narrator.log.journal.outcomes[: len(narrator.log.journal.outcomes)]
            == narrator.log.journal.outcomes
        )
    assert folded(narrator.log.journal.outcomes) == narrator.log.game
