"""Who spoke, and whether it was their turn. With no speaker model, or in doubt, everybody's word counts."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from voice_host.hearing.messages import Heard, Kind, VoiceSample
from voice_host.hearing.speakers.known import KnownVoices
from voice_host.host.phrasebook import listed
from voice_host.host.table.clock import Clock
from voice_host.host.table.inbox import Inbox
from voice_host.host.table.menu import Menu
from voice_host.host.table.prompts import Choice, Command, Prompt
from voice_host.host.table.reading import Reading
from voice_host.host.table.stage import Stage
from voice_host.understanding import Intent

TEASE_EVERY_S = 180.0
CLAIM_WITHIN_S = 10.0
REST_S = 600.0  # after voices that keep changing, before they are tried again
PERSISTENT_ANSWERS = 3  # so many in one turn, with none from its player, may be the player's after all

_TRIES = (Kind.ANSWER, Kind.REPEAT, Kind.WRONG, Kind.UNSURE)


def is_out_of_turn(heard: Heard, seats: Collection[str] | None) -> bool:
    return bool(seats) and heard.not_by.issuperset(seats or ())


class Voices:
    def __init__(self, stage: Stage, clock: Clock, inbox: Inbox) -> None:
        self.available = False  # hearing has a speaker model
        self.known = KnownVoices()
        self.latest: Heard | None = None  # the last utterance with a voice that the table looked at
        self._stage, self._clock, self._inbox = stage, clock, inbox
        self._allowed = True
        self._turn: tuple[int, tuple[str, ...]] = (0, ())  # the prompt's turn or the question's id, and its seats
        self._ignored: list[Heard] = []  # in that turn, since its player last spoke
        self._learnt: VoiceSample | None = None
        self._next_tease_s = self._rests_until_s = 0.0

    @property
    def wanted(self) -> bool:
        return self.available and self._allowed

    @property
    def listening(self) -> bool:
        return self.wanted and self._clock.now_s >= self._rests_until_s

    def start_afresh(self) -> None:
        self.known, self._rests_until_s = KnownVoices(), 0.0

    def can_tell(self, names: Collection[str]) -> bool:
        """Whether what any of these players says will usually come with their name."""
        return self.listening and self.known.reliable.issuperset(names)

    def follow(
        self, rules: Mapping[str, str], players: Sequence[str], question_id: int, prompt: Prompt[object]
    ) -> None:
        """A question is open."""
        self._allowed = rules.get("voices") != "off"
        if players:
            self.known.keep_only(players)
        if (turn := (prompt.turn or question_id, prompt.seats or ())) != self._turn:
            self._turn, self._ignored = turn, []

    def identified(self, heard: Heard) -> Heard:
        return self.known.identified(heard) if self.listening else heard

    def commands(self) -> Iterator[Choice[Command]]:
        if self.listening and self.known.reliable:
            book, claim = self._stage.book, Command("that_was_me", self._claim, freezes=False)
            said = Choice(claim, book.label("that_was_me"), book.hear("that_was_me"), listed=bool(self._ignored))
            yield from (said, replace(said, prefixed=True, listed=False))

    def screened(
        self, heard: Heard, reading: Reading, menu: Menu, reopen: Callable[[], None]
    ) -> tuple[Heard, Reading] | None:
        """As the table should take it. An answer out of turn becomes mere talk, and any other such reply is None."""
        self.latest, choice = heard if heard.voice else None, reading.choice
        if reading.intent is Intent.WRONG_VOICE and self._learnt:
            self.known.unlearn(self._learnt)
        if reading.intent in (Intent.APPEAL, Intent.SOUND_CHECK) and self._claimable():
            return heard, Reading(next(self.commands(), choice))
        if menu.prompt.racing and not choice and heard.kind in _TRIES:
            taken = self._answer(heard, menu.prompt.seats)
            if taken.kind is Kind.TALK:
                reopen()
            return taken, reading if taken.kind is heard.kind else Reading()
        is_a_reply = choice or reading.for_prompt or (heard.kind is Kind.PHRASE and menu.prompt.tokens)
        seats = choice.seats if choice and choice.seats is not None else menu.prompt.seats
        if not is_a_reply or reading.is_command or menu.prompt.racing:
            return heard, reading
        if not is_out_of_turn(heard, seats):
            self._learn(heard, seats)
            return heard, reading
        if self._ignored:  # they mean it: somebody may be speaking for a player who cannot
            self._ignored = []
            return replace(heard, speaker=None), reading
        self._ignored.append(heard)
        self._stage.say("waiting_for_voice", names=listed(seats or (), "or"))
        return None

    def _answer(self, heard: Heard, seats: tuple[str, ...] | None) -> Heard:
        if is_out_of_turn(heard, seats) and not self._insists(heard):
            if heard.kind is Kind.ANSWER:
                self._ignored.append(heard)
                self._own_up(heard.speaker)
            return replace(heard, kind=Kind.TALK, transcript="")
        if is_out_of_turn(heard, seats):
            self._relearn()
        self._ignored = []
        if heard.kind is Kind.ANSWER:
            self._learn(heard, seats)
        return heard

    def _learn(self, heard: Heard, seats: tuple[str, ...] | None) -> None:
        player = seats[0] if seats and len(seats) == 1 and not heard.speaker else heard.speaker
        if heard.voice and self.listening and player and player in (seats or ()):
            was_relied_on, self._learnt = bool(self.known.reliable), heard.voice
            self.known.learn(player, heard.voice)
            self._rest_if_changing(announce=was_relied_on)

    def _insists(self, heard: Heard) -> bool:
        """A player who gets no chime says the word again, or goes on answering. A television does neither."""
        unknown = [each.text for each in self._ignored if not each.speaker]
        again = heard.text in unknown or len(unknown) + 1 >= PERSISTENT_ANSWERS
        return heard.kind is Kind.ANSWER and not heard.speaker and again

    def _own_up(self, speaker: str | None) -> None:
        """Screens always say why a word did not count. Aloud, it would soon be tiresome, unless somebody persists."""
        stage, now_s = self._stage, self._clock.now_s
        if speaker and [each.speaker for each in self._ignored].count(speaker) == PERSISTENT_ANSWERS:
            stage.say("other_player", name=speaker)
        elif speaker and now_s >= self._next_tease_s:
            self._next_tease_s = now_s + TEASE_EVERY_S
            stage.say("tease_helper", name=speaker)
        else:
            stage.caption("host", stage.line("other_player" if speaker else "other_voice", name=speaker))

    def _claimable(self) -> list[Heard]:
        return [each for each in self._ignored if each.end_s > self._clock.now_s - CLAIM_WITHIN_S]

    async def _claim(self) -> None:
        if not (claimed := self._claimable()):
            self._stage.say("nothing_ignored")
            return
        self._relearn()
        self._stage.say("voice_sorry")
        for heard in claimed:
            self._inbox.put(replace(heard, speaker=None, not_by=frozenset()), heard.end_s)

    def _relearn(self) -> None:
        self._ignored = []
        for name in self._turn[1]:
            self.known.relearn(name)
        self._rest_if_changing(announce=True)

    def _rest_if_changing(self, *, announce: bool) -> None:
        if self.known.keep_changing:
            self.known, self._rests_until_s = KnownVoices(), self._clock.now_s + REST_S
            if announce:
                self._stage.say("voices_changing")
