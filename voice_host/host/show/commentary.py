"""What the host adds to the bare facts of a game."""

from collections.abc import Collection, Mapping

from voice_host.games.story import Story
from voice_host.games.story.moments import HEADLINES, Cast, is_due, may_tease, moments
from voice_host.games.story.records import Record
from voice_host.host.show.familiarity import is_sparing
from voice_host.host.table import Table

QUIP_CHANCE = 0.7  # while all of a key's jokes are fresh
TEASE_CHANCE = 0.5  # of a joke about somebody who may be teased


def remark(table: Table, story: Story) -> bool:
    """Say the best thing about the round just finished, or nothing. Returns whether the host spoke."""
    stage = table.stage
    if not (_has_audience(table) and table.phase.narrator):
        return False
    kept = stage.memory.records(table.phase.narrator.log.plan.game)
    for moment in moments(story, cast_of(table, story), {each: kept[each] for each in Record if each in kept}):
        if is_due(moment.topic, story, stage.remarks) and (moment.topic in HEADLINES or not is_sparing(table)):
            key = f"remark_{moment.topic}"
            values = {
                "rival": moment.rival,
                "count": moment.count,
                "word": moment.word,
                "Word": moment.word[:1].upper() + moment.word[1:],
            }
            if line := joke(table, story, key, moment.side, **values) or stage.line(key, name=moment.side, **values):
                stage.remarks.append((len(story.rounds), moment.topic))
                stage.say_text(line)
                return True
    return False


def joke(table: Table, story: Story, key: str, name: str, **values: object) -> str:
    """A line about that side which this home has not heard lately; empty if there is none."""
    if not _has_audience(table):
        return ""
    keys = _keys(table, story, key, name, values)
    if name in cast_of(table, story).people and table.stage.wit.random() >= TEASE_CHANCE:
        keys = keys[::-1]
    return table.stage.joke(*keys, brief=is_sparing(table), name=name, **values)


def quip(table: Table, story: Story, key: str, name: str, **values: object) -> bool:
    """Now and then, say such a joke. They thin out as they are used, and so last. Returns whether the host spoke."""
    stage = table.stage
    jokes = stage.book.jokes(*_keys(table, story, key, name, values))
    told = sum(topic == key for _, topic in stage.remarks)
    chance = QUIP_CHANCE * len(stage.memory.fresh(jokes)) / len(jokes) / (1 + told)
    if is_sparing(table):
        chance /= 2
    just_spoke = stage.remarks and 0 <= len(story.rounds) - stage.remarks[-1][0] <= 1
    if stage.wit.random() >= chance or just_spoke or not (line := joke(table, story, key, name, **values)):
        return False
    stage.remarks.append((len(story.rounds), key))
    stage.say_text(line)
    return True


def cast_of(table: Table, story: Story) -> Cast:
    def sides_of(players: Collection[str]) -> set[str]:
        return {side for side in (*story.teams, *table.players) if not set(story.players_of(side)).isdisjoint(players)}

    if not table.phase.narrator:
        return Cast(sides_of(table.players))
    plan = table.phase.narrator.log.plan
    unhurried = [
        name for name in table.players if plan.rules.get(f"extra_time.{name}", "1") != "1" or table.is_patient([name])
    ]
    return Cast(sides_of(table.players), sides_of(plan.children), sides_of(unhurried))


def _has_audience(table: Table) -> bool:
    """Not in a lesson, nor for a table that has asked the host to be brief."""
    return table.phase.playing and table.settings.detail != "short"


def _keys(table: Table, story: Story, key: str, side: str, values: Mapping[str, object]) -> tuple[str, ...]:
    """The jokes that suit that side, and any other that they may name. The gentle ones come last."""
    cast = cast_of(table, story)
    if side not in cast.people:
        return f"{key}_computer", key
    named = [side, *(str(values[role]) for role in ("rival", "victim") if role in values)]
    return (f"{key}_tease", key) if all(may_tease(story, cast, each) for each in named) else (key,)
