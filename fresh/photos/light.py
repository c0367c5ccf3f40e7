"""The light that a photo was taken in, as far as its white and its ground show it."""

import cv2
import numpy as np

from fresh.photos.pixels import fit, resize_labels
from fresh.photos.regions import to_lab

SIDE = 160
BRIGHTEST, GREYEST = 0.1, 0.02  # Shares of the photo.
SHADOW = 25  # Lightness below which colour is noise.
LEAST_GROUND = 0.15
WHITE, GROUND, GREY = slice(0, 3), slice(3, 6), 6


def light_of(pixels: np.ndarray, food_mask: np.ndarray) -> np.ndarray:
    """(7,): the Lab of the WHITE, that of the GROUND (NaN where too little shows), and the redness of GREY.

    A pink lamp leaves nothing in a photo grey, even where its white is the meat's own fat.
    """
    lab = to_lab(fit(pixels, SIDE))
    near_food = cv2.dilate(resize_labels(food_mask, lab.shape).astype(np.uint8), np.ones((7, 7))) > 0
    ground = np.median(lab[~near_food], axis=0) if np.mean(~near_food) >= LEAST_GROUND else np.full(3, np.nan)
    lightness = lab[..., 0]
    white = np.median(lab[lightness >= np.quantile(lightness, 1 - BRIGHTEST)], axis=0)
    lit = lab[lightness >= min(SHADOW, lightness.max())]
    return np.array([*white, *ground, max(np.quantile(at_mid_grey(lit), GREYEST), 0)])


def at_mid_grey(lab: np.ndarray) -> np.ndarray:
    """The redness (a*) of (..., 3) colours at one exposure. In Lab, a* grows in step with L* + 16."""
    return lab[..., 1] * 60 / (lab[..., 0] + 16)
