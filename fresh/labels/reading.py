"""A photo to what its labels say."""

from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from fresh.costs.dates import Corners, PackDate
from fresh.labels.barcodes import Barcode, read_barcodes
from fresh.labels.gs1 import content_of
from fresh.labels.lettering import find_lettering
from fresh.labels.ocr import FIRST_WORK, Line, read_lines
from fresh.labels.printed import printed_dates
from fresh.labels.written import has_date
from fresh.photos.intake import Photo

MARGIN = 0.1  # Of the photo's longer side, around its print.
BORDER, WIDEST_BORDER = 0.7, 0.025  # A sticker's, in line heights and of the photo's longer side.


@dataclass(frozen=True)
class Code:
    digits: str
    corners: Corners


@dataclass(frozen=True)
class Label:
    """Of all the packs in one photo."""

    dates: tuple[PackDate, ...] = ()
    codes: tuple[Code, ...] = ()
    marks: tuple[Corners, ...] = ()  # Every barcode and every legible line, dated or not.

    def mask(self, shape: tuple[int, ...]) -> np.ndarray:
        """(height, width) bool: about the stickers that the marks stand on."""
        mask = np.zeros(shape[:2], np.uint8)
        for corners in self.marks:
            points = (np.array(corners) * shape[1::-1]).astype(np.int32)
            border = min(BORDER * min(cv2.minAreaRect(points)[1]), WIDEST_BORDER * max(mask.shape))
            cv2.polylines(cv2.fillConvexPoly(mask, points, 1), [points], True, 1, 1 + round(2 * border))
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            cv2.fillConvexPoly(mask, cv2.convexHull(outline), 1)
        return mask > 0


class Scanned(NamedTuple):
    barcodes: list[Barcode]
    lines: list[Line]
    size: tuple[int, int]  # The width and height that their places are pixels of.
    has_print: bool  # Only then did OCR run.


def read_label(photo: Photo, today: date, order: str | None = None) -> Label:
    """`order` is the store's, such as DMY. `today` gives a year to a date that has none."""
    barcodes, lines, size, _ = scanned(photo)

    def placed(corners: np.ndarray | Corners) -> Corners:
        return tuple(map(tuple, np.divide(np.array(corners), size).tolist()))

    dates, codes = [], []
    for barcode in barcodes:
        content, corners = content_of(barcode.text), placed(barcode.corners)
        dates += [replace(each, corners=corners) for each in content.dates]
        if content.code:
            codes.append(Code(content.code, corners))
    exact = {day for each in dates for day in each.readings}
    for each in printed_dates(lines, today, order):
        # A barcode settles the print that repeats it, unless the print has a heading that it lacks.
        kinds = {one.kind for one in dates if one.readings and one.readings[0] in exact & set(each.readings)}
        if not (kinds and each.kind in {None, *kinds}) and (each.readings or not exact):
            dates.append(replace(each, corners=placed(each.corners)))
    marks = [each.corners for each in barcodes] + [line.corners for line in lines if len(line.text) > 2]
    return Label(tuple(dates), tuple(codes), tuple(map(placed, marks)))


@lru_cache(maxsize=16)
def scanned(photo: Photo) -> Scanned:
    """The slow part, which no setting changes."""
    pixels = photo.sharpest()
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    barcodes = read_barcodes(grey)
    for barcode in barcodes:  # Its squares would pass for letters.
        cv2.fillConvexPoly(grey, barcode.corners.astype(np.int32), 255)
    marks = find_lettering(grey)
    lines = _lines(pixels, marks) if len(marks) else []
    return Scanned(barcodes, lines, (grey.shape[1], grey.shape[0]), len(marks) > 0)


def _lines(pixels: np.ndarray, marks: np.ndarray) -> list[Line]:
    """The whole picture first. With no date there, a closer look at its print, which may be dotted."""
    lines = read_lines(pixels)
    if any(has_date(line.text) for line in lines) or sum(line.work for line in lines) > FIRST_WORK / 2:
        return lines
    points, margin = np.vstack([marks, *(line.corners for line in lines)]), MARGIN * max(pixels.shape)
    left, top = (points.min(axis=0) - margin).clip(0).astype(int)
    right, bottom = (points.max(axis=0) + margin).astype(int)
    closer = read_lines(pixels[top:bottom, left:right], dotted=True)
    closer = [replace(line, centre=line.centre + complex(left, top)) for line in closer]
    return closer if not lines or any(has_date(line.text) for line in closer) else lines
