"""Learning the players' names by ear."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_host.errors import HostError
from voice_host.hearing.messages import Kind, Mode
from voice_host.host.plan import checked_names, comparable
from voice_host.host.table.prompts import Choice, Prompt, Reply
from voice_host.host.table.questions import PATIENCE_S, choice, confirm
from voice_host.host.table.table import Table
from voice_host.understanding import Intent, QuestionKind
from voice_host.understanding.names import is_known_name, new_names_in
from voice_host.understanding.setup import bare_names
from voice_host.understanding.vocabulary import listed
from voice_host.words.dictionary import dictionary
from voice_host.words.lists import rarer_names
from voice_host.words.matcher import censor
from voice_host.words.resemblance import most_alike

MISSES_BEFORE_A_NICKNAME = 2
_INTRODUCTION = re.compile(r"(and )?(im|i am|my name is) \w+")  # as it is written down


class Roll:
    """Adds to a list of names. Those `seated` already cannot be taken back."""

    def __init__(self, table: Table, names: list[str], seated: int = 0) -> None:
        self.table, self.names, self._seated = table, names, seated
        self._misheard: dict[int, list[str]] = defaultdict(list)  # by seat

    def prompt(self, question: str, *choices: Choice[str]) -> Prompt[str]:
        table = self.table
        wrong = [choice(table, "wrong_name", intent=Intent.NO)] if len(self.names) > self._seated else []
        others = (*sorted(listed("relatives") | rarer_names()), *map(comparable, self._nicknames()))
        return Prompt(
            question,
            (*choices, choice(table, "nickname"), *wrong),
            mode=Mode.DICTATION,
            answers=tuple(dict.fromkeys((*dictionary().first_names, *others))),
            kind=QuestionKind.NAMES,
            parses=(Intent.ADD_PLAYER,),
            fits=lambda line: bool(bare_names(line)),
            people=tuple(self.names),
        )

    async def take(self, reply: Reply[object]) -> list[str]:
        """Returns the names added."""
        before = len(self.names)
        if reply.value == "wrong_name":
            await self.miss(self.names.pop())
        elif self._spells_the_last_name(reply):
            self.names.pop()
            before -= 1
            await self._take_a_guess([_written(reply.text)])
        elif reply.value == "nickname":
            self.names.append(self._nicknames()[0])
        elif reply.intent is Intent.ADD_PLAYER and not (reply.values or bare_names(reply.text)):
            self.table.stage.say("names_please")
        elif reply.intent is Intent.ADD_PLAYER and not (reply.spoken and len(reply.values) == 1):
            self.add(reply.values if reply.spoken else bare_names(reply.text) or reply.values)
        elif reply.intent is Intent.ADD_PLAYER:
            await self._take_a_guess([*map(_written, (*reply.values, *reply.runners_up))])
        elif reply.kind is Kind.ANSWER and reply.spoken and (names := bare_names(_written(reply.text))):
            await self._take_a_guess([*names, *map(_written, reply.runners_up)])
        elif reply.kind is Kind.ANSWER and reply.spoken and " " not in reply.text:  # "man", for Mam
            await self._take_a_guess([_written(each) for each in reply.runners_up if is_known_name(each)])
        elif reply.kind is Kind.UNSURE or (reply.spoken and _INTRODUCTION.fullmatch(reply.text)):
            await self.miss("")
        elif not reply.spoken:
            self.table.stage.caption("host", self.table.stage.line("taken_for_no_name"))
        return self.names[before:]

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            self._add(name, spoken=False)

    def was_just_refused(self, name: str | None) -> bool:
        """Its seat is then still empty."""
        return name in self._misheard[len(self.names)]

    def _spells_the_last_name(self, reply: Reply[object]) -> bool:
        """After a miss, letters are for the seat that is still empty."""
        is_spelled = reply.spoken and unspelled(reply.text) != reply.text and not self._misheard[len(self.names)]
        return is_spelled and most_alike(unspelled(reply.text), self.names[self._seated :][-1:]) is not None

    async def _take_a_guess(self, guesses: Sequence[str]) -> None:
        """The first that is decent, and that has not been refused for this seat."""
        refused = self._misheard[len(self.names)]
        if guess := next((name for name in guesses if censor(name) == name and name not in refused), None):
            self._add(guess, spoken=True)
        else:
            await self.miss("")

    async def miss(self, name: str) -> None:
        misses = self._misheard[len(self.names)]
        misses.append(name)
        if len(misses) % MISSES_BEFORE_A_NICKNAME:
            self.table.stage.say("not_that_name" if name else "name_again", name=name)
            return
        nickname = self._nicknames()[0]
        if await confirm(self.table, self.table.stage.line("offer_nickname", name=nickname)):
            self._add(nickname, spoken=False)
        else:
            self.table.stage.say("spell_name")

    def _add(self, name: str, *, spoken: bool) -> None:
        try:
            name = checked_names([name] if spoken else [*self.names, name])[-1]
        except HostError as error:
            self.table.stage.say_text(str(error))
            return
        if twin := next((other for other in self.names if _sound_alike(name, other)), None):
            self.table.stage.say("name_clash", taken=twin)
            name = self._nicknames()[0]
        self.names.append(name)

    def _nicknames(self) -> list[str]:
        taken = set(map(comparable, self.names))
        offered = [*self.table.stage.book.lines("nicknames"), f"Player {len(self.names) + 1}"]
        return [name for name in offered if comparable(name) not in taken]


async def ask_newcomers(table: Table, question: str = "ask_newcomer") -> list[str]:
    seated = len(table.players)
    roll = Roll(table, list(table.players), seated)
    question = table.stage.line(question)
    table.stage.say_text(question)
    prompt = replace(roll.prompt(question, choice(table, "cancel")), parses=(Intent.ADD_PLAYER, Intent.RENAME))
    while reply := await table.listen(prompt, timeout_s=PATIENCE_S):
        if reply.value == "cancel":
            break
        if reply.intent is Intent.RENAME:  # "it's Claire" is the name that was asked for
            reply = replace(reply, intent=Intent.ADD_PLAYER, values=new_names_in(reply.text, table.players))
        await roll.take(reply)
        while len(roll.names) > seated:
            read_back = f"{', '.join(roll.names[seated:])}. {table.stage.line('correct')}"
            if not reply.spoken or await confirm(table, read_back):
                return roll.names[seated:]
            await roll.miss(roll.names.pop())
    return []


def unspelled(text: str) -> str:
    """Joins up a word that was spelled out."""
    letters = re.findall(r"\w+", text)
    return "".join(letters) if all(len(letter) == 1 for letter in letters) else text


def _written(heard: str) -> str:
    name = unspelled(heard)
    return name.title() if name.islower() or name.isupper() else name


def _sound_alike(one: str, other: str) -> bool:
    one, other = comparable(one), comparable(other)
    return one == other or not set(dictionary().sounds(one)).isdisjoint(dictionary().sounds(other))
