"""The study's ResNets, frozen or fine-tuned, with a linear layer, on the middle of the photo."""

from functools import partial
from pathlib import Path

import numpy as np

from fresh.models.base import Piece
from fresh.models.catalogue import Card
from fresh.models.finder import Survey
from fresh.models.head import run_head
from fresh.models.margins import calibrated, to_log_odds, to_margins
from fresh.models.meat import MeatModel, outcome
from fresh.models.runtime import Encoder
from fresh.models.whole import painting_game
from fresh.photos.intake import Photo
from fresh.photos.pixels import Box, resize

SIDE = 224
CROP_SHARE = SIDE / 256


class ResNetModel(MeatModel):
    def grade(self, photo: Photo, found: Survey) -> list[Piece]:
        view, shape = self.view(photo.pixels), found.meat.shape
        status, doubt = outcome(found, self.familiarity.scene_doubt(found))
        game = partial(painting_game, view, self.log_odds, shape, centre_box(shape))
        return [Piece(found.meat, self.log_odds(view[None])[0], status, doubt, game)]

    def view(self, pixels: np.ndarray) -> np.ndarray:
        return centre_view(pixels)

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        encoder = resnet_encoder(self.card, self.path if self.card.family == "resnet-ft" else None)
        logits = run_head(self.weights, self.runtime(encoder)(views))
        return to_log_odds(calibrated(to_margins(logits), self.weights["calibration"]))


def resnet_encoder(card: Card, trained: Path | None = None) -> Encoder:
    return Encoder(card.backbone, SIDE, "plain", trained=trained)


def centre_view(pixels: np.ndarray) -> np.ndarray:
    """The study's preprocessing: the shorter side to 256, then the central 224."""
    return resize(pixels[centre_box(pixels.shape)], SIDE, SIDE)


def centre_box(shape: tuple[int, ...]) -> Box:
    side = round(min(shape[:2]) * CROP_SHARE)
    top, left = (shape[0] - side) // 2, (shape[1] - side) // 2
    return slice(top, top + side), slice(left, left + side)
