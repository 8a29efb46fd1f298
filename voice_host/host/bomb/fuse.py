"""A round while its fuse burns: answers, and the calls that may interrupt them."""

from dataclasses import replace
from functools import partial

from voice_host.games.bomb import outcomes as o
from voice_host.games.bomb.round import ChallengeStage
from voice_host.hearing.messages import Kind, Mode
from voice_host.host import show
from voice_host.host.bomb import wording
from voice_host.host.bomb.disputes import Call, Challenger, Disputes
from voice_host.host.bomb.holding import Holding
from voice_host.host.bomb.length import fuse_limits_s
from voice_host.host.bomb.log import BombLog
from voice_host.host.bomb.remarks import asks_leave, is_stuck, offered_words, tries_to_pass
from voice_host.host.bomb.umpire import IGNORED, WordRuling
from voice_host.host.interruptions import Restart
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Countdown, Intent, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.errands import restate
from voice_host.host.table.questions import choice, confirm
from voice_host.host.word_games.table_talk import is_talk
from voice_host.host.word_games.voting import who
from voice_host.sound.names import Effect
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated
from voice_host.words.matcher import censor

FREE_VERDICT_S = 0.5  # a slower verdict is given back to the fuse; also how long one breath lasts
FAIR_CATCH_S = 2.0
WRONG_VOICE_WINDOW_S = 3.0
APPEAL_WINDOW_S = 5.0
LONG_AGO_S = float("-inf")


class Fuse:
    def __init__(self, table: Table, log: BombLog) -> None:
        self._table, self._stage, self._log = table, table.stage, log
        self._disputes = Disputes(table, log)
        self.lit = False
        self._countdown: Countdown | None = None
        self.anyone_spoke = False
        self.blast_s = table.clock.now_s
        self.passed_s = LONG_AGO_S  # when the last accepted word ended
        self.doubted: Reply[Call] | None = None  # the last thing that the holder said that did not pass
        self.unsure_s = LONG_AGO_S  # when they last said something unclear, if that was their latest try
        self._has_tried = False  # the holder, so a grumble is likelier about that word than the one before
        self.appeal_waiting = False  # an appeal was recognised only after the bang
        self._lit_s: float | None = None
        self._new_holder_from_s = LONG_AGO_S
        self._time_refunded = self._catch_given = False
        self._babbles = self._stalls = 0
        self._hinted: set[str] = set()
        self._unnamed = ""  # who has just got the bomb with nothing but a chime
        self.holding = Holding(table, log, None, self._hinted)

    @property
    def doubted_s(self) -> float:
        return self.doubted.end_s if self.doubted else LONG_AGO_S

    @property
    def _known(self) -> show.Familiarity:
        return show.familiarity(self._table, self._log.game.cards_taken)

    async def burn(self) -> None:
        """Announce the card and take answers until the bomb has gone off and all that came before is judged."""
        table, log = self._table, self._log
        if log.round.exploded:
            return
        await self._light()
        while self._countdown or not log.round.exploded:
            challenge = log.round.challenge
            if self.holding.player != log.round.holder:
                named = log.round.holder != self._unnamed
                self.holding = Holding(table, log, self._countdown, self._hinted, named=named)
            self._set_the_pace()
            if challenge and challenge.stage is ChallengeStage.VOTING:
                await self._disputes.hold_challenge_vote()
                continue
            holding = self.holding
            holding.needs_reminding &= not challenge
            # A line typed while the computer thinks hurries it up, and is kept for the next turn.
            reply = await table.listen(self.prompt(), timed=True, window=holding.by_rival, until=holding.host_is_due)
            if reply:
                await self._take(reply)
            elif log.round.exploded:
                break
            elif holding.by_rival:
                self._play_for_rival()
            elif word := holding.help_unasked():
                self._pass_bomb(word, sure=False, end_s=table.clock.now_s, lent=True)
            if log.round.conceded:
                break
            if (tries := log.round.tries_left) is not None and tries <= 0 and not log.round.exploded:
                self._explode()
        table.clock.countdown = None

    def prompt(self) -> Prompt[Call]:
        table, stage, log = self._table, self._stage, self._log
        now, umpire = log.round, log.umpire()
        by_a_person = now.holder != log.game.rival
        challenges = self._disputes.challenge_choices(now.challengers)
        choices = (
            choice(table, "own_way", prefixed=True, listed=by_a_person),
            *self._disputes.replies_to_a_challenge(),
            *(replace(each, moot=each.moot or self._has_tried) for each in challenges),
            self._disputes.appeal_choice(now.holder, listed=bool(self.doubted)),
            replace(choice(table, "wrong_voice", seats=log.game.people, listed=False), moot=not now.plays),
            replace(choice(table, "give_up", prefixed=True, listed=by_a_person), spots=partial(tries_to_pass, umpire)),
            Choice("stuck", "", listed=False, intent=Intent.TALK, spots=partial(is_stuck, umpire)),
        )
        expected = self._disputes.challenge_question() or stage.line("on_you", name=now.holder)
        return Prompt(
            f"{wording.task(stage, umpire.card, with_cues=False)} {expected}",
            choices,
            seats=(now.holder,),
            mode=Mode.WORD,
            answers=umpire.answers(),
            used=umpire.barred(),
            turn=hash((len(log.game.drawn), len(now.plays))),
            since_s=self._lit_s,
            kind=QuestionKind.VOTE if self._disputes.first_voter() else None,
            fits=umpire.fits,
        )

    def _set_the_pace(self) -> None:
        if self._countdown:
            self._countdown.slowdown = self.holding.slowdown
            self._countdown.held = bool(self._log.round.challenge) and self._log.rules["challenge_fuse"] == "freezes"

    def _play_for_rival(self) -> None:
        stage, log = self._stage, self._log
        word, name = self.holding.finish_thinking(), log.round.holder
        if log.round.exploded:
            return
        if log.round.challenge:
            self._disputes.send_back()
        elif not word:
            stage.say("rival_is_stuck", name=name)
            self._concede()
        elif (ruling := log.umpire().on_word(word)).verdict == "accept":
            self._pass_bomb(word, sure=True, end_s=self._table.clock.now_s)
        else:
            self._refuse(ruling, wording.rival_s_word(stage, log.game, word, self._known))

    def ruling_on(self, reply: Reply[Call]) -> WordRuling:
        log = self._log
        if word := self._explained_word(reply) or self._word_in_a_remark(reply) or self._hinted_word(reply):
            return log.umpire().on_speech(Kind.ANSWER, word, sure=True)
        is_a_name = not reply.spoken and reply.text.istitle() and log.umpire().matcher.knows(reply.text)
        if (is_talk(reply, most_words=1) and not is_a_name) or log.round.holder == log.game.rival:
            return IGNORED
        if not reply.spoken:
            return log.umpire().on_typing(reply.text)
        if reply.start_s < self._new_holder_from_s:  # one breath passes the bomb once
            return IGNORED
        ruling = log.umpire().on_speech(reply.kind, reply.text, sure=reply.sure)
        plays = log.round.plays
        echoes_last_word = plays and plays[-1].open and ruling.word == plays[-1].word
        was_misheard = plays and not plays[-1].sure and reply.speaker == log.round.holder  # so this is no echo of it
        return IGNORED if echoes_last_word and not was_misheard else ruling

    def _explained_word(self, reply: Reply[Call]) -> str:
        """After "Again?", people help the host along: "green, like the colour"."""
        word = self.doubted.text if self.doubted and self.doubted.kind is Kind.UNSURE else ""
        is_the_holder_s = reply.kind is Kind.TALK and self._log.round.holder not in reply.not_by
        return word if is_the_holder_s and reply.text.startswith(f"{word} ") and not is_negated(reply.text) else ""

    def _word_in_a_remark(self, reply: Reply[Call]) -> str:
        """Hearing takes a word among others for talk. In the holder's own voice, one that fits is an answer."""
        log = self._log
        is_a_remark = reply.kind is Kind.TALK or reply.value == "appeal"
        if not is_a_remark or reply.speaker != log.round.holder or reply.start_s < self._new_holder_from_s:
            return ""
        umpire = log.umpire()
        words = (word for word in offered_words(umpire, reply.text) if word not in map(comparable, log.game.people))
        return next((word for word in words if word in umpire.answers() and word not in umpire.barred()), "")

    def _hinted_word(self, reply: Reply[Call]) -> str:
        """What sounds like the answer to the host's own clue needs no second try."""
        guesses = (reply.text, *reply.runners_up) if reply.kind is Kind.UNSURE else ()
        return next((word for word in guesses if word in self._hinted and word not in self._log.round.used), "")

    def apply(self, ruling: WordRuling, end_s: float) -> None:
        if ruling.verdict == "accept":
            self._pass_bomb(ruling.word, sure=ruling.sure, end_s=end_s)
        elif ruling.verdict == "refuse":
            self._refuse(ruling)

    def _pass_bomb(self, word: str, *, sure: bool, end_s: float, lent: bool = False) -> None:
        """A `lent` word is the host's own, played for a child."""
        stage, log, countdown = self._stage, self._log, self._countdown
        late = log.round.exploded
        catch_is_due = log.rules["fair_catch"] == "on" and not self._catch_given and not late
        if countdown and catch_is_due and countdown.left_s < FAIR_CATCH_S:
            countdown.left_s, self._catch_given = FAIR_CATCH_S, True
        speaker = log.round.holder
        log.record(o.WordPlayed(word, sure, countdown.left_s if countdown else None, self.holding.held_s))
        shown = censor(word) if sure else ""
        stage.hush()
        stage.verdict("accept", [censor(word)] if word else [], shown=shown)
        if lent:
            stage.say("word_lent", name=speaker, word=word)
        if speaker == log.game.rival:
            stage.say_text(wording.rival_s_word(stage, log.game, word, self._known))
        elif late:
            stage.say("just_in_time")
        else:
            echoed = word if shown == word and self._table.settings.detail != "short" else ""
            # A pass that the host is unsure of may have been table talk, which the next player would not count.
            always_named = not sure or self._needs_calling(log.round.holder)
            stage.say_text(said := wording.passed(echoed, log.game, self._known, always_named=always_named))
            self._unnamed = "" if said.endswith(f"{log.round.holder}.") else log.round.holder
        stage.last_ruling = stage.line("why_accepted", word=shown or stage.line("that_word"))
        self.passed_s, self._new_holder_from_s = end_s, min(self._table.clock.now_s, end_s + FREE_VERDICT_S)
        self.doubted, self.unsure_s, self._has_tried = None, LONG_AGO_S, False
        self._time_refunded = False
        self._babbles = 0

    def _needs_calling(self, name: str) -> bool:
        """A child, somebody with extra time or a switch, or anybody who has no chime to go by."""
        table, log = self._table, self._log
        unhurried = name in log.plan.children or log.extra_time(name) > 1 or table.is_patient([name])
        return unhurried or not table.stage.voiced

    def _refuse(self, ruling: WordRuling, preface: str = "") -> None:
        stage = self._stage
        assert ruling.reason
        key = ruling.reason.name.lower()
        shown = censor(ruling.word) if ruling.sure else ""
        if (
            self._log.round.tries_left is not None and self._log.round.holder not in self._log.ages
        ):  # a child's are free
            self._log.record(o.TryMissed())
        stage.hush()
        stage.verdict("refuse", shown=shown, reason=ruling.reason.value)
        self._has_tried = True
        has_them_all = key == "letters_missing" and ruling.sure and set(self._log.round.letters) <= set(ruling.word)
        stage.say_text(f"{preface} {stage.line('letters_apart' if has_them_all else key)}")
        stage.last_ruling = stage.line(f"why_{key}", word=censor(ruling.word))

    async def _light(self) -> None:
        stage, log = self._stage, self._log
        now = log.round
        used = [censor(play.word) for play in now.plays if play.word]
        cards = dict(log.game.penalties)
        card = {"die": now.face.value, "letters": now.letters.upper()}
        stage.event("round", **card, holder=now.holder, used=used, cards=cards, order=list(now.order))
        known = self._known
        heading = "" if self.lit else wording.heading(stage, log.game, known)
        stage.say_text(f"{heading} {wording.task(stage, log.umpire().card, with_cues=True, known=known)} {now.holder}.")
        self._disputes.announce_challenge()
        await self._table.finish_speaking(self.prompt())
        self._lit_s = self._table.clock.now_s
        if not self.lit:
            self.lit = True
            stage.event("fuse")
            if now.tries_left is None:
                spare_s = max(0.0, fuse_limits_s(log.plan, log.game)[1] - now.fuse_s)
                self._countdown = Countdown(now.left_s, self._explode, ticks=True, spare_s=spare_s)
                self._countdown.on_freeze, self._countdown.on_thaw = self._note_stall, self._punish_stalling
        self._table.clock.countdown = self._countdown
        self.holding = Holding(self._table, log, self._countdown, self._hinted)

    async def _take(self, reply: Reply[Call]) -> None:
        stage, log = self._stage, self._log
        now = log.round
        step = now.challenge.stage if now.challenge else None
        self.anyone_spoke |= reply.value is not None
        match reply.value:
            case None:
                self._judge(reply)
            case Challenger(None) if not step and self._agrees_with_the_buzz(reply):
                stage.verdict("ignore")
            case Challenger(named):
                self._disputes.take_challenge(named or who(reply))
            case "call_vote" if step:
                await self._disputes.call_vote()
            case bool(ballot) if step:
                await self._disputes.call_vote(ballot, who(reply))
            case "wrong_voice" if self._may_disown(reply):
                await self._disputes.wrong_voice()
            case "stuck" if log.plan.wants_clues(now.holder) and not step and not now.exploded:
                self.holding.offer_hint(asked=True)
            case "stuck":
                stage.verdict("ignore")
            case _ if now.holder == log.game.rival:
                stage.say("rival_s_turn", name=now.holder)
            case "send_back" if step is ChallengeStage.RAISED:
                self._disputes.send_back()
            case "appeal" if not now.exploded and self._word_in_a_remark(reply):  # "I said blanket" says it again
                self._judge(reply)
            case "appeal" if now.holder in now.out_of_appeals:
                stage.say("out_of_appeals")
            case "appeal" if reply.start_s > self.doubted_s + APPEAL_WINDOW_S:
                stage.say("too_late_to_appeal" if self._has_tried else "nothing_to_appeal")
            case "appeal" if now.exploded:
                self.appeal_waiting = True
            case "appeal":
                await self._disputes.appeal(self._pass_by_ruling, self.doubted, spoken=reply.spoken)
            case "give_up":
                await self._give_up(reply)
            case "own_way":
                await self._disputes.table_judges(self._pass_by_ruling)
            case "wrong_voice" if self._has_tried and not now.exploded:
                stage.say("no_harm_done", name=now.holder)
            case "wrong_voice":
                stage.say("too_late_to_disown" if now.plays else "nothing_to_challenge")
            case _ if step:
                self._disputes.announce_challenge()
            case _:
                stage.say("nobody_has_challenged")

    def _agrees_with_the_buzz(self, reply: Reply[Call]) -> bool:
        """After one, or "Again?", "that's not a word" is about the word that got it, and not the one before."""
        last_word = [play.word for play in self._log.round.plays[-1:] if play.word]
        is_explicit = has_phrase(comparable(reply.text), [*self._stage.book.hear("challenging"), *last_word])
        return self._has_tried and not is_explicit

    def _pass_by_ruling(self, word: str) -> None:
        """The word is empty if the table judged one that the host did not hear."""
        self._pass_bomb(word, sure=bool(word), end_s=self._table.clock.now_s)

    def _may_disown(self, reply: Reply[Call]) -> bool:
        plays = self._log.round.plays
        if not plays or plays[-1].speaker == self._log.game.rival:
            return False
        return plays[-1].open and reply.start_s <= self._new_holder_from_s + WRONG_VOICE_WINDOW_S

    def _judge(self, reply: Reply[Call]) -> None:
        stage = self._stage
        ruling = self.ruling_on(reply)
        if ruling.verdict == "ignore":
            stage.verdict("ignore")
            if (
                reply.kind in (Kind.TALK, Kind.BABBLE) and not self.holding.by_rival
            ):  # it may have been an answer that the host missed
                self.doubted = reply
            self._babbles += reply.kind is Kind.BABBLE
            if self._babbles >= 2:
                self._babbles = 0
                stage.say("one_at_a_time")
            return
        self.anyone_spoke, self.holding.needs_reminding = True, False
        refund_s = self._table.clock.now_s - reply.end_s - FREE_VERDICT_S
        if ruling.verdict == "unsure" and not self._time_refunded:
            refund_s, self._time_refunded = self._table.clock.now_s - reply.start_s, True
        if self._countdown:
            self._countdown.give_back(refund_s)
        self.doubted = reply
        self.unsure_s = reply.end_s if ruling.verdict == "unsure" else LONG_AGO_S
        self.apply(ruling, reply.end_s)
        if ruling.verdict == "unsure":
            self._has_tried = True
            stage.verdict("unsure")
            if not self._log.round.exploded:
                stage.hush()
                stage.say("again")

    def _explode(self) -> None:
        self._log.record(o.Exploded(self.holding.held_s))
        self._bang()
        if (challenge := self._log.round.challenge) and challenge.stage is ChallengeStage.VOTING:
            self._stage.say("finish_the_vote")
            self._stage.say_text(self._table.menu.prompt.question)

    async def _give_up(self, reply: Reply[Call]) -> None:
        table, question = self._table, self._stage.line("confirm_giving_up")
        with table.clock.frozen():
            is_meant = not asks_leave(reply.text) or await confirm(table, question, (self._log.round.holder,))
        if is_meant:
            self._concede()
        else:
            restate(self._stage, table.clock, self.prompt())

    def _concede(self) -> None:
        self._log.record(o.GaveUp())
        self._bang()

    def _bang(self) -> None:
        self.blast_s = (self._countdown.ended_s if self._countdown else None) or self._table.clock.now_s
        self._stage.hush()
        self._stage.last_verdict = None
        self._stage.play(Effect.SOFT_BANG if self._log.rules["bang"] == "soft" else Effect.BANG)
        self._stage.event("explosion")

    def _note_stall(self) -> None:
        assert self._countdown
        self._stalls += 1
        self._log.record(o.FuseStopped(self._countdown.left_s))

    def _punish_stalling(self) -> None:
        """Commands stop the fuse, so from the second on they cost the card that was being thought about."""
        if self._stalls > 1 and not self._log.round.challenge:
            self._log.record(o.CardReplaced(*self._log.draw_card(self._table.rng)))
            self._stage.say("new_card")
            raise Restart
