"""After the bang: who takes the card, the last chances to object, and the wait for the next round."""

from dataclasses import replace

from voice_host.games.bomb import outcomes as o
from voice_host.games.bomb.round import Round
from voice_host.host import show
from voice_host.host.bomb import wording
from voice_host.host.bomb.disputes import Call, Challenger, Disputes
from voice_host.host.bomb.fuse import APPEAL_WINDOW_S, Fuse
from voice_host.host.bomb.log import BombLog
from voice_host.host.bomb.story import bomb_story
from voice_host.host.phrasebook import listed
from voice_host.host.show import Familiarity
from voice_host.host.table import Choice, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.questions import ask, choice, yes_or_no
from voice_host.host.word_games.voting import who

LAST_MOMENT_S = 3.0  # a word this near the bang may still be challenged, or said again if it was unclear
SECOND_TRY_S = 4.0
MOST_INTERRUPTIONS = 4
STUCK_S = 10.0  # whoever held the bomb this long will want to know what they could have said
STANDINGS_EVERY = 4  # rounds


class Aftermath:
    def __init__(self, table: Table, log: BombLog) -> None:
        self._table, self._stage, self._log = table, table.stage, log
        self._disputes = Disputes(table, log)
        self._waits_for_ready = bool(log.game.drawn and not log.game.round)  # as a game resumed between rounds does
        self._appealable: Fuse | None = None  # that of the round just lost, until its loser has appealed

    async def settle(self, fuse: Fuse) -> None:
        log = self._log
        disputed = False
        if not log.round.conceded:
            await self._second_try(fuse)
            if disputed := bool(log.round.challenge):
                await self._disputes.hold_challenge_vote()
        ended = log.round
        self._waits_for_ready = log.rules["next_round"] == "ready" or not fuse.anyone_spoke
        beyond_appeal = ended.conceded or ended.blamed or ended.holder in (*ended.out_of_appeals, log.game.rival)
        self._appealable = None if beyond_appeal else fuse
        self._hand_out_card(disputed=disputed)
        if not (fuse.appeal_waiting and self._appealable):
            self._invite_next_round()
        if fuse.appeal_waiting:
            await self._hear_appeal(spoken=True)
        elif not ended.conceded:
            await self._last_call(fuse, ended)
        await self._wait_for_ready()

    async def ask_again(self) -> None:
        """For a game that was resumed or changed between rounds."""
        if self._waiting:
            self._stage.say("opens_next", name=self._log.game.opener)
            await self._wait_for_ready()

    @property
    def _waiting(self) -> bool:
        return self._waits_for_ready and not self._log.game.winners

    def _invite_next_round(self) -> None:
        if self._waiting:
            new = show.familiarity(self._table, self._log.game.cards_taken - 1) is Familiarity.NEW
            self._stage.say("say_ready" if new else "ready_known")

    async def _second_try(self, fuse: Fuse) -> None:
        """An unsure last word gets its "Again?" after the bang."""
        if fuse.unsure_s < fuse.blast_s - LAST_MOMENT_S:
            return
        self._stage.say("again_after_bang", name=self._log.round.holder)
        for _ in range(MOST_INTERRUPTIONS):  # a table that talks on must not hold the round open
            if not (reply := await self._table.listen(fuse.prompt(), timeout_s=SECOND_TRY_S)):
                return
            ruling = fuse.ruling_on(reply)
            fuse.apply(ruling, fuse.unsure_s)
            if reply.value is not None or ruling.verdict != "ignore":
                fuse.appeal_waiting |= reply.value == "appeal"
                return

    def _hand_out_card(self, *, disputed: bool) -> None:
        table, stage, log = self._table, self._stage, self._log
        ended, before = log.round, log.game
        log.record(o.CardTaken(loser := ended.loser))
        game, story, known = log.game, bomb_story(log.game), show.familiarity(table, before.cards_taken)
        if ended.blamed:
            key = "spoke_and_lost" if loser == ended.plays[-1].speaker else "challenged_and_lost"
            told = stage.last_ruling = stage.line(key, name=loser)
        else:
            why = "gave_up" if ended.conceded else "why_caught_by_vote" if disputed else "why_caught"
            stage.last_ruling = stage.line(why, name=loser)
            frame = "knocked_out" if before.contenders else "caught" if known is Familiarity.NEW else "caught_known"
            caught, key = stage.line(frame, name=loser), "gave_up" if ended.conceded else "bang"
            told = show.joke(table, story, key, loser, caught=caught) or f"{caught}."
        stage.say_text(told)
        if before.contenders is not None:
            if (out := stage.line("knocked_out", name=loser)) not in told:
                stage.say_text(f"{out}.")
        elif game.winners:
            stage.say_text(wording.tally(stage, game))
        elif game.contenders is not None:
            stage.say("sudden_death_known" if stage.games_known else "sudden_death", names=listed(game.order))
        elif known is Familiarity.NEW:
            self._give_an_example(ended)
            stage.say_text(wording.cards_held(stage, game))
        elif game.is_last_round:
            stage.say_text(wording.leaders(stage, game))
        elif not show.remark(table, story):
            if game.cards_taken % STANDINGS_EVERY == 0:
                stage.say_text(wording.leaders(stage, game))
            elif ended.conceded or ended.caught_after_s >= STUCK_S:
                self._give_an_example(ended)

    def _give_an_example(self, ended: Round) -> None:
        if ended.loser != self._log.game.rival and (word := self._log.example(ended, self._stage.wit)):
            self._stage.say("would_have_worked", word=word, Word=word.capitalize())

    async def _last_call(self, fuse: Fuse, ended: Round) -> None:
        """A moment in which a last word may be challenged, or the loser appeal before play moves on by itself."""
        log = self._log
        by_a_person = ended.plays and ended.plays[-1].speaker != log.game.rival
        challengeable = bool(ended.challengers and by_a_person) and fuse.passed_s >= fuse.blast_s - LAST_MOMENT_S
        decisive = log.game.winners and ended.tries_left is None
        appeal_due = self._appealable and (decisive or fuse.doubted_s >= fuse.blast_s - APPEAL_WINDOW_S)
        if not challengeable and (self._waiting or not appeal_due):
            return
        prompt = self._prompt(ended if challengeable else None)
        if self._table.is_patient() and not self._waiting:
            self._stage.say_text(prompt.question)
        if reply := await self._table.listen(prompt, timeout_s=LAST_MOMENT_S, window=True):
            await self._take(reply, ended if challengeable else None)

    async def _wait_for_ready(self) -> None:
        while self._waiting:
            if reply := await self._table.listen(self._prompt(None)):
                await self._take(reply, None)
        self._waits_for_ready, self._appealable = False, None

    def _prompt(self, challengeable: Round | None) -> Prompt[Call]:
        table, game = self._table, self._log.game
        loser = game.finished[-1].loser if game.finished else game.opener
        choices: tuple[Choice[Call], ...] = (
            choice(table, "ready"),
            *self._disputes.challenge_choices(challengeable.challengers if challengeable else ()),
            self._disputes.appeal_choice(loser, listed=bool(self._appealable)),
            replace(choice(table, "wrong_voice"), listed=False),
        )
        question = self._stage.line("opens_next" if self._waiting else "last_call", name=game.opener)
        return Prompt(question, choices, kind=QuestionKind.READY)

    async def _take(self, reply: Reply[Call], challengeable: Round | None) -> None:
        stage, log = self._stage, self._log
        stage.hush()
        if reply.value == "ready":
            self._waits_for_ready = False
        elif reply.value == "appeal":
            if await self._is_more_than_a_grumble(reply):
                await self._hear_appeal(spoken=reply.spoken)
            else:
                self._invite_next_round()
        elif not challengeable or not isinstance(reply.value, Challenger):
            stage.say("too_late")
        elif (name := reply.value.name or who(reply)) and name not in challengeable.challengers:
            stage.say("nothing_to_challenge")
        else:
            log.record(o.RoundReopened())
            self._disputes.raise_challenge(name)
            await self._disputes.hold_challenge_vote()
            self._appealable = None
            self._hand_out_card(disputed=True)
            self._invite_next_round()

    async def _is_more_than_a_grumble(self, reply: Reply[Call]) -> bool:
        """The table is not made to vote on "I only had it a second!", where the host heard no word at all."""
        fuse, stage = self._appealable, self._stage
        heard_nothing = fuse is not None and fuse.doubted_s < fuse.blast_s - APPEAL_WINDOW_S
        if not heard_nothing or stage.book.finds(reply.text, "claiming_a_word"):
            return True
        loser = self._log.game.finished[-1].loser
        question = Prompt(stage.line("any_word", name=loser), yes_or_no(self._table), (loser,))
        return await ask(self._table, question) is True

    async def _hear_appeal(self, *, spoken: bool) -> None:
        """Of a word that was refused or, if there was none, of one that the host thought too late."""
        log, fuse, self._appealable = self._log, self._appealable, None
        if not fuse or not log.game.before_penalty:  # a newcomer or a leaver settles the card
            self._stage.say("nothing_to_appeal")
            return
        ended = log.game.finished[-1].round
        if fuse.doubted_s >= fuse.blast_s - APPEAL_WINDOW_S:
            upheld = bool(await self._disputes.hear_appeal(ended, fuse.doubted, spoken=spoken))
        else:
            upheld = await self._disputes.was_in_time(ended.holder)
        if upheld:
            log.record(o.PenaltyUndone())
            self._stage.say("round_replayed", name=ended.holder)
        self._invite_next_round()
