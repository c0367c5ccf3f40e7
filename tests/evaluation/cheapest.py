"""What the Costs page should show for a cost table, from the stored rows."""

from fresh.evaluation.model_predictions import partial_predictions, shipped_predictions
from tests.evaluation.by_hand import lowest_cost_total, stored_rows

# The study's table when 80% buy fresh meat at full price, and 70% buy half-fresh meat at a discount.
EDITED_TABLE = [[0, 3, 8], [2.5, 0, 3.5], [99.9, 499.75, 0]]


def cheapest(table, set_name="grouped"):
    compared = shipped_predictions(set_name)
    models = [
        stored_rows(each.name, set_name) for each in compared if each not in partial_predictions(compared)
    ]
    return min(lowest_cost_total(rows, table) * 451 / len(rows) for rows in models)
