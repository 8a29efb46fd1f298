"""A quick game of Tick Tock Boom through a private PulseAudio server, in which Di shouts out of turn. Linux only.

python -m bench.out_of_turn [--from-play] [--voices off]

The players are Flite's four voices, at seats in one `tuning` room, with a `tuning` crowd 20 dB down. The host hears
its own loudspeaker too. It is first asked to learn their voices, unless it is to learn them `--from-play`.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import soundfile
from wordfreq import top_n_list

from bench.hearing.rooms import RATE, RECORDINGS, faster, gain, through, unit
from bench.voices import FLITE_VOICES, flite
from tests.pulse import PulseServer
from voice_host.words.dictionary import dictionary

PLAYERS, SHOUTER = ("Ana", "Ben", "Cy", "Di"), "Di"
SEATS = ("lecture-1", "lecture-2", "lecture-3", "lecture-2")
SPEECH_LEVEL, NOISE_DB, SHOUT_DB = 0.05, -20, 6
SHOUTS_IN = 0.4  # of the others' turns
THINKING_S, PATIENCE_S, LONGEST_GAME_S = 1.5, 3.0, 900
RULES = ("length=quick", "fuse=20-30", "next_round=auto")


def tuning(name: str) -> np.ndarray:
    return soundfile.read(RECORDINGS / "party" / "tuning" / f"{name}.flac", dtype="float32")[0]


class Players:
    def __init__(self, server: PulseServer, host: subprocess.Popen, log: Path, seed: int) -> None:
        self._server, self._host, self._log, self._rng = server, host, log, np.random.default_rng(seed)
        self._words = [word for word in top_n_list("en", 12000) if 4 < len(word) < 9 and word in dictionary()]
        self._deadline = time.time() + LONGEST_GAME_S
        self.tally: dict[str, Counter] = defaultdict(Counter)

    def events(self, *names: str, since: float = 0) -> list[dict]:
        lines = self._log.read_text().split("\n")[:-1] if self._log.exists() else []
        return [each for each in map(json.loads, lines) if each["event"] in names and each["time"] > since]

    def wait_for(self, found, patience_s: float = LONGEST_GAME_S):
        until = time.time() + patience_s
        while not (result := found()) and time.time() < until and self._host.poll() is None:
            if time.time() > self._deadline:
                raise SystemExit(f"The game is stuck. The host last said: {self.events('say')[-3:]}")
            time.sleep(0.1)
        return result

    def say(self, name: str, text: str, louder_db: float = 0) -> None:
        seat = PLAYERS.index(name)
        said = faster(flite(FLITE_VOICES[seat], text), self._rng.uniform(0.97, 1.03))
        heard = through(np.pad(said, (0, RATE // 3)), tuning(f"rooms/{SEATS[seat]}"))
        self._server.play(heard / heard[: len(said)].std() * SPEECH_LEVEL * gain(louder_db)).wait()

    def introduce(self) -> None:
        def has_said(words: str, matches=str.__contains__) -> bool:
            return any(matches(each["text"], words) for each in self.events("say", since=asked))

        asked = self.wait_for(lambda: self.events("fuse"))[0]["time"]
        while not self.wait_for(lambda: has_said("your voices"), PATIENCE_S) and self._host.poll() is None:
            self.say(PLAYERS[0], "Referee, learn our voices")
        for name in PLAYERS:
            if not self.wait_for(lambda name=name: has_said(f"{name}.", str.__eq__), 8 * PATIENCE_S):
                raise SystemExit(f"{name} was never asked. The host last said: {self.events('say')[-3:]}")
            time.sleep(THINKING_S)
            self.say(name, self.voice_line())

    def voice_line(self) -> str:
        return [each["text"] for each in self.events("say") if "your voices" in each["text"]][-1].partition(": ")[2]

    def play(self) -> None:
        while not self.events("winner") and self._host.poll() is None:
            self.wait_for(lambda: self.events("fuse", "explosion", "winner")[-1:] and self._is_burning_or_won())
            if self._holder() != SHOUTER and self._rng.random() < SHOUTS_IN:
                self._answer(SHOUTER, SHOUT_DB)
            self._answer(self._holder())

    def _is_burning_or_won(self) -> bool:
        return self.events("fuse", "explosion", "winner")[-1]["event"] != "explosion"

    def _holder(self) -> str:
        drawn = self.events("round")[-1]
        passes = sum(each["verdict"] == "accept" for each in self.events("verdict", since=drawn["time"]))
        return drawn["order"][(drawn["order"].index(drawn["holder"]) + passes) % len(drawn["order"])]

    def _answer(self, name: str, louder_db: float = 0) -> None:
        if self.events("fuse", "explosion")[-1]["event"] != "fuse":
            return
        drawn, holder, began = self.events("round")[-1], self._holder(), time.time()
        fits = {"tick": str.startswith, "tock": str.endswith, "boom": str.__contains__}[drawn["die"]]
        fitting = [word for word in self._words if fits(word, drawn["letters"].lower())]
        if not fitting:
            time.sleep(THINKING_S)
            return
        self._words.remove(word := self._rng.choice(fitting[:20]))
        self.say(name, word, louder_db)
        replies = self.wait_for(lambda: self.events("verdict", "explosion", since=began), PATIENCE_S)
        verdict = replies[0].get("verdict", "too late") if replies else "unheard"
        self.tally[f"{name}, {'on' if name == holder else 'out of'} turn"][verdict] += 1
        time.sleep(THINKING_S)
        said = " ".join(each["text"] for each in self.events("say", since=began))
        print(f"{holder:<3} holds, {name:<3} says {word:<9} {verdict:<9} {said}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--from-play", action="store_true")
    parser.add_argument("--voices", choices=["on", "off"], default="on")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with PulseServer() as server, tempfile.TemporaryDirectory() as home:
        log = Path(home, "events.jsonl")
        server.play(np.resize(unit(tuning("noise/crowd")), LONGEST_GAME_S * RATE) * SPEECH_LEVEL * gain(NOISE_DB))
        command = [sys.executable, "-m", "voice_host", "play", "bomb", f"--players={','.join(PLAYERS)}"]
        command += [f"--seed={args.seed}", f"--events={log}"]
        command += [f"--rule={rule}" for rule in (*RULES, f"voices={args.voices}")]
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ | {"VOICE_HOST_HOME": home}, **quiet) as host:
            players = Players(server, host, log, args.seed)
            try:
                if args.voices == "on" and not args.from_play:
                    players.introduce()
                players.play()
            finally:
                host.terminate()
        if not (won := players.events("winner")):
            raise SystemExit("The host stopped before the game was over.")
        accepts = sum(each["verdict"] == "accept" for each in players.events("verdict"))
        unexplained = accepts - sum(each["accept"] for each in players.tally.values())
        report = {"accepts with no word": unexplained, "winners": won[0]["players"]}
        print(json.dumps(dict(sorted(players.tally.items())) | report))


if __name__ == "__main__":
    main()
