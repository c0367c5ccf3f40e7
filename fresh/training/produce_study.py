"""The produce study's recipes: a small CNN, and VGG16 with its last block trained."""

import numpy as np
import torch
from torchvision.transforms import v2

from fresh.cards import Card
from fresh.models.produce import study_encoder, study_view
from fresh.models.shortlists import calibrate_shortlist
from fresh.runtime.weights import fold_name, prefixed
from fresh.training.calibration import Fit
from fresh.training.checkpoints import step_name
from fresh.training.classifier import Classifier, class_scores, fit_classifier
from fresh.training.heads import HeadRecipe
from fresh.training.loop import Curves, on_device
from fresh.training.produce_finder import labels_of, pictures_of

AUGMENTATION = v2.Compose([v2.RandomAffine(0, scale=(0.8, 1.2), shear=11), v2.RandomHorizontalFlip()])


def train(card: Card) -> Fit:
    network, curves = fit(card)
    views = np.stack([study_view(picture) for picture in pictures_of("val", card.recipe.filter)])
    shortlist = calibrate_shortlist(scores(network, views), labels_of(card, "val"))
    return network.tensors() | prefixed(fold_name(None), shortlist), curves


def fit(card: Card) -> tuple[Classifier, Curves]:
    training, validating = (pictures_of(split, card.recipe.filter) for split in ("train", "val"))
    views = on_device(np.stack([study_view(picture) for picture in training + validating]))

    def pictures(rows: np.ndarray, changed: bool) -> torch.Tensor:
        return torch.stack(list(map(augmented, views[rows]))) if changed else views[rows]

    return fit_classifier(
        study_encoder(card),
        HeadRecipe(**card.recipe.settings),
        pictures,
        np.concatenate([labels_of(card, "train"), labels_of(card, "val")]),
        (np.arange(len(training)), np.arange(len(training), len(views))),
        step_name(card.name, card.recipe.settings, card.recipe.filter),
        card.recipe.frozen_layers,
    )


def augmented(view: torch.Tensor) -> torch.Tensor:
    return AUGMENTATION(view.permute(2, 0, 1)).permute(1, 2, 0)


def scores(network: Classifier, views: np.ndarray) -> np.ndarray:
    return class_scores(network, lambda rows, _: on_device(views[rows]), np.arange(len(views)))
