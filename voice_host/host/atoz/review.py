"""After the clock: what changed, and the chance to claim an answer or challenge one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from voice_host.games.atoz.outcomes import AnswerStatus, GivenAnswer
from voice_host.host.atoz.disputes import OBJECTION_S, QUESTION_S, Quarrels
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.race import Race, challenge_choice, missed_choice
from voice_host.host.atoz.remarks import claimed_in, claims_any_of, corrects_the_host, denies, named_in, objects_to
from voice_host.host.atoz.wording import BOOK, familiarity, is_a_first_hand, label, read_out, say_what_is_left
from voice_host.host.phrasebook import listed
from voice_host.host.plan import comparable
from voice_host.host.show import Familiarity
from voice_host.host.table import Choice, Intent, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.questions import choice
from voice_host.understanding import Interpretation
from voice_host.words.offensive import censor

LATE_ANSWER_S = 1.5
CLAIM_S = 8.0  # a side may want to talk it over


@dataclass(frozen=True)
class Claim:
    places: tuple[int, ...]  # among the turn's answers


ReviewCall = Claim | str | bool  # a claim, another call by its name, or yes or no


class Review:
    def __init__(self, table: Table, log: AtoZLog, race: Race) -> None:
        self._table, self._stage, self._log = table, table.stage, log
        self._calls = race.calls
        # A stray typed line is a late answer, unless the side has passed: then it is meant for the next turn.
        self._quarrels = Quarrels(table, log, skippable=race.passed)
        self._skippable, self._buzzed = race.passed, race.buzzed
        self._listed = set(log.game.offers())  # those still to be claimed or let go
        self._offered = self._one_by_one = False

    async def run(self, late_call: Reply[object] | None = None) -> bool:
        """Returns whether the offer of a claim went unanswered."""
        log, quarrels = self._log, self._quarrels
        grace_ends_s = self._table.clock.interface_s + LATE_ANSWER_S
        if late_call:
            await self._take_late(late_call)
        else:
            sum_up(self._table, log)
        await self._take_waiting_calls()
        while (reply := await self._next_request()) and reply.value != "go_on":
            grace_ends_s = 0  # the table has moved on from its answers
            if reply.value == "challenge":
                await quarrels.challenge(reply)
            elif reply.value == "missed":
                await quarrels.appeal(reply)
            elif isinstance(reply.value, Claim):
                await self._claim(reply.value.places)
            elif reply.value is False and late_call and self._may_be_for_another(late_call):
                await quarrels.appeal(late_call)
            late_call = None
            await self._take_waiting_calls()
        await self._take_waiting_calls()
        if not reply and self._buzzed and self._table.clock.interface_s < grace_ends_s:
            await quarrels.let_late_answers_pass(grace_ends_s)
        return not reply and not self._listed.isdisjoint(log.game.offers())

    async def _take_late(self, call: Reply[object]) -> None:
        """A claim that names nothing has the answers offered again."""
        if call.value == "challenge":
            self._listed.clear()
            await self._quarrels.challenge(call)
        elif places := claimed_in(call.text, self._log.game.offers()):
            await self._claim(places)
        elif not self._listed or self._quarrels.answers_named_in(call.text):
            await self._quarrels.appeal(call)

    def _may_be_for_another(self, call: Reply[object]) -> bool:
        """A late claim, once the answers that it had offered again are turned down."""
        game = self._log.game
        is_open = call.value == "missed" and not (self._listed or claimed_in(call.text, game.offers()))
        return is_open and not set(game.unexplained()) <= set(game.offers())

    async def _take_waiting_calls(self) -> None:
        while self._calls:
            call, latest = self._calls.pop(next(iter(self._calls)))
            await (self._quarrels.challenge(call, latest) if call.value == "challenge" else self._quarrels.appeal(call))

    async def _claim(self, places: Sequence[int]) -> None:
        for place in places:
            self._listed.discard(place)
            if answer := self._log.game.offers().get(place):  # an earlier claim may have covered its letter
                await self._quarrels.claim(place, answer)

    async def _next_request(self) -> Reply[ReviewCall] | None:
        """None when the table has nothing more to say."""
        table, log, quarrels = self._table, self._log, self._quarrels
        missed = replace(missed_choice(), seats=log.side.players, spots=self._says_what_was_said)
        calls = [
            replace(missed, listed=bool(log.game.unexplained() and log.game.wanted)),
            replace(challenge_choice(log.opponents, listed=bool(quarrels.challengeable())), spots=self._objects),
        ]
        anything_to_call = any(call.listed for call in calls)
        calls.append(replace(calls[-1], phrases=(), listed=False, intent=Intent.WRONG_VOICE))  # a ground for challenge
        if not self._skippable:  # a pass that the buzzer beat
            calls.append(
                Choice("go_on", label("pass"), BOOK.hear("pass"), prefixed=True, listed=False, intent=Intent.GIVE_UP)
            )
        go_on = choice(table, "go_on", intent=Intent.READY)
        if offers := {place: answer for place, answer in log.game.offers().items() if place in self._listed}:
            return await self._offer(offers, [*calls, replace(go_on, listed=False)])
        if not anything_to_call:
            return None
        if log.game.open(log.turn.side):  # otherwise the game hangs on it, which is worth asking aloud
            said = self._stage.line("last_call_waits") if table.is_patient() else ""
            # Unless the question has been put aloud, a no with other words is more likely a protest.
            calls.append(
                Choice("go_on", label("no"), BOOK.hear("no"), listed=False, intent=Intent.NO if said else Intent.READY)
            )
            if said:
                calls.append(Choice("challenge", label("yes"), ("yes",), log.opponents, listed=False))
            last_call = Prompt(self._stage.line("last_call"), (*calls, go_on), kind=QuestionKind.READY)
            return await quarrels.ask(last_call, OBJECTION_S, said=said)
        yes_or_no = (replace(each, listed=False) for each in quarrels.objections(quarrels.challengeable()))
        choices: tuple[Choice[ReviewCall], ...] = (*calls, go_on, *yes_or_no)
        reply = await quarrels.ask(Prompt(self._stage.line("any_challenge"), choices), QUESTION_S)
        return (
            replace(reply, value={True: "challenge", False: "go_on"}[reply.value])
            if reply and isinstance(reply.value, bool)
            else reply
        )

    def _objects(self, line: Interpretation) -> bool:
        answers = self._quarrels.challengeable()
        return line.intent is Intent.TALK and bool(named_in(line.text, answers)) and objects_to(answers, line)

    def _says_what_was_said(self, line: Interpretation) -> bool:
        game, text = self._log.game, line.text
        reports = line.intent in (Intent.TALK, Intent.APPEAL) and BOOK.finds(text, "having_said")
        names_more = reports and any(map(game.would_matter, self._quarrels.answers_named_in(text)))
        return (names_more or corrects_the_host(text)) and not claimed_in(text, game.offers())

    async def _offer(self, offers: dict[int, GivenAnswer], calls: list[Choice[str]]) -> Reply[ReviewCall] | None:
        team = self._log.side.players
        if self._one_by_one:
            offers = dict([next(iter(offers.items()))])
        words = {place: censor(answer.text) for place, answer in offers.items()}
        unsure = all(answer.standing is AnswerStatus.UNSURE for answer in offers.values())
        first_key = "claim_unsure" if unsure else "claim_one" if len(offers) == 1 else "claim_some"
        key, self._offered = "claim_next" if self._offered else first_key, True
        named = [
            Choice(
                Claim((place,)), label("claim", word=word), BOOK.hear("claim", word=word), team, listed=len(words) > 1
            )
            for place, word in words.items()
        ]
        yes = Choice(True, label("yes"), BOOK.hear("yes"), team, intent=Intent.YES)
        every = Choice(Claim(tuple(offers)), label("yes"), BOOK.hear("claim_all"), team, listed=False)
        spotted = replace(yes, phrases=(), listed=False, spots=partial(claims_any_of, offers))
        no = Choice(False, label("no"), (*BOOK.hear("no"), *BOOK.hear("claim_none")), team, intent=Intent.NO)
        question = self._stage.line(key, words=listed(list(words.values()), label("or")))
        prompt: Prompt[ReviewCall] = Prompt(
            question, (yes, no, every, spotted, *named, *calls), kind=QuestionKind.CLAIM
        )
        if not (reply := await self._quarrels.ask(prompt, CLAIM_S)):
            if not self._skippable:
                self._stage.say("no_claim")
            return None
        if reply.value in (True, "missed") and (places := claimed_in(reply.text, offers)):
            return replace(reply, value=Claim(tuple(places)))
        if reply.value == "missed" and self._stands_up_for_an_offer(reply.text):
            reply = replace(reply, value=True)
        if reply.value is True and len(offers) == 1:
            return replace(reply, value=Claim(tuple(offers)))
        if reply.value is False:
            self._listed -= set(offers)
        self._one_by_one |= reply.value is True
        return reply

    def _stands_up_for_an_offer(self, line: str) -> bool:
        """Such as "that is a nut!", which names no answer."""
        stock = (
            *missed_choice().phrases,
            *(f"{comparable(self._table.settings.prefix)} {way}" for way in missed_choice().phrases),
        )
        is_refused = denies(self._log.game.offers(), line) or corrects_the_host(line)
        is_for_another = is_refused or self._quarrels.answers_named_in(line)
        return comparable(line) not in stock and not is_for_another


def sum_up(table: Table, log: AtoZLog) -> None:
    """A table that knows the chimes is told only what is left."""
    stage, hand = table.stage, log.turn.target is not None
    letters = [change.answer.letter for change in log.game.changes.values()]
    new = familiarity(table, log.game) is Familiarity.NEW or is_a_first_hand(table, log.game)
    if not letters:
        stage.say("none_taken" if hand else "none_covered")
        return
    if new and not log.rival_on_turn:
        key = "covered" if not hand else "uncovered" if len(letters) > 1 else "one_uncovered"
        stage.say(key, letters=read_out(letters), letter=letters[0].upper())
    say_what_is_left(stage, log.game, brief=not new)
