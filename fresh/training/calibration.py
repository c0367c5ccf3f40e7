"""Fits the shipped head and one for each fold of the grouped set, each calibrated on photos it never saw."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from fresh.grades import HALF_FRESH, SPOILED
from fresh.models.head import Tensors, fold_name, prefixed


def cross_fit(
    fit: Callable[[tuple[int, ...]], Tensors],
    margins: Callable[[Tensors, np.ndarray], np.ndarray],
    grades: np.ndarray,
    folds: np.ndarray,
) -> Tensors:
    """The weights file of a model.

    `fit` trains without the folds that it is given. `margins` scores the chosen rows of the calibration
    pictures, whose `grades` and `folds` are (n,). A fold's calibration is nested: it never sees that fold.
    """
    names = np.unique(folds).tolist()
    left_out = [subset for size in range(3) for subset in combinations(names, size)]
    heads = {frozenset(subset): fit(subset) for subset in tqdm(left_out, desc="heads")}
    weights: Tensors = {}
    for held_out in (None, *names):
        outer = frozenset({held_out} - {None})
        unseen = np.zeros((len(grades), 2))
        for inner in set(names) - outer:
            unseen[folds == inner] = margins(heads[outer | {inner}], np.flatnonzero(folds == inner))
        rows = folds != held_out
        weights |= prefixed(fold_name(held_out), heads[outer] | calibrate(unseen[rows], grades[rows]))
    return weights


def calibrate(margins: np.ndarray, grades: np.ndarray) -> Tensors:
    """A slope and an offset for each of the two questions, by log-loss, and the answers' prior."""
    sound = grades != SPOILED
    questions = [(margins[:, :1], ~sound), (margins[sound, 1:], grades[sound] == HALF_FRESH)]
    fits = [LogisticRegression().fit(margin, answer) for margin, answer in questions]
    return {
        "calibration": np.array([[fit.coef_[0, 0] for fit in fits], [fit.intercept_[0] for fit in fits]]),
        "prior": logit([answer.mean() for _, answer in questions]),
    }
