"""The geometry of masks."""

import math

import cv2
import numpy as np
from scipy import ndimage
from skimage.segmentation import watershed

NECK = 0.8  # Two things touch where their join is narrower than this share of the smaller one.
KNOB = 0.5  # The largest, as a share of the width of what it is on.
LONG, MOST_SECTIONS = 1.8, 5  # A long shape is this many times its width.


def hull(mask: np.ndarray) -> np.ndarray:
    corners = cv2.convexHull(cv2.findNonZero(mask.astype(np.uint8)))
    return cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), corners, (1,)) > 0


def solidity(mask: np.ndarray) -> float:
    """The share of its convex hull that a mask fills."""
    return np.count_nonzero(mask) / np.count_nonzero(hull(mask))


def is_round(mask: np.ndarray, least_share: float = 0.5) -> bool:
    """Whether the largest disc in it covers this share of it."""
    return bool(least_share * mask.sum() < np.pi * depths(mask).max() ** 2)


def share_box(mask: np.ndarray) -> tuple[float, ...]:
    """Left, top, right and bottom, as shares of the frame."""
    left, top, across, down = cv2.boundingRect(mask.astype(np.uint8))
    height, width = mask.shape
    edges = (left / width, top / height, (left + across) / width, (top + down) / height)
    return tuple(round(edge, 3) for edge in edges)


def polygons(mask: np.ndarray) -> list[list[list[float]]]:
    """In shares of the frame. A mask of everything has none."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    lines = (cv2.approxPolyDP(each, 0.8, closed=True)[:, 0] for each in contours if not mask.all())
    return [((line + 0.5) / mask.shape[::-1]).round(4).tolist() for line in lines if len(line) > 2]


def depths(mask: np.ndarray) -> np.ndarray:
    """How far each pixel of a mask is from its edge, or from the frame's."""
    return cv2.distanceTransform(np.pad(mask.astype(np.uint8), 1), cv2.DIST_L2, 5)[1:-1, 1:-1].copy()


def distances(mask: np.ndarray) -> np.ndarray:
    """How far each pixel is from a mask."""
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 5)


def body(mask: np.ndarray) -> np.ndarray:
    """A mask without what sticks out of it."""
    depth = depths(mask)
    reach = KNOB * float(depth.max())
    return mask & (distances(depth >= reach) <= reach + 1)


def cut_at_necks(mask: np.ndarray, smallest_radius: float) -> list[np.ndarray]:
    """The separate or just touching parts of a mask."""
    depth = depths(mask)
    markers, count, level = np.zeros(mask.shape, np.int32), 0, float(depth.max())
    # A peak is a part of its own if no higher one can be reached without going below its neck.
    while level >= smallest_radius:
        _, parts = cv2.connectedComponents((depth >= NECK * level).astype(np.uint8))
        for part in np.setdiff1d(parts[depth >= level], parts[markers > 0]):
            count += 1
            markers[(parts == part) & (depth >= level)] = count
        level *= 0.9
    things = watershed(-depth, markers, mask=mask)
    return [things == number for number in range(1, count + 1)]


def cut_off_knobs(mask: np.ndarray, smallest_radius: float) -> list[np.ndarray]:
    """A mask's body, then each round knob on it: a small piece that leans on a large one has no neck."""
    beyond = mask & ~body(mask)
    _, parts = cv2.connectedComponents(beyond.view(np.uint8), connectivity=4)
    rim, knobs = ndimage.binary_dilation(mask & ~beyond, np.ones((3, 3))), []
    for part in (
        parts == number for number in np.flatnonzero(np.bincount(parts.ravel().astype(int)) > 20)[1:]
    ):
        radius = float(depths(part).max())
        if radius >= smallest_radius and is_round(part) and np.count_nonzero(part & rim) < 3 * radius:
            knobs.append(part)
    return [mask & ~np.any(knobs, axis=0), *knobs] if knobs else [mask]


def sections(mask: np.ndarray) -> list[np.ndarray]:
    """Overlapping lengths of a long shape, each about as long as it is wide. A short shape has none."""
    _, sides, degrees = cv2.minAreaRect(cv2.findNonZero(mask.astype(np.uint8)))
    width, length = min(sides) + 1, max(sides) + 1
    if length < LONG * width:
        return []
    angle = math.radians(degrees + 90 * (sides[0] < sides[1]))
    along = np.tensordot((math.sin(angle), math.cos(angle)), np.indices(mask.shape), 1)
    along -= along[mask].min()
    span = max(width, length / (MOST_SECTIONS - 1))
    starts = np.linspace(0, length - span, min(round(length / span + 1), MOST_SECTIONS))
    parts = (mask & (along >= start) & (along < start + span) for start in starts)
    return [part for part in parts if part.any()]


def in_reading_order(masks: list[np.ndarray]) -> list[np.ndarray]:
    """Row by row, and from left to right."""
    boxes = [cv2.boundingRect(mask.view(np.uint8)) for mask in masks]
    rows, row_ends = {}, -1.0
    for at in sorted(range(len(masks)), key=lambda at: boxes[at][1] + boxes[at][3] / 2):
        _, top, _, height = boxes[at]
        if top + height / 4 > row_ends:
            row_ends = top + 0.75 * height
        rows[at] = row_ends
    return [masks[at] for at in sorted(rows, key=lambda at: (rows[at], boxes[at][0]))]
