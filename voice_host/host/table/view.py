"""All that a screen may show. Secrets pass through here and nowhere else."""

import math
from collections.abc import Mapping, Sequence
from typing import TypedDict

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.table.messages import Caption
from voice_host.host.table.phase import Champion, ShownAward, ShownSetUp
from voice_host.host.table.prompts import Choice, Command
from voice_host.host.table.scanner import Scan
from voice_host.host.table.stage import ShownVerdict
from voice_host.host.table.table import Table


class TimeLeft(TypedDict):
    left_s: int
    seconds: int


class View(TypedDict):
    game: str | None
    title: str
    board: Mapping[str, object] | None  # each game has its own type for this
    players: list[str]
    set_up: ShownSetUp | None
    playing: bool
    winners: list[str]
    awards: list[ShownAward]
    champion: Champion | None
    question: str
    question_id: int
    topic: str
    time_left: TimeLeft | None  # before the question lapses; never a fuse or a turn's clock
    takes_text: bool
    choices: list[str]
    choice_groups: dict[str, list[str]]  # further choices, by heading
    commands: list[str]
    command_groups: dict[str, list[str]]  # the same commands, by heading
    ended: bool
    scan: Scan | None
    private: str
    captions: list[Caption]
    verdict: ShownVerdict | None
    paused: bool
    clock_running: bool
    speaking: bool
    listening: bool
    trouble: str | None
    prefix: str


def view(table: Table, seat: str | None) -> View:
    """For that player's phone or, with None, for the table screen and the terminal."""
    phase, stage, menu, scan = table.phase, table.stage, table.menu, table.scanner.scan
    game = phase.narrator.log.plan.game if phase.narrator else None
    return View(
        game=game,
        title=Phrasebook(game or "common").text("title"),
        board=phase.narrator.view(seat) if phase.narrator else None,
        players=list(table.players),
        set_up=phase.set_up() if phase.set_up else None,
        playing=phase.playing,
        winners=list(phase.winners),
        awards=list(phase.awards),
        champion=phase.champion,
        question=menu.prompt.question,
        question_id=table.question.id,
        topic=menu.prompt.topic,
        time_left=_time_left(table),
        takes_text=menu.prompt.takes_text and menu.may_answer(seat),
        choices=[choice.label for choice in menu.buttons(seat) if not choice.group],
        choice_groups=_grouped([choice for choice in menu.buttons(seat) if choice.group]),
        command_groups=_command_groups(table, seat),
        ended=table.ended,
        commands=[choice.label for choice in menu.command_buttons(seat)],
        scan=scan if scan and (scan.seat == seat or not scan.private) else None,
        private=_private(table, seat) if seat else "",
        captions=list(stage.captions),
        verdict=stage.last_verdict,
        paused=phase.paused,
        clock_running=table.clock.running,
        speaking=stage.speaking,
        listening=stage.voiced and not table.clock.trouble,
        trouble=table.clock.trouble,
        prefix=table.settings.prefix,
    )


def _private(table: Table, seat: str) -> str:
    aside = table.responder.asides.get(seat)
    current = aside.text if aside and aside.question_id == table.question.id else ""
    return f"{current} {table.stage.private_lines.get(seat, '')}".strip()


def _time_left(table: Table) -> TimeLeft | None:
    wait = table.wait
    if wait is None or wait.left_s is None or wait.allowed_s is None or table.scanner.scan:
        return None
    return TimeLeft(left_s=wait.left_s, seconds=math.ceil(wait.allowed_s))


def _grouped(choices: Sequence[Choice[object]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for choice in choices:
        groups.setdefault(choice.group, []).append(choice.label)
    return groups


def _command_groups(table: Table, seat: str | None) -> dict[str, list[str]]:
    """A command that the phrasebook puts under no heading goes under the first."""
    headings = table.stage.book.section("command_groups")
    groups: dict[str, list[str]] = {heading: [] for heading in headings}
    heading_of = {name: heading for heading in reversed(headings) for name in headings[heading]}
    for choice in table.menu.command_buttons(seat):
        name = choice.value.name if isinstance(choice.value, Command) else ""
        groups[heading_of.get(name) or next(iter(headings))].append(choice.label)
    return {heading: labels for heading, labels in groups.items() if labels}
