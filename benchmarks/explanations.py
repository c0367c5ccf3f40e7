"""Ours beside stock lime and shap, warm, in one run: `python -m benchmarks.explanations [PHOTOS]`."""

import sys
from collections import defaultdict
from copy import copy

import numpy as np
from scipy.special import expit

from benchmarks.common import print_table, test_photos, timed
from benchmarks.deletion import drops, print_drops
from benchmarks.stock import stock_lime, stock_shap
from fresh.checking import Check, check
from fresh.data.examples import TITLES, synthetic
from fresh.explain.engine import explain, sharpen
from fresh.explain.overlays import Canvas
from fresh.models.catalogue import DEFAULT_MODEL, cards
from fresh.models.finder import survey
from fresh.models.loading import load_model
from fresh.models.resnet import ResNetModel, centre_box, centre_view
from fresh.models.runtime import eager
from fresh.photos.intake import read_photo
from fresh.photos.pixels import resize_labels

YARDSTICK = "meat-resnet50-fe"  # The default model is timed against stock calls on this.


def ours(data: bytes, model: str) -> tuple[float, float, Check]:
    """Seconds from the bytes to the first overlays, and to the final ones."""
    survey.cache_clear()  # Or the second model would find the meat for free.
    seconds, result = timed(lambda: check(read_photo(data), model))

    def overlays(final: bool) -> tuple[np.ndarray, np.ndarray]:
        game = result.worst.piece.game
        evidence = (explain(game) if final else next(sharpen(game))).of(
            result.card.classes, result.worst.leaning
        )
        canvas = Canvas(result.photo.pixels, evidence.segments)
        return canvas.lime(evidence.lime), canvas.shap(evidence.shap)

    if model == DEFAULT_MODEL:  # It has no drafts.
        seconds += timed(overlays, True)[0]
        return seconds, seconds, result
    first = seconds + timed(overlays, False)[0]
    return first, first + timed(overlays, True)[0], result


def stock(result: Check, evaluations: tuple[int, ...] = ()) -> tuple[np.ndarray, np.ndarray]:
    model = load_model(result.card.name, runtime=eager)
    assert isinstance(model, ResNetModel)
    inputs = (lambda batch: expit(model.log_odds(batch))), centre_view(result.photo.pixels)
    label = int(result.worst.piece.log_odds.argmax())
    return stock_lime(*inputs, label, *evaluations), stock_shap(*inputs, label, *evaluations)


def against_a_longer_run(result: Check) -> list[float]:
    """The correlations of LIME and of SHAP with a run of ten times the masks, or of every mask."""
    game, label = result.worst.piece.game, result.worst.piece.log_odds.argmax()
    longer = copy(game)
    longer.budget *= 10
    short, long = explain(game), explain(longer)
    pairs = ((short.lime, long.lime), (short.shap, long.shap))
    return [
        np.corrcoef(one[label, : game.players], other[label, : game.players])[0, 1] for one, other in pairs
    ]


def deletion(result: Check, stock_values: tuple[np.ndarray, np.ndarray]) -> list[float]:
    model = load_model(result.card.name)
    assert isinstance(model, ResNetModel)
    label, explanation = result.worst.piece.log_odds.argmax(), explain(result.worst.piece.game)
    view = centre_view(result.photo.pixels)
    segments = resize_labels(explanation.segments[centre_box(explanation.segments.shape)], view.shape)
    values = explanation.lime[label], explanation.shap[label]
    return drops(lambda batch: model.log_odds(batch)[:, label], view, segments, values, stock_values)


def main(photos: int = 10) -> None:
    names = [card.name for card in cards()]
    whole_photo = [name for name in names if name != DEFAULT_MODEL]
    for name in names:
        *_, warm = ours(synthetic(TITLES[0]).data, name)
        if name in whole_photo:
            stock(warm, (20,))
    seconds, stock_seconds, correlations, falls = (defaultdict[str, list](list) for _ in range(4))
    for entry in test_photos(photos):
        for name in names:
            first, final, result = ours(entry.path.read_bytes(), name)
            seconds[name].append((first, final))
            if name in whole_photo:
                spent, values = timed(stock, result)
                stock_seconds[name].append(spent)
                correlations[name].append(against_a_longer_run(result))
                falls[name].append(deletion(result, values))
        rows = []
        for name in names:
            (first, final), theirs = (
                np.median(seconds[name], 0),
                stock_seconds[name] or stock_seconds[YARDSTICK],
            )
            ratios = np.divide(theirs, np.array(seconds[name])[:, 1])
            steady = (
                " / ".join(f"{r:.3f}" for r in np.median(correlations[name], 0))
                if name in whole_photo
                else "–"
            )
            times = [f"{first:.2f} s", f"{final:.2f} s", f"{np.median(theirs):.0f} s"]
            rows.append([name, *times, f"{np.median(ratios):.0f}× ({ratios.min():.0f}×)", steady])
        print_table(
            ["Model", "First overlay", "Final", "Stock", "Faster (least)", "LIME / SHAP against 10×"], rows
        )
        print_drops(falls)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
