"""What the host leaves out for a table that knows the game, and what it never does."""

import pytest

from tests.harness import Party
from tests.lines import says
from voice_host.games.bomb import outcomes as o
from voice_host.games.letters import Face
from voice_host.host.atoz.wording import SHORT_TITLES
from voice_host.host.saving import saves
from voice_host.host.saving.journal import Ended
from voice_host.host.setup.plans import checked_plan
from voice_host.sound.names import Effect
from voice_host.words.categories import load_categories

PASS = "referee pass"
WORDS = ("boss", "boat", "bone", "book", "boy", "bottle")
TRIO = ("Ana", "Ben", "Cy")


def have_played(game, players):
    for _ in range(2):
        saves.new_journal(checked_plan(game, players, {})).record(Ended(players[:1], players))


def alone(face, category="airport", **options):
    return Party.playing("atoz", ["Ana"], {"timer_die": ",".join([face] * 6), "categories": category}, **options)


def test_every_short_title_is_a_shorter_one_for_a_shipped_category():
    categories, same, gist = load_categories()[0], SHORT_TITLES.section("same"), SHORT_TITLES.section("gist")
    assert all(len(short) < len(categories[name].title) for name, short in (*same.items(), *gist.items()))


def test_a_lone_player_is_named_only_while_new():
    party = alone("15")
    assert party.said[-1].startswith("Ana, 15 seconds.")
    party.type(PASS)
    assert party.said[-1].startswith("15")


@pytest.mark.parametrize(
    ("category", "title"),
    [("airport", "At an airport"), ("animal-body-parts", "Body parts that animals have and people don't")],
)
def test_a_person_never_gets_a_mere_gist(category, title):
    have_played("atoz", ("Ana",))
    assert alone("30", category).said[-1] == f"30. {title}."


def test_a_lone_player_who_knows_the_game_is_told_the_time_only_of_a_long_turn():
    have_played("atoz", ("Ana",))
    assert [alone(face).said[-1] for face in ("15", "30")] == ["At an airport.", "30. At an airport."]


def test_a_doubled_letter_gets_its_cue_word_once():
    party = Party.playing("bomb", TRIO, {"cards": "ILL"})
    assert party.said[-1].count("L for") == 1


def test_the_computer_s_bleep_stands_for_its_name_after_its_first_turn():
    have_played("atoz", ("Ana",))
    party = alone("15", voiced=True)
    while party.effects.count(Effect.RIVAL) < 2:
        party.wait(1)
    rival = party.narrator.log.game.rival
    assert [line for line in party.said if "The airport" in line] == [f"{rival}: The airport.", "The airport."]


def test_with_no_sound_the_computer_is_always_named():
    have_played("atoz", ("Ana",))
    party = alone("15")
    assert all(f"{party.narrator.log.game.rival}: The airport." in party.type(PASS) for _ in range(2))


def test_a_lone_player_s_chip_is_one_question():
    have_played("atoz", ("Ana",))
    party = alone("chip")
    assert party.said[-1] == "Chip on Z?"
    party.type("yes")
    assert party.narrator.log.game.covered(0) == {"z"}


def test_a_returning_lone_player_hears_one_award_and_is_shown_both():
    have_played("atoz", ("Ana",))
    party = alone("chip")
    while not party.winners:
        party.type("yes")
    awards = party.view()["awards"]
    assert [says(" ".join(party.said), "award_alone", title=each["title"]) for each in awards] == [True, False]


def named_after_each_word(**options):
    party = Party.playing("bomb", TRIO, outcomes=[o.RoundDrawn("bo", Face.TICK, 90)], **options)
    party.wait(15 if options.get("voiced") else 0)
    return [party.type(word) + party.wait(1) for word in WORDS]


def test_after_a_lap_the_chime_passes_the_bomb_except_to_a_child():
    have_played("bomb", TRIO)
    said = named_after_each_word(voiced=True, children=["Cy"])
    assert said == ["Ben.", "Cy.", "", "", "Cy.", ""]


def test_the_bomb_s_holder_is_always_named_for_a_new_table_and_in_typed_play():
    assert all(named_after_each_word(voiced=True))
    have_played("bomb", TRIO)
    assert all(named_after_each_word())
