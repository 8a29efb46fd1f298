"""Asking for one letter: by a word, by its name, by a tap or by the switch."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_lowercase

from voice_host.hearing.messages import Kind
from voice_host.host.atoz.wording import BOOK, cue_words, label, letter_for, read_out, space_label
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.questions import PATIENCE_S, choice, meaning, yes_or_no
from voice_host.understanding import Certainty, Interpretation
from voice_host.understanding.choices import letter_in
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.vocabulary import is_negated
from voice_host.words.dictionary import dictionary

LetterRow = list[str]  # its spaces

SOUND_ALIKES = ("bcdegptvz", "ajk", "fsx", "mn", "iy", "qu")
SPACES_IN_A_ROW = 5
MOST_SPACES_WITHOUT_ROWS = 8  # beyond that, a switch picks a row first


@dataclass(frozen=True)
class NamedLetter:
    letter: str
    bare: bool = False  # by its name alone
    doubtful: bool = False


async def pick_letter(
    table: Table, prompt: Prompt[str], spaces: Collection[str], *, said: str = "", suggested: str = ""
) -> str | None:
    """A letter of one of these spaces, or None if one of the prompt's own choices is picked."""
    stage, ordered, open_letters = table.stage, sorted(spaces), "".join(spaces)
    on_offer = ordered
    wider: Prompt[LetterRow | NamedLetter | str] = replace(
        prompt, kind=QuestionKind.LETTER, parses=(Intent.PICK,), fits=_is_plainly_a_letter
    )
    if suggested:
        yes = meaning(NamedLetter(suggested), choice(table, "yes", listed=False))
        no = meaning(ordered, choice(table, "no", listed=False))
        yes = replace(yes, phrases=yes.phrases + BOOK.hear("assent"), spots=_grumbles_and_agrees)
        no = replace(no, phrases=no.phrases + BOOK.hear("dissent"))
        question = stage.line("or_take", question=prompt.question, letter=suggested.upper())
        wider = replace(wider, question=question, choices=(*prompt.choices, yes, no))
    stage.say_text(said or prompt.question)
    while True:
        back = [] if on_offer == ordered else [Choice(ordered, label("back"), BOOK.hear("back"))]
        reply = await table.listen(
            replace(wider, choices=(*_rows(on_offer), *_letters(on_offer), *back, *wider.choices))
        )
        assert reply
        if isinstance(reply.value, list):
            on_offer = reply.value
            if reply.intent is Intent.NO:
                stage.say("letter_again")
            continue
        if isinstance(reply.value, str):
            return None
        named, on_offer = reply.value or _named_in(reply, table.players), ordered
        if not named:
            if (not reply.spoken and reply.intent is not Intent.TALK) or reply.kind is Kind.UNSURE:
                stage.say("letter_again")
            continue
        stage.hush()
        if named.letter not in open_letters:
            stage.say(
                "letter_taken", letter=named.letter.upper(), letters=read_out(sorted(open_letters)[-SPACES_IN_A_ROW:])
            )
            continue
        may_be_a_yes = bool(suggested) and " " not in reply.text  # "aye" is heard as "eyes"
        is_doubtful = reply.spoken and (may_be_a_yes or _needs_reading_back(named, open_letters))
        certain = named.letter == suggested or not is_doubtful
        if certain or await _read_back(table, named.letter, prompt.seats):
            return named.letter


async def _read_back(table: Table, letter: str, seats: tuple[str, ...] | None) -> bool:
    """The reply may be the letter that was meant, which the next question then takes."""
    stage, question = table.stage, f"{letter_for(letter, cue_words(letter)[0])}?"
    names_one = Choice("letter", "", listed=False, spots=_names_a_letter)
    prompt: Prompt[bool | str] = Prompt(question, (*yes_or_no(table), names_one), seats)
    stage.say_text(question)
    reply = await table.listen(prompt, timeout_s=PATIENCE_S)
    stage.hush()
    if reply and reply.value == "letter" and letter_in(reply.text) != letter.upper():
        table.hear_again(reply, reply.text)
    elif reply and reply.value:
        return True
    else:
        stage.say_text(f"{'' if reply else stage.line('lapsed')} {stage.line('letter_again')}")
    return False


def _names_a_letter(line: Interpretation) -> bool:
    return line.intent not in (Intent.YES, Intent.NO) and letter_in(line.text, by_initial=False) is not None


def _grumbles_and_agrees(line: Interpretation) -> bool:
    """A yes at the end outweighs a letter that is only guessed from some word before it."""
    if line.certainty is not Certainty.CONFIRM or line.intent not in (Intent.PICK, Intent.YES):
        return False
    parts = [comparable(part) for part in reply_clauses(line.text)]
    if not parts or parts[-1] not in (*BOOK.hear("yes"), *BOOK.hear("assent")):
        return False
    names_one = any(_read(part, spoken=False) or letter_in(part, by_initial=False) for part in parts)
    return not names_one and not is_negated(" ".join(parts))


def _is_plainly_a_letter(line: str) -> bool:
    """Whatever leads up to "Q for quilt", unless that refuses it or asks about it."""
    said = comparable(line).removeprefix("no ")
    ends_in_one = any(found.end() == len(said) for found in _letters_with_words(said))
    return (ends_in_one and not (is_negated(said) or asks_for_facts(said))) or bool(_read(line, spoken=False))


def _letters_with_words(said: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"\b([a-z]) (?:{_any_of('letter_joints')}) \1\w\w+", said)


def _needs_reading_back(named: NamedLetter, open_letters: str) -> bool:
    alike = next((group for group in SOUND_ALIKES if named.letter in group), "").replace(named.letter, "")
    return named.doubtful or (named.bare and any(letter in open_letters for letter in alike))


def _rows(spaces: list[str]) -> list[Choice[LetterRow]]:
    if len(spaces) <= MOST_SPACES_WITHOUT_ROWS:
        return []
    rows = [spaces[start : start + SPACES_IN_A_ROW] for start in range(0, len(spaces), SPACES_IN_A_ROW)]
    if len(rows[-1]) == 1:
        rows[-2:] = [rows[-2] + rows[-1]]
    return [Choice(row, label("row", first=row[0][0].upper(), last=row[-1][-1].upper())) for row in rows]


def _letters(spaces: Sequence[str]) -> list[Choice[NamedLetter]]:
    buttons = [
        Choice(
            NamedLetter(space[0]), space_label(space), _with_cues(space[0]), intent=Intent.PICK, slot=space[0].upper()
        )
        for space in spaces
    ]
    with_words = [
        Choice(NamedLetter(letter), letter, _with_cues(letter), listed=False, intent=Intent.PICK, slot=letter.upper())
        for letter in ascii_lowercase
    ]
    bare = [
        Choice(
            NamedLetter(letter, bare=True),
            letter.upper(),
            BOOK.hear("bare_letter", letter=letter),
            listed=False,
            intent=Intent.PICK,
            slot=letter.upper(),
        )
        for letter in ascii_lowercase
    ]
    return [*buttons, *with_words, *bare]


@cache
def _with_cues(letter: str) -> tuple[str, ...]:
    return tuple(way for cue in cue_words(letter) for way in BOOK.hear("letter_with_word", letter=letter, word=cue))


def _any_of(key: str) -> str:
    return "|".join(sorted(BOOK.hear(key), key=len, reverse=True))


def _named_in(reply: Reply[object], players: Sequence[str]) -> NamedLetter | None:
    picked = reply.intent is Intent.PICK
    if not (picked or reply.kind is Kind.ANSWER) or (
        reply.spoken and comparable(reply.text) in map(comparable, players)
    ):
        return None
    if named := _read(reply.text, spoken=reply.spoken, sure=reply.sure):
        return named
    if not (picked and reply.values):
        return None
    letter = reply.values[0].lower()
    has_its_word = letter in (found[1] for found in _letters_with_words(comparable(reply.text)))
    return NamedLetter(letter, bare=not has_its_word)


def _read(line: str, *, spoken: bool, sure: bool = True) -> NamedLetter | None:
    """The word outranks the letter: "B for dog" is D."""
    whole = comparable(line)
    text = re.sub(rf"^(?:(?:{_any_of('letter_lead_ins')}) )+| (?:{_any_of('letter_endings')})$", "", whole)
    replies = (way for key in ("yes", "no", "assent", "dissent") for way in BOOK.hear(key))
    if whole in BOOK.hear("cries") or not {whole, text}.isdisjoint(replies):
        return None
    letter_names: dict[str, str] = BOOK.section("letter_names")
    found = re.fullmatch(rf"(\w+) (?:{_any_of('letter_joints')}) ([a-z])(\S*).*", text)
    if found and found[1] not in BOOK.hear("not_a_letter"):
        by_name = letter_names.get(found[1], found[1])
        if spoken and len(by_name) == 1 and found[2] + found[3] not in dictionary():  # "X for zylophone"
            return NamedLetter(by_name, doubtful=by_name != found[2])
        return NamedLetter(found[2], doubtful=not (by_name == found[2] or sure))
    if text in BOOK.hear("shared_space"):
        return NamedLetter("x")
    if spoken and text in letter_names:  # "sea" or "C"?
        return NamedLetter(letter_names[text], doubtful=True)
    return NamedLetter(text[0], bare=len(text) == 1, doubtful=not sure) if re.fullmatch("[a-z]+", text) else None
