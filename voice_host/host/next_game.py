"""What follows a game: a rematch, or another game with the same table, in one reply."""

from dataclasses import dataclass, replace
from functools import partial

from voice_host.host.commands.rule_changes import STEPS, one_step
from voice_host.host.games import GAMES
from voice_host.host.interruptions import Planned, Quit
from voice_host.host.phrasebook import Phrasebook, listed
from voice_host.host.plan import Plan, comparable
from voice_host.host.same_table import same_table
from voice_host.host.setup.draft import Draft
from voice_host.host.setup.interview import Interview
from voice_host.host.setup.people import CORRECTIONS
from voice_host.host.table import Choice, Command, Intent, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.names import Roll
from voice_host.host.table.phase import Hosted
from voice_host.host.table.questions import choice, confirm, meaning
from voice_host.understanding import Interpretation
from voice_host.understanding.choices import game_in
from voice_host.understanding.clauses import clauses
from voice_host.understanding.names import is_known_name, mentions
from voice_host.understanding.setup import SetupAnswers, opens_with_no, setup_answers_in
from voice_host.understanding.sides import Sides, sides_in

QUICK = {"length": "quick"}


@dataclass(frozen=True)
class NextGame:
    plan: Plan
    lesson: bool | None  # None if the table has not said
    sides: Sides | None = None

    @classmethod
    def asked_as(cls, plan: Plan, line: str) -> "NextGame":
        """With whatever else the line wished for: "the marbles, a short one, and show us how"."""
        wishes = Draft(rules=dict(plan.rules), rounds=plan.rounds)
        wishes.take(setup_answers_in(line, plan.players))
        return cls(replace(plan, rules=wishes.rules, rounds=wishes.rounds), wishes.lesson, wishes.sides)


async def ask_what_next(table: Table, last: Hosted, patience_s: float | None) -> NextGame | Draft | None:
    """None means a game set up afresh, and a draft one with other players. Raises Quit if that is all."""
    hear, played = table.stage.book.hear, last.log.plan.game
    rematch, other = choice(table, "rematch"), choice(table, "other_game", intent=Intent.NEW_GAME)
    enough = choice(table, "enough", intent=Intent.QUIT)
    rematch = replace(rematch, spots=partial(_wants_new_sides, last))
    choices: list[Choice[str | Plan | Command]] = [rematch]
    for game in GAMES.values():
        names, plan = Phrasebook(game.id).hear("this_game"), same_table(last, game.id)
        quickly = tuple(way for name in names for way in hear("quick_game", game=name))
        choices += [
            Choice(plan, game.title, names, listed=game.id != played, intent=Intent.PLAY, slot=game.id),
            Choice(replace(plan, rules=plan.rules | QUICK), game.title, quickly, listed=False),
        ]
    choices += [other, replace(other, listed=False, intent=Intent.PLAY), enough]
    requests: list[Reply[object]] = []

    async def change_players() -> None:
        requests.append(table.request)

    change = Command("change_players", change_players, freezes=False)
    choices += [Choice(change, intent, listed=False, intent=intent) for intent in CORRECTIONS]
    for intent, step in STEPS.items():
        offer = Command(intent, partial(_offer_a_step, table, last, step), confirms=True)
        choices.append(Choice(offer, intent, listed=False, intent=intent))
    if len(table.phase.winners) > 1:
        offer = Command("tie_break", partial(_offer_a_decider, table, last), confirms=True)
        choices.append(meaning(offer, choice(table, "tie_break", listed=False)))
    key = "offer_rematch_known" if table.stage.games_known else "offer_rematch"
    prompt: Prompt[str | Plan] = Prompt(table.stage.line(key), tuple(choices))
    reply = None
    if table.stage.speaking:  # a wish may be called out over the awards, but a "yes!" or "no!" is only about them
        reply = await table.listen(prompt, until=lambda: bool(requests) or not table.stage.speaking)
    if not (reply or requests):
        bare = (replace(each, phrases=hear(way), listed=False) for each, way in ((rematch, "yes"), (enough, "no")))
        prompt = replace(prompt, choices=(*prompt.choices, *bare), kind=QuestionKind.AGAIN)
        table.stage.say_text(prompt.question)
        reply = await table.listen(prompt, timeout_s=patience_s, until=lambda: bool(requests))
    if requests:
        return await _with_other_players(table, same_table(last, played), requests[0])
    if not reply:
        raise Quit
    table.stage.hush()
    if isinstance(reply.value, Plan) or reply.value == "rematch":
        wanted = NextGame.asked_as(
            reply.value if isinstance(reply.value, Plan) else same_table(last, played), reply.text
        )
        if wanted.sides or not (reply.intent and _names_somebody(reply.text, last)):
            return wanted
        draft = _to_be_read_back(wanted)  # they may be coming or going
        _take_comings_and_goings(table, draft, reply.text)
        later = (part for part in clauses(reply.text)[1:] if not game_in(part))
        if draft.players == list(last.players) and (news := [part for part in later if _names_somebody(part, last)]):
            table.hear_again(reply, ", ".join(news))
        return draft
    if reply.value == "other_game":
        return None
    if _may_be_another_no(table, reply) and not await confirm(
        table, table.stage.line("confirm_enough"), about=Intent.QUIT
    ):
        return await ask_what_next(table, last, patience_s)
    raise Quit


def _take_comings_and_goings(table: Table, draft: Draft, line: str) -> None:
    answers = setup_answers_in(line, draft.players)
    if table.stage.book.finds(line, "arriving"):
        newcomers = (name for name in answers.names if name not in draft.players and is_known_name(name))
        Roll(table, draft.players).add(newcomers)
    draft.take(SetupAnswers(absent=answers.absent, ages=answers.ages))


def _may_be_another_no(table: Table, reply: Reply[object]) -> bool:
    """As "no, they got it" is, a late reply to the game's last question."""
    is_bare = comparable(reply.text) in table.stage.book.hear("no")
    return table.lapse.is_recent and opens_with_no(reply.text) and not is_bare


def _wants_new_sides(last: Hosted, line: Interpretation) -> bool:
    has_teams = GAMES[last.log.plan.game].teams is not None
    return has_teams and bool(sides_in(line.text, last.players)) and not game_in(line.text)


def _names_somebody(line: str, last: Hosted) -> bool:
    return any(each.is_player or is_known_name(each.name) for each in mentions(line, last.players))


def _to_be_read_back(wanted: NextGame) -> Draft:
    plan = wanted.plan
    draft = Draft(plan.game, lesson=wanted.lesson, rounds=plan.rounds, sides=wanted.sides, rules=dict(plan.rules))
    draft.recall(plan)
    return draft


async def _with_other_players(table: Table, plan: Plan, request: Reply[object]) -> Draft:
    """The names are read back before it starts."""
    draft = _to_be_read_back(NextGame(plan, None))
    await Interview(table, draft).amend(request)
    return draft


async def _offer_a_decider(table: Table, last: Hosted) -> None:
    """The result is saved by now, so only another game can part the winners."""
    if await confirm(table, table.stage.line("offer_decider", names=listed(table.phase.winners))):
        plan = same_table(last, last.log.plan.game)
        raise Planned(replace(plan, rules=plan.rules | QUICK))


async def _offer_a_step(table: Table, last: Hosted, step: int) -> None:
    game = GAMES[last.log.plan.game]
    changes = one_step(game, last, table.request.text, step)
    told = ". ".join(game.rule_book.describe(*change) for change in changes)
    if not changes:
        table.stage.say("at_the_limit")
    elif await confirm(table, table.stage.line("offer_step", rules=told)):
        plan = same_table(last, game.id)
        raise Planned(replace(plan, rules=plan.rules | dict(changes)))
