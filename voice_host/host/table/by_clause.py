"""A reply or a request that is only one clause of its line: "ugh, ready", "yes, and keep it short"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from voice_host.host.plan import comparable
from voice_host.host.table.menu import Menu
from voice_host.host.table.reading import Reading
from voice_host.understanding import Certainty, Context, Intent, QuestionKind
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.intents import COSTLY, HARMLESS, OPPOSITES, SETTINGS
from voice_host.understanding.names import players_meant
from voice_host.understanding.vocabulary import is_negated, listed

MOST_CLAUSES = 4
_PLAIN_REQUESTS = frozenset(Intent) - COSTLY - SETTINGS  # a mistake is soon put right
_ABOUT_THE_GAME = (Intent.SCORE, Intent.WHOSE_TURN, Intent.PROGRESS, Intent.LETTERS, Intent.HINT, Intent.BOARD)


def by_clause(whole: Reading, menu: Menu, context: Context, read: Callable[[str], Reading]) -> Reading:
    """The first clause that is plain by itself stands for the line, unless another takes it back."""
    meaning = whole.meaning
    is_racing = context.clock_running and context.question is not QuestionKind.VOTE
    if not meaning or (not meaning.addressed and (is_racing or context.needs_address)):
        return whole
    parts = _cut_after_a_yes(reply_clauses(meaning.text, context.players), menu)
    if not 0 < len(parts) <= MOST_CLAUSES or comparable(parts[0]) == comparable(meaning.text):
        return whole
    if meaning.not_now and not (comparable(parts[0]) in listed("plain_no") and Intent.NO in context.replies):
        return whole
    is_settled = whole.certainty is Certainty.SURE
    if is_settled and not _may_be_a_refusal(whole, parts[0], context):
        return whole
    readings = [Reading(choice) if (choice := menu.find_transcript(part)) else read(part) for part in parts]
    if not is_settled and _ends_plainly(whole, readings[-1], parts[-1], context):
        last = readings[-1]
        sure = replace(meaning, intent=last.intent or meaning.intent, certainty=Certainty.SURE, values=last.values)
        return replace(last, meaning=sure)
    for at, clause in enumerate(readings[:1] if is_settled else readings):
        choice = clause.choice
        if not choice or choice.private or clause.certainty is not Certainty.SURE:
            continue
        others = [(part, other) for part, other in zip(parts, readings, strict=True) if other is not clause]
        certainty = _certainty(clause, whole, context, opens=at == 0, alone=not others)
        if at == 0 and _names_one_player(clause, parts, context):
            certainty = Certainty.SURE
        if certainty is None or _is_taken_back(clause, others, context):
            return whole
        intent = clause.intent or meaning.intent
        return Reading(choice, replace(meaning, intent=intent, certainty=certainty, values=clause.values, not_now=None))
    return whole


def _cut_after_a_yes(parts: list[str], menu: Menu) -> list[str]:
    """A transcript has no comma in "that's right and make it quick"."""
    opening, joined, rest = parts[0].partition(" and ") if parts else ("", "", "")
    choice = menu.find_transcript(opening) if joined else None
    return [opening, f"and {rest}", *parts[1:]] if choice and choice.intent is Intent.YES else parts


def _ends_plainly(whole: Reading, last: Reading, clause: str, context: Context) -> bool:
    """The last clause is sure of what the line leans to, or is no way to end mere talk: "I challenge", "Declan's"."""
    if last.certainty is not Certainty.SURE or last.intent in (None, Intent.YES, Intent.NO, Intent.MOVE):
        return False
    words, picks_a_player = comparable(clause), last.intent is Intent.PICK and context.question is QuestionKind.PLAYER
    if whole.certainty is Certainty.CONFIRM:
        is_the_same = whole.intent is last.intent and whole.choice is last.choice
        return whole.values == last.values and (picks_a_player or (is_the_same and last.intent in _PLAIN_REQUESTS))
    if whole.choice or not last.choice:
        return False
    if last.intent in (*_ABOUT_THE_GAME, Intent.READY):  # a sentence of its own, as hearing would have cut it
        ending = rf"[.!?] {re.escape(clause)}" + (r"[.!]*$" if last.intent is Intent.READY else r"\?$")
        return whole.meaning is not None and re.search(ending, whole.meaning.text) is not None
    if last.intent is Intent.CHALLENGE:
        return not last.choice.moot and words.startswith(tuple(f"{way} " for way in last.choice.phrases if " " in way))
    return picks_a_player and _is_an_owner(clause, last)


def _is_an_owner(clause: str, reading: Reading) -> bool:
    return comparable(clause) in [f"{comparable(name)}s" for name in reading.values]


def _names_one_player(opening: Reading, parts: Sequence[str], context: Context) -> bool:
    """As "that would be Ben, by a year" does. A bare name may only be calling him: "Ben, pass the salt"."""
    if context.question is not QuestionKind.PLAYER or opening.intent is not Intent.PICK:
        return False
    if opening.meaning and not _is_an_owner(parts[0], opening):
        return False
    is_bare = set(comparable(parts[0]).split()) <= set(comparable(" ".join(opening.values)).split())
    is_denied = is_negated(comparable(" ".join(parts)))
    return not (is_bare or is_denied) and players_meant(", ".join(parts), context.players) == opening.values


def _may_be_a_refusal(whole: Reading, opening: str, context: Context) -> bool:
    """As "no, go on" is at "Did you mean ...?", though as a whole it reads like a yes or like a command."""
    is_a_no = comparable(opening) in listed("plain_no") and context.question is None
    is_command = whole.is_command and not whole.is_deliberate
    return is_a_no and (is_command or (whole.intent is Intent.YES and not context.transcribed))


def _certainty(clause: Reading, whole: Reading, context: Context, *, opens: bool, alone: bool) -> Certainty | None:
    """Table talk has such clauses too, so the whole line must lean the same way unless little hangs on it."""
    addressed = whole.meaning is not None and whole.meaning.addressed
    if clause.is_command:
        return Certainty.CONFIRM if addressed and whole.choice is None else None
    agrees, is_yes_or_no = whole.choice is clause.choice, clause.intent in (Intent.YES, Intent.NO)
    if alone or (agrees and (is_yes_or_no or clause.meaning is None)):
        return Certainty.SURE
    if opens and is_yes_or_no:
        changes_nothing = clause.intent is Intent.NO and context.question in (None, QuestionKind.READY)
        is_another_reply = whole.intent in context.replies and whole.intent is not Intent.YES
        is_cheap = changes_nothing or (context.question in HARMLESS and whole.intent is not Intent.YES)
        if is_cheap and not is_another_reply:
            return Certainty.SURE
    is_free = whole.choice is None and not whole.for_prompt
    is_a_ballot = is_yes_or_no and context.question is QuestionKind.VOTE  # if it is ignored, the vote is lost
    return Certainty.CONFIRM if is_free and (addressed or (opens and (clause.intent is None or is_a_ballot))) else None


def _is_taken_back(clause: Reading, others: Sequence[tuple[str, Reading]], context: Context) -> bool:
    words = [word for part, _ in others for word in comparable(part).split()]
    if clause.intent is Intent.NO and context.question is None:  # "go on" after it is no yes
        return not listed("plain_yes").isdisjoint(words)
    may_be_refused = clause.intent is Intent.YES and (context.transcribed or context.question not in HARMLESS)
    if may_be_refused and not listed("negations").isdisjoint(words):
        return True
    opposite = OPPOSITES.get(clause.intent) if clause.intent else None
    against = [other.certainty for _, other in others if opposite and other.intent is opposite]
    return words[:1] == ["but"] or (Certainty.SURE in against if context.question in HARMLESS else bool(against))
