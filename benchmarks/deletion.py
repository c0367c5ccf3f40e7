"""Does deleting an explanation's top pixels lower the score? `python -m benchmarks.deletion [PHOTOS]`

Run alone, it tests the default model, finder and all, against stock lime and shap on that same model.
Nothing here is timed.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.special import expit

from benchmarks.common import print_table, test_photos
from benchmarks.stock import per_pixel, stock_lime, stock_shap
from fresh.checking import check
from fresh.explain.engine import explain
from fresh.explain.game import HIDDEN_COLOUR
from fresh.models.catalogue import DEFAULT_MODEL
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize_labels, to_png

AREAS = (0.1, 0.2, 0.3, 0.4, 0.5)
RANDOM_ORDERS = 4
METHODS = ("Our LIME", "Our SHAP", "Stock LIME", "Stock SHAP", "Random order")


def drops(
    score: Callable[[np.ndarray], np.ndarray],
    pixels: np.ndarray,
    segments: np.ndarray,
    ours: tuple[np.ndarray, np.ndarray],
    stock: tuple[np.ndarray, np.ndarray],
) -> list[float]:
    """For each of METHODS, the mean fall of the log-odds as its top AREAS of the picture are painted out."""
    whole = score(pixels[None])[0]

    def drop(values: np.ndarray) -> float:
        ranks = np.argsort(np.argsort(-values, axis=None, kind="stable")).reshape(values.shape)
        deleted = [np.where(ranks[..., None] < area * ranks.size, HIDDEN_COLOUR, pixels) for area in AREAS]
        return float(whole - score(np.stack(deleted)).mean())

    rng = np.random.default_rng(0)
    random = np.mean([drop(rng.permutation(len(ours[0]))[segments]) for _ in range(RANDOM_ORDERS)])
    return [*(drop(per_pixel(segments, values)) for values in ours), *map(drop, stock), float(random)]


def print_drops(by_model: dict[str, list[list[float]]]) -> None:
    rows = [
        [name, len(rows), *(f"{drop:.2f}" for drop in np.mean(rows, axis=0))]
        for name, rows in by_model.items()
    ]
    print_table(["Model", "Photos", *METHODS], rows)


def log_odds(pictures: np.ndarray) -> np.ndarray:
    def one(pixels: np.ndarray) -> np.ndarray:
        return check(read_photo(to_png(pixels.astype(np.uint8)))).worst.piece.log_odds

    with ThreadPoolExecutor(2) as pool:
        return np.array(list(pool.map(one, pictures)))


def default_model_drops(pixels: np.ndarray) -> list[float]:
    piece = check(read_photo(to_png(pixels))).worst.piece
    label, ours = int(piece.log_odds.argmax()), explain(piece.game)
    lime, shap = (
        method(lambda batch: expit(log_odds(batch)), pixels, label) for method in (stock_lime, stock_shap)
    )
    segments = resize_labels(ours.segments, pixels.shape)
    values = ours.lime[label], ours.shap[label]
    return drops(lambda batch: log_odds(batch)[:, label], pixels, segments, values, (lime, shap))


def main(photos: int = 10) -> None:
    rows = []
    for entry in test_photos(photos):  # Minutes a photo, so the table is printed as it grows.
        rows.append(default_model_drops(open_photo(entry.path).pixels))
        print_drops({DEFAULT_MODEL: rows})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
