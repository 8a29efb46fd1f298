"""Hours of play through one box, faster than real time: does memory stay flat, and hearing as good?

The real loop, recognisers and conversation run; the sound card and the host's voice do not. In each game of Tick Tock
Boom, real voices (the `tuning` clips) answer across a simulated table for the game's share of the audio, and the
remaining rounds are conceded by typing. Every tenth game is one of the other two, played by tapping at random.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil

from bench.hearing import rooms
from tests.spoken import SpokenParty
from voice_host.audio import RATE_HZ
from voice_host.host.box import run_box
from voice_host.host.setup.plans import checked_plan
from voice_host.host.table.messages import Tapped, Typed
from voice_host.host.table.view import view
from voice_host.models import find_vosk

PLAYERS = ("Ana", "Ben")
SPEECH_RMS = 0.06
BABBLE_BELOW_DB = 15
FEWEST_CLIPS = 5
PEER_S = 30


class Soak:
    def __init__(self, party: SpokenParty, clips: list[rooms.Clip]) -> None:
        self.party, self.table = party, party.table
        self.clips = [clip for clip in clips if clip.kind == "word" and clip.text.isalpha()]
        self.rng = random.Random(1)
        self.seats = [rooms.room_response(np.random.default_rng(seat), 0.45, 0) for seat in range(6)]
        self.words: list[tuple[float, bool, bool]] = []  # when, whether it was right, whether it was accepted
        self.memory: list[tuple[float, float]] = []
        self.won = 0
        self.paused_by: Counter[str] = Counter()

    def game(self, game: str, until_s: float) -> None:
        rules = {"bomb": {"fuse": "15-25"}, "atoz": {"clock": "off", "timer_die": "chip," * 5 + "15"}, "tock": {}}[game]
        self.post(checked_plan(game, PLAYERS, rules))
        while self.table.phase.playing:
            if game != "bomb":
                self.tap()
            elif not self.table.clock.ticking:
                self.post(*[Typed("ready")] * ("Ready" in view(self.table, None)["choices"]))
            elif self.table.clock.now_s < until_s:
                self.answer()
            else:
                self.post(Typed("referee I give up"))
        if self.party.events("winner"):
            self.won += 1
        else:
            print(f"A game of {game} ended with no winner:", *self.party.room.said[-12:], flush=True)
        self.memory.append((self.table.clock.now_s, resident_mb()))
        for record in (self.party.log, self.party.room.said, self.party.room.effects):
            record.clear()

    def post(self, *messages: object) -> None:
        """Typed play takes no sound, so the host's lines take no time meanwhile."""
        self.table.stage.voiced = self.table.stage.speaking = False
        self.party.room.hush()
        for message in messages:
            self.party.loop.post(message)
        self.party.loop.step()
        self.table.stage.voiced = True

    def tap(self) -> None:
        shown = view(self.table, None)
        labels = [label for label in shown["choices"] if "own way" not in label]
        if labels:
            self.post(Tapped(self.rng.choice(labels), shown["question"]))
        else:
            self.post(Typed(self.rng.choice(self.table.expectation.answers or [""])))

    def answer(self) -> None:
        umpire, right = self.table.phase.narrator.log.umpire(), self.rng.random() < 0.75
        played = {play.word for play in self.table.phase.narrator.log.round.plays}
        fitting = [clip for clip in self.clips if umpire.card.fits(clip.text) and clip.text not in played]
        if len(fitting) < FEWEST_CLIPS:
            self.post(Typed("referee I give up"))
            return
        clip = self.rng.choice(fitting if right else self.clips)
        right = umpire.match(clip.text, spoken=True).reason is None
        sound = rooms.through(np.pad(clip.sound, (0, RATE_HZ // 2)), self.rng.choice(self.seats))
        before = len(self.party.log)
        self.party.play(sound * SPEECH_RMS / np.sqrt(np.mean(sound[: len(clip.sound)] ** 2)), pause_s=3)
        events = self.party.log[before:]
        if any(event["event"] == "pause" for event in events):
            self.paused_by[clip.text] += 1
            self.post(Typed("resume"))
        if not any(event["event"] == "explosion" for event in events):
            self.words.append(
                (self.table.clock.now_s, right, any(event.get("verdict") == "accept" for event in events))
            )

    def quarter(self, number: int) -> dict[str, float]:
        def within(moment_s: float) -> bool:
            return min(3, int(4 * moment_s / self.table.clock.now_s)) == number

        figures = {
            "quarter": number + 1,
            "resident_mb": round(statistics.median(m for t, m in self.memory if within(t))),
        }
        for name, kind in (("right", True), ("wrong", False)):
            accepted = [hit for at_s, right, hit in self.words if right is kind and within(at_s)]
            figures |= {f"{name}_said": len(accepted), f"{name}_accepted": round(100 * np.mean(accepted), 1)}
        return figures


def resident_mb() -> float:
    return sum(p.memory_info().rss for p in [psutil.Process(), *psutil.Process().children(recursive=True)]) / 1e6


def stock_vosk_speed(background: np.ndarray) -> float:
    """How many times faster than real time stock Vosk gets through the same room."""
    import vosk

    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(find_vosk())), RATE_HZ)
    started = time.perf_counter()
    for block in (np.resize(background, PEER_S * RATE_HZ) * 32767).astype("<i2").reshape(-1, RATE_HZ // 10):
        recogniser.AcceptWaveform(block.tobytes())
    return PEER_S / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=4)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--recordings", type=Path, default=rooms.RECORDINGS)
    args = parser.parse_args()
    clips = rooms.tuning_clips(args.recordings)
    babble = rooms.babble(np.random.default_rng(0), [clip for clip in clips if clip.kind == "chatter"], 5, 60)
    background = babble * np.float32(SPEECH_RMS * rooms.gain(-BABBLE_BELOW_DB))
    total_s, started = args.hours * 3600, time.perf_counter()
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICE_HOST_HOME"] = home
        with SpokenParty(run_box, background=background) as party:
            soak = Soak(party, clips)
            for clip in soak.clips:
                len(clip.sound)  # loaded now, so that the benchmark's own memory does not grow
            games = 0
            while games < args.games or party.table.clock.now_s < total_s:
                games += 1
                soak.game({5: "atoz", 15: "tock"}.get(games % 20, "bomb"), total_s * min(1, games / args.games))
    speed = party.table.clock.now_s / (time.perf_counter() - started)
    for number in range(4):
        print(json.dumps(soak.quarter(number)), flush=True)
    summary = {
        "games": games,
        "won": soak.won,
        "paused_by": soak.paused_by,
        "hours": round(party.table.clock.now_s / 3600, 2),
        "times_real_time": round(speed, 1),
    }
    print(json.dumps(summary | {"stock_vosk_times_real_time": round(stock_vosk_speed(background), 1)}))


if __name__ == "__main__":
    main()
