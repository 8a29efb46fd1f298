"""An input, once it has been read, as the reply that a prompt or a command is handed."""

from collections.abc import Callable
from dataclasses import replace

from voice_host.hearing.messages import Heard, Kind, Mode
from voice_host.host.plan import printable
from voice_host.host.table.messages import PlayerInput, Pressed, Tapped, Typed
from voice_host.host.table.prompts import Prompt, Reply
from voice_host.host.table.reading import Reading
from voice_host.understanding import Certainty, Intent, QuestionKind


def reply_to(move: Heard | Typed | Tapped | Pressed, reading: Reading, now_s: float) -> Reply[object] | None:
    """None for a blank line, or a button that is not there."""
    choice, meaning = reading.choice, reading.meaning
    value = choice.value if choice else None
    if isinstance(move, Heard):
        reply = Reply(value, move.text, move.start_s, move.end_s, move.kind, True, move.sure, None, move.runners_up)
        reply = replace(reply, speaker=move.speaker, not_by=move.not_by)
    elif text := printable(move.text) if isinstance(move, Typed) else choice and choice.label:
        reply = Reply(value, text, now_s, now_s, seat=move.seat)
    else:
        return None
    reply = replace(reply, intent=reading.intent, values=reading.values)
    if meaning and (choice or meaning.intent not in (Intent.TALK, Intent.ANSWER)):
        sure = meaning.certainty is Certainty.SURE or meaning.intent is not Intent.MOVE  # the rest are asked about
        kind = Kind.PHRASE if reply.spoken else reply.kind
        return replace(reply, text=meaning.text, kind=kind, sure=sure, replaces=meaning.replaces)
    if meaning and meaning.intent is Intent.ANSWER and not reply.spoken:
        return replace(reply, text=meaning.text)
    if choice and isinstance(move, Heard) and move.kind is not Kind.PHRASE:  # exact words, found in the transcript
        return replace(reply, text=printable(move.transcript), kind=Kind.PHRASE)
    return reply


def with_names(
    move: PlayerInput, reading: Reading, prompt: Prompt[object], replaced: Callable[[str], str]
) -> PlayerInput:
    """In place of kinship terms, unless "Mummy" may be an answer or somebody new."""
    is_a_request = reading.is_command or reading.certainty is Certainty.LOST
    may_be_an_answer = prompt.mode is not Mode.PHRASES and not is_a_request
    may_be_new = reading.intent in (Intent.ADD_PLAYER, Intent.RENAME) and prompt.kind is not QuestionKind.PLAYER
    if not reading.meaning or may_be_an_answer or may_be_new:
        return move
    if isinstance(move, Heard):
        rivals = tuple(map(replaced, move.rival_transcripts))
        return replace(move, transcript=replaced(move.transcript), rival_transcripts=rivals)
    return replace(move, text=replaced(move.text)) if isinstance(move, Typed) else move


def is_open_text(move: Heard | Typed | Tapped | Pressed, prompt: Prompt[object]) -> bool:
    """Whether the prompt is handed this though it is none of its choices."""
    is_stray_phrase = isinstance(move, Heard) and move.kind is Kind.PHRASE and not prompt.tokens
    return prompt.takes_text and not is_stray_phrase
