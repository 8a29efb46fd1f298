"""How long the default voice takes over the host's lines, and whether they stay clear when it is brisker.

python -m bench.show.voice [--speeds 1 1.2] [--lines 100]

The lines are drawn from simulated word games, rendered as in play, and timed with the pauses between sentences. The
fitted seconds are what `players.py` charges for speech. Whisper, as published, stands in for a listener.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path

import numpy as np
import soxr
from rapidfuzz.distance import LCSseq

from bench.show.__main__ import TABLES, evening
from bench.show.players import extent, speech_s
from voice_host.audio import RATE_HZ, Samples
from voice_host.hearing.engines.transcribing.whisper import Whisper
from voice_host.host.saving.settings import Settings
from voice_host.models.catalogue import ModelKind
from voice_host.models.finding import find_piper_voice, installed
from voice_host.sound.speech import sentences
from voice_host.sound.speech.lines import pause_after_s
from voice_host.sound.speech.voices import Voices
from voice_host.words.text import spoken


def some_lines(count: int, seed: int) -> list[str]:
    said = []
    for table in TABLES:
        with tempfile.TemporaryDirectory() as os.environ["VOICE_HOST_HOME"]:
            said += [line for game in evening(table, ["bomb", "atoz"], "quick", seed) for line in game.said]
    return random.Random(seed).sample(said, count)


def rendered(voices: Voices, line: str, speed: float) -> Samples:
    parts = []
    for piece in sentences.split(line):
        samples, rate_hz = voices.render(piece, speed)
        parts.append(
            np.pad(soxr.resample(samples, rate_hz, RATE_HZ), (0, round(pause_after_s(piece, speed) * RATE_HZ)))
        )
    return np.concatenate(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--speeds", type=float, nargs="+", default=[Settings().speed])
    parser.add_argument("--lines", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--listen", action="store_true", help="also count the words that Whisper gets")
    options = parser.parse_args()
    lines, voices = some_lines(options.lines, options.seed), Voices(find_piper_voice(), print)
    assert voices.name == "natural", "This needs Piper and its model."
    with tempfile.TemporaryDirectory() as no_adapters:
        listener = Whisper(installed(ModelKind.WHISPER)[0], Path(no_adapters)) if options.listen else None
    for speed in options.speeds:
        sounds = [rendered(voices, line, speed) for line in lines]
        seconds = np.array([len(sound) / RATE_HZ for sound in sounds])
        fitted = np.linalg.lstsq(np.array([extent(line) for line in lines]), seconds, rcond=None)[0]
        print(
            f"speed {speed}: {60 * sum(len(line.split()) for line in lines) / seconds.sum():.0f} words a minute;",
            "{:.3f} s a sentence, {:.3f} a comma, {:.3f} a word and {:.4f} a letter;".format(*fitted),
            f"the simulation charges {sum(map(speech_s, lines)) / seconds.sum():.1%} of the real time",
            flush=True,
        )
        if listener:
            meant = [spoken(line).split() for line in lines]
            # It writes short sounds out twice, so only the words that it misses are counted.
            heard = [spoken(listener.transcribe(sound, most_tokens=32)[0][0]).split() for sound in sounds]
            found = sum(map(LCSseq.similarity, meant, heard))
            print(f"  Whisper gets {found} of {sum(map(len, meant))} words", flush=True)
    voices.close()


if __name__ == "__main__":
    main()
