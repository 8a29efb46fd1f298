"""The questions about who is playing: names, the read-back, children and their ages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from voice_host.host.phrasebook import listed
from voice_host.host.plan import OLDEST_CHILD, comparable
from voice_host.host.setup import corrections, known_table
from voice_host.host.setup.draft import Draft
from voice_host.host.setup.interview import Interview
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind, Reply
from voice_host.host.table.questions import PATIENCE_S, ask_who, choice, name_choices
from voice_host.understanding.ages import ages_in, children_in, own_age_in, stated_ages
from voice_host.understanding.names import Mention, is_known_name, is_list_of_names, mentions, new_names_in, players_in
from voice_host.understanding.quantities import numbers_in
from voice_host.understanding.setup import opens_with_no, setup_answers_in

YOUNGEST_PLAYER = 3
CORRECTIONS = (Intent.ADD_PLAYER, Intent.REMOVE_PLAYER, Intent.RENAME)
_ANEW = Choice("names_again", "", listed=False, spots=corrections.asks_to_start_again)


async def ask_names(interview: Interview, game: GameSpec) -> None:
    table, draft, roll = interview.table, interview.draft, interview.roll
    question = table.stage.line("ask_names")
    said = table.stage.line("who_else" if draft.players else "names_or_change" if draft.refused else "ask_names")
    while not draft.all_named and len(draft.players) <= game.most_players:
        after_all = Choice("after_all", "", listed=False, spots=partial(corrections.is_of_the_refused, interview))
        prompt = replace(roll.prompt(question, choice(table, "done"), after_all, _ANEW), parses=CORRECTIONS)
        before, taken = len(draft.players), []
        if not (reply := await interview.ask(prompt, said)):
            return
        if reply.intent is Intent.DONE:
            draft.all_named = True
        elif reply.value == _ANEW.value:
            draft.start_the_names_again()
            return
        elif correction := corrections.of_the_refused(interview, reply.text):
            draft.players[:], draft.all_named = draft.refused, True
            await interview.amend(correction.made_by(reply))
            return
        elif correction := corrections.of_a_misheard_name(reply.text, draft.players):
            await interview.amend(correction.made_by(reply))
        elif reply.intent in CORRECTIONS:
            await interview.amend(reply)
        else:
            draft.all_named = len(taken := await roll.take(reply)) > 1
        added = taken or draft.players[before:]
        key = "first_name" if len(draft.players) == 1 else "next_name"
        said = table.stage.line(key, name=added[-1]) if added else ""
    draft.all_named = True


def check_numbers(interview: Interview, game: GameSpec) -> None:
    stage, draft = interview.table.stage, interview.draft
    if len(draft.players) > game.most_players:
        stage.say("table_full", game=game.title, most=game.most_players)
        del draft.players[game.most_players :]
    elif len(draft.players) < game.fewest_players:
        stage.say("too_few_players", game=game.title, players=stage.book.counted(game.fewest_players, "player"))
        draft.all_named = False
    else:
        return
    draft.agreed = False


async def read_back(interview: Interview, *, new_game: bool) -> bool:
    """True if a known table wants more than to start. `new_game` is one that it has not played."""
    table, draft = interview.table, interview.draft
    names = f"{', '.join(draft.players)}." if draft.players[1:] else table.stage.line("alone", names=draft.players[0])
    question, extras = f"{names} {table.stage.line('correct')}", []
    if draft.known:
        last = known_table.last_table()
        is_same = last is not None and set(last.players) == set(draft.players)
        question = table.stage.line("same_players" if is_same else "these_players", names=listed(draft.players))
        question += f" {table.stage.line('or_lesson')}" if new_game else ""
        extras = [choice(table, "lesson"), choice(table, "house_rules")]
    habit = Choice("habit", "", table.stage.book.hear("done")[:1], listed=False)  # "done", after a list of names
    yes = choice(table, "yes")
    tests = (_is_plainly_names, _gives_an_age, _only_denies, corrections.of_a_misheard_name)
    prompt = Prompt(
        question,
        (habit, replace(yes, phrases=yes.phrases + table.stage.book.hear("done")), choice(table, "no"), _ANEW, *extras),
        kind=QuestionKind.READ_BACK,
        parses=CORRECTIONS,
        fits=lambda line: any(test(line, draft.players) for test in tests),
        tip=table.stage.line("names_tip"),
    )
    if not (reply := await interview.ask(prompt)) or reply.value == "habit":
        return False
    if players_in(reply.preface, draft.players) and is_list_of_names(reply.text, draft.players):  # cut at a comma
        reply = replace(reply, text=" and ".join([*players_in(reply.preface, draft.players), reply.text]))
    named = [each for each in mentions(reply.text, draft.players) if not (each.denied or each.absent)]
    wrong = corrections.denied_in(reply.text, draft.players)
    if reply.value == _ANEW.value:
        draft.start_the_names_again()
    elif correction := corrections.of_a_misheard_name(reply.text, draft.players):
        await interview.amend(correction.made_by(reply))
    elif _is_a_new_list(draft, reply, named):
        interview.name_all(tuple(dict.fromkeys(each.name for each in named)))
        await interview.amend(replace(reply, intent=None))
    elif _gives_an_age(reply.text, draft.players):
        await interview.amend(replace(reply, intent=None))
    elif len(wrong) == 1 and (reply.intent is Intent.NO or _only_denies(reply.text, draft.players)):
        await interview.amend(replace(reply, intent=Intent.RENAME, values=(), replaces=wrong[0]))
    elif reply.intent is Intent.NO and corrections.tells_of_one_left_out(reply.text, draft.players):
        await interview.amend(replace(reply, intent=Intent.ADD_PLAYER, values=new_names_in(reply.text, draft.players)))
    elif reply.intent is Intent.NO:
        draft.forget_players()
    elif reply.intent in CORRECTIONS:
        await interview.amend(reply)
    else:
        draft.agreed = True
        newcomers = tuple(each.name for each in named if not each.is_player and is_known_name(each.name))
        await interview.amend(replace(reply, intent=Intent.ADD_PLAYER if newcomers else None, values=newcomers))
        if reply.intent is Intent.LESSON:
            draft.lesson = True
    return bool(draft.lesson) or reply.intent is Intent.HOUSE_RULES


def _only_denies(line: str, players: Sequence[str]) -> bool:
    """True of "no, not Tom"."""
    return any(comparable(line).removeprefix("no ") == f"not {comparable(name)}" for name in players)


def _is_plainly_names(line: str, players: Sequence[str]) -> bool:
    """One strange word alone is likelier a way of saying yes or no."""
    names = [each.name for each in mentions(line, players)]
    is_strange = len(names) == len(line.split()) == 1 and not (names[0] in players or is_known_name(names[0]))
    is_all_anew = len(names) > 2 and is_list_of_names(line.partition(" ")[2], players) and opens_with_no(line)
    return is_all_anew or (is_list_of_names(line, players) and not is_strange)


def _gives_an_age(line: str, players: Sequence[str]) -> bool:
    """Of a child among the players, with nobody new in the line. "Ben had two beers" goes on after its number."""
    ages = ages_in(line, players).values()
    ends_with_it = bool(ages) and bool(numbers_in(last := line.split()[-1]) or last.startswith("old"))
    return ends_with_it and min(ages) <= OLDEST_CHILD and all(each.is_player for each in mentions(line, players))


def _is_a_new_list(draft: Draft, reply: Reply[object], named: Sequence[Mention]) -> bool:
    """Several names replace the players, unless they correct one or go on from where the table had got to."""
    repeats = any(each.is_player for each in named)
    corrects_one = repeats and reply.intent is Intent.RENAME and len({each.name for each in named}) == 2
    if len(named) < 2 or reply.intent is Intent.REMOVE_PLAYER or corrects_one:
        return False
    aged = ages_in(reply.text, draft.players)
    is_a_list = is_list_of_names(reply.text, draft.players) or 0 < len(aged) < len({each.name for each in named}) - 1
    return opens_with_no(reply.text) or (is_a_list and (draft.known or repeats))


async def ask_children(interview: Interview) -> None:
    table, draft = interview.table, interview.draft
    draft.add_children((), {name: age for name, age in draft.ages.items() if name in draft.players})
    if draft.children:
        return
    prompt = Prompt(
        table.stage.line("any_children"),
        (choice(table, "yes"), choice(table, "no")),
        kind=QuestionKind.CHILDREN,
        parses=(Intent.CHILDREN,),
        fits=lambda line: is_list_of_names(line, draft.players),
    )
    if not (reply := await interview.ask(prompt)):
        return
    if reply.intent is Intent.NO:
        draft.children = []
        return
    await interview.amend(replace(reply, intent=Intent.CHILDREN))
    if draft.children:
        await _place_other_ages(interview, reply.text)
    await ask_which_children(interview, None if draft.children else own_age_in(reply.text))


async def _place_other_ages(interview: Interview, line: str) -> None:
    """Those that came with no name, perhaps because it was misheard."""
    table, draft = interview.table, interview.draft
    for age in sorted({*stated_ages(line)} - {*draft.ages.values()}):
        others = [name for name in draft.players if name not in draft.ages]
        if others and (name := await ask_who(table, table.stage.line("whose_age", age=age), others)):
            draft.add_children([name], {name: age})


async def ask_which_children(interview: Interview, age: int | None = None) -> None:
    """Takes names and ages in any mix, until every child named has an age or the table has had enough.

    The `age` is that of a child who has spoken up, but given no name.
    """
    table, draft = interview.table, interview.draft
    while (ageless := [name for name in draft.children or () if name not in draft.ages]) or not draft.children:
        others = name_choices(table, [name for name in draft.players if name not in (draft.children or ())])
        ages = [
            Choice(age, str(age), table.stage.book.hear("age", number=str(age)))
            for age in range(YOUNGEST_PLAYER, OLDEST_CHILD + 1)
        ]
        enough = (choice(table, "done"), choice(table, "no", listed=False))
        prompt: Prompt[object] = Prompt(
            table.stage.line("how_old", name=ageless[0]) if ageless else table.stage.line("which_children"),
            (*(ages if ageless else ()), *others, *enough, choice(table, "everybody", listed=not ageless)),
            kind=QuestionKind.CHILDREN,
            parses=(Intent.CHILDREN,),
            fits=lambda line: bool(players_in(line, draft.players) or numbers_in(line)),
        )
        reply = await interview.ask(prompt, timeout_s=PATIENCE_S if ageless else None)
        if reply and _only_says_none(reply.text, draft.players):  # it was a joke
            draft.children = []
            return
        if reply is None or reply.value in ("done", "no"):
            draft.children = draft.children or ([] if reply else None)
            return
        if reply.value == "everybody":
            draft.children = list(draft.players)
            return
        if named := children_in(reply.text, draft.players):
            known = {named[0]: age} if age and len(named) == 1 else {}
            draft.add_children(named, known | ages_in(reply.text, draft.players))
            age = None
        else:
            numbers = [reply.value] if isinstance(reply.value, int) else [n for n in numbers_in(reply.text) if n > 1]
            draft.add_children((), dict(zip(ageless, numbers, strict=False)))
        if ageless and not draft.children:  # they were older than that
            return


def _only_says_none(line: str, players: Sequence[str]) -> bool:
    """True of "we're all adults", but not of "Ellie, and the rest are grown-ups"."""
    answers = setup_answers_in(line, players)
    return answers.children == () and not (answers.names or numbers_in(line))
