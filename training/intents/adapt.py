"""Teach the sentence model the intents: python -m training.intents.adapt

It takes up to an hour on one core with `--bfloat16`, or else far longer, and needs torch and onnx.
Run `training.intents.fit` after it.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from training.intents.examples import examples
from training.intents.learner import Learner
from voice_host.models import find_sentence_model
from voice_host.understanding.encoder import ADAPTER, MODEL_FILE, SentenceTokenizer

BATCH = 48
STEPS = 18000
LEARNING_RATE, LAST_LAYER_LEARNING_RATE = 0.001, 0.005
WARM_UP_STEPS = 100
SMOOTHING = 0.05
TEST_EVERY = 2500


def batches(tokens: Sequence[list[int]], places: np.ndarray, rng: np.random.Generator) -> list[list[int]]:
    """Each of lines of one length, so that nothing is spent on padding."""
    by_length = defaultdict(list)
    for at in rng.permutation(places):
        by_length[len(tokens[at])].append(at)
    found = [alike[at : at + BATCH] for alike in by_length.values() for at in range(0, len(alike), BATCH)]
    return [found[at] for at in rng.permutation(len(found))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--bfloat16", action="store_true", help="far quicker, if the processor has such numbers")
    args = parser.parse_args()
    steps = args.steps
    if not (folder := find_sentence_model()):
        raise SystemExit("The sentence model is not installed: run voice-host models fetch.")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    made, rng = examples(), np.random.default_rng(0)
    tokens, labels = list(map(SentenceTokenizer(folder).tokens, made.texts)), torch.from_numpy(made.labels)
    learner = Learner(folder / MODEL_FILE, made.names)

    def scores(batch: list[int], *, learning: bool) -> torch.Tensor:
        with torch.autocast("cpu", enabled=args.bfloat16):
            return learner.scores(torch.tensor([tokens[at] for at in batch]), learning=learning).float()

    groups = [
        {"params": learner.adapter.values(), "lr": LEARNING_RATE},
        {"params": learner.last_layer.parameters(), "lr": LAST_LAYER_LEARNING_RATE},
    ]
    optimiser, waiting = torch.optim.AdamW(groups, foreach=True), []
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / WARM_UP_STEPS, 1 - at / steps))
    for step in range(1, steps + 1):
        waiting = waiting or batches(tokens, np.flatnonzero(~made.held_out), rng)
        batch = waiting.pop()
        loss = torch.nn.functional.cross_entropy(
            scores(batch, learning=True), labels[batch], reduction="sum", label_smoothing=SMOOTHING
        )
        optimiser.zero_grad()
        (loss / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(learner.adapter.values(), 2.0)
        optimiser.step()
        schedule.step()
        if step % TEST_EVERY == 0 or step == steps:
            with torch.no_grad():
                test = batches(tokens, np.flatnonzero(made.held_out), rng)
                right = torch.cat([scores(each, learning=False).argmax(-1) == labels[each] for each in test])
            print(f"step {step}: {right.float().mean():.1%} of held-out labels", flush=True)
    learner.save(ADAPTER)


if __name__ == "__main__":
    main()
