"""What the table has said so far in set-up, in whatever order it came."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from voice_host.host.plan import OLDEST_CHILD, Plan
from voice_host.host.table.phase import ShownSetUp
from voice_host.understanding.ages import ADULT_AGE
from voice_host.understanding.setup import SetupAnswers
from voice_host.understanding.sides import Sides


@dataclass
class Draft:
    """None means that the table has yet to say."""

    game: str | None = None
    described: str | None = None  # the one game that the host last told of
    players: list[str] = field(default_factory=list)
    refused: tuple[str, ...] = ()  # the names that were last given up on
    all_named: bool = False
    agreed: bool = False  # the names have been read back
    known: bool = False  # the names are those of the last game
    children: list[str] | None = None
    ages: dict[str, int] = field(default_factory=dict)
    lesson: bool | None = None
    rounds: int | None = None
    sides: Sides | None = None  # () for teams of any kind
    sides_arranged: Sides | None = None  # those that the plan in hand has
    rules: dict[str, str] = field(default_factory=dict)  # from the command line, and then as chosen

    def take(self, answers: SetupAnswers) -> None:
        """All but new names and the game, which have to be checked."""
        present = [name for name in self.players if name not in answers.absent]
        self.players[:], self.agreed = present, self.agreed and present == self.players
        if answers.children == ():
            self.children = []
        self.add_children(answers.children or (), answers.ages)
        self.all_named |= answers.done and bool(self.players)
        if answers.no_lesson or answers.wants_lesson:
            self.lesson = not answers.no_lesson
        if answers.quick:
            self.rules["length"], self.rounds = "quick", answers.rounds
        elif answers.full:
            self.rules.pop("length", None)
        if answers.no_clock:
            self.rules["clock"] = "off"
        if answers.sides is not None:
            self.sides = answers.sides

    def add_children(self, names: Iterable[str], ages: Mapping[str, int]) -> None:
        """Anybody young enough is a child, whether or not they were called one."""
        self.ages |= ages
        young = {*names, *(name for name, age in ages.items() if age <= OLDEST_CHILD), *(self.children or ())}
        if young:
            self.children = [name for name in self.players if name in young and self.ages.get(name, 0) < ADULT_AGE]

    def remove_children(self, names: Collection[str]) -> None:
        self.children = [name for name in self.children or () if name not in names]
        self.ages = {name: age for name, age in self.ages.items() if name not in names}

    def rename(self, wrong: str, right: str) -> None:
        self.players[self.players.index(wrong)] = right
        self.children = self.children and [right if name == wrong else name for name in self.children]
        self.sides = self.sides and tuple(
            tuple(right if name == wrong else name for name in side) if isinstance(side, tuple) else side
            for side in self.sides
        )
        self.ages = {right if name == wrong else name: age for name, age in self.ages.items()}

    def recall(self, last: Plan) -> None:
        self.players[:], self.children, self.ages = last.players, list(last.children), dict(last.ages)
        self.known = self.all_named = True

    def forget_players(self) -> None:
        """An age that has just been given still holds, should its name come back."""
        self.refused, self.children, self.ages = tuple(self.players), None, {} if self.known else self.ages
        self.players.clear()
        self.known = self.all_named = self.agreed = False

    def start_the_names_again(self) -> None:
        self.forget_players()
        self.refused = ()

    def plan(self) -> Plan:
        children = tuple(name for name in self.players if name in (self.children or ()))
        ages = {name: age for name, age in self.ages.items() if name in children}
        return Plan(self.game or "", tuple(self.players), children, dict(self.rules), ages=ages)

    def shown(self) -> ShownSetUp:
        plan = self.plan()
        return ShownSetUp(
            game=self.game, players=list(plan.players), children=list(plan.children), ages=plan.ages, rules=plan.rules
        )
