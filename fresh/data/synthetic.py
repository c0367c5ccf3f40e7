"""Sample pictures that the project draws itself. `python -m docs.pictures` saves them to assets/samples."""

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from fresh.data.composed import COLUMNS, ROWS, crate
from fresh.data.drawing import blob, blur, clouds, grid, laid_on, noise, over, placed, tinted, to_pixels

SIDE = 900
# Lean, fat, how wet the surface is, and how much of it has turned grey-green.
CUTS = {
    "fresh": ((168, 96, 94), (228, 200, 180), 1.0, 0.0),
    "half-fresh": ((150, 104, 98), (200, 182, 156), 0.3, 0.0),
    "spoiled": ((166, 132, 120), (196, 190, 160), 0.5, 0.9),
}


def draw_samples() -> dict[str, np.ndarray]:
    samples = {}
    for seed, grade in enumerate(CUTS):
        rng = np.random.default_rng(seed)
        samples[grade] = _laid(_tray(rng), _chop(rng, grade), 0.95, 25 + 40 * seed, (0, 0))
    rng = np.random.default_rng(7)
    one = _laid(_tray(rng), _chop(rng, "fresh"), 0.6, 70, (-0.2, -0.13))
    samples["two-pieces"] = _laid(one, _chop(rng, "spoiled"), 0.6, 60, (0.2, 0.14))
    for name, fruit in (("oranges", _orange), ("apples", _apple)):
        samples[name] = _tray(rng)
        for place in ((-0.2, -0.14), (0.19, -0.1), (-0.02, 0.2)):
            samples[name] = _laid(samples[name], fruit(rng), 0.42, 0, place)
    samples["empty-tray"] = _tray(rng)
    samples["mouldy-orange"] = _laid(_tray(rng), _mouldy(rng, _orange(rng)), 0.85, 0, (0, 0))
    rng = np.random.default_rng(3)
    oranges = [_orange(rng) for _ in range(COLUMNS * ROWS)]
    oranges[2] = _mouldy(np.random.default_rng(4), oranges[2], size=1.3)
    samples["crate"] = crate(oranges, fill=0.82)
    return {name: to_pixels(blur(picture, 0.7)) for name, picture in samples.items()}


def _laid(
    ground: np.ndarray,
    thing: tuple[np.ndarray, np.ndarray],
    scale: float,
    degrees: float,
    shift: tuple[float, float],
) -> np.ndarray:
    picture, mask = (placed(layer, scale, degrees, shift) for layer in thing)
    return laid_on(ground, picture, mask)


def _tray(rng: Generator) -> np.ndarray:
    y, x = grid(SIDE)
    edge = (x**12 + y**12) ** (1 / 12)
    bowl = 0.05 * np.tanh((edge - 0.445) * 120) - 0.07 * np.exp(-(((edge - 0.43) / 0.012) ** 2))
    tray = tinted((226, 229, 228), bowl - 0.08 * (x + y) + 0.006 * noise(rng, SIDE, 300))
    return laid_on(tinted((58, 66, 70), 0.04 * clouds(rng, SIDE, 40)), tray, blur(edge < 0.475, 1))


def _chop(rng: Generator, grade: str) -> tuple[np.ndarray, np.ndarray]:
    lean_colour, fat_colour, wetness, decay = CUTS[grade]
    y, x = grid(SIDE)
    mask = _warped(blob(rng, SIDE, 0.39, 2.5, 0.09), 0.004 * clouds(rng, SIDE, 14, 3), y * 0.27)
    bend = 0.012 * clouds(rng, SIDE, 5)
    fibres = _warped(noise(rng, SIDE, 170, 30) + 0.7 * noise(rng, SIDE, 60, 14), bend, bend + x * x * 0.5)
    lean = tinted(lean_colour, 0.022 * fibres + 0.045 * clouds(rng, SIDE, 4))
    lean[..., 1:] *= 1 + 0.05 * clouds(rng, SIDE, 3, 2)[..., None]

    seams = np.exp(-np.abs(clouds(rng, SIDE, 3, 5)) * 11) * (0.5 + 0.5 * noise(rng, SIDE, 5)).clip(0, 1)
    streaks = np.exp(
        -np.abs(_warped(noise(rng, SIDE, 24, 8) + 0.25 * clouds(rng, SIDE, 30, 3), bend, bend)) * 9
    )
    marbling = streaks * (noise(rng, SIDE, 16) - 0.1).clip(0, 0.6)
    rim = ((0.86 - blur(mask, 42) + 0.025 * clouds(rng, SIDE, 10) - 0.62 * y) * 16).clip(0, 1)
    fat = tinted(fat_colour, 0.014 * clouds(rng, SIDE, 14))
    picture = over(lean, fat, np.maximum(rim, (seams + marbling).clip(0, 0.9)))
    patches = (0.3 + 0.55 * clouds(rng, SIDE, 4, 6)).clip(0, 1)
    picture = over(picture, tinted((116, 128, 104), 0.07 * clouds(rng, SIDE, 30)), decay * patches)

    relief = 30 * np.sqrt(blur(mask, 14)) + 3.5 * clouds(rng, SIDE, 7, 3) - 2 * blur(seams, 2)
    relief += (0.3 * fibres + 0.25 * noise(rng, SIDE, 150)) * (1 - 0.7 * rim)
    return _lit(picture, relief, wetness), mask


def _orange(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    y, x = grid(SIDE)
    dome = 250 * np.sqrt((0.17 - x * x - y * y).clip(0))
    peel = tinted((240, 140, 28), 0.02 * clouds(rng, SIDE, 6))
    peel = over(peel, (84, 104, 44), blur(np.hypot(x - 0.08, y + 0.05) < 0.02, 2))
    return _lit(peel, dome + 0.3 * noise(rng, SIDE, 110), 0.4), blob(rng, SIDE, 0.4, wobble=0.015)


def _mouldy(
    rng: Generator, fruit: tuple[np.ndarray, np.ndarray], size: float = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Green spores inside a white rim, inside soft brown peel."""
    (picture, mask), (y, x) = fruit, grid(SIDE)
    reach = (
        np.hypot(x + 0.14 * size, y - 0.1 * size) / size
        + 0.022 * clouds(rng, SIDE, 6, 6)
        + 0.004 * noise(rng, SIDE, 200)
    )
    powder = 0.06 * clouds(rng, SIDE, 12, 5) + 0.05 * noise(rng, SIDE, 260) - 0.4 * (x + y)
    picture = over(picture, (150, 88, 30), ((0.36 - reach) * 6).clip(0, 0.7))
    picture = over(picture, tinted((226, 224, 212), powder), ((0.28 - reach) * 30).clip(0, 1))
    return over(picture, tinted((104, 128, 110), 1.6 * powder), ((0.21 - reach) * 22).clip(0, 1)), mask


def _apple(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    y, x = grid(SIDE)
    from_stalk = np.hypot(x - 0.04, y + rng.uniform(0, 0.1))
    dome = 250 * np.sqrt((0.17 - x * x - y * y).clip(0)) - 32 * np.exp(-((from_stalk / 0.09) ** 2))
    skin = over(
        tinted((140, 184, 58), 0.04 * clouds(rng, SIDE, 4)), (214, 228, 160), noise(rng, SIDE, 90) > 2.1
    )
    skin = over(skin, (70, 56, 28), np.exp(-((from_stalk / 0.04) ** 2)))
    return _lit(skin, dome, 0.7), blob(rng, SIDE, 0.39, wobble=0.04)


def _warped(layer: np.ndarray, across: np.ndarray, down: np.ndarray) -> np.ndarray:
    rows, columns = np.indices(layer.shape)
    return ndimage.map_coordinates(
        layer, [rows + SIDE * down, columns + SIDE * across], order=1, mode="nearest"
    )


def _lit(picture: np.ndarray, relief: np.ndarray, wetness: float) -> np.ndarray:
    down, across = np.gradient(relief)
    shade = (0.3 * (down + across) - 0.12 * np.hypot(down, across)).clip(-0.4, 0.1)
    glint = np.exp(-((down - 0.3) ** 2 + (across - 0.24) ** 2) / 0.005)
    return over(picture * (1 + shade[..., None]), (250, 244, 240), 0.7 * wetness * glint)
