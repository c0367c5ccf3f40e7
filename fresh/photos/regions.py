"""Superpixels. A label map holds 0..n−1, and −1 where a pixel belongs to no region."""

import cv2
import numpy as np
from scipy import ndimage
from skimage.segmentation import slic

from fresh.photos.pixels import fit, resize, resize_labels

SLIC_SIDE = 96
SLIVER = 0.25  # Of a typical region's area.


def superpixels(
    pixels: np.ndarray, count: int, mask: np.ndarray | None = None, compactness: float = 20
) -> np.ndarray:
    """About `count` regions over the mask or the whole picture, squarer with more `compactness`."""
    mask = np.ones(pixels.shape[:2], bool) if mask is None else mask
    # Cutting the whole picture, then masking, keeps a small change of the mask from moving every region.
    wanted = min(round(count / mask.mean()), 150)
    coarse = slic(fit(pixels, SLIC_SIDE), wanted, compactness=compactness, max_num_iter=5, start_label=1)
    labels = enlarge(coarse, pixels.shape) * mask
    areas = np.bincount(labels.ravel())
    areas[0] = 0
    kept = areas >= min(SLIVER * mask.sum() / count, areas.max())
    return np.where(kept, np.cumsum(kept) - 1, -1)[labels]


def enlarge(labels: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Labels from 0 to 255 at a larger size, with the stair steps rounded off."""
    return cv2.medianBlur(resize_labels(labels, shape).astype(np.uint8), 5).astype(np.int32)


def tiles(pixels: np.ndarray, labels: np.ndarray, side: int) -> np.ndarray:
    """(n, side, side, 3): each region alone, padded with its own mean colour."""
    cut_out = []
    for region, box in enumerate(ndimage.find_objects(labels + 1)):
        inside = labels[box] == region
        padding = np.array(cv2.mean(pixels[box], inside.view(np.uint8))[:3], np.uint8)
        cut_out.append(resize(np.where(inside[..., None], pixels[box], padding), side, side))
    return np.stack(cut_out)


def region_means(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """(n, channels): the mean of (height, width, channels) over each region."""
    inside = labels >= 0
    regions = labels[inside]
    sums = [np.bincount(regions, channel) for channel in values[inside].T]
    return np.column_stack(sums) / np.bincount(regions)[:, None]


def to_lab(pixels: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(pixels.astype(np.float32) / 255, cv2.COLOR_RGB2LAB)
