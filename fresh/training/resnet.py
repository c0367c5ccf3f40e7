"""The study's recipe for feature extraction: a linear layer on a frozen ResNet."""

from threading import Lock

import numpy as np
import torch
from PIL import Image
from torchvision.transforms import v2

from fresh.data.sets import local_photos
from fresh.models.catalogue import Card
from fresh.models.head import Tensors, run_head
from fresh.models.margins import to_margins
from fresh.models.resnet import SIDE, centre_view, resnet_encoder
from fresh.models.runtime import fast
from fresh.photos.intake import open_photo
from fresh.training.calibration import cross_fit
from fresh.training.checkpoints import resumable_map
from fresh.training.heads import HeadRecipe, fit_epochs

VALIDATION_SHARE = 0.2
STUDY_AUGMENTATION = v2.Compose(
    [
        v2.RandomResizedCrop(SIDE),
        v2.RandomHorizontalFlip(),
        v2.ColorJitter(0.4, 0.4, 0.4, 0.1),
        v2.RandomRotation(20),
    ]
)
_torch_generator = Lock()  # torchvision draws from the global one.


def train(card: Card) -> Tensors:
    recipe = HeadRecipe(**card.recipe["head"])
    photos = local_photos("meat", "train")
    network = fast(resnet_encoder(card))

    def encode(number: int) -> np.ndarray:
        pixels = open_photo(photos[number].path).pixels
        with _torch_generator:
            torch.manual_seed(number)
            augmented = [
                np.asarray(STUDY_AUGMENTATION(Image.fromarray(pixels))) for _ in range(recipe.epochs)
            ]
        return network(np.stack([centre_view(pixels), *augmented]))

    plain, *by_epoch = np.stack(resumable_map(card.name, encode, range(len(photos))), axis=1)
    grades = np.array([card.classes.index(entry.label) for entry in photos])
    folds = np.array([entry.fold for entry in photos])
    validates = np.random.default_rng(0).permutation(len(photos)) < VALIDATION_SHARE * len(photos)

    def fit(left_out: tuple[int, ...]) -> Tensors:
        usable = ~np.isin(folds, left_out)
        check = usable & validates
        epochs = fit_epochs(
            recipe, by_epoch, np.eye(len(card.classes))[grades], np.flatnonzero(usable & ~check)
        )
        return max(epochs, key=lambda head: np.mean(run_head(head, plain[check]).argmax(1) == grades[check]))

    return cross_fit(fit, lambda head, rows: to_margins(run_head(head, plain[rows])), grades, folds)
