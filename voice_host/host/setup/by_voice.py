"""Setting a game up as a conversation: the host asks only for what it has not been told."""

from contextlib import AbstractContextManager
from dataclasses import replace

from voice_host.errors import HostError
from voice_host.host.commands import rule_talk
from voice_host.host.commands.enrolling import enrol_newcomers
from voice_host.host.commands.explaining import rules_asked_for
from voice_host.host.games import GAMES
from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan, comparable
from voice_host.host.saving import saves
from voice_host.host.saving.journal import Journal
from voice_host.host.setup import known_table, people
from voice_host.host.setup.choosing import THAT_GAME, game_choices, that_game
from voice_host.host.setup.draft import Draft
from voice_host.host.setup.interview import Interview
from voice_host.host.setup.plans import checked_plan, with_standing_rules
from voice_host.host.setup.resuming import last_unfinished
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind, Table
from voice_host.host.table.questions import PATIENCE_S, choice, meaning
from voice_host.host.teams import in_teams
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.names import is_list_of_names, mentions
from voice_host.understanding.setup import opens_with_no
from voice_host.understanding.sides import Sides
from voice_host.understanding.vocabulary import is_negated


async def set_up(table: Table, draft: Draft) -> Plan | Narrator:
    """A new game's plan, or the narrator of a saved game to go on with."""
    interview, last, unhurried = Interview(table, draft), known_table.last_table(), False
    if draft.game:
        interview.choose(draft.game)
    with _setting_up(interview):
        while True:
            if not draft.game:
                if saved := await _ask_game(interview):
                    return saved
                continue
            game = GAMES[draft.game]
            if last and not draft.players and game.fewest_players <= len(last.players) <= game.most_players:
                draft.recall(last)
            last = None
            if draft.all_named:
                people.check_numbers(interview, game)
            if not draft.all_named:
                await people.ask_names(interview, game)
            elif not draft.agreed:
                unhurried = await people.read_back(interview, new_game=not known_table.has_played(draft.plan()))
            elif draft.children is None:
                await people.ask_children(interview)
            else:
                try:
                    if plan := await _finish(interview, game, at_once=draft.known and not unhurried):
                        return _as_wished(plan, draft)
                except HostError as error:
                    table.stage.say_text(str(error))
                    draft.forget_players()


async def go_on_to(table: Table, plan: Plan, lesson: bool | None, sides: Sides | None) -> Plan | Draft:
    """The same table's next game starts at once, but for a lesson. A draft means that more has to be asked."""
    game, draft = GAMES[plan.game], Draft(plan.game, lesson=lesson, rounds=plan.rounds, sides=sides)
    if not game.allows(plan):
        return draft
    draft.recall(plan)
    draft.agreed, draft.rules = True, dict(plan.rules)
    interview = Interview(table, draft)
    interview.choose(game.id)
    plan = await _with_sides(interview, game, with_standing_rules(table, plan))
    if not lesson and any(past.game == game.id for past in saves.plans()):
        return plan
    with _setting_up(interview):
        if not await _offer_lesson(interview, game):
            return draft
        if not draft.lesson:
            return await _with_sides(interview, game, _as_wished(plan, draft))
        await _lesson(interview, game, plan)
        return await _last_words(interview, game, plan) or draft


def _setting_up(interview: Interview) -> AbstractContextManager[None]:
    table = interview.table
    usual, wishes = table.phase.commands, interview.wishes()
    return table.during(replace(table.phase, set_up=interview.draft.shown, commands=lambda: (*usual(), *wishes)))


async def _ask_game(interview: Interview) -> Narrator | None:
    table = interview.table
    saved = last_unfinished(table, table.stage.say_text)
    choices: list[Choice[str | Narrator]] = [*game_choices(table), that_game(table, interview.draft)]
    question = table.stage.line("which_game", games=listed([game.title for game in GAMES.values()], "or"))
    if saved:
        choices.append(meaning(saved, choice(table, "continue_game", intent=Intent.RESUME)))
        choices.append(replace(choices[-1], prefixed=True, listed=False))
        question += " " + table.stage.line("or_continue", game=GAMES[saved.log.plan.game].title)
    prompt = Prompt(
        question,
        tuple(choices),
        kind=QuestionKind.GAME,
        parses=(Intent.ADD_PLAYER,),
        fits=lambda line: is_list_of_names(line) and len(mentions(line)) > 1,
    )
    if reply := await interview.ask(prompt):
        if isinstance(reply.value, Narrator):
            return reply.value
        if reply.value == THAT_GAME and (described := interview.draft.described):
            reply = replace(reply, intent=Intent.PLAY, values=(described,))
        await interview.amend(reply)
    return None


async def _finish(interview: Interview, game: GameSpec, *, at_once: bool) -> Plan | None:
    """None if the table has changed its mind about the game or the players."""
    table, plan = interview.table, _checked(interview.draft, game)
    interview.draft.sides_arranged = None
    if plan.children:
        table.stage.say("children_noted", names=listed(plan.children))
    plan = with_standing_rules(table, plan)
    if at_once and (remembered := known_table.with_remembered_answers(plan)) and game.allows(remembered):
        return await _with_sides(interview, game, remembered)
    plan = await _with_sides(interview, game, plan)
    if not at_once:
        before = interview.draft.plan()
        await enrol_newcomers(table, plan, interview.about_children())
        if _has_changed(interview.draft, before):
            return None
    if game.set_up and (not at_once or (game.needs_set_up and not known_table.has_played(plan))):
        before, plan = plan, await game.set_up(table, plan)
        known_table.remember_answers(before, plan)
    if not at_once:
        if not await _offer_lesson(interview, game):
            return None
        if interview.draft.lesson:
            await _lesson(interview, game, plan := await _with_sides(interview, game, plan))
        if not (chosen := await _last_words(interview, game, plan)):
            return None
        plan = chosen
    plan = await _with_sides(interview, game, plan)
    game.check(plan)
    return plan


async def _with_sides(interview: Interview, game: GameSpec, plan: Plan) -> Plan:
    """With any that the table has named since the last time."""
    draft = interview.draft
    if draft.sides is None or draft.sides is draft.sides_arranged:
        return plan
    draft.sides_arranged = draft.sides
    return await in_teams(interview.table, game.teams, plan, draft.sides)


def _as_wished(plan: Plan, draft: Draft) -> Plan:
    """The table may have turned the clock off, or asked for a quick game, since the plan was drawn up."""
    wishes = dict(draft.rules.items() & {("clock", "off"), rule_talk.QUICK_GAME})
    return replace(plan, rules=plan.rules | wishes, rounds=draft.rounds)


def _has_changed(draft: Draft, before: Plan) -> bool:
    """In more than such wishes."""
    return _as_wished(draft.plan(), draft) != _as_wished(before, draft)


def _checked(draft: Draft, game: GameSpec) -> Plan:
    """Without any rule from the command line that is for another game, or for somebody who is not playing."""
    plan = draft.plan()
    rules = {f"age.{name}": str(age) for name, age in plan.ages.items()}
    for key, value in plan.rules.items():
        try:
            checked_plan(game.id, plan.players, {key: value})
        except HostError:
            if "." in key or key not in game.rule_book.rules:
                continue
        rules[key] = value
    return checked_plan(game.id, plan.players, rules, plan.children)


async def _offer_lesson(interview: Interview, game: GameSpec) -> bool:
    """Once a home. False if the table has changed its mind about the game or the players."""
    table, draft = interview.table, interview.draft
    if draft.lesson is None and game.id not in table.settings.lessons_offered:
        before, sides = draft.plan(), draft.sides
        choices = (choice(table, "yes"), choice(table, "no"), choice(table, "lesson", listed=False))
        prompt = Prompt(table.stage.line("offer_lesson"), choices, kind=QuestionKind.OFFER)
        reply = await interview.ask(prompt, timeout_s=PATIENCE_S)
        if _has_changed(draft, before):
            return False
        if draft.sides != sides:
            return await _offer_lesson(interview, game)
        if not reply:
            table.stage.say("lapsed")
        elif table.stage.book.opens(reply.text, "yes_and"):
            await interview.amend(replace(reply, intent=None))
        draft.lesson = bool(reply and reply.intent in (Intent.YES, Intent.LESSON))
        if reply and ((draft.lesson and opens_with_no(reply.text)) or _wants_only_telling(table, reply.text)):
            draft.lesson = False
            table.stage.say_text(rules_asked_for(table, "", draft.rules))
    if game.id not in table.settings.lessons_offered:
        table.remember(lessons_offered=[*table.settings.lessons_offered, game.id])
    return True


def _wants_only_telling(table: Table, line: str) -> bool:
    return any(
        table.stage.book.finds(part, "only_telling") and not is_negated(comparable(part))
        for part in reply_clauses(line)
    )


async def _last_words(interview: Interview, game: GameSpec, plan: Plan) -> Plan | None:
    table, draft = interview.table, interview.draft
    question, no_clock = table.stage.line("ready_to_start"), rule_talk.no_clock(game)
    while True:
        plan = await _with_sides(interview, game, _as_wished(plan, draft))
        menu = (
            choice(table, "start", intent=Intent.READY),
            choice(table, "rules"),
            choice(table, "house_rules"),
            choice(table, "lesson"),
        )
        settings = tuple(replace(each, listed=False) for each in game.rule_book.choices(plan.players))
        before = draft.plan()
        prompt: Prompt[str | tuple[str, str]] = Prompt(question, (*menu, *settings, no_clock), kind=QuestionKind.READY)
        reply = await interview.ask(prompt)
        if _has_changed(draft, before):
            return None
        picked, question = reply and reply.value, table.stage.line("ready_to_start_again")
        changes: dict[str, str] = {}
        plan = _as_wished(plan, draft)
        if picked == "start":
            return plan
        if reply and picked == "rules":
            table.stage.say_text(rules_asked_for(table, reply.text, plan.rules))
        elif picked == "lesson":
            await _lesson(interview, game, plan)
        elif picked == "house_rules":
            table.stage.say_text(rule_talk.summary(table, game, plan.players, plan.rules))
            while change := await rule_talk.next_change(table, game, plan.players, plan.rules | changes):
                changes.update([change])
        elif isinstance(picked, tuple) and (value := await rule_talk.settle(table, game, *picked)) is not None:
            changes[picked[0]] = value
        plan = replace(game.teams.after(plan, changes) if game.teams else plan, rules=plan.rules | changes)
        draft.rules |= changes


async def _lesson(interview: Interview, game: GameSpec, plan: Plan) -> None:
    table, draft = interview.table, interview.draft
    draft.lesson = False
    narrator = game.narrator(table, Journal(_as_wished(plan, draft)))
    try:
        with table.during(replace(table.phase, narrator=narrator)):
            await narrator.teach()
    finally:
        table.clock.countdown, table.stage.last_ruling = None, ""
