"""The end of a game: the winner, the awards, and how the evening stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from voice_host.games.story import Story
from voice_host.games.story.awards import FEWEST_AWARDS, MOST_AWARDS, Award, awards
from voice_host.games.story.lead import COMEBACK_LEADS, deficit, worst_deficit
from voice_host.games.story.moments import Cast
from voice_host.games.story.records import feats
from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import listed
from voice_host.host.show.commentary import cast_of
from voice_host.host.show.familiarity import is_alone, is_quick
from voice_host.host.table import Stage, Table
from voice_host.host.table.phase import Champion, ShownAward
from voice_host.sound.names import Effect


def champion_of(results: Sequence[Sequence[str]]) -> Champion | None:
    """From the winners of each of the evening's games. One game makes no champion."""
    wins = Counter(name for winners in results for name in winners)
    if len(results) < 2 or not wins:
        return None
    most = max(wins.values())
    return Champion(players=[name for name in wins if wins[name] == most], wins=most, games=len(results))


async def celebrate(narrator: Narrator, champion: Champion | None) -> None:
    table, story = narrator.table, narrator.story()
    stage, winners, cast = table.stage, table.phase.winners, cast_of(table, story)
    winning_sides = [side for side in story.scores if not set(story.players_of(side)).isdisjoint(winners)]
    most = FEWEST_AWARDS if is_quick(table) else MOST_AWARDS
    cited = [_cited(stage, award) for award in awards(story, cast, winning_sides, most)]
    shown = tuple(
        ShownAward(player=name, title=title, reason=reason[:1].upper() + reason[1:])
        for side, title, reason in cited
        for name in story.players_of(side)
        if name in narrator.players
    )
    table.phase = replace(table.phase, awards=shown, champion=champion)
    stage.event(
        "winner", players=list(winners), awards=[{"player": each["player"], "title": each["title"]} for each in shown]
    )
    proclamation = _proclamation(table, story, cast, winning_sides)
    records = stage.memory.records(narrator.log.plan.game)
    for feat in feats(story, cast.people):
        records[feat.record.value] = max(feat.size, records.get(feat.record.value, 0))
    stage.memory.save()

    await table.finish_speaking()
    stage.play(Effect.FANFARE)
    for line in proclamation:
        stage.say_text(line)
    if cited:
        await table.finish_speaking()
        stage.play(Effect.AWARD)
        if not stage.games_known:  # after that, the sting says it
            stage.say("awards")
        # Every award goes to a lone player, so one who has heard the ceremony before gets only the best aloud.
        for side, title, reason in cited[: 1 if is_alone(table) and stage.games_known else None]:
            stage.say("award_alone" if is_alone(table) else "award", name=side, title=title, reason=reason)
    if champion and len(champion["players"]) == 1 and not is_alone(table):
        _say_champion(stage, champion, "evening")


def crown(table: Table, champion: Champion | None) -> None:
    """At the goodbye."""
    if champion:
        table.phase = replace(table.phase, champion=champion)
        _say_champion(table.stage, champion, "champion")
        names = champion["players"]
        person = "champion" if len(table.players) > 1 else "won_alone"
        key = "champions" if len(names) > 1 else person if names[0] in table.players else "won_computer"
        table.stage.say_text(table.stage.joke(key))


def _say_champion(stage: Stage, champion: Champion, key: str) -> None:
    names = champion["players"]
    wins = stage.book.counted(champion["wins"], "win")
    stage.say(key if len(names) == 1 else f"{key}_shared", names=listed(names), wins=wins)


def _cited(stage: Stage, award: Award) -> tuple[str, str, str]:
    """The side, the title and the reason."""
    key = f"award_{award.deed}"
    counts = {f"{noun}s": stage.book.counted(award.count, noun) for noun in ("bang", "escape", "setback", "answer")}
    reason = stage.line(f"{key}_for", count=award.count, word=award.word, **counts)
    return award.side, stage.joke(key) or stage.line(key), reason


def _proclamation(table: Table, story: Story, cast: Cast, winning_sides: Sequence[str]) -> tuple[str, str]:
    """Who won, and a word on how."""
    stage, winners = table.stage, table.phase.winners
    fact = stage.line("winner" if len(winners) == 1 else "winners", names=listed(winners))
    if table.settings.detail == "short" or (is_quick(table) and stage.games_known):
        return fact, ""
    if set(winners).isdisjoint(table.players):
        return fact, stage.joke("won_computer", brief=is_alone(table))
    keys = ["won"]
    if len(winning_sides) == 1 and len(story.scores) > 1:
        (side,) = winning_sides
        margin = min(deficit(story.scores, other) for other in story.scores if other != side)
        if side in cast.children and any(other not in cast.children for other in cast.people):
            keys.insert(0, "won_child")
        elif worst_deficit(story, side) >= (COMEBACK_LEADS + 1) * story.clear_lead:
            keys.insert(0, "won_from_behind")
        elif margin <= story.clear_lead:
            keys.insert(0, "won_narrowly")
        elif len(table.players) == 1:
            keys.insert(0, "won_alone")
    return fact, stage.joke(*keys, brief=is_alone(table))
