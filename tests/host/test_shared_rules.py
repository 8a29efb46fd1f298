"""The rules that all games share, as Tick Tock Boom meets them."""

import pytest

from tests.bomb.rounds import cards, holder, judged, lit, verdicts
from tests.harness import Party
from voice_host.games.letters import Face
from voice_host.games.vote import Tally
from voice_host.hearing.messages import Kind
from voice_host.host.evening import host_evening
from voice_host.host.games import GAMES
from voice_host.host.house_rules import ASK
from voice_host.host.saving.settings import Settings
from voice_host.sound.names import Effect
from voice_host.words.own_words import own_words


def setting_up(**options):
    return Party(lambda table: host_evening(table, "bomb"), **options)


def test_a_seed_decides_everything(home):
    def game(seed):
        (home / "memory.json").unlink(missing_ok=True)
        party = Party.playing("bomb", seed=seed)
        party.type(*["referee I give up", "ready"] * 4)
        return party.said, party.wait_for("explosion")

    assert game(5) == game(5) != game(6)


def test_the_bang_is_on_time_but_the_loser_waits_for_the_judging():
    party = lit()
    party.lag_s = 2
    assert party.wait_for("explosion") == pytest.approx(40, abs=0.06)
    assert party.wait(1.8) == ""
    assert "Ana" in party.wait(0.3)


def test_a_slow_verdict_goes_back_on_the_fuse():
    party = lit()
    party.wait(10)
    party.hear("boss", ago_s=2.5)
    assert party.wait_for("explosion") == pytest.approx(32, abs=0.06)


def test_speech_is_the_holders_but_a_phone_is_its_own_seat():
    party = lit()
    party.type("boss", seat="Cy")
    assert holder(party) == "Ana"
    assert party.view("Cy")["private"]
    party.hear("boss")
    party.type("Ben challenges", seat="Cy")
    assert party.view()["board"]["card"]["challenge"] is None
    party.tap("I challenge", "Cy")
    assert party.view()["board"]["card"]["challenge"]["challenger"] == "Cy"


def test_players_may_talk_over_the_host():
    party = lit(voiced=True, line_s=2)
    party.wait(3)
    party.hear("boss")
    party.wait(1)
    assert party.table.stage.speaking
    party.hear("boat")
    assert holder(party) == "Cy"


def test_a_vote_stops_when_certain_and_silence_abstains():
    party = lit(players=("Ana", "Ben", "Cy", "Di", "Ed"))
    party.type("boss", "Cy challenges", "send it back", "call a vote")
    assert party.wait(3.9) == ""
    assert party.wait(0.2) == "Di?"
    assert "2 to 1" in party.type("yes", "referee why")


@pytest.mark.parametrize("ruling", [True, False])
def test_a_tie_leaves_the_hosts_ruling(ruling):
    tally = Tally(2, ruling).after(not ruling)
    assert not tally.certain
    assert tally.after(ruling).carried is ruling


def test_extra_time_slows_the_fuse_for_one_player():
    party = lit(rules={"extra_time.ana": "2"})
    party.wait(40)
    party.type("boss")
    assert party.wait_for("explosion") == pytest.approx(20, abs=0.1)


def test_four_verdicts():
    party = lit()
    replies = []
    for text, kind in [("come on", Kind.TALK), ("moss", Kind.UNSURE), ("moss", None), ("boss", None), ("boss", None)]:
        party.wait(2)
        replies.append(party.hear(text, kind))
    assert verdicts(party) == ["ignore", "unsure", "letters missing", "accept", "ignore"]
    assert replies == ["", "Again?", "Letters missing.", "Boss. Ben.", ""]


@pytest.mark.parametrize(("fuse_s", "lasts_s"), [(40, 41), (89.5, 90)])
def test_the_first_unsure_gives_its_time_back_up_to_the_top_of_the_range(fuse_s, lasts_s):
    party = lit(fuse_s=fuse_s)
    turn = party.table.expectation.turn
    for _ in range(2):
        party.wait(5)
        party.hear("boss", Kind.UNSURE, length_s=1)
    assert party.table.expectation.turn == turn
    assert 10 + party.wait_for("explosion") == pytest.approx(lasts_s, abs=0.06)


def test_an_unsure_last_word_is_asked_for_after_the_bang():
    party = lit()
    party.lag_s = 0.5
    party.wait(40.2)
    party.hear("boss", Kind.UNSURE, ago_s=0.4)
    assert "again" in party.wait(1)
    party.hear("boss")
    assert cards(party) == {"Ana": 0, "Ben": 1, "Cy": 0}


def test_table_talk_does_not_keep_the_second_try_open():
    party = lit()
    party.lag_s = 0.5
    party.wait(40.2)
    party.hear("boss", Kind.UNSURE, ago_s=0.4)
    party.wait(1)
    for _ in range(8):
        party.hear("pass the salt", Kind.TALK)
        party.wait(1)
    assert cards(party) == {"Ana": 1, "Ben": 0, "Cy": 0}


def test_the_judge_rule_reaches_hearing():
    assert lit(rules={"judge": "kind"}).table.expectation.leniency == "kind"


def test_a_guessed_word_is_not_echoed_and_bars_nothing():
    party = lit()
    replies = []
    for word, sure in [("boss", False), ("boat", True), ("boss", True), ("boat", False), ("boss", True)]:
        party.wait(2)
        replies.append(party.hear(word, Kind.ANSWER, sure=sure))
    assert replies == ["Ben.", "Boat. Cy.", "Boss. Ana.", "Ben.", "Used."]


def test_swearing_counts_but_is_never_said_or_shown():
    party = lit("sh")
    party.type("shit", "referee why", "Cy challenges", "send it back", "call a vote")
    assert verdicts(party) == ["accept"]
    assert "shit" not in repr([party.outputs, party.view()]).lower()
    assert judged("shit", letters="sh", rules={"family": "on"}) == ["not allowed"]


def test_untimed_the_bomb_counts_tries_and_can_bang_softly():
    party = lit(tries=3, rules={"clock": "off", "bang": "soft"})
    party.wait(200)
    party.type("boss", "mambo")
    assert not party.events("explosion")
    party.type("boat")
    assert cards(party)["Cy"] == 1
    assert Effect.SOFT_BANG in party.effects
    assert Effect.BANG not in party.effects
    assert "soft bang" in party.captions


def test_one_switch_plays_a_turn_and_costs_no_time():
    party = lit()
    party.pick_by_switch("Say it my own way", "Ana")
    party.pick_by_switch("Done", "Ana")
    party.pick_by_switch("Yes", "Ben")
    assert holder(party) == "Ben"
    assert "Say it my own way." in party.said
    assert party.wait_for("explosion") == pytest.approx(40, abs=0.1)


def test_an_unanswered_scan_closes_and_the_fuse_burns_on():
    party = lit()
    party.press()
    party.wait(30)
    assert party.view()["scan"] is None
    assert party.table.clock.ticking


def test_names_are_read_back_and_two_misses_get_a_nickname():
    party = setting_up()
    assert party.hear("zoe", Kind.ANSWER).startswith("Zoe.")
    party.hear("no")
    party.hear("joey", Kind.ANSWER)
    assert "May I call you Tiger?" in party.hear("no")
    assert party.type("yes", "小明", "done").endswith("Tiger, 小明. Correct?")


def test_nothing_but_text_is_stored(home):
    party = lit()
    party.hear("boss")
    party.type("referee louder")
    assert {path.suffix for path in home.rglob("*") if path.is_file()} == {".jsonl", ".toml"}


def test_children_get_five_settings_at_once():
    party = setting_up()
    party.type("Ana, Ben, Cy", "done", "yes", "yes", "Cy", "done", "no", "start")
    wanted = {"judge": "kind", "family": "on", "level": "easy", "extra_time.Cy": "1.5"}
    assert party.narrator.log.journal.plan.rules == wanted
    assert holder(party) == "Cy"
    assert Settings.load().rules == {}


def test_the_lesson_is_offered_once_and_practises_each_face():
    party = setting_up()
    assert "lesson" in party.type("Ana, Ben", "done", "yes", "no", "Ana")
    assert "I appeal" in party.type("yes", "cat", "bone", "river", "plant")
    assert verdicts(party) == ["letters missing", "accept", "accept", "accept"]
    party.type("start")
    assert cards(party) == {"Ana": 0, "Ben": 0}
    assert "lesson" not in setting_up().type("Ana, Ben", "done", "yes", "no", "Ana")


def test_spoken_rules_are_remembered_and_flags_are_not():
    party = lit(rules={"bang": "soft"})
    party.type("Referee, give Ben more time", "Referee, house rules", "no derivatives")
    party.type("set the fuse", "ten", "30 seconds", "use our own cards", "p l", "ant", "done", "done")
    wanted = {"extra_time.Ben": "1.5", "derivatives": "ban", "fuse": "10-30", "cards": "PL,ANT"}
    assert wanted.items() <= party.narrator.log.rules.items()
    assert Party.playing("bomb").narrator.log.journal.plan.rules == wanted
    assert "extra_time.Ben" not in Party.playing("bomb", ("Ana", "Cy")).narrator.log.rules


@pytest.mark.parametrize("game", GAMES.values())
def test_every_house_rule_has_its_own_spoken_form(game):
    book = game.rule_book
    meanings = {}
    for setting in book.choices(["Ana"]):
        assert setting.phrases
        assert all(meanings.setdefault(phrase, setting.value) == setting.value for phrase in setting.phrases)
    assert all(ASK in rule.forms for rule in book.rules.values() if rule.check)


def test_an_appeal_needs_an_utterance_and_a_known_word_needs_no_vote():
    party = lit()
    assert party.type("I appeal") == "Nothing to appeal."
    party.hear("moss")
    party.wait(5.5)
    assert party.type("I appeal").startswith("Too late.")
    party.hear("moss")
    party.type("I appeal", "boss")
    assert holder(party) == "Ben"


def test_a_word_is_kept_only_on_a_yes_and_can_be_forgotten():
    party = lit(face=Face.BOOM)
    party.type("bozzle", "I appeal", "bozzle", "yes", "yes", "no")
    assert own_words() == []
    party.type("zibbo", "I appeal", "zibbo", "yes", "yes", "yes")
    assert judged("zibbo", face=Face.TOCK) == ["accept"]
    party.type("Referee, forget that word")
    assert judged("zibbo", face=Face.TOCK) == ["unknown"]


def test_yes_and_no_are_nobody_s_name():
    party = Party()
    party.type("tick tock boom", "no", "Ana", "yes", "Ben and Cy")
    party.hear("yeah", Kind.ANSWER)
    assert party.type("done") == "Ana, Ben, Cy. Correct?"


def test_remembered_rules_are_told_and_a_misspelt_one_is_named():
    Settings().change(rules={"Clock": "false", "boom": "inside only", "derivative": "ban", "judge": "kind"})
    party = Party.playing("bomb", rules={"judge": "strict"})
    assert "No game has one called derivative." in party.said[0]
    assert party.said[1] == "I remember your house rules: No clock. Boom means the middle."
    assert [party.narrator.log.rules[name] for name in ("clock", "boom", "judge")] == ["off", "inside_only", "strict"]


def test_the_options_are_what_could_be_changed():
    options = lit(rules={"derivatives": "ban"}).type("referee house rules", "options").partition("Stop me")[2]
    assert "Allow derivatives" in options
    assert "No derivatives" not in options
