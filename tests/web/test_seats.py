"""Who may act and see as whom."""

import json

import aiohttp
import pytest

from tests.tock.seated import opening
from tests.web.hosting import Hosted, playing, resuming, until
from tests.web.wire import request, token_of
from voice_host.host.saving.settings import Settings
from voice_host.web import seats


def bomb(players=("Ana", "Ben", "Cy")):
    return playing("bomb", players, cards="ant")


def holder(host):
    return host.view()["board"]["card"]["holder"]


def test_a_phone_answers_only_for_its_own_seat(serve, wires):
    host = serve(bomb())
    ana, ben = wires.phone(host, "Ana"), wires.phone(host, "Ben")
    ben.send("type", text=host.good_word())
    ben.tap("I give up")
    assert "did not understand" in ben.refusal("type", text=host.good_word(), seat="Ana")
    assert "isn't yours" in ben.settle(host)["view"]["private"]
    assert (holder(host), host.view()["board"]["card"]["exploded"]) == ("Ana", False)
    ana.send("type", text=host.good_word())
    ana.settle(host)
    assert holder(host) == "Ben"
    ben.send("type", text="Cy challenges")
    assert ben.settle(host)["view"]["board"]["card"]["challenge"] is None


def test_a_phone_cannot_cast_another_vote(serve, wires):
    host = serve(bomb())
    cy = wires.phone(host, "Cy")
    host.type(host.good_word(), "Cy challenges", "send it back", "call a vote")
    question = cy.settle(host)["view"]["question"]
    assert question.endswith("Ben?")
    cy.tap("No")
    cy.send("type", text="no")
    assert cy.settle(host)["view"]["question"] == question


def test_no_message_to_anybody_else_depends_on_a_hidden_hand(serve, wires, home, monkeypatch):
    """Two games that differ only in their deal must look the same from everywhere but the seat itself."""
    hands, seen = [], []
    for number, cards in enumerate([("2 5 K", "3 4 9"), ("A 7 J", "6 8 Q")]):
        monkeypatch.setenv("VOICE_HOST_HOME", f"{home}-{number}")  # a home remembers which lines it has heard
        log = opening(*cards, rules={"hands": "phones"}, red="red 5", green="blue 3")
        host = serve(playing("tock", outcomes=log, hands="phones"))
        others = [wires.table(host), wires.guest(host), wires.phone(host, "Watcher")]
        ana = wires.phone(host, "Ana")
        ana.tap("Hint")
        ana.send("press")
        assert ana.settle(host)["view"]["scan"]["private"]
        hands.append(ana.state["view"]["board"]["hand"])
        states = [wire.settle(host) for wire in others]
        seen.append([{**state, "join": None} for state in states])
    assert sorted(hands[0]) != sorted(hands[1])
    assert seen[0] == seen[1]


def test_a_seat_gets_its_own_hand_and_no_other(serve, wires):
    host = serve(playing("tock", hands="phones"))
    ana, ben = wires.phone(host, "Ana"), wires.phone(host, "Ben")
    ana.settle(host)
    boards = [m["state"]["view"]["board"] for m in ben.received if "view" in m.get("state", ())]
    assert boards[-1]["hand"] == host.view("Ben")["board"]["hand"] != ana.state["view"]["board"]["hand"]
    assert all(board["seats"][0]["hand"] is None for board in boards)
    assert not any(secret in json.dumps(ben.received) for secret in (ana.key, token_of(host.table_url)))


def test_no_message_tells_how_long_the_fuse_has_left(serve, wires):
    host = serve(playing("bomb", fuse="60-60"))
    table = wires.table(host)
    host.skip(13)  # past the reminder, whose time is the same for any fuse
    before = table.settle(host)
    table.received.clear()
    host.skip(46)
    assert table.settle(host) == before
    assert not any("state" in message for message in table.received)
    host.skip(2)
    assert table.settle(host)["view"]["board"]["card"]["exploded"]


def test_guests_and_watchers_cannot_act(serve, wires):
    host = serve(bomb())
    guest, watcher = wires.guest(host), wires.phone(host, "Zed")
    assert "view" not in guest.state
    assert guest.refusal("type", text="referee quit") == "Take a seat first."
    assert "not in this game" in watcher.refusal("press")
    assert "not in this game" in watcher.refusal("adjust", setting="speed", value=1.5)
    assert watcher.state["view"]["commands"] == []


def test_only_the_table_starts_games_and_frees_seats(serve, wires):
    host = serve()
    ana, table = wires.phone(host, "Ana"), wires.table(host)
    assert "Only the table" in ana.refusal("start", game="bomb", players=["Ana", "Ben"])
    assert "Only the table" in ana.refusal("free", name="Ana")
    assert "one seat" in ana.refusal("sit", name="Ben")
    assert "holds none" in table.refusal("sit", name="Ben")


@pytest.mark.parametrize(
    ("name", "why"), [("ANA!", "Another phone"), (" \t", "Type your name"), ("x" * 41, "too long")]
)
def test_a_seat_that_is_held_or_badly_named_is_refused(serve, wires, name, why):
    host = serve(bomb())
    wires.run(wires.phone(host, "Ana").socket.close())
    assert why in wires.guest(host).refusal("sit", name=name)


def test_the_key_brings_a_seat_back_and_the_game_knows_which_phones_are_there(serve, wires):
    host = serve(bomb())
    ana = wires.phone(host, "Ana")
    until(lambda: host.table.phones == {"Ana"})
    table = wires.table(host)
    wires.run(ana.socket.close())
    host.stay_away("Ana", seats.AWAY_AFTER_S)
    table.until(lambda state: state["seats"][0]["phone"] == "away")
    until(lambda: not host.table.phones)
    assert wires.open(host, key=ana.key).state["seat"] == "Ana"
    until(lambda: host.table.phones == {"Ana"})
    assert host.origin + request(host, "/", {"key": ana.key}).headers["Location"] == host.join_url
    assert request(host, "/", {"key": "guess"}).status == 401


@pytest.mark.parametrize("by_voice", [False, True])
def test_a_freed_seat_is_announced_and_its_old_key_is_dead(serve, wires, by_voice):
    host = serve(playing("tock", hands="phones"))
    old = wires.phone(host, "Ana")
    key = old.key
    if by_voice:
        host.type("Referee, free a seat", "Ana")
    else:
        wires.table(host).send("free", name="Ana")
    assert "view" not in old.until(lambda state: not state["seat"])
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        wires.open(host, key=key)
    assert wires.phone(host, "Ana").settle(host)["view"]["board"]["hand"]
    assert host.said[-2:] == ["Ana's seat is free for another phone.", "Ana is on a phone."]


def test_a_seat_lapses_after_hours_away(serve, wires):
    host = serve()
    table = wires.table(host)
    wires.run(wires.phone(host, "Ana").socket.close())
    assert table.settle(host)["seats"]
    host.stay_away("Ana", seats.LAPSES_AFTER_S + 1)
    assert table.until(lambda state: not state["seats"])


def test_a_phone_that_joined_first_keeps_its_seat_through_the_game_and_a_rematch(serve, wires):
    host = serve()
    ben, table = wires.phone(host, "ben"), wires.table(host)
    table.send("start", game="bomb", players=["Ana", "Ben"])
    assert ben.until(lambda state: state["view"]["playing"])["seat"] == "Ben"
    assert "under way" in table.refusal("start", game="bomb", players=["Cy", "Di"])
    host.type(*["referee i give up", "ready"] * 12, "referee i give up")
    assert ben.settle(host)["view"]["winners"] == ["Ben"]
    ben.tap("Rematch")
    assert ben.until(lambda state: state["view"]["playing"])["seat"] == "Ben"


def test_seats_outlive_a_restart_only_for_the_same_game(serve, wires, home):
    with Hosted(playing("tock", hands="phones")) as host:
        ana = wires.phone(host, "Ana")
        key, hand = ana.key, ana.state["view"]["board"]["hand"]
    assert ana.closing() == (1001, "The host has stopped.")
    assert key not in (home / "seats.json").read_text()
    with Hosted(resuming) as host:
        assert "Another phone" in wires.guest(host).refusal("sit", name="Ana")
        assert wires.open(host, key=key).state["view"]["board"]["hand"] == hand
    assert wires.phone(serve(bomb()), "Ana").key != key


def test_seats_and_links_outlive_a_restart_by_continue_game(serve, wires):
    with Hosted(playing("tock", hands="phones")) as host:
        ana, link = wires.phone(host, "Ana"), token_of(host.table_url)
        key, hand = ana.key, ana.state["view"]["board"]["hand"]
    with Hosted() as host:
        wires.open(host, token=link)
    host = serve()
    assert "Another phone" in wires.guest(host).refusal("sit", name="Ana")
    host.type("continue game")
    assert wires.open(host, key=key).until(lambda state: state["view"]["board"])["view"]["board"]["hand"] == hand
    assert "join" in wires.open(host, token=link).state


def test_links_are_new_once_their_game_is_over(serve):
    with Hosted(bomb()) as host:
        host.type("referee new game", "yes")
        link = f"/?token={token_of(host.table_url)}"
    assert request(serve(), link).status == 401


def test_a_double_click_answers_one_question(serve, wires, monkeypatch):
    monkeypatch.setattr("voice_host.web.limits.READING_S", 100)
    host = serve(playing("atoz", timer_die="15,15,15,15,15,15"))
    table = wires.table(host)
    for later_s, on_turn in [(0, "Ben"), (0, "Ben"), (101, "Ana")]:
        host.later_s += later_s
        table.tap("Pass")
        assert table.settle(host)["view"]["board"]["turn"]["side"] == on_turn


def test_a_double_click_casts_one_vote(serve, wires, monkeypatch):
    host = serve(bomb(("Ana", "Ben", "Cy", "Di")))
    table = wires.table(host)
    for line in ("antzorbant", "I appeal"):
        host.type(line)
    monkeypatch.setattr("voice_host.web.limits.READING_S", 100)
    questions = [table.settle(host)["view"]["question"]]
    for _ in range(2):
        table.tap("Yes")
        questions.append(table.settle(host)["view"]["question"])
    assert questions[0] != questions[1] == questions[2]


def test_a_double_click_on_a_command_gives_it_once_and_does_not_confirm_it(serve, wires, monkeypatch):
    monkeypatch.setattr("voice_host.web.limits.READING_S", 100)
    host = serve(playing("atoz", timer_die="15,15,15,15,15,15"))
    table = wires.table(host)
    skip = next(label for label in table.state["view"]["commands"] if "skip" in label.lower())
    for label in (skip, skip, "Quit", "Yes"):
        table.tap(label)
        table.settle(host)
    assert host.table.phase.narrator.log.turn.skips == 1
    assert "Yes" in table.state["view"]["choices"]


def test_a_phone_keeps_its_seat_when_its_player_s_name_is_put_right(serve, wires):
    host = serve(playing("tock", hands="phones"))
    ana = wires.phone(host, "Ana")
    for line in ("referee change a name", "Ana", "Hannah", "yes"):
        host.type(line)
    assert not ana.until(lambda state: state["seat"] == "Hannah")["watching"]
    assert "Another phone" in wires.guest(host).refusal("sit", name="Hannah")


def test_only_its_own_phone_can_show_a_connected_player_s_hand(serve, wires):
    host = serve(playing("tock", hands="phones"))
    table, ana = wires.table(host), wires.phone(host, "Ana")
    until(lambda: host.table.phones)
    table.tap("Play open")
    table.settle(host)
    table.tap("Yes")
    host.type("yes")
    assert not any(seat["hand"] for seat in table.settle(host)["view"]["board"]["seats"])
    ana.settle(host)
    ana.tap("Yes")
    ana.settle(host)
    assert any(seat["hand"] for seat in table.settle(host)["view"]["board"]["seats"])


def test_a_stranger_cannot_keep_the_host_talking(serve):
    host, asks = serve(), []
    for _ in range(5):
        host.later_s += 21
        asks.append(request(host, "/", {"ask": "1"}).status)
    assert asks == [401, 401, 401, 429, 429]
    assert "clock is running" in request(serve(bomb()), "/", {"ask": "1"}).text


def test_a_damaged_file_of_seats_is_set_aside(serve, wires, home):
    with Hosted(bomb()) as host:
        host.view()
    (home / "seats.json").write_bytes(b"\xff{")
    assert wires.phone(serve(resuming), "Ana").state["seat"] == "Ana"
    assert (home / "seats.json.damaged-1").read_bytes() == b"\xff{"


@pytest.mark.parametrize(
    ("wish", "why"),
    [
        ({"game": "chess", "players": ["Ana", "Ben"]}, "no such game"),
        ({"game": "bomb", "players": []}, "at least"),
        ({"game": "bomb", "players": ["Ana", "ana"]}, "same name"),
        ({"game": "bomb", "players": ["Ana", "Ben"], "rules": {"fuse": "soon"}}, "fuse cannot be"),
        ({"game": "atoz", "players": ["Ana", "Ben", "Cy"], "teams": [["Ana"], ["Ben"]]}, "every player"),
    ],
)
def test_a_bad_set_up_gets_its_reason(serve, wires, wish, why):
    assert why in wires.table(serve()).refusal("start", **wish)


def test_set_up_carries_teams_children_and_rules_and_can_remember_them(serve, wires):
    host = serve()
    table, teams, rules = wires.table(host), [["Ana", "Cy"], ["Ben"]], {"extra_time.Ben": "2"}
    players = ["Ana", "Ben", "Cy"]
    table.send("start", game="atoz", players=players, children=["Cy"], teams=teams, rules=rules, remember=True)
    board = table.until(lambda state: state["view"]["playing"])["view"]["board"]
    assert [side["players"] for side in board["sides"]] == teams
    assert [host.table.phase.narrator.log.extra_time(name) for name in players] == [1, 2, 1.5]
    assert host.ask(Settings.load).rules == rules


def test_volumes_and_the_scanning_pace_are_set_from_a_phone_and_saved(serve, wires):
    host = serve()
    ana = wires.phone(host, "Ana")
    assert "from 0.1 to 1" in ana.refusal("adjust", setting="speech_volume", value=0)
    ana.send("adjust", setting="effects_volume", value=0.3)
    ana.send("adjust", setting="scan_seconds", value=4)
    ana.until(lambda state: state["settings"]["scan_seconds"] == 4)
    saved = Settings.load()
    assert (saved.speech_volume, saved.effects_volume, saved.scan_seconds) == (0.8, 0.3, 4)
