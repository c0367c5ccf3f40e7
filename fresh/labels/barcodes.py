"""Finds and decodes barcodes, at any angle."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from fresh.photos.pixels import resize

GRID_SIDE, WINDOW, CORE = 200, (7, 7), np.ones((5, 5), np.uint8)
LEAST_EDGES, BARS, SQUARES = 60.0, 0.75, 0.3
MOST_TRIED, MOST_PATCHES, PATCH_SIDE = 12, 6, 1000
_FORMATS = zxingcpp.BarcodeFormat
FORMATS = zxingcpp.BarcodeFormats(
    [_FORMATS.EANUPC, _FORMATS.Code128, _FORMATS.DataBar, _FORMATS.ITF, _FORMATS.AllMatrix]
)


@dataclass(frozen=True, eq=False)
class Barcode:
    text: str
    corners: np.ndarray  # (4, 2) pixels


class Patch(NamedTuple):
    centre: tuple[float, float]
    side: float
    angle: float  # Degrees.


def read_barcodes(grey: np.ndarray, patches: list[Patch]) -> list[Barcode]:
    """The whole picture first, then each patch of dense edges, straightened, enlarged and sharpened."""
    found = _decoded(grey, np.eye(2, 3))
    for centre, side, angle in patches:
        if any(cv2.pointPolygonTest(each.corners, centre, True) > -side / 8 for each in found):
            continue
        scale = min(2.5, PATCH_SIDE / side)
        size = round(side * scale)
        move = cv2.getRotationMatrix2D(centre, angle, scale)
        move[:, 2] += size / 2 - np.array(centre)
        patch = cv2.warpAffine(
            grey, move, (size, size), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        found += _sharpened(patch, 1.5 * scale, cv2.invertAffineTransform(move))
    return found


def _sharpened(patch: np.ndarray, radius: float, back: np.ndarray) -> list[Barcode]:
    """A blurred EAN can pass its one check digit as another number, so it must read the same twice."""
    soft, seen = cv2.GaussianBlur(patch, (0, 0), radius), set()
    for amount in (0, 1.5, 4):
        found = _decoded(cv2.addWeighted(patch, 1 + amount, soft, -amount, 0), back)
        if firm := [each for each in found if each.text in seen or not each.text.isdecimal()]:
            return firm
        seen |= {each.text for each in found}
    return []


def _decoded(grey: np.ndarray, back: np.ndarray) -> list[Barcode]:
    found = []
    for each in zxingcpp.read_barcodes(grey, FORMATS):
        at = each.position
        points = [[one.x, one.y, 1] for one in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]
        # Fresh meat has stripes that pass for a short ITF, which has no check of its own.
        if each.format != _FORMATS.ITF or len(each.text) == 14:
            found.append(Barcode(each.text, (points @ back.T).astype(np.float32)))
    return found


def find_patches(grey: np.ndarray) -> list[Patch]:
    """Where a barcode may be. It takes a few milliseconds, and bare food has none."""
    step = max(max(grey.shape) // GRID_SIDE, 2)
    grey = grey[: grey.shape[0] // step * step, : grey.shape[1] // step * step]
    across, down = cv2.spatialGradient(grey)

    def coarse(values: np.ndarray) -> np.ndarray:
        return cv2.blur(resize(values, grey.shape[1] // step, grey.shape[0] // step), WINDOW).astype(
            np.float32
        )

    # An outline rises one way. The edges of bars and squares rise both ways, and cancel.
    edges = np.add(*(coarse(np.abs(each)) - np.abs(coarse(each)) for each in (across, down)))
    dense = cv2.morphologyEx(
        (edges > max(LEAST_EDGES, 0.4 * edges.max())).view(np.uint8), cv2.MORPH_OPEN, CORE
    )
    boxes = [
        cv2.boundingRect(each)
        for each in cv2.findContours(dense, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    ]
    patches = []
    for left, top, wide, high in step * np.array(
        sorted(boxes, key=lambda box: -box[2] * box[3])[:MOST_TRIED]
    ):
        box = np.s_[top : top + high : 2, left : left + wide : 2]
        slopes = (across[box] + 1j * down[box]).astype(np.complex64)
        # Bars have one direction, and the squares of a 2D code have two. Food has all.
        bars, squares = (np.sum(slopes**power) / np.sum(np.abs(slopes) ** power) for power in (2, 4))
        if abs(bars) > BARS or (abs(squares) > SQUARES and abs(bars) < abs(squares)):
            angle = np.angle(bars, deg=True) / 2 if abs(bars) > BARS else np.angle(squares, deg=True) / 4
            centre = (float(left + wide / 2), float(top + high / 2))
            patches.append(Patch(centre, 1.5 * float(np.hypot(wide, high)), float(angle)))
    return patches[:MOST_PATCHES]
