"""A to Z answers that are reeled off in one breath: python -m bench.wordings.lists

Words that were recorded one by one never run into each other as these do. Kokoro's voices say them in the fitting
rooms, as for `bench.wordings`.
"""

import argparse
import json
from random import Random

import numpy as np

from bench import kokoro
from bench.hearing.conditions import NAMES, PHRASES
from bench.wordings.rooms import in_a_room, usual_words
from training.party import Party
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Expectation, Kind, Mode
from voice_host.words.categories import load_categories

ANSWERS = range(3, 7)  # in a list
WITH_AN_AND = 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=int, default=100)
    parser.add_argument("--ears", choices=["both", "vosk", "whisper"])
    args = parser.parse_args()
    categories = [each for each in load_categories()[0].values() if len(usual_words(each)) > max(ANSWERS)]
    party, found, strays = Party(held_out=True), [], []
    with Ears(args.ears, live=False) as ears:
        for number in range(args.lists):
            chooser = Random(number)
            category = chooser.choice(categories)
            *first, last = words = chooser.sample(usual_words(category), chooser.choice(ANSWERS))
            line = f"{', '.join(first)}{' and' if chooser.random() < WITH_AN_AND else ','} {last}!"
            forms, usual = category.spoken_forms, category.usual_spoken_forms
            ears.expect(Expectation(Mode.RUN, PHRASES, answers=forms, names=NAMES, usual=usual))
            sound = kokoro.say(chooser.choice(kokoro.voices()), line)
            ears.feed(in_a_room(party, sound, np.random.default_rng(number)))
            covered = {each.text[0] for each in ears.finish() if each.kind is Kind.ANSWER}
            wanted = {word[0] for word in words}
            found += [letter in covered for letter in wanted]
            strays.append(bool(covered - wanted))
    figures = {"letters_found": found, "lists_with_a_stray": strays}
    print(json.dumps({name: round(100 * float(np.mean(hits)), 1) for name, hits in figures.items()}))


if __name__ == "__main__":
    main()
