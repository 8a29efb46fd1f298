"""The shared rules and the commands, as they apply to A to Z."""

import pytest
from rich.console import Console

from tests.atoz.turns import all_but, covered_on, on_turn, own_category, turn, wait_for_buzzer
from tests.harness import Party
from voice_host.errors import HostError
from voice_host.host.atoz.review import LATE_ANSWER_S
from voice_host.host.atoz.spec import SPEC
from voice_host.host.atoz.terminal import draw
from voice_host.host.setup.plans import checked_plan
from voice_host.sound.names import Effect

UNTIMED = {"clock": "off"}


def test_a_seed_fixes_the_rolls_and_the_cards():
    def log(seed):
        party = Party.playing("atoz", seed=seed)
        party.type(*["referee pass"] * 5)
        return party.narrator.log.journal.outcomes

    assert log(1) == log(1) != log(2)


def test_a_team_gets_the_extra_time_of_its_slowest_member():
    party = turn(teams=["Ana+Cy", "Ben"], rules={"extra_time.Cy": "2"})
    assert party.said[-1].startswith("Ana and Cy, 30 seconds.")
    party.wait(24.9)
    assert Effect.WARNING not in party.effects
    assert wait_for_buzzer(party) == pytest.approx(5.1, abs=0.06)
    party.wait(LATE_ANSWER_S)
    assert wait_for_buzzer(party) == pytest.approx(30, abs=0.11)


@pytest.mark.parametrize(("face", "covered"), [("15", "abw"), ("30", "abchmpw")])
def test_untimed_turns_last_four_or_eight_tries(face, covered):
    party = turn(face, rules=UNTIMED)
    party.wait(100)
    party.type("oh no", "acorn walnut dog Brazil pecan hazelnut cashew macadamia filbert")
    assert covered_on(party) == covered
    assert party.said[-1] == "I didn't know dog. Claim it?"


def test_a_soft_bang_softens_the_buzzer():
    party = turn(rules={"bang": "soft"})
    party.wait(15.1)
    assert Effect.SOFT_BANG in party.effects
    assert Effect.BUZZER not in party.effects


def test_answers_in_ones_own_way_are_judged_by_the_table_and_each_costs_a_quarter_of_15_seconds():
    party = turn()
    for letter, ballot in zip("QZJK", ("Yes", "No", "Yes", "Yes"), strict=True):
        party.tap("Say it my own way", "Ana")
        party.wait(20)
        assert party.tap(letter, "Ana") == "Was it good? Ben?"
        party.tap(ballot, "Ben")
    assert wait_for_buzzer(party) < 0.1
    assert covered_on(party) == "jkq"


def test_a_game_is_finished_by_switch_alone():
    party = turn("hand", teams=["Ana", "Ben", "Cy"], covered=["", all_but("qz"), "ab"], rules=UNTIMED)
    for label in ["Ben", "Say it my own way", "F to J", "H", "Yes", "Pass", "Go on"]:
        party.pick_by_switch(label)
    assert party.narrator.log.game.open(1) == {"h", "q", "z"}
    for letter in "HQZ":
        for label in ["Say it my own way", letter, "Yes"]:
            party.pick_by_switch(label)
    party.pick_by_switch("Go on")
    assert party.winners == [["Ben"]]


def test_a_chip_is_tapped_or_scanned_by_rows():
    party = turn("chip")
    party.tap("X/Y", "Ana")
    assert covered_on(party) == "xy"
    party = turn("chip")
    party.pick_by_switch("U to Z")
    assert party.view()["choices"] == ["U", "V", "W", "X/Y", "Z", "Back"]
    party.pick_by_switch("Back")
    party.pick_by_switch("U to Z")
    party.pick_by_switch("Z")
    assert covered_on(party) == "z"


def test_piped_lines_carry_on_into_the_next_turn_but_a_late_one_does_not():
    party = turn()
    party.type("acorn, dog", "referee pass", "walnut")
    assert (covered_on(party), covered_on(party, 1)) == ("a", "w")
    wait_for_buzzer(party)
    party.type("pecan")
    party.wait(4)
    assert (on_turn(party), covered_on(party), covered_on(party, 1)) == ("Ana", "a", "w")


def test_children_get_childrens_categories(every_category):
    party = Party.playing("atoz", rules={"timer_die": "15," * 6}, children=["Cy"])
    party.type(*["referee pass"] * 20)
    narrator = party.narrator
    assert len(narrator.log.game.played) == 21
    assert all(narrator.log.deck.categories[name].for_children for card in narrator.log.game.turned for name in card)


def test_the_lesson_practises_each_kind_of_turn_and_leaves_the_boards_empty():
    party = Party()
    party.type("a to z", "Ana, Ben", "done", "yes", "no")
    assert "Ana, 15 seconds" in party.type("yes")
    assert "On Ana's board, aim for C, D" in party.type("cat dog", "referee pass", "go on")
    assert "A Chip for Ana" in party.type("cake", "referee pass", "go on")
    assert "you missed one" in party.type("queen")
    party.type("start")
    assert [side["left"] for side in party.view()["board"]["sides"]] == [25, 25]


def test_a_silent_table_still_gets_its_hand_and_the_lesson_can_be_skipped():
    party = Party()
    party.type("a to z", "Ana, Ben", "done", "yes", "no", "yes")
    assert "aim for A, B, C, P" in party.wait(17)
    assert party.hear("skip the lesson").endswith("Ready?")
    assert "Skip the lesson" not in party.view()["commands"]


def test_every_house_rule_can_be_said():
    party = turn()
    for setting in SPEC.rule_book.choices(party.narrator.players):
        key, value = setting.value
        if value not in ("ask", "quick"):  # in mid-game, a quick game is a last round
            assert "Noted" in party.type(f"referee {setting.label}")
            assert party.table.settings.rules[key] == value


def test_the_categories_rule_takes_ids_and_refuses_others():
    assert turn(category="Body-Parts").view()["board"]["turn"]["card"] == ["Parts of the body"]
    with pytest.raises(HostError, match="voice-host categories"):
        checked_plan("atoz", ["Ana", "Ben"], {"categories": "nuts,nonsense"})


def test_under_the_clock_a_bare_word_is_an_answer():
    party = turn(category=own_category("buttons", "pause", "pass"))
    party.type("pause")
    assert covered_on(party) == "p"
    party.type("referee pause")
    party.wait(60)
    assert party.type("resume") == "Ana: Buttons. Three, two, one."
    assert wait_for_buzzer(party) == pytest.approx(15, abs=0.06)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("letters", "Open for Ana: Q, X or Y."),
        ("Cy's letters", "Open for Ben and Cy: everything but A, B."),
        ("score", "Ana, 2 to go. Ben and Cy, 23 to go."),
        ("repeat", "Ana: Types of nuts."),
        ("spell that", "Types of nuts. You want Q for queen, X for x-ray, Y for yellow."),
        ("rules for the hand", "On a Hand you pick"),
        ("hint", "Hints are for children's games"),
    ],
)
def test_questions(command, reply):
    assert turn(teams=["Ana", "Ben+Cy"], covered=[all_but("qx"), "ab"]).hear(f"referee {command}").startswith(reply)


def test_why_and_hint():
    party = turn(category=own_category("ours", "hamster", "cat"), covered=["c"], rules=UNTIMED)
    assert "C could not change" in party.type("cat", "referee why")
    assert party.type("referee hint").startswith("I know one of 7 letters that begins H, A, M.")


def test_undo_reverses_the_last_letter_and_gives_back_no_time():
    party = turn()
    party.type("walnut, acorn, almond")
    party.wait(4)
    assert party.type("referee undo") == "Undo A for acorn, on Ana's board?"
    party.type("yes")
    assert covered_on(party) == "w"
    assert wait_for_buzzer(party) == pytest.approx(11, abs=0.06)


def test_undo_reaches_into_the_last_turn_and_keeps_the_new_roll():
    party = turn("chip", category="nuts,birds,tools")
    party.type("queen")
    drawn = party.narrator.log.turn.drawn
    party.type("referee undo", "yes", "zebra")
    assert (covered_on(party), on_turn(party), party.narrator.log.turn.drawn) == ("z", "Ben", drawn)


def test_add_player_takes_a_free_board_or_joins_a_team():
    party = turn(teams=["Ana", "Ben", "Cy"])
    party.type("referee add player", "Di", "own board")
    assert party.type("referee add player", "Ed").endswith("Whose team is Ed joining?")
    party.type("Ana")
    party.type("acorn", seat="Ed")
    sides = party.view()["board"]["sides"]
    assert [(side["name"], side["left"]) for side in sides] == [("Ana and Ed", 24), ("Ben", 25), ("Cy", 25), ("Di", 25)]


def test_remove_player_until_the_last_side_wins():
    party = turn("hand", teams=["Ana+Di", "Ben", "Cy"], covered=["", "ab", "cd"])
    party.type("Ben", "referee remove player", "Di", "yes")
    assert "On Cy's board" in party.type("referee remove player", "Ben", "yes")
    party.type("referee remove player", "Ana", "yes")
    assert party.winners == [["Cy"]]


def test_a_game_resumes_in_mid_turn_even_if_its_list_has_gone(home):
    party = turn(category=own_category("ours", "cat", "dog"))
    party.wait(4)
    party.type("cat, emu")
    (home / "categories" / "ours.txt").unlink()
    party = Party.resumed()
    assert party.said[-1] == "Ana, 11 seconds left. Anything but C. Ours."
    assert party.wait(11.1).endswith("I didn't know emu. Claim it?")
    assert Party.resumed().said[-1] == "I didn't know emu. Claim it?"


def test_a_bad_category_file_is_reported_once_and_the_game_goes_on():
    own_category("broken", "children: perhaps", "cat")
    party = turn()
    party.type("acorn", "referee undo", "yes")
    assert sum("broken.txt" in line for line in party.said) == 1


def test_the_terminal_shows_every_board_and_the_timer_with_names_as_text():
    party = turn(teams=["[red]Ana", "Ben"], covered=["", "b"])
    party.type("acorn, dog")
    party.wait(3)
    console = Console(width=80, record=True)
    console.print(draw(party.view()["board"]))
    lines = [" ".join(line.split()) for line in console.export_text().splitlines()]
    assert lines[0] == "[red]Ana Types of nuts"
    assert lines[1].endswith(" 12 s")
    assert lines[2:5] == ["✓ acorn ? dog", "▶ [red]Ana Ben", "● B C D E A ● C D E"]


def test_categories_are_chosen_by_their_titles():
    party = turn(category="birds")
    party.type("referee choose the categories", "Types of nuts", "done", "referee pass", "go on")
    assert party.narrator.log.turn.drawn.category == "nuts"


def test_you_missed_one_under_the_clock_waits_for_the_review():
    party = turn()
    party.type("bicycle", "you missed one")
    assert party.type("referee pass").endswith("For Ana: say it again, or spell it.")
