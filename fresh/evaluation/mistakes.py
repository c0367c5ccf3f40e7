"""One model's confusion matrix, and the photos behind each cell."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fresh.costs.scenario import Scenario
from fresh.evaluation.metrics import confusion
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Outcome, Policy
from fresh.grades import GRADES

Cell = tuple[int, int]  # Actual, predicted.


@dataclass(frozen=True, eq=False)
class Answers:
    predictions: ModelPredictions
    predicted: np.ndarray  # (n,)
    costs: np.ndarray | None  # (n,); None for a model that gives no grades.

    @cached_property
    def counts(self) -> np.ndarray:
        size = len(self.predictions.classes)
        return confusion(self.predictions.actual, self.predicted, size, size)

    @cached_property
    def spent(self) -> np.ndarray:
        """Count × cost in each cell."""
        spent = np.zeros(self.counts.shape)
        if self.costs is not None:
            np.add.at(spent, (self.predictions.actual, self.predicted), self.costs)
        return spent

    def cells(self) -> list[Cell]:
        """Those that hold a photo: mistakes first, the costliest and then the commonest."""
        used = [(int(row), int(column)) for row, column in np.argwhere(self.counts)]
        return sorted(used, key=lambda cell: (cell[0] == cell[1], -self.spent[cell], -self.counts[cell]))

    def photos(self, cell: Cell | None) -> np.ndarray:
        """The rows in a cell, or with None those of every mistake."""
        actual = self.predictions.actual
        wanted = (
            actual != self.predicted if cell is None else (actual == cell[0]) & (self.predicted == cell[1])
        )
        return self.costliest_first(np.flatnonzero(wanted))

    def costliest_first(self, rows: np.ndarray) -> np.ndarray:
        """At equal cost, first those that gave the actual class the least chance."""
        chance = self.predictions.probabilities[rows, self.predictions.actual[rows]]
        return rows[np.lexsort([chance] if self.costs is None else [chance, -self.costs[rows]])]


def answers(predictions: ModelPredictions, scenario: Scenario, rule: str = "most-likely") -> Answers:
    if predictions.classes != GRADES:
        return Answers(predictions, predictions.likeliest, None)
    outcome = Outcome(predictions, scenario, Policy(rule))
    return Answers(predictions, outcome.chosen, outcome.photo_costs)


def disagreements(first: ModelPredictions, second: ModelPredictions) -> dict[str, np.ndarray]:
    """The rows on which two lined-up models name different classes, by who is right."""
    differ = first.likeliest != second.likeliest
    first_right, second_right = first.likeliest == first.actual, second.likeliest == second.actual
    kinds = {"first": first_right, "second": second_right, "neither": ~first_right & ~second_right}
    return {kind: np.flatnonzero(differ & right) for kind, right in kinds.items()}
