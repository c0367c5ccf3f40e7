"""Does deleting the top pixels lower the score? `python -m benchmarks.deletion [PHOTOS] [MODEL...]`

Stock lime and shap sample the same model in int8, as we do a whole-photo one. Falls are measured on the model
that users get. Nothing here is timed, and a stopped run keeps stock's values.
"""

import sys
from functools import partial

import joblib
import numpy as np

from benchmarks.common import print_table
from benchmarks.stock import per_pixel, stock_values
from benchmarks.subjects import chosen, in_int8, network, view_of, whole_photo_cards
from fresh.cards import Card
from fresh.catalogue.cards import card
from fresh.checking import check
from fresh.data.sets import Entry
from fresh.explain.engine import explain
from fresh.explain.game import HIDDEN_COLOUR
from fresh.paths import cache_dir
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize_labels
from fresh.runtime.inference import fast
from fresh.subjects import MEAT
from fresh.training.rebuild import weights_hash
from fresh.workers import two_at_a_time

AREAS = (0.1, 0.2, 0.3, 0.4, 0.5)
RANDOM_ORDERS = 4
METHODS = ("Our LIME", "Our SHAP", "Stock LIME", "Stock SHAP", "Random order")


@joblib.Memory(cache_dir() / "benchmarks", verbose=0).cache
def stock_maps(model: str, weights: str, view: np.ndarray, label: int) -> tuple[np.ndarray, np.ndarray]:
    """`weights` only keeps another fit's maps from being reused."""
    return stock_values(network(card(model), in_int8), view, label)


def drops(model: Card, entry: Entry) -> list[float]:
    """For each of METHODS, the mean fall of the log-odds as its top AREAS of the view are painted out."""
    result = check(open_photo(entry.path), model.name)
    label, ours = int(result.worst.piece.log_odds.argmax()), explain(result.worst.piece.game)
    (view, box), log_odds = view_of(result), network(model, fast)
    segments, whole = resize_labels(ours.segments[box], view.shape), log_odds(view[None])[0, label]

    def drop(values: np.ndarray) -> float:
        ranks = np.argsort(np.argsort(-values, axis=None, kind="stable")).reshape(values.shape)
        deleted = [np.where(ranks[..., None] < area * ranks.size, HIDDEN_COLOUR, view) for area in AREAS]
        return float(whole - log_odds(np.stack(deleted))[:, label].mean())

    rng = np.random.default_rng(0)
    maps = [per_pixel(segments, values[label]) for values in (ours.lime, ours.shap)]
    maps += stock_maps(model.name, weights_hash(model), view, label)
    random = np.mean([drop(rng.permutation(segments.max() + 1)[segments]) for _ in range(RANDOM_ORDERS)])
    return [*map(drop, maps), float(random)]


def main(arguments: list[str]) -> None:
    rows = []
    for model, photos in chosen(arguments, [card(MEAT.default_model), *whole_photo_cards()]):
        found = list(two_at_a_time(partial(drops, model), photos))
        rows.append([model.name, len(found), *(f"{drop:.2f}" for drop in np.mean(found, axis=0))])
        print_table(["Model", "Photos", *METHODS], rows)


if __name__ == "__main__":
    main(sys.argv[1:])
