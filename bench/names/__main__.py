"""Whether everybody gets a seat when a table says who plays: python -m bench.names tuning|held-out

Piper and Flite say each line once, in the rooms of bench.requests, and nobody corrects the host. A player is seated
if a name like theirs is, and named if it sounds the same.
"""

import argparse
import csv
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from bench.requests.__main__ import BLOCK, Speakers
from bench.voices import FLITE_VOICES, SPEAKERS, flite, said_by
from voice_host.app.moments.scripts import MOMENTS
from voice_host.app.moments.staging import StagedEvening, empty_home
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Expectation, Heard
from voice_host.hearing.pronunciation.phones import pronunciations
from voice_host.host.table import Intent
from voice_host.host.table.messages import Say
from voice_host.understanding import installed_classifier
from voice_host.words.resemblance import most_alike

BREATH_S = 1.0


def tables(name: str) -> Iterator[tuple[list[str], list[str]]]:
    """The players, and what they say."""
    with (Path(__file__).parent / f"{name}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield row["players"].split(", "), [line.rstrip(".") for line in row["said"].split(" | ")]


def hear(ears: Ears, expectation: Expectation, sound: np.ndarray) -> list[Heard]:
    ears.expect(expectation)
    for start in range(0, len(sound), BLOCK):
        ears.feed(sound[start : start + BLOCK])
    return ears.finish()


def set_up(ears: Ears, sounds: Iterable[np.ndarray]) -> tuple[list[str], list[str]]:
    """The names that the host ends with, and what each side made of it."""
    with empty_home(), closing(StagedEvening()) as evening:
        MOMENTS["menu"](evening)
        evening.pick(Intent.PLAY, "bomb")
        table, log = evening.table, []
        table.interpreter.classifier = installed_classifier
        for sound in sounds:
            for heard in hear(ears, table.expectation, sound):
                evening.wait(BREATH_S)
                before, now_s = len(evening.outputs), table.clock.now_s
                evening.feed(replace(heard, start_s=now_s, end_s=now_s))
                said = [each.text for each in evening.outputs[before:] if isinstance(each, Say)]
                log.append(f"{heard.kind}: {heard.transcript or heard.text} {list(heard.runners_up[:3])} -> {said}")
        return list(table.phase.set_up()["players"]), log


def scored(players: list[str], seats: list[str]) -> Counter[str]:
    tally, left = Counter(players=len(players), tables=1), list(seats)
    for player in sorted(players, key=lambda name: name not in seats):
        same = next((seat for seat in left if {*pronunciations(player)} & {*pronunciations(seat)}), None)
        if seat := same or most_alike(player, left):
            left.remove(seat)
            tally.update(seated=1, named=bool(same))
    tally.update(others=len(left), whole=tally["seated"] == len(players) and not left)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", choices=["tuning", "held-out"])
    parser.add_argument("--every", type=int, default=1, help="take every Nth table")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    voices = [partial(said_by, number) for number in range(SPEAKERS)] + [partial(flite, each) for each in FLITE_VOICES]
    speakers, tally = Speakers(voices), Counter[str]()
    with Ears(None, live=False) as ears:
        ears.wait_ready()
        for number, (players, lines) in list(enumerate(tables(args.tables)))[:: args.every]:
            seats, log = set_up(ears, (speakers.say(line, 7 * number + at) for at, line in enumerate(lines)))
            tally += (score := scored(players, seats))
            if args.misses and not score["whole"]:
                print(f"{' | '.join(lines)} => {seats}", *log, sep="\n    ", flush=True)
    shares = {key: round(100 * tally[key] / tally["players"], 1) for key in ("seated", "named", "others")}
    print(json.dumps(shares | {"whole tables": tally["whole"], "tables": tally["tables"], "players": tally["players"]}))


if __name__ == "__main__":
    main()
