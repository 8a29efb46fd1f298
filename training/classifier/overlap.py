"""Fit the weights that tell a word called out over talk from a stress within it: python -m training.classifier.overlap

Run it after `training.classifier.fit`. The figures that it prints are for a quarter of the scenes, fitted on the rest.
"""

import json
from dataclasses import asdict

from training.classifier.findings import OPTIONS, Finding, findings
from training.classifier.fit import arguments, fit_whether_it_fits, is_a_test, report, yes_or_no
from training.scenes import OVERLAPS
from voice_host.hearing import FITTED
from voice_host.hearing.modes.word import classifier, overlap
from voice_host.hearing.modes.word.classifier import Weights

ENGINES = ("kaldi", "kaldi+adapted-transcriber")
SCENES = 1800
SHRINKAGE = 8.0
TALK_WORTH = 3.0  # a table talks far more often than a player calls out over it


def fit(found: list[Finding], prior: Weights) -> Weights:
    """Which word it was is weighed as for a word said alone. The rest are shrunk towards those weights."""
    cases = [(classifier.attempt_features(f.evidence, f.setting), f.attempt, _worth(f)) for f in found]
    fits = fit_whether_it_fits(found, prior.word, prior.fits, SHRINKAGE)
    return Weights(prior.word, fits, yes_or_no(cases, prior.attempt, SHRINKAGE))


def _worth(finding: Finding) -> float:
    return TALK_WORTH if finding.trial == "conversation" else 1.0


def main() -> None:
    args, path = arguments(__doc__, ENGINES), FITTED / "overlap-weights.json"
    for labels in args.engines or ENGINES:
        groups = (group for number in OVERLAPS[: args.scenes or SCENES] for group in findings(labels, number))
        found = [each for group in groups for each in group if each.evidence.hypotheses]
        fitted_to, test = ([each for each in found if is_a_test(each.scene) == which] for which in (False, True))
        print(labels)
        tried = fit(fitted_to, classifier.fitted(labels))
        for caution in (0.0, 0.7, 1.4):
            print(f"caution {caution},", end=" ")
            report(test, tried, OPTIONS.attempt_to_accept, caution)
        weights = {labels: asdict(fit(found, classifier.fitted(labels)))}
        path.write_text(json.dumps(json.loads(path.read_text()) | weights, indent=1) + "\n")
        overlap.fitted.cache_clear()


if __name__ == "__main__":
    main()
