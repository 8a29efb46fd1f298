"""Tick Tock Boom from the first card to the winner."""

from collections.abc import Collection, Sequence

from voice_host.games.bomb import outcomes as o
from voice_host.games.story import Story
from voice_host.host.bomb import length, wording
from voice_host.host.bomb.aftermath import Aftermath
from voice_host.host.bomb.fuse import Fuse
from voice_host.host.bomb.length import minutes_of
from voice_host.host.bomb.lesson import teach
from voice_host.host.bomb.log import BombLog
from voice_host.host.bomb.story import bomb_story
from voice_host.host.bomb.view import BombView, bomb_view
from voice_host.host.narrator import Narrator, Undo
from voice_host.host.phrasebook import listed
from voice_host.host.plan import comparable
from voice_host.host.saving.journal import Journal
from voice_host.host.table import Choice, Command, Table
from voice_host.host.table.questions import command
from voice_host.host.word_games.rival import introduce, rival_for
from voice_host.sound.names import Effect
from voice_host.words.matcher import censor
from voice_host.words.own_words import forget_word

WORDS_READ_BACK = 12
EXAMPLES_ON_REQUEST = 3


class BombNarrator(Narrator):
    log: BombLog

    def __init__(self, table: Table, journal: Journal) -> None:
        self.table, self._stage, self.log = table, table.stage, BombLog(journal)
        self._fuse: Fuse | None = None  # of the round in play; it outlives a Restart, so that undo gives back no time
        self._aftermath = Aftermath(table, self.log)

    @property
    def players(self) -> tuple[str, ...]:
        return self.log.game.people

    async def play(self) -> tuple[str, ...]:
        table, stage, log = self.table, self._stage, self.log
        log.load_words(stage)
        if not log.game.drawn:
            self._open_game()
        stage.rehearse([*(f"{name}." for name in log.game.players), *stage.book.lines("rehearsed")])
        stage.last_verdict = None
        if not log.game.round:
            await self._aftermath.ask_again()
        while not log.game.winners:
            if not log.game.round:
                self._draw_round()
            self._fuse = self._fuse or Fuse(table, log)
            await self._fuse.burn()
            await self._aftermath.settle(self._fuse)
        return log.game.winners

    def _open_game(self) -> None:
        log = self.log
        if not log.game.rival and (name := rival_for(self._stage, log.plan)):
            log.record(o.RivalSeated(name))
            introduce(self._stage, log.plan, name)
        if log.rules["length"] == "quick":
            log.record(o.Shortened(length.quick_cards(log.plan)))
            self._stage.say("quick_game", cards=log.game.cards)

    async def teach(self) -> None:
        if self.log.rules["length"] == "quick":
            self.log.record(o.Shortened(length.quick_cards(self.log.plan)))
        await teach(self.table, self.log)

    def _draw_round(self) -> None:
        log, rng = self.log, self.table.rng
        letters, face = log.draw_card(rng)
        fuse_s = round(rng.uniform(*length.fuse_limits_s(log.plan, log.game)), 2)
        tries = rng.randint(*length.UNTIMED_TRIES) if log.rules["clock"] == "off" else None
        log.record(o.RoundDrawn(letters, face, fuse_s, tries))
        self._fuse = None
        self._stage.last_verdict = None
        self._stage.play(Effect.LAST_ROUND if log.game.is_last_round else Effect.DICE)

    def spelled(self) -> str:
        return wording.task(self._stage, self.log.umpire().card, with_cues=True) if self.log.game.round else ""

    def score(self) -> str:
        log = self.log
        if log.game.contenders is not None and not log.game.winners:
            return self._stage.line("still_in", names=listed(log.game.contenders))
        lead = "" if self.table.phase.winners else wording.leaders(self._stage, log.game)
        return f"{lead} {wording.cards_held(self._stage, log.game)}".strip()

    def line_up(self) -> str:
        game = self.log.game
        if game.contenders is not None:
            return self.progress()
        return self._stage.line("line_up", names=listed(game.players))

    def progress(self) -> str:
        game = self.log.game
        if game.contenders is not None:
            return self._stage.line("still_in", names=listed(game.contenders))
        key = "progress_last" if game.is_last_round else "progress"
        said = self._stage.line(key, number=game.cards_taken + 1, rounds=game.cards)
        return f"{said} {self._stage.line('fuse_is_secret')}" if self.table.clock.countdown else said

    def minutes_left(self) -> float:
        game = self.log.game
        cards = (game.ends_after or game.cards) - game.cards_taken if game.contenders is None else len(game.order) - 1
        return minutes_of(cards, self.log.plan)

    def why_they_won(self) -> str:
        game = self.log.game
        key = "won_by_lasting" if game.cards_taken > game.cards else "won_on_cards"
        return f"{self._stage.line(key)} {wording.cards_held(self._stage, game)}"

    def idle_rules(self) -> Collection[str]:
        return () if self.log.game.rival else ("rival",)

    def story(self) -> Story:
        return bomb_story(self.log.game)

    async def last_round(self) -> None:
        self.log.record(o.LastRoundCalled())
        self._stage.say("ends_this_round" if self.log.game.round else "ends_next_round")

    @property
    def rounds_played(self) -> int | None:
        game = self.log.game
        return None if game.ends_after or game.contenders else game.cards_taken

    def end_after(self, rounds: int) -> None:
        self.log.record(o.Shortened(rounds))

    @property
    def can_end_now(self) -> bool:
        return self.log.game.cards_taken > 0

    def end_now(self) -> None:
        self.log.record(o.GameStopped())
        self._stage.say_text(wording.cards_held(self._stage, self.log.game))

    def is_own_doing(self, outcome: object) -> bool:
        return isinstance(outcome, o.RoundDrawn | o.CardReplaced | o.FuseStopped)

    def undo(self) -> Undo | None:
        game = self.log.game
        latest_first = reversed(game.round.plays if game.round else ())
        for back, play in enumerate(latest_first, 1):
            if play.speaker == game.rival:
                continue
            word = censor(play.word) if play.sure else ""
            what = self._stage.line("undo_word", name=play.speaker, word=word).strip(" ,")
            return Undo(what, o.WordUndone(back), (play.speaker,))
        if game.before_penalty:
            loser = next(name for name in game.players if game.penalties[name] > game.before_penalty.penalties[name])
            return Undo(self._stage.line("undo_penalty", name=loser), o.PenaltyUndone())
        return None

    async def add_player(self, name: str) -> None:
        if comparable(name) == comparable(self.log.game.rival or ""):
            self._stage.say("rival_s_name", name=name)
            return
        self.log.record(o.PlayerAdded(name))
        line = "joins" if self.log.game.contenders is None else "joins_too_late"
        self._stage.say(line, name=name, cards=self._stage.book.counted(self.log.game.penalties[name], "card"))

    async def remove_player(self, name: str) -> None:
        self.log.record(o.PlayerRemoved(name))
        self._stage.say("leaves", name=name)

    async def hint(self) -> None:
        stage, log = self._stage, self.log
        if log.rules["clock"] == "on" and not log.plan.children:
            stage.say("no_hints")
        elif log.game.round and log.plan.wants_clues(log.round.holder) and self._fuse and self._fuse.lit:
            self._fuse.holding.offer_hint(asked=True)
        elif word := log.game.round and log.example(log.round, stage.wit):
            shown = min(len(word) - 1, max(len(word) // 2, len(log.round.letters)) + 1)
            stage.say("hint", length=len(word), start=", ".join(word[:shown].upper()))
            self.table.clock.hold_while_speaking()
        else:
            stage.say("no_hint_now")

    def commands(self) -> Sequence[Choice[Command]]:
        table, game = self.table, self.log.game
        looking_back = [] if game.round else [command(table, "could_have_said", self._could_have_said)]
        words_so_far = command(table, "words_so_far", self._words_so_far)
        return [words_so_far, *looking_back, command(table, "forget_word", self._forget_word)]

    async def _words_so_far(self) -> None:
        game = self.log.game
        shown = game.round or (game.finished[-1].round if game.finished else None)
        words = [censor(word) for word in shown.used[-WORDS_READ_BACK:]] if shown else []
        guess = next((play for play in shown.plays[-1:] if play.word and not play.sure), None) if shown else None
        if words or not guess:
            self._stage.say("words_so_far" if words else "no_words_so_far", words=listed(words))
        if guess:
            self._stage.say("word_unsure", name=guess.speaker, word=censor(guess.word))

    async def _could_have_said(self) -> None:
        stage, finished = self._stage, self.log.game.finished
        if not finished:
            stage.say("nothing_played_yet")
            return
        picks = (self.log.example(finished[-1].round, stage.wit) for _ in range(EXAMPLES_ON_REQUEST))
        words = listed(list(dict.fromkeys(filter(None, picks))), stage.book.label("or"))
        stage.say("would_have_worked" if words else "nothing_would_have_worked", word=words, Word=words.capitalize())

    async def _forget_word(self) -> None:
        log = self.log
        played = [word for word in log.game.round.used if word in log.own_words] if log.game.round else []
        words = played or log.own_words
        if not words:
            self._stage.say("nothing_to_forget")
        elif log.load_words(self._stage, lambda: forget_word(words[-1])):
            self._stage.say("forgotten", word=censor(words[-1]))

    def view(self, seat: str | None) -> BombView:
        return bomb_view(self.log, lit=bool(self._fuse and self._fuse.lit))
