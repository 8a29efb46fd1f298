"""Questions that every game asks: pick one, yes or no, who, and a vote."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from voice_host.host.phrasebook import listed as in_a_list
from voice_host.host.plan import comparable
from voice_host.host.table.prompts import Choice, Command, Prompt
from voice_host.host.table.table import Table
from voice_host.understanding import Intent, Interpretation, QuestionKind
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.names import is_known_name, players_meant, players_picked, short_names
from voice_host.understanding.vocabulary import is_negated

PATIENCE_S = 8.0
MOST_WORDS_IN_A_PICK = 4

_INTENTS = {intent.value: intent for intent in Intent}

Meaning = TypeVar("Meaning")


def choice(
    table: Table,
    key: str,
    *,
    seats: tuple[str, ...] | None = None,
    prefixed: bool = False,
    listed: bool = True,
    intent: Intent | None = None,
) -> Choice[str]:
    """A choice whose value is `key`, with the phrasebook's label and ways to say it, and any intent of that name."""
    book = table.stage.book
    return Choice(key, book.label(key), book.hear(key), seats, prefixed, listed, intent=intent or _INTENTS.get(key))


def command(
    table: Table,
    key: str,
    run: Callable[[], Awaitable[None]],
    *,
    freezes: bool = True,
    rare: bool = False,
    confirms: bool = False,
    saved: bool = False,
    intent: Intent | None = None,
) -> Choice[Command]:
    """It has a button if the phrasebook has a label for `key`."""
    book = table.stage.book
    action, label = Command(key, run, freezes, not rare, confirms), book.label(key)
    intent = intent or _INTENTS.get(key)
    return Choice(action, label or key, book.hear(key), prefixed=True, listed=bool(label), intent=intent, saved=saved)


def yes_or_no(table: Table) -> tuple[Choice[bool], ...]:
    return meaning(True, choice(table, "yes")), meaning(False, choice(table, "no"))


def meaning(value: Meaning, of: Choice[object]) -> Choice[Meaning]:
    """That choice, with another value."""
    return cast(Choice[Meaning], replace(of, value=value))


async def ask(
    table: Table, prompt: Prompt[Meaning], timeout_s: float | None = PATIENCE_S, *, said: str | None = None
) -> Meaning | None:
    """Say the question (or `said`) and return the value picked, or None for silence. Players may talk over it."""
    table.stage.say_text(prompt.question if said is None else said)
    while reply := await table.listen(prompt, timeout_s=timeout_s):
        if reply.value is not None:
            table.stage.hush()
            return reply.value
    return None


async def insist(table: Table, prompt: Prompt[Meaning]) -> Meaning:
    """Ask once more after a silence, then wait for as long as it takes."""
    picked = await ask(table, prompt, 2 * PATIENCE_S)
    while picked is None:
        picked = await ask(table, prompt, None)
    return picked


async def ask_yes_or_no(
    table: Table, question: str, seats: tuple[str, ...] | None = None, *, about: Intent | None = None
) -> bool | None:
    """None for silence, which is announced."""
    answer = await ask(table, Prompt(question, yes_or_no(table), seats, about=about))
    if answer is None:
        table.stage.say("lapsed")
        table.responder.allow_a_late_yes()
    return answer


async def confirm(
    table: Table, question: str, seats: tuple[str, ...] | None = None, *, about: Intent | None = None
) -> bool:
    """Silence means no."""
    return await ask_yes_or_no(table, question, seats, about=about) is True


def seconders(table: Table, concerned: Sequence[str] = ()) -> tuple[str, ...] | None:
    """The seats that may confirm a command. One phone alone may not decide what concerns somebody else."""
    others = tuple(name for name in table.players if name != table.commander)
    return None if table.commander is None or table.commander in concerned or not others else others


async def ask_who(
    table: Table,
    question: str,
    names: Sequence[str],
    *,
    owning_up: bool = False,
    read_back: bool = False,
    timeout_s: float | None = PATIENCE_S,
) -> str | None:
    """If they are `owning_up`, a phone may give only its own player's name, and it may be nobody.

    If the name will be `read_back`, any line that is about just one of them will do: "Nan's gone to make tea".
    """
    book = table.stage.book

    def owns_up(line: Interpretation) -> bool:
        return book.opens(line.text, "me_and_more")

    def spots(name: str, line: Interpretation) -> bool:
        signs_it = owns_up(line) and book.closes(line.text, "me_by_name", name=name)
        return signs_it or (read_back and _is_about(name, names, line))

    me = Choice(True, "", book.hear("me"), listed=False, spots=owns_up)
    by_name = [replace(it, spots=partial(spots, it.value)) for it in name_choices(table, names, own_seat=owning_up)]
    choices: tuple[Choice[str | bool], ...] = (*by_name, me)
    if owning_up:
        choices += (Choice(False, "", table.stage.book.hear("nobody"), listed=False, intent=Intent.CANCEL),)
    table.stage.say_text(question)
    people = tuple(dict.fromkeys([*table.players, *names]))  # in set-up, no game has them yet
    prompt = Prompt(question, choices, kind=QuestionKind.PLAYER, people=people)
    while reply := await table.listen(prompt, timeout_s=timeout_s):
        table.stage.hush()
        if reply.value is False:
            break
        if (name := reply.value if isinstance(reply.value, str) else reply.player) in names:
            return name
        table.stage.say("say_your_name")
    return None


async def learn_who_is_meant(table: Table, word: str, players: Sequence[str]) -> bool:
    """By a word such as "Mum". False if nobody says."""
    if player := await ask_who(table, table.stage.line("who_is_meant", name=word.capitalize()), players):
        table.kinship.learn(word, player)
    return bool(player)


def _is_about(name: str, names: Sequence[str], line: Interpretation) -> bool:
    is_called = any(comparable(part) == comparable(name) for part in reply_clauses(line.text, names))
    return players_meant(line.text, names) == (name,) and not (is_called or is_negated(comparable(line.text)))


def some_other_name(table: Table, names: Sequence[str]) -> Choice[Command]:
    """For a name that is not on offer, or is only ruled out. The host says which are."""

    async def say() -> None:
        table.stage.say("pick_by_name", names=in_a_list(names, "or"))

    def spots(line: Interpretation) -> bool:
        parts = [comparable(part).removesuffix(" board").split() for part in reply_clauses(line.text)]
        words = [part[-1] for part in parts if part and len(part) <= MOST_WORDS_IN_A_PICK]
        owners = [word.removesuffix("s") for word in words if word.endswith("s")]
        is_named = any(map(is_known_name, owners + words * (len(parts) == 1 == len(parts[0]))))
        will_be_asked = table.kinship.unknown_in(line.text, table.players, picking=True)
        only_spares = bool(players_meant(line.text, names)) and not players_picked(line.text, names)
        return not will_be_asked and (only_spares or (is_named and not players_meant(line.text, names)))

    return Choice(Command("pick_by_name", say, freezes=False), "", listed=False, spots=spots)


def name_choices(table: Table, names: Sequence[str], *, own_seat: bool = False) -> tuple[Choice[str], ...]:
    owners = short_names(tuple(dict.fromkeys([*names, *table.players])))

    def ways(name: str) -> tuple[str, ...]:
        forms = (name, *(word for word, owner in owners.items() if owner == name))
        return tuple(way for form in forms for way in (comparable(form), *table.stage.book.hear("name", name=form)))

    return tuple(
        Choice(
            name,
            name,
            ways(name),
            (name,) if own_seat else None,
            intent=Intent.PICK,
            slot=name,
        )
        for name in names
    )


def way_out(table: Table) -> Choice[str]:
    """Where any words at all may be dictated, these are not."""
    cancel, book = choice(table, "cancel"), table.stage.book
    ways = (*cancel.phrases, *book.hear("call_off"), *book.hear("move_on"))
    return replace(cancel, phrases=ways, spots=lambda line: book.opens(line.text, "call_off"))
