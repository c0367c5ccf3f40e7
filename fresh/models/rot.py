"""The study's second family: a UNet marks rot, and a DenseNet grades the photo with that mask."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import expit

from fresh.models.base import Piece
from fresh.models.catalogue import Card
from fresh.models.finder import Survey
from fresh.models.head import run_head
from fresh.models.margins import calibrated, to_log_odds, to_margins
from fresh.models.meat import MeatModel, outcome
from fresh.models.runtime import Encoder
from fresh.models.whole import painting_game
from fresh.photos.intake import Photo
from fresh.photos.pixels import EVERYTHING, resize

SIDE = 128


class RotModel(MeatModel):
    def grade(self, photo: Photo, found: Survey) -> list[Piece]:
        view, shape = self.view(photo.pixels), found.meat.shape
        status, doubt = outcome(found, self.familiarity.scene_doubt(found))
        game = partial(painting_game, view, self.log_odds, shape, EVERYTHING)
        rot = found.meat & (resize(self._rot(view[None])[0], *shape[::-1]) > 0.5)
        return [Piece(found.meat, self.log_odds(view[None])[0], status, doubt, game, rot)]

    def view(self, pixels: np.ndarray) -> np.ndarray:
        return resize(pixels, SIDE, SIDE)

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        marked = np.concatenate([views, 255 * self._rot(views)[..., None]], axis=-1).astype(np.uint8)
        logits = run_head(self.weights, self.runtime(grader_encoder(self.card, self.path))(marked))
        return to_log_odds(calibrated(to_margins(logits), self.weights["calibration"]))

    def _rot(self, views: np.ndarray) -> np.ndarray:
        return expit(self.runtime(unet_encoder(self.path))(views))


def unet_encoder(trained: Path | None = None) -> Encoder:
    return Encoder("slim-unet", SIDE, "plain", trained=trained)


def grader_encoder(card: Card, trained: Path | None = None) -> Encoder:
    return Encoder(card.backbone, SIDE, "plain", channels=4, trained=trained)
