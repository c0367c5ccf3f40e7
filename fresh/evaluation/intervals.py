"""Uncertainty. Photos in a look-alike group err together, so the group is the unit of evidence."""

from functools import lru_cache

import numpy as np
from scipy.special import betaincinv

CONFIDENCE = 0.95
RESAMPLES = 2000
# With more groups than this, the resampled mean is drawn from its normal limit, which costs nothing.
MAX_RESAMPLED_GROUPS = 1000


def resampled_means(values: np.ndarray, groups: np.ndarray, seed: int = 0) -> np.ndarray:
    """(RESAMPLES,) the mean of (n,) `values` over groups 0..g−1 drawn with replacement; NaN if g is 1."""
    totals, sizes = np.bincount(groups, values), np.bincount(groups)
    if len(sizes) < 2:
        return np.full(RESAMPLES, np.nan)
    if len(sizes) > MAX_RESAMPLED_GROUPS:
        mean = values.mean()
        error = np.sqrt(np.square(totals - mean * sizes).sum()) / len(values)
        return np.random.default_rng(seed).normal(mean, error, RESAMPLES).clip(values.min(), values.max())
    drawn = _times_drawn(len(sizes), seed)
    return (drawn @ totals) / (drawn @ sizes)


def interval(draws: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(draws, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


def highest_rate(events: int, trials: int) -> float:
    """The highest rate that `events` in `trials` allows: the exact one-sided (Clopper–Pearson) bound."""
    return 1.0 if events >= trials else float(betaincinv(events + 1, trials - events, CONFIDENCE))


@lru_cache(maxsize=8)
def _times_drawn(groups: int, seed: int) -> np.ndarray:
    chances = np.full(groups, 1 / groups)
    return np.random.default_rng(seed).multinomial(groups, chances, RESAMPLES).astype(float)
