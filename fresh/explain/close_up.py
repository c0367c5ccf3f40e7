"""Zooming in on what a model looked at, so that one fruit in a crate is more than a speck."""

from dataclasses import replace

import numpy as np

from fresh.explain.engine import Evidence

MARGIN = 0.25  # Of the item's longer side, all around it.
LEAST_SIDE = 0.25  # Of the photo's longer side. A closer look would be a blur.
LARGEST_SHARE = 0.5  # Of its area. Zooming in less than that gains too little.


def close_up(pixels: np.ndarray, evidence: Evidence) -> tuple[np.ndarray, Evidence]:
    """The same part of the photo and of the segments. No region is cut, and no value changes."""
    seen, size = np.argwhere(evidence.segments < evidence.players), np.array(evidence.segments.shape)
    first, last = seen.min(axis=0), seen.max(axis=0) + 1
    wanted = max((1 + 2 * MARGIN) * (last - first).max(), LEAST_SIDE * size.max())
    side = np.minimum(size, round(wanted))
    if side.prod() > LARGEST_SHARE * size.prod():
        return pixels, evidence
    start = ((first + last - side) // 2).clip(0, size - side)

    def cut(picture: np.ndarray) -> np.ndarray:
        edges = np.round(np.array([start, start + side]) * picture.shape[:2] / size).astype(int)
        (top, left), (bottom, right) = edges
        return np.ascontiguousarray(picture[top:bottom, left:right])

    return cut(pixels), replace(evidence, segments=cut(evidence.segments))
