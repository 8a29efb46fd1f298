"""Puts one line to a staged evening, and says what the host did with it."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from voice_host.app.moments.scripts import MOMENTS
from voice_host.app.moments.staging import StagedEvening, empty_home
from voice_host.app.sound_files import blocks_of
from voice_host.errors import HostError
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Heard
from voice_host.host.phrasebook import listed
from voice_host.host.query import JudgeLine
from voice_host.host.table import Command, Intent, Prompt, QuestionKind
from voice_host.host.table.messages import Event, Output, Say, Typed
from voice_host.host.table.reading import Reading
from voice_host.sound.names import Effect
from voice_host.understanding import Certainty, installed_classifier
from voice_host.understanding.choices import card_in, letter_in
from voice_host.understanding.names import new_names_in

BREATH_S = 1.0  # between the moment and the line
# `judge` reports these under the wider intent that covers them.
WIDER = {
    Intent.SPELL: Intent.REPEAT,
    Intent.WORDS_SO_FAR: Intent.REPEAT,
    Intent.GAME_INFO: Intent.RULES,
    Intent.HOUSE_RULES: Intent.RULES,
    Intent.NO_CLOCK: Intent.RULES,
    Intent.SKIP_LESSON: Intent.READY,
    Intent.LESSON: Intent.RULES,
    Intent.LEADERBOARD: Intent.SCORE,
    Intent.COULD_HAVE_SAID: Intent.HINT,
    Intent.SOUND_CHECK: Intent.HELP,
    Intent.CANCEL: Intent.UNDO,
    Intent.CALL_VOTE: Intent.CHALLENGE,
}
LISTS_OF_NAMES = (Intent.ADD_PLAYER, Intent.REMOVE_PLAYER, Intent.CHILDREN)
ONE_VALUE = (Intent.PLAY, Intent.RENAME, Intent.PICK, Intent.MOVE)


def judge_line(question: JudgeLine, ears: Callable[[], Ears]) -> dict[str, object]:
    if (script := MOMENTS.get(question.text("at").strip().lower())) is None:
        raise HostError(f'"at" must be {listed(list(MOMENTS), "or")}.')
    blocks = blocks_of(Path(question.text("audio"))) if question.is_spoken() else None
    with empty_home(), closing(StagedEvening()) as evening:
        script(evening)
        evening.table.interpreter.classifier = installed_classifier
        if blocks is None:
            return first_taken(evening, [Typed(question.text("text"))])
        ears().expect(evening.table.expectation)
        for block in blocks:
            ears().feed(block)
        return first_taken(evening, ears().finish())


def first_taken(evening: StagedEvening, lines: Sequence[Heard | Typed]) -> dict[str, object]:
    """Of several utterances, the first that the host acts on."""
    report: dict[str, object] = {"intent": Intent.TALK}
    for line in lines:
        evening.wait(BREATH_S / len(lines))
        table, said_before = evening.table, len(evening.outputs)
        prompt, now_s, table.responder.last_reading = table.menu.prompt, table.clock.now_s, None
        evening.feed(replace(line, start_s=now_s, end_s=now_s) if isinstance(line, Heard) else line)
        found = _report(table.responder.last_reading or Reading(), line.text, prompt, evening.outputs[said_before:])
        if found["intent"] is Intent.PICK and _is_yes_or_no(table.menu.prompt):  # a letter is being read back
            found["confirm"] = True
        if found["intent"] is not Intent.TALK:
            report = found
        if found["intent"] not in (Intent.TALK, Intent.UNKNOWN):
            break
    return report


def _report(reading: Reading, text: str, prompt: Prompt[object], outputs: Sequence[Output]) -> dict[str, object]:
    intent, values = reading.intent, reading.values
    if reading.choice is None and intent in (None, Intent.TALK, Intent.ANSWER):
        intent, values = _as_open_text(text, prompt) if any(map(_is_a_response, outputs)) else (Intent.TALK, ())
    elif reading.choice and intent is None:
        value = reading.choice.value
        name = value.name if isinstance(value, Command) else value if isinstance(value, str) else reading.choice.label
        return {"intent": name, **_confirm(reading)}
    assert intent
    lists_the_games = intent is Intent.GAME_INFO and not values
    report: dict[str, object] = {"intent": Intent.HELP if lists_the_games else WIDER.get(intent, intent)}
    if values and intent in (*LISTS_OF_NAMES, *ONE_VALUE):
        report["value"] = list(values) if intent in LISTS_OF_NAMES else values[0]
    return report | _confirm(reading)


def _confirm(reading: Reading) -> dict[str, object]:
    return {"confirm": True} if reading.certainty is Certainty.CONFIRM else {}


def _is_yes_or_no(prompt: Prompt[object]) -> bool:
    return {choice.intent for choice in prompt.choices if choice.listed} == {Intent.YES, Intent.NO}


def _is_a_response(output: Output) -> bool:
    is_verdict = isinstance(output, Event) and output.name == "verdict" and output.fields["verdict"] != "ignore"
    return is_verdict or isinstance(output, Say | Effect)


def _as_open_text(text: str, prompt: Prompt[object]) -> tuple[Intent, tuple[str, ...]]:
    """What it amounts to when the prompt itself made something of the words."""
    if prompt.racing:
        return Intent.ANSWER, ()
    if prompt.kind is QuestionKind.NAMES:
        return Intent.ADD_PLAYER, new_names_in(text)
    if prompt.kind is QuestionKind.LETTER and (letter := letter_in(text)):
        return Intent.PICK, (letter,)
    if prompt.tokens and (card := card_in(text, prompt.cards)):
        return Intent.MOVE, (card,)
    return Intent.UNKNOWN, ()
