"""A turn while its clock runs: answers get tones, and all talk waits for the review."""

from dataclasses import dataclass, replace

from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.outcomes import AnswerStatus, GivenAnswer, TimerFace
from voice_host.games.atoz.turn import SECONDS, TRIES
from voice_host.hearing.messages import Kind, Mode
from voice_host.host.atoz.announcement import announcement
from voice_host.host.atoz.letter_picker import pick_letter
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.passing import means_to_pass, pass_choice
from voice_host.host.atoz.remarks import named_in
from voice_host.host.atoz.umpire import UNHEARD
from voice_host.host.atoz.wording import (
    BOOK,
    label,
    shown,
)
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Countdown, Intent, Prompt, Reply, Table
from voice_host.host.table.errands import restate
from voice_host.host.table.questions import choice
from voice_host.host.word_games.hints import hints_to
from voice_host.host.word_games.table_talk import is_talk
from voice_host.host.word_games.voting import vote
from voice_host.sound.names import Effect
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.vocabulary import conversation_words
from voice_host.words.dictionary import dictionary
from voice_host.words.offensive import censor

WARNING_S = 5.0
HINT_AFTER_S = 8.0
MOST_HINTS_OFFERED = 2  # in a turn; more can be asked for
OWN_WAY_COST_S = SECONDS[TimerFace.SHORT] / TRIES[TimerFace.SHORT]  # the clock stands still, so each answer costs a try

# A challenge and an appeal that wait for the review, each with the place of the last answer before it.
Calls = dict[str, tuple[Reply[object], int | None]]


@dataclass(frozen=True)
class AnswerRuling:
    verdict: str  # "accept", "refuse", "unsure" or "ignore"
    answer: GivenAnswer
    reason: str = ""


def challenge_choice(opponents: tuple[str, ...], *, listed: bool = True) -> Choice[str]:
    named = (way for name in opponents for way in BOOK.hear("name_challenges", name=name))
    return Choice(
        "challenge",
        label("i_challenge"),
        (*BOOK.hear("i_challenge"), *named),
        opponents,
        listed=listed,
        lasting=True,
        intent=Intent.CHALLENGE,
    )


def missed_choice() -> Choice[str]:
    ways = (*BOOK.hear("missed"), *BOOK.hear("appeal"))
    return Choice("missed", label("missed"), ways, listed=False, lasting=True, intent=Intent.APPEAL)


class Race:
    def __init__(self, table: Table, log: AtoZLog, calls: Calls | None = None) -> None:
        self._table, self._stage, self._log = table, table.stage, log
        self.running = self.passed = self.buzzed = False
        self.calls: Calls = {} if calls is None else calls
        self._left_at_last_answer_s = self._judged_until_s = 0.0
        self._hints: list[str] = []
        self._hinted: set[str] = set()
        self._hints_offered = 0
        self._quiet_since_s = 0.0  # when a letter last changed, or a hint was given
        self._countdown: Countdown | None = None
        self._started_s: float | None = None

    async def run(self) -> None:
        """Announce the turn, then take answers until time is up or nothing is left to change."""
        table, log = self._table, self._log
        self._stage.say_text(announcement(table, log))
        log.umpire().category.find("")  # builds its index now, so that the first chime does not wait for it
        await table.finish_speaking(self.prompt())
        self._started_s = self._quiet_since_s = table.clock.now_s
        self._stage.play(Effect.START)
        self._left_at_last_answer_s = log.turn.left_s
        if log.turn.tries_left is None:
            self._countdown = table.clock.countdown = Countdown(log.turn.left_s, self._buzz, warning_s=WARNING_S)
            self._countdown.on_warning, self._countdown.on_freeze = self._warn, self._note_time
        self.running = True
        try:
            while log.game.wanted and (self._countdown or not log.turn.over):
                if self._countdown:
                    self._countdown.slowdown = log.slowdown
                reply = await table.listen(self.prompt(), timed=True, until=self._hint_is_due)
                if not reply and log.turn.over:
                    break
                if not reply:
                    self.offer_hint(asked=False)
                    continue
                if reply.value == "pass":
                    if await self._pass():
                        break
                elif reply.value == "own_way":
                    await self._let_the_table_judge()
                elif reply.value:
                    self._note_call(reply)
                else:
                    self.take(reply)
        finally:
            self.running, table.clock.countdown = False, None
        if log.turn.tries_left == 0:
            self._sound_the_end()

    def _note_call(self, call: Reply[str]) -> None:
        assert call.value
        if call.value == "challenge" and self._agrees_with_the_tone(call.text):
            self._stage.verdict("ignore")
            return
        self.calls.setdefault(call.value, (call, self._log.latest_answer))
        # Under a clock the host does not talk over the answers, unless the caller has stopped for a reply.
        if not self._countdown or BOOK.opens(call.text, "wait"):
            self._stage.say("call_noted")
            self._table.clock.hold_while_speaking()

    def _agrees_with_the_tone(self, line: str) -> bool:
        """After a low one, "that's not a country" is about the answer that got it, and not the one before."""
        log, latest = self._log, self._log.latest_answer
        was_refused = latest is not None and log.turn.answers[latest].standing is not AnswerStatus.GOOD
        return was_refused and not (named_in(line, log.game.contestable) or BOOK.finds(line, "challenging"))

    async def _pass(self) -> bool:
        table, log = self._table, self._log
        if log.game.changes or any(answer.text for answer in log.turn.answers):
            log.record(o.TimeUp())
        elif await means_to_pass(table, log.name(log.turn.side)):
            log.forfeit(log.turn.side, o.TimeUp())
        else:
            restate(self._stage, table.clock, self.prompt())
            return False
        self.passed = True
        self._sound_the_end()
        return True

    def prompt(self) -> Prompt[str]:
        log = self._log
        calls = challenge_choice(log.opponents, listed=False), missed_choice()
        playing = self._table.phase.playing
        choices = (
            choice(self._table, "own_way", prefixed=True),
            replace(pass_choice(self._table), spots=self._is_out_of_answers),
            *(call for call in calls if not (playing and log.bare_call_is_late(call.value))),  # those are commands
        )
        umpire = log.umpire()
        category = umpire.category
        question = self._stage.line("your_category", side=log.name(log.turn.side), category=category.title)
        answers, turn = category.spoken_forms, len(log.game.played)
        return Prompt(
            question,
            choices,
            seats=log.side.players,
            mode=Mode.RUN,
            answers=answers,
            usual=category.usual_spoken_forms,
            turn=turn,
            since_s=self._started_s,
            fits=umpire.fits,
        )

    def _is_out_of_answers(self, meaning: Interpretation) -> bool:
        said = " ".join(map(comparable, reply_clauses(meaning.text)))
        return said in BOOK.hear("out_of_answers") and "?" not in meaning.text and not self._log.umpire().fits(said)

    def take(self, reply: Reply[object]) -> list[AnswerRuling]:
        umpire = self._log.umpire()
        if reply.kind is Kind.TALK and reply.text == comparable(self._table.settings.prefix):  # a call is coming
            return []
        talk = is_talk(reply if reply.spoken else replace(reply, text=umpire.gist(reply.text)), most_words=2)
        if talk and not reply.spoken and (guesses := umpire.guess_at(reply.text)):
            answers = guesses
        elif talk and (reply.spoken or umpire.may_be_an_answer(reply.text)):  # logged, so that it can be claimed
            answers = [UNHEARD]
        elif reply.spoken:
            kind = Kind.WRONG if self._is_a_try_taken_for_talk(reply) else reply.kind
            answers = umpire.on_speech(kind, reply.text, sure=reply.sure, runners_up=reply.runners_up)
            self._judged_until_s = self._judged_until_s if answers == [UNHEARD] else reply.end_s
        elif not (answers := [] if talk else umpire.on_typing(reply.text)):
            self._stage.verdict("ignore")
        return [self._rule_on(answer) for answer in answers if self._log.turn.tries_left != 0]

    def _is_a_try_taken_for_talk(self, reply: Reply[object]) -> bool:
        """One uncommon word alone, that only the transcript made out. Its player can then claim it."""
        is_no_request = reply.intent in (Intent.ANSWER, Intent.TALK)
        is_new = reply.kind is Kind.TALK and is_no_request and reply.start_s >= self._judged_until_s
        word = reply.text
        return is_new and " " not in word and word in dictionary() and word not in conversation_words()

    def give_time_back(self) -> None:
        """All since the side's last answer, as the table has spent it on the turn before."""
        if self.running and self._countdown and not self._log.turn.over:
            self._log.record(o.ClockStopped(self._left_at_last_answer_s))

    def offer_hint(self, *, asked: bool) -> None:
        """For a child: a clue to an answer's meaning, then its start. The answer itself would be a free letter."""
        stage, log = self._stage, self._log
        if not self._hints and (word := log.example(log.turn, log.game.wanted, stage.wit, self._hinted)):
            self._hints, self._hinted = hints_to(stage, word)[:-1], {*self._hinted, word}
        if self._hints:
            stage.say_text(self._hints.pop(0))
            self._table.clock.hold_while_speaking()
        elif asked:
            stage.say("no_hint_now")
        self._hints_offered += not asked
        self._quiet_since_s = self._table.clock.now_s

    def _hint_is_due(self) -> bool:
        log, clock = self._log, self._table.clock
        if self._stage.speaking or log.turn.over or not all(map(log.plan.wants_clues, log.side.players)):
            return False
        too_late = self._countdown and self._countdown.left_s * log.slowdown <= WARNING_S
        stuck = clock.now_s >= self._quiet_since_s + HINT_AFTER_S
        return stuck and not too_late and self._hints_offered < MOST_HINTS_OFFERED

    def _rule_on(self, answer: GivenAnswer) -> AnswerRuling:
        stage, before = self._stage, self._log.game
        as_the_last = [answer] == [replace(last, sure=answer.sure) for last in self._log.turn.answers[-1:]]
        echo = answer.standing is AnswerStatus.GOOD and answer.key and as_the_last  # the word just accepted, said again
        if not echo:
            self._log.record(o.Answered(answer, self._countdown.left_s if self._countdown else None))
            if answer.standing is AnswerStatus.GOOD:
                self._left_at_last_answer_s = self._log.turn.left_s
        if echo or answer.standing is AnswerStatus.UNHEARD:
            stage.verdict("ignore")
            return AnswerRuling("ignore", answer)
        if answer.standing is AnswerStatus.UNSURE:
            verdict, reason, effect, why = "unsure", "", Effect.UNKNOWN, "why_unsure"
        elif answer.standing is AnswerStatus.VOID:
            verdict, reason, effect, why = "refuse", "not allowed", Effect.UNKNOWN, "why_not_allowed"
        elif answer.standing is AnswerStatus.UNKNOWN:
            verdict, reason, effect, why = "refuse", "unknown", Effect.UNKNOWN, "why_unknown"
        elif before.has_scored(answer.key):
            verdict, reason, effect, why = "refuse", "used", Effect.NO_CHANGE, "why_used"
        elif not before.would_matter(answer):
            verdict, reason, effect, why = "accept", "no change", Effect.NO_CHANGE, "why_no_change"
        else:
            verdict, reason, effect, why = "accept", "", Effect.CHIME, "why_accepted"
            self._hints, self._quiet_since_s = [], self._table.clock.now_s
        words = [censor(answer.text)] if verdict == "accept" and answer.text else []
        stage.verdict(verdict, words, shown=shown(answer), reason=reason, effect=effect)
        heard = shown(answer) or stage.line("an_answer")
        stage.last_ruling = stage.line(why, word=heard, letter=answer.letter.upper())
        if verdict == "unsure" and not self._countdown:
            stage.say("again")
        return AnswerRuling(verdict, answer, reason)

    async def _let_the_table_judge(self) -> None:
        """For a player whom the recognisers cannot follow: they speak or sign, and the other sides judge."""
        table, log = self._table, self._log
        countdown = self._countdown
        self._note_time()
        with table.clock.frozen():
            question = self._stage.line("own_way", name=log.name(log.turn.side))
            prompt = Prompt(question, (choice(table, "cancel"),))
            if letter := await pick_letter(table, prompt, log.game.wanted):
                good = (await vote(table, self._stage.line("was_it_good"), log.judges, on_a_tie=True)).carried
                if countdown:
                    countdown.left_s = max(0.0, countdown.left_s - OWN_WAY_COST_S)
                self._rule_on(GivenAnswer(AnswerStatus.GOOD if good else AnswerStatus.VOID, letter=letter))
            if log.game.wanted and not log.turn.over and (not countdown or countdown.left_s):
                self._stage.say("next_answer")
        table.clock.hold_while_speaking()

    def _note_time(self) -> None:
        if self._countdown:
            self._log.record(o.ClockStopped(self._countdown.left_s))

    def _warn(self) -> None:
        self._stage.play(Effect.WARNING)
        self._note_time()

    def _buzz(self) -> None:
        self.buzzed = True
        self._log.record(o.TimeUp())
        self._sound_the_end()

    def _sound_the_end(self) -> None:
        self._stage.play(Effect.SOFT_BANG if self._log.rules["bang"] == "soft" else Effect.BUZZER)
