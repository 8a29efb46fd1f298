"""Learning each player's voice from one line. Without this they are learnt from play, which takes a few turns each."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan, comparable
from voice_host.host.table import Choice, Command, Prompt, Table
from voice_host.host.table.questions import PATIENCE_S, choice, command

PAUSE_IN_A_LINE_S = 1.0
LIKE_THE_LINE = 60  # percent; under one line of table talk in a hundred comes so close
SHORTEST_PIECE = 8  # characters
MOST_REMARKS = 3  # then that player is learnt from play


async def enrol_newcomers(table: Table, plan: Plan, corrections: Sequence[Choice[Command]] = ()) -> None:
    voices = table.voices
    voices.known.keep_only(plan.players)
    unhurried = table.is_patient() or plan.rules.get("clock") == "off"  # some at such a table may not speak at all
    if voices.listening and plan.rules.get("voices") != "off" and len(plan.players) > 1 and not unhurried:
        await _enrol(table, [name for name in plan.players if not voices.known.has_heard_enough(name)], corrections)


def enrol_commands(table: Table) -> Iterator[Choice[Command]]:
    async def afresh() -> None:
        table.voices.start_afresh()
        await _enrol(table, table.players)

    if table.voices.wanted and len(table.players) > 1:
        yield command(table, "learn_voices", afresh, rare=True)


async def _enrol(table: Table, names: Sequence[str], corrections: Sequence[Choice[Command]] = ()) -> None:
    """Silence or "skip" ends it."""
    stage, known = table.stage, table.voices.known
    if not names:
        return
    line = stage.line("voice_line")
    stage.say("learn_voices", line=line)
    for name in names:
        stage.say_text(f"{name}.")
        if not await _hear_from(table, name, names, line, corrections):
            stage.say("voices_from_play")
            break
    if alike := list(dict.fromkeys(name for two in known.alike for name in two)):
        stage.say("voices_alike", names=listed(alike))


async def _hear_from(
    table: Table, name: str, names: Sequence[str], line: str, others: Sequence[Choice[Command]]
) -> bool:
    """Other words may be anybody's, so they teach nothing. A line with a pause in it comes in pieces."""
    voices, stage = table.voices, table.stage
    # Or it might be taken for a request.
    expected = Choice("line", "", (comparable(line),), listed=False, spots=lambda said: _is_like(said.text, line))
    choices: tuple[Choice[object], ...] = (choice(table, "skip_voices"), expected, *others)
    prompt = Prompt(stage.line("say_voice_line", name=name, line=line), choices, people=table.players or tuple(names))
    await table.finish_speaking(prompt)
    has_begun, remarks = False, 0
    while not voices.known.has_heard_enough(name) and remarks < MOST_REMARKS:
        voices.latest = None
        timeout_s = PAUSE_IN_A_LINE_S if has_begun else PATIENCE_S
        reply = await table.listen(prompt, timeout_s=timeout_s, window=True, until=lambda: voices.latest is not None)
        if reply and reply.value == "skip_voices":
            return False
        if not ((heard := voices.latest) and heard.voice):
            return has_begun
        if _is_like(heard.transcript or heard.text, line):
            voices.known.enrol(name, [heard.voice])
            has_begun = True
        elif (remarks := remarks + 1) == 1 and not has_begun:
            stage.say_text(prompt.question)
    return True


def _is_like(said: str, line: str) -> bool:
    """Or like a piece of it. A word or two may be any remark's."""
    return len(said) > SHORTEST_PIECE and fuzz.partial_ratio(comparable(said), comparable(line)) >= LIKE_THE_LINE
