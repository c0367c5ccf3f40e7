"""The shipped predictions, priced without any of the product's arithmetic."""

import csv

from fresh.catalogue.cards import card
from fresh.grades import GRADES
from fresh.predictions import predictions_path

STUDY_TABLE = [[0, 4, 9], [3.5, 0, 4.5], [99.9, 499.75, 0]]


def stored_rows(model, set_name):
    """For each photo, the index of its actual grade and its three probabilities."""
    with predictions_path(card(model), set_name).open(encoding="utf-8") as file:
        return [
            (GRADES.index(row["actual"]), [float(row[grade]) for grade in GRADES])
            for row in csv.DictReader(file)
        ]


def lowest_cost_total(rows, table):
    def expected(chances, action):
        return sum(chance * costs[action] for chance, costs in zip(chances, table, strict=True))

    return sum(
        table[actual][min((2, 1, 0), key=lambda action: expected(chances, action))]
        for actual, chances in rows
    )
