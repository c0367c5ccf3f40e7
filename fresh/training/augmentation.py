"""Training views of a meat photo as a store might take it, with the mask of the meat in each.

Nothing here may draw what fresh/data/shifted.py draws: that set measures grounds that training never showed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from fresh.data.drawing import blob, blur, clouds, grid, laid_on, noise, over, placed, tinted, to_pixels
from fresh.photos.intake import read_photo
from fresh.photos.pixels import resize, to_jpeg

SIDE = 416
TAINTS = ((118, 134, 96), (96, 120, 84), (128, 138, 118), (92, 104, 92), (140, 146, 104), (120, 124, 120))


@dataclass(frozen=True, eq=False)
class View:
    pixels: np.ndarray  # (SIDE, SIDE, 3) uint8
    meat: np.ndarray  # (SIDE, SIDE) in 0..1
    taint: np.ndarray  # (SIDE, SIDE) in 0..1: where a grey or green patch was painted on the meat


def store_view(
    rng: Generator,
    pixels: np.ndarray,
    meat: np.ndarray,
    backdrops: Sequence[np.ndarray],
    tainted: bool = False,
) -> View:
    """`meat` is the source's own mask, at any size; `backdrops` are photos without raw meat."""
    picture = resize(pixels, SIDE, SIDE).astype(np.float32)
    meat = resize(meat.astype(np.float32), SIDE, SIDE)
    if rng.uniform() < 0.5:
        picture, meat = picture[:, ::-1].copy(), meat[:, ::-1].copy()
    taint = np.zeros_like(meat)
    if tainted:
        taint = _spot(rng, rng.uniform(0.14, 0.28), reach=0.2) * (meat > 0.5)
        picture = over(picture, _tainted(rng, picture), blur(taint, 4))

    if rng.uniform() < 0.7:
        scale = rng.uniform(0.35, 1.05)
        pose = (scale, rng.uniform(0, 360), rng.uniform(-0.45, 0.45, 2) * max(1 - scale, 0.1))
        cut = blob(rng, SIDE, rng.uniform(0.36, 0.48), int(rng.choice([2, 3, 30])), rng.uniform(0, 0.1))
        cut = placed(cut * blur(meat > 0.5, 2) if rng.uniform() < 0.5 else cut, *pose)
        picture = laid_on(ground(rng, backdrops), placed(picture, *pose), cut)
    else:
        scale = rng.uniform(1.0, 1.5)
        pose = (scale, 90 * int(rng.integers(4)), rng.uniform(-0.5, 0.5, 2) * (scale - 1))
        picture, cut = placed(picture, *pose), np.ones_like(meat)
    meat, taint = placed(meat, *pose) * cut, placed(taint, *pose) * cut

    if rng.uniform() < 0.3:
        sticker = _spot(rng, rng.uniform(0.06, 0.15), reach=0.35, squareness=int(rng.choice([2, 30])))
        picture = over(picture, ground(rng, backdrops), sticker)
        meat, taint = meat * (1 - sticker), taint * (1 - sticker)
    return View(_photographed(rng, picture), meat, taint)


def empty_view(rng: Generator, backdrops: Sequence[np.ndarray]) -> View:
    """The same kind of picture with something else cut out, so that a cut edge does not pass for meat."""
    thing = resize(backdrops[int(rng.integers(len(backdrops)))], SIDE, SIDE)
    picture = ground(rng, backdrops)
    if rng.uniform() < 0.75:
        picture = laid_on(picture, thing, _spot(rng, rng.uniform(0.2, 0.45), reach=0.15))
    nothing = np.zeros((SIDE, SIDE), np.float32)
    return View(_photographed(rng, picture), nothing, nothing)


def ground(rng: Generator, backdrops: Sequence[np.ndarray]) -> np.ndarray:
    kind = rng.uniform()
    if kind < 0.35:
        backdrop = resize(backdrops[int(rng.integers(len(backdrops)))], SIDE, SIDE)
        return placed(backdrop, rng.uniform(1, 3), rng.uniform(0, 360), rng.uniform(-0.5, 0.5, 2))
    colour = rng.uniform(15, 255) * (1 - rng.uniform(0, 1, 3) * rng.choice([0.08, 0.4, 0.85]))
    if kind < 0.55:
        return tinted(colour, rng.uniform(0, 0.05) * noise(rng, SIDE, 3))
    if kind < 0.7:
        return tinted(colour, rng.uniform(0.02, 0.15) * clouds(rng, SIDE, int(rng.integers(3, 25))))
    y, x = grid(SIDE)
    if kind < 0.9:
        shade = rng.uniform(0.03, 0.18) * noise(
            rng, SIDE, int(rng.integers(2, 8)), int(rng.integers(30, 200))
        )
    else:
        shade = rng.uniform(0.05, 0.3) * (np.sign(np.sin(x * rng.uniform(20, 90))) + np.sin(y * 40))
    return placed(tinted(colour, shade), 1.0, rng.uniform(0, 180), (0, 0))


def _spot(rng: Generator, radius: float, reach: float, squareness: float = 2.0) -> np.ndarray:
    shape = blob(rng, SIDE, radius, squareness, wobble=0.15 if squareness == 2 else 0)
    return placed(shape, 1.0, rng.uniform(0, 90), rng.uniform(-reach, reach, 2))


def _tainted(rng: Generator, picture: np.ndarray) -> np.ndarray:
    """The meat's own texture in a grey or green."""
    lightness = picture.mean(axis=2)
    texture = (lightness / lightness.mean() - 1) * rng.uniform(0.4, 1) + rng.uniform(0, 0.05) * clouds(
        rng, SIDE, 20
    )
    colour = np.multiply(TAINTS[rng.integers(len(TAINTS))], rng.uniform(0.75, 1.15))
    return over(picture, tinted(colour, texture), np.full((SIDE, SIDE), rng.uniform(0.8, 1)))


def _photographed(rng: Generator, picture: np.ndarray) -> np.ndarray:
    if rng.uniform() < 0.3:  # Reflections on wrapping: soft pools and thin rings.
        pools = (clouds(rng, SIDE, int(rng.integers(4, 14)), 3) - 1.2).clip(0, 1)
        rings = (1 - np.abs(noise(rng, SIDE, int(rng.integers(3, 8))) - 0.5) * rng.uniform(8, 25)).clip(0, 1)
        sheen = rng.uniform(0, 0.12) + rng.uniform(0, 0.5) * pools + rng.uniform(0, 0.5) * rings
        picture = over(picture, (255, 255, 255), sheen.clip(0, 1))
    light = np.exp(rng.normal(0, 0.16) + rng.normal(0, 0.04, 3)) * (1 + 0.06 * noise(rng, SIDE, 3))[..., None]
    picture = 255 * (picture.clip(0, 255) * light.astype(np.float32) / 255) ** float(
        np.exp(rng.normal(0, 0.08))
    )
    if rng.uniform() < 0.25:
        picture = blur(picture, rng.uniform(0.4, 1.1))
    if rng.uniform() < 0.2:
        picture = picture + rng.uniform(1, 4) * rng.standard_normal(picture.shape, dtype=np.float32)
    return read_photo(to_jpeg(to_pixels(picture), quality=int(rng.integers(50, 96)))).pixels
