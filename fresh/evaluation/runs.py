"""The training runs that the cards record, as a table."""

import math
from collections.abc import Sequence

from fresh.evaluation.stored import MEAT_SETS, SHOP_SET
from fresh.evaluation.table import Format, Table, percent, text, whole
from fresh.models.catalogue import Card


def run_table(cards: Sequence[Card]) -> Table:
    """Of shipped models of one subject."""
    columns: dict[str, Format] = {
        "Model": text,
        "Trained": text,
        "Epochs": whole,
        "Batch": whole,
        "Rate": "{:g}".format,
    }
    if cards[0].graded:
        figures = [(name, key) for key in ("accuracy", "mcc_per_451") for name in MEAT_SETS]
        columns |= {f"Right, {name}": percent for name in MEAT_SETS}
        columns |= {f"MCC, {name}": "${:,.0f}".format for name in MEAT_SETS}
        note = "MCC is per 451 photos, by the lowest-cost rule under the study's costs. "
        note += (
            "Grouped figures of a model marked * are from one fold, so they do not compare with the others."
        )
    else:
        figures = [(SHOP_SET, key) for key in ("accuracy", "top_3", "top_5")]
        columns |= dict.fromkeys(["Top 1", "Top 3", "Top 5"], percent)
        note = "On the shop test photos."
    rows = [
        [card.title + " *" * (card.lone_fold is not None), card.run["date"]]
        + [card.recipe["settings"][key] for key in ("epochs", "batch", "rate")]
        + [card.figures.get(name, {}).get(key, math.nan) for name, key in figures]
        for card in cards
    ]
    return Table("Training runs", columns, rows, note)
