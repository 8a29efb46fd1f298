"""Learning each player's voice from one line. Without this they are learnt from play, which takes a few turns each."""

from collections.abc import Iterator, Sequence

from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan, comparable
from voice_host.host.table import Choice, Command, Prompt, Table
from voice_host.host.table.questions import PATIENCE_S, choice, command

PAUSE_IN_A_LINE_S = 1.0


async def enrol_newcomers(table: Table, plan: Plan) -> None:
    voices = table.voices
    voices.known.keep_only(plan.players)
    unhurried = table.is_patient() or plan.rules.get("clock") == "off"  # some at such a table may not speak at all
    if voices.listening and plan.rules.get("voices") != "off" and len(plan.players) > 1 and not unhurried:
        await _enrol(table, [name for name in plan.players if not voices.known.has_heard_enough(name)])


def enrol_commands(table: Table) -> Iterator[Choice[Command]]:
    async def afresh() -> None:
        table.voices.start_afresh()
        await _enrol(table, table.players)

    if table.voices.wanted and len(table.players) > 1:
        yield command(table, "learn_voices", afresh, rare=True)


async def _enrol(table: Table, names: Sequence[str]) -> None:
    """Silence or "skip" ends it."""
    stage, known = table.stage, table.voices.known
    if not names:
        return
    line = stage.line("voice_line")
    stage.say("learn_voices", line=line)
    for name in names:
        stage.say_text(f"{name}.")
        if not await _hear_from(table, name, line):
            stage.say("voices_from_play")
            break
    if alike := list(dict.fromkeys(name for two in known.alike for name in two)):
        stage.say("voices_alike", names=listed(alike))


async def _hear_from(table: Table, name: str, line: str) -> bool:
    """Any words will do. A line with a pause in it comes in pieces, so this listens until there is enough."""
    voices, stage = table.voices, table.stage
    expected = Choice("line", "", (comparable(line),), listed=False)  # or it might be taken for a request
    prompt = Prompt(stage.line("say_voice_line", name=name, line=line), (choice(table, "skip_voices"), expected))
    await table.finish_speaking(prompt)
    heard_any = False
    while not voices.known.has_heard_enough(name):
        voices.latest = None
        timeout_s = PAUSE_IN_A_LINE_S if heard_any else PATIENCE_S
        reply = await table.listen(prompt, timeout_s=timeout_s, window=True, until=lambda: voices.latest is not None)
        if reply and reply.value == "skip_voices":
            return False
        if voices.latest is None:
            break
        voices.known.enrol(name, [voices.latest])
        heard_any = True
    return heard_any
