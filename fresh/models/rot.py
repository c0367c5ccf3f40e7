"""The study's second family: a UNet marks rot, and a DenseNet grades the photo with that mask."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import expit

from fresh.cards import Card
from fresh.finders.base import Detections
from fresh.models.base import Model, Piece
from fresh.models.logits import binary_logits, calibrated, to_log_odds
from fresh.models.whole import painting_game
from fresh.photos.intake import Photo
from fresh.photos.pixels import EVERYTHING, resize
from fresh.runtime.heads import run_head
from fresh.runtime.inference import Encoder

SIDE = 128


class RotModel(Model):
    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        view, shape = self.view(photo.pixels), found.food_mask.shape
        status, doubt = self.status(found, found.scene_doubt)
        game = partial(painting_game, view, self.log_odds, shape, EVERYTHING)
        rot = found.food_mask & (resize(self._rot(view[None])[0], *shape[::-1]) > 0.5)
        return [Piece(found.food_mask, self.log_odds(view[None])[0], status, doubt, game, rot)]

    def view(self, pixels: np.ndarray) -> np.ndarray:
        return resize(pixels, SIDE, SIDE)

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        marked = np.concatenate([views, 255 * self._rot(views)[..., None]], axis=-1).astype(np.uint8)
        logits = run_head(self.weights, self.runtime(grader_encoder(self.card, self.path))(marked))
        return to_log_odds(calibrated(binary_logits(logits), self.weights["calibration"]))

    def _rot(self, views: np.ndarray) -> np.ndarray:
        return expit(self.runtime(unet_encoder(self.path))(views))


def unet_encoder(trained: Path | None = None) -> Encoder:
    return Encoder("slim-unet", SIDE, "plain", trained=trained)


def grader_encoder(card: Card, trained: Path | None = None) -> Encoder:
    return Encoder(card.backbone, SIDE, "plain", channels=4, trained=trained)
