"""Whether a picture has print in it, found without a network, so that bare food never waits for OCR."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy.spatial import KDTree

from fresh.photos.pixels import resize

LEAST_SIDE, NEIGHBOURS = 200, 20
STROKE = np.ones((11, 11), np.uint8)  # Wider strokes are found in a smaller copy.
NEAR, EVEN, LEAST_INK = np.ones((7, 7), np.uint8), 2, 60
DOT_GAP = np.ones((3, 3), np.uint8)
# A contrast, and how many marks of it make a row. Light marks need more of both, because wet food glints.
DARK, LIGHT = ((45, 6), (70, 5), (110, 4)), ((80, 6),)
# On light paper a shorter row will do: a contrast, a row, and the ground's bumps over the contrast.
PAPER, ON_PAPER = 150, ((45, 4, 0.04), (70, 3, 0.01))


def find_lettering(grey: np.ndarray) -> np.ndarray:
    """(n, 2) pixels: the centres of marks that stand in a row of their like, as letters do."""
    found = []
    for scale, copy in _copies(grey):
        # The last runs the dots of dot-matrix print together.
        for picture, rows in ((copy, DARK), (~copy, LIGHT), (cv2.erode(copy, DOT_GAP), DARK)):
            found.append(scale * _in_rows(picture, rows))
    return np.concatenate(found)


def _copies(grey: np.ndarray) -> Iterator[tuple[float, np.ndarray]]:
    scale = 1.0
    yield scale, grey
    while max(grey.shape) >= 2 * LEAST_SIDE:
        grey, scale = resize(grey, grey.shape[1] * 3 // 5, grey.shape[0] * 3 // 5), scale * 5 / 3
        yield scale, grey


def _in_rows(grey: np.ndarray, rows: tuple[tuple[int, int], ...]) -> np.ndarray:
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, STROKE)
    ink = ground - grey
    darkest = cv2.dilate(ink, STROKE)
    half = cv2.convertScaleAbs(darkest, alpha=0.55)
    # Print stands on an even ground, which the glints and folds of food do not.
    uneven = cv2.subtract(cv2.dilate(ground, NEAR), ground)
    marks = np.flatnonzero((darkest > rows[0][0]) & (ink > half) & (uneven < half // EVEN))
    if len(marks) < LEAST_INK:
        return np.zeros((0, 2))
    stats, parts = _components(marks, grey.shape)
    sizes, areas = stats[:, 2:4].max(axis=1), stats[:, 4]
    kept = (sizes >= 6) & (sizes <= 48) & (areas >= 1.8 * sizes)
    if kept.sum() < ON_PAPER[-1][1]:
        return np.zeros((0, 2))
    depths, grounds, bumps = (
        np.bincount(parts, each.ravel()[marks], len(stats))[kept] / areas[kept]
        for each in (darkest, ground, uneven)
    )
    centres, sizes = (stats[:, :2] + stats[:, 2:4] / 2)[kept], sizes[kept]
    _, near = KDTree(centres).query(centres, min(NEIGHBOURS, len(centres)))
    offsets = ((centres[near] - centres[:, None]) @ [1, 1j] / sizes[:, None]).astype(np.complex64)
    # Letters are of one size and one ink, on one ground.
    alike = (np.abs(np.log(sizes[near] / sizes[:, None])) < 0.3) & (np.abs(offsets) < 5)
    alike &= (np.abs(depths[near] / depths[:, None] - 1) < 0.2) & (
        np.abs(grounds[near] - grounds[:, None]) < 12
    )
    # Each neighbour in turn gives the row's direction.
    aside = (offsets[:, None] * np.exp(-1j * np.angle(offsets))[:, :, None]).imag
    longest = ((np.abs(aside) < 0.13) & alike[:, None]).sum(axis=2).max(axis=1)
    passed = [(depths > contrast) & (longest >= row) for contrast, row in rows]
    for contrast, row, flat in ON_PAPER if rows is DARK else ():
        passed.append((depths > contrast) & (longest >= row) & (bumps < flat * depths) & (grounds > PAPER))
    return centres[np.any(passed, axis=0)]


def _components(marks: np.ndarray, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Each part's box and area, and each mark's part. OpenCV's own statistics visit every pixel."""
    picture = np.zeros(shape, np.uint8)
    picture.ravel()[marks] = 1
    count, labels = cv2.connectedComponents(picture)
    parts = labels.ravel()[marks] - 1
    order = np.argsort(parts, kind="stable")
    starts = np.searchsorted(parts[order], np.arange(count - 1))
    places = np.column_stack(np.divmod(marks[order], shape[1])[::-1])
    first, last = np.minimum.reduceat(places, starts), np.maximum.reduceat(places, starts)
    return np.column_stack([first, last - first + 1, np.bincount(parts)]), parts
