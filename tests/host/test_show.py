"""The host's jokes and remarks, the finale, and the evening round the games."""

import pytest

from tests.bomb.rounds import lit
from tests.harness import Party
from tests.lines import jokes_in, says
from voice_host.games.bomb import outcomes as o
from voice_host.games.letters import Face
from voice_host.games.story.awards import Deed
from voice_host.games.story.moments import Topic
from voice_host.host.evening import host_evening
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.saving import saves
from voice_host.host.saving.journal import Ended
from voice_host.host.setup.plans import checked_plan
from voice_host.host.show.opening import spoken_length
from voice_host.sound.names import Effect

BOOK = Phrasebook("bomb")
SHORT_FUSE = {"fuse": "0.1-0.1"}
GIVE_UP = "referee I give up"


def evening(players=("Ana", "Ben"), rules=None):
    plan = checked_plan("bomb", players, rules or {})
    return Party(lambda table: host_evening(table, plan))


def lose_at_once(party):
    """Whoever has the bomb loses the game."""
    return party.type("referee last round", "yes", GIVE_UP)


def bang(party):
    """On to the next round, or the end."""
    party.wait_for("explosion")
    party.wait(0.1)
    party.type("ready")


def rounds_lost_by(*losers, words=()):
    played = [o.WordPlayed(word) for word in words]
    return [each for name in losers for each in (o.RoundDrawn("bo", Face.TICK, 40), *played, o.CardTaken(name))]


def about_to_lose(earlier, **options):
    """Ana has the bomb, and the fuse is all but gone."""
    return Party.playing("bomb", outcomes=[*rounds_lost_by(*earlier), o.RoundDrawn("bo", Face.TICK, 0.1)], **options)


def test_no_joke_is_heard_twice_on_evenings_that_are_otherwise_the_same():
    said = []
    for _ in range(3):
        party = Party.playing("bomb", ["Ana", "Ben"], {**SHORT_FUSE, "length": "quick"})
        while not party.winners:
            bang(party)
        said += party.said
    jokes = jokes_in(said, *BOOK.section("jokes"))
    assert len(jokes_in(said, "bang", "bang_tease")) == 15
    assert len(set(jokes)) == len(jokes)


def test_when_the_jokes_run_out_the_host_is_plain_until_they_have_rested():
    stage, jokes = Party().table.stage, BOOK.jokes("champions")
    assert sorted(stage.joke("champions") for _ in jokes) == sorted(jokes)
    stage = Party().table.stage
    for _ in range(20):
        assert stage.joke("champions") == ""
        stage.memory.count_game()
    assert stage.joke("champions") in jokes


@pytest.mark.parametrize("damage", [b"", b'{"games": 3, "lin', b'{"records": {"bomb": {"word": "x"}}}', b"\xff\xfe"])
def test_a_damaged_memory_is_set_aside_and_the_show_goes_on(home, damage):
    home.mkdir()
    (home / "memory.json").write_bytes(damage)
    party = evening()
    lose_at_once(party)
    assert party.winners == [["Ben"]]
    assert [path.read_bytes() for path in home.glob("memory.json.damaged*")] == [damage]
    assert len(Party().table.stage.memory.fresh(BOOK.jokes("opening"))) == len(BOOK.jokes("opening")) - 1


def test_every_remark_and_award_has_its_words():
    assert all(BOOK.jokes(f"remark_{topic}") and BOOK.lines(f"remark_{topic}") for topic in Topic)
    assert all(BOOK.lines(f"award_{deed}") and BOOK.lines(f"award_{deed}_for") for deed in Deed)


@pytest.mark.parametrize(
    ("earlier", "children", "kind"),
    [(["Ana"], [], "bang_tease"), (["Ana"], ["Ana"], "bang"), (["Ana", "Ana"], [], "bang")],
    ids=["in the running", "a child", "far behind"],
)
def test_only_a_grown_up_in_the_running_is_teased(earlier, children, kind):
    party = about_to_lose(earlier, children=children)
    party.wait_for("explosion")
    party.wait(0.1)
    assert [key for key in ("bang", "bang_tease") if jokes_in(party.said, key)] == [kind]


def test_the_host_notices_a_comeback_unless_asked_to_be_brief(home):
    earlier = ["Ben", "Ben", "Cy", "Cy", "Cy", "Ana", "Ana"]
    assert says(about_to_lose(earlier).wait(0.5), "remark_comeback", name="Ben", rival="Ana")
    (home / "settings.toml").write_text('detail = "short"')
    party = about_to_lose(earlier)
    assert says(party.wait(0.5), "caught_known", name="Ana")
    assert jokes_in(party.said, *BOOK.section("jokes")) == []


def test_a_record_from_one_evening_is_beaten_on_another():
    def reply_to(word):
        party = Party.playing("bomb", outcomes=[*rounds_lost_by("Cy", "Ben", "Ana"), o.RoundDrawn("bo", Face.TICK, 9)])
        return party.type(word, GIVE_UP)

    first = lit()
    first.type("bottle")
    lose_at_once(first)
    assert not says(reply_to("bottom"), "remark_record_word")
    assert says(reply_to("bonfire"), "remark_record_word", word="bonfire", Word="Bonfire")


def test_the_frame_of_a_round_shrinks_and_grows_again_for_a_newcomer():
    def announcement(rounds_played, players=("Ana", "Ben")):
        log = [*rounds_lost_by(*["Ana"] * rounds_played), o.RoundDrawn("bo", Face.TICK, 40)]
        return Party.playing("bomb", players, outcomes=log).said[-1]

    new, learning, known = map(announcement, (0, 3, 7))
    assert len(new) > len(learning) > len(known)
    assert "B for" in known
    for _ in range(2):
        saves.new_journal(checked_plan("bomb", ["Ana", "Ben"], {})).record(Ended(("Ana",), ("Ana", "Ben")))
    assert len(announcement(0)) < len(learning) < len(announcement(0, ("Ana", "Zed")))


def test_the_finale_s_awards_are_spoken_shown_and_in_the_event():
    party = lit()
    party.type("bookkeeper", "boy")
    finale = lose_at_once(party)
    (event,), shown = party.events("winner"), party.view()["awards"]
    assert event["awards"] == [{"player": each["player"], "title": each["title"]} for each in shown]
    assert len(shown) == 3
    assert all(says(finale, "award", name=each["player"], title=each["title"]) for each in shown)
    assert [each["player"] for each in shown if "bookkeeper" in each["reason"]] == ["Ana"]
    assert party.effects[-2:] == [Effect.FANFARE, Effect.AWARD]


def test_the_evening_has_a_champion_from_its_second_game():
    party = evening()
    lose_at_once(party)
    assert party.view()["champion"] is None
    party.type("rematch")
    party.type(party.narrator.log.example(party.narrator.log.round, party.table.rng))
    assert not says(lose_at_once(party), "evening")
    assert party.view()["champion"] == {"players": ["Ben", "Ana"], "wins": 1, "games": 2}
    party.type("yes")
    assert says(lose_at_once(party), "evening", names="Ben", wins="2 wins", games=3)
    assert party.view()["champion"] == {"players": ["Ben"], "wins": 2, "games": 3}
    assert says(party.type("that's all"), "champion", names="Ben")


@pytest.mark.parametrize(
    ("reply", "game", "length"), [("rematch", "bomb", "full"), ("a quick game of super tock", "tock", "quick")]
)
def test_one_reply_starts_the_next_game_with_those_who_are_playing_now(reply, game, length):
    party = evening(("Ana", "Ben", "Cy"), {"age.Cy": "6"})
    party.type("referee remove Ben", "yes")
    lose_at_once(party)
    if party.type(reply).endswith("lesson first?"):
        party.type("no")
    log = party.narrator.log
    assert party.table.phase.playing
    assert (log.plan.game, log.rules["length"]) == (game, length)
    assert (log.plan.players, log.plan.ages) == (("Ana", "Cy"), {"Cy": 6})
    assert party.effects.count(Effect.OPENING) == 2


def test_the_leaderboard_reads_everybody_and_the_best_first():
    names = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    saves.new_journal(checked_plan("bomb", names, {})).record(Ended(("Hal",), names))
    read = Party().type("referee leaderboard")
    assert min(names, key=read.index) == "Hal"


def test_a_silence_gets_two_nudges_and_no_more():
    party = lit()
    party.type(GIVE_UP)

    def after(seconds):
        party.now_s += seconds
        return party.wait(0.1)

    assert after(30) == ""
    assert after(15).endswith(party.table.menu.prompt.question)
    assert says(after(90), "still_waiting")
    assert after(900) == ""
    party.type("ready")
    assert len(party.events("round")) == 2


@pytest.mark.parametrize(("minutes", "said"), [(0.2, "1 minute"), (8.4, "8 minutes"), (23, "25 minutes")])
def test_a_game_s_length_is_rounded_as_a_person_would(minutes, said):
    assert spoken_length(BOOK, minutes) == said
