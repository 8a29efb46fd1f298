"""The rules of a game, whole or on one topic."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from voice_host.host.phrasebook import Phrasebook, listed, phrases
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Command, Intent, Prompt, Table
from voice_host.host.table.questions import ask, choice, command
from voice_host.understanding import Interpretation
from voice_host.understanding.choices import ANY_GAME, game_in
from voice_host.understanding.keywords import asks_for_facts, best_match, keywords
from voice_host.understanding.tokens import has_phrase


def rules_commands(table: Table) -> Iterator[Choice[Command]]:
    yield command(table, "rules", partial(explain, table))
    if topics := _subjects(table.stage.book):
        yield command(table, "one_rule", partial(_offer_topics, table), rare=True)
    for name, subjects in topics.items():
        say = Command(f"rules for {name}", partial(_say_topic, table, name))
        ways = tuple(way for subject in subjects for way in table.stage.book.hear("rules_for", topic=subject))
        topic = Choice(say, say.name, ways, prefixed=True, listed=False, intent=Intent.RULES, slot=name)
        asked = phrases(table.stage.book.section("topics")[name].get("asked", []))
        yield replace(topic, spots=partial(_asks, table.stage.book, name, asked))


def _asks(book: Phrasebook, topic: str, ways: tuple[str, ...], line: Interpretation) -> bool:
    """In one of these ways, or by echoing the host's word: "Tornado? What's that?"."""
    if book.closes(line.text, "what_is_that") and _topic_in(book, line.text) == topic:
        return True
    is_a_question = line.addressed or line.intent is Intent.RULES or "?" in line.text or asks_for_facts(line.text)
    return is_a_question and has_phrase(comparable(line.text), ways)


def _subjects(book: Phrasebook) -> dict[str, tuple[str, ...]]:
    return {name: phrases(topic["hear"]) for name, topic in book.section("topics").items()}


def _names_the_game(book: Phrasebook, line: str) -> bool:
    """The Boom of a game's title is no question about the die."""
    return keywords(book.text("title")) <= keywords(line)


def _topic_in(book: Phrasebook, line: str) -> str | None:
    return found.key if (found := best_match(line, _subjects(book), negations_count=False)) else None


def rules_asked_for(table: Table, line: str, chosen: Mapping[str, str]) -> str:
    """Of the game that is about to start."""
    book = table.stage.book
    topic = None if _names_the_game(book, line) else _topic_in(book, line)
    return as_played(table, topic or "rules", _usual(table, topic) if topic else table.stage.line("rules"), chosen)


def _usual(table: Table, topic: str) -> str:
    return str(table.stage.book.section("topics")[topic]["say"]).replace("{prefix}", table.settings.prefix)


async def explain(table: Table) -> None:
    """The topic that was asked about, or else the game that was, or else the game in hand."""
    stage, asked = table.stage, table.request.text
    game = game_in(asked)
    book = stage.book if game in (None, ANY_GAME) else Phrasebook(str(game))
    names_a_game = _names_the_game(book, asked)
    if not names_a_game and (topic := _topic_in(stage.book, asked)):
        await _say_topic(table, topic)
    elif (
        (narrator := table.phase.narrator)
        and (not names_a_game or game == narrator.log.plan.game)
        and table.phase.playing
    ):
        stage.say_text(as_played(table, "rules", stage.line("rules"), narrator.log.plan.rules))
    else:
        stage.say_text(book.lines("rules", table.settings.detail)[0].format(prefix=table.settings.prefix))


async def _offer_topics(table: Table) -> None:
    topics = [
        Choice(name, name.replace("_", " ").capitalize(), ways) for name, ways in _subjects(table.stage.book).items()
    ]
    picked = await ask(table, Prompt(table.stage.line("which_topic"), (*topics, choice(table, "cancel"))))
    if picked and picked != "cancel":
        await _say_topic(table, picked)


async def _say_topic(table: Table, name: str) -> None:
    narrator, set_up = table.phase.narrator, table.phase.set_up
    chosen = narrator.log.plan.rules if narrator else set_up()["rules"] if set_up else {}
    table.stage.say_text(as_played(table, name, _usual(table, name), chosen))


def _form(rule: Mapping[str, Any], value: str) -> str:
    """A value of the table's own, such as a die's faces, has no words ready."""
    return (
        str(rule["forms"][value][0])
        if value in rule["forms"]
        else f"{rule['title'].lower()} {value.replace(',', ', ')}"
    )


def as_played(table: Table, topic: str, usual: str, chosen: Mapping[str, str]) -> str:
    """The answer under these house rules. One either has its own words for a topic, or is named after it."""
    book = table.stage.book
    rules = book.section("rules")
    for name, value in chosen.items():
        if instead := book.section("instead").get(f"{name}={value}", {}).get(topic):
            return str(instead)
    bearing = book.section("topics").get(topic, {}).get("rules", ())
    changed = [name for name in bearing if chosen.get(name, rules[name]["default"]) != rules[name]["default"]]
    forms = [_form(rules[name], chosen[name]) for name in changed]
    return f"{usual} {table.stage.line('but_here', rules=listed(forms))}" if forms else usual
