"""How well typed lines are understood at each of `judge`'s moments, with the sentence model and without.

    python -m bench.understanding [--misses] [--all]

The lines are model-written and model-labelled, apart from the training lines. Any that match one are left out, unless
--all is given. Thresholds are chosen on tuning.tsv, and --misses shows only its lines; the others are just scored.
"""

import argparse
import csv
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path

from voice_host.app.moments.report import WIDER
from voice_host.app.moments.scripts import MOMENTS
from voice_host.app.moments.staging import StagedEvening, empty_home
from voice_host.host.table.interpreter import Interpreter
from voice_host.host.table.messages import Typed
from voice_host.models import find_sentence_model
from voice_host.understanding import Certainty, Intent, installed_classifier, ngram_classifier
from voice_host.understanding.address import split_address
from voice_host.understanding.vocabulary import training_lines
from voice_host.words.text import plain

FOLDER = Path(__file__).parent


def read_rows(name: str, *, unseen: bool) -> list[dict[str, str]]:
    trained = {plain(line) for _, line in training_lines()} if unseen else set()
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        return [row for row in rows if plain(split_address(row["said"])[1]) not in trained]


@cache
def staged(moment: str):
    """The menu that is open then, and the players."""
    with empty_home(), closing(StagedEvening()) as evening:
        MOMENTS[moment](evening)
        return evening.table.menu, evening.table.players


def measure(rows, classifier, misses: bool = False) -> dict[str, float]:
    """Percentages, and a count of the times that a yes was acted on as a no or the reverse."""
    tally, reversed_replies, interpreter = defaultdict(list), 0, Interpreter()
    interpreter.classifier = classifier
    for row in rows:
        found = interpreter.read(Typed(row["said"]), *staged(row["at"]), now_s=0)
        intent, asks = WIDER.get(found.intent, found.intent), found.certainty is Certainty.CONFIRM
        values = not row["value"] or sorted(map(plain, found.values)) == sorted(map(plain, row["value"].split(",")))
        right = values and not {found.intent, intent}.isdisjoint(row["intent"].split("|"))
        if row["intent"] == "talk":
            tally["talk taken"].append(not right)
        else:
            tally["understood"].append(right)
            tally["confirmed"].append(asks)
            tally["misunderstood"].append(not (right or asks or intent in (Intent.TALK, Intent.UNKNOWN)))
            reversed_replies += {row["intent"], intent} == {"yes", "no"} and not asks
        if misses and not right:
            chance = f"{found.meaning.chance:.2f}" if found.meaning else "exact"
            print(*filter(None, row.values()), "->", found.intent, *found.values, "?" * asks, chance)
    shares = {figure: round(100 * sum(hits) / len(hits), 1) for figure, hits in sorted(tally.items())}
    return shares | {"yes and no swapped": reversed_replies}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="print each line that the best classifier gets wrong")
    parser.add_argument("--all", action="store_true", help="keep the lines that are also training lines")
    args = parser.parse_args()
    has_model = bool(find_sentence_model())
    for name in ("tuning", "held-out", "dialects", "chatty"):
        rows, misses = read_rows(name, unseen=not args.all), args.misses and name == "tuning"
        print(f"{name}: {len(rows)} lines, {sum(row['intent'] == 'talk' for row in rows)} of them talk")
        print("  nothing downloaded:", measure(rows, ngram_classifier, misses and not has_model))
        print("  sentence model:", measure(rows, installed_classifier, misses) if has_model else "not installed")


if __name__ == "__main__":
    main()
