"""Resizing and encoding of (height, width, ...) arrays."""

import io

import cv2
import numpy as np
from PIL import Image

Box = tuple[slice, slice]
GREY_LEVELS, STAMP_SHARE = 3, 0.01
EVERYTHING = (slice(None), slice(None))


def resize(pixels: np.ndarray, width: int, height: int) -> np.ndarray:
    shrinking = width * height < pixels.shape[0] * pixels.shape[1]
    return cv2.resize(
        pixels, (width, height), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR
    )


def fit(pixels: np.ndarray, side: int) -> np.ndarray:
    """The same shape, with the longer side at `side`."""
    scale = side / max(pixels.shape[:2])
    return resize(pixels, max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))


def resize_labels(labels: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """A map of integers or booleans at the size of `shape`, with no new values."""
    resized = cv2.resize(labels.astype(np.int32), shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    return resized.astype(labels.dtype)


def to_jpeg(pixels: np.ndarray, quality: int = 90) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return file.getvalue()


def to_png(pixels: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def has_colour(pixels: np.ndarray) -> bool:
    """False for black and white, also after JPEG, or with a small coloured stamp on it."""
    sample = pixels[::4, ::4]
    return bool(np.mean(sample.max(axis=2) - sample.min(axis=2) > GREY_LEVELS) > STAMP_SHARE)
