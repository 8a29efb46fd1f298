"""Follows the room's sound, and finds the stretch that is somebody at the table."""

from dataclasses import dataclass, field

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.hearing.endpointing import foreground
from voice_host.hearing.endpointing.foreground import SILENT_DB, STEP, STEP_S, RoomLevels
from voice_host.hearing.options import HearingOptions
from voice_host.hearing.spectra import Floats

__all__ = ["STEP", "STEP_S", "Burst", "Segmenter", "Utterance", "quietness"]

KEPT_S = 12.0
WEIGH_EVERY_STEPS = 2
ROOM_EVERY_STEPS = 3 * WEIGH_EVERY_STEPS
SETTLING_S = 1.5  # until the room is known, sound that seemed to be the room may turn out to be a word
LOOK_BACK_S = 0.3
LEAD_IN_S = 0.3
WORD_S = 1.0
RINGS_S = 0.6  # a player's word stays in the peaks for this long
LULL_S, LULL_DB = 0.3, 15.0  # below the room
FORGETS_QUIET_DB = 0.025  # each time the room is learnt: the quiet before talk is kept in mind for a minute or so
QUIETEST_DB = -68.0  # of full scale
FADED_DB = 24.0  # below its peak, what is left is the room ringing
SAME_VOICE_DB = 12.0  # below its peak, a separate burst is somebody in the background
DOUBTFUL_VOICE_DB = 2.5  # likewise, for one that may be the room's own
SYLLABLE_GAP_S = 0.12
# Beside the host's own sound, at the level that it had before it was cancelled:
OVER_ECHO_DB = -3.0  # a burst that never reaches this is what the canceller left
ECHO_LEFT_DB = -15.0  # and a moment below this holds nothing open
ECHO_FADE_DB = 2.0  # a step: the host's sound rings on in the room


@dataclass(frozen=True)
class Burst:
    start_s: float
    end_s: float
    peak_db: float


@dataclass(frozen=True)
class Utterance:
    samples: Samples  # from a little before it starts until now
    offset_s: float  # the time of the first sample
    start_s: float
    end_s: float
    peak_db: float  # of full scale
    room_db: float
    bursts: tuple[Burst, ...] = ()  # the parts of it that have a gap between them
    # A row for each step of the samples: its level, and the odds that it is at the table and that it is speech.
    steps: Floats = field(default_factory=lambda: np.array([[0, 6, 6]], np.float32))

    @property
    def now_s(self) -> float:
        return self.offset_s + len(self.samples) / RATE_HZ

    @property
    def quiet_s(self) -> float:
        return self.now_s - self.end_s

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s

    @property
    def above_room_db(self) -> float:
        return self.peak_db - self.room_db

    @property
    def whole(self) -> Burst:
        return Burst(self.start_s, self.end_s, self.peak_db)

    def part(self, burst: Burst) -> "Utterance":
        """That much of it, with as much round it as holds none of the other bursts."""
        earlier = [other.end_s + SYLLABLE_GAP_S / 2 for other in self.bursts if other.end_s <= burst.start_s]
        later = [other.start_s - STEP_S for other in self.bursts if other.start_s >= burst.end_s]
        first_s = max([self.offset_s, burst.start_s - LEAD_IN_S, *earlier])
        samples = self.between(first_s, min([burst.end_s + LEAD_IN_S, *later]))
        steps = self.steps_between(first_s, self.now_s)
        return Utterance(samples, first_s, burst.start_s, burst.end_s, burst.peak_db, self.room_db, (burst,), steps)

    def between(self, start_s: float, end_s: float) -> Samples:
        first, last = (max(0, round((time_s - self.offset_s) * RATE_HZ)) for time_s in (start_s, end_s))
        return self.samples[first:last]

    def steps_between(self, start_s: float, end_s: float) -> Floats:
        """At least one."""
        first = min(max(0, _steps(start_s - self.offset_s)), len(self.steps) - 1)
        return self.steps[first : max(_steps(end_s - self.offset_s), first + 1)]

    def quietest_s(self, start_s: float, end_s: float) -> float:
        """The middle of the quietest gap between those times. A single step might be the closure of a consonant."""
        levels, width = self.steps_between(start_s, end_s)[:, 0], _steps(SYLLABLE_GAP_S)
        return start_s + (int(np.convolve(levels, np.ones(width), "valid").argmin()) + width / 2) * STEP_S


def quietness(above_room_db: float) -> float:
    """From 0 at a noisy table to 1 in a silent room."""
    return min(max((above_room_db - 22) / 18, 0), 1)


def _steps(seconds: float) -> int:
    return round(seconds / STEP_S)


class Segmenter:
    def __init__(self, options: HearingOptions) -> None:
        self._options = options
        self._count = 0  # steps heard
        self._open = 0  # the first step that may still be part of an utterance
        self._first = 0  # the step at the start of the arrays
        size = 2 * _steps(KEPT_S)
        self._sound = np.zeros((size, STEP), np.float32)
        self._bands_db, self._peaks_db = np.zeros((2, size, foreground.BANDS), np.float32)
        self._played_db = np.zeros(size, np.float32)
        self._odds = np.zeros((size, 2), np.float32)
        self._apart = np.zeros(size + _steps(RINGS_S), bool)  # from the room, because a player spoke
        self._recent = np.zeros((2, 2 * STEP), np.float32)  # heard and played
        self._ringing_db = SILENT_DB
        self._room = RoomLevels(*np.full((2, 1, foreground.BANDS), SILENT_DB, np.float32))
        self._quiet_db = SILENT_DB  # the room's lowest level of late
        self._speaking = self._ended = self._put_off = self._after_a_lull = False

    @property
    def settled_s(self) -> float:
        """No utterance that is yet to be found starts before this."""
        return self._open * STEP_S

    @property
    def _settling(self) -> bool:
        return self._count <= _steps(SETTLING_S) and not self._ended

    def push(self, samples: Samples, played: Samples, sentence_s: float = 0) -> None:
        """Take one step of sound, with what the host was playing meanwhile.

        The room is not learnt from the first `sentence_s` of an utterance, whose end would then pass for the room's.
        Nor does it then rise at once to a few seconds of speech, which would hide the next sentence.
        """
        if self._count - self._first == len(self._sound):
            half = len(self._sound) // 2
            for kept in (self._sound, self._bands_db, self._peaks_db, self._played_db, self._odds):
                kept[:half] = kept[half:]
            self._apart = np.pad(self._apart[half:], (0, half))
            self._first += half
        self._recent = np.hstack([self._recent[:, STEP:], [samples, played]])
        heard_db, played_db = foreground.decibels(foreground.band_powers(self._recent))
        self._ringing_db = max(float(played_db[0]), self._ringing_db - ECHO_FADE_DB)
        at = self._count - self._first
        self._sound[at], self._bands_db[at], self._played_db[at] = samples, heard_db, self._ringing_db
        self._peaks_db[at] = self._bands_db[max(0, at + 1 - foreground.PEAK_STEPS) : at + 1].max(axis=0)
        self._count += 1
        in_a_sentence = self._speaking and not self._settling and self._count - self._open < _steps(sentence_s)
        in_a_sentence |= self._speaking and self._after_a_lull
        due = (self._put_off or self._count % ROOM_EVERY_STEPS == 1) and not self._ended
        self._put_off = due and in_a_sentence  # until the first step after it, as another may begin at once
        if due and not in_a_sentence:
            self._learn_the_room(may_rise=not sentence_s)
            self._heed_a_lull()
        self._odds[at] = self._odds[at - 1]
        if self._count % WEIGH_EVERY_STEPS == 1:
            self._weigh(self._open if due and self._settling else self._count)

    def close(self, until_s: float) -> None:
        """What came before this has been dealt with."""
        self._open, self._speaking = max(self._open, min(_steps(until_s), self._count)), False

    def set_apart(self, start_s: float, end_s: float) -> None:
        """That was a player, whose run of answers must not become the room's own sound."""
        self._apart[max(0, _steps(start_s) - self._first) : max(0, _steps(end_s + RINGS_S) - self._first)] = True

    def end(self) -> None:
        """Only silence follows, which says nothing about the room, unless no room has been heard at all."""
        if self._count and not self._open and self.utterance() is None:  # a sound that is cut tight round its word
            quietest_db = np.minimum(
                self._since(self._bands_db, 0).min(axis=0), self._since(self._peaks_db, 0).max() - 50
            )
            self._room = RoomLevels(*np.tile(quietest_db, (2, _steps(SETTLING_S), 1)))
            self._weigh(0)
        self._ended = True

    def utterance(self) -> Utterance | None:
        """All that has been at the table since the last one was closed."""
        odds, options = self._since(self._odds, self._open)[:, 0], self._options
        found = self._bursts(odds) if odds.max(initial=-np.inf) >= options.opens_odds else []
        self._speaking = bool(found)
        if not found:
            if not self._settling:
                self.close(self._count * STEP_S - LOOK_BACK_S)
            return None
        bursts, peak_db = tuple(found), max(burst.peak_db for burst in found)
        first = max(self._first or -_steps(LEAD_IN_S), _steps(bursts[0].start_s - LEAD_IN_S))
        samples = self._since(self._sound, first).flatten()
        steps = np.column_stack([self._since(self._bands_db, first)[:, 0], self._since(self._odds, first)])
        if first < 0:  # the engines miss a first consonant that has no lead-in, so silence comes before the clock
            samples = np.pad(samples, (-first * STEP, 0))
            steps = np.pad(steps, ((-first, 0), (0, 0)), constant_values=SILENT_DB)
        times = first * STEP_S, bursts[0].start_s, bursts[-1].end_s
        return Utterance(samples, *times, peak_db, self._room.level_db, bursts, steps)

    def _bursts(self, odds: Floats) -> list[Burst]:
        level_db, played_db = self._since(self._bands_db, self._open)[:, 0], self._since(self._played_db, self._open)
        sounding = (odds > self._options.stays_open_odds) & (level_db > played_db + ECHO_LEFT_DB)
        clear = sounding & (level_db > played_db + OVER_ECHO_DB) & (level_db > QUIETEST_DB)
        if not clear.any() or level_db[clear].max() < self._room.level_db + self._options.opens_db:
            return []
        audible = np.flatnonzero(sounding & (level_db > level_db[clear].max() - FADED_DB))
        found = []
        for steps in np.split(audible, np.flatnonzero(np.diff(audible) > _steps(SYLLABLE_GAP_S)) + 1):
            if len(loud := steps[clear[steps]]) and (most := odds[loud].max()) >= self._options.opens_odds:
                first, last = max(self._open + int(steps[0]) - 1, 0), self._open + int(steps[-1])
                found.append((Burst(first * STEP_S, last * STEP_S, float(level_db[loud].max())), most))
        peak_db = max((burst.peak_db for burst, _ in found), default=0)

        def belongs(burst: Burst, odds: float) -> bool:
            plain = odds >= self._options.plain_odds or quietness(burst.peak_db - self._room.level_db) > 0
            return burst.peak_db >= peak_db - (SAME_VOICE_DB if plain else DOUBTFUL_VOICE_DB)

        return [burst for burst, most in found if belongs(burst, most)]

    def _learn_the_room(self, *, may_rise: bool) -> None:
        """From all but the last moment, in which a word may be starting, or all but the word that is being said."""
        speaking = self._speaking and not self._settling
        until = max(self._count - _steps(WORD_S if speaking else LOOK_BACK_S), (self._count + 1) // 2) - self._first
        steps = np.flatnonzero(~self._apart[:until])[-foreground.MEMORY_STEPS :]
        if len(steps) >= min(until, foreground.PEAK_STEPS):
            self._room = RoomLevels(self._bands_db[steps], self._peaks_db[steps], may_rise=may_rise and not speaking)

    def _heed_a_lull(self) -> None:
        """Talk that goes on becomes the room, and would hide the reply or answer that follows it.

        A television pauses too, but the room was not quiet before it.
        """
        level_db = self._room.level_db
        self._quiet_db = level_db if self._settling else min(self._quiet_db + FORGETS_QUIET_DB, level_db)
        lull_db = self._since(self._bands_db, self._count - _steps(LOOK_BACK_S + LULL_S))[: _steps(LULL_S)]
        self._after_a_lull = not self._speaking and max(lull_db[:, 0].max(), self._quiet_db) < level_db - LULL_DB
        if self._after_a_lull:
            self._room = RoomLevels(lull_db, np.tile(lull_db.max(axis=0), (len(lull_db), 1)))

    def _weigh(self, first: int) -> None:
        """Find the odds for the newest steps, and for all from `first` on."""
        last = self._count - self._first
        count = max(foreground.REVISED, self._count - first)
        rows = np.arange(last - count + foreground.REVISED - 1 - foreground.CONTEXT, last).clip(0)
        found = foreground.odds(self._bands_db[rows], self._peaks_db[rows], self._room)
        self._odds[max(0, last - count) : last] = found[-last:]

    def _since(self, kept: Floats, step: int) -> Floats:
        return kept[max(0, step - self._first) : self._count - self._first]
