"""Fit the weights that tell an answer with words round it from talk: python -m training.classifier.worded

Run it after `training.classifier.fit`. The figures that it prints are for a quarter of the scenes, fitted on the rest.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from training.classifier.findings import OPTIONS, Finding, acoustics, expectation_for, heard, whisper
from training.classifier.fit import arguments, fit_whether_it_fits, fit_which_word, is_a_test, report, yes_or_no
from training.classifier.overlap import ENGINES
from training.recordings import kept
from training.scenes import ACTED, CHAT, MURMURS, WORDED
from voice_host.hearing import FITTED
from voice_host.hearing.engines.kaldi.wording import WordingSearch
from voice_host.hearing.engines.transcribing.engine import TranscribingEngine
from voice_host.hearing.modes.word import classifier, worded
from voice_host.hearing.modes.word.classifier import Weights

SCENES = 2000
SHRINKAGE = 8.0
HOPELESS = -8.0  # a margin over talk, below which Whisper would never be asked
WHOLE = 0.8  # of the line, for an utterance to be all of it
REAL_TALK_WORTH = 2.0  # a table talks far more often than a player words an answer


def scene_numbers(count: int) -> list[int]:
    """The lone words' scenes have the real talk."""
    return [*WORDED[:count], *range(count), *MURMURS[: count // 4], *ACTED[: count // 4], *CHAT[: count // 2]]


def findings(number: int) -> list[dict[str, Finding]]:
    """For each utterance and card, by the engines' labels."""
    return kept(f"findings/worded-{number}", lambda: list(_find(number)))


def _find(number: int) -> Iterator[dict[str, Finding]]:
    (scene, found), engine = heard(number), TranscribingEngine(whisper(adapted=True))
    for utterance, attempt, whole in found:
        said = scene.said[0]
        share = (min(utterance.end_s, said.end_s) - max(utterance.start_s, said.start_s)) / (said.end_s - said.start_s)
        is_part = number in WORDED and scene.kind == "led" and 0 < share < WHOLE  # with the word in it or not
        if is_part or not worded.is_worth_a_search(utterance) or (attempt and scene.kind != "led"):
            continue
        search = WordingSearch(acoustics(), utterance.samples)
        for trial, card in list(scene.cards.items())[: None if attempt else 1]:
            if not (wording := search.wording(expectation_for(card))):
                continue
            setting = worded.with_wording(whole, utterance, wording, expectation_for(card))
            first = Finding(
                number, trial, scene.background, scene.said[0].text, card, attempt, setting, wording.evidence
            )
            if wording.evidence.features["over_talk"] < HOPELESS:
                yield {ENGINES[0]: first}
                continue
            odds = first.odds(classifier.fitted("kaldi"))
            evidence, setting = worded.checked(utterance, wording, setting, odds, engine, first.answers)
            yield dict(zip(ENGINES, (first, replace(first, setting=setting, evidence=evidence)), strict=True))


def fit(found: list[Finding], prior: Weights) -> Weights:
    """Which word it was, and whether it fits, are shrunk towards the weights for a word said alone."""
    word = fit_which_word(found, prior.word, SHRINKAGE)
    cases = [(classifier.attempt_features(f.evidence, f.setting), f.attempt, _worth(f)) for f in found]
    return Weights(word, fit_whether_it_fits(found, word, prior.fits, SHRINKAGE), yes_or_no(cases, {}, SHRINKAGE))


def _worth(finding: Finding) -> float:
    return 1.0 if finding.scene in WORDED else REAL_TALK_WORTH


def main() -> None:
    args, path = arguments(__doc__, ENGINES), FITTED / "worded-weights.json"
    every = [each for number in scene_numbers(args.scenes or SCENES) for each in findings(number)]
    for labels in args.engines or ENGINES:
        found = [each[labels] for each in every if labels in each]
        fitted_to, test = ([each for each in found if is_a_test(each.scene) == which] for which in (False, True))
        print(labels)
        tried = fit(fitted_to, classifier.fitted(labels))
        for more in (-1.0, 0.0, 1.0, 2.0):
            report(test, tried, OPTIONS.worded_attempt_to_accept + more)
        weights = {labels: asdict(fit(found, classifier.fitted(labels)))}
        path.write_text(json.dumps(json.loads(path.read_text()) | weights, indent=1) + "\n")
        worded.fitted.cache_clear()


if __name__ == "__main__":
    main()
