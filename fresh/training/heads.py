"""The training loop for a head on frozen features."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn

from fresh.files import replacing
from fresh.models.head import Tensors


@dataclass(frozen=True)
class HeadRecipe:
    epochs: int
    batch: int
    rate: float
    hidden: int = 0
    dropout: float = 0.0
    weight_decay: float = 0.0
    standardise: bool = False
    one_cycle: bool = False


def fit_epochs(
    recipe: HeadRecipe, features: Sequence[np.ndarray], targets: np.ndarray, rows: np.ndarray
) -> Iterator[Tensors]:
    """Trains on `rows` with cross-entropy and Adam, and yields the head after each epoch.

    `features` holds an (n, width) array an epoch, or one for all. `targets` is (n, classes); a row's sum is
    its weight.
    """
    torch.manual_seed(0)
    width, classes = features[0].shape[1], targets.shape[1]
    sample = features[0][rows[:: max(1, len(rows) // 10_000)]].astype(np.float32)
    centre, spread = (
        (sample.mean(0), sample.std(0) + 1e-3) if recipe.standardise else (np.zeros(1), np.ones(1))
    )
    scaling = {"centre": centre.astype(np.float32), "spread": spread.astype(np.float32)}
    shift, scale = torch.from_numpy(scaling["centre"]), torch.from_numpy(scaling["spread"])

    layers: OrderedDict[str, nn.Module] = OrderedDict()
    if recipe.hidden:
        layers.update(hidden=nn.Linear(width, recipe.hidden), relu=nn.ReLU(), drop=nn.Dropout(recipe.dropout))
    layers.update(output=nn.Linear(recipe.hidden or width, classes))
    head = nn.Sequential(layers)
    optimiser = torch.optim.AdamW(
        head.parameters(), recipe.rate, weight_decay=recipe.weight_decay, fused=True
    )
    steps = recipe.epochs * -(-len(rows) // recipe.batch)
    schedule = (
        torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, steps) if recipe.one_cycle else None
    )

    wanted = torch.from_numpy(targets.astype(np.float32))
    for epoch in range(recipe.epochs):
        inputs = torch.from_numpy(features[epoch % len(features)])
        for batch in torch.from_numpy(rows)[torch.randperm(len(rows))].split(recipe.batch):
            loss = nn.functional.cross_entropy(head((inputs[batch] - shift) / scale), wanted[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            if schedule:
                schedule.step()
        # Rounded as it will be stored, so that calibration sees the head that users run.
        learned = {name: tensor.half().float().numpy() for name, tensor in head.state_dict().items()}
        yield scaling | learned


def save_weights(path: Path, tensors: Tensors) -> None:
    """Large tensors go in half precision."""
    stored = {
        name: np.ascontiguousarray(tensor, np.float16 if np.size(tensor) > 4096 else np.float32)
        for name, tensor in tensors.items()
    }
    with replacing(path) as draft:
        save_file(stored, draft)
