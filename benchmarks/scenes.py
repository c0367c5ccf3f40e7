"""Seeded scenes of several items, cut from photos and laid on drawn grounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from scipy import ndimage

from fresh.data.drawing import blob, blur, clouds, grid, noise, over, tinted, to_pixels
from fresh.photos.intake import Photo, read_photo
from fresh.photos.pixels import fit, resize, to_jpeg

WIDTH, HEIGHT = 1200, 900
Cutout = tuple[np.ndarray, np.ndarray]  # Pixels, and a mask in 0..1.


@dataclass(frozen=True, eq=False)
class Scene:
    jpeg: bytes
    masks: list[np.ndarray]  # Of each item. The first is the bad one, where there is one.

    @property
    def photo(self) -> Photo:
        return read_photo(self.jpeg)


def any_ground(rng: Generator) -> np.ndarray:
    """Slate, speckled stone, planks, cloth or green baize. Training and tuning draw none of them."""
    y, x = grid(HEIGHT)
    boards = rng.uniform(-0.08, 0.08, 6)[((y + 0.5) * 5).astype(int).clip(0, 5)]
    grounds = (
        ((58, 62, 68), 0.12 * np.abs(clouds(rng, HEIGHT, 5))),
        ((205, 200, 192), -0.25 * (noise(rng, HEIGHT, 160) > 1.3)),
        ((176, 134, 88), boards + 0.05 * noise(rng, HEIGHT, 180, 5) - 0.4 * ((y + 0.5) * 5 % 1 < 0.02)),
        ((222, 216, 200), 0.04 * (np.sin(x * 700) + np.sin(y * 700)) + 0.03 * clouds(rng, HEIGHT, 4)),
        ((36, 92, 58), 0.06 * noise(rng, HEIGHT, 300)),
    )
    return tinted(*grounds[rng.integers(len(grounds))])


def meat_cutout(rng: Generator, pixels: np.ndarray, width: int) -> Cutout:
    return _trimmed(pixels, blob(rng, len(pixels), 0.42, rng.choice([2, 2.6]), rng.uniform(0, 0.12)), width)


def fruit_cutout(pixels: np.ndarray, mask: np.ndarray | None = None) -> Cutout | None:
    """Without a mask, from a photo on white or black. None unless it shows one whole fruit."""
    if mask is None:
        mask = pixels.max(axis=2).astype(int) - pixels.min(axis=2) > 25
        mask |= np.abs(pixels.mean(axis=2) - pixels[0, 0].mean()) > 70
    parts, _ = ndimage.label(ndimage.binary_opening(ndimage.binary_fill_holes(mask), iterations=2))
    sizes = np.bincount(parts.ravel())[1:]
    if not len(sizes) or sizes.max() < 0.9 * sizes.sum() or not 0.1 < mask.mean() < 0.8:
        return None
    fruit = (parts == 1 + sizes.argmax()).astype(np.uint8)
    is_round = fruit.sum() > 0.94 * cv2.contourArea(cv2.convexHull(cv2.findNonZero(fruit)))
    return _trimmed(pixels, blur(ndimage.binary_erosion(fruit), 1), 300) if is_round else None


def board(ground: np.ndarray, large: Cutout, small: Cutout, gap: int, mirrored: bool) -> Scene:
    """The small piece, `gap` pixels to the side of the large one."""
    left = max((WIDTH - large[1].shape[1] - gap - small[1].shape[1]) // 2, 0)
    large_at = left, (HEIGHT - len(large[1])) // 2
    away = ndimage.distance_transform_edt(_on_frame(large[1], large_at) < 0.5)
    top, rows, columns = (HEIGHT - len(small[1])) // 2, *np.nonzero(small[1] > 0.5)
    right = min(left + large[1].shape[1] + gap, WIDTH - small[1].shape[1])
    while away[rows + top, columns + right].min() > max(gap, 1):
        right -= 1
    return _laid_out(ground, [small, large], [(right, top), large_at], mirrored)


def crate(rng: Generator, ground: np.ndarray, fruits: Sequence[Cutout], columns: int, fill: float) -> Scene:
    """In rows, in a random order. At a `fill` of one, they touch."""
    rows = -(-len(fruits) // columns)
    cell = min((WIDTH - 80) // columns, (HEIGHT - 80) // rows)
    sized = [_trimmed(*fruit, round(cell * fill * rng.uniform(0.92, 1))) for fruit in fruits]
    corner = np.array([WIDTH - cell * columns, HEIGHT - cell * rows]) // 2
    places = [
        corner + cell * np.array(divmod(place, columns)[::-1]) + (cell - np.array(mask.shape[::-1])) // 2
        for place, (_, mask) in zip(rng.permutation(len(sized)), sized, strict=True)
    ]
    return _laid_out(ground, sized, [tuple(place + rng.integers(-6, 7, 2)) for place in places])


def packs(rng: Generator, ground: np.ndarray, pieces: Sequence[np.ndarray]) -> Scene:
    """Up to four photos of meat, each on a pad in a tray, under film with a price sticker."""
    tray = np.array(((30, 30, 34), (236, 236, 230), (60, 110, 190))[rng.integers(3)], np.uint8)
    corners = [(40 + 580 * (place % 2), 25 + 435 * (place // 2)) for place in rng.permutation(4).tolist()]
    cutouts, masks = [], []
    for pixels, (left, top) in zip(pieces, corners, strict=False):
        pack, (meat, mask) = np.tile(tray, (410, 540, 1)).astype(np.float32), meat_cutout(rng, pixels, 340)
        pack[45:365, 30:400] = 0.5 * tray + 110
        under = np.s_[35 : 35 + len(mask), 40 : 40 + mask.shape[1]]
        pack[under] = over(pack[under], meat, mask)
        glints = np.exp(-np.abs(noise(rng, 540, 3, 7)) * 25) * noise(rng, 540, 4).clip(0, 1)
        pack = to_pixels(over(pack, (250, 252, 255), (0.05 + 0.6 * glints[:410]).clip(0, 1)))
        pack[280:390, 370:525] = 246
        for row, text in ((320, "PORK"), (368, f"{rng.uniform(3, 9):.2f}")):
            cv2.putText(pack, text, (388, row), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (20, 20, 20), 2)
        cutouts.append((pack, np.ones(pack.shape[:2], np.float32)))
        masks.append(_on_frame(mask, (left + 40, top + 35)) > 0.5)
    return Scene(_laid_out(ground, cutouts, corners[: len(pieces)]).jpeg, masks)


def _trimmed(pixels: np.ndarray, mask: np.ndarray, side: int) -> Cutout:
    box = ndimage.find_objects((mask > 0.05).astype(np.uint8))[0]
    return fit(pixels[box], side), fit(mask[box], side)


def _on_frame(layer: np.ndarray, at: tuple[int, int]) -> np.ndarray:
    return cv2.warpAffine(layer, np.array([[1, 0, at[0]], [0, 1, at[1]]], float), (WIDTH, HEIGHT))


def _laid_out(
    ground: np.ndarray, cutouts: Sequence[Cutout], places: Sequence[tuple[int, int]], mirrored: bool = False
) -> Scene:
    masks = [_on_frame(mask, at) for (_, mask), at in zip(cutouts, places, strict=True)]
    shadow = blur(_on_frame(np.max(masks, axis=0), (6, 9)), 6)
    picture = resize(ground.astype(np.float32), WIDTH, HEIGHT) * (1 - 0.35 * shadow[..., None])
    for (pixels, _), mask, at in zip(cutouts, masks, places, strict=True):
        shown = mask > 0
        picture[shown] = over(picture[shown], _on_frame(pixels, at)[shown], mask[shown])
    columns = slice(None, None, -1 if mirrored else 1)
    return Scene(to_jpeg(to_pixels(picture[:, columns])), [mask[:, columns] > 0.5 for mask in masks])
