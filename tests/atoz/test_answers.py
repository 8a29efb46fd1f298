"""Judging answers, and the review after the clock."""

import pytest

from tests.atoz.turns import all_but, covered_on, on_turn, own_category, turn, wait_for_buzzer
from tests.harness import Party
from voice_host.app.judge import JudgeQuery
from voice_host.errors import HostError
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.atoz.judge import judge
from voice_host.sound.names import Effect
from voice_host.words.allowed import allowed_answers

THREE = ("Ana", "Ben", "Cy")


@pytest.fixture
def mixed():
    return own_category("mixed", "The Godfather", "Brazil nut / Brazil", "nut", "101 Dalmatians", "gnu")


@pytest.fixture
def presidents():
    return own_category("leaders", "people: yes", "Abraham Lincoln / Lincoln", "John Adams / Adams")


def reviewing(*answers, **options):
    party = turn(**options)
    party.type(*answers)
    wait_for_buzzer(party)
    return party


@pytest.mark.parametrize(
    ("said", "letters"),
    [("the Godfather", "g"), ("Brazil nut", "b"), ("101 Dalmatians", "o"), ("gnu", "g"), ("gnu Brazil nut nut", "bgn")],
)
def test_an_answer_takes_the_initial_of_its_first_word(mixed, said, letters):
    party = turn(category=mixed)
    party.type(said)
    assert covered_on(party) == letters


def test_articles_can_count(mixed):
    party = turn(category=mixed, rules={"articles": "count"})
    party.hear("the godfather")
    assert covered_on(party) == "t"


@pytest.mark.parametrize(
    ("said", "rule", "letters"),
    [
        (["Abraham Lincoln", "John Adams", "Lincoln"], "as_spoken", "aj"),
        (["Lincoln"], "as_spoken", "l"),
        (["Adams", "Abraham Lincoln", "Lincoln"], "as_spoken", "al"),
        (["Abraham Lincoln"], "surname", "l"),
    ],
)
def test_a_person_scores_once_by_the_name_spoken(presidents, said, rule, letters):
    party = turn(category=presidents, rules={"names": rule})
    party.type(*said)
    assert covered_on(party) == letters


def test_the_clock_gets_tones_only_and_a_miss_costs_nothing():
    party = turn(covered=["p"])
    assert party.type("acorn", "tractor", "almond", "acorn", "pecan", "walnut") == ""
    dull, low = Effect.NO_CHANGE, Effect.UNKNOWN
    assert party.effects[1:] == [Effect.CHIME, low, dull, dull, dull, Effect.CHIME]
    assert [(e["verdict"], e["words"], e.get("reason")) for e in party.events("verdict")[:4]] == [
        ("accept", ["acorn"], None),
        ("refuse", [], "unknown"),
        ("accept", ["almond"], "no change"),
        ("refuse", [], "used"),
    ]
    assert wait_for_buzzer(party) == pytest.approx(15, abs=0.06)
    assert covered_on(party) == "apw"


def test_the_rulebook_dialogue():
    party = reviewing("acorn, walnut, almond, Brazil, peanut, kumquat")
    assert party.said[-3:] == ["Covered A, W, B, P.", "21 to go.", "I didn't know kumquat. Claim it?"]
    assert party.hear("yes") == "Kumquat. Any objection?"
    assert party.wait(2.9) == ""
    assert party.wait(0.2).startswith("Covered K. 20 to go.")


def test_at_most_five_unknown_answers_are_offered_and_only_those_that_would_matter():
    party = reviewing("acorn", "anvil, dog, dog, egg, fig, gnu, hat, igloo")
    assert party.said[-1] == "I didn't know dog, egg, fig, gnu or hat. Claim any?"
    assert party.hear("fig") == "Fig. Any objection?"
    assert party.type("no", "no").endswith("Claim dog, egg, gnu or hat?")
    assert party.hear("yes") == "Claim dog?"
    assert party.hear("no") == "Claim egg?"


@pytest.mark.parametrize(("votes", "covered"), [(["no", "yes"], "d"), (["no", "no"], "")])
def test_an_objection_goes_to_one_vote_a_side(votes, covered):
    party = reviewing("dog", teams=["Ana+Di+Ed", "Ben", "Cy"])
    party.hear("yes")
    assert party.hear("objection") == "Does dog count? Ben?"
    assert "2 to 1" in party.type(*votes)
    assert covered_on(party) == covered


def test_a_tie_among_four_sides_leaves_the_hosts_ruling():
    party = reviewing("acorn, dog", teams=[*THREE, "Di"])
    assert "Dog doesn't count" in party.type("yes", "I object", "yes", "no", "no")
    assert "Acorn stands" in party.type("Ben challenges", "yes")
    assert covered_on(party) == "a"
    assert on_turn(party) == "Ben"  # one challenge an answer


def test_two_sides_win_their_ties_by_turns():
    party = reviewing("acorn, dog")
    assert "Dog stands, and the next tie goes to Ben" in party.type("yes", "I object")
    party.type("no")
    party = Party.resumed()
    assert "Acorn is out, and the next tie goes to Ana" in party.type("I challenge", "acorn", "yes")
    assert covered_on(party) == "d"


def test_a_challenged_answer_is_thrown_out_and_a_second_one_takes_its_letter():
    party = reviewing("acorn walnut almond", teams=THREE)
    assert party.hear("i challenge") == "Which answer?"
    assert "W is open again" in party.type("walnut", "no", "no")
    assert "another answer for A" in party.type("I challenge", "no", "no")
    assert covered_on(party) == "a"


def test_a_challenge_under_the_clock_waits_for_the_buzzer():
    party = turn()
    party.hear("acorn")
    assert party.hear("i challenge") == ""
    assert party.wait(15.1).endswith("Does acorn count? Ana?")


def test_on_a_hand_claims_uncover_and_challenges_restore():
    party = reviewing("acorn, dog", face="hand", covered=["", "adz"])
    assert "Off comes D" in party.type("yes", "no")
    assert "Back on goes A" in party.type("no", "I challenge", "A", "no", "no")
    assert covered_on(party, 1) == "az"


def test_only_the_side_claims_and_only_opponents_object():
    party = reviewing("acorn, dog")
    assert party.view("Ana")["choices"] == ["Yes", "No", "You missed one"]
    assert party.view("Ben")["choices"] == ["I challenge"]
    party.tap("Yes", "Ana")
    assert (party.view("Ana")["choices"], party.view("Ben")["choices"]) == ([], ["I object", "No objection"])


def test_a_claim_can_win_the_game():
    party = reviewing("quark", covered=[all_but("q")])
    party.hear("yes")
    party.wait_for("winner", 20)
    assert party.winners == [["Ana"]]


def test_a_missed_answer_needs_a_logged_utterance_and_then_passes_with_no_vote():
    party = turn()
    party.hear("acorn")
    party.hear("wallet")
    wait_for_buzzer(party)
    party.hear("you missed one")
    assert party.hear("w a l n u t", Kind.ANSWER) == "Covered W. 23 to go."
    assert party.hear("you missed one") == "I heard no other answer before the buzzer."
    assert covered_on(party) == "aw"


def test_table_talk_supports_two_claims_at_most():
    party = turn()
    party.hear("acorn")
    for _ in range(5):
        party.hear("mumble", Kind.BABBLE)
    wait_for_buzzer(party)
    for nut in ("walnut", "pecan", "cashew"):
        party.type("you missed one", nut, "no objection")
    assert covered_on(party) == "apw"


def test_a_pass_that_the_buzzer_beat_does_not_end_the_next_turn():
    party = reviewing("acorn")
    assert party.type("referee pass").startswith("Ben, 30 seconds")
    assert on_turn(party) == "Ben"


def test_an_answer_that_was_voted_down_cannot_be_claimed_again():
    party = reviewing("acorn, almond, dog")
    party.type("I challenge", "no", "no", "you missed one")
    assert "Acorn is ruled out" in party.type("acorn")


@pytest.mark.parametrize(("reply", "remembered"), [("yes", {"nuts": ["dog"]}), ("no", {}), ("", {})])
def test_an_allowed_answer_is_remembered_only_on_a_yes(reply, remembered):
    party = reviewing("dog")
    assert party.type("yes", "no objection").endswith("Shall I remember dog?")
    party.type(reply)
    party.wait(9)
    assert allowed_answers() == remembered
    party.type("dog")
    assert covered_on(party, 1) == ("d" if remembered else "")


def test_forget_that_word():
    party = reviewing("dog")
    party.type("yes", "no", "yes")
    party.wait(4)
    assert "I've forgotten dog" in party.hear("referee forget that word")
    party.type("dog")
    assert (covered_on(party, 1), allowed_answers()) == ("", {"nuts": []})
    assert "haven't learned" in party.hear("referee forget that word")


def test_talk_and_an_echo_get_no_tone():
    party = turn()
    party.hear("acorn")
    party.hear("acorn")
    party.hear("come on", Kind.TALK)
    party.hear("Ben")
    party.type("hurry up", "um")
    assert party.effects == [Effect.START, Effect.CHIME]
    assert [event["verdict"] for event in party.events("verdict")] == ["accept", *["ignore"] * 5]


def test_a_near_miss_is_put_to_the_player_after_the_clock():
    party = turn()
    party.feed(Heard(Kind.WRONG, "pick on", 0, 0, runners_up=("pecan",)))
    assert (party.events("verdict")[-1]["verdict"], covered_on(party)) == ("unsure", "")
    assert party.wait(15.1).endswith("Did you say pecan?")
    party.hear("yes")
    assert "remember" not in party.wait(3.1)
    assert covered_on(party) == "p"


def test_the_judge_rule_reaches_the_ears():
    assert turn(rules={"judge": "kind"}).table.expectation.leniency == "kind"


def test_an_answer_is_not_named_unless_the_host_is_sure_of_it():
    party = turn()
    party.hear("acorn", sure=False)
    assert party.view()["board"]["turn"]["answers"] == [{"text": "", "letter": "A", "result": "changed"}]
    assert "acorn" not in party.type("referee why", "referee pass", "I challenge").lower()


@pytest.mark.parametrize(("family", "covered"), [("off", "s"), ("on", "")])
def test_swear_words_are_never_said_or_shown(family, covered):
    party = turn(category=own_category("oaths", "shit", "drat"), rules={"family": family})
    party.type("shit", "referee why")
    shown = str(party.view())
    party.type("referee pass", "I challenge")
    assert covered_on(party) == covered
    assert "shit" not in f"{shown} {party.outputs}".lower()


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ({"text": "Acorn walnut, almond dog Brazil nut walnut"}, ["acorn", "walnut", "almond", "brazil nut"]),
        (
            {"category": "Mixed", "text": "the godfather, 101 dalmatians"},
            ["godfather", "one hundred and one dalmatians"],
        ),
        ({"category": "mixed", "text": "the godfather", "rules": {"articles": "count"}}, ["the godfather"]),
        ({"text": "dog"}, {"verdict": "refuse", "reason": "unknown"}),
        ({"text": "acorns", "used": ["acorn"]}, {"verdict": "refuse", "reason": "used"}),
        ({"text": "oh no"}, {"verdict": "ignore"}),
        ({"text": "Referee, pass"}, {"verdict": "ignore"}),
    ],
)
def test_judge(mixed, question, reply):
    expected = {"verdict": "accept", "words": reply} if isinstance(reply, list) else reply
    assert judge(JudgeQuery({"game": "atoz", "category": "nuts", **question}, None)) == expected


def test_judge_refuses_an_unknown_category():
    with pytest.raises(HostError, match="no such category"):
        judge(JudgeQuery({"game": "atoz", "category": "no such", "text": "acorn"}, None))


@pytest.mark.parametrize("line", ["okay I'm done", "finished", "I'll stop there"])
def test_a_side_that_is_out_of_answers_ends_its_turn(line):
    party = turn()
    assert "Covered A" in party.type("almond", line)


@pytest.mark.parametrize("line", ["done?", "I'm not done", "the potatoes are done"])
def test_other_talk_of_being_done_ends_nothing(line):
    party = turn()
    party.type("almond", line, "pecan")
    assert covered_on(party) == "ap"


def test_a_list_that_opens_with_the_host_s_name_is_still_answers():
    party = turn()
    party.type("referee, almond, pecan, cashew")
    assert covered_on(party) == "acp"


def test_an_oath_is_no_answer():
    party = turn(category=own_category("rome", "Julius Caesar", "god"))
    party.type("Oh god. Julius Caesar")
    assert covered_on(party) == "j"
    party.type("god")
    assert covered_on(party) == "gj"


def test_an_unlisted_answer_in_the_claim_itself_need_not_be_said_again():
    party = turn()
    party.type("zorbnut")
    wait_for_buzzer(party)
    assert party.type("no", "you missed zorbnut") == "Zorbnut. Any objection?"
    party.wait(4)
    assert covered_on(party) == "z"


def test_saying_which_letter_was_meant_offers_to_take_a_chip_back():
    party = turn("chip")
    party.type("B for ball")
    assert party.type("No, I said D, not B") == "Undo B, on Ana's board?"
