"""One item of a photo, seen from close by, as a photo that a model can judge alone."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from fresh.photos.intake import Photo
from fresh.photos.pieces import map_shape
from fresh.photos.pixels import Box, resize, resize_labels

WINDOW = 3.3  # Times an item's side. Nine items can share one, and each still fills enough of it.
SMALLEST_WINDOW = 280  # In pixels. A closer one would show a network nothing new.
MOST_WINDOWS = 12


@dataclass(frozen=True, kw_only=True)
class Crop(Photo):
    """Its pixels are a window on the whole photo. Only the item in `mask` is to be judged."""

    window: Photo = field(compare=False, repr=False)  # Neighbours share it, and so a network's pass over it.
    mask: np.ndarray = field(compare=False, repr=False)
    whole: Photo = field(compare=False, repr=False)
    outlines: Sequence[np.ndarray] = field(compare=False, repr=False)  # Of every item, on the whole photo.
    outline: np.ndarray = field(compare=False, repr=False)  # Of this one.
    place: Box = field(compare=False, repr=False)  # Of the window, on the whole photo's map.

    @property
    def side(self) -> float:
        """In pixels, of a square of the item's area."""
        return float(np.sqrt(self.mask.mean() * self.pixels[..., 0].size))

    def on_whole(self, part: np.ndarray) -> np.ndarray:
        """A mask of a part of the item, moved from the window's map to the whole photo's."""
        return self.regions_on_whole(part.astype(int) - 1) == 0

    def regions_on_whole(self, regions: np.ndarray) -> np.ndarray:
        """The same for numbered regions, with −1 around them. One that would shrink away keeps a pixel."""
        moved = np.full(self.outline.shape, -1)
        window = moved[self.place]
        window[:] = resize_labels(regions, window.shape)
        for lost in np.setdiff1d(regions[regions >= 0], window):
            own = np.argwhere(regions == lost)[0] * window.shape // regions.shape
            spare = np.argwhere(np.bincount(window.ravel() + 1)[window + 1] > 1)
            window[tuple(spare[np.abs(spare - own).sum(axis=1).argmin()])] = lost
        return moved


def frame_of(photo: Photo) -> Photo:
    """The picture that a network reads."""
    return photo.window if isinstance(photo, Crop) else photo


def item_mask(photo: Photo) -> np.ndarray:
    """What is to be judged: a crop's item, or all of any other photo."""
    return photo.mask if isinstance(photo, Crop) else np.ones(map_shape(photo.pixels), bool)


def crops(photo: Photo, outlines: Sequence[np.ndarray]) -> list[Crop]:
    """`outlines` are masks on the photo's map."""
    pixels = _in_full(photo)
    scale = max(pixels.shape[:2]) / max(outlines[0].shape)
    corners = np.array([cv2.boundingRect(outline.view(np.uint8)) for outline in outlines])
    corners[:, 2:] += corners[:, :2]
    made: dict[int, Crop] = {}
    for box, rows in _windows(corners, outlines[0].shape, SMALLEST_WINDOW / scale):
        window = photo
        if outlines[0][box].shape != outlines[0].shape:
            seen = pixels[tuple(slice(round(side.start * scale), round(side.stop * scale)) for side in box)]
            window = Photo(photo.name, _checksum(photo, str(box).encode()), seen.copy())
        for row in rows:
            mask = resize(outlines[row][box].astype(np.float32), *map_shape(window.pixels)[::-1]) > 0.5
            checksum = _checksum(window, np.packbits(mask).tobytes())
            made[row] = Crop(
                photo.name,
                checksum,
                window.pixels,
                window=window,
                mask=mask,
                whole=photo,
                outlines=outlines,
                outline=outlines[row],
                place=box,
            )
    return [made[row] for row in range(len(outlines))]


def _windows(corners: np.ndarray, shape: tuple[int, ...], least_side: float) -> list[tuple[Box, list[int]]]:
    """Few windows, each with the items that lie whole in it and are not too small for it."""
    frame, wanted = np.array(shape[::-1]), WINDOW * (corners[:, 2:] - corners[:, :2]).max(axis=1)
    wanted = wanted.clip(least_side, max(shape))
    left, windows = np.ones(len(corners), bool), []

    def beside(row: int) -> tuple[np.ndarray, np.ndarray]:
        size = np.minimum(round(wanted[row]), frame) if wanted[row] < 0.8 * max(shape) else frame
        start = (corners[row, :2] - size // 25).clip(0, frame - size)
        inside = (corners[:, :2] >= start).all(axis=1) & (corners[:, 2:] <= start + size).all(axis=1)
        return np.append(start, start + size), left & inside & (1.3 * wanted >= wanted[row])

    while left.any():
        (x0, y0, x1, y1), inside = max(
            map(beside, np.flatnonzero(left).tolist()), key=lambda each: each[1].sum()
        )
        windows.append(((slice(int(y0), int(y1)), slice(int(x0), int(x1))), np.flatnonzero(inside).tolist()))
        left &= ~inside
    if len(windows) > MOST_WINDOWS:
        return _windows(corners, shape, 1.3 * wanted.min())
    return windows


def _in_full(photo: Photo) -> np.ndarray:
    """The finest detail that was kept, in the colours of the working picture."""
    sharpest = photo.sharpest()
    if sharpest is photo.pixels:
        return sharpest
    tint = cv2.subtract(photo.pixels, resize(sharpest, *photo.pixels.shape[1::-1]), dtype=cv2.CV_16S)
    return cv2.add(sharpest, resize(tint, *sharpest.shape[1::-1]), dtype=cv2.CV_8U)


def _checksum(photo: Photo, part: bytes) -> str:
    return hashlib.sha256(photo.checksum.encode() + part).hexdigest()
