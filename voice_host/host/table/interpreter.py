"""Which of the open choices an input means: by its exact words if it can, or else by their meaning."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from voice_host.games import GAME_IDS
from voice_host.hearing.messages import Heard, Kind
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.plan import comparable, printable
from voice_host.host.table.by_clause import by_clause
from voice_host.host.table.echoes import echoed_no, echoed_yes
from voice_host.host.table.menu import Menu
from voice_host.host.table.messages import Tapped, Typed
from voice_host.host.table.prompts import Choice, Command
from voice_host.host.table.reading import Reading
from voice_host.understanding import (
    Certainty,
    Context,
    Intent,
    IntentClassifier,
    Interpretation,
    ngram_classifier,
    understand,
)
from voice_host.understanding.choices import place_in
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.intents import COSTLY
from voice_host.understanding.keywords import asks_for_facts, best_match
from voice_host.understanding.vocabulary import is_negated, listed

_RULE_CHANGES = (Intent.HOUSE_RULES, Intent.EASIER, Intent.HARDER)
# Until a game has looked.
_VAGUE = (
    Intent.CHALLENGE,
    Intent.APPEAL,
    Intent.WRONG_VOICE,
    Intent.WHY,
    Intent.REPEAT,
    Intent.PLAY,
    Intent.RENAME,
    Intent.HOUSE_RULES,
)
_IRREGULAR_NEGATIONS = {"will": "wont", "can": "cant"}
MOST_RIVALS = 3
LONGEST_PICK_BY_PLACE = 5  # words
ATTENTION_S = 6.0  # after the host's name alone, the next line is for it if it starts this soon


class Interpreter:
    def __init__(self) -> None:
        self.classifier: Callable[[], IntentClassifier] = ngram_classifier
        self._called: tuple[str | None, float] | None = None  # the seat that said the host's name alone, and when

    def attend(self, seat: str | None, now_s: float) -> None:
        self._called = seat, now_s

    def stop_attending(self) -> None:
        self._called = None

    def read(self, move: Heard | Typed | Tapped, menu: Menu, players: Sequence[str], now_s: float) -> Reading:
        if choice := menu.find(move):
            doubtful = choice.saved and isinstance(move, Heard) and not move.sure
            return Reading(choice, _doubt(choice) if doubtful else None)
        if not (line := _line_in(move, menu)):
            return Reading()
        seat, start_s = (None, move.start_s) if isinstance(move, Heard) else (move.seat, now_s)
        expected = self._called is not None and self._called[0] == seat and start_s <= self._called[1] + ATTENTION_S
        context = replace(_context(menu, players), addressed=expected)
        if isinstance(move, Heard):
            context = replace(context, transcribed=True, confidence=move.confidence)
        reading = self._read_line(line, menu, context)
        rivals = move.rival_transcripts[:MOST_RIVALS] if isinstance(move, Heard) else ()
        opens_plainly = menu.find_transcript(line.partition(" ")[0])  # as "yes it is" does
        if context.transcribed and reading.intent is Intent.YES and not opens_plainly:
            rivals += tuple(_with_a_contraction(line))
        as_said = replace(context, confidence=1.0)  # the worse it was heard, the more its rivals matter
        reading = _beside_rivals(reading, (self._read_line(printable(each), menu, as_said) for each in rivals), menu)
        return _unless_moot(_unless_two_sided(reading, menu))

    def intent_of(self, line: str, menu: Menu, players: Sequence[str]) -> Intent:
        return understand(line, replace(_context(menu, players), players=players), self.classifier()).intent

    def _read_line(self, line: str, menu: Menu, context: Context) -> Reading:
        whole = self._read_whole(line, menu, context)
        within = replace(context, addressed=whole.meaning is not None and whole.meaning.addressed)
        reading = by_clause(whole, menu, context, lambda clause: self._read_whole(clause, menu, within))
        echoed = echoed_yes(line, reading, menu, context.players)
        return echoed or _spotted(reading, menu) or echoed_no(reading, menu) or reading

    def _read_whole(self, line: str, menu: Menu, context: Context) -> Reading:
        if context.transcribed and not menu.prompt.takes_text and (choice := menu.find_transcript(line)):
            return Reading(choice)
        meaning = understand(line, context, self.classifier())
        if meaning.addressed and meaning.intent is not Intent.ANSWER and (choice := menu.find_request(meaning.text)):
            return Reading(choice)
        reading = _reading(meaning, menu)
        return _by_keywords(reading, meaning, menu) or _by_place(reading, meaning, menu) or reading


def _spotted(reading: Reading, menu: Menu) -> Reading | None:
    """The classifier cannot know that "thunder" was an answer a moment ago. A plain request yields only to a rule."""
    if not (meaning := reading.meaning):
        return None
    is_vague = reading.intent in _VAGUE and not (reading.choice and reading.choice.saved)
    is_vague |= reading.intent is Intent.REMOVE_PLAYER and not meaning.addressed  # "no, Ben" may be a pick
    is_plain = reading.is_command and reading.certainty is Certainty.SURE and not is_vague
    offered = (each for each in menu.choices if not is_plain or each.intent is Intent.RULES)
    spotting = sorted((each for each in offered if each.spots), key=lambda each: each.moot)
    if not (choice := next((each for each in spotting if each.spots and each.spots(meaning)), None)):
        return None
    intent = choice.intent or meaning.intent
    return Reading(choice, replace(meaning, intent=intent, certainty=Certainty.SURE, addressed=True, not_now=None))


def _unless_two_sided(reading: Reading, menu: Menu) -> Reading:
    """A yes and then a negation may be either: "sure, I don't care" or "yeah, he's not leaving".

    So such a line is never a sure no unless it says no, nor a sure yes where much hangs on it.
    """
    if not (meaning := reading.meaning) or not is_negated(comparable(meaning.text)):
        return reading
    first, *others = [comparable(part) for part in reply_clauses(meaning.text)] or [""]
    if reading.intent is Intent.NO:
        doubted = first in (*listed("plain_yes"), *Phrasebook("common").hear("assent")) and listed(
            "plain_no"
        ).isdisjoint(others)
    else:
        doubted = reading.intent is Intent.YES and menu.prompt.about in COSTLY
    return replace(reading, meaning=replace(meaning, certainty=Certainty.CONFIRM)) if doubted else reading


def _unless_moot(reading: Reading) -> Reading:
    """Nobody is asked whether they meant what would only be refused. It may as well have been something else."""
    meaning = reading.meaning
    if reading.choice and reading.choice.moot and meaning and meaning.certainty is Certainty.CONFIRM:
        return Reading(None, meaning.not_understood())
    return reading


def _with_a_contraction(line: str) -> Iterator[str]:
    """A room's echo can swallow the end of "isn't" or "haven't" and leave no trace of doubt."""
    words = comparable(line).split()
    for at, word in enumerate(words):
        is_a_question = words[at + 1 : at + 2] in (["you"], ["we"], ["i"])  # "would you?" and "wouldn't you?" agree
        if (negated := _IRREGULAR_NEGATIONS.get(word, f"{word}nt")) in listed("negations") and not is_a_question:
            yield " ".join([*words[:at], negated, *words[at + 1 :]])


def _beside_rivals(reading: Reading, rivals: Iterable[Reading], menu: Menu) -> Reading:
    """Nearly as likely transcripts cast doubt on a request if they mean another, and may explain what made no sense."""
    choice, doubted = reading.choice, False
    if choice and choice.intent in (Intent.YES, Intent.NO):
        doubted = any({rival.intent, choice.intent} == {Intent.YES, Intent.NO} for rival in rivals)
    elif choice and choice.saved:
        doubted = any(rival.choice is not choice for rival in rivals)
    elif choice:
        is_exact = reading.meaning is None or reading.meaning.text in choice.phrases
        doubted = not is_exact and any(rival.choice not in (None, choice) for rival in rivals)
    elif reading.certainty is Certainty.LOST and reading.meaning and reading.meaning.text:
        plain = (rival for rival in rivals if rival.is_command and rival.certainty is Certainty.SURE)
        reading, doubted = next(plain, reading), True
    elif reading.certainty is Certainty.TALK and not (menu.prompt.racing or menu.prompt.wary):
        plain = (it for it in rivals if it.choice and not it.choice.private and it.certainty is Certainty.SURE)
        reading, doubted = next(plain, reading), True
    if not (doubted and reading.choice):
        return reading
    return replace(reading, meaning=replace(reading.meaning or _doubt(reading.choice), certainty=Certainty.CONFIRM))


def _doubt(choice: Choice[object]) -> Interpretation:
    return Interpretation(choice.intent or Intent.UNKNOWN, Certainty.CONFIRM, 0.0, True, choice.label)


def _line_in(move: Heard | Typed | Tapped, menu: Menu) -> str:
    if isinstance(move, Heard):
        is_an_answer = menu.prompt.racing and move.kind in (Kind.ANSWER, Kind.REPEAT)
        return "" if is_an_answer else printable(move.transcript)
    return printable(move.text) if isinstance(move, Typed) else ""


def _context(menu: Menu, players: Sequence[str]) -> Context:
    prompt = menu.prompt
    replies = {c.intent for c in prompt.choices if c.intent and not isinstance(c.value, Command)}
    return Context(
        replies={*replies, *prompt.parses, *([Intent.ANSWER] if prompt.racing else [])},
        commands={Intent.THANKS, *(choice.intent for choice in menu.choices if choice.intent)},
        question=prompt.kind,
        players=players if prompt.people is None else prompt.people,
        prefixes=(menu.prefix,),
        needs_address=prompt.wary,
        clock_running=prompt.racing,
        fits=prompt.fits,
        fitting=prompt.parses[0] if prompt.parses and not prompt.racing else Intent.ANSWER,
        games=[choice.slot for choice in prompt.choices if choice.intent is Intent.PLAY and choice.slot in GAME_IDS],
        cards=prompt.cards,
    )


def _reading(meaning: Interpretation, menu: Menu) -> Reading:
    prompt, intent = menu.prompt, meaning.intent
    if intent in prompt.parses or intent is Intent.ANSWER:
        return Reading(None, meaning, for_prompt=True)
    if intent is Intent.THANKS:  # it needs no answer, and is not worth stopping a clock for
        return Reading(None, replace(meaning, intent=Intent.TALK, certainty=Certainty.TALK))
    if intent in (Intent.TALK, Intent.UNKNOWN):
        return Reading(None, meaning)
    offered = [choice for choice in menu.choices if choice.intent is intent]
    named = set(map(comparable, meaning.values))
    matching = [choice for choice in offered if choice.slot and comparable(choice.slot) in named]
    if not named:  # one of several questions of a kind, such as "what happened" among the ways to repeat
        asked = {c.slot: c for c in offered if c.slot and isinstance(c.value, Command) and not c.saved}
        found = best_match(meaning.text, {slot: choice.phrases for slot, choice in asked.items()})
        matching = [asked[found.key]] if found and found.whole else []
    choice = next(iter([*matching, *(choice for choice in offered if not choice.slot)]), None)
    doubtful = meaning.certainty is Certainty.CONFIRM
    # Any word at all may be dictated, so only a plain sentence is taken for something else.
    dictated = prompt.takes_text and not (prompt.racing or prompt.parses or meaning.addressed)
    if choice and dictated and (doubtful or menu.is_command(choice) or " " not in meaning.text):
        choice = None
    if choice and choice.private and doubtful:  # to ask about it would give it away
        choice = None
    return Reading(choice, meaning if choice else meaning.not_understood())


def _by_keywords(reading: Reading, meaning: Interpretation, menu: Menu) -> Reading | None:
    """A choice that has no intent of its own, such as a number, a colour or one house rule, named within a sentence."""
    if reading.for_prompt or (not meaning.addressed and (menu.prompt.takes_text or menu.prompt.wary)):
        return None
    if asks_for_facts(meaning.text):
        return None
    offered = [
        choice
        for choice in menu.choices
        if (choice.intent is None or (choice.slot and choice.intent in _RULE_CHANGES))
        and (meaning.addressed or not choice.prefixed)
        and not choice.private
    ]
    phrases = {at: choice.phrases for at, choice in enumerate(offered)}
    first, *others = reply_clauses(meaning.text) or [""]
    only_disagrees = others and comparable(first) in listed("plain_no")  # "no, we want teams"
    found = best_match(", ".join(others) if only_disagrees else meaning.text, phrases)
    if found is None and (found := best_match(meaning.text.rpartition(",")[2], phrases)):
        found = replace(found, whole=False)  # the negation was in another clause
    if found is None:
        return None
    choice = offered[found.key]
    if menu.is_command(choice) and found.size == found.negated:  # all that is left of "no, that was me"
        return None
    is_free = reading.choice is None or reading.intent in _RULE_CHANGES
    if found.whole and (
        is_free or found.size - found.negated > 1 or (reading.is_command and not menu.is_command(choice))
    ):
        return Reading(choice, replace(meaning, certainty=Certainty.SURE))
    is_likely = reading.intent is Intent.HOUSE_RULES or (
        (meaning.addressed or choice.listed) and not menu.is_command(choice)
    )
    if is_free and (found.size > 1 or is_likely):
        return Reading(choice, replace(meaning, certainty=Certainty.CONFIRM))
    return None


def _by_place(reading: Reading, meaning: Interpretation, menu: Menu) -> Reading | None:
    """One of the choices that were read out, as in "the first one"."""
    offered = [choice for choice in menu.prompt.choices if choice.listed]
    if reading.choice or reading.for_prompt or menu.prompt.takes_text or any(c.intent or c.private for c in offered):
        return None
    place = place_in(meaning.text, len(offered)) if len(meaning.text.split()) <= LONGEST_PICK_BY_PLACE else None
    return None if place is None else Reading(offered[place], replace(meaning, certainty=Certainty.CONFIRM))
