"""Scenes that no public photo shows, put together from photos or drawings of single items."""

from collections.abc import Sequence
from datetime import date

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from fresh.data.drawing import blur, clouds, grid, laid_on, noise, over, placed, tinted, to_pixels
from fresh.photos.pixels import fit, resize

WIDTH, HEIGHT = 1280, 960
COLUMNS, ROWS = 4, 3
WALL = 56  # Of the crate.
SLATS = 5
Cutout = tuple[np.ndarray, np.ndarray]  # Pixels, and a mask in 0..1.


def citrus_cutout(pixels: np.ndarray) -> Cutout:
    """The yellow fruit on a grey ground, with any grey patch of mould on it."""
    yellowness = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2LAB)[..., 2], (0, 0), 2)
    _, yellow = cv2.threshold(yellowness, 0, 1, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(yellow, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    hull = cv2.convexHull(max(contours, key=cv2.contourArea))
    mask = cv2.fillConvexPoly(np.zeros(yellow.shape, np.float32), hull, (1.0,))
    return pixels, blur(blur(mask, 4) > 0.68, 1)


def crate(fruits: Sequence[Cutout], fill: float = 0.95) -> np.ndarray:
    """Twelve of them, row by row. `fill` is the largest one's share of a row's height."""
    rng = np.random.default_rng(0)
    across, down = (WIDTH - 2 * WALL) // COLUMNS, (HEIGHT - 2 * WALL) // ROWS
    layer, cover = np.zeros((HEIGHT, WIDTH, 3), np.float32), np.zeros((HEIGHT, WIDTH), np.float32)
    for place, (pixels, mask) in enumerate(fruits):
        (box,) = ndimage.find_objects((mask > 0.01).astype(np.uint8))
        side = round(down * rng.uniform(fill - 0.07, fill))
        pixels, mask = fit(pixels[box], side), fit(mask[box], side)
        top = WALL + place // COLUMNS * down + (down - mask.shape[0]) // 2 + rng.integers(-5, 6)
        left = WALL + place % COLUMNS * across + (across - mask.shape[1]) // 2 + rng.integers(-8, 9)
        spot = np.s_[top : top + mask.shape[0], left : left + mask.shape[1]]
        layer[spot], cover[spot] = pixels, mask
    shadow = blur(np.roll(cover, (14, 10), axis=(0, 1)), 12)
    return to_pixels(over(_empty_crate(rng) * (1 - 0.6 * shadow[..., None]), layer, cover))


def pack(meat: np.ndarray, use_by: date) -> np.ndarray:
    """A close-up of meat as the content of a tray, with a printed label."""
    rng, (y, x) = np.random.default_rng(0), grid(HEIGHT)
    edge = (x**10 + y**10) ** (1 / 10)
    tray = tinted((36, 38, 42), 0.9 * np.exp(-(((edge - 0.455) / 0.012) ** 2)) - 0.4 * (x + y))
    ground = laid_on(tinted((222, 226, 226), 0.01 * clouds(rng, HEIGHT, 6)), tray, blur(edge < 0.475, 1))
    content = placed(resize(meat, HEIGHT, HEIGHT), 0.84, 0, (0, 0))
    picture = Image.fromarray(to_pixels(laid_on(ground, content, blur(edge < 0.41, 2))))
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default
    pen.rounded_rectangle((470, 730, 900, 895), 12, "#FBFBF7")
    pen.text((494, 748), "Pork chops", "#111111", font(44))
    pen.line((494, 812, 876, 812), "#999999", 2)
    pen.text((494, 830), f"USE BY {use_by:%d %b %Y}".upper(), "#111111", font(38))
    return np.asarray(picture)


def _empty_crate(rng: Generator) -> np.ndarray:
    """Painted blue, because a strip of bare brown wood can pass for a rotten fruit."""
    y, x = np.indices((HEIGHT, WIDTH))
    grain = 0.035 * noise(rng, WIDTH, 260, 7) + 0.03 * noise(rng, WIDTH, 50, 4)
    slat, along = np.divmod((y - WALL / 2) * SLATS / (HEIGHT - WALL), 1)
    shades = rng.uniform(-0.07, 0.07, SLATS + 1)[slat.astype(int)]
    floor = tinted((44, 74, 96), grain[:HEIGHT] + shades - 0.65 * blur(along < 0.045, 1.5))
    from_side, from_end = np.minimum(y, HEIGHT - 1 - y), np.minimum(x, WIDTH - 1 - x)
    wall = blur(np.minimum(from_side, from_end) < 0.7 * WALL, 1)
    rim = tinted((62, 104, 132), np.where(from_side < 0.7 * WALL, grain[-HEIGHT:], grain.T[:HEIGHT] - 0.05))
    return over(floor * (1 - 1.1 * blur(wall, 22)[..., None]), rim, wall)
