"""Fit the network that finds speech at the table: python -m training.foreground.fit

It learns by cross-entropy, from a new mixture each time. It takes forty minutes, and needs torch and scipy.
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
from voice_host.hearing.endpointing.foreground import CONTEXT, DILATIONS, HEADS, REVISED

WIDTH = 96
BATCH = 24
STEPS = 13000
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.03
TEST_EVERY = 1000


class Network(torch.nn.ModuleDict):
    """As `foreground.outputs`."""

    def __init__(self, inputs: int, inputs_of_a_moment: int) -> None:
        sizes = {f"{by}": (2 * WIDTH, WIDTH) for by in DILATIONS} | {
            "in": (inputs, WIDTH),
            "moment": (inputs_of_a_moment, WIDTH),
            "keys_and_values": (WIDTH, 2 * WIDTH),
            "queries": (WIDTH, WIDTH),
            "recalled": (WIDTH, WIDTH),
            "out": (WIDTH, REVISED + 1),
        }
        super().__init__({name: torch.nn.Linear(*size) for name, size in sizes.items()})

    def loss(self, rows: torch.Tensor, moments: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        """For each output."""
        rows = self["in"](rows).relu()
        for by in DILATIONS:
            rows = rows[:, by:] + self[f"{by}"](torch.cat([rows[:, :-by], rows[:, by:]], -1)).relu()
            if by == DILATIONS[0]:
                rows = rows + self._recalled(rows, moments)
        odds = self["out"](rows)
        losses = functional.binary_cross_entropy_with_logits(odds, truth.nan_to_num(), reduction="none")
        return (losses * truth.isfinite()).mean((0, 1))

    def _recalled(self, rows: torch.Tensor, moments: torch.Tensor) -> torch.Tensor:
        parts = self["queries"](rows), *self["keys_and_values"](self["moment"](moments).relu()).chunk(2, -1)
        by_head = (each.unflatten(-1, (HEADS, -1)).transpose(1, 2) for each in parts)
        return self["recalled"](functional.scaled_dot_product_attention(*by_head).transpose(1, 2).flatten(2))

    def save(self) -> None:
        weights = {name: layer.weight.T for name, layer in self.items()}
        weights |= {f"{name}.bias": layer.bias for name, layer in self.items()}
        np.savez_compressed(
            FITTED / "foreground.npz", **{name: w.detach().half().numpy() for name, w in weights.items()}
        )


def batch(mixtures: Mixtures, size: int) -> list[torch.Tensor]:
    """Inputs and targets. Whether a sound is speech is asked only where there is one: elsewhere that target is NaN."""
    rows, moments, sounding, spoken = map(np.array, zip(*(mixtures.draw() for _ in range(size)), strict=True))
    recent = sliding_window_view(sounding[:, CONTEXT + 1 - REVISED :], REVISED, axis=1)
    speech = np.where(recent[..., :1], spoken[:, None, None], np.nan)
    return [torch.from_numpy(each).float() for each in (rows, moments, np.concatenate([recent, speech], axis=-1))]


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
    test = batch(Mixtures(Party(held_out=True), 1200, seed=1), 800)
    network = Network(test[0].shape[-1], test[1].shape[-1])
    for step in train(network, Mixtures(Party(held_out=False), 6000, seed=0), steps):
        if step % TEST_EVERY == 0:
            with torch.no_grad():
                revised, *_, newest, speech = network.loss(*test).tolist()
            print(f"step {step}, held-out loss: {newest:.3f}, revised {revised:.3f}, speech {speech:.3f}", flush=True)
    network.save()


if __name__ == "__main__":
    main()
