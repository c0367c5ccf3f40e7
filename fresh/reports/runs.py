"""The training runs that the cards record, as a table."""

import math
from collections.abc import Sequence

from fresh.cards import Card
from fresh.tables.table import Format, Table, percent, text, whole


def run_table(cards: Sequence[Card]) -> Table:
    """Of shipped models of one subject."""
    columns: dict[str, Format] = {
        "Model": text,
        "Trained": text,
        "Epochs": whole,
        "Batch": whole,
        "Rate": "{:g}".format,
    }
    sets = cards[0].about.evaluation_sets
    if cards[0].graded:
        figures = [(name, key) for key in ("accuracy", "mcc_per_451") for name in sets]
        columns |= {f"Right, {name}": percent for name in sets}
        columns |= {f"MCC, {name}": "${:,.0f}".format for name in sets}
        note = "MCC is per 451 photos, by the lowest-cost rule under the default costs."
        if any(card.recipe.lone_fold is not None for card in cards):
            note += " Grouped figures marked * are from one fold, so they do not compare with the others."
    else:
        figures = [(sets[0], key) for key in ("accuracy", "top_3", "top_5")]
        columns |= dict.fromkeys(["Top 1", "Top 3", "Top 5"], percent)
        note = "On the shop test photos."
    rows = [
        [card.title + " *" * (card.recipe.lone_fold is not None), card.run["date"]]
        + [card.recipe.settings.get(key, math.nan) for key in ("epochs", "batch", "rate")]
        + [card.figures.get(name, {}).get(key, math.nan) for name, key in figures]
        for card in cards
    ]
    return Table("Training runs", columns, rows, note)
