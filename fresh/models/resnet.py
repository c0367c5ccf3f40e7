"""The study's feature-extraction family: a frozen ResNet and a linear layer, on the middle of the photo."""

from functools import partial

import numpy as np

from fresh.explain.game import HIDDEN_COLOUR, Game
from fresh.models.base import Model, Piece, outcome
from fresh.models.catalogue import Card
from fresh.models.finder import Survey
from fresh.models.head import run_head
from fresh.models.margins import calibrated, to_log_odds, to_margins
from fresh.models.runtime import Encoder
from fresh.photos.intake import Photo
from fresh.photos.pixels import resize, resize_labels
from fresh.photos.regions import superpixels

SIDE = 224
CROP_SHARE = SIDE / 256
REGIONS = 12
MASKS = 208
BATCH = 4  # Small enough for the processor's cache, and to stop at once when the user leaves.


class ResNetModel(Model):
    def grade(self, photo: Photo, found: Survey) -> list[Piece]:
        view = centre_view(photo.pixels)
        status, doubt = outcome(found, self.familiarity.scene_doubt(found))
        game = partial(self._game, view, found.meat.shape)
        return [Piece(found.meat, self.log_odds(view[None])[0], status, doubt, game)]

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        """(n, SIDE, SIDE, 3) to (n, classes)."""
        logits = run_head(self.weights, self.runtime(resnet_encoder(self.card))(views))
        return to_log_odds(calibrated(to_margins(logits), self.weights["calibration"]))

    def _game(self, view: np.ndarray, shape: tuple[int, ...]) -> Game:
        labels = superpixels(view, REGIONS)
        in_photo = np.full(shape, -1)
        in_photo[centre_box(shape)] = resize_labels(labels, in_photo[centre_box(shape)].shape)

        def play(masks: np.ndarray) -> np.ndarray:
            return self.log_odds(np.where(masks[:, labels, None], view, HIDDEN_COLOUR))

        return Game(in_photo, play, budget=MASKS, batch=BATCH)


def resnet_encoder(card: Card) -> Encoder:
    return Encoder(card.backbone, SIDE, "pooled")


def centre_view(pixels: np.ndarray) -> np.ndarray:
    """The study's preprocessing: the shorter side to 256, then the central 224."""
    return resize(pixels[centre_box(pixels.shape)], SIDE, SIDE)


def centre_box(shape: tuple[int, ...]) -> tuple[slice, slice]:
    side = round(min(shape[:2]) * CROP_SHARE)
    top, left = (shape[0] - side) // 2, (shape[1] - side) // 2
    return slice(top, top + side), slice(left, left + side)
