"""Ours beside stock lime and shap, warm, in one run: `python -m benchmarks.explanations [STOCK_PHOTOS]`.

Ours runs on 10 photos. So does stock on the yardstick; on other models it runs on the first STOCK_PHOTOS,
because it takes minutes, and the same time on any photo.
"""

import sys
from collections.abc import Callable

import numpy as np
from scipy.special import expit

from benchmarks.common import print_table, test_photos, timed
from benchmarks.deletion import drops, print_drops
from benchmarks.stock import stock_lime, stock_shap
from fresh.checking import Check, decide
from fresh.data.examples import synthetic
from fresh.explain.engine import explain, sharpen
from fresh.explain.overlays import Canvas
from fresh.models.catalogue import DEFAULT_MODEL, Card, card, shipped_cards
from fresh.models.embedding import SIDE, Embedding
from fresh.models.finder import survey
from fresh.models.gate import photo_tokens
from fresh.models.head import part
from fresh.models.loading import load_model
from fresh.models.produce import head_log_odds
from fresh.models.resnet import ResNetModel, centre_box
from fresh.models.runtime import Runtime, eager, fast
from fresh.photos.foreground import square_around
from fresh.photos.intake import read_photo
from fresh.photos.pixels import Box, resize, resize_labels

PHOTOS = 10
YARDSTICK = "meat-resnet50-fe"  # The default model is timed against stock calls on this.


def whole_photo_cards() -> list[Card]:
    """Those that take 224 pixels."""
    return [each for each in shipped_cards() if each.family in ("resnet-fe", "resnet-ft", "produce")]


def ours(data: bytes, model: Card) -> tuple[float, float, Check]:
    """Seconds from the bytes to the first overlays, and to the final ones."""
    for shared in (survey, photo_tokens):  # Or the second model would find the meat for free.
        shared.cache_clear()

    def graded() -> Check:
        photo = read_photo(data)
        return decide(photo, model, load_model(model.name).read(photo))

    def overlays(final: bool) -> tuple[np.ndarray, np.ndarray]:
        game = result.worst.piece.game
        evidence = (explain(game) if final else next(sharpen(game))).of(model.classes, result.worst.leaning)
        canvas = Canvas(result.photo.pixels, evidence.segments)
        return canvas.lime(evidence.lime), canvas.shap(evidence.shap)

    seconds, result = timed(graded)
    first = seconds + timed(overlays, False)[0]
    return first, first + (timed(overlays, True)[0] if model.name != DEFAULT_MODEL else 0), result


def network(model: Card, runtime: Runtime) -> Callable[[np.ndarray], np.ndarray]:
    """From a batch of its own views to log-odds."""
    loaded = load_model(model.name, runtime=runtime)
    if isinstance(loaded, ResNetModel):
        return loaded.log_odds
    return lambda views: head_log_odds(
        part(loaded.weights, "shop"),
        np.stack([Embedding(view.astype(np.uint8), model.backbone, runtime).features for view in views]),
    )


def view_of(result: Check) -> tuple[np.ndarray, Box]:
    food = result.reading.food
    box = centre_box(food.shape) if result.card.graded else square_around(food)
    return resize(resize(result.photo.pixels, *food.shape[::-1])[box], SIDE, SIDE), box


def stock(result: Check, evaluations: tuple[int, ...] = ()) -> tuple[np.ndarray, np.ndarray]:
    log_odds, label = network(result.card, eager), int(result.worst.piece.log_odds.argmax())
    inputs = (lambda batch: expit(log_odds(batch))), view_of(result)[0]
    return stock_lime(*inputs, label, *evaluations), stock_shap(*inputs, label, *evaluations)


def deletion(result: Check, stock_values: tuple[np.ndarray, np.ndarray]) -> list[float]:
    label, explanation = result.worst.piece.log_odds.argmax(), explain(result.worst.piece.game)
    (view, box), log_odds = view_of(result), network(result.card, fast)
    segments = resize_labels(explanation.segments[box], view.shape)
    values = explanation.lime[label], explanation.shap[label]
    return drops(lambda batch: log_odds(batch)[:, label], view, segments, values, stock_values)


def main(stock_photos: int = PHOTOS) -> None:
    rows, falls, stock_seconds = [], {}, {}
    for model in [*whole_photo_cards(), card(DEFAULT_MODEL)]:
        *_, warm = ours(synthetic("Fresh").data, model)
        runs = [ours(entry.path.read_bytes(), model) for entry in test_photos(PHOTOS, model.subject)]
        if model.name != DEFAULT_MODEL:
            stock(warm, (20,))
            results = [result for *_, result in runs[: PHOTOS if model.name == YARDSTICK else stock_photos]]
            stock_seconds[model.name], values = zip(
                *(timed(stock, result) for result in results), strict=True
            )
            falls[model.name] = list(map(deletion, results, values))
        first, final = np.array([run[:2] for run in runs]).T
        theirs = stock_seconds.get(model.name) or stock_seconds[YARDSTICK]
        ratios = np.median(theirs) / final
        times = [
            f"{np.median(first):.2f} s",
            f"{np.median(final):.2f} s",
            f"{np.median(theirs):.0f} s ({len(theirs)})",
        ]
        rows.append([model.name, *times, f"{np.median(ratios):.0f}× ({ratios.min():.0f}×)"])
        print_table(["Model", "First overlay", "Final", "Stock (photos)", "Faster (least)"], rows)
        print_drops(falls)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
