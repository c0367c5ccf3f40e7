"""The `shifted` evaluation set: each test photo's meat on another ground, further away, in other light.

Frozen: a change here changes every figure on this set. Training draws none of these grounds, films or labels.
"""

import cv2
import numpy as np
from numpy.random import Generator

from fresh.data.drawing import blob, clouds, grid, laid_on, noise, over, placed, tinted, to_pixels
from fresh.photos.intake import Photo
from fresh.photos.pixels import resize, to_jpeg

SIDE = 512
FILM_SHARE = 1 / 3
LIGHTS = ((1.06, 1.0, 0.92), (0.95, 1.0, 1.06), (0.98, 1.03, 0.98), (1.0, 1.0, 1.0))  # Warm, cool, tube, day.


def shifted_photo(source: Photo) -> bytes:
    """A JPEG, seeded by the source's checksum."""
    rng = np.random.default_rng(int(source.checksum[:16], 16))
    ground = (_marble, _foam_tray, _cutting_board, _butcher_paper, _tiles, _butcher_block)[rng.integers(6)](
        rng
    )
    scale = rng.uniform(0.45, 0.9)
    pose = (scale, rng.uniform(0, 360), rng.uniform(-1, 1, 2) * (1 - scale) * 0.4)
    cut = blob(rng, SIDE, radius=0.42, squareness=2.6)
    picture = laid_on(ground, placed(resize(source.pixels, SIDE, SIDE), *pose), placed(cut, *pose))
    if rng.uniform() < FILM_SHARE:
        picture = _labelled(rng, _under_film(rng, picture))
    return to_jpeg(to_pixels(_relit(rng, picture)), quality=85)


def _marble(rng: Generator) -> np.ndarray:
    veins = np.exp(-np.abs(clouds(rng, SIDE, 3, 5)) * 9)
    return tinted((232, 230, 226), 0.02 * clouds(rng, SIDE, 6) - 0.3 * veins)


def _foam_tray(rng: Generator) -> np.ndarray:
    y, x = grid(SIDE)
    rim = np.exp(-((((x**8 + y**8) ** (1 / 8) - 0.46) / 0.015) ** 2))
    dimples = np.maximum(np.sin(x * 150) * np.sin(y * 150), 0)
    colour = ((34, 34, 38), (236, 236, 230), (225, 200, 70))[rng.integers(3)]
    return tinted(colour, -0.1 * dimples) + 28 * rim[..., None]


def _cutting_board(rng: Generator) -> np.ndarray:
    scratches = np.zeros((SIDE, SIDE), np.float32)
    for x0, y0, x1, y1 in rng.integers(0, SIDE, (60, 4)).tolist():
        cv2.line(scratches, (x0, y0), (x1, y1), (float(rng.uniform(0.03, 0.14)),))
    colour = ((40, 125, 80), (45, 90, 170), (180, 40, 42))[rng.integers(3)]
    return tinted(colour, scratches + 0.015 * noise(rng, SIDE, 200))


def _butcher_paper(rng: Generator) -> np.ndarray:
    creases = np.gradient(np.abs(clouds(rng, SIDE, 4, 3)), axis=0)
    return tinted((198, 160, 118), 2.0 * creases + 0.015 * noise(rng, SIDE, 250))


def _tiles(rng: Generator) -> np.ndarray:
    y, x = grid(SIDE)
    count = rng.uniform(3, 7)
    grout = ((x * count) % 1 < 0.04) | ((y * count) % 1 < 0.04)
    return over(tinted((196, 208, 212), 0.02 * clouds(rng, SIDE, 5)), (110, 110, 105), grout)


def _butcher_block(rng: Generator) -> np.ndarray:
    y, x = grid(SIDE)
    rings = np.sin(np.hypot(x - rng.uniform(-1, 1), y * 0.25) * 170 + 2 * clouds(rng, SIDE, 3))
    return tinted((150, 92, 48), 0.1 * rings + 0.05 * noise(rng, SIDE, 12, 260))


def _under_film(rng: Generator, picture: np.ndarray) -> np.ndarray:
    wrinkles = np.exp(-np.abs(noise(rng, SIDE, 3, 9) + 0.1 * noise(rng, SIDE, 30)) * 16)
    glints = placed(wrinkles * noise(rng, SIDE, 5).clip(0, 1), 1.4, rng.uniform(0, 180), (0, 0))
    return over(picture, (250, 252, 255), (0.06 + 0.7 * glints).clip(0, 1))


def _labelled(rng: Generator, picture: np.ndarray) -> np.ndarray:
    label = np.full((84, 140, 3), 246, np.uint8)
    cv2.putText(
        label, f"PORK {rng.uniform(2, 12):.2f}", (8, 26), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (20, 20, 20), 2
    )
    label[40:74, 10:130] = np.where(rng.uniform(size=120) < 0.5, 20, 246)[:, None]
    top, left = rng.choice([40, SIDE - 124]), rng.choice([40, SIDE - 180])
    picture[top : top + 84, left : left + 140] = label
    return picture


def _relit(rng: Generator, picture: np.ndarray) -> np.ndarray:
    y, x = grid(SIDE)
    falloff = 1 + rng.uniform(-0.3, 0.3) * x + rng.uniform(-0.3, 0.3) * y
    return picture * falloff[..., None] * LIGHTS[rng.integers(len(LIGHTS))] * rng.uniform(0.75, 1.2)
