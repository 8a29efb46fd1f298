"""Choose the lines for accepting, in hearing/verdicts.py: python -m bench.hearing.lines CACHE_FOLDER

It judges the table scenes that `bench.hearing.fit` keeps in the folder, with both models. The best lines accept the
most right words, and keep every kind of false accept within its target. Figures are percent.
"""

import argparse
import itertools
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bench.hearing.findings import Finding, Findings
from bench.hearing.fit import SCENES
from bench.hearing.rooms import RECORDINGS
from voice_host.hearing import verdicts
from voice_host.hearing.messages import Expectation, Kind
from voice_host.hearing.segmenter import Utterance
from voice_host.hearing.weighing import Odds

EARS = "both-trimmed"
RIGHT = ("right", "overlapped", "led")
MOST_ACCEPTED = {"wrong": 4, "misplaced": 8, "soundalike": 22, "heckle": 25, "talk": 3, "noise": 3}
FITS_LINES = (0.6, 0.3, 0.0, -0.3)
ATTEMPT_LINES = (-0.75, -1.0, -1.25, -1.5, -1.75, -2.0, -2.25)


def odds_in_play(finding: Finding) -> Odds:
    odds = finding.odds(EARS)
    utterance = Utterance(np.zeros(0, np.float32), 0, 0, finding.length_s, finding.above_room_db, 0)
    spoken_s = finding.length_s - finding.evidence.cues.get("lead_in_s", 0)
    return replace(
        odds,
        fits=odds.fits - verdicts.signs_of_a_near_miss(utterance, odds),
        attempt=odds.attempt - verdicts.signs_of_a_sentence(utterance, spoken_s, None),
    )


def accepted(weighed: list[tuple[Finding, Odds]], fits_line: float, attempt_line: float) -> dict[str, list[bool]]:
    """For each kind of trial, whether anything in each of its scenes was accepted."""
    scenes: dict[str, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    with patch.multiple(verdicts, ACCEPT_ODDS={"normal": fits_line}, CHECKED_ATTEMPT_TO_ACCEPT=attempt_line):
        for finding, odds in weighed:
            said = verdicts.verdict(
                finding.evidence, odds, Expectation(), finding.length_s, second_try=False, checked=True
            )
            scenes[finding.trial][finding.scene] |= said.kind is Kind.ANSWER
    return {trial: list(outcomes.values()) for trial, outcomes in scenes.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--recordings", type=Path, default=RECORDINGS)
    args = parser.parse_args()
    findings = Findings(args.recordings, args.cache).of(EARS, SCENES[EARS])
    weighed = [(finding, odds_in_play(finding)) for finding in findings if finding.condition == "table"]
    print(*(f"{name:>10}" for name in ("fits", "attempt", *RIGHT, *MOST_ACCEPTED)))
    right_words = {}
    for lines in itertools.product(FITS_LINES, ATTEMPT_LINES):
        outcomes = accepted(weighed, *lines)
        percent = {trial: 100 * np.mean(outcomes[trial]) for trial in (*RIGHT, *MOST_ACCEPTED)}
        print(*(f"{figure:10.2f}" for figure in (*lines, *percent.values())))
        if all(percent[trial] <= most for trial, most in MOST_ACCEPTED.items()):
            right_words[lines] = sum(sum(outcomes[trial]) for trial in RIGHT)
    print("best:", max(right_words, key=right_words.__getitem__, default="none keeps within the targets"))


if __name__ == "__main__":
    main()
