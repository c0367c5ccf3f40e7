"""The study's ResNets, frozen or fine-tuned, with a linear layer, on the middle of the photo."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from fresh.cards import Card
from fresh.explain.game import Game
from fresh.finders.base import Detections
from fresh.models.base import Model, Piece
from fresh.models.logits import binary_logits, calibrated, to_log_odds
from fresh.models.whole import painting_game
from fresh.photos.intake import Photo
from fresh.photos.pixels import Box, resize
from fresh.runtime.heads import run_head
from fresh.runtime.inference import Encoder

SIDE = 224
CROP_SHARE = SIDE / 256


class ResNetModel(Model):
    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        view = self.view(photo.pixels)
        features = self.runtime(self.encoder)(view[None])
        status, doubt = self.status(found, found.scene_doubt)
        game = partial(self._game, view, features, found.food_mask.shape)
        return [Piece(found.food_mask, self._from_features(features)[0], status, doubt, game)]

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

        return painting_game(view, log_odds, shape, centre_box(shape), **self.card.recipe.explanation)

    def _from_features(self, features: np.ndarray) -> np.ndarray:
        logits = run_head(self.weights, features)
        return to_log_odds(calibrated(binary_logits(logits), self.weights["calibration"]))


def resnet_encoder(card: Card, trained: Path | None = None) -> Encoder:
    return Encoder(card.backbone, SIDE, "plain", trained=trained)


def centre_view(pixels: np.ndarray) -> np.ndarray:
    """The study's preprocessing: the shorter side to 256, then the central 224."""
    return resize(pixels[centre_box(pixels.shape)], SIDE, SIDE)


def centre_box(shape: tuple[int, ...]) -> Box:
    side = round(min(shape[:2]) * CROP_SHARE)
    top, left = (shape[0] - side) // 2, (shape[1] - side) // 2
    return slice(top, top + side), slice(left, left + side)
