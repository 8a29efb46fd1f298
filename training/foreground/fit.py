"""Fit the network that finds speech at the table: python -m training.foreground.fit

It learns by cross-entropy, from a new mixture each time. It takes twenty minutes, and needs torch and scipy.
"""

import argparse
from collections.abc import Iterator

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch.nn import functional

from training.foreground.mixtures import Mixtures
from training.party import Party
from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.foreground import CONTEXT, DILATIONS, REVISED

WIDTH = 96
BATCH = 24
STEPS = 10000
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.03
TEST_EVERY = 1000


class Network(torch.nn.ModuleDict):
    """As `foreground.outputs`."""

    def __init__(self, inputs: int) -> None:
        layers = {f"{by}": torch.nn.Linear(2 * WIDTH, WIDTH) for by in DILATIONS}
        super().__init__(layers | {"in": torch.nn.Linear(inputs, WIDTH), "out": torch.nn.Linear(WIDTH, REVISED + 1)})

    def loss(self, rows: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        """For each output."""
        with torch.autocast("cpu", torch.bfloat16):
            rows = self["in"](rows).relu()
            for by in DILATIONS:
                rows = rows[:, by:] + self[f"{by}"](torch.cat([rows[:, :-by], rows[:, by:]], -1)).relu()
            odds = self["out"](rows).float()
        losses = functional.binary_cross_entropy_with_logits(odds, truth.nan_to_num(), reduction="none")
        return (losses * truth.isfinite()).mean((0, 1))

    def save(self) -> None:
        weights = {name: layer.weight.T for name, layer in self.items()}
        weights |= {f"{name}.bias": layer.bias for name, layer in self.items()}
        np.savez_compressed(
            FITTED / "foreground.npz", **{name: w.detach().half().numpy() for name, w in weights.items()}
        )


def batch(mixtures: Mixtures, size: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Inputs and targets. Whether a sound is speech is asked only where there is one: elsewhere that target is NaN."""
    rows, sounding, spoken = map(np.array, zip(*(mixtures.draw() for _ in range(size)), strict=True))
    recent = sliding_window_view(sounding[:, CONTEXT + 1 - REVISED :], REVISED, axis=1)
    speech = np.where(recent[..., :1], spoken[:, None, None], np.nan)
    return torch.from_numpy(rows).float(), torch.from_numpy(np.concatenate([recent, speech], axis=-1, dtype=np.float32))


def train(network: Network, mixtures: Mixtures, steps: int) -> Iterator[int]:
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True)
    for step in range(1, steps + 1):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(step / 100, 1.01 - step / steps)
        optimiser.zero_grad()
        network.loss(*batch(mixtures, BATCH)).sum().backward()
        optimiser.step()
        yield step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    steps = parser.parse_args().steps
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    test = batch(Mixtures(Party(held_out=True), 500, seed=1), 800)
    network = Network(test[0].shape[-1])
    for step in train(network, Mixtures(Party(held_out=False), 5000, seed=0), steps):
        if step % TEST_EVERY == 0:
            with torch.no_grad():
                revised, *_, newest, speech = network.loss(*test).tolist()
            print(f"step {step}, held-out loss: {newest:.3f}, revised {revised:.3f}, speech {speech:.3f}", flush=True)
    network.save()


if __name__ == "__main__":
    main()
