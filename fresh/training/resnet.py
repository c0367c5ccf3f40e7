"""The study's recipes for its ResNets: a linear layer on a frozen one, or every layer trained."""

from threading import Lock

import numpy as np
import torch
from PIL import Image
from torchvision.transforms import v2

from fresh.cards import Card
from fresh.models.logits import binary_logits
from fresh.models.resnet import SIDE, centre_view, resnet_encoder
from fresh.photos.intake import open_photo
from fresh.runtime.heads import run_head
from fresh.runtime.inference import fast
from fresh.runtime.weights import Tensors
from fresh.training.calibration import Fit, cross_fit
from fresh.training.checkpoints import resumable_map, step_name
from fresh.training.classifier import fit_classifier
from fresh.training.heads import HeadRecipe, fit_head, tensors_of
from fresh.training.lone_fold import lone_fold_fit
from fresh.training.loop import on_device
from fresh.training.meat_rows import meat_rows

STUDY_AUGMENTATION = v2.Compose(
    [
        v2.RandomResizedCrop(SIDE),
        v2.RandomHorizontalFlip(),
        v2.ColorJitter(0.4, 0.4, 0.4, 0.1),
        v2.RandomRotation(20),
    ]
)
_torch_generator = Lock()  # torchvision draws from the global one.


def study_view(pixels: np.ndarray) -> np.ndarray:
    return np.asarray(STUDY_AUGMENTATION(Image.fromarray(pixels)))


def train_frozen(card: Card) -> Fit:
    recipe, meat = HeadRecipe(**card.recipe.settings), meat_rows()
    network = fast(resnet_encoder(card))

    def encode(row: int) -> np.ndarray:
        pixels = open_photo(meat.photos[row].path).pixels
        with _torch_generator:
            torch.manual_seed(row)
            augmented = [study_view(pixels) for _ in range(recipe.epochs)]
        return network(np.stack([centre_view(pixels), *augmented]))

    step = step_name(card.name, recipe.epochs, resnet_encoder(card))
    plain, *by_epoch = np.stack(resumable_map(step, encode, range(len(meat.photos))), axis=1)

    def fit(left_out: tuple[int, ...]) -> Fit:
        training, validating = meat.split(left_out)
        targets = np.eye(len(card.classes))[meat.grades]
        head, curves = fit_head(
            recipe, by_epoch, targets, training, (plain[validating], meat.grades[validating])
        )
        return tensors_of(head), curves

    def logits(head: Tensors, rows: np.ndarray) -> np.ndarray:
        return binary_logits(run_head(head, plain[rows]))

    return cross_fit(fit, logits, meat.grades, meat.folds)


def train_every_layer(card: Card) -> Fit:
    recipe, meat = HeadRecipe(**card.recipe.settings), meat_rows()

    def pictures(rows: np.ndarray, augmented: bool) -> torch.Tensor:
        view = study_view if augmented else centre_view
        return on_device(np.stack([view(open_photo(meat.photos[row].path).pixels) for row in rows]))

    def fit(left_out: tuple[int, ...]) -> Fit:
        checkpoint = step_name(card.name, recipe, left_out)
        network, curves = fit_classifier(
            resnet_encoder(card), recipe, pictures, meat.grades, meat.split(left_out), checkpoint
        )
        return network.tensors(next(iter(left_out), None)), curves

    return lone_fold_fit(card, fit)
