"""The produce finder's views of a shop photo as a scale's camera might take it: on a tray, often in a bag."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from fresh.data.drawing import blob, blur, clouds, grid, laid_on, noise, over, placed, tinted, to_pixels
from fresh.photos.intake import read_photo
from fresh.photos.pixels import resize, to_jpeg

SIDE = 288
ROUND_KINDS = {
    *("Apple", "Avocado", "Kiwi", "Lemon", "Lime", "Mango", "Melon", "Nectarine", "Orange", "Passion-Fruit"),
    *("Peach", "Pear", "Plum", "Pomegranate", "Red-Grapefruit", "Satsumas"),
    *("Cabbage", "Onion", "Potato", "Red-Beet", "Tomato"),
}
SKINS = ((232, 190, 165), (205, 155, 125), (160, 110, 80), (105, 70, 52))
Layer = tuple[np.ndarray, np.ndarray]  # A float picture and its mask.


def tray_view(rng: Generator, things: Sequence[Layer]) -> Layer:
    """The picture as uint8, and the mask of the things in it. With no things, the tray is empty."""
    picture, mask = _tray(rng), np.zeros((SIDE, SIDE), np.float32)
    middle = rng.uniform(-0.15, 0.15, 2)
    scale, turn = rng.uniform(0.24, 0.5) if len(things) > 1 else rng.uniform(0.3, 0.85), rng.uniform(0, 6.3)
    for number, thing in enumerate(things):
        angle = turn + 2 * np.pi * number / len(things)
        place = middle + (len(things) > 1) * 0.5 * scale * np.array([np.cos(angle), np.sin(angle)])
        pose = (scale, rng.uniform(0, 360), place)
        top, cut = (placed(layer, *pose) for layer in thing)
        picture, mask = laid_on(picture, top, cut), np.maximum(mask, cut)
    if rng.uniform() < 0.65:
        picture = bagged(rng, picture, mask)
    if rng.uniform() < 0.12:
        hand = _hand(rng)
        picture = laid_on(picture, tinted(SKINS[rng.integers(len(SKINS))], 0.3 * blur(hand, 6) - 0.25), hand)
        mask *= 1 - hand
    return _filmed(rng, picture), mask


def cut_outs(rng: Generator, pixels: np.ndarray, foreground: np.ndarray, kind: str) -> list[Layer]:
    """Single items of a round product, or else a handful of it."""
    picture = resize(pixels, SIDE, SIDE) * np.float32(rng.uniform(1, 1.35))  # Shelves are dim.
    inside = resize(foreground.astype(np.float32), SIDE, SIDE)
    if kind not in ROUND_KINDS or rng.uniform() < 0.4:
        handful = blob(rng, SIDE, rng.uniform(0.3, 0.45), wobble=0.15)
        on_produce = handful * blur(inside > 0.5, 1.5)
        return [(picture, on_produce if on_produce.sum() > 0.3 * handful.sum() else handful)]
    return [_item(rng, picture, inside) for _ in range(rng.integers(1, 5))]


def _item(rng: Generator, picture: np.ndarray, inside: np.ndarray) -> Layer:
    """In a pile, a disc with few edges inside it lies on one item."""
    radius = round(SIDE * rng.uniform(0.08, 0.14))
    edges = np.linalg.norm(np.gradient(blur(picture, 1.5), axis=(0, 1)), axis=(0, 3))
    dark = (1 - picture.max(axis=2) / 255) ** 4
    flaws = cv2.blur(edges + 30 * (1 - inside) + 15 * dark, (round(1.6 * radius),) * 2)
    flaws = (flaws * np.exp(0.2 * noise(rng, SIDE, 6)))[radius:-radius, radius:-radius]
    top, left = np.unravel_index(flaws.argmin(), flaws.shape)
    skin = resize(picture[top : top + 2 * radius, left : left + 2 * radius], SIDE, SIDE)
    y, x = grid(SIDE)
    dome = 1.08 - rng.uniform(0.5, 2) * (x * x + y * y)
    return skin * dome[..., None], blob(rng, SIDE, 0.45, wobble=0.04)


def _tray(rng: Generator) -> np.ndarray:
    y, x = grid(SIDE)
    colour = rng.triangular(30, 190, 240) * (1 - rng.uniform(0, 1, 3) * rng.choice([0.05, 0.1, 0.35]))
    brushed = rng.uniform(0, 0.04) * noise(rng, SIDE, 4, 150) + rng.uniform(0, 0.1) * clouds(rng, SIDE, 3, 6)
    rim = (np.maximum(np.abs(x), np.abs(y)) > rng.uniform(0.4, 0.6)) * rng.uniform(-0.6, 0.2)
    return tinted(colour, brushed + blur(rim, 2))


def bagged(rng: Generator, picture: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Thin film is milky and blurs where it lifts off the produce, and whitens where it folds."""
    bag = placed(blob(rng, SIDE, rng.uniform(0.3, 0.55), 3, 0.2), 1, 0, rng.uniform(-0.1, 0.1, 2))
    bag = np.maximum(bag, blur(blur(mask, 14) > 0.08, 1))
    lifted = (1.15 - blur(mask, 9) + 0.2 * noise(rng, SIDE, 6)).clip(0, 1)
    picture = over(picture, blur(picture, rng.uniform(1.5, 5)), bag * lifted)
    layers = np.zeros_like(mask)
    for _ in range(rng.integers(5, 22)):
        corners = SIDE * (rng.uniform(0.1, 0.9, 2) + rng.normal(0, 0.16, (3, 2)))
        layers += rng.uniform(0.02, 0.1) * cv2.fillPoly(np.zeros_like(mask), [corners.astype(np.int32)], (1,))
    creases = np.exp(-np.abs(noise(rng, SIDE, 4, 11) + 0.15 * clouds(rng, SIDE, 14, 2)) * 12)
    creases = placed(creases * noise(rng, SIDE, 7).clip(0, 1), 1.4, rng.uniform(0, 180), (0, 0))
    milk = (
        rng.uniform(0.05, 0.45) * (0.65 + 0.5 * lifted) + blur(layers, 0.8) + rng.uniform(0.2, 0.6) * creases
    )
    return over(picture, np.full(3, rng.uniform(195, 255)), bag * milk.clip(0, 0.85))


def _hand(rng: Generator) -> np.ndarray:
    hand = cv2.line(np.zeros((SIDE, SIDE), np.float32), (144, 330), (144, 255), (1,), 62)
    for finger in range(-2, 3):
        cv2.line(hand, (144 + 12 * finger, 250), (144 + 21 * finger, 180 + 9 * finger**2), (1,), 15)
    return blur(placed(hand, 1, rng.uniform(0, 360), (0, 0)), 1)


def _filmed(rng: Generator, picture: np.ndarray) -> np.ndarray:
    """A scale's camera is cheap: small, soft, and unsure of its colours."""
    grey = picture.mean(axis=2, keepdims=True)
    picture = (grey + rng.uniform(0.8, 1.25) * (picture - grey)) * np.exp(
        rng.normal(0, 0.13) + rng.normal(0, 0.04, 3)
    )
    side = int(rng.integers(150, SIDE))
    return read_photo(to_jpeg(resize(to_pixels(picture), side, side), int(rng.integers(55, 95)))).pixels
