"""Our explanations against a run ten times longer: `python -m benchmarks.steadiness [PHOTOS] [MODEL...]`."""

import sys
from copy import copy
from functools import partial

import numpy as np

from benchmarks.common import print_table
from benchmarks.subjects import chosen, whole_photo_cards
from fresh.checking import check
from fresh.data.sets import Entry
from fresh.explain.engine import explain
from fresh.photos.intake import open_photo
from fresh.workers import two_at_a_time


def correlations(model: str, entry: Entry) -> list[float]:
    """Of LIME and of SHAP, for the likeliest class."""
    piece = check(open_photo(entry.path), model).worst.piece
    longer, cells = copy(piece.game), (piece.log_odds.argmax(), slice(piece.game.players))
    longer.budget, longer.explanation = 10 * longer.budget, None
    short, long = explain(piece.game), explain(longer)
    pairs = ((short.lime, long.lime), (short.shap, long.shap))
    return [np.corrcoef(one[cells], other[cells])[0, 1] for one, other in pairs]


if __name__ == "__main__":
    rows = []
    for card, photos in chosen(sys.argv[1:], whole_photo_cards()):
        found = list(two_at_a_time(partial(correlations, card.name), photos))
        rows.append([card.name, len(found), *(f"{value:.3f}" for value in np.median(found, axis=0))])
        print_table(["Model", "Photos", "LIME", "SHAP"], rows)
