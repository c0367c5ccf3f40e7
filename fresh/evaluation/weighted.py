"""Figures from a sample whose rows were checked with different chances, as a store's hand checks are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv

from fresh.evaluation.intervals import CONFIDENCE

_NOTHING = 1e-12


@dataclass(frozen=True, eq=False)
class Sample:
    weights: np.ndarray  # (n,) how many items each row stands for
    groups: np.ndarray  # (n,) 0..g−1. The rows of a group, such as a crate, may err together.
    unseen_share: float = 0.0  # Of the items, those that no row stands for.

    def mean(self, values: ArrayLike, among: np.ndarray | None = None) -> float:
        """Over the items that rows stand for. NaN if `among` selects none."""
        weights = self.weights if among is None else self.weights * among
        return float(weights @ np.asarray(values, float) / weights.sum()) if weights.any() else np.nan

    def interval(
        self, values: ArrayLike, lowest: ArrayLike, highest: ArrayLike, among: np.ndarray | None = None
    ) -> tuple[float, float]:
        """For the mean over all items. `lowest` and `highest` are what each row's value could have been.

        Resampling would never draw a mistake that has not been seen, and one missed spoiled pack among the
        spot checks outweighs all that have. So each bound imagines one more group that went as far its way
        as it can, and reads a beta distribution with the moments of that sample. For equal weights and
        yes-or-no values this is exactly the Clopper–Pearson interval.
        """
        values, lowest, highest = (
            np.broadcast_to(np.asarray(each, float), self.weights.shape) for each in (values, lowest, highest)
        )
        floor, span = lowest.min(), highest.max() - lowest.min()
        if span < _NOTHING:
            return float(floor), float(floor)
        values, lowest, highest = ((each - floor) / span for each in (values, lowest, highest))
        # Any of the unseen items may be among those asked about.
        counted = self.weights if among is None else self.weights * among
        unseen = self.unseen_share * self.weights.sum()
        open_share = unseen / (unseen + (1 - self.unseen_share) * counted.sum()) if unseen else 0.0
        low = (1 - self._upper_bound(1 - values, 1 - lowest, counted)) * (1 - open_share)
        high = self._upper_bound(values, highest, counted) * (1 - open_share) + open_share
        return float(floor + span * low), float(floor + span * high)

    def _upper_bound(self, values: np.ndarray, highest: np.ndarray, counted: np.ndarray) -> float:
        """All values lie between 0 and 1."""
        sizes, totals = np.bincount(self.groups, counted), np.bincount(self.groups, counted * values)
        whole, worst = (
            np.bincount(self.groups, self.weights),
            np.bincount(self.groups, self.weights * highest),
        )
        # The imagined group cannot always be as bad as what was seen, but the bound must be.
        seen = float(totals.sum() / sizes.sum()) if sizes.any() else 0.0
        extra = np.argmax((totals.sum() + worst) / (sizes.sum() + whole))
        sizes, totals = np.append(sizes, whole[extra]), np.append(totals, worst[extra])
        mean, groups = totals.sum() / sizes.sum(), np.count_nonzero(sizes)
        variance = np.square(totals - mean * sizes).sum() / sizes.sum() ** 2 * groups / (groups + 1)
        if variance < _NOTHING**2 or not _NOTHING < mean < 1 - _NOTHING:
            return max(seen, float(mean))
        size = max(mean * (1 - mean) / variance - 1, _NOTHING)
        return max(seen, float(betaincinv(mean * size, (1 - mean) * size, (1 + CONFIDENCE) / 2)))
