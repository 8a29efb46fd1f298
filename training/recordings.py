"""Real voices and noises that are in no benchmark's trial, each either for the networks or held out from them."""

import io
import pickle
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np
import soundfile
import soxr

from bench.hearing.rooms import RATE, RECORDINGS, tuning_clips, unit, without_silence
from training import acted
from voice_host.files import write_whole
from voice_host.hearing.engines.transcribing.whisper import Whisper
from voice_host.models import find_whisper
from voice_host.paths import cache_folder
from voice_host.words.text import spoken

CACHE = cache_folder() / "training"
TUNING = RECORDINGS / "party" / "tuning"
DEBIAN = Path("/usr/share")
PACKAGES = (
    "tuxpaint-stamps-default ktuberling-data hedgewars-data fillets-ng-data-cs fillets-ng-data-nl scratch "
    "flight-of-the-amazon-queen"
)
ENGLISH_ACTORS = ("British", "Classic", "Default", "HillBilly", "Mobster", "Pirate", "Russian", "Singer", "Surfer")
EFFECTS = ("animals", "hobbies", "household", "naturalforces", "vehicles")
MOST_OF_A_SPEAKER = 120  # of those who speak no English
LEAST_SCORE_A_WORD = -1.0  # for a transcript to be a label
ACTED_LINE_S = (0.65, 3.0)  # a shorter one may be a single word
LONGEST_LINE_S = 5.5

Kept = TypeVar("Kept")


@dataclass(frozen=True, eq=False)
class Recording:
    speaker: str
    text: str  # nothing, if it is not English or was not made out
    samples: np.ndarray  # at unit loudness, with no silence round it
    held_out: bool

    @property
    def sound(self) -> np.ndarray:
        return self.samples.astype(np.float32)


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 3 == 0


def kept(name: str, make: Callable[[], Kept]) -> Kept:
    """Made once, and then read from the cache folder."""
    path = CACHE / f"{name}.pickle"
    if not path.exists():
        write_whole(path, pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def evenly(chooser: Random, recordings: Sequence[Recording]) -> Iterator[Recording]:
    """Without end, and with less of the speakers and texts that there is most of."""
    speakers, texts = Counter(each.speaker for each in recordings), Counter(each.text for each in recordings)
    shares = [max(speakers[r.speaker], 20) ** -0.4 * (texts[r.text] if r.text else 1) ** -0.6 for r in recordings]
    while True:
        yield from chooser.choices(recordings, shares, k=1000)


def read(path: Path | io.BytesIO) -> np.ndarray:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(sound.mean(axis=1), rate, RATE)


def clause(sound: np.ndarray, rng: np.random.Generator, seconds: float) -> np.ndarray:
    """About so long, and cut at dips, which are mostly between words."""
    energy = np.convolve((sound[: len(sound) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1), np.ones(5), "same")
    length = min(int(seconds * 100), len(energy) - 42)
    around = rng.integers(len(energy) - length - 40) + np.array([0, length + 10])
    start, end = (160 * (at + int(energy[at : at + 25].argmin())) for at in around)
    return unit(sound[start:end] * np.minimum(1, 20 * np.hanning(end - start)))


@cache
def real() -> dict[str, list[Recording]]:
    """By kind: word, remark, clause, foreign (a word or two), talk, dialogue, acted, scripted, noise and music."""
    lines = {"acted": kept("acted", _acted), "scripted": kept("scripted", _scripted)}
    return kept("english", _english) | kept("others", _others) | lines


def _files(*patterns: str) -> list[Path]:
    found = [sorted(DEBIAN.glob(pattern)) for pattern in patterns]
    if not all(found):
        raise SystemExit(f"Some sounds are missing from {DEBIAN}. Install Debian's {PACKAGES}.")
    return [path for paths in found for path in paths]


def _recorded(sources: Iterable[tuple[str, Path | io.BytesIO]]) -> list[Recording]:
    sounds = ((speaker, read(path)) for speaker, path in sources)
    return [Recording(who, "", without_silence(s).astype(np.float16), is_held_out(who)) for who, s in sounds if s.any()]


def _readers() -> list[Recording]:
    return _recorded((path.stem.split("-")[0], path) for path in sorted(TUNING.glob("readers/*.flac")))


def _acted() -> list[Recording]:
    """Whole lines of English conversation."""
    lines = _recorded(acted.speech(_files(acted.ARCHIVE)[0]))
    return [each for each in lines if ACTED_LINE_S[0] < len(each.samples) / RATE < ACTED_LINE_S[1]]


def _scripted() -> list[Recording]:
    """The same and longer ones, each with the line of the script that is most like what Whisper writes for it."""
    [archive], whisper = _files(acted.ARCHIVE), Whisper(find_whisper())
    script = acted.script(archive)

    def labelled(each: Recording) -> Recording:
        [(written, _)] = whisper.transcribe(np.pad(each.sound, RATE // 5))
        return replace(each, text=acted.line_like(written, script))

    lines = (each for each in _recorded(acted.speech(archive)) if len(each.samples) < LONGEST_LINE_S * RATE)
    return [each for each in map(labelled, lines) if each.text]


def _english() -> dict[str, list[Recording]]:
    # A few speakers say most of the tuning clips, so those are held out by their text.
    said = [
        Recording(clip.speaker, clip.text, clip.sound.astype(np.float16), is_held_out(clip.text))
        for clip in tuning_clips(RECORDINGS)
        if clip.kind not in ("noise", "letter", "chatter")
    ]
    for path in sorted(TUNING.glob("voices/*/*.flac")):
        [each] = _recorded([(path.parent.name, path)])
        said.append(Recording(each.speaker, path.stem, each.samples, each.held_out))
    whisper, rng = Whisper(find_whisper(), adapters=CACHE), np.random.default_rng(0)

    def labelled(each: Recording, sound: np.ndarray) -> list[Recording]:
        [(written, score)] = whisper.transcribe(np.pad(sound, RATE // 5), brief=True)
        words = spoken(written).split()
        plain = words and len(set(words)) == len(words) and score > LEAST_SCORE_A_WORD * len(words)
        return [Recording(each.speaker, " ".join(words), sound.astype(np.float16), each.held_out)] * bool(plain)

    shouts = _files(*(f"games/hedgewars/Data/Sounds/voices/{actor}/*.ogg" for actor in ENGLISH_ACTORS))
    named = _files("ktuberling/sounds/en/*.ogg")
    for each in _recorded((path.parent.name, path) for path in shouts + named):
        said += labelled(each, each.sound) if len(each.sound) < 2.5 * RATE else []
    pieces = [(each, clause(each.sound, rng, rng.uniform(0.7, 2.5))) for each in _readers() for _ in range(5)]
    return {
        "word": [each for each in said if " " not in each.text],
        "remark": [each for each in said if " " in each.text],
        "clause": [found for piece in pieces for found in labelled(*piece)],
    }


def _others() -> dict[str, list[Recording]]:
    def some(sources: Iterable[tuple[str, Path]]) -> list[Recording]:
        by_speaker = defaultdict(list)
        for source in sources:
            by_speaker[source[0]].append(source)
        return _recorded(s for own in by_speaker.values() for s in Random(0).sample(own, len(own))[:MOST_OF_A_SPEAKER])

    stamps = _files("tuxpaint/stamps/**/*_desc_??.ogg")
    toys = [path for path in _files("ktuberling/sounds/??/*") if path.suffix in (".ogg", ".wav")]
    lines = _files("games/fillets-ng/sound/*/cs/*-*-*.ogg", "games/fillets-ng/sound/*/nl/*-*-*.ogg")
    effects = _files(*(f"tuxpaint/stamps/{name}/**/*.ogg" for name in EFFECTS))
    effects += _files(*(f"scratch/Media/Sounds/{name}/*" for name in ("Animal", "Effects", "Human", "Percussion")))
    effects += [clip.path for clip in tuning_clips(RECORDINGS) if clip.kind == "noise"]
    music = _files("scratch/Media/Sounds/Music Loops/*.mp3", "scratch/Media/Sounds/Instruments/*.wav")
    dialogue = some((path.parent.name + re.sub(r"\d", "", path.stem.split("-")[1]), path) for path in lines)
    chatter = [(clip.speaker, clip.path) for clip in tuning_clips(RECORDINGS) if clip.kind == "chatter"]
    return {
        "foreign": some([*((f"stamps{p.stem[-3:]}", p) for p in stamps), *((p.parent.name, p) for p in toys)]),
        "dialogue": [each for each in dialogue if len(each.samples) > RATE],
        "talk": _readers() + _recorded(chatter),
        "noise": _recorded((path.name, path) for path in effects if "_desc" not in path.name),
        "music": _recorded((path.name, path) for path in music),
    }
