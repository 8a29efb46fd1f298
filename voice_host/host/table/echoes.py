"""A yes or a no that is made of the question's own words: "yes, end it", "we shall", "no teams"."""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable
from voice_host.host.table.menu import Menu
from voice_host.host.table.prompts import Choice, Command
from voice_host.host.table.reading import Reading
from voice_host.understanding import Certainty, Intent, Interpretation, QuestionKind
from voice_host.understanding.address import split_address
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.keywords import negates
from voice_host.understanding.names import players_in
from voice_host.understanding.vocabulary import is_negated, listed

_BOOK = Phrasebook("common")


def echoed_yes(line: str, reading: Reading, menu: Menu, players: Sequence[str]) -> Reading | None:
    prompt = menu.prompt
    yes = next((each for each in prompt.choices if "yes" in each.phrases and not each.prefixed), None)
    if not (yes or prompt.kind is QuestionKind.READY) or prompt.racing or "?" in line:
        return None
    called, text = split_address(line, (menu.prefix,))
    parts = [part for part in map(comparable, reply_clauses(text)) if part not in _BOOK.hear("courtesies_after")]
    says_yes = bool(parts) and parts[0] in (*_BOOK.hear("yes"), *_BOOK.hear("assent"))
    rest = " ".join(parts[says_yes:])
    choice: Choice[object] | None = None
    if yes and rest in _BOOK.hear("short_yes"):
        choice = yes
    elif prompt.kind is QuestionKind.READY and rest in _BOOK.hear("short_ready"):
        choice = next((each for each in prompt.choices if each.intent is Intent.READY), None)
    elif yes and yes.intent is Intent.YES and _repeats_the_request(rest, reading, menu, players, says_yes=says_yes):
        choice = yes
    if not choice:
        return None
    meaning = reading.meaning or Interpretation(Intent.YES, Certainty.SURE, 1.0, called, text)
    intent = choice.intent or Intent.YES
    return Reading(choice, replace(meaning, intent=intent, certainty=Certainty.SURE, values=(), not_now=None))


def echoed_no(reading: Reading, menu: Menu) -> Reading | None:
    """Not in a vote or a claim, where "no, it counts" is as likely."""
    prompt, meaning = menu.prompt, reading.meaning
    no = next((each for each in prompt.choices if each.intent is Intent.NO), None)
    is_taken = reading.for_prompt or (reading.choice and reading.certainty is Certainty.SURE)
    if not (no and meaning) or is_taken or prompt.racing or prompt.kind in (QuestionKind.VOTE, QuestionKind.CLAIM):
        return None
    if "?" in meaning.text or len(reply_clauses(meaning.text)) > 1 or not negates(meaning.text, prompt.question):
        return None
    return Reading(no, replace(meaning, intent=Intent.NO, certainty=Certainty.SURE, values=(), not_now=None))


def _repeats_the_request(rest: str, reading: Reading, menu: Menu, players: Sequence[str], *, says_yes: bool) -> bool:
    """With no yes before it, only the very verb of a command's question will do."""
    prompt, choice = menu.prompt, reading.choice
    is_another_reply = choice and not isinstance(choice.value, Command) and choice.intent is not Intent.YES
    if (says_yes and is_another_reply) or reading.for_prompt or is_negated(rest):
        return False
    asked, said = comparable(prompt.question).split(), set(rest.split()) - listed("grammar")
    if not says_yes:
        return bool(prompt.about and reading.meaning) and rest.split()[:1] == asked[:1] and set() < said <= set(asked)
    endings = set(_BOOK.hear("ending"))
    if said and said <= set(asked) | (set() if endings.isdisjoint(asked) else endings):
        return True
    names_another = bool(reading.values) or not {*players_in(rest, players)} <= {*players_in(prompt.question, players)}
    return prompt.about is not None and reading.is_command and reading.intent is prompt.about and not names_another
