"""Who is a child, when that is said or taken back after the game has begun."""

from collections.abc import Sequence

from voice_host.host.children_rules import extra_times, gentler_rules
from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import listed
from voice_host.host.plan import OLDEST_CHILD
from voice_host.host.saving.journal import AdultNamed, ChildNamed, RuleChanged
from voice_host.host.spec import GameSpec
from voice_host.host.table.questions import ask_who, confirm, seconders
from voice_host.understanding.ages import ages_in


async def offer_to_go_gently(game: GameSpec, narrator: Narrator) -> None:
    table = narrator.table
    named = [name for name in table.request.values if name in narrator.players]
    names = named or [await ask_who(table, table.stage.line("who_is_a_child"), narrator.players) or ""]
    if all(names) and await confirm(table, table.stage.line("confirm_children", names=listed(names)), seconders(table)):
        go_gently(game, narrator, names)


async def offer_to_stop_going_gently(narrator: Narrator) -> None:
    """The rules for the whole table stay as they are."""
    table, stage, journal = narrator.table, narrator.table.stage, narrator.log.journal
    children, named = [name for name in narrator.players if name in journal.plan.children], table.request.values
    names = [name for name in children if name in named or not named]
    if not names:
        stage.say("no_such_child" if named else "no_children_here", names=listed(named))
        return
    if not named and len(names) > 1:
        names = [await ask_who(table, stage.line("who_is_an_adult"), children) or ""]
    if all(names) and await confirm(table, stage.line("confirm_adults", names=listed(names)), seconders(table, names)):
        for name in names:
            journal.record(AdultNamed(name))
        stage.say("adults_noted", names=listed(names))


def young_ones(narrator: Narrator, newcomers: Sequence[str]) -> list[str]:
    """Poppy, in "add Poppy, she's six"."""
    ages = ages_in(narrator.table.request.text, narrator.players)
    return [name for name in newcomers if name in narrator.players and ages.get(name, OLDEST_CHILD + 1) <= OLDEST_CHILD]


def go_gently(game: GameSpec, narrator: Narrator, names: Sequence[str]) -> None:
    """As set-up would have, with the children's rules that may change in mid-game and that the table has left alone."""
    journal, ages = narrator.log.journal, ages_in(narrator.table.request.text, narrator.players)
    for name in names:
        journal.record(ChildNamed(name, ages.get(name)))
    for key, value in (extra_times(journal.plan) | gentler_rules(game, journal.plan)).items():
        if key not in journal.plan.rules and game.rule_book.rule_for(key).mid_game:
            journal.record(RuleChanged(key, value))
    narrator.table.stage.say("children_noted", names=listed(names))
