"""Confusion matrices and what follows from them. Rows are actual; columns are predicted."""

from dataclasses import dataclass

import numpy as np

CALIBRATION_BINS = 10


def confusion(
    actual: np.ndarray, predicted: np.ndarray, rows: int, columns: int, weights: np.ndarray | None = None
) -> np.ndarray:
    """Whole photos or, with sampling weights, the items that they stand for."""
    return np.bincount(actual * columns + predicted, weights, rows * columns).reshape(rows, columns)


def shares(counts: np.ndarray, axis: int) -> np.ndarray:
    """Each count as a share of its row (axis 1) or its column (axis 0). NaN where that is empty."""
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis=axis, keepdims=True)


@dataclass(frozen=True, eq=False)
class Scores:
    counts: np.ndarray  # (classes, classes)

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def precisions(self) -> np.ndarray:
        return shares(self.counts, axis=0).diagonal()

    @property
    def recalls(self) -> np.ndarray:
        return shares(self.counts, axis=1).diagonal()

    @property
    def precision(self) -> float:
        return self._mean(self.precisions)

    @property
    def recall(self) -> float:
        return self._mean(self.recalls)

    def _mean(self, by_class: np.ndarray) -> float:
        """Over the classes that occur. One that is never predicted scores 0, so that silence cannot win."""
        occurs = self.counts.sum(axis=0) + self.counts.sum(axis=1) > 0
        return float(np.nan_to_num(by_class[occurs]).mean())


@dataclass(frozen=True, eq=False)
class Calibration:
    """One entry for each tenth of the probability scale that holds a photo."""

    stated: np.ndarray
    observed: np.ndarray
    photos: np.ndarray  # Or the items that they stand for.

    @property
    def error(self) -> float:
        """The expected calibration error: the mean gap between stated and observed."""
        return float(np.average(np.abs(self.stated - self.observed), weights=self.photos))


def calibration(stated: np.ndarray, happened: np.ndarray, weights: np.ndarray | None = None) -> Calibration:
    bins = np.minimum((stated * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    weights = np.ones(len(bins)) if weights is None else weights
    photos = np.bincount(bins, weights)
    used = photos > 0
    means = (np.bincount(bins, weights * values)[used] / photos[used] for values in (stated, happened))
    return Calibration(next(means), next(means), photos[used])
