"""Tells speech at the table from the room's own sound, even a television's, with a small convolutional network.

It hears each band of each step against that band's recent peaks, and by attention compares the step with moments of
the room, so that a voice which has been going on is known again. `training.foreground.fit` finds its weights.
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from voice_host.audio import RATE_HZ
from voice_host.hearing import FITTED
from voice_host.hearing.spectra import Floats, power, triangles

STEP = 320  # samples
STEP_S = STEP / RATE_HZ
BANDS = 65  # the first is the level of the whole
SILENT_DB = -100.0
PEAK_STEPS = 20  # the room is known by its peaks, so a voice on a television counts in full
MEMORY_STEPS = 400
RISES_IN_STEPS = 125
MOMENTS, HEADS = 128, 4
PERCENTILES = (5, 30, 60, 90)
DILATIONS = (1, 2, 4, 8, 16, 24)
CONTEXT = sum(DILATIONS)  # earlier steps that bear on each output
REVISED = 8  # each output is about this many steps, the newest last, so what comes next corrects the first guess
# People who have been talking look much like a television, so a sound far above the room counts whatever it is.
PLAIN_DB, RINGING_DB, PLAIN_ODDS = 18.0, 22.0, 1.5

_WINDOW = np.hanning(2 * STEP).astype(np.float32)
_HZ = np.fft.rfftfreq(2 * STEP, 1 / RATE_HZ)
_WHOLE = np.clip(_HZ / 600, 0, 2.0) ** 1.5 * (_HZ > 120)  # no hum or thumps, and consonants lifted towards vowels
_MEL = triangles(np.log1p(_HZ / 300), np.linspace(np.log1p(70 / 300), np.log1p(7000 / 300), BANDS + 1))
FILTERS = (np.vstack([_WHOLE, _MEL]).T / (STEP * (_WINDOW**2).sum())).astype(np.float32)


def band_powers(two_steps: Floats) -> Floats:
    return np.asarray(power(two_steps * _WINDOW) @ FILTERS, np.float32)


def decibels(powers: Floats) -> Floats:
    return np.asarray(10 * np.log10(powers + 10 ** (SILENT_DB / 10)), np.float32)


class RoomLevels:
    def __init__(self, bands_db: Floats, peaks_db: Floats, *, may_rise: bool = True) -> None:
        """Both have a row for each step of the room's sound. A band's peak is over the steps before.

        If it `may_rise`, a sound that has not let up lately is the room, however new. A long sentence must not be.
        """
        ranks = np.array(PERCENTILES) * len(peaks_db) // 100
        usual_db = np.sort(peaks_db, axis=0)[ranks]
        self.bands_db: Floats = np.maximum(usual_db, peaks_db[-RISES_IN_STEPS if may_rise else 0 :].min(axis=0))
        self.known = (len(peaks_db) / MEMORY_STEPS) ** 0.5
        steps = np.linspace(0, len(bands_db) - 1, MOMENTS).astype(int)
        over_room = bands_db[np.column_stack([(steps - 1).clip(0), steps])] - self.bands_db[1]
        self.moments: Floats = np.tanh(over_room / 15).reshape(MOMENTS, -1)

    @cached_property
    def keys_and_values(self) -> list[Floats]:
        return [
            _by_head(each)
            for each in np.hsplit(_layer("keys_and_values", np.maximum(_layer("moment", self.moments), 0)), 2)
        ]

    @property
    def level_db(self) -> float:
        return float(self.bands_db[1, 0])


def inputs(bands_db: Floats, peaks_db: Floats, room: RoomLevels) -> Floats:
    """A row a step. Nothing in it depends on the microphone's gain."""
    over_room = (bands_db[:, None] - room.bands_db).reshape(len(bands_db), -1)
    under_peak = bands_db - peaks_db[:, :1] + 20
    known = np.full((len(bands_db), 1), room.known, np.float32)
    return np.hstack([np.tanh(over_room / 15), np.tanh(under_peak / 20), known])


def outputs(rows: Floats, room: RoomLevels) -> Floats:
    """Log-odds: a row for each step after the first `CONTEXT`."""
    rows = np.maximum(_layer("in", rows), 0)
    for by, pairs in zip(DILATIONS, _pairs(len(rows)), strict=True):
        both = rows[pairs]
        rows = both[:, 1] + np.maximum(_layer(f"{by}", both.reshape(len(both), -1)), 0)
        if by == DILATIONS[0]:
            rows += _layer("recalled", _attend(_by_head(_layer("queries", rows)), *room.keys_and_values))
    return _layer("out", rows)


@cache
def _pairs(steps: int) -> list[NDArray[np.intp]]:
    """For each layer, the rows below that it takes. One output needs only a quarter of all that there could be."""
    wanted, found = np.arange(CONTEXT, steps), []
    for by in reversed(DILATIONS):
        pairs = np.column_stack([wanted - by, wanted])
        wanted = np.unique(pairs)
        found.append(np.searchsorted(wanted, pairs))
    return found[::-1]


def _attend(queries: Floats, keys: Floats, values: Floats) -> Floats:
    scores = queries @ keys.swapaxes(1, 2) / keys.shape[2] ** 0.5
    shares = np.exp(scores - scores.max(axis=2, keepdims=True))
    recalled: Floats = shares @ values / shares.sum(axis=2, keepdims=True)
    return recalled.swapaxes(0, 1).reshape(queries.shape[1], -1)


def _by_head(rows: Floats) -> Floats:
    return rows.reshape(len(rows), HEADS, -1).swapaxes(0, 1)


def _layer(name: str, rows: Floats) -> Floats:
    return np.asarray(rows @ _weights()[name] + _weights()[f"{name}.bias"])


@cache
def _weights() -> dict[str, Floats]:
    with np.load(FITTED / "foreground.npz") as fitted:
        return {name: fitted[name].astype(np.float32) for name in fitted}


def odds(bands_db: Floats, peaks_db: Floats, room: RoomLevels) -> Floats:
    """Two columns of log-odds: that there is a sound at the table, and that such a sound is speech.

    There is a row for each step after the first `CONTEXT` + 1 - `REVISED`.
    """
    found = outputs(inputs(bands_db, peaks_db, room), room)
    newest = np.column_stack([found[-1, :REVISED], np.full(REVISED, found[-1, REVISED])])
    found = np.vstack([found[:-1, [0, REVISED]], newest])
    level_db, peak_db = bands_db[-len(found) :, 0], peaks_db[-len(found) :, 0]
    plain = level_db > np.maximum(room.level_db + PLAIN_DB, peak_db - RINGING_DB)
    found[plain, 0] = np.maximum(found[plain, 0], PLAIN_ODDS)
    return found
