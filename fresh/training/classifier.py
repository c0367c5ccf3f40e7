"""Trains a whole network and its head on pictures."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import nn

from fresh.runtime.encoders import TorchEncoder
from fresh.runtime.inference import Encoder
from fresh.runtime.weights import Tensors, fold_name, prefixed
from fresh.training.heads import Head, HeadRecipe, tensors_of
from fresh.training.loop import Curves, on_device, train

Pictures = Callable[[np.ndarray, bool], torch.Tensor]  # Rows, and whether to augment, to a uint8 batch.


class Classifier(nn.Module):
    def __init__(self, spec: Encoder, recipe: HeadRecipe, classes: int, frozen_layers: int) -> None:
        super().__init__()
        self.encoder = TorchEncoder(spec)
        for layer in list(self.encoder.backbone.children())[:frozen_layers]:
            layer.requires_grad_(False)
        blank = torch.zeros(2, spec.height or spec.side, spec.side, spec.channels)
        self.head = Head(recipe, self.encoder(blank).detach().numpy(), classes)
        self.to(memory_format=torch.channels_last)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        return self.head(self.encoder(pictures))

    def tensors(self, held_out_fold: int | None = None) -> Tensors:
        """As a weights file holds them. Frozen layers come from the hub."""
        backbone = self.encoder.backbone
        frozen = {name for name, weight in backbone.named_parameters() if not weight.requires_grad}
        learned = {name: tensor for name, tensor in tensors_of(backbone).items() if name not in frozen}
        head = prefixed(fold_name(held_out_fold), tensors_of(self.head))
        return prefixed(self.encoder.spec.backbone, learned) | head


def fit_classifier(
    spec: Encoder,
    recipe: HeadRecipe,
    pictures: Pictures,
    labels: np.ndarray,
    rows: tuple[np.ndarray, np.ndarray],
    checkpoint: str,
    frozen_layers: int = 0,
) -> tuple[Classifier, Curves]:
    """`rows` are those that train and those that validate."""
    training, validating = rows

    def loss(module: Classifier, batch: np.ndarray) -> torch.Tensor:
        return nn.functional.cross_entropy(module(pictures(batch, True)), on_device(labels[batch]))

    def validate(module: Classifier) -> float:
        return float(np.mean(class_scores(module, pictures, validating).argmax(1) == labels[validating]))

    build = partial(Classifier, spec, recipe, labels.max() + 1, frozen_layers)
    return train(build, recipe, training, loss, validate, checkpoint)


@torch.no_grad()
def class_scores(module: Classifier, pictures: Pictures, rows: np.ndarray) -> np.ndarray:
    batches = np.array_split(rows, -(-len(rows) // 16))
    return torch.cat([module(pictures(batch, False)) for batch in batches]).float().cpu().numpy()
