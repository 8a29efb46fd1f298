"""Fit the run classifier's weights: python -m training.classifier.runs

Each scene is heard through the endpointer, as in play. The figures are for a quarter of them, fitted on the rest.
"""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import cache, partial

import numpy as np

from training.classifier.findings import OPTIONS, scenes, whisper
from training.classifier.fit import DINS, IN_A_DIN, arguments, is_a_test, yes_or_no
from training.recordings import kept
from training.scenes import LISTS, MENTIONS, OVERLAPS, WORDED, Said
from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.endpointer import Endpointer
from voice_host.hearing.engines.kaldi.engine import KaldiEngine
from voice_host.hearing.engines.transcribing.engine import TranscribingEngine
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.hearing.modes.run.classifier import RunWeights
from voice_host.hearing.modes.run.listener import WORTH_ASKING, RunListener, Weighed
from voice_host.models import find_vosk

SCENES = {"kaldi+transcriber": 900, "transcriber": 90}  # besides those over talk, worded, mentioned or listed
BOTH = ("kaldi", "kaldi+transcriber")  # are fitted from one hearing
SHRINKAGE = 2.0
NONE = Said("", 0, 0, 0)


@dataclass(frozen=True)
class Run:
    kind: str
    background: str
    seconds: float
    answers: list[str]
    stretches: list[tuple[Weighed, Said]]  # each with the word that it covers


class _Recorder(RunListener):
    """It goes by the truth, where a listener would go by its weights."""

    said: list[Said]
    log: list[tuple[Weighed, Said]]

    def _in_doubt(self, weighed: Weighed) -> bool:
        return weighed.stretch.nbest.best > WORTH_ASKING

    def _verdict(self, weighed: Weighed, end_s: float, expectation: Expectation) -> Heard:
        stretch = weighed.stretch

        def covers(said: Said) -> bool:
            shared_s = min(said.end_s, stretch.end_s) - max(said.start_s, stretch.start_s)
            named = _stem(said.text) == _stem(weighed.nbest.text)
            return shared_s > 0 and (named or stretch.start_s < said.loudest_s < stretch.end_s)

        word = next(filter(covers, self.said), NONE)
        self.log.append((weighed, word))
        kind = Kind.ANSWER if word.text in expectation.answers else Kind.TALK
        return Heard(kind, str(len(self.log) - 1), stretch.start_s, end_s)


def _stem(text: str) -> str:
    """The same for "corn flake" and "cornflakes"."""
    return text.replace(" ", "").removesuffix("s").removesuffix("e")


class _NoPool:
    def attempt(self, work):
        return work()


@cache
def _kaldi() -> KaldiEngine:
    return KaldiEngine(find_vosk())


def hear(labels: str, number: int) -> Run:
    scene, rescorer = scenes().run(number), TranscribingEngine(whisper(adapted=True))
    recorder = _Recorder([_kaldi(), rescorer] if "+" in labels else [rescorer], OPTIONS)
    recorder.said, recorder.log, forms = scene.said, [], scene.category.spoken_forms
    endpointer = Endpointer(defaultdict(lambda: recorder), lambda decision, *_: decision, _NoPool(), OPTIONS)
    endpointer.expect(Expectation(Mode.RUN, answers=forms, usual=scene.category.usual_spoken_forms))
    heard = endpointer.feed(scene.sound, None) + endpointer.finish()
    answers, stretches = [s.text for s in scene.said if s.text in forms], [recorder.log[int(h.text)] for h in heard]
    return Run(scene.kind, scene.background, scene.seconds, answers, stretches)


def _seen(weighed: Weighed, labels: str):
    """Its features and its best answer, after those engines. None if the rescorer was not asked."""
    return next((each for key, each in weighed.passes.items() if key.replace("adapted-", "") == labels), None)


def fit(runs: list[Run], labels: str) -> RunWeights:
    fits, attempts = [], []
    for run in runs:
        for weighed, said in run.stretches:
            if seen := _seen(weighed, labels):
                nbest, features = seen
                right = said.text in run.answers and nbest.text[:1] == said.text[0]
                fits += [(features, right, 1.0)] * bool(nbest.text and said.text)
                in_a_din = run.kind != "run" and run.background in DINS
                attempts.append((features, bool(said.text), IN_A_DIN if in_a_din else 1.0))
    return RunWeights(yes_or_no(fits, {}, SHRINKAGE), yes_or_no(attempts, {}, SHRINKAGE))


def report(runs: list[Run], labels: str, weights: dict[str, RunWeights], least: float) -> None:
    """By background: percent of answers found, and of runs with a stray letter. Then accepts in a minute of talk."""
    found, stray, accepts = defaultdict(list), defaultdict(list), 0
    for run in runs:
        letters = []
        for weighed, _ in run.stretches:
            last = labels if _seen(weighed, labels) else BOTH[0]
            nbest, features = _seen(weighed, last)
            letters += nbest.text[:1] * (weights[last].odds(features)[0] > least)
        wanted = {answer[0] for answer in run.answers}
        if run.kind == "run":
            found[run.background] += [letter in letters for letter in wanted]
            stray[run.background].append(bool(set(letters) - wanted))
        else:
            accepts += len(letters)
    minutes = sum(run.seconds for run in runs if run.kind != "run") / 60
    figures = (f"{kind} {100 * np.mean(found[kind]):.0f}/{100 * np.mean(stray[kind]):.0f}" for kind in sorted(found))
    print(labels, f"above {least:+.1f}:", *figures, f"talk {accepts / minutes:.1f}")


def main() -> None:
    args, path = arguments(__doc__, SCENES), FITTED / "run-weights.json"
    for heard_by in args.engines or SCENES:
        count = args.scenes or SCENES[heard_by]
        numbers = [*range(count), *OVERLAPS[: count // 3], *WORDED[: count // 2], *MENTIONS[: count // 2]]
        numbers += LISTS[: count // 3]
        runs = [kept(f"findings/run-{heard_by}-{n}", partial(hear, heard_by, n)) for n in numbers]
        fitted_to, test = ([run for n, run in enumerate(runs) if is_a_test(n) == which] for which in (False, True))
        every = BOTH if "+" in heard_by else (heard_by,)
        weights = {labels: fit(fitted_to, labels) for labels in every}
        for least in (-1.0, -0.5, 0.0, 0.5, 1.0):
            report(test, heard_by, weights, least)
        fitted = json.loads(path.read_text()) if path.exists() else {}
        path.write_text(json.dumps(fitted | {labels: asdict(fit(runs, labels)) for labels in every}, indent=1) + "\n")


if __name__ == "__main__":
    main()
