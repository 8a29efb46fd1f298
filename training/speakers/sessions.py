"""Groups of `tuning` speakers, each group in one room with one background, and a voice sample of all that they say."""

import itertools
import pickle
from pathlib import Path

import numpy as np
import soundfile

from bench.hearing.rooms import (
    RATE,
    RECORDINGS,
    coloured,
    excerpt,
    faster,
    gain,
    hiss,
    pick,
    room_response,
    through,
    unit,
    without_silence,
)
from voice_host.hearing.messages import VoiceSample
from voice_host.hearing.speakers.encoder import SpeakerEncoder
from voice_host.hearing.speakers.sampler import above_room_db
from voice_host.models import find_speaker_model

TUNING = RECORDINGS / "party" / "tuning"
FOLDS = 2
SEATS = 8
PIECES = 10
PACES = (1.0, 1.0, 0.92, 1.15)  # each speaker is in a session at each, which makes new voices, some like children
RAISED_SHARE = 0.15
# Each speaker had a microphone of their own, and stayed put. These keep a spectrum from being trusted for that.
MOVED_SHARE = 0.25  # of words, which come from another seat, as when somebody leans or turns away
EFFORT_DB, COLOUR_DB = 4.0, 1.5  # the spread of each word's tilt, and of its other broad peaks and dips

Session = list[tuple[str, list[VoiceSample]]]


def _read(pattern: str) -> list[np.ndarray]:
    return [soundfile.read(path, dtype="float32")[0] for path in sorted(TUNING.glob(pattern))]


def _corpora(rng: np.random.Generator) -> list[dict[str, list[np.ndarray]]]:
    """Single words, and pieces of read sentences as long as a word."""
    words = {
        folder.name: [*map(without_silence, _read(f"voices/{folder.name}/*"))]
        for folder in sorted(TUNING.glob("voices/*"))
    }
    readers = {}
    for number, sound in enumerate(map(without_silence, _read("readers/*"))):
        cuts = np.cumsum(rng.uniform(0.35, 0.9, 40) * RATE).astype(int)
        pieces = [piece for piece in np.split(sound, cuts[cuts < len(sound)])[:-1] if piece.std() > 0.5]
        readers[f"reader {number}"] = [unit(piece) for piece in pieces]
    return [{name: said for name, said in corpus.items() if len(said) >= 4} for corpus in (words, readers)]


def _seats(rng: np.random.Generator) -> list[np.ndarray]:
    if rng.random() < 0.5:
        return _read(f"rooms/{pick(rng, ['booth', 'lecture', 'lecture', 'office', 'hallway', 'bathroom'])}*")
    ring_s = rng.uniform(0.25, 0.7)
    return [room_response(rng, ring_s, rng.uniform(-6, 3)) for _ in range(SEATS)]


def _tilted(sound: np.ndarray, brighter_db: float) -> np.ndarray:
    """A raised voice is stronger above 1 kHz, and a lowered one weaker."""
    curve_db = np.interp(np.fft.rfftfreq(len(sound), 1 / RATE), (300, 2000), (0, brighter_db))
    return unit(np.fft.irfft(np.fft.rfft(sound) * gain(curve_db)))


def _session(rng, encoder: SpeakerEncoder, people: dict[str, list[np.ndarray]], pace: float) -> Session:
    seats, noise, below_db = _seats(rng), unit(pick(rng, _read("noise/*"))), rng.uniform(7, 24)
    session = []
    for name, said in people.items():
        seat, samples = pick(rng, seats), []
        for index in rng.permutation(len(said))[:PIECES]:
            sound = faster(said[index], pace)
            if rng.random() < RAISED_SHARE:
                sound = coloured(faster(sound, rng.uniform(1, 1.04)), rng, 3)
            sound = _tilted(coloured(sound, rng, COLOUR_DB), rng.normal(0, EFFORT_DB))
            margins = round(rng.uniform(0, 0.06) * RATE), round(rng.uniform(0.03, 0.2) * RATE)
            heard = through(np.pad(sound, margins), pick(rng, seats) if rng.random() < MOVED_SHARE else seat)
            room = excerpt(rng, noise, 4 * RATE) * gain(-below_db - rng.normal(0, 2)) + hiss(rng, 4 * RATE, -50)
            heard = unit(heard) + room[: len(heard)]
            samples.append(VoiceSample(*encoder.embed(heard), len(heard) / RATE, above_room_db(heard, room)))
        session.append((f"{name} at {pace}", samples))
    return session


def sessions(folder: Path) -> list[list[Session]]:
    """A list for each fold, and no speaker is in two. Each is kept in the folder, so a run can be taken up again."""
    rng, encoder = np.random.default_rng(0), SpeakerEncoder(find_speaker_model())
    folds = [[] for _ in range(FOLDS)]
    for corpus, number, pace in itertools.product(_corpora(rng), range(FOLDS), PACES):
        names = rng.permutation(sorted(corpus)[number::FOLDS])
        for group in np.array_split(names, len(names) // SEATS):
            path, [own_rng] = folder / f"{number}-{len(folds[number])}.pk", rng.spawn(1)
            if not path.exists():
                people = {name: corpus[name] for name in group}
                path.write_bytes(pickle.dumps(_session(own_rng, encoder, people, pace)))
            folds[number].append(pickle.loads(path.read_bytes()))
    return folds
