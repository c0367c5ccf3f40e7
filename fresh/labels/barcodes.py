"""Finds and decodes barcodes, at any angle."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import zxingcpp

from fresh.photos.pixels import resize

GRID_SIDE, MOST_PATCHES, LEAST_EDGES, PATCH_SIDE = 256, 4, 45.0, 1000
_FORMATS = zxingcpp.BarcodeFormat
FORMATS = zxingcpp.BarcodeFormats(
    [_FORMATS.EANUPC, _FORMATS.Code128, _FORMATS.DataBar, _FORMATS.ITF, _FORMATS.AllMatrix]
)


@dataclass(frozen=True, eq=False)
class Barcode:
    text: str
    corners: np.ndarray  # (4, 2) pixels


def read_barcodes(grey: np.ndarray) -> list[Barcode]:
    """The whole picture first, then each patch of dense edges, straightened, enlarged and sharpened."""
    found = _decoded(grey, np.eye(2, 3))
    for centre, side, angle in _patches(grey):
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


def _patches(grey: np.ndarray) -> Iterator[tuple[tuple[float, float], float, float]]:
    """The centre, side and angle of each."""
    step = max(grey.shape) / GRID_SIDE
    across, down = cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    width, height = round(grey.shape[1] / step), round(grey.shape[0] / step)
    edges = cv2.blur(resize(cv2.magnitude(across, down), width, height), (7, 7))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(
        (edges > max(LEAST_EDGES, 0.45 * edges.max())).astype(np.uint8)
    )
    weights = np.bincount(parts.ravel(), edges.ravel())
    for part in 1 + np.argsort(-weights[1:])[:MOST_PATCHES]:
        left, top, wide, high = (stats[part, :4] * step).astype(int).tolist()
        if stats[part, cv2.CC_STAT_AREA] < 80:
            continue
        box = np.s_[top : top + high, left : left + wide]
        slopes = across[box] + 1j * down[box]
        # Bars have one direction, and the squares of a 2D code have two. Food has all.
        bars, squares = (np.sum(slopes**power) / np.sum(np.abs(slopes) ** power) for power in (2, 4))
        if abs(bars) > 0.5 or abs(squares) > 0.3:
            angle = np.angle(bars, deg=True) / 2 if abs(bars) > 0.5 else np.angle(squares, deg=True) / 4
            yield (left + wide / 2, top + high / 2), 1.4 * float(np.hypot(wide, high)), float(angle)
