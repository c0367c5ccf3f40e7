"""Tells things from the board that they lie on, by colour alone. It is rough, but takes milliseconds."""

import cv2
import numpy as np
from scipy import ndimage

from fresh.photos.regions import to_lab

BINS, STEP = (14, 24, 24), (7.5, 4.0, 4.0)  # Of Lab.
RARE = 0.012  # The share of the ground below which a colour is not one of its own.
PLAIN = 0.9  # The share of a plain ground's pixels that are alike.
DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))


def off_ground(pixels: np.ndarray, food: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """What is more like the pixels in `food` than those in `ground`, or like neither."""
    lab = cv2.GaussianBlur(to_lab(pixels), (0, 0), 0.8)
    cells = (lab / STEP + (0, 9, 8)).astype(int).clip(0, np.subtract(BINS, 1))
    cells = np.ravel_multi_index(tuple(cells.transpose(2, 0, 1)), BINS)

    def shares(mask: np.ndarray) -> np.ndarray:
        counts = np.bincount(cells[mask], minlength=np.prod(BINS)).reshape(BINS) / max(mask.sum(), 1)
        return 27 * ndimage.uniform_filter(counts, 3, mode="constant").ravel()[cells]

    things = (shares(ground) < np.maximum(shares(food), RARE)).view(np.uint8)
    whole = ndimage.binary_fill_holes(cv2.morphologyEx(things, cv2.MORPH_CLOSE, np.ones((3, 3))))
    return cv2.morphologyEx(whole.view(np.uint8), cv2.MORPH_OPEN, DISC) > 0


def on_plain_ground(pixels: np.ndarray) -> np.ndarray:
    """What differs from the frame's rim. Nothing does where the rim is not one ground."""
    rim = np.pad(np.zeros(np.subtract(pixels.shape[:2], 6), bool), 3, constant_values=True)
    return off_ground(pixels, rim & False, rim) & (share_alike(to_lab(pixels)[rim]) > PLAIN)


def share_alike(colours: np.ndarray) -> float:
    """Of (n, 3) colours in Lab, those near the median. Shade counts for less than hue."""
    return float(np.mean(np.linalg.norm((colours - np.median(colours, axis=0)) * (0.4, 1, 1), axis=1) < 10))
