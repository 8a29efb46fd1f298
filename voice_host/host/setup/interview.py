"""Puts set-up's questions so that any of them can be answered with something else: a game, a name, a correction."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from voice_host.errors import HostError
from voice_host.host.games import GAMES
from voice_host.host.house_rules import RuleBook
from voice_host.host.phrasebook import Phrasebook, listed
from voice_host.host.plan import checked_names
from voice_host.host.setup.choosing import about_command, game_choices, settled_game
from voice_host.host.setup.draft import Draft
from voice_host.host.table import Choice, Command, Intent, Prompt, Reply, Table
from voice_host.host.table.names import Roll
from voice_host.host.table.questions import PATIENCE_S, ask_who, choice, meaning
from voice_host.host.teams import NAMED_SIDES, in_words
from voice_host.understanding import Certainty, Interpretation
from voice_host.understanding.ages import ages_in, children_in
from voice_host.understanding.choices import ANY_GAME
from voice_host.understanding.names import is_known_name, mentions, new_names_in
from voice_host.understanding.setup import SetupAnswers, setup_answers_in
from voice_host.understanding.sides import Group, members, names_in, sides_in
from voice_host.words.resemblance import most_alike

Meaning = TypeVar("Meaning")


class Interview:
    def __init__(self, table: Table, draft: Draft) -> None:
        self.table, self.draft = table, draft
        self.roll = Roll(table, draft.players)
        self._amended = False

    async def ask(
        self, prompt: Prompt[Meaning], said: str | None = None, timeout_s: float | None = None
    ) -> Reply[Meaning] | None:
        """Say the question, or `said`. None means silence, or that some other answer has changed the draft."""
        table, self._amended = self.table, False
        taken = {*prompt.parses, *(choice.intent for choice in prompt.choices)}
        others = tuple(choice for choice in self._amendments() if choice.intent not in taken)
        prompt = replace(prompt, choices=(*prompt.choices, *others), people=tuple(self.draft.players))
        table.stage.say_text(prompt.question if said is None else said)
        reply = await table.listen(prompt, timeout_s=timeout_s, until=lambda: self._amended)
        if reply and reply.intent is not Intent.TALK:
            table.stage.hush()
        return reply

    async def amend(self, reply: Reply[object]) -> None:
        """Take in whatever the line settles."""
        draft, before = self.draft, list(self.draft.players)
        answers = setup_answers_in(reply.text, draft.players)
        match reply.intent:
            case Intent.PLAY:
                if draft.game and reply.values[0] not in (draft.game, ANY_GAME):
                    self.table.stage.say("game_changed", game=GAMES[reply.values[0]].title)
                self.choose(reply.values[0])
                if answers.names and (len(answers.names) > 1 or answers.introduced):
                    self.name_all(answers.names)
            case Intent.ADD_PLAYER:
                if answers.game and not draft.game:
                    self.choose(answers.game)
                added = await self.roll.take(replace(reply, values=answers.names if answers.game else reply.values))
                draft.all_named = len(added) > 1 or (draft.all_named and bool(added or reply.values))
            case Intent.REMOVE_PLAYER:
                draft.players[:] = [name for name in draft.players if name not in reply.values]
                if not reply.values:
                    self.table.stage.say("say_who_is_out")
            case Intent.RENAME:
                await self._rename(reply)
            case Intent.CHILDREN:
                newcomers = new_names_in(reply.text, draft.players)
                self.roll.add(filter(is_known_name, newcomers) if reply.spoken else newcomers)
                draft.add_children(
                    reply.values or children_in(reply.text, draft.players), ages_in(reply.text, draft.players)
                )
            case Intent.ADULT:
                if adults := reply.values or await self._who_is_no_child(answers):
                    draft.remove_children(adults)
                    self.table.stage.say("adults_noted", names=listed(adults))
                answers = SetupAnswers()
        self._take(answers)
        draft.agreed &= draft.players == before
        self.table.stage.redraw()

    def wishes(self) -> list[Choice[Command]]:
        """No clock, a short game, a lesson, and sides. They are open all through set-up, even in the lesson."""

        async def take(rule: str, answers: SetupAnswers) -> None:
            said = setup_answers_in(self.table.request.text)
            self.draft.rules.pop(rule, None)
            self._take(replace(answers, rounds=said.rounds))
            if said.game and not self.draft.game:  # "the bomb one, just a couple of rounds"
                await self.amend(replace(self.table.request, intent=Intent.PLAY, values=(said.game,)))
                self._amended = True
            elif self.table.stage.book.opens(self.table.request.text, "yes_and"):
                self.table.hear_again(self.table.request, "yes")
            elif said.done and self.draft.players and not self.draft.all_named:
                self.table.hear_again(self.table.request, "done")

        actions: dict[Intent, Callable[[], Awaitable[None]]] = {
            Intent.NO_CLOCK: partial(take, "clock", SetupAnswers(no_clock=True)),
            Intent.LAST_ROUND: partial(take, "length", SetupAnswers(quick=True)),
            Intent.LESSON: self._promise_a_lesson,
        }
        spots = {Intent.LAST_ROUND: _wants_a_short_game}
        wishes = [
            Choice(Command(intent, run), intent, listed=False, intent=intent, spots=spots.get(intent))
            for intent, run in actions.items()
        ]
        return [
            *wishes,
            Choice(
                Command(NAMED_SIDES, self._take_sides, freezes=False), "", listed=False, spots=self._wants_other_teams
            ),
        ]

    async def _promise_a_lesson(self) -> None:
        if not self.table.phase.narrator:  # or else this is it
            self.draft.lesson = True
            self.table.stage.say("lesson_later")

    async def _take_sides(self) -> None:
        """The line may also name the game, and be the first that is heard of the players."""
        draft, answers = self.draft, setup_answers_in(self.table.request.text, self.draft.players)
        if answers.game and answers.game != draft.game:
            self.choose(answers.game)
        sides = answers.sides or ()
        named, is_everybody = names_in(sides), not any(isinstance(side, Group) for side in sides)
        if not draft.players or (sides and is_everybody and not set(named) <= set(draft.players)):
            self.name_all(answers.names)
            draft.all_named &= is_everybody or len(answers.names) > len(named)
        self._take(answers)
        if not sides:  # "the teams are wrong"
            draft.sides = (Group.UNKNOWN, Group.UNKNOWN)
        self.table.stage.say_text(self._teams() or self.table.stage.line("sides_noted"))
        self._amended = True

    def _teams(self) -> str:
        """Empty until they are known."""
        draft = self.draft
        teams = members(draft.sides, draft.players, draft.children or ()) if draft.sides and draft.agreed else None
        return self.table.stage.line("teams_noted", teams=in_words(self.table, teams)) if teams else ""

    def _wants_other_teams(self, line: Interpretation) -> bool:
        is_a_wish = (
            line.intent in (Intent.HOUSE_RULES, Intent.UNKNOWN, Intent.NEW_GAME) and self.draft.sides is not None
        )
        is_a_wish &= self.table.stage.book.finds(line.text, "wrong_teams")
        return is_a_wish or bool(sides_in(line.text, self.draft.players))

    def _take(self, answers: SetupAnswers) -> None:
        before, shared = dict(self.draft.rules), RuleBook(Phrasebook("common"), {})
        self.draft.take(answers)
        if answers.rounds and self.draft.game and GAMES[self.draft.game].has_rounds:
            before["length"] = self.draft.rules["length"]
            self.table.stage.say("rounds_noted", rounds=answers.rounds)
        for key, value in self.draft.rules.items():
            if value != before.get(key) and key in shared.rules:  # a game tells of its own
                self.table.stage.say("rule_set", rule=shared.describe(key, value))

    def choose(self, game: str) -> None:
        self.draft.game = settled_game(self.table, game)
        self.table.stage.book = Phrasebook(self.draft.game)

    def name_all(self, names: tuple[str, ...]) -> None:
        """These are the players now, and a child among them stays one."""
        self.draft.players.clear()
        self.roll.add(names)
        if self.draft.known and not set(names) & set(self.draft.children or ()):
            self.draft.children = None
        self.draft.known, self.draft.agreed, self.draft.all_named = False, False, len(names) > 1

    async def _who_is_no_child(self, answers: SetupAnswers) -> tuple[str, ...]:
        children = tuple(self.draft.children or ())
        if len(children) < 2 or answers.children == ():
            return children
        name = await ask_who(self.table, self.table.stage.line("who_is_an_adult"), children)
        return (name,) if name else ()

    async def _rename(self, reply: Reply[object]) -> None:
        """The wrong name may be heard differently each time, or may have gone at the "no" that came first."""
        players = self.draft.players
        everybody = mentions(reply.text, players)
        named, others = ([each.name for each in everybody if each.is_player is known] for known in (True, False))
        alike = (most_alike(name, players) for name in (reply.replaces, *others, *reply.values) if name)
        wrong = reply.replaces if reply.replaces in players else next(filter(None, [*named, *alike]), None)
        if not wrong and len({*others}) > 1 and len(players) > 1 and not self.roll.was_just_refused(reply.replaces):
            wrong = await ask_who(self.table, self.table.stage.line("whose_name"), players)
        elif not wrong and players:
            wrong = players[-1]
        if self.roll.was_just_refused(reply.replaces):
            await self.roll.take(replace(reply, intent=Intent.ADD_PLAYER, text=" and ".join(reply.values)))
        elif wrong and not reply.values:
            await self._ask_for_the_right_name(wrong)
        elif wrong:
            try:
                right = checked_names([*(name for name in players if name != wrong), reply.values[0]])[-1]
            except HostError as error:
                self.table.stage.say_text(str(error))
            else:
                self.draft.rename(wrong, right)
                self.table.stage.say("name_corrected", name=right)

    async def _ask_for_the_right_name(self, wrong: str) -> None:
        """It takes the wrong one's seat. The table may also have meant that nobody does."""
        table, players = self.table, self.draft.players
        seat, count = players.index(wrong), len(players)
        players.remove(wrong)
        await self.roll.miss(wrong)
        nobody = [choice(table, "done"), choice(table, "nobody", listed=False, intent=Intent.REMOVE_PLAYER)]
        prompt = self.roll.prompt(table.stage.line("name_again"), *nobody)
        while len(players) < count and (reply := await table.listen(prompt, timeout_s=2 * PATIENCE_S)):
            if reply.value in ("done", "nobody", "wrong_name"):
                break
            await self.roll.take(reply)
        players[seat:] = [*players[count - 1 :], *players[seat : count - 1]]

    def _amendments(self) -> list[Choice[Command]]:
        amend = Command("amend", self._amend_on_request, freezes=False)
        rules_later = Command("rules_later", self._put_off_house_rules)
        intents = [Intent.ADD_PLAYER]
        if self.draft.players:
            intents += [Intent.REMOVE_PLAYER, Intent.RENAME, Intent.CHILDREN]
        if self.draft.children:
            intents.append(Intent.ADULT)
        read_out = [Choice(Command("players", self._read_out), "", listed=False, intent=Intent.PLAYERS)]
        return [
            *(read_out if self.draft.agreed else ()),
            *(meaning(amend, choice) for choice in game_choices(self.table, asked=False)),
            *(Choice(amend, intent, listed=False, intent=intent) for intent in intents),
            Choice(rules_later, Intent.HOUSE_RULES, listed=False, intent=Intent.HOUSE_RULES),
            about_command(self.table, self.draft),
        ]

    def about_children(self) -> list[Choice[Command]]:
        """For just after the host has said whom it will go gently with."""
        return [choice for choice in self._amendments() if choice.intent in (Intent.CHILDREN, Intent.ADULT)]

    async def _read_out(self) -> None:
        players = self.draft.players
        names = self.table.stage.line("players_so_far" if len(players) > 1 else "alone", names=listed(players))
        self.table.stage.say_text(self._teams() or names)

    async def _put_off_house_rules(self) -> None:
        self.table.stage.say("rules_later")

    async def _amend_on_request(self) -> None:
        await self.amend(self.table.request)
        self._amended = True


def _wants_a_short_game(line: Interpretation) -> bool:
    """Before a game, "keep it short" is more likely about that than about the host's talk."""
    book = Phrasebook("common")
    is_for_the_host = line.addressed or book.finds(line.text, "a_quick_one")
    is_unclear = is_for_the_host and line.certainty is not Certainty.SURE and not book.opens(line.text, "asking_if")
    return (is_unclear or line.intent in (Intent.LAST_ROUND, Intent.SHORTER)) and setup_answers_in(line.text).quick
