"""A photo without the stickers that its dates and codes stand on, so that paper is not graded as food."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt

from fresh.costs.dates import Corners
from fresh.photos.intake import Photo
from fresh.photos.pixels import fit, resize_labels

SIDE = 512
TOLERANCES = (12, 6)  # From the paper's colour, in Lab. The second parts white paper from pale fat.
# Food with a date stamped on its film must not pass for a sticker, which is small, square-cut and printed on.
LARGEST, LEAST_SQUARE, LEAST_PRINTED = 0.4, 0.88, 0.15
RIM = np.ones((7, 7), np.uint8)


@lru_cache(maxsize=4)
def without_stickers(photo: Photo, anchors: tuple[Corners, ...], marks: tuple[Corners, ...]) -> Photo:
    """A sticker with an anchor on it is filled with its surroundings, mirrored. `marks` are all print."""
    if not anchors or not (mask := sticker_mask(photo.pixels, anchors, marks)).any():
        return photo
    pixels, mask = photo.pixels.copy(), resize_labels(mask, photo.pixels.shape)
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    left, top = max(left - 1, 0), max(top - 1, 0)
    part = mask[top : top + height + 2, left : left + width + 2]
    indices: np.ndarray = distance_transform_edt(part, return_distances=False, return_indices=True)
    nearest = indices[:, part] + [[top], [left]]
    mirrored = (2 * nearest - np.nonzero(mask)).clip(0, np.array(mask.shape)[:, None] - 1)
    rows, columns = np.where(mask[mirrored[0], mirrored[1]], nearest, mirrored)
    pixels[mask] = pixels[rows, columns]
    return replace(photo, checksum=f"{photo.checksum}-{hash(anchors)}", pixels=pixels, detail=b"")


def sticker_mask(pixels: np.ndarray, anchors: Sequence[Corners], marks: Sequence[Corners]) -> np.ndarray:
    """(height, width) bool, SIDE on the longer side."""
    lab = cv2.cvtColor(fit(pixels, SIDE), cv2.COLOR_RGB2LAB) * np.array([0.4, 1, 1], np.float32)
    printed, mask = _drawn(marks, lab.shape), np.zeros(lab.shape[:2], np.uint8)
    for anchor in (_drawn([each], lab.shape) for each in anchors):
        if mask[anchor > 0].all():
            continue
        near = lab[cv2.dilate(anchor, RIM[:5, :5]) > 0]
        lightness: np.ndarray = near[:, 0]
        lightest: np.ndarray = near[lightness >= np.percentile(lightness, 85)]
        paper = np.median(lightest, axis=0)
        distance = np.linalg.norm(lab - paper, axis=2)
        for tolerance in TOLERANCES:
            if (sticker := _sticker(distance < tolerance, anchor, printed)) is not None:
                mask[cv2.dilate(sticker, RIM) > 0] = 1
                break
    return mask > 0


def _sticker(paper: np.ndarray, anchor: np.ndarray, printed: np.ndarray) -> np.ndarray | None:
    outlines, _ = cv2.findContours(paper | printed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = cv2.drawContours(np.zeros_like(anchor), outlines, -1, 1, cv2.FILLED)
    _, parts = cv2.connectedComponents(cv2.morphologyEx(filled, cv2.MORPH_OPEN, RIM))  # Glints are cut off.
    if not (part := np.bincount(parts[anchor > 0].astype(int)).argmax()):
        return None
    sticker = (parts == part).view(np.uint8)
    area, rectangle = sticker.sum(), cv2.minAreaRect(cv2.findNonZero(sticker))
    if area > LARGEST * sticker.size or area < LEAST_SQUARE * np.prod(rectangle[1]):
        return None
    if (printed & sticker).sum() < LEAST_PRINTED * area:
        return None
    return cv2.fillConvexPoly(sticker, cv2.boxPoints(rectangle).round().astype(np.int32), 1)


def _drawn(marks: Sequence[Corners], shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape[:2], np.uint8)
    for corners in marks:
        cv2.fillConvexPoly(mask, (np.array(corners) * shape[1::-1]).round().astype(np.int32), 1)
    return mask
