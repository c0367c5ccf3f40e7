"""The models whose explanations are measured, each as one picture and a function of such pictures."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.common import test_photos
from benchmarks.stock import Classifier
from fresh.cards import Card, shipped_cards
from fresh.catalogue.cards import card
from fresh.catalogue.loading import load_model
from fresh.checking import decide
from fresh.data.sets import Entry
from fresh.models.embedding import SIDE
from fresh.models.resnet import ResNetModel, centre_box
from fresh.photos.intake import read_photo
from fresh.photos.pixels import EVERYTHING, Box, resize, to_png
from fresh.runtime.inference import Encoder, Network, Runtime, fast
from fresh.verdicts import Check

PHOTOS = 10


def whole_photo_cards() -> list[Card]:
    """Those that take 224 pixels."""
    return [each for each in shipped_cards() if each.family in ("resnet-fe", "resnet-ft")]


def chosen(arguments: list[str], usual: list[Card]) -> Iterator[tuple[Card, list[Entry]]]:
    """From a command's `[PHOTOS] [MODEL...]`."""
    count, *names = arguments or [str(PHOTOS)]
    for model in map(card, names) if names else usual:
        yield model, test_photos(int(count), model.about.photo_set)


def view_of(result: Check) -> tuple[np.ndarray, Box]:
    """What the model reads, and where that lies in a map of the photo."""
    food = result.prediction.food_mask
    if result.card not in whole_photo_cards():
        return result.photo.pixels, EVERYTHING
    box = centre_box(food.shape)
    return resize(resize(result.photo.pixels, *food.shape[::-1])[box], SIDE, SIDE), box


def network(subject: Card, runtime: Runtime) -> Classifier:
    """From views to log-odds. For the meat model that is the whole path from a photo, finder and all."""
    model = load_model(subject.name, runtime=runtime)
    if isinstance(model, ResNetModel):
        return lambda views: model.log_odds(views.astype(np.uint8))

    def one(view: np.ndarray) -> np.ndarray:
        photo = read_photo(to_png(view))
        return decide(photo, subject, model.predict(photo)).worst.piece.log_odds

    return lambda views: np.array([one(view) for view in views.astype(np.uint8)])


def in_int8(encoder: Encoder) -> Network:
    return fast(replace(encoder, int8=True))
