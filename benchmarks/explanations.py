"""Ours beside stock lime and shap, warm: `python -m benchmarks.explanations [STOCK_PHOTOS] [MODEL...]`.

Ours runs on 10 photos. So does stock on the yardstick; on other models it runs on the first STOCK_PHOTOS,
because it takes minutes, and the same time on any photo. Name the yardstick before the default model.
"""

import sys
import uuid
from dataclasses import replace

import numpy as np

from benchmarks.common import print_table, test_photos, timed
from benchmarks.stock import stock_values
from benchmarks.subjects import PHOTOS, network, view_of, whole_photo_cards
from fresh.cards import Card
from fresh.catalogue.cards import card
from fresh.catalogue.loading import load_model
from fresh.checking import decide
from fresh.data.examples import synthetic
from fresh.explain.engine import Explanation, explain, sharpen
from fresh.explain.overlays import Canvas
from fresh.photos.intake import read_photo
from fresh.runtime.inference import eager
from fresh.subjects import MEAT
from fresh.verdicts import Check

YARDSTICK = "meat-resnet50-fe"  # The default model is timed against stock calls on this.


def ours(data: bytes, model: Card) -> tuple[float, float, Check]:
    """Seconds from the bytes to the first overlays, and to the final ones."""

    def graded() -> Check:
        # As a new photo, or the second model would find the meat for free.
        photo = replace(read_photo(data), checksum=uuid.uuid4().hex)
        return decide(photo, model, load_model(model.name).predict(photo))

    def draw(explanation: Explanation) -> None:
        evidence = explanation.of(model.classes, result.worst.leaning)
        canvas = Canvas(result.photo.pixels, evidence.segments)
        canvas.lime(evidence.lime)
        canvas.shap(evidence.shap)

    seconds, result = timed(graded)
    first = seconds + timed(lambda: draw(next(sharpen(result.worst.piece.game))))[0]
    rest = 0 if model.name == MEAT.default_model else timed(lambda: draw(explain(result.worst.piece.game)))[0]
    return first, first + rest, result


def stock_seconds(result: Check, *evaluations: int) -> float:
    inputs = network(result.card, eager), view_of(result)[0], int(result.worst.piece.log_odds.argmax())
    return timed(stock_values, *inputs, *evaluations)[0]


def main(stock_photos: str = str(PHOTOS), *names: str) -> None:
    rows, stock = [], {}
    for model in map(card, names) if names else [*whole_photo_cards(), card(MEAT.default_model)]:
        *_, warm = ours(synthetic("Fresh").data, model)
        runs = [ours(entry.path.read_bytes(), model) for entry in test_photos(PHOTOS, model.subject)]
        if model.name != MEAT.default_model:
            stock_seconds(warm, 20)
            count = PHOTOS if model.name == YARDSTICK else int(stock_photos)
            stock[model.name] = [stock_seconds(result) for *_, result in runs[:count]]
        first, final = np.array([run[:2] for run in runs]).T
        theirs = stock.get(model.name) or stock[YARDSTICK]
        ratios = np.median(theirs) / final
        times = [
            f"{np.median(first):.2f} s",
            f"{np.median(final):.2f} s",
            f"{np.median(theirs):.0f} s ({len(theirs)})",
        ]
        rows.append([model.name, *times, f"{np.median(ratios):.0f}× ({ratios.min():.0f}×)"])
        print_table(["Model", "First overlay", "Final", "Stock (photos)", "Faster (least)"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
