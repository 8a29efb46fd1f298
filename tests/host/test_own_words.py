"""The table speaks in its own words: the host acts, asks, admits that it is lost, or keeps quiet."""

from contextlib import closing

import pytest

from tests.bomb.rounds import cards, holder, lit
from tests.harness import Party
from voice_host.app.moments.scripts import MOMENTS
from voice_host.app.moments.staging import StagedEvening
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.saving.settings import Settings
from voice_host.host.table.messages import Say
from voice_host.understanding import Intent


class Torn:
    """A classifier that is only fairly sure of one intent, whatever the line."""

    def __init__(self, intent):
        self._chances = {(intent, None): 0.5, (Intent.UNKNOWN, None): 0.3, (Intent.HELP, None): 0.2}

    def chances(self, line):
        return self._chances


def doubting(party, intent):
    party.table.interpreter.classifier = lambda: Torn(intent)
    return party


def transcribed(party, text, length_s=0.4):
    return party.feed(Heard(Kind.TALK, "", party.now_s - length_s, party.now_s, transcript=text))


@pytest.mark.parametrize(
    "lines", [["Referee, wait"], ["hey ref, hang on a sec"], ["hold on, Referee"], ["Referee", "wait"], ["pause, ref"]]
)
def test_the_fuse_stops_however_the_host_is_asked(lines):
    party = lit()
    party.type(*lines)
    party.wait(60)
    assert party.view()["paused"] and not party.events("explosion")
    party.type("okay, we're back")
    assert not party.view()["paused"]


def test_the_name_alone_holds_the_host_s_attention_only_for_a_while():
    party = lit()
    party.type("Referee")
    party.wait(10)
    party.type("louder")
    assert party.table.settings.speech_volume == Settings().speech_volume


def test_a_spoken_pause_gives_back_the_time_that_it_took():
    party = lit()
    party.wait(10)
    transcribed(party, "referee hang on a second", length_s=2)
    party.type("resume")
    assert party.wait_for("explosion") == pytest.approx(32, abs=0.15)


def test_a_spoken_negation_removes_nobody():
    party = lit()
    assert "Remove Ben as a player" in transcribed(party, "referee ben has to go home")
    party.wait(1)
    transcribed(party, "thats not right")
    assert party.view()["players"] == ["Ana", "Ben", "Cy"] and "Remove" not in party.view()["question"]


@pytest.mark.parametrize(("reply", "louder"), [("yes", True), ("no", False), ("boss", False)])
def test_a_doubtful_line_is_asked_about_with_the_clock_stopped(reply, louder):
    party = doubting(lit(), Intent.LOUDER)
    assert party.type("Referee, mumble") == "Did you mean speak louder?"
    assert (party.view()["topic"], party.view()["clock_running"]) == ("did_you_mean", False)
    party.type(reply)
    assert (Settings.load().speech_volume > Settings().speech_volume) == louder
    assert party.view()["clock_running"] and holder(party) == ("Ben" if reply == "boss" else "Ana")


def test_a_request_put_another_way_ends_the_question():
    party = doubting(lit(), Intent.LOUDER)
    party.type("Referee, mumble", "Referee, score")
    assert party.view()["topic"] == "" and sum("Did you mean" in line for line in party.said) == 1


def test_a_command_that_asks_for_itself_is_not_asked_about_twice():
    assert doubting(lit(), Intent.QUIT).type("Referee, mumble") == "Save the game and stop?"


def test_a_doubtful_yes_is_asked_again_as_yes_or_no():
    party = lit()
    party.type("Referee, quit")
    party.table.interpreter.classifier = lambda: type(
        "Split", (), {"chances": lambda self, line: {(Intent.YES, None): 0.7, (Intent.NO, None): 0.3}}
    )()
    assert "yes or" in party.type("mumble") and not party.conversation.over


def test_an_unsure_hearing_changes_no_saved_setting():
    party = lit()
    assert "Did you mean" in party.hear("referee slower", sure=False)
    party.wait(10)
    assert Settings.load().speed == Settings().speed and party.view()["clock_running"]


def test_a_spoken_request_that_names_nobody_asks_before_it_changes_a_setting():
    party = Party()
    assert transcribed(party, "keep your voice down") == "Did you mean speak more quietly?"
    assert Settings.load().speech_volume == Settings().speech_volume


def test_when_lost_it_suggests_two_things_in_fresh_words():
    party = Party()
    said = [party.type("Referee, book me a flight to Rome") for _ in range(3)]
    assert len(set(said)) == 3 and all(line.count("Or:") == 1 for line in said)


def test_talk_and_thanks_get_no_sound():
    party = Party()
    sounds = len(party.effects)
    assert not transcribed(party, "has anybody seen the corkscrew") + party.type("who wants pudding", "thanks, ref")
    assert len(party.effects) == sounds and "table talk" in party.captions[-1]


def test_one_breath_adds_a_player_and_a_spoken_name_is_read_back():
    party = lit()
    party.type("Referee, add Priya")
    assert "Add Omar?" in transcribed(party, "referee can omar join in")
    party.type("yep")
    assert party.view()["players"] == ["Ana", "Ben", "Cy", "Priya", "Omar"]


def test_a_name_put_right_keeps_its_cards_and_its_time_and_survives_a_restart():
    party = lit(rules={"extra_time.Ana": "2"})
    party.type("Referee, I give up")
    party.wait(10)
    party.type("Referee, it's Anna, not Ana", "yes")
    party.conversation.close()
    for each in (party, Party.resumed()):
        assert cards(each) == {"Anna": 1, "Ben": 0, "Cy": 0} and each.narrator.log.extra_time("Anna") == 2


@pytest.mark.parametrize("game", ["atoz", "tock"])
def test_every_game_takes_a_new_name(game):
    party = Party.playing(game)
    party.type("Referee, change Ben to Benny", "yes")
    assert party.view()["players"] == ["Ana", "Benny", "Cy"] and '"Ben"' not in str(party.view()["board"]).replace(
        "'", '"'
    )


def test_the_score_can_be_asked_for_once_the_game_is_over():
    with closing(StagedEvening()) as evening:
        MOMENTS["game_over"](evening)
        evening.type("Referee, what were the final scores")
        assert any("Ben, 7 cards" in each.text for each in evening.outputs[-8:] if isinstance(each, Say))


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Referee, add Rosa", "Ana Ben Cy Rosa"),
        ("Referee, Ben isn't playing this time", "Ana Cy"),
        ("Referee, it's Anna, not Ana", "Anna Ben Cy"),
    ],
)
def test_the_players_can_change_before_a_rematch_and_are_read_back(line, players):
    with closing(StagedEvening()) as evening:
        MOMENTS["game_over"](evening)
        before = len(evening.outputs)
        evening.type(line)
        said = " ".join(each.text for each in evening.outputs[before:] if isinstance(each, Say))
        assert players.split()[-1] in said and "Rematch" not in said and not evening.table.phase.playing
        evening.type("yes")
        assert evening.table.phase.playing and evening.table.players == tuple(players.split())


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("actually Gran too", "Mum Dad Ellie Gran"),
        ("no wait, Dad's not playing", "Mum Ellie"),
        ("yessiree", "Mum Dad Ellie"),
    ],
)
def test_the_read_back_is_put_right_and_a_strange_word_is_no_name(line, players):
    party = Party()
    party.type("the bomb one, with Mum, Dad and Ellie", line)
    assert party.table.phase.set_up()["players"] == players.split()


def test_a_remark_about_the_last_word_is_not_a_second_go_at_it():
    party = lit()
    party.type("bottle", "bottle doesn't count")
    assert party.narrator.log.round.challenge and len(party.events("verdict")) == 1


def test_a_question_about_a_house_rule_does_not_change_it():
    party = lit()
    party.type("Referee, how long is the fuse?")
    assert not Settings.load().rules and "fuse" not in party.narrator.log.plan.rules


def test_a_challenge_among_five_takes_three_utterances_in_any_words():
    party = lit(players=("Ana", "Ben", "Cy", "Di", "Ed"))
    party.type("bottle")
    assert party.type("That's not a word!", "it's fine", "yeah, I'd allow it").count("stands") == 1
    assert len(party.events("verdict")) == 1


def test_players_with_no_names_are_asked_for_them():
    party = Party()
    party.type("the bomb one")
    assert "name" in party.type("me and my wife") and not party.table.phase.set_up()["players"]


@pytest.mark.parametrize(
    "line",
    ["well now, how about a bottle", "I said bottle", "er, bottle I guess", "table, no wait, bottle", "a bottle!"],
)
def test_a_typed_answer_is_found_in_its_sentence(line):
    party = lit()
    party.type(line)
    assert holder(party) == "Ben"


def test_a_short_question_under_the_fuse_is_no_answer():
    party = lit()
    assert "no cards" in party.type("who's winning?") and not party.events("verdict")


@pytest.mark.parametrize("line", ["nah actually keep going", "no! Poppy wants Z for zebra"])
def test_a_no_with_more_after_it_is_a_no(line):
    party = lit()
    party.type("Referee, quit", line)
    assert party.view()["clock_running"]


def test_the_house_rules_are_left_in_any_words():
    party = lit()
    party.type("Referee, house rules", "okay, let's get going")
    assert party.view()["clock_running"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("oh there's one deck somewhere", "Did you mean Real cards?"),
        ("the first one", "Did you mean Open?"),
        ("oh we've got a pack somewhere", "My board runs"),
        ("we've no cards, you read them", "Any computer players?"),
        ("No. Open, please.", "Any computer players?"),
    ],
)
def test_a_sentence_picks_a_button_by_its_phrase_and_suggests_one_by_a_word(line, said):
    party = Party()
    party.type("the marble game with Ana and Ben", "yes", "no")
    assert party.type(line).startswith(said)


def test_an_age_at_the_read_back_makes_only_that_player_a_child():
    party = Party()
    party.type("the bomb one, with Karen, Dave and Poppy", "Dave had two beers")
    party.type("it's Karen, Dave and Poppy, Poppy's only seven", "yes")
    assert party.table.phase.set_up()["children"] == ["Poppy"]


def test_an_open_question_is_put_again_to_somebody_who_has_missed_it():
    party = lit()
    party.type("Referee, remove Ben")
    assert "Remove Ben as a player" in party.type("Referee, book me a flight to Rome")
    party.type("no", "Referee, remove Ben", "who wants pudding")
    assert party.captions[-1].endswith("Ben leaves the game?")


def test_just_some_names_replace_the_list():
    party = Party()
    assert party.type("the bomb one, with Ana, Ben and Cy", "just Ana and Cy this time").endswith("Ana, Cy. Correct?")


def test_the_same_table_switches_game():
    party = lit()
    party.type("Referee, can we do the alphabet one instead", "sure", "we know how")
    assert (party.view()["game"], party.view()["players"]) == ("atoz", ["Ana", "Ben", "Cy"])


def test_easier_holds_for_this_game_only_and_can_be_for_one_player():
    party = lit()
    party.type("Referee, these are much too hard", "Referee, make it easier for Cy")
    assert (party.narrator.log.rules["level"], party.narrator.log.extra_time("Cy")) == ("easy", 1.5)
    assert not Settings.load().rules


@pytest.mark.parametrize(
    ("lines", "rule", "value"),
    [
        (["Referee, could we turn the clock off"], "clock", "off"),
        (["Referee, set the fuse to one minute", "yes"], "fuse", "60-60"),
        (["Referee, set the fuse", "half a minute", "a minute and a half"], "fuse", "30-90"),
        (["Referee, house rules", "Referee, no clock", "done"], "clock", "off"),
    ],
)
def test_a_house_rule_in_a_sentence(lines, rule, value):
    party = lit()
    party.type(*lines)
    assert party.narrator.log.rules[rule] == value


def test_a_question_about_one_rule_gets_that_rule():
    party = Party.playing("tock")
    assert "A King" in party.type("Referee, what does the King do?")
    party.tap("Explain one rule")
    assert "A Queen" in party.tap("Queen")


@pytest.mark.parametrize("game", ["bomb", "atoz", "tock"])
def test_every_spoken_command_has_a_button(game):
    menu = Party.playing(game).table.menu
    commands = [choice for choice in menu.choices if menu.is_command(choice) and choice.phrases]
    with_buttons = {choice.value.name for choice in commands if choice.listed}
    behind_a_button = ("set_rule", "rules for ")  # House rules, and Explain one rule
    missing = {choice.value.name for choice in commands if not choice.value.name.startswith(behind_a_button)}
    assert missing - with_buttons <= {"missed", "challenge"}  # late calls in A to Z, whose review waits for a switch


class SureOfNo:
    def chances(self, line):
        return {(Intent.NO, None): 1.0}


@pytest.mark.parametrize(("line", "taken"), [("sure, I don't care", False), ("yeah, no", True)])
def test_a_line_that_opens_with_a_yes_is_no_sure_no_unless_it_says_no(line, taken):
    party = lit()
    party.type("boxyz", "that is a word!")
    party.table.interpreter.classifier = SureOfNo
    assert ("Ben?" in party.type(line)) is taken


@pytest.mark.parametrize("line", ["pass", "Oh I don't know, pass"])
def test_whoever_tries_to_pass_the_bomb_with_no_word_is_told_the_price(line):
    party = lit()
    assert party.type(line) == "Give up, and take the card?"
    assert not party.narrator.log.round.exploded


def test_help_under_the_fuse_says_what_to_do():
    assert lit().type("What do I do?").startswith("Say any word")


def test_a_wish_for_teams_in_the_bomb_is_told_that_it_has_none():
    assert lit().type("Referee, can we play in teams?") == "This game has no teams."
