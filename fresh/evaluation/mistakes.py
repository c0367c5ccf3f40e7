"""One model's confusion matrix, and the photos behind each cell."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fresh.evaluation.metrics import Scores, confusion
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Priced

Cell = tuple[int, int]  # Actual, predicted.


@dataclass(frozen=True, eq=False)
class Answers:
    outcome: Priced  # Without hand checks, so that every answer is a class.

    @property
    def predictions(self) -> ModelPredictions:
        return self.outcome.predictions

    @property
    def predicted(self) -> np.ndarray:
        return self.outcome.chosen

    @property
    def counts(self) -> np.ndarray:
        """(classes, classes), with any sampling weights."""
        return self.outcome.counts[:, : len(self.predictions.classes)]

    @cached_property
    def photo_counts(self) -> np.ndarray:
        """The same without them."""
        size = len(self.predictions.classes)
        return confusion(self.predictions.actual, self.predicted, size, size)

    @cached_property
    def spent(self) -> np.ndarray:
        return self.outcome.spent[:, : len(self.predictions.classes)]

    @property
    def scores(self) -> Scores:
        return Scores(self.counts)

    @property
    def accuracy_interval(self) -> tuple[float, float]:
        return self.outcome.interval_of(np.eye(*self.outcome.costs.shape))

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
        return rows[np.lexsort([chance, -self.outcome.photo_costs[rows]])]


def disagreements(first: Answers, second: Answers) -> dict[str, np.ndarray]:
    """The rows on which two lined-up models name different classes, by who is right."""
    actual, differ = first.predictions.actual, first.predicted != second.predicted
    first_right, second_right = first.predicted == actual, second.predicted == actual
    kinds = {"first": first_right, "second": second_right, "neither": ~first_right & ~second_right}
    return {kind: np.flatnonzero(differ & right) for kind, right in kinds.items()}
