"""Simulated people at the real host. They are a model, not a measurement.

- A line takes the host as long as it takes the default voice at the default speed, and nobody talks over it.
- Bomb: a word takes a median of 4 s to find and say, and 5% longer for each word already used. A child takes half as
  long again. People favour common words.
- A to Z: a side thinks about one wanted letter for 2 to 4 s, and each familiar answer with that letter comes to mind
  one time in five.
- Super Tock: a move takes a median of 7 s to choose and say, and is the one that "hint" would give.
- Any other reply takes 2 s. Nobody passes, pauses, challenges or asks anything, and a hint helps nobody.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache

from bench.tock.words import words_for
from voice_host.games.tock import bots
from voice_host.games.tock.outcomes import Discarded, Played
from voice_host.hearing.messages import Mode
from voice_host.host.evening import host_evening
from voice_host.host.plan import Plan
from voice_host.host.saving.settings import Settings
from voice_host.host.table.conversation import Conversation
from voice_host.host.table.messages import Event, Say, Tick, Typed
from voice_host.host.table.table import Table
from voice_host.host.tock.names import card_name
from voice_host.sound.names import Effect
from voice_host.sound.speech import sentences
from voice_host.words.categories import Category
from voice_host.words.dictionary import dictionary
from voice_host.words.forms import without_article
from voice_host.words.text import spoken

SENTENCE_S, COMMA_S, SAID_WORD_S, SAID_LETTER_S = 0.403, 0.312, 0.116, 0.0355  # see voice.py
WORD_S, MOVE_S, REPLY_S, LETTER_S = 4.0, 7.0, 2.0, (2.0, 4.0)
SPREAD = 0.6  # of the logarithm of a thinking time
RECALL = 0.2
FAMILIAR_ZIPF, CHILDS_ZIPF = 3.0, 4.3
STEP_S = 0.5
LONGEST_GAME_S = 6 * 3600
HARDEST_FIRST = "zqxyuvijkoewnfgrdlhabpmstc"


@dataclass
class Transcript:
    game: str
    lines: list[tuple[str, str]] = field(default_factory=list)  # who, and what
    after_bangs: list[str] = field(default_factory=list)
    seconds: float = 0.0
    speech_s: float = 0.0
    rival_s: float = 0.0  # the part of that in which a word game's computer player gave its answers

    @property
    def said(self) -> list[str]:
        return [text for who, text in self.lines if who == "host"]


def extent(line: str) -> tuple[int, int, int, int]:
    """Its sentences, commas, words and letters, with numbers written out."""
    pieces = sentences.split(line)
    words = spoken(" ".join(pieces)).split()
    return len(pieces), sum(map(line.count, ",:;")), len(words), sum(map(len, words))


@cache
def speech_s(line: str) -> float:
    each_s = (SENTENCE_S, COMMA_S, SAID_WORD_S, SAID_LETTER_S)
    return sum(count * seconds for count, seconds in zip(extent(line), each_s, strict=True))


@cache
def zipf(answer: str) -> float:
    return min(map(dictionary().zipf, answer.split()))


@lru_cache(maxsize=1)
def by_letter(category: Category, rarest_zipf: float) -> dict[str, list[str]]:
    known = defaultdict(list)
    for answer in category.answers:
        if zipf(words := spoken(without_article(answer.forms[0]))) >= rarest_zipf:
            known[words[0]].append(words)
    return known


class Sitting:
    """One evening in the present home folder."""

    def __init__(self, first: Plan, seed: int) -> None:
        self.rng, self.now_s, self._quiet_s = random.Random(f"players {seed}"), 0.0, 0.0
        self.transcript, self._won, self._banged = Transcript(first.game), False, False
        self._rival_had_the_bomb = False
        self._judged = False  # a verdict has just been given
        self.table = Table(self._note, Settings(), random.Random(seed), voiced=True)
        self.conversation = Conversation(self.table, host_evening(self.table, first))

    def play(self) -> Transcript:
        """The game in hand, up to the offer of a rematch."""
        began_s, act = self.now_s, {"bomb": self._bomb, "atoz": self._atoz, "tock": self._tock}[self.transcript.game]
        while True:
            self._listen()
            if self._won:
                self.transcript.seconds = self.now_s - began_s
                return self.transcript
            if self.now_s - began_s > LONGEST_GAME_S:
                raise TimeoutError(self.transcript.lines[-12:])
            act()

    def ask_for(self, game: str, words: str) -> None:
        self.transcript, self._won = Transcript(game), False
        self._say(words)
        if game and not self.table.phase.playing:  # a game that is new to the home comes with the offer of a lesson
            self._listen()
            self._say("no")

    def _note(self, output: object) -> None:
        if isinstance(output, Say):
            seconds = speech_s(output.text)
            self._quiet_s = max(self._quiet_s, self.now_s) + seconds
            self.transcript.speech_s += seconds
            self.transcript.rival_s += seconds * self._is_rival_s()
            self._judged = False
            self.transcript.lines.append(("host", output.text))
            if self._banged:
                self.transcript.after_bangs.append(output.text)
                self._banged = False
        elif isinstance(output, Event):
            self._banged |= output.name == "explosion"
            self._won |= output.name == "winner"
            self._judged = output.name == "verdict"
            if self._judged and self.transcript.game == "bomb":
                game = self.table.phase.narrator.log.game
                accepted = output.fields["verdict"] == "accept"
                self._rival_had_the_bomb = (
                    game.round.plays[-1].speaker if accepted else game.round.holder
                ) == game.rival
        elif output in (Effect.BANG, Effect.FANFARE):
            self.transcript.lines.append(("sound", output.value))

    def _is_rival_s(self) -> bool:
        if not self._judged or self.transcript.game == "tock":
            return False
        log = self.table.phase.narrator.log
        if self.transcript.game == "atoz":
            return log.rival_on_turn
        return self._rival_had_the_bomb

    def _tick(self, seconds: float) -> None:
        self.now_s += seconds
        self.conversation.feed(Tick(self.now_s, self.now_s, self.now_s < self._quiet_s - 1e-6))

    def _listen(self) -> None:
        while self.table.stage.speaking:
            self._tick(max(0.0, self._quiet_s - self.now_s))

    def _think(self, seconds: float) -> bool:
        """False if the moment passed meanwhile."""
        log = self.table.phase.narrator.log
        moment, until_s = (len(log.journal.entries), self.table.question.id), self.now_s + seconds
        while self.now_s < until_s - 1e-6:
            self._tick(min(STEP_S, until_s - self.now_s))
            if (len(log.journal.entries), self.table.question.id) != moment:
                return False
        return True

    def _say(self, words: str) -> None:
        self.transcript.lines.append(("table", words))
        self.conversation.feed(Typed(words))

    def _reply(self, *wanted: str) -> None:
        """The first of those that has a button. With none, let a moment pass."""
        labels = [choice.label for choice in self.table.menu.buttons(None)]
        if not (label := next((each for each in wanted if each in labels), None)):
            self._tick(STEP_S)
        elif self._think(REPLY_S):
            self._say(label)

    def _bomb(self) -> None:
        table, log = self.table, self.table.phase.narrator.log
        playing = log.game.round
        if not (playing and table.menu.prompt.mode is Mode.WORD and playing.holder in table.players):
            self._reply("Ready")
            return
        child = playing.holder in log.plan.children
        median_s = WORD_S * (1 + 0.05 * len(playing.plays)) * (1.5 if child else 1)
        if self._think(median_s * self.rng.lognormvariate(0, SPREAD)):
            answers = [word for word in table.expectation.answers if " " not in word and word not in playing.used]
            words = self.rng.sample(answers, min(200, len(answers)))
            weights = [10 ** (zipf(word) * (1.2 if child else 0.7)) for word in words]
            self._say(self.rng.choices(words, weights)[0])

    def _atoz(self) -> None:
        table, log = self.table, self.table.phase.narrator.log
        game = log.game
        side = game.side((game.on_turn, *game.chips_owed)[-1])
        if side.players[0] not in table.players:
            self._reply("Ready")
        elif table.menu.prompt.mode is Mode.RUN and table.clock.running:
            if self._think(self.rng.uniform(*LETTER_S)):
                self._answer("".join(sorted(game.wanted)), child=set(side.players) <= set(log.plan.children))
        elif game.chips_owed:
            if self._think(REPLY_S):
                self._say(min("".join(game.open(side.number)), key=HARDEST_FIRST.index))
        elif game.turn and not game.turn.drawn and game.targets:
            if self._think(REPLY_S):
                self._say(max(game.targets, key=lambda each: len(each.covered)).players[0])
        else:
            self._reply("Ready")

    def _answer(self, letters: str, *, child: bool) -> None:
        log = self.table.phase.narrator.log
        known = by_letter(log.deck.category(log.turn.drawn), CHILDS_ZIPF if child else FAMILIAR_ZIPF)
        (letter,) = self.rng.choices(letters, [1 + len(known[letter]) for letter in letters])
        if self.rng.random() > (1 - RECALL) ** len(known[letter]):
            self._say(self.rng.choice(known[letter]))

    def _tock(self) -> None:
        narrator = self.table.phase.narrator
        game = narrator.log.game
        if any(choice.label == "Yes" for choice in self.table.menu.buttons(None)):
            self._reply("Yes")
        elif self._think(MOVE_S * self.rng.lognormvariate(0, SPREAD)):
            turn = bots.choose(game.position, game.turn, game.hands[game.turn], "hint", self.rng)
            if isinstance(turn, Played):
                self._say(words_for(narrator.wording, turn.move))
            else:
                self._say(f"discard {card_name(turn.card)}" if isinstance(turn, Discarded) else "throw in")
