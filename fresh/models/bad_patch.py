"""The part of a piece of meat that looks worse than the rest."""

import numpy as np
from scipy import ndimage

from fresh.models.whole import placed_labels
from fresh.photos.pieces import CloseUp

LARGEST_SHARE = 0.5  # With more, it is the piece that is bad.


def worst_part(piece: CloseUp, labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """On the photo's map: the worst region, and the bad ones that are joined to it."""
    placed = placed_labels(labels, piece.outline.shape, piece.box)
    parts, _ = ndimage.label(_bad_regions(placed, scores))
    return (parts == np.bincount(parts[placed == scores.argmax()], minlength=1).argmax()) & piece.outline


def bad_patch(piece: CloseUp, labels: np.ndarray, scores: np.ndarray) -> np.ndarray | None:
    """The bad regions, where most of the piece looks sound. `scores` are log-odds of spoiled."""
    patch = _bad_regions(placed_labels(labels, piece.outline.shape, piece.box), scores) & piece.outline
    is_patch = np.median(scores) < 0 and 0 < patch.sum() < LARGEST_SHARE * piece.outline.sum()
    return patch if is_patch else None


def _bad_regions(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Those that score more like the worst than like the median."""
    return np.isin(labels, np.flatnonzero(scores >= (scores.max() + np.median(scores)) / 2))
