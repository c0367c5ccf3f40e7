"""Seeded drawing on square float pictures, (side, side, 3) in 0..255, and masks, (side, side) in 0..1."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike


def noise(rng: Generator, side: int, rows: int, columns: int | None = None) -> np.ndarray:
    """Smooth noise of about unit spread, with that many bumps down and across."""
    coarse = rng.standard_normal((rows, columns or rows), dtype=np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, side: int, coarsest: int, octaves: int = 4) -> np.ndarray:
    return np.sum([noise(rng, side, coarsest * 2**octave) / 1.8**octave for octave in range(octaves)], axis=0)


def grid(side: int) -> tuple[np.ndarray, np.ndarray]:
    """(y, x), each from -0.5 to 0.5."""
    axis = np.linspace(-0.5, 0.5, side, dtype=np.float32)
    return axis[:, None], axis[None, :]


def blob(
    rng: Generator, side: int, radius: float, squareness: float = 2.0, wobble: float = 0.05
) -> np.ndarray:
    """An uneven round mask at the centre. `radius` is a share of the side."""
    angle = np.linspace(0, 2 * np.pi, 180, endpoint=False)
    reach = (np.abs(np.cos(angle)) ** squareness + np.abs(np.sin(angle)) ** squareness) ** (-1 / squareness)
    for waves in range(2, 7):
        reach *= 1 + wobble * 2 / waves * rng.uniform() * np.sin(waves * angle + rng.uniform(0, 2 * np.pi))
    outline = side * (0.5 + radius * reach[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))
    mask = cv2.fillPoly(np.zeros((side, side), np.float32), [outline.astype(np.int32)], (1.0,))
    return blur(mask, 1.0)


def blur(picture: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(np.asarray(picture, np.float32), (0, 0), sigma)


def tinted(colour: ArrayLike, shade: np.ndarray) -> np.ndarray:
    """One colour, lighter and darker by `shade` (0 leaves it as it is)."""
    return np.asarray(colour, np.float32) * (1 + shade[..., None])


def over(ground: np.ndarray, top: ArrayLike, mask: np.ndarray) -> np.ndarray:
    return ground + (np.asarray(top, np.float32) - ground) * mask[..., None].astype(np.float32)


def placed(layer: np.ndarray, scale: float, degrees: float, shift: ArrayLike) -> np.ndarray:
    """A picture or mask, scaled and turned about its centre, moved by `shift` (x, y; shares of the side)."""
    side = layer.shape[0]
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), degrees, scale)
    matrix[:, 2] += side * np.asarray(shift)
    if scale < 0.9:  # warpAffine does not filter before it shrinks.
        layer = blur(layer, 0.3 / scale)
    border = cv2.BORDER_REFLECT if layer.ndim == 3 else cv2.BORDER_CONSTANT
    return cv2.warpAffine(layer.astype(np.float32), matrix, (side, side), borderMode=border)


def laid_on(ground: np.ndarray, thing: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """`thing` on the ground, casting a soft shadow."""
    shadow = blur(placed(mask, 1.0, 0, (0.012, 0.018)), 5)
    return over(ground * (1 - 0.45 * shadow[..., None]), thing, mask)


def to_pixels(picture: np.ndarray) -> np.ndarray:
    return picture.clip(0, 255).round().astype(np.uint8)
