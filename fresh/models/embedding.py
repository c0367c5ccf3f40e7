"""A picture as a transformer's embedding beside its colours, with or without some of its regions."""

from collections.abc import Callable

import cv2
import numpy as np

from fresh.explain.game import Game
from fresh.models.whole import BATCH, COMPACTNESS, placed_labels
from fresh.photos.pixels import Box, resize, resize_labels
from fresh.photos.regions import superpixels
from fresh.runtime.heads import unit
from fresh.runtime.inference import Encoder, Runtime

SIDE = 224
PATCH = 14
GRID = SIDE // PATCH
REGIONS, MASKS = 49, 512
HUES, SATURATIONS, VALUES = 18, 4, 2
COLOURS = HUES * SATURATIONS * VALUES
SHORTLIST_BACKBONE = "vit_base_patch14_dinov2.lvd142m"  # No action rests on it, so it can run in int8.


def token_encoder(backbone: str) -> Encoder:
    return Encoder(backbone, SIDE, "kept", int8=backbone == SHORTLIST_BACKBONE)


def colour_bins(view: np.ndarray, grid: int) -> np.ndarray:
    """(grid², pixels in a patch): which of the COLOURS each pixel has."""
    hue, saturation, value = cv2.split(cv2.cvtColor(view, cv2.COLOR_RGB2HSV_FULL).astype(np.int32))
    bins = (hue * HUES // 256 * SATURATIONS + saturation * SATURATIONS // 256) * VALUES + value // 128
    return bins.reshape(grid, len(view) // grid, grid, -1).swapaxes(1, 2).reshape(grid**2, -1)


class Embedding:
    def __init__(self, pixels: np.ndarray, backbone: str, runtime: Runtime) -> None:
        self.view = resize(pixels, SIDE, SIDE)
        self._network = runtime(token_encoder(backbone))
        self._colours = colour_bins(self.view, GRID)
        self.features = self._of_patches(np.arange(GRID**2))
        self.scene = self.features[: (len(self.features) - COLOURS) // 2]  # The class token.

    def game(self, log_odds: Callable[[np.ndarray], np.ndarray], shape: tuple[int, ...], box: Box) -> Game:
        """Hides a region by dropping its patches, which removes their colour and their share of the work."""
        regions = resize_labels(superpixels(self.view, REGIONS, compactness=COMPACTNESS), (GRID, GRID))
        labels = np.unique(regions, return_inverse=True)[1].reshape(GRID, GRID)

        def play(masks: np.ndarray) -> np.ndarray:
            return log_odds(np.stack([self._of_patches(np.flatnonzero(mask[labels])) for mask in masks]))

        return Game(placed_labels(labels, shape, box), play, budget=MASKS, batch=BATCH)

    def _of_patches(self, kept: np.ndarray) -> np.ndarray:
        """The class token, the mean patch and the colour histogram, each of length one, or else zeros."""
        if not len(kept):
            return np.zeros_like(self.features)
        tokens = self._network(self.view[None], kept[None])[0]
        colours = np.sqrt(np.bincount(self._colours[kept].ravel(), minlength=COLOURS), dtype=np.float32)
        return np.concatenate([unit(tokens[0]), unit(tokens[1:].mean(axis=0)), unit(colours)])
