"""All that the rest of the program knows of one game."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rich.console import RenderableType

from voice_host.errors import HostError
from voice_host.host.house_rules import Checker, RuleBook
from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import Plan
from voice_host.host.query import Query
from voice_host.host.saving.journal import Journal
from voice_host.host.table import Table
from voice_host.host.teams import TeamPlay


@dataclass(frozen=True)
class FreeFormRule:
    """A house rule with too many values to list. Its spoken form is filed under "ask"."""

    check: Checker
    ask: Callable[[Table], Awaitable[str | None]]


@dataclass(frozen=True)
class GameSpec:
    id: str  # also names its file in lexicon/phrases/
    narrator: Callable[[Table, Journal], Narrator]
    outcome_types: tuple[type, ...]  # saved by class and field name, so those can never change
    judge: Callable[[Query], Mapping[str, object]]
    draw: Callable[..., RenderableType]  # the terminal's board, from the narrator's view
    page: Path  # a folder with game.js and game.css
    fewest_players: int = 2
    most_players: int = 12
    timed: bool = True  # unless the house rule `clock` is off
    free_form_rules: Mapping[str, FreeFormRule] = field(default_factory=dict)
    children_rules: Mapping[str, str] = field(default_factory=dict)  # besides kind judging, family words and extra time
    young_children_rules: Mapping[str, str] = field(default_factory=dict)  # for a child known to be under eight
    minutes: Callable[[Plan], float] | None = None  # how long a typical game takes
    check_plan: Callable[[Plan], None] | None = None  # raises HostError
    set_up: Callable[[Table, Plan], Awaitable[Plan]] | None = None  # its own questions, in set-up by voice
    has_rounds: bool = True  # so a table may say how many
    teams: TeamPlay | None = None
    needs_set_up: bool = False  # even a known table is asked those before its first such game

    @property
    def title(self) -> str:
        return Phrasebook(self.id).text("title")

    @cached_property
    def rule_book(self) -> RuleBook:
        return RuleBook(Phrasebook(self.id), {name: rule.check for name, rule in self.free_form_rules.items()})

    def allows(self, plan: Plan) -> bool:
        try:
            self.check(plan)
        except HostError:
            return False
        return True

    def check(self, plan: Plan) -> None:
        """Raise HostError if this game cannot be played as planned."""
        if self.check_plan:
            self.check_plan(plan)
        if not self.fewest_players <= len(plan.players) <= self.most_players:
            raise HostError(
                f"{self.title} needs at least {self.fewest_players} players and at most {self.most_players}, "
                f"not {len(plan.players)}. Name them like this: Ana,Ben,Cy."
            )
