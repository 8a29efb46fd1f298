"""Seeded evenings with the real host: how much it talks, how long games take, and whether it repeats a joke.

python -m bench.show                      five full games of each kind for each table, each table in one home
python -m bench.show --length quick
python -m bench.show --read family        one evening's transcript

The players are the model in `players.py`. Fails if a joke, or the line after a bang, is heard twice.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
from collections import Counter

from bench.show.players import Sitting, Transcript
from voice_host.host.games import GAMES
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.setup.plans import checked_plan

TABLES = {
    "couple": (("Ana", "Ben"), ()),
    "family": (("Mum", "Dad", "Isla", "Theo"), ("Theo",)),
    "party": (("Ana", "Ben", "Cy", "Di", "Eli", "Fay"), ()),
    "alone": (("Joan",), ()),
}
CHILDS_AGE = "6"


def evening(table: str, games: list[str], length: str, seed: int) -> list[Transcript]:
    """One game of each kind, each asked for in one reply."""
    players, children = TABLES[table]
    rules = {f"age.{child}": CHILDS_AGE for child in children} | {"length": length}
    sitting = Sitting(checked_plan(games[0], players, rules, children), seed)
    played = [sitting.play()]
    for game in games[1:]:
        sitting.ask_for(game, GAMES[game].title)
        played.append(sitting.play())
    sitting.ask_for("", "that's all")
    played[-1].lines += sitting.transcript.lines
    return played


def jokes_in(played: list[Transcript]) -> Counter[str]:
    """Found in what was said, and not by asking the host. An award's title is the start of a line."""
    said = Counter(line for each in played for line in each.said)
    heard: Counter[str] = Counter()
    for key, jokes in Phrasebook("common").section("jokes").items():
        for joke in jokes:
            pattern = re.sub(r"\\\{\w+\\\}", "[^.!?]+", re.escape(joke)) + (" to .*" if key.startswith("award") else "")
            heard[joke] = sum(said[line] for line in filter(re.compile(pattern).fullmatch, said))
    return +heard


def without_names(line: str, table: str) -> str:
    names = (*TABLES[table][0], *Phrasebook("tock").lines("computer_names"))
    return re.sub(rf"\b({'|'.join(names)})\b", "NAME", line)


def report(table: str, played: list[Transcript]) -> int:
    """Returns the number of repeats."""
    print(f"\n{table}\n\n| Game | Announced | Median minutes | Range | Host talking | In the first game |")
    print("|---" * 6 + "|")
    for game in dict.fromkeys(each.game for each in played):
        games = [each for each in played if each.game == game]
        minutes = sorted(each.seconds / 60 for each in games)
        share = sum(each.speech_s for each in games) / sum(each.seconds for each in games)
        announced = games[0].said[0].partition("about ")[2].rstrip(".")
        length = f"{statistics.median(minutes):.1f} | {minutes[0]:.0f} to {minutes[-1]:.0f}"
        rival = sum(each.rival_s for each in games) / sum(each.seconds for each in games)
        first = games[0].speech_s / games[0].seconds
        besides = f", or {share - rival:.1%} without the rival's answers" if rival else ""
        print(f"| {game} | {announced} | {length} | {share:.1%}{besides} | {first:.1%} |")
    bangs = Counter(without_names(line, table) for each in played for line in each.after_bangs)
    repeats = 0
    for what, heard in (("jokes", jokes_in(played)), ("lines after a bang", bangs)):
        again = heard - Counter(set(heard))
        print(f"{heard.total()} {what}, {again.total()} of them heard before", *list(again)[:3], sep="; ")
        repeats += again.total()
    return repeats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--evenings", type=int, default=5)
    parser.add_argument("--length", choices=("full", "quick"), default="full")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--read", choices=TABLES, help="print that table's last evening")
    options = parser.parse_args()
    repeats = 0
    for table in [options.read] if options.read else options.tables:
        with tempfile.TemporaryDirectory() as os.environ["VOICE_HOST_HOME"]:
            seeds = range(options.seed, options.seed + options.evenings)
            evenings = [evening(table, options.games, options.length, seed) for seed in seeds]
        for each in evenings[-1] if options.read else ():
            for who, text in each.lines:
                print({"host": text, "table": f"    > {text}", "sound": f"    [{text}]"}[who])
        repeats += report(table, [each for played in evenings for each in played])
    sys.exit(repeats > 0)


if __name__ == "__main__":
    main()
