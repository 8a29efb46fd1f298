"""Fit the probes that tell one word from talk and noise: python -m training.probes.fit

Run it after both adapters. It takes about three quarters of an hour, and needs torch and 6 GB of memory.
"""

from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from training.classifier.findings import acoustics, whisper
from training.party import Party
from training.probes.examples import ProbeExamples
from training.recordings import kept
from voice_host.hearing.engines.kaldi.acoustics import PROBE
from voice_host.hearing.engines.probe import DILATIONS, USUAL_ROWS

PARTS, EXAMPLES_IN_A_PART = 10, 3000
WIDTH = 64
BATCH, BATCHES_SORTED = 32, 16  # sounds of a like length go together, so that little is spent on padding
EPOCHS = 4
LEARNING_RATE, WEIGHT_DECAY, DROPOUT = 0.002, 0.1, 0.2
WRONG_LABELS = 0.02

Heard = tuple[list[np.ndarray], bool]  # each recogniser's hidden rows, and whether it was one word


class Network(torch.nn.ModuleDict):
    """As `Probe`, after bringing each input to the same spread."""

    def __init__(self, sample: torch.Tensor) -> None:
        layers = {f"{by}": torch.nn.Linear(3 * WIDTH, WIDTH) for by in DILATIONS}
        super().__init__(layers | {"in": torch.nn.Linear(sample.shape[1], WIDTH), "out": torch.nn.Linear(2 * WIDTH, 1)})
        self._mean, self._spread = sample.mean(0), sample.std(0) + 0.01

    def odds(self, sounds: list[np.ndarray]) -> torch.Tensor:
        rows = torch.nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, sounds)), batch_first=True).float()
        present = (torch.arange(rows.shape[1]) < torch.tensor(list(map(len, sounds)))[:, None])[..., None]
        kept_inputs = functional.dropout(torch.ones_like(rows[:, :1]), DROPOUT, self.training)
        rows = self["in"]((rows - self._mean) * (kept_inputs / self._spread)).relu() * present
        for by in DILATIONS:
            padded = functional.pad(rows, (0, 0, by, by))
            wide = torch.cat([padded[:, : -2 * by], rows, padded[:, 2 * by :]], -1)
            rows = (rows + self[f"{by}"](wide).relu()) * present
        return self["out"](torch.cat([rows.sum(1) / USUAL_ROWS, rows.amax(1)], -1))[:, 0]

    def save(self, path: Path) -> None:
        weights = {name: layer.weight.T for name, layer in self.items()}
        weights |= {f"{name}.bias": layer.bias for name, layer in self.items()}
        weights["in"] = weights["in"] / self._spread[:, None]
        weights["in.bias"] = weights["in.bias"] - self._mean @ weights["in"]
        np.savez_compressed(path, **{name: w.detach().half().numpy() for name, w in weights.items()})


def part(number: int) -> list[Heard]:
    return kept(f"findings/hidden-{number}", partial(_hear, number))


def _hear(seed: int) -> list[Heard]:
    examples, heard = ProbeExamples(Party(held_out=False), seed), []
    for _ in range(EXAMPLES_IN_A_PART):
        sound, is_a_word = examples.labelled()
        sound = sound.astype(np.float32)
        hidden = acoustics().hidden(sound), whisper(adapted=True).hidden(sound)
        heard.append(([rows.astype(np.float16) for rows in hidden], is_a_word))
    return heard


def fit(sounds: list[np.ndarray], truths: torch.Tensor) -> Network:
    torch.manual_seed(0)
    network, rng = Network(torch.from_numpy(np.concatenate(sounds[:500])).float()), np.random.default_rng(0)
    drawn = np.concatenate([rng.permutation(len(sounds)) for _ in range(EPOCHS)])
    pools = (sorted(pool, key=lambda at: len(sounds[at])) for pool in _pieces(drawn, BATCH * BATCHES_SORTED))
    batches = [pool[at * BATCH : (at + 1) * BATCH] for pool in pools for at in rng.permutation(BATCHES_SORTED)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, len(batches), pct_start=0.1)
    for batch in batches:
        optimiser.zero_grad()
        wanted = truths[batch].float().clamp(WRONG_LABELS, 1 - WRONG_LABELS)
        functional.binary_cross_entropy_with_logits(network.odds([sounds[at] for at in batch]), wanted).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


def _pieces(numbers: np.ndarray, size: int) -> list[list[int]]:
    return numbers[: len(numbers) // size * size].reshape(-1, size).tolist()


def main() -> None:
    torch.set_num_threads(1)
    hidden, truths = zip(*(each for number in range(PARTS) for each in part(number)), strict=True)
    for path, sounds in zip((PROBE, whisper(adapted=True).probe_file), zip(*hidden, strict=True), strict=True):
        fit(list(sounds), torch.tensor(truths)).save(path)


if __name__ == "__main__":
    main()
