"""Answers with words round them, beside talk that begins as they do: python -m bench.wordings

"Um, bacon", "is bacon a word?" and "bacon! bacon!" are said by Kokoro's voices in the fitting rooms, to the listeners
of both word games. It needs Debian's `espeak-ng`, and what `bench/kokoro.py` names. Figures are percent.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from bench import kokoro
from bench.hearing.cards import answers, card_for, spellings
from bench.hearing.conditions import NAMES, PHRASES
from bench.wordings.rooms import in_a_room, usual_words
from training.party import Party
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.words.categories import Category, load_categories
from voice_host.words.dictionary import dictionary
from voice_host.words.lists import read_entries

BARE_WORDS = 60
BUZZES = (Kind.WRONG, Kind.UNSURE)


@dataclass(frozen=True)
class Trial:
    kind: str  # "bare", "worded" or "talk"
    line: str
    word: str  # the answer, or the word of a line of talk that the card is chosen to fit
    category: Category
    voice: str


def trials(name: str) -> Iterator[Trial]:
    chooser, categories = Random(name), [each for each in load_categories()[0].values() if usual_words(each)]
    for line in (*["X!"] * BARE_WORDS, *read_entries(Path(__file__).with_name(f"{name}.txt"))):
        category, voice = chooser.choice(categories), chooser.choice(kokoro.voices())
        if "X" in line:
            word = chooser.choice(usual_words(category))
            yield Trial("bare" if line == "X!" else "worded", line.replace("X", word), word, category, voice)
        else:
            words = (each.strip(".,!?") for each in line.lower().split())
            yield Trial(
                "talk", line, min(filter(str.isalpha, words), key=dictionary().zipf, default=""), category, voice
            )


def questions(trial: Trial, chooser: Random) -> Iterator[tuple[str, Expectation]]:
    for fit in ("right",) if trial.kind == "talk" else ("right", "wrong"):
        if len(trial.word) > 2 and (card := card_for(chooser, trial.word, fit)):
            yield f"bomb, {fit} card", Expectation(Mode.WORD, PHRASES, answers=answers(card), names=NAMES)
    forms, usual = trial.category.spoken_forms, trial.category.usual_spoken_forms
    yield "a to z", Expectation(Mode.RUN, PHRASES, answers=forms, names=NAMES, usual=usual)


def outcomes(trial: Trial, heard: list[Heard]) -> dict[str, bool]:
    accepted = [each.text for each in heard if each.kind is Kind.ANSWER]
    found = {"accepted": bool(accepted), "buzzed": not accepted and any(each.kind in BUZZES for each in heard)}
    return found if trial.kind == "talk" else found | {"named": not set(accepted).isdisjoint(spellings(trial.word))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", choices=["tuning", "held-out"])
    parser.add_argument("--ears", choices=["both", "vosk", "whisper"])
    parser.add_argument("--every", type=int, default=1)
    args = parser.parse_args()
    party, tally = Party(held_out=True), defaultdict(list)
    with Ears(args.ears, live=False) as ears:
        for number, trial in list(enumerate(trials(args.lines)))[:: args.every]:
            sound = in_a_room(party, kokoro.say(trial.voice, trial.line), np.random.default_rng(number))
            for question, expectation in questions(trial, Random(number)):
                ears.expect(expectation)
                ears.feed(sound)
                tally[trial.kind, question].append(outcomes(trial, ears.finish()))
    for (kind, question), rows in tally.items():
        figures = {name: round(100 * float(np.mean([row[name] for row in rows])), 1) for name in rows[0]}
        print(json.dumps({"said": kind, "to": question, "trials": len(rows)} | figures))


if __name__ == "__main__":
    main()
