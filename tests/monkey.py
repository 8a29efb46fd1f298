"""A seeded table that does valid things at random until somebody wins, and for a while after."""

import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np

from tests.harness import Party
from voice_host.errors import HostError
from voice_host.hearing.messages import Heard, Kind, VoiceSample
from voice_host.hearing.speakers.voiceprints import fitted_backend
from voice_host.host.box import run_box
from voice_host.host.evening import host_evening
from voice_host.host.games import GAMES
from voice_host.host.house_rules import ASK
from voice_host.host.setup.plans import checked_plan
from voice_host.host.setup.resuming import last_unfinished
from voice_host.host.table import Command, Intent
from voice_host.host.table.messages import Screens, Tapped
from voice_host.understanding.vocabulary import training_lines

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "al")  # the last is also a card
MOST_INPUTS = 20_000  # a game that takes more has hung
CHECK_EVERY = 25
POWER_CUT_EVERY = 300
ABANDONING = {Intent.PLAY, Intent.NEW_GAME}
SHORTENING = {Intent.LAST_ROUND, Intent.END_NOW, Intent.REMOVE_PLAYER}
FILLINGS = {
    "GAME": ("the bomb game", "a to z", "super tock"),
    "CARD": ("ace", "four", "seven", "jack", "king"),
    "MARBLE": ("alpha", "bravo", "charlie", "delta"),
    "LETTER": tuple("aeqxz"),
    "NUMBER": ("two", "five", "eleven"),
    "AGE": ("four", "nine"),
}


class VoicedParty(Party):
    """What is heard comes with a voice: mostly that of the player on turn, and otherwise anybody's."""

    def __init__(self, story, *, seed, **options):
        def with_a_speaker_model(table):
            table.voices.available = seed % 4 < 2
            return story(table)

        self._rng = random.Random(seed)
        super().__init__(with_a_speaker_model, seed=seed, **options)

    def feed(self, message):
        if isinstance(message, Heard) and self.table.expectation.voices:
            name = self._rng.choice((self._rng.random() < 0.9 and self.table.menu.prompt.seats) or NAMES)
            rng, backend = np.random.default_rng(list(name.encode())), fitted_backend()
            parts = (each.mean + rng.normal(size=each.mean.shape) for each in (backend.embedding, backend.spectrum))
            message = replace(message, voice=VoiceSample(*parts, 2.0, 25.0))
        return super().feed(message)


class Monkey:
    def __init__(self, game, seed, rules=None):
        self.rng, self.inputs = random.Random(f"{game} {seed}"), 0
        self.reached = Counter()  # the commands picked, the topics asked about and the outcomes recorded
        self._options = {"seed": seed, "voiced": seed % 2 == 0, "line_s": 0.2}
        self._avoided = ABANDONING | (SHORTENING if seed % 3 else set())  # or few games would run their course
        self._lines = {}
        for label, line in training_lines():
            self._lines.setdefault(label, []).append(line)
        self._last_tap = Tapped("", "")
        plan = self._plan(GAMES[game], rules or {})
        self.party = VoicedParty(lambda table: host_evening(table, plan), **self._options)

    def play(self, encore=60):
        """Returns the winners. The `encore` is inputs for the finale and whatever follows it."""
        while not self.party.winners:
            assert self.inputs < MOST_INPUTS, f"stuck at {self.party.said[-5:]}"
            self._step()
        winners, self._avoided = self.party.winners[0], set()
        self.reached.update({type(entry).__name__ for entry in self.party.narrator.log.journal.entries})
        for _ in range(encore):
            self._step()
        self.party.conversation.close()
        return winners

    def _plan(self, game, rules):
        rng = self.rng
        while True:
            players = rng.sample(NAMES, rng.choice([1, 1, 2, 3, 4, 5]))
            settings = [each.value for each in game.rule_book.choices(players) if each.value[1] != ASK]
            chosen = dict(rng.sample(settings, 4)) | {"length": rng.choice(["full", "quick"])}
            ages = {f"age.{name}": str(rng.randint(4, 12)) for name in players[: rng.randint(0, 1)]}
            try:
                return checked_plan(game.id, players, chosen | ages | rules)
            except HostError:  # such as teams for three
                continue

    def _step(self):
        self.inputs += 1
        if self.party.conversation.over or self.rng.random() < 1 / POWER_CUT_EVERY:
            self._switch_on_again()
        table = self.party.table
        table.responder.last_reading = None
        self._fidget()
        if (reading := table.responder.last_reading) and reading.choice and isinstance(reading.choice.value, Command):
            self.reached[reading.choice.value.name] += 1
        self.reached[table.menu.prompt.topic] += 1
        assert len(set(table.players)) == len(table.players)
        if table.phase.playing and (journal := self.party.narrator.log.journal).entries:
            assert not (journal.paused and table.clock.running)
            if self.inputs % CHECK_EVERY == 0:
                self._compare()
        if self.inputs % CHECK_EVERY == 0:
            self._draw()

    def _compare(self):
        problems, live = [], self.party.narrator.log
        saved = last_unfinished(self.party.table, problems.append)
        assert not problems
        assert (saved.log.game, saved.log.plan, saved.log.journal.entries) == (
            live.game,
            live.plan,
            live.journal.entries,
        )

    def _draw(self):
        for seat in (*self.party.table.players, None):
            shown = self.party.view(seat)
        if shown["board"]:
            GAMES[shown["game"]].draw(self.party.narrator.view(None))

    def _switch_on_again(self):
        def resume(table):
            return host_evening(table, last_unfinished(table, table.stage.say_text))

        self.party.conversation.close()
        self.party = VoicedParty(self.rng.choice([resume, resume, run_box]), **self._options)

    def _fidget(self):
        table = self.party.table
        weights = {
            self._answer: 30 if table.expectation.answers else 0,
            self._tap: 38,
            self._tap_again: 1,
            self._command: 4,
            self._say_a_phrase: 3,
            self._use_own_words: 8,
            self._say_a_move: 2 if table.expectation.tokens else 0,
            self._make_a_noise: 3,
            self._type_oddly: 2,
            self.party.press: 1,
            self._meddle: 2,
            self._wait: 10,
        }
        (act,) = self.rng.choices(list(weights), list(weights.values()))
        act(self.rng.choice([None, None, *table.players, *(table.menu.prompt.seats or ())]))

    def _answer(self, seat):
        party, rng = self.party, self.rng
        word = rng.choice(party.table.expectation.answers)
        if rng.random() < 0.6:
            party.hear(word, sure=rng.random() < 0.8, ago_s=rng.random())
        else:
            party.type(word, seat=seat)

    def _tap(self, seat):
        table = self.party.table
        drawn = [each for each in table.menu.prompt.choices if each.drawn] if self.rng.random() < 0.3 else []
        if buttons := drawn or table.menu.buttons(seat):
            label = self.rng.choice(buttons[: self.rng.choice([3, 100])]).label  # or a long menu is seldom left
            self._last_tap = Tapped(label, table.menu.prompt.question, seat, table.question.id)
            self.party.feed(self._last_tap)
        else:
            self.party.wait(1)

    def _tap_again(self, _):
        self.party.feed(self._last_tap)

    def _command(self, seat):
        if buttons := [each for each in self.party.table.menu.command_buttons(seat) if self._would_pick(each)]:
            self.party.tap(self.rng.choice(buttons).label, seat)

    def _say_a_phrase(self, seat):
        menu, rng = self.party.table.menu, self.rng
        if choices := [each for each in menu.choices if each.phrases and self._would_pick(each)]:
            choice = rng.choice(choices)
            phrase = f"{menu.prefix if choice.prefixed else ''} {rng.choice(choice.phrases)}"
            if rng.random() < 0.5:
                self.party.hear(phrase, sure=rng.random() < 0.7)
            else:
                self.party.type(phrase, seat=seat)

    def _would_pick(self, choice):
        return choice.intent not in self._avoided or not self.party.table.phase.playing

    def _use_own_words(self, seat):
        party, rng = self.party, self.rng
        table = party.table
        fillings = FILLINGS | {
            "PLAYER": table.players or NAMES,
            "NAME": (*NAMES, *re.findall(r"\b[A-Z][a-z]+", " ".join(party.captions[:4]))[:6]),  # a computer's, perhaps
        }
        words = table.expectation.answers or ("zebra",)
        line = rng.choice(self._lines[rng.choice([label for label in self._lines if label not in self._avoided])])
        line = re.sub("[A-Z]{3,}", lambda slot: rng.choice(fillings.get(slot[0], words)), line)
        line = f"{table.menu.prefix}, {line}" if rng.random() < 0.7 else line
        if rng.random() < 0.5:
            party.feed(Heard(Kind.TALK, "", party.now_s - 1, party.now_s, transcript=line))
        else:
            party.type(line, seat=seat)

    def _say_a_move(self, seat):
        tokens = self.party.table.expectation.tokens
        self.party.type(" ".join(self.rng.choices(tokens, k=self.rng.randint(1, 3))), seat=seat)

    def _make_a_noise(self, _):
        rng = self.rng
        self.party.hear(rng.choice(["", "zebra", "b o x"]), rng.choice(list(Kind)), sure=rng.random() < 0.5)

    def _type_oddly(self, seat):
        self.party.type(self.rng.choice(["", "?!", "{name}", "[red]x", "小明", "referee", "3", *NAMES]), seat=seat)

    def _meddle(self, seat):
        party, rng = self.party, self.rng
        if rng.random() < 0.5:
            party.trouble = "The microphone is unplugged."
            party.wait(1)
        else:
            phones = frozenset(name for name in party.table.players if rng.random() < 0.5)
            party.feed(Screens(phones, rng.random() < 0.8, frozenset([seat] if rng.random() < 0.2 else [])))

    def _wait(self, _):
        self.party.trouble, self.party.lag_s = None, self.rng.choice([0, 0.4])
        self.party.wait(self.rng.choices([0.1, 1, 6, 45], [10, 10, 10, 1])[0])
