"""A small network on frozen features, as it is trained. fresh/runtime/heads.py runs it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from fresh.runtime.weights import Tensors
from fresh.training.loop import Curves, Schedule, on_device, train

SAMPLE = 10_000  # Rows that set the centre and spread.


@dataclass(frozen=True)
class HeadRecipe(Schedule):
    hidden: int = 0
    dropout: float = 0.0
    standardise: bool = False


class Head(nn.Module):
    centre: torch.Tensor
    spread: torch.Tensor

    def __init__(self, recipe: HeadRecipe, features: np.ndarray, outputs: int) -> None:
        """`features` (n, width) are of training rows only."""
        super().__init__()
        sample = torch.tensor(features[:: max(1, len(features) // SAMPLE)]).float()
        self.register_buffer("centre", sample.mean(0) if recipe.standardise else torch.zeros(1))
        self.register_buffer("spread", sample.std(0) + 1e-3 if recipe.standardise else torch.ones(1))
        self.hidden = nn.Linear(sample.shape[1], recipe.hidden) if recipe.hidden else None
        self.dropout = nn.Dropout(recipe.dropout)
        self.output = nn.Linear(recipe.hidden or sample.shape[1], outputs)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        values = (features - self.centre) / self.spread
        return self.output(self.dropout(self.hidden(values).relu() if self.hidden else values))


def fit_head(
    recipe: HeadRecipe,
    views: Sequence[np.ndarray],
    targets: np.ndarray,
    rows: np.ndarray,
    validation: tuple[np.ndarray, np.ndarray] | None = None,
) -> tuple[Head, Curves]:
    """Trains on `rows` by cross-entropy. `targets` is (n, classes), and a row's sum is its weight.

    `views` holds (n, width) arrays, and a row takes the next each time that it comes up. `validation` is
    features and their classes.
    """
    inputs, wanted = on_device(np.stack(views)), on_device(targets.astype(np.float32))
    turns = np.zeros(len(targets), int)

    def loss(head: Head, batch: np.ndarray) -> torch.Tensor:
        features = inputs[turns[batch] % len(views), batch]
        turns[batch] += 1
        return nn.functional.cross_entropy(head(features), wanted[batch])

    def accuracy(head: Head) -> float:
        assert validation
        return float(np.mean(head(on_device(validation[0])).argmax(1).cpu().numpy() == validation[1]))

    def build() -> Head:
        return Head(recipe, views[0][rows], targets.shape[1])

    return train(build, recipe, rows, loss, accuracy if validation else None)


def tensors_of(module: nn.Module) -> Tensors:
    return {name: tensor.float().cpu().numpy() for name, tensor in module.state_dict().items()}
