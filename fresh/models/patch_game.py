"""The game of a model on SigLIP 2: a region is hidden by leaving its patches out of the pooling."""

from collections.abc import Callable, Sequence

import numpy as np

from fresh.explain.game import Game
from fresh.photos.pieces import map_shape
from fresh.photos.pixels import Box, resize, resize_labels
from fresh.photos.regions import superpixels
from fresh.runtime.siglip import ENCODER, GRID, Patches

REGIONS, MASKS, BATCH = 36, 512, 32
ITEM_REGIONS = 12
COMPACTNESS = 10
BLANK = 3  # A patch whose pixel values spread less than this shows nothing.
MAJORITY = 3  # A patch that lies in several regions counts towards each by this power of its share.
View = tuple[Patches, Box]  # A picture, and the box that it shows of the photo's map.


def patch_game(
    pixels: np.ndarray,
    views: Sequence[View],
    score: Callable[..., np.ndarray],
    item: np.ndarray | None = None,
) -> Game:
    """`score` takes each view's (n, patches) weights to log-odds. The first view is the whole photo.

    With the mask of an `item`, only that is cut into regions.
    """
    height, width = map_shape(pixels)
    picture, labels = resize(pixels, width, height), np.zeros((height, width), int)
    for _, box in views:  # A closer view brings finer regions.
        seen = resize(picture[box], ENCODER.side, ENCODER.side)
        regions = superpixels(seen, REGIONS // len(views), compactness=COMPACTNESS)
        labels[box] = labels.max() + 1 + resize_labels(regions, labels[box].shape)
    labels = np.unique(labels, return_inverse=True)[1].reshape(labels.shape)
    if item is not None and not item.all():
        labels = superpixels(picture, ITEM_REGIONS, item, COMPACTNESS)
    shares = [_shares(labels[box], int(labels.max()) + 1, picture[box]) for _, box in views]
    return Game(labels, lambda masks: score(*(masks @ each for each in shares)), budget=MASKS, batch=BATCH)


def _shares(labels: np.ndarray, count: int, picture: np.ndarray) -> np.ndarray:
    """(regions, patches), each column summing to one."""
    covered = np.stack(
        [resize((labels == each).astype(np.float32), GRID, GRID).ravel() for each in range(count)]
    )
    weights = covered**MAJORITY + 1e-12  # A patch outside every region is shared among all.
    # The network uses blank patches to sum up the others, so what those say is shared among all regions.
    blank = resize(picture, ENCODER.side, ENCODER.side).reshape(GRID, -1, GRID, ENCODER.side // GRID, 3)
    weights[:, blank.std(axis=(1, 3)).max(axis=2).ravel() < BLANK] = covered.sum(axis=1, keepdims=True)
    return weights / weights.sum(axis=0)
