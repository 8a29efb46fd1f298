"""The lesson: one practice turn of each kind, on boards that do not count."""

from contextlib import suppress
from dataclasses import replace

from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.outcomes import TimerFace
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.teams import teams_of
from voice_host.host.atoz.turns import Turns
from voice_host.host.table import Command, Stage, Table
from voice_host.host.table.questions import choice, meaning
from voice_host.host.word_games.rival import rival_for

LENT_LETTERS = "abcp"  # so that the practice Hand has something to aim at


class _SkippedError(Exception):
    pass


async def teach(table: Table, log: AtoZLog, turns: Turns) -> None:
    usual, skip = table.phase.commands, meaning(Command("skip_lesson", _skip), choice(table, "skip_lesson"))
    with suppress(_SkippedError), table.during(replace(table.phase, commands=lambda: (skip, *usual()))):
        await _practise(table.stage, log, turns)


async def _skip() -> None:
    raise _SkippedError


async def _practise(stage: Stage, log: AtoZLog, turns: Turns) -> None:
    rival = rival_for(stage, log.plan)
    log.record(o.Seated((*teams_of(log.plan), *([(rival,)] if rival else [])), rival=rival))
    stage.say("lesson_start")
    log.record(o.Rolled(TimerFace.SHORT))
    turns.turn_up(("animals",), 1)
    await turns.answer_and_review()
    if not log.game.changes:
        for letter in LENT_LETTERS:
            log.record(o.Answered(o.GivenAnswer(o.AnswerStatus.GOOD, letter=letter)))
        stage.say("lesson_lend")
    log.record(o.TurnEnded())

    log.record(o.Rolled(TimerFace.HAND))
    stage.say("lesson_hand", side=log.name(log.turn.side))
    log.record(o.TargetPicked(log.game.sides[0].number))
    turns.turn_up(("foods",), 1)
    await turns.answer_and_review()
    log.record(o.TurnEnded())

    stage.say("lesson_chip")
    log.record(o.Rolled(TimerFace.CHIP))
    await turns.place_chip()
    stage.say("lesson_end", goal=stage.line("most_letters_wins" if log.rules["length"] == "quick" else "lesson_goal"))
