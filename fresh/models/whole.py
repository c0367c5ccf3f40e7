"""What the networks that read one fixed-size view of the photo share."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

import cv2
import numpy as np

from fresh.explain.game import HIDDEN_COLOUR, Game
from fresh.photos.pixels import Box, resize_labels
from fresh.photos.regions import superpixels

REGIONS = 16
MASKS = 208
COMPACTNESS = 60  # Regions of even size and plain shape, which still follow a strong edge.
BATCH = 4  # Small enough for the processor's cache, and to stop at once when the user leaves.


@runtime_checkable
class ViewModel(Protocol):
    def view(self, pixels: np.ndarray) -> np.ndarray:
        """The picture that the network reads."""

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        """(n, height, width, 3) to (n, classes)."""


def painting_game(
    view: np.ndarray,
    log_odds: Callable[[np.ndarray], np.ndarray],
    shape: tuple[int, ...],
    box: Box,
    regions: int = REGIONS,
    masks: int = MASKS,
) -> Game:
    """Hides a region by painting it out. The view shows `box` of a map of the photo with that `shape`."""
    labels, grey = superpixels(view, regions, compactness=COMPACTNESS), np.full_like(view, HIDDEN_COLOUR)

    def play(batch: np.ndarray) -> np.ndarray:
        shown = batch.astype(np.uint8).take(labels, axis=1)
        return log_odds(np.stack([cv2.copyTo(view, each, grey.copy()) for each in shown]))

    return Game(placed_labels(labels, shape, box), play, budget=masks, batch=BATCH)


def placed_labels(labels: np.ndarray, shape: tuple[int, ...], box: Box) -> np.ndarray:
    """A map of the whole photo, with the labels in `box` and −1 around it."""
    in_photo = np.full(shape, -1)
    in_photo[box] = resize_labels(labels, in_photo[box].shape)
    return in_photo
