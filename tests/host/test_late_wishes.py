"""What set-up would have taken, said only during a game or after it."""

from tests.bomb.rounds import lit
from tests.harness import Party
from voice_host.host.evening import host_evening
from voice_host.host.setup.known_table import last_table
from voice_host.host.setup.plans import checked_plan


def won_by_ben():
    party = Party(lambda table: host_evening(table, checked_plan("bomb", ("Ana", "Ben"), {"clock": "off"})))
    party.type("Referee, give up", "go on", "Referee, end the game now", "yes")
    assert party.winners == [["Ben"]]
    return party


def test_a_child_who_is_named_in_a_game_gets_more_time_and_is_remembered():
    party = lit()
    assert party.type("Referee, Cy is only six").startswith("Treat Cy as a child")
    assert party.narrator.log.slowdown("Cy") == 1
    party.type("yes")
    assert party.narrator.log.slowdown("Cy") > 1
    assert party.narrator.log.plan.ages == last_table().ages == Party.resumed().narrator.log.plan.ages == {"Cy": 6}


def test_a_rule_that_the_table_chose_outlasts_the_naming_of_a_child():
    party = lit(rules={"level": "hard"})
    party.type("Referee, Cy is only six", "yes")
    assert party.narrator.log.plan.children == ("Cy",) and party.narrator.log.rules["level"] == "hard"


def test_a_newcomer_is_a_child_only_if_young_enough():
    party = lit()
    party.type("Referee, add Poppy, she's six", "Referee, add Priya, she's forty")
    assert {"Poppy", "Priya"} <= set(party.narrator.players) and party.narrator.log.plan.ages == {"Poppy": 6}


def test_a_child_whose_name_is_put_right_is_still_a_child_next_time():
    party = lit(children=("Cy",))
    party.type("Referee, it's Simon, not Cy", "yes")
    assert last_table().children == ("Simon",)


def test_the_rematch_can_be_harder():
    party = won_by_ben()
    assert party.type("again but harder").startswith("Hard cards")
    party.type("yes")
    assert party.table.phase.playing and party.narrator.log.rules["level"] == "hard"


def test_the_score_of_a_finished_game_names_the_winner():
    said = won_by_ben().type("Referee, who won?")
    assert said.startswith("Ben won.") and "lead" not in said


def test_another_game_at_the_read_back_is_acknowledged():
    assert "A to Z it is." in Party().type("the bomb", "Ana and Ben", "actually, A to Z")


def test_one_rule_is_explained_before_the_start():
    party = Party()
    party.type("the bomb", "Ana and Ben", "yes", "no", "Ana", "no")
    assert party.type("Referee, what about sudden death?").startswith("After thirteen cards")
    assert party.type("Referee, are names allowed?").startswith("Names of people")
    assert party.type("rules").startswith("I give you some letters")


def test_the_players_are_read_back_if_the_next_game_is_picked_with_news_of_one():
    party = won_by_ben()
    assert "Ana and Ben" in party.type("Let's try A to Z. Ben has to walk the dog but Sue is taking his spot")
    assert not party.table.phase.playing


def test_a_child_can_be_named_by_buttons():
    party = lit()
    for label in ("Name a child", "Ben", "Yes"):
        party.tap(label)
    assert party.narrator.log.plan.children == ("Ben",)
