"""The study's ResNets, frozen or fine-tuned, with a linear layer, on the middle of the photo."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from fresh.explain.game import Game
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
        view = self.view(photo.pixels)
        features = self.runtime(self.encoder)(view[None])
        status, doubt = outcome(found, self.familiarity.scene_doubt(found))
        game = partial(self._game, view, features, found.meat.shape)
        return [Piece(found.meat, self._from_features(features)[0], status, doubt, game)]

    @property
    def encoder(self) -> Encoder:
        return resnet_encoder(self.card, self.path if self.card.family == "resnet-ft" else None)

    def view(self, pixels: np.ndarray) -> np.ndarray:
        return centre_view(pixels)

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        return self._from_features(self.runtime(self.encoder)(views))

    def _game(self, view: np.ndarray, features: np.ndarray, shape: tuple[int, ...]) -> Game:
        """In int8, less its error on the whole view, so that hiding nothing gives the very answer."""
        network = self.runtime(replace(self.encoder, int8=True))
        error = network(view[None]) - features

        def log_odds(views: np.ndarray) -> np.ndarray:
            return self._from_features(network(views) - error)

        return painting_game(view, log_odds, shape, centre_box(shape), **self.card.recipe["explanation"])

    def _from_features(self, features: np.ndarray) -> np.ndarray:
        logits = run_head(self.weights, features)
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
