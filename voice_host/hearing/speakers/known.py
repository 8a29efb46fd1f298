"""The voices learnt so far, and which of them can be relied on. In doubt, nobody is ruled out."""

import itertools
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from voice_host.hearing.messages import Heard, VoiceSample
from voice_host.hearing.options import HearingOptions
from voice_host.hearing.speakers.voiceprints import Voiceprint, likelihood_ratios, odds_for

MOST_SAMPLES = 24
STRAY_DB = 8.0  # below the loudest of what was said on request, it was somebody else
WORDS_IN_A_ROW = 3  # that sound alike, for a voice to be known from play alone
LATELY = 10  # comparisons of a word with its player's voice
FEWEST_COMPARISONS = 4
STEADY_SHARE, CHANGING_SHARE = 0.75, 0.5  # of those that agree


@dataclass
class _Voice:
    given: list[VoiceSample] = field(default_factory=list)  # said on request, so surely theirs
    played: list[VoiceSample] = field(default_factory=list)  # said on their turn, so probably theirs


class KnownVoices:
    def __init__(self, options: HearingOptions | None = None) -> None:
        self._options = options or HearingOptions()
        self._voices: dict[str, _Voice] = {}
        self._agreed: deque[bool] = deque(maxlen=LATELY)
        self._prints: dict[str, Voiceprint] = {}  # of those who have said enough
        self.alike: list[tuple[str, str]] = []
        self.reliable: frozenset[str] = frozenset()

    @property
    def keep_changing(self) -> bool:
        """As when people swap seats, put on voices or answer for each other."""
        return len(self._agreed) >= FEWEST_COMPARISONS and self._agreeing() < CHANGING_SHARE

    def has_heard_enough(self, name: str) -> bool:
        return name in self._prints

    def enrol(self, name: str, samples: Sequence[VoiceSample]) -> None:
        given = self._voices.setdefault(name, _Voice()).given
        loudest_db = max((each.above_room_db for each in (*given, *samples)), default=0)
        given[:] = [each for each in (*given, *samples) if each.above_room_db > loudest_db - STRAY_DB][-MOST_SAMPLES:]
        self._update()

    def learn(self, name: str, sample: VoiceSample) -> None:
        """It counted as that player's. Until their voice is relied on, one that differs takes its place."""
        voice = self._voices.setdefault(name, _Voice())
        if voice.given or voice.played:
            prints = self._prints | {name: Voiceprint([*voice.given, *voice.played])}
            self._agreed.append(likelihood_ratios(sample, prints)[name] > self._options.same_voice_odds)
            if not self._agreed[-1]:
                voice = _Voice() if name in self.reliable else self._start_again(name)
        voice.played[:] = [*voice.played, sample][-MOST_SAMPLES:]
        self._update()

    def unlearn(self, sample: VoiceSample) -> None:
        for voice in self._voices.values():
            voice.played[:] = [each for each in voice.played if each is not sample]
        self._update()

    def relearn(self, name: str) -> None:
        """They were wrongly ruled out, so nothing more is taken from them until play has taught their voice anew."""
        self._start_again(name)
        self._agreed.append(False)
        self._update()

    def keep_only(self, names: Collection[str]) -> None:
        if not self._voices.keys() <= set(names):
            self._voices = {name: voice for name, voice in self._voices.items() if name in names}
            self._update()

    def identified(self, heard: Heard) -> Heard:
        if heard.voice is None or not self.reliable:
            return heard
        ratios = likelihood_ratios(heard.voice, self._prints)
        odds = {name: odds_for(name, ratios) for name in self.reliable}
        sure = self._options.sure_voice_odds
        speaker = next((name for name in odds if odds[name] > sure), None)  # which rules out all the others
        # Play may teach a voice by chance where people answer for each other, so such a one yields only to a player's.
        may_be_ruled_out = (name for name in odds if speaker or self._voices[name].given)
        return replace(heard, speaker=speaker, not_by=frozenset(n for n in may_be_ruled_out if odds[n] < -sure))

    def _start_again(self, name: str) -> _Voice:
        self._voices[name] = _Voice()
        return self._voices[name]

    def _agreeing(self) -> float:
        return sum(self._agreed) / len(self._agreed)

    def _update(self) -> None:
        steady = len(self._agreed) >= FEWEST_COMPARISONS and self._agreeing() >= STEADY_SHARE
        self._prints = {
            name: Voiceprint([*voice.given, *voice.played])
            for name, voice in self._voices.items()
            if sum(each.length_s for each in voice.given) >= self._options.enrolment_s
            or (len(voice.played) >= WORDS_IN_A_ROW and steady)
        }
        self.alike = [
            (one, other)
            for one, other in itertools.combinations(self._prints, 2)
            if self._prints[one].likeness(self._prints[other]) > self._options.too_alike
        ]
        self.reliable = frozenset(() if self.keep_changing else self._prints).difference(*self.alike)
