"""A child who is named as one only after the game has begun."""

from collections.abc import Sequence

from voice_host.host.children_rules import extra_times, gentler_rules
from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import listed
from voice_host.host.plan import OLDEST_CHILD
from voice_host.host.saving.journal import ChildNamed, RuleChanged
from voice_host.host.spec import GameSpec
from voice_host.host.table.questions import ask_who, confirm, seconders
from voice_host.understanding.names import ages_in


async def offer_to_go_gently(game: GameSpec, narrator: Narrator) -> None:
    table = narrator.table
    named = [name for name in table.request.values if name in narrator.players]
    names = named or [await ask_who(table, table.stage.line("who_is_a_child"), narrator.players) or ""]
    if all(names) and await confirm(table, table.stage.line("confirm_children", names=listed(names)), seconders(table)):
        go_gently(game, narrator, names)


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
