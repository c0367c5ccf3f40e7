"""How far the measurements behind a yearly figure let it move. Assumptions have no interval."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from fresh.business.case import Product
from fresh.business.evidence import Evidence
from fresh.business.fields import CHANCE_KEYS
from fresh.costs.table import DISCOUNT, SELL
from fresh.evaluation.intervals import CONFIDENCE, RESAMPLES
from fresh.grades import SPOILED


def model_errors(evidence: Evidence, counts: np.ndarray, worth: np.ndarray) -> np.ndarray:
    """(RESAMPLES,) changes in a figure when the groups of photos are weighted anew: a Bayesian bootstrap.

    `counts` is (products, groups, 3, 4). `worth` is (products, 3, 4): each grade's part of the figure if all
    of it took one action. No miss in a few groups proves little, so half a group in which every spoiled item
    goes on sale is added, as in Jeffreys' interval.
    """
    by_group, sizes = np.einsum("pkga,pga->kg", counts, worth), evidence.sizes
    weights, prior = _weights(len(sizes), evidence.predictions.name)
    totals, photos = (np.einsum("bk,kg->bg", weights, each) for each in (by_group, sizes))
    missed = prior * sizes[:, SPOILED].sum() / np.count_nonzero(sizes[:, SPOILED])
    totals[:, SPOILED] += missed * max(worth[:, SPOILED, [SELL, DISCOUNT]].sum(axis=0), key=abs)
    photos[:, SPOILED] += missed
    return (totals / photos).sum(axis=1) - (by_group.sum(axis=0) / sizes.sum(axis=0)).sum()


def sales_errors(products: Sequence[Product], slopes: np.ndarray) -> np.ndarray:
    """(RESAMPLES,) changes in a figure, whose (products, 6) `slopes` are by each chance of purchase.

    Each chance has its own rows of sales, so their errors are independent. Gains and losses are summed apart,
    because the interval of a small chance is lopsided.
    """
    reach = np.zeros((*slopes.shape, 2))
    for row, product in enumerate(products):
        for key, (low, high) in product.intervals.items():
            reach[row, CHANCE_KEYS.index(key)] = low - product.numbers[key], high - product.numbers[key]
    moves = np.sort(reach * slopes[..., None], axis=-1)
    down, up = np.sqrt(np.square(moves).sum(axis=(0, 1))) / ndtri((1 + CONFIDENCE) / 2)
    normal = np.random.default_rng(0).standard_normal(RESAMPLES)
    return normal * np.where(normal < 0, down, up)


@lru_cache(maxsize=16)
def _weights(groups: int, model: str) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(list(model.encode()))  # Two models err independently.
    return random.exponential(size=(RESAMPLES, groups)), random.gamma(0.5, size=RESAMPLES)
