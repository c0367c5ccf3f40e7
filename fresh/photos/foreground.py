"""Ways to take the background out of a produce photo."""

import cv2
import numpy as np
from scipy import ndimage

from fresh.photos.pixels import EVERYTHING, Box, resize
from fresh.photos.regions import to_lab

FILTERS = {"none": "No filter", "study": "The study's filter", "ours": "Our crop"}
GRADUAL_TAIL = 0.1  # The share of pixels that are at least half saturated.
PLAIN_GROUND, STANDS_OUT = 6.0, 14.0  # Distances in Lab, without lightness.
MARGIN = 1.2
SMALLEST_CROP = 0.25  # Of the shorter side.


def filtered(pixels: np.ndarray, foreground: np.ndarray, name: str) -> tuple[np.ndarray, Box]:
    """The picture after one of FILTERS, and the box that it shows of `foreground`, a mask of any size."""
    if name == "ours":
        box = square_around(foreground)
        scale = len(pixels) / len(foreground)
        rows, columns = (slice(int(side.start * scale), round(side.stop * scale)) for side in box)
        return pixels[rows, columns], box
    return (pixels * study_mask(pixels)[..., None] if name == "study" else pixels), EVERYTHING


def study_mask(pixels: np.ndarray) -> np.ndarray:
    """The most saturated quarter where saturation tails off gradually, and otherwise the darker half."""
    _, saturation, value = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV))
    if np.mean(saturation >= 128) > GRADUAL_TAIL:
        return saturation >= np.quantile(saturation, 0.75)
    return value <= np.median(value)


def coloured_part(pixels: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """A mask of what differs in hue from a plain ground. Film is colourless, so it is left out.

    Empty when the ground is not plain, or too little stands out.
    """
    colour = cv2.GaussianBlur(to_lab(resize(pixels, 96, 96)), (0, 0), 1)[..., 1:]
    rim = np.pad(np.zeros((88, 88), bool), 4, constant_values=True)
    distance = np.linalg.norm(colour - np.median(colour[rim], axis=0), axis=2)
    limit = max(STANDS_OUT, 0.4 * np.quantile(distance, 0.99))
    usable = np.quantile(distance[rim], 0.7) < PLAIN_GROUND and np.mean(distance > limit) > 0.004
    return usable & (resize(distance, shape[1], shape[0]) > limit)


def square_around(mask: np.ndarray) -> Box:
    """As square as the frame allows. Specks do not stretch it, and an empty mask gives the whole frame."""
    parts, _ = ndimage.label(mask if mask.any() else ~mask)
    areas = np.bincount(parts.ravel())[1:]
    (tight,) = ndimage.find_objects(
        np.isin(parts, 1 + np.flatnonzero(areas >= areas.max() / 4)).view(np.uint8)
    )
    side = max(MARGIN * max(span.stop - span.start for span in tight), SMALLEST_CROP * min(mask.shape))

    def widened(span: slice, room: int) -> slice:
        length = min(round(side), room)
        start = int(np.clip((span.start + span.stop - length) // 2, 0, room - length))
        return slice(start, start + length)

    return widened(tight[0], mask.shape[0]), widened(tight[1], mask.shape[1])
