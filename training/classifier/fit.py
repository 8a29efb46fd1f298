"""Fit the word classifier's weights: python -m training.classifier.fit

The engines' findings are kept, so only the first run is slow (about an hour). It needs scipy. The figures that it
prints are for a quarter of the scenes, fitted on the rest, and are what options.py's thresholds are chosen by.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace

import numpy as np

from bench.hearing.cards import passes, spellings
from training.classifier.findings import OPTIONS, Finding, findings, scene_numbers
from training.scenes import CHAT
from voice_host.hearing import FITTED
from voice_host.hearing.engines.results import Features
from voice_host.hearing.messages import Expectation, Kind
from voice_host.hearing.modes.word import classifier, verdicts
from voice_host.hearing.modes.word.classifier import Weights

# How much each kind of trial counts. The scenes have six right words to one of each wrong kind.
WORD_TRIALS = {"right": 1.0, "overlapped": 1.0, "led": 1.0, "wrong": 1.8, "misplaced": 1.8, "soundalike": 0.9}
OTHER_TRIALS = {"heckle": 0.85, "conversation": 1.2, "noise": 1.3}
BACKGROUND = 0.3
IN_A_CHAT = 2.0  # a table that has been talking goes on talking far more often than it answers
DINS = ("crowd", "television")
IN_A_DIN = 0.25  # there a remark can hardly be told from a word, and losing every other answer is the worse fault
SCENES = {"kaldi": 3600, "kaldi+adapted-transcriber": 3600, "adapted-transcriber": 900}
SHRINKAGE = 2.0  # towards zero
HAND_SET_SHRINKAGE = 60.0  # towards the weights as they stand, for a Whisper with no adapter, which has few scenes


def choose(groups: list[tuple[list[Features], list[bool], float]], prior: Features, shrinkage: float) -> Features:
    """Weights under which a softmax over each group's rows picks the true ones, by Newton's method.

    They are shrunk towards the prior's, or towards zero where it has none.
    """
    names = list(groups[0][0][0])
    rows = np.array([[features[name] for name in names] for group, _, _ in groups for features in group], float)
    true = np.concatenate([truths for _, truths, _ in groups])
    sizes = [len(group) for group, _, _ in groups]
    starts, importance = np.cumsum(sizes) - sizes, np.repeat([weight for _, _, weight in groups], sizes)

    def within(values: np.ndarray) -> np.ndarray:
        return np.repeat(np.add.reduceat(values, starts), sizes, axis=0)

    # By a feature's size where it is present, or a rare one would hardly be held at all.
    penalty = shrinkage * np.diag(rows.var(axis=0) / ((rows != 0).mean(axis=0) + 1e-9) + 0.01)
    weights = usual = np.array([prior.get(name, 0.0) for name in names])
    for _ in range(30):
        scores = rows @ weights
        likely = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
        chance, wanted = likely / within(likely), likely * true / within(likely * true)
        centred = rows - within(rows * chance[:, None])
        curvature = (centred * (importance * chance)[:, None]).T @ centred + penalty
        slope = rows.T @ (importance * (wanted - chance)) - penalty @ (weights - usual)
        weights = weights + 0.5 * np.linalg.solve(curvature, slope)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True) if abs(weight) > 5e-4}


def yes_or_no(cases: list[tuple[Features, bool, float]], prior: Features, shrinkage: float) -> Features:
    groups = [([each, dict.fromkeys(each, 0)], [truth, not truth], weight) for each, truth, weight in cases]
    return choose(groups, prior, shrinkage)


def fit_which_word(found: list[Finding], prior: Features, shrinkage: float) -> Features:
    groups = []
    for finding in (each for each in found if each.attempt):
        truths = [hypothesis.text in spellings(finding.text) for hypothesis in finding.evidence.hypotheses]
        if any(truths):
            features = classifier.word_features(finding.evidence, finding.answers, finding.setting.above_room_db)
            groups.append((features, truths, WORD_TRIALS[finding.trial]))
    return choose(groups, prior, shrinkage)


def fit_whether_it_fits(found: list[Finding], word: Features, prior: Features, shrinkage: float) -> Features:
    def features(finding: Finding) -> Features:
        sides = classifier.chances(finding.evidence, finding.answers, finding.setting.above_room_db, word)
        return classifier.fit_features(finding.evidence, *sides, finding.setting)

    cases = [(features(f), passes(f.text, f.card), WORD_TRIALS[f.trial]) for f in found if f.attempt]
    return yes_or_no(cases, prior, shrinkage)


def fit(found: list[Finding], labels: str) -> Weights:
    afresh = labels in SCENES
    prior, shrinkage = (Weights({}, {}, {}), SHRINKAGE) if afresh else (classifier.fitted(labels), HAND_SET_SHRINKAGE)
    word = fit_which_word(found, prior.word, shrinkage)
    attempts = [(classifier.attempt_features(f.evidence, f.setting), f.attempt, _worth(f)) for f in found]
    fits = fit_whether_it_fits(found, word, prior.fits, shrinkage)
    return Weights(word, fits, yes_or_no(attempts, prior.attempt, shrinkage))


def _worth(finding: Finding) -> float:
    if finding.scene not in CHAT:
        return _worth_of_its_kind(finding)
    follows_talk = finding.setting.features["talk_lately"] > 0
    return _worth_of_its_kind(finding) * (1 if finding.attempt else IN_A_CHAT) * follows_talk


def _worth_of_its_kind(finding: Finding) -> float:
    if finding.attempt:  # one that has run into the background would teach that a sentence may be a word
        short = classifier.word_length_s(finding.evidence, finding.setting) < classifier.LONGEST_WORD_S
        return float(short or finding.trial == "led")
    if finding.trial not in OTHER_TRIALS:
        return BACKGROUND
    return OTHER_TRIALS[finding.trial] * (IN_A_DIN if finding.background in DINS else 1)


def is_a_test(scene: int) -> bool:
    return scene % 4 == 0


def report(found: list[Finding], weights: Weights, least_attempt: float, caution: float = 0) -> None:
    """Percent accepted: of right words by background, and of the other kinds of utterance."""
    options, accepted = replace(OPTIONS, attempt_to_accept=least_attempt), defaultdict(list)
    for each in found:
        said = verdicts.verdict(each.evidence, each.odds(weights).less(caution), Expectation(), each.setting, options)
        kind = each.trial if each.attempt or each.trial in OTHER_TRIALS else "other"
        accepted[f"right in {each.background}" if kind == "right" else kind].append(said.kind is Kind.ANSWER)
    print(
        f"above {least_attempt:+.1f}:", *(f"{k} {100 * np.mean(accepted[k]):.0f}" for k in sorted(accepted)), sep="  "
    )


def arguments(description: str, engines: Iterable[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--engines", choices=list(engines), action="append")
    parser.add_argument("--scenes", type=int, help="use only so many, for a quick look")
    return parser.parse_args()


def main() -> None:
    args, path = arguments(__doc__, [*SCENES, "kaldi+transcriber", "transcriber"]), FITTED / "weights.json"
    for labels in args.engines or SCENES:
        groups = (group for n in scene_numbers(args.scenes or SCENES.get(labels, 200)) for group in findings(labels, n))
        found = [each for group in groups for each in group if each.evidence.hypotheses]
        fitted_to, test = ([each for each in found if is_a_test(each.scene) == which] for which in (False, True))
        print(labels)
        tried = fit(fitted_to, labels)
        for least_attempt in (-1.0, 0.0, 1.0, 2.0):
            report(test, tried, least_attempt)
        weights = {labels: asdict(fit(found, labels))}
        path.write_text(json.dumps(json.loads(path.read_text()) | weights, indent=1) + "\n")
        classifier.fitted.cache_clear()


if __name__ == "__main__":
    main()
