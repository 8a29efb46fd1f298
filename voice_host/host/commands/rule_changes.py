"""Changing house rules in the middle of a game: by name, or just to make it easier or harder."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from voice_host.host.commands import rule_talk
from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.saving.journal import RuleChanged
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Command, Intent
from voice_host.host.table.phase import Hosted
from voice_host.host.table.questions import command, meaning
from voice_host.understanding.names import players_in

STEPS = {Intent.EASIER: -1, Intent.HARDER: 1}


def one_step(game: GameSpec, hosted: Hosted, line: str, step: int) -> list[tuple[str, str]]:
    """The rules that are one rung along each of the game's ladders, or only along those of a player whom it names."""
    book, named = game.rule_book, players_in(line, hosted.players) if game.timed else ()
    changes = []
    for name, ladder in Phrasebook(game.id).section("difficulty").items():
        if book.rules[name].per_player != bool(named) or name in hosted.idle_rules():
            continue
        for key in [f"{name}.{player}" for player in named] or [name]:
            now = hosted.log.plan.rules.get(key, book.rules[name].default)
            if now in ladder and 0 <= (rung := ladder.index(now) + step) < len(ladder):
                changes.append((key, ladder[rung]))
    return changes


class RuleCommands:
    def __init__(self, game: GameSpec, narrator: Narrator, offer_last_round: Callable[[], Awaitable[None]]) -> None:
        self._game, self._narrator, self._offer_last_round = game, narrator, offer_last_round
        self._table, self._stage, self._log = narrator.table, narrator.table.stage, narrator.log
        self._built_for: object = None
        self._built: tuple[Choice[Command], ...] = ()

    def __call__(self) -> tuple[Choice[Command], ...]:
        """There are many, and they are wanted at every question."""
        if (now := (self._log.plan, self._narrator.players)) != self._built_for:
            self._built_for, self._built = now, tuple(self._choices())
        return self._built

    def _choices(self) -> Iterator[Choice[Command]]:
        yield command(self._table, "house_rules", self._talk_them_over)
        for intent, step in STEPS.items():
            yield command(self._table, intent, partial(self._step, step), rare=True)
        no_clock = rule_talk.no_clock(self._game)
        yield meaning(Command("set_rule", partial(self._set, *no_clock.value)), no_clock)
        ladders = self._stage.book.section("difficulty")
        for setting in self._game.rule_book.choices(self._narrator.players):
            key, value = setting.value
            change = Command("set_rule", partial(self._set, key, value), heard_under_clock=False)
            intent = self._direction(key, value, ladders.get(key.partition(".")[0], []))
            yield Choice(
                change,
                setting.label,
                setting.phrases,
                prefixed=True,
                listed=False,
                intent=intent,
                slot=setting.label,
                saved=True,
            )

    def _value(self, key: str) -> str:
        return self._log.plan.rules.get(key, self._game.rule_book.rule_for(key).default)

    def _direction(self, key: str, value: str, ladder: list[str]) -> Intent:
        if value not in ladder or (now := self._value(key)) not in ladder or now == value:
            return Intent.HOUSE_RULES
        return Intent.EASIER if ladder.index(value) < ladder.index(now) else Intent.HARDER

    async def _step(self, step: int) -> None:
        """It holds for this game and its rematches, and is not remembered."""
        book, changes = self._game.rule_book, one_step(self._game, self._narrator, self._table.request.text, step)
        for key, value in changes:
            self._log.journal.record(RuleChanged(key, value))
        told = ". ".join(book.describe(*change) for change in changes)
        self._stage.say("difficulty_set" if changes else "at_the_limit", rules=told)

    async def _talk_them_over(self) -> None:
        table, game, players = self._table, self._game, self._narrator.players
        self._stage.say_text(rule_talk.summary(table, game, players, self._log.plan.rules))
        tapped = not table.request.spoken
        while change := await rule_talk.next_change(table, game, players, self._log.plan.rules, tapped=tapped):
            await self._apply(*change)
            if change == rule_talk.QUICK_GAME:
                return

    async def _set(self, key: str, value: str) -> None:
        if (
            settled := await rule_talk.settle(self._table, self._game, key, value, self._table.request.text)
        ) is not None:
            await self._apply(key, settled)

    async def _apply(self, key: str, value: str) -> None:
        if (key, value) == rule_talk.QUICK_GAME:
            await self._offer_last_round()
            return
        rule = self._game.rule_book.rule_for(key)
        if not rule.mid_game:
            self._stage.say("from_next_game")
            return
        self._log.journal.record(RuleChanged(key, value))
        if rule.next_turn:
            self._stage.say("from_next_turn")
