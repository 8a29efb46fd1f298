"""Adapt the installed Whisper to words and requests at a noisy table: python -m training.whisper.adapt

It goes on from the adapter that there is, if any, scaled down. It takes about an hour with bfloat16, and needs torch.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from training.party import Party
from training.whisper.examples import Example, Examples
from training.whisper.learner import Learner
from voice_host.hearing import FITTED
from voice_host.hearing.engines.transcribing.whisper import (
    WhisperTokenizer,
    mel_filters,
    spectrogram,
    task_of,
    tight_columns,
)
from voice_host.hearing.engines.transcribing.whisper_adapter import adapter_file, private_copy, tensors_in
from voice_host.models import find_whisper

ENGLISH_ONLY_TOKENS = 51864
BATCH = 16
BATCHES_SORTED = 16  # sounds of a like length go together, so that little is spent on padding
STEPS = 2400
KEPT = 0.55  # of the last adapter, or each fit would stray further from the published model
ENCODER_KEPT = 0.85  # of what is learnt, which does better with voices that it has not heard
LEARNING_RATE, LOW_RANK_LEARNING_RATE = 0.0008, 0.0005
TEST_EVERY, TEST_BATCHES = 300, 16


class Trainer:
    def __init__(self, folder: Path) -> None:
        tensors = tensors_in(private_copy(folder))
        self.path = adapter_file(tensors, FITTED)
        self.learner = Learner(tensors, dict(np.load(self.path)) if self.path.exists() else {})
        self.learner.scale(KEPT)
        self._tokenizer, self._filters = WhisperTokenizer(folder), mel_filters(tensors["encoder/conv1/weight"].shape[1])
        self._task = task_of(multilingual=len(tensors["decoder/embeddings/weight"]) > ENGLISH_ONLY_TOKENS)

    def train(self, batches: Iterator[list[Example]], steps: int) -> Iterator[int]:
        groups = {LEARNING_RATE: [], LOW_RANK_LEARNING_RATE: []}
        for name, rows in self.learner.adapter.items():
            groups[LOW_RANK_LEARNING_RATE if name.endswith(("/down", "/up")) else LEARNING_RATE].append(rows)
        optimiser = torch.optim.Adam([{"params": rows} for rows in groups.values()], betas=(0.9, 0.98), foreach=True)
        for step in range(steps):
            yield step
            for group, rate in zip(optimiser.param_groups, groups, strict=True):
                group["lr"] = rate * min((step + 1) / 20, 1.02 - step / steps)
            optimiser.zero_grad()
            self.loss(next(batches)).backward()
            torch.nn.utils.clip_grad_norm_(self.learner.adapter.values(), 1.0)
            optimiser.step()
        yield steps

    def loss(self, batch: list[Example]) -> torch.Tensor:
        columns = tight_columns(max(len(example.sound) for example in batch))
        heard = torch.from_numpy(np.stack([spectrogram(example.sound, self._filters, columns) for example in batch]))
        prompts = [each.prompt and f"<|startofprev|> {each.prompt}" for each in batch]
        starts = [self._tokenizer.tokens(f"{prompt}{self._task}<|notimestamps|>") for prompt in prompts]
        end = self._tokenizer.tokens("<|endoftext|>")
        texts = [start + self._tokenizer.bare_words(each.text) + end for start, each in zip(starts, batch, strict=True)]
        longest = -(-max(map(len, texts)) // 4) * 4 + 1  # each new shape costs torch some time
        tokens = torch.tensor([text + end * (longest - len(text)) for text in texts])
        wanted = torch.tensor(
            [
                [len(start) <= at < len(text) for at in range(1, longest)]
                for start, text in zip(starts, texts, strict=True)
            ]
        )
        logits = self.learner.logits(self.learner.encode(heard), tokens[:, :-1], wanted)
        return torch.nn.functional.cross_entropy(logits, tokens[:, 1:][wanted], reduction="sum") / len(batch)


def batches(*, held_out: bool) -> Iterator[list[Example]]:
    examples, rng = Examples(Party(held_out=held_out), seed=int(not held_out)), np.random.default_rng(0)
    while True:
        drawn = [examples.draw() for _ in range(BATCH * BATCHES_SORTED)]
        drawn.sort(key=lambda example: (bool(example.prompt), len(example.sound)))
        yield from (drawn[at * BATCH : (at + 1) * BATCH] for at in rng.permutation(BATCHES_SORTED))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    steps = parser.parse_args().steps
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    trainer, held_out = Trainer(find_whisper()), batches(held_out=True)
    test = [next(held_out) for _ in range(TEST_BATCHES)]
    for step in trainer.train(batches(held_out=False), steps):
        if step % TEST_EVERY == 0 or step == steps:
            with torch.no_grad():
                print(f"step {step}: held-out loss {np.mean([trainer.loss(batch) for batch in test]):.2f}", flush=True)
    trainer.learner.scale(ENCODER_KEPT, "encoder")
    trainer.learner.save(trainer.path)


if __name__ == "__main__":
    main()
