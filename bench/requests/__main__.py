"""How well spoken requests are understood, and how soon: python -m bench.requests replies|lines

`replies` are fifty model-written ways to say yes or no, many with a negation, each in four voices. `lines` are those
of bench.understanding. Flite says them, in the `tuning` rooms, with a `tuning` noise 20 dB down.

The delay runs from a line's last sound until the host has acted. It counts the processor time of every process, so it
is that of one core with nothing else to do.
"""

import argparse
import csv
import json
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import psutil
import soundfile
from rapidfuzz.distance import Levenshtein

from bench import kokoro
from bench.hearing.rooms import RATE, RECORDINGS, excerpt, gain, pick, through, unit
from bench.understanding.__main__ import read_rows
from bench.voices import FLITE_VOICES, flite
from voice_host.app.moments.report import first_taken
from voice_host.app.moments.scripts import MOMENTS
from voice_host.app.moments.staging import StagedEvening, empty_home
from voice_host.hearing.ears import Ears
from voice_host.understanding import installed_classifier
from voice_host.words.text import plain, spoken

LEAD_S, TAIL_S = 2.0, 1.6
HALT_S = 0.9
BLOCK = 640
NOISE_DB = -20


class Speakers:
    def __init__(self, voices: Sequence[Callable[[str], np.ndarray]], *, halting: bool = False) -> None:
        self._voices, self._halting = voices, halting
        self._rooms, self._noises = (
            [soundfile.read(path, dtype="float32")[0] for path in sorted(RECORDINGS.glob(f"party/tuning/{name}/*"))]
            for name in ("rooms", "noise")
        )

    def say(self, text: str, number: int) -> np.ndarray:
        voice, words, rng = self._voices[number % len(self._voices)], text.split(), np.random.default_rng(number)
        if self._halting and len(words) > 1:
            cut = Random(number).randrange(1, len(words))
            first, rest = (voice(" ".join(part)) for part in (words[:cut], words[cut:]))
            said = np.concatenate([first, np.zeros(round(HALT_S * RATE)), rest])
        else:
            said = voice(text)
        lead = round(LEAD_S * RATE)
        heard = through(np.pad(said, (lead, round(TAIL_S * RATE))), pick(rng, self._rooms))
        noise = excerpt(rng, unit(pick(rng, self._noises)), len(heard)) * gain(NOISE_DB)
        return 0.05 * (heard / heard[lead : lead + len(said)].std() + noise)


def cpu_s(engines: list[psutil.Process]) -> float:
    return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in engines)


def put(ears: Ears, at: str, sound: np.ndarray) -> tuple[dict, list, float]:
    """What the host made of the sound, what was heard, and the delay."""
    engines = [psutil.Process(pid) for pid in ears.loaded.values()]
    with empty_home(), closing(StagedEvening()) as evening:
        MOMENTS[at](evening)
        evening.table.interpreter.classifier = installed_classifier
        ears.expect(evening.table.expectation)
        heard, busy_until_s, reported_s = ears.drain(), 0.0, 0.0
        for start in range(0, len(sound), BLOCK):
            before_s = cpu_s(engines)
            ears.feed(sound[start : start + BLOCK])
            new = ears.drain()
            busy_until_s = max(busy_until_s, (start + BLOCK) / RATE) + cpu_s(engines) - before_s
            heard, reported_s = [*heard, *new], busy_until_s if new else reported_s
        heard += ears.finish()
        before_s = time.process_time()
        report = first_taken(evening, heard)
        return report, heard, reported_s + time.process_time() - before_s - (len(sound) / RATE - TAIL_S)


def is_right(row: dict[str, str], report: dict) -> bool:
    wanted, got = row.get("value", ""), report.get("value", [])
    any_spelling = not wanted or report["intent"] in ("add_player", "rename")  # a new name is read back
    same = sorted(map(plain, wanted.split(","))) == sorted(map(plain, [got] if isinstance(got, str) else got))
    return report["intent"] in row["intent"].split("|") and (any_spelling or same)


def word_errors(line: str, heard: list) -> list[float]:
    """Shared out among the line's words, so that the mean over all lines is the word error rate."""
    texts = [each.transcript or each.text for each in heard]
    unjoined = (text for text, later in pairwise([*texts, ""]) if not later.startswith(f"{text} "))
    said, written = spoken(line).split(), " ".join(unjoined).split()
    return [Levenshtein.distance(said, written) / len(said)] * len(said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["replies", "lines"])
    parser.add_argument("--ears", choices=["both", "vosk", "whisper"])
    parser.add_argument("--every", type=int, default=1, help="take every Nth line")
    parser.add_argument("--kokoro", action="store_true", help="its 28 voices say the lines, in place of Flite's")
    parser.add_argument("--halting", action="store_true", help="with a pause at a random place in each line")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    with (Path(__file__).parent / "replies.tsv").open(encoding="utf-8") as table:
        replies = [row for row in csv.DictReader(table, delimiter="\t") for _ in FLITE_VOICES]
    rows = replies if args.benchmark == "replies" else read_rows("tuning", unseen=True)
    say, names = (kokoro.say, kokoro.voices()) if args.kokoro else (flite, FLITE_VOICES)
    speakers = Speakers([partial(say, name) for name in names], halting=args.halting)
    tally, delays_s, swapped = defaultdict(list), [], 0
    with Ears(args.ears, live=False) as ears:
        ears.wait_ready()
        installed_classifier()  # as the host loads it at its start
        for number, row in list(enumerate(rows))[:: args.every]:
            report, heard, delay_s = put(ears, row["at"], speakers.say(row["said"], number))
            right, asks = is_right(row, report), bool(report.get("confirm"))
            tally["word errors"] += word_errors(row["said"], heard)
            if row["intent"] == "talk":
                tally["talk taken"].append(not right)
            else:
                tally["understood"].append(right)
                tally["confirmed"].append(asks)
                tally["misunderstood"].append(not (right or asks or report["intent"] in ("talk", "unknown")))
                swapped += {row["intent"], report["intent"]} == {"yes", "no"} and not asks
                delays_s += [delay_s] * right
            if args.misses and not right:
                texts = [f"{each.kind}: {each.transcript or each.text}" for each in heard]
                print(row["at"], row["intent"], repr(row["said"]), texts, json.dumps(report), flush=True)
    figures = {figure: round(100 * float(np.mean(hits)), 1) for figure, hits in sorted(tally.items())}
    delay_s = dict(zip(("median delay", "p95 delay"), np.percentile(delays_s, [50, 95]).round(2), strict=True))
    print(json.dumps(figures | delay_s | {"yes and no swapped": swapped, "lines": len(rows[:: args.every])}))


if __name__ == "__main__":
    main()
