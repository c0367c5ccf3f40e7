"""Finds and decodes barcodes, at any angle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from fresh.photos.pixels import resize

GRID_SIDE, WINDOW, CORE = 200, (7, 7), np.ones((5, 5), np.uint8)
LEAST_EDGES, BARS, SQUARES = 60.0, 0.75, 0.3
MOST_TRIED, MOST_PATCHES, PATCH_SIDE, LARGEST_SIDE = 12, 6, 1000, 1600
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


def read_barcodes(grey: np.ndarray) -> list[Barcode]:
    """The whole picture first, then each patch of dense edges, straightened, enlarged and sharpened."""
    found = _agreed(_decoded(grey, np.eye(2, 3)))
    patches = _patches(grey)
    for centre, side, angle in [*patches, *_joined(patches)]:
        if any(_holds(each, centre, side / 8) for each in found):
            continue
        scale = min(2.5, max(PATCH_SIDE / side, min(1, LARGEST_SIDE / side)))
        size = round(side * scale)
        move = cv2.getRotationMatrix2D(centre, angle, scale)
        move[:, 2] += size / 2 - np.array(centre)
        straight = cv2.warpAffine(
            grey, move, (size, size), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        found += _sharpened(straight, 1.5 * scale, cv2.invertAffineTransform(move))
    return _agreed(found)


def _joined(patches: list[Patch]) -> list[Patch]:
    """Wide bars cut a long barcode into several patches at one angle."""
    alike = [each for each in patches if abs((each.angle - patches[0].angle + 90) % 180 - 90) < 2]
    if len(alike) < 2:
        return []
    centre, radius = cv2.minEnclosingCircle(np.array([each.centre for each in alike], np.float32))
    return [Patch((centre[0], centre[1]), 2 * radius + 1.3 * alike[0].side, alike[0].angle)]


def _agreed(found: list[Barcode]) -> list[Barcode]:
    """Each barcode once. A bent one can read as two numbers with good check digits: then neither counts."""

    def clash(one: Barcode, other: Barcode) -> bool:
        are_numbers = one.text != other.text and (one.text + other.text).isdecimal()
        return are_numbers and (_holds(one, other.corners.mean(0)) or _holds(other, one.corners.mean(0)))

    def repeats(one: Barcode, other: Barcode) -> bool:
        apart = np.linalg.norm(one.corners.mean(0) - other.corners.mean(0))
        return one.text == other.text and bool(apart < np.ptp(other.corners, axis=0).max() / 2)

    return [
        one
        for at, one in enumerate(found)
        if not any(clash(one, other) for other in found) and not any(repeats(one, it) for it in found[:at])
    ]


def _holds(barcode: Barcode, point: Sequence[float] | np.ndarray, slack: float = 2) -> bool:
    return cv2.pointPolygonTest(barcode.corners, (float(point[0]), float(point[1])), True) > -slack


def _sharpened(patch: np.ndarray, radius: float, back: np.ndarray) -> list[Barcode]:
    """A blurred EAN can pass its one check digit as another number, so it must read the same twice."""
    soft, seen = cv2.GaussianBlur(patch, (0, 0), radius), set()
    for amount in (0, 1.5, 4):
        found = _agreed(_decoded(cv2.addWeighted(patch, 1 + amount, soft, -amount, 0), back))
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


def _patches(grey: np.ndarray) -> list[Patch]:
    """Where a barcode may be."""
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
