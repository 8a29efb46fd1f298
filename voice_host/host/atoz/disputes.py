"""When the table disagrees with the host or with itself: claims, objections and challenges."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from voice_host.errors import HostError
from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.outcomes import AnswerStatus, GivenAnswer
from voice_host.hearing.messages import Kind, Mode
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.race import challenge_choice
from voice_host.host.atoz.remarks import (
    Answers,
    denies,
    mentioned,
    named_in,
    objects_to,
    picked_in,
    raises_an_objection,
    withdraws,
)
from voice_host.host.atoz.wording import BOOK, label, letter_and_word, say_what_is_left, sentence_case, shown
from voice_host.host.phrasebook import listed as in_a_list
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Intent, Prompt, Reply, Table
from voice_host.host.table.names import unspelled
from voice_host.host.table.questions import PATIENCE_S, choice, way_out, yes_or_no
from voice_host.host.word_games.table_talk import is_remark
from voice_host.host.word_games.testimony import said_instead
from voice_host.host.word_games.voting import vote, who
from voice_host.understanding import Interpretation
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.names import players_meant
from voice_host.understanding.spelling import spelled_word
from voice_host.understanding.vocabulary import conversation_words, listed
from voice_host.words.allowed import remember_answer
from voice_host.words.offensive import censor
from voice_host.words.resemblance import resembles

OBJECTION_S = 3.0
QUESTION_S = 5.0
MOST_WORDS_IN_A_CLAIM = 3
_NAMING_NONE = (Intent.TALK, Intent.UNKNOWN, Intent.CHALLENGE, Intent.APPEAL)

Picked = TypeVar("Picked")


class Quarrels:
    def __init__(self, table: Table, log: AtoZLog, *, skippable: bool) -> None:
        """If `skippable`, a typed line that is no reply ends each question, and is kept for the next turn."""
        self._table, self._stage, self._log, self._skippable = table, table.stage, log, skippable

    async def ask(self, prompt: Prompt[Picked], timeout_s: float, *, said: str | None = None) -> Reply[Picked] | None:
        self._stage.say_text(prompt.question if said is None else said)
        timeout_s *= max(map(self._log.extra_time, self._log.players))
        if reply := await self._listen(prompt, timeout_s):
            self._stage.hush()
        return reply

    async def let_late_answers_pass(self, until_s: float) -> None:
        """Or a line that was being typed at the buzzer would go to the next turn."""
        await self._listen(Prompt(""), None, lambda: self._table.clock.interface_s >= until_s)

    async def _listen(
        self, prompt: Prompt[Picked], timeout_s: float | None, until: Callable[[], bool] = bool
    ) -> Reply[Picked] | None:
        table = self._table
        if self._skippable or prompt.fits:
            return await table.listen(prompt, timeout_s=timeout_s, window=self._skippable)
        prompt = replace(prompt, fits=self._is_a_late_answer)
        while (reply := await table.listen(prompt, timeout_s=timeout_s, until=until)) and reply.value is None:
            if not reply.spoken:
                self._stage.caption("host", self._stage.line("answer_too_late"))
        return reply

    def _is_a_late_answer(self, line: str) -> bool:
        """Only a bare one: "I said badger" is an appeal."""
        umpire = self._log.umpire()
        standings = {answer.standing for answer in umpire.on_typing(line) if umpire.is_all_known(line)}
        return standings == {AnswerStatus.GOOD} and mentioned(self._log.game.offers(), comparable(line)) is None

    def objections(self, to: Answers) -> tuple[Choice[bool], ...]:
        seats = self._log.opponents
        yes = (
            *BOOK.hear("objection"),
            *BOOK.hear("yes"),
            *sorted(listed("plain_yes")),
            *challenge_choice(seats).phrases,
        )
        spots = partial(raises_an_objection, to)
        objection = Choice(True, label("objection"), yes, seats, intent=Intent.CHALLENGE, spots=spots)
        no = Choice(
            False, label("no_objection"), (*BOOK.hear("no_objection"), *BOOK.hear("no")), seats, intent=Intent.NO
        )
        # A bare "yes" objects, but "yeah, that's fine" does not.
        return (
            objection,
            replace(no, spots=_gives_way),
            *(replace(no, listed=False, intent=intent) for intent in (Intent.YES, Intent.READY)),
        )

    async def claim(self, place: int, answer: GivenAnswer) -> None:
        """The side itself may object, if the host has misheard what it claims: "not game, ham!"."""
        stage, log, word = self._stage, self._log, censor(answer.text)
        yes, *others = self.objections({place: answer})
        disowned = Choice(
            True, yes.label, seats=log.players, listed=False, spots=lambda line: denies({place: answer}, line.text)
        )
        withdrawn = Choice("withdrawn", "", seats=log.side.players, listed=False, spots=partial(withdraws, answer))
        choices: tuple[Choice[bool | str], ...] = (withdrawn, disowned, yes, *others)
        question = Prompt(stage.line("any_objection", Word=sentence_case(word)), choices)
        reply = await self.ask(question, OBJECTION_S) if log.opponents else None
        if reply and reply.value == "withdrawn" and who(reply) not in log.opponents:
            log.record(o.ClaimDecided(place, None))
            stage.say("no_claim")
            return
        if reply and reply.value and who(reply) in log.side.players:
            if not (meant := await self._hear_again()):
                log.record(o.ClaimDecided(place, None))
            await self._rule_on_each(meant)
            return
        if reply and reply.value and not await self._put_to_the_vote(word, who(reply), claimed=True):
            log.record(o.ClaimDecided(place, None))
            return
        self._allow(place, answer)
        if answer.standing is AnswerStatus.UNKNOWN and word == answer.text:
            await self._offer_to_remember(word)

    async def appeal(self, call: Reply[object]) -> None:
        if self._log.game.unexplained():
            named = self.answers_named_in(call.text) or self._unlisted_answers_in(call.text)
            await self._rule_on_each(named or await self._hear_again())
        else:
            self._stage.say("nothing_logged")

    async def _rule_on_each(self, answers: list[GivenAnswer]) -> None:
        if not answers:
            self._stage.say("no_claim")
        for answer in answers:
            if not self._log.game.unexplained():
                self._stage.say("nothing_logged")
                break
            await self._rule_on(answer)

    async def _rule_on(self, answer: GivenAnswer) -> None:
        """Each claim uses up one logged utterance that is like it, so that none can be invented."""
        stage, game, said = self._stage, self._log.game, self._log.turn.answers
        word, places, offers = censor(answer.text), game.unexplained(), game.offers()
        alike = [place for place in places if resembles(answer.text, said[place].text)]
        blank = [place for place in places if not said[place].text]
        place = min(alike or blank or places, key=lambda place: (said[place].key != answer.key, place in offers))
        if any(each.standing is AnswerStatus.VOID and each.key == answer.key for each in (answer, *said)):
            stage.say("already_ruled_out", Word=sentence_case(word))
        elif not game.would_matter(answer):
            stage.say("would_not_matter", Word=sentence_case(word))
        elif not alike and not blank and not await self._was_said(word):
            # It may be the claim that was misheard, so nothing is used up, and "no, I said ham" puts it right.
            meant = self._log.umpire().on_typing(said_instead(self._table.responder.last_line, word))
            await self._rule_on_each([each for each in _first_and_good(meant) if each.key != answer.key])
        elif answer.standing is AnswerStatus.GOOD and (alike or not blank):
            self._allow(place, answer)
        else:
            await self.claim(place, answer)

    def answers_named_in(self, line: str) -> list[GivenAnswer]:
        """Those in "but I said walnut and pecan", or in "kola is a nut" if the host heard kola."""
        log, text = self._log, comparable(line)
        if text.endswith((*BOOK.hear("missed"), *BOOK.hear("appeal"))):
            return []
        offers = {place: each for place, each in log.game.offers().items() if not denies({place: each}, text)}
        offered = [offers[place] for place in sorted(named_in(text, offers))]
        words = _after_the_lead_in(text)
        readings = (log.umpire().on_typing(" ".join(words[:length])) for length in range(len(words), 0, -1))
        found = next((each for each in readings if each and each[0].standing is AnswerStatus.GOOD), [])
        good = (each for each in found if each.standing is AnswerStatus.GOOD)
        return list(({each.key: each for each in good} | {each.key: each for each in offered}).values())

    def _unlisted_answers_in(self, line: str) -> list[GivenAnswer]:
        """The moist of "you missed moist". It is read back for objections, so it need not be said again."""
        words = _after_the_lead_in(comparable(line))
        text, is_talk = " ".join(words), any(word in conversation_words() for word in words if word != "and")
        if is_talk or len(words) > MOST_WORDS_IN_A_CLAIM or players_meant(text, self._log.players):
            return []
        answers = (answer for part in text.split(" and ") for answer in self._log.umpire().on_typing(part))
        return [answer for answer in answers if answer.text]

    def challengeable(self) -> dict[int, GivenAnswer]:
        return self._log.game.contestable if self._log.opponents else {}

    async def challenge(self, call: Reply[object], latest: int | None = None) -> None:
        """Of the answer that the call names or else, if it came under the clock, of the `latest` before it."""
        stage, log, answers = self._stage, self._log, self.challengeable()
        unscored = {at: each for at, each in enumerate(log.turn.answers) if at not in log.game.changes}
        named = named_in(call.text, answers) or named_in(call.preface, answers) or named_in(call.text, unscored)
        place = next(iter(named), latest if latest in answers else None)
        if place is None and answers:
            place = min(answers) if len(answers) == 1 else await self._which(answers, unscored)
        if place is None:
            stage.say("no_challenge")
            return
        if place not in answers:
            stage.say("has_not_scored", Word=sentence_case(censor(unscored[place].text)))
            return
        answer, before = answers[place], log.game.wanted
        word = shown(answer) or stage.line("word_for", letter=answer.letter.upper())
        upheld = await self._put_to_the_vote(word, who(call), claimed=False)
        log.record(o.ChallengeDecided(place, upheld))
        if upheld:
            return
        stage.last_verdict = None
        if log.game.wanted != before:
            stage.say("reopened" if log.turn.target is None else "restored", letter=answer.letter.upper())
            say_what_is_left(stage, log.game)
        else:
            stage.say("saved_by_another", letter=answer.letter.upper())

    async def _put_to_the_vote(self, word: str, objector: str | None, *, claimed: bool) -> bool:
        """Whether the answer counts. Sides that have shown what they think are not asked."""
        stage, log = self._stage, self._log
        own, two_sides = log.name(log.turn.side), len(log.voters) == 2
        cast = {name: False for name, seats in log.judges.items() if two_sides or objector in seats}
        if claimed or not two_sides:  # otherwise the side may yet give way
            cast[own] = True
        tally = await vote(
            self._table, stage.line("does_it_count", word=word), log.voters, on_a_tie=not claimed, cast=cast
        )
        values = {"Word": sentence_case(word), "most": max(tally.yes, tally.no), "fewest": min(tally.yes, tally.no)}
        if two_sides and tally.no == 1:
            counts, key = self._break_tie()
            values["side"] = log.name(log.game.next_tie or 0)
        else:
            counts = tally.carried
            key = ("stands" if counts else "thrown_out") + ("_on_a_tie" if tally.yes == tally.no else "")
        stage.last_ruling = stage.line(key, **values)
        stage.say_text(stage.last_ruling)
        return counts

    def _break_tie(self) -> tuple[bool, str]:
        """Two sides have nobody to decide between them, so they win ties by turns. The first goes to the answer."""
        log, own = self._log, self._log.turn.side
        (other,) = (side.number for side in log.game.sides if side.players in log.judges.values())
        counts = log.game.next_tie != other
        log.record(o.TieLost(other if counts else own))
        return counts, "stands_by_turns" if counts else "thrown_out_by_turns"

    def _allow(self, place: int, answer: GivenAnswer) -> None:
        stage, word = self._stage, censor(answer.text)
        self._log.record(o.ClaimDecided(place, replace(answer, standing=AnswerStatus.GOOD, sure=True)))
        stage.verdict("accept", [word], shown=word)
        stage.last_ruling = stage.line("why_claimed", word=word)
        stage.say("one_covered" if self._log.turn.target is None else "one_uncovered", letter=answer.letter.upper())
        say_what_is_left(stage, self._log.game)

    async def _offer_to_remember(self, word: str) -> None:
        stage, log = self._stage, self._log
        choices: list[Choice[bool | str]] = [*yes_or_no(self._table)]
        if answers := self.challengeable():  # an objection often comes just too late
            call = challenge_choice(log.opponents, listed=False)
            choices.append(
                replace(call, phrases=call.phrases + BOOK.hear("objection"), spots=partial(objects_to, answers))
            )
        reply = await self.ask(Prompt(stage.line("remember_it", word=word), tuple(choices)), QUESTION_S)
        if reply and reply.value == "challenge":
            await self.challenge(reply, len(log.turn.answers) - 1)
        elif reply and reply.value:
            try:
                remember_answer(self._log.umpire().category.id, word)
                self._log.deck.reload()
                stage.say("remembered")
            except HostError as error:
                stage.say_text(str(error))

    async def _was_said(self, word: str) -> bool:
        """The host heard something quite different, so the other sides decide."""
        log = self._log
        motion = self._stage.line("did_they_say", side=log.name(log.turn.side), word=word)
        return (await vote(self._table, motion, log.judges, on_a_tie=not log.judges, claimed=word)).carried

    async def _hear_again(self) -> list[GivenAnswer]:
        umpire = self._log.umpire()
        question = self._stage.line("say_it_again", side=self._log.name(self._log.side.number))
        cancel = way_out(self._table)
        forms, usual = umpire.category.spoken_forms, umpire.category.usual_spoken_forms
        prompt = Prompt(question, (cancel,), self._log.side.players, Mode.DICTATION, answers=forms, usual=usual)
        self._stage.say_text(question)
        patience_s = PATIENCE_S * self._log.slowdown
        while (reply := await self._table.listen(prompt, timeout_s=patience_s)) and not reply.value:
            if reply.kind is Kind.ANSWER or _may_be_a_long_answer(reply):
                text = unspelled(reply.text)
                heard = reply.spoken and text == reply.text
                answers = umpire.on_speech(Kind.ANSWER, text, sure=True) if heard else umpire.on_typing(text)
                if named := self.answers_named_in(text) or _first_and_good(answers):
                    return named
            elif reply.kind is not Kind.UNSURE and (named := self._answers_within(reply.text)):
                return named
            elif reply.kind is Kind.UNSURE:
                self._stage.say("again")
        return []

    def _answers_within(self, line: str) -> list[GivenAnswer]:
        """Asked for the answer alone, people explain it or spell it too: "Thor, the god of thunder"."""
        umpire, spelled = self._log.umpire(), spelled_word(line)
        if spelled:
            return _first_and_good(umpire.on_typing(spelled))
        return self.answers_named_in(line) or self.answers_named_in(f"{BOOK.hear('having_said')[0]} {line}")

    async def _which(self, answers: Answers, unscored: Answers) -> int | None:
        """The host may have misheard the one that is meant, so after a miss it reads out what it has."""

        def named(line: str) -> int | None:
            return next(iter(named_in(line, answers) or named_in(line, unscored)), picked_in(line, answers))

        choices: list[Choice[int | str]] = []
        for place, answer in answers.items():
            with_word = BOOK.hear("letter_with_word", letter=answer.letter, word=answer.text) if answer.text else ()
            word_alone = [comparable(answer.key)] if answer.key else []
            ways = (*BOOK.hear("bare_letter", letter=answer.letter), *with_word, *word_alone)
            choices.append(Choice(place, letter_and_word(answer), ways))
        prompt: Prompt[int | str] = Prompt(
            self._stage.line("which_answer"),
            (*choices, choice(self._table, "cancel")),
            self._log.opponents,
            parses=(Intent.ANSWER,),
            fits=lambda line: named(line) is not None,
        )
        missed = Choice("missed", "", listed=False, spots=lambda line: line.intent in _NAMING_NONE)
        reply = await self.ask(replace(prompt, choices=(*prompt.choices, missed)), PATIENCE_S)
        if reply and reply.value == "missed":
            words = in_a_list([shown(each) or each.letter.upper() for each in answers.values()], label("or"))
            prompt = replace(prompt, question=self._stage.line("which_of_these", words=words))
            reply = await self.ask(prompt, PATIENCE_S)
        if not reply or reply.value == "cancel":
            return None
        return reply.value if isinstance(reply.value, int) else named(reply.text)


def _may_be_a_long_answer(reply: Reply[object]) -> bool:
    """Hearing takes several words for talk, unless it knows them as an answer."""
    is_short = 1 < len(reply.text.split()) <= MOST_WORDS_IN_A_CLAIM
    return reply.kind is Kind.TALK and is_short and not (is_remark(reply.text) or asks_for_facts(reply.text))


def _after_the_lead_in(text: str) -> list[str]:
    _, *rest = re.split(rf"\b(?:{'|'.join(BOOK.hear('before_an_answer'))}) ", text)
    return rest[-1].split() if rest else []


def _first_and_good(answers: list[GivenAnswer]) -> list[GivenAnswer]:
    """Any unknown words after the first are more likely a remark than further claims."""
    said = [each for each in answers if each.text]
    return said[:1] + [each for each in said[1:] if each.standing is AnswerStatus.GOOD]


def _gives_way(line: Interpretation) -> bool:
    """In "it's a stretch, but let him have it", only what follows the but counts."""
    _, but, rest = comparable(line.text).rpartition(" but ")
    return bool(but) and rest in BOOK.hear("no_objection")
