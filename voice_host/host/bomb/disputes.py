"""When the table disagrees with a player or with the host: challenges, appeals and wrong voices."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from voice_host.games.bomb import outcomes as o
from voice_host.games.bomb.round import ChallengeStage, Round
from voice_host.games.vote import Tally
from voice_host.hearing.messages import Kind, Mode
from voice_host.host.bomb.log import BombLog
from voice_host.host.bomb.remarks import ends_in_an_appeal, word_within
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Intent, Prompt, Reply, Table
from voice_host.host.table.names import unspelled
from voice_host.host.table.questions import (
    PATIENCE_S,
    ask,
    ask_who,
    choice,
    confirm,
    meaning,
    name_choices,
    way_out,
    yes_or_no,
)
from voice_host.host.word_games.table_talk import is_remark
from voice_host.host.word_games.testimony import said_instead
from voice_host.host.word_games.voting import vote
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.vocabulary import is_negated
from voice_host.words.matcher import Match, Reason, censor
from voice_host.words.own_words import remember_word
from voice_host.words.resemblance import resembles

OWN_WAY_PATIENCE_S = 30.0
OWNING_UP_S = 4.0


@dataclass(frozen=True)
class Challenger:
    name: str | None  # None if the words name nobody


Call = str | Challenger | bool  # a challenge, a ballot, or the phrasebook's key for any other call


class Disputes:
    def __init__(self, table: Table, log: BombLog) -> None:
        self._table, self._stage, self._log = table, table.stage, log

    @contextmanager
    def _fuse_stopped(self) -> Iterator[None]:
        with self._table.clock.frozen():
            yield
        self._table.clock.hold_while_speaking()

    def challenge_choices(self, challengers: tuple[str, ...]) -> list[Choice[Challenger]]:
        table, book = self._table, self._stage.book
        named = (
            Choice(Challenger(name), name, book.hear("name_challenges", name=name), (name,), listed=False)
            for name in table.players  # an onlooker's is turned down, and never judged as an answer
        )
        seats = challengers or table.players
        anyone = choice(table, "i_challenge", seats=seats, listed=bool(challengers), intent=Intent.CHALLENGE)
        now = self._log.game.round
        is_moot = not challengers and not (now and now.challenge)
        anyone = replace(anyone, moot=is_moot, spots=lambda line: book.opens(line.text, "opening_a_challenge"))
        return [replace(each, lasting=True) for each in (meaning(Challenger(None), anyone), *named)]

    def appeal_choice(self, appellant: str, *, listed: bool) -> Choice[str]:
        """Anybody may speak up for a child."""
        seats = self._table.players if appellant in self._log.plan.children else (appellant,)
        appeal = choice(self._table, "appeal", seats=seats, listed=listed)
        return replace(appeal, lasting=True, spots=ends_in_an_appeal)

    def replies_to_a_challenge(self) -> list[Choice[Call]]:
        """Besides a new word. To vote, or to stand up for the word, calls the vote."""
        table, now = self._table, self._log.round
        step = now.challenge.stage if now.challenge else None
        everyone = table.players if step else None
        choices: list[Choice[Call]] = [
            choice(table, "send_back", listed=step is ChallengeStage.RAISED),
            choice(table, "call_vote", seats=everyone, listed=step is ChallengeStage.RETURNED),
        ]
        choices = [replace(each, moot=not step) for each in choices]
        if now.challenge:
            standing_up = choice(table, "call_vote", seats=everyone, listed=False, intent=Intent.APPEAL)
            choices.append(replace(standing_up, spots=self._wants_a_vote))
            owning_up = name_choices(table, () if now.challenge.challenger else table.players, own_seat=True)
            choices += [replace(meaning(Challenger(c.value), c), listed=False, intent=None) for c in owning_up]
        if voter := self.first_voter():
            choices[:0] = [replace(each, seats=(voter,)) for each in yes_or_no(table)]
        return choices

    def _wants_a_vote(self, line: Interpretation) -> bool:
        parts = map(comparable, reply_clauses(line.text))
        return any(self._stage.book.finds(part, "a_vote") and not is_negated(part) for part in parts)

    def challenge_question(self) -> str:
        """Empty unless a challenge is waiting for a reply."""
        now = self._log.round
        if not now.challenge or now.challenge.stage is ChallengeStage.VOTING:
            return ""
        if voter := self.first_voter():
            key = "vote_or_send_back" if voter == now.holder else "vote_on_word"
            return self._stage.line(key, word=self._challenged_word(), name=voter)
        return self._stage.line(now.challenge.stage.value, name=now.holder)

    def announce_challenge(self) -> None:
        if not self._log.round.exploded:
            self._stage.say_text(self.challenge_question())

    def raise_challenge(self, name: str | None) -> None:
        """The host does not ask who it was unless that comes to matter."""
        people = [each for each in self._log.round.challengers if each != self._log.game.rival]
        self._log.record(o.ChallengeRaised(name or (people[0] if len(people) == 1 else "")))

    def take_challenge(self, name: str | None) -> None:
        """One made while the fuse burns."""
        stage, log, now = self._stage, self._log, self._log.round
        if now.challenge and not now.challenge.challenger and name in now.order and name != now.plays[-1].speaker:
            log.record(o.ChallengerNamed(name))
            self.announce_challenge()
        elif now.challenge:
            self.announce_challenge()
        elif not now.challengers or (name and name not in now.challengers):
            stage.say("nothing_to_challenge")
        elif now.plays[-1].speaker == log.game.rival:
            stage.say("rival_is_sure", name=log.game.rival)
        else:
            stage.hush()
            self.raise_challenge(name)
            self.announce_challenge()

    def send_back(self) -> None:
        self._log.record(o.BombSentBack())
        self._stage.last_verdict = None
        self.announce_challenge()

    async def call_vote(self, ballot: bool | None = None, by: str | None = None) -> None:
        """The ballot is the first voter's, unless it is known to be `by` somebody else."""
        voter = self.first_voter() if by is None else by if by in self._neutrals() else None
        self._log.record(o.VoteCalled())
        self._stage.hush()
        await self.hold_challenge_vote({voter: ballot} if voter and ballot is not None else {})

    async def hold_challenge_vote(self, cast: Mapping[str, bool] | None = None) -> None:
        """The challenger and the speaker have said what they think, so only the others are asked, if there are any."""
        stage, log = self._stage, self._log
        assert log.round.challenge
        speaker, challenger, word = log.round.plays[-1].speaker, log.round.challenge.challenger, self._challenged_word()
        neutrals = self._neutrals()
        ballots = {
            **({challenger: False} if challenger else {}),
            **({speaker: True} if neutrals else {}),
            **(cast or {}),
        }
        motion, voters = stage.line("is_it_good", word=word), {name: (name,) for name in neutrals or [speaker]}
        tally = await vote(self._table, motion, voters, on_a_tie=True, cast=ballots, put=bool(cast))
        counts = {"most": max(tally.yes, tally.no), "fewest": min(tally.yes, tally.no)}
        key = "tied_vote" if tally.yes == tally.no else "stands" if tally.carried else "thrown_out"
        if tally.carried and log.round.exploded and not challenger:
            suspects = [name for name in log.round.order if name not in (speaker, log.game.rival)]
            question = stage.line("who_challenged")
            if name := await ask_who(self._table, question, suspects, owning_up=True, timeout_s=OWNING_UP_S):
                log.record(o.ChallengerNamed(name))
        log.record(o.VoteDecided(tally.carried))
        if not tally.carried:
            stage.last_verdict = None
        stage.last_ruling = stage.line(f"why_{key}", word=word, **counts)
        stage.say(key, word=word[0].upper() + word[1:])
        if not log.round.exploded:
            stage.say("on_you" if tally.carried else "needs_another", name=log.round.holder)

    def _challenged_word(self) -> str:
        play = self._log.round.plays[-1]
        return censor(play.word) if play.sure else self._stage.line("word_of", name=play.speaker)

    def _neutrals(self) -> list[str]:
        """Those who have not taken a side in the challenge, going left from the speaker."""
        now, seating = self._log.round, self._log.game.players
        assert now.challenge
        seat = seating.index(now.plays[-1].speaker)
        others = seating[seat + 1 :] + seating[:seat]
        return [name for name in others if name not in (now.challenge.challenger, self._log.game.rival)]

    def first_voter(self) -> str | None:
        challenge = self._log.round.challenge
        return next(iter(self._neutrals()), None) if challenge and challenge.stage is ChallengeStage.RAISED else None

    async def wrong_voice(self) -> None:
        speaker = self._log.round.plays[-1].speaker
        with self._fuse_stopped():
            question = self._stage.line("was_that_you", name=speaker)
            if await ask(self._table, Prompt(question, yes_or_no(self._table), (speaker,))) is False:
                self._log.record(o.WrongVoice())
                self._stage.last_verdict = None
            self._stage.say("on_you", name=self._log.round.holder)

    async def appeal(self, pass_bomb: Callable[[str], None], logged: Reply[Call] | None, *, spoken: bool) -> None:
        with self._fuse_stopped():
            if word := await self.hear_appeal(self._log.round, logged, spoken=spoken):
                pass_bomb(word)
            else:
                self._log.record(o.AppealLost())
                self._stage.say("on_you", name=self._log.round.holder)

    async def hear_appeal(self, of: Round, logged: Reply[Call] | None, *, spoken: bool) -> str | None:
        """The word, if the appeal is upheld. `logged` is the attempt that it rests on; `spoken` is how it was made."""
        stage = self._stage
        match = self._word_in_hand(of, logged, spoken=spoken) or await self._word_again(of)
        if match and not match.reason:
            if word := await self._borne_out(match.word, of, logged):
                return word
            stage.say("not_borne_out", word=censor(match.word))
        elif match and match.reason is Reason.UNKNOWN:
            motion = stage.line("is_it_a_word", word=censor(match.word))
            if (await self._roll_call(motion, self._log.game.people, on_a_tie=False)).carried:
                if await confirm(self._table, stage.line("remember_it", word=censor(match.word))):
                    self._log.load_words(stage, lambda: remember_word(match.word))
                return match.word
            stage.say("not_borne_out", word=censor(match.word))
        elif match and match.reason:
            stage.say(f"why_{match.reason.name.lower()}", word=censor(match.word))
        else:
            stage.say("no_word_given")
        stage.last_ruling = stage.line("appeal_fails")
        stage.say_text(stage.last_ruling)
        return None

    async def was_in_time(self, loser: str) -> bool:
        """The host goes by when a word ended, but may have missed one under the bang."""
        stage = self._stage
        carried = (
            await self._roll_call(stage.line("in_time", name=loser), self._others(loser), on_a_tie=False)
        ).carried
        if not carried:
            stage.last_ruling = stage.line("not_in_time")
            stage.say_text(stage.last_ruling)
        return carried

    def _others(self, player: str) -> list[str]:
        return [name for name in self._log.game.people if name != player]

    async def table_judges(self, pass_bomb: Callable[[str], None]) -> None:
        """For a player whom the recognisers cannot follow: they speak or sign, and the others judge."""
        stage = self._stage
        holder = self._log.round.holder
        with self._fuse_stopped():
            prompt = Prompt(
                stage.line("own_way", name=holder), (choice(self._table, "done"), choice(self._table, "cancel"))
            )
            if await ask(self._table, prompt, OWN_WAY_PATIENCE_S) == "cancel":
                stage.say("on_you", name=holder)
                return
            if (await self._roll_call(stage.line("was_it_good"), self._others(holder), on_a_tie=True)).carried:
                pass_bomb("")
            else:
                self._log.record(o.TryMissed())
                stage.verdict("refuse")
                stage.say("needs_another", name=holder)

    def _word_in_hand(self, of: Round, logged: Reply[Call] | None, *, spoken: bool) -> Match | None:
        """A typed word cannot have been misheard, and somebody who taps has read the word on their screen."""
        if not logged:
            return None
        umpire = self._log.umpire(of)
        if not logged.spoken:
            ruling = umpire.on_typing(logged.text)
            return Match(ruling.word, ruling.reason) if ruling.word else None
        if spoken or logged.kind is not Kind.WRONG or not logged.sure:
            return None
        match = umpire.match(logged.text, spoken=True)
        return match if match.reason is Reason.UNKNOWN else None

    async def _borne_out(self, word: str, of: Round, logged: Reply[Call] | None) -> str | None:
        """That word or, if the appeal itself was misheard, the one that puts it right: "no, I said boss"."""
        if await self._was_said(word, of, logged):
            return word
        meant = said_instead(self._table.responder.last_line, word)
        match = self._log.umpire(of).match(meant, spoken=True) if meant else None
        return match.word if match and not match.reason and await self._was_said(match.word, of, logged) else None

    async def _was_said(self, word: str, of: Round, logged: Reply[Call] | None) -> bool:
        """Or any noise would buy time to think. Where the host made nothing out, the player has the doubt's benefit."""
        guesses = [text for text in (logged.text, *logged.runners_up) if text] if logged else []
        if any(resembles(word, text) for text in guesses):
            return True
        others = {name: (name,) for name in self._others(of.holder)}
        motion = self._stage.line("did_they_say", name=of.holder, word=censor(word))
        return (await vote(self._table, motion, others, on_a_tie=not (guesses and others), claimed=word)).carried

    async def _word_again(self, of: Round) -> Match | None:
        stage = self._stage
        umpire = self._log.umpire(of)
        question = stage.line("say_it_again", name=of.holder)
        prompt = Prompt(question, (way_out(self._table),), (of.holder,), Mode.DICTATION, answers=umpire.answers())
        stage.hush()
        stage.say_text(question)
        while reply := await self._table.listen(prompt, timeout_s=PATIENCE_S):
            if reply.value:
                break
            word = unspelled(reply.text)
            match = umpire.match(word, spoken=reply.spoken and word == reply.text)
            if reply.kind is Kind.ANSWER and not (match.reason and reply.spoken and is_remark(word)):
                return match
            if reply.kind is Kind.TALK and (within := word_within(umpire, reply.text)):
                return within
            if reply.kind is Kind.UNSURE:
                stage.say("again")
        return None

    async def _roll_call(self, motion: str, voters: Sequence[str], *, on_a_tie: bool) -> Tally:
        return await vote(self._table, motion, {name: (name,) for name in voters}, on_a_tie=on_a_tie)
