"""Splits a mask of meat into pieces, and looks at each at one standard scale."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from fresh.photos.pixels import Box, resize, resize_labels
from fresh.photos.regions import to_lab

MAP_SIDE = 384  # Masks and label maps of a whole photo have this longer side.
SMALLEST_PIECE = 0.012  # Of the frame.
CLOSE_UP_AREA = 320**2
LOOKS = ("lightness", "redness", "yellowness", "sharpness", "size")


@dataclass(frozen=True, eq=False)
class CloseUp:
    """One piece, scaled so that its meat covers CLOSE_UP_AREA pixels wherever the camera was."""

    outline: np.ndarray  # Its mask in the whole photo, MAP_SIDE a side.
    box: Box  # Within `outline`.
    pixels: np.ndarray
    mask: np.ndarray
    looks: np.ndarray  # One number for each of LOOKS.


def map_shape(pixels: np.ndarray) -> tuple[int, int]:
    scale = MAP_SIDE / max(pixels.shape[:2])
    return round(pixels.shape[0] * scale), round(pixels.shape[1] * scale)


def split_pieces(meat: np.ndarray) -> list[np.ndarray]:
    """The connected parts of a mask that are large enough to judge, from left to right."""
    _, parts, stats, centres = cv2.connectedComponentsWithStats(meat.astype(np.uint8), connectivity=4)
    large = stats[:, cv2.CC_STAT_AREA] >= SMALLEST_PIECE * meat.size
    return [parts == part for part in np.argsort(centres[:, 0]) if part and large[part]]


def cut_out(pixels: np.ndarray, outline: np.ndarray) -> tuple[np.ndarray, Box]:
    """The pixels around an outline, and their box on its map."""
    rows, columns = box = ndimage.find_objects(outline.view(np.uint8))[0]
    down, across = np.divide(pixels.shape[:2], outline.shape)
    top, left = int(rows.start * down), int(columns.start * across)
    bottom, right = max(round(rows.stop * down), top + 1), max(round(columns.stop * across), left + 1)
    return pixels[top:bottom, left:right], box


def close_up(pixels: np.ndarray, outline: np.ndarray) -> CloseUp:
    crop, box = cut_out(pixels, outline)
    down, across = np.divide(pixels.shape[:2], outline.shape)
    area = outline.sum() * down * across
    scale = np.sqrt(CLOSE_UP_AREA / area)
    crop = resize(crop, round(crop.shape[1] * scale), round(crop.shape[0] * scale))
    mask = resize_labels(outline[box], crop.shape)
    return CloseUp(outline, box, crop, mask, np.array([*_colour_and_sharpness(crop, mask), np.sqrt(area)]))


def _colour_and_sharpness(pixels: np.ndarray, mask: np.ndarray) -> list[float]:
    lab = to_lab(resize(pixels, pixels.shape[1] // 2, pixels.shape[0] // 2))
    mask = resize_labels(mask, lab.shape)
    lightness, redness, yellowness = np.median(lab[mask], axis=0)
    # The median ignores the piece's own edge, and dividing by lightness ignores exposure.
    detail = np.median(np.abs(cv2.Laplacian(lab[..., 0].copy(), cv2.CV_32F))[mask])
    return [lightness, redness, yellowness, detail / (lightness + 1)]
