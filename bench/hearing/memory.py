"""What the whole host keeps resident with every model on. Linux with PulseAudio: python -m bench.hearing.memory

Piper's voice sets up Tick Tock Boom. Flite's four have their voices learnt, then give words, requests and table talk.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from bench.hearing.rooms import RATE, gain, unit
from bench.out_of_turn import (
    LONGEST_GAME_S,
    NOISE_DB,
    PATIENCE_S,
    PLAYERS,
    SPEECH_LEVEL,
    THINKING_S,
    Players,
    tuning,
)
from tests.pulse import PulseServer
from tests.voices import speak
from voice_host.models import find_piper_voice, find_sentence_model, find_speaker_model, find_vosk, find_whisper

# What is said when the host's last line holds these words.
REPLIES = {
    "Super Tock?": "Let's play the bomb one",
    "playing? Names": "Peter, Ben, Simon and Diana",
    "Who else?": "That's everybody",
    "Start again?": "No",
    "Did you mean": "No",
    "Correct?": "Yes, that's right",
    "children": "No thanks",
    "youngest": "Ben",
    "lesson": "No thanks",
    "Ready?": "Yes, let's go",
}
ASIDES = ("Referee, could you tell us the score", "Does anybody want some more tea")
WORDS_TO_AN_ASIDE = 5
SPEAKING_S_PER_CHAR = 0.07
# A process is known by the first of these libraries that it has loaded. The rest is the Vosk engine's.
LIBRARIES = {"ctranslate2": "whisper", "espeakbridge": "piper", "libportaudio": "devices"}


def resident_mb(host: psutil.Process) -> dict[str, float]:
    """Pages that processes share are counted for each."""
    sizes = Counter({"main": host.memory_info().rss})
    for child in host.children():
        loaded = Path(f"/proc/{child.pid}/maps").read_text()
        name = next((name for library, name in LIBRARIES.items() if library in loaded), "vosk")
        sizes[name] += sum(each.memory_info().rss for each in (child, *child.children(recursive=True)))
    return {name: round(size / 1e6) for name, size in (*sizes.items(), ("all", sizes.total()))}


class Family(Players):
    def set_up(self) -> None:
        self._seats: dict[str, str] = {}  # for each name as the host heard it
        while not self.events("fuse"):
            line, asked = self._last_line(), time.time()
            reply = next((reply for words, reply in REPLIES.items() if words in line), "")
            if reply:
                self._server.play(speak(reply)).wait()
            elif " " not in line:  # a player is called on by name
                self.say(self._seat(line.rstrip(".")), self.voice_line())
            print(f"{line} > {reply}", file=sys.stderr)
            self.wait_for(partial(self.events, "say", since=asked), PATIENCE_S)

    def take_turn(self, number: int) -> None:
        if not self._is_burning_or_won():
            self._last_line()
            self._server.play(speak("Ready")).wait()
        elif number % WORDS_TO_AN_ASIDE:
            self._answer(self._holder())
        else:
            self.say(PLAYERS[0], ASIDES[number // WORDS_TO_AN_ASIDE % len(ASIDES)])
            time.sleep(THINKING_S)

    def _last_line(self) -> str:
        """Once the host has finished speaking."""

        def finished() -> list[str]:
            said = self.events("say")[-1:]
            return [e["text"] for e in said if time.time() > e["time"] + 1 + SPEAKING_S_PER_CHAR * len(e["text"])]

        if not (lines := self.wait_for(finished)):
            raise SystemExit("The host has stopped.")
        return lines[0]

    def _holder(self) -> str:
        return self._seat(super()._holder())

    def _seat(self, name: str) -> str:
        return self._seats.setdefault(name, PLAYERS[len(self._seats) % len(PLAYERS)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=180, help="of play, after set-up")
    args = parser.parse_args()
    if not all(find() for find in (find_vosk, find_whisper, find_piper_voice, find_speaker_model, find_sentence_model)):
        raise SystemExit("A model is missing. Run `voice-host models fetch`.")
    with PulseServer() as server, tempfile.TemporaryDirectory() as home:
        log = Path(home, "events.jsonl")
        server.play(np.resize(unit(tuning("noise/crowd")), LONGEST_GAME_S * RATE) * SPEECH_LEVEL * gain(NOISE_DB))
        command = [sys.executable, "-m", "voice_host", "--ears=both", "--seed=1", f"--events={log}"]
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        with psutil.Popen(command, env=os.environ | {"VOICE_HOST_HOME": home}, **quiet) as host:
            family, readings = Family(server, host, log, seed=1), []
            try:
                family.set_up()
                until = time.time() + args.seconds
                while time.time() < until and not family.events("winner"):
                    family.take_turn(len(readings) + 1)
                    readings.append(resident_mb(host))
            finally:
                host.terminate()
        accepted = sum(each["verdict"] == "accept" for each in family.events("verdict"))
    if not all({"vosk", *LIBRARIES.values()} <= reading.keys() for reading in readings) or not accepted:
        raise SystemExit(f"A model was dropped, or nothing was heard: is the computer busy? Last: {readings[-1]}")
    totals = [reading["all"] for reading in readings]
    summary = {"words_accepted": accepted, "median_mb": statistics.median(totals), "most_mb": max(totals)}
    print(json.dumps(summary | {"last_mb": readings[-1]}))


if __name__ == "__main__":
    main()
