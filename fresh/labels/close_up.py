"""The place where a date was read, for a person to compare with the reading."""

import cv2
import numpy as np

from fresh.costs.dates import Corners

CLOSE_UP = 240, 72  # Its largest width and height.


def close_up(pixels: np.ndarray, corners: Corners) -> np.ndarray:
    """Upright, with a little of what stands around it."""
    first, second, _, last = points = np.array(corners) * pixels.shape[1::-1] @ [1, 1j]
    along, down = abs(second - first), abs(last - first)
    margin = 0.8 * max(min(along, down, max(pixels.shape) / 40), max(pixels.shape) / 100)
    width, height = round(along + margin), round(down + margin)
    centre = np.array([points.mean().real, points.mean().imag])
    move = cv2.getRotationMatrix2D(tuple(centre), float(np.angle(second - first, deg=True)), 1)
    move[:, 2] += np.array([width, height]) / 2 - centre
    crop = cv2.warpAffine(pixels, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
    scale = min(CLOSE_UP[0] / width, CLOSE_UP[1] / height)
    return cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
