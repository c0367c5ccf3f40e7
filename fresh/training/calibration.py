"""Fits a meat model and its siblings for the grouped set, and calibrates each out of fold."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from fresh.grades import HALF_FRESH, SPOILED
from fresh.runtime.weights import Tensors, fold_name, prefixed
from fresh.training.loop import Curves

Fit = tuple[Tensors, Curves]


def calibrate(logits: np.ndarray, grades: np.ndarray) -> Tensors:
    """A slope and an offset for each of the two questions, by log-loss, and the answers' prior."""
    sound = grades != SPOILED
    questions = [(logits[:, 0], ~sound), (logits[sound, 1], grades[sound] == HALF_FRESH)]
    return {
        "calibration": np.column_stack([slope_and_offset(*question) for question in questions]),
        "prior": logit([answer.mean() for _, answer in questions]),
    }


def slope_and_offset(logits: np.ndarray, answer: np.ndarray) -> np.ndarray:
    fit = LogisticRegression().fit(logits[:, None], answer)
    return np.append(fit.coef_, fit.intercept_)


def cross_fit(
    fit: Callable[[tuple[int, ...]], Fit],
    logits: Callable[[Tensors, np.ndarray], np.ndarray],
    grades: np.ndarray,
    folds: np.ndarray,
    calibrate: Callable[[np.ndarray, np.ndarray], Tensors] = calibrate,
) -> Fit:
    """A head for every fold, and the shipped one.

    `fit` trains without the folds that it is given. `logits` scores the chosen rows of the calibration
    pictures, whose `grades` and `folds` are (n,). A fold's calibration is nested: it never sees that fold.
    """
    names = np.unique(folds).tolist()
    left_out = [subset for size in range(3) for subset in combinations(names, size)]
    fits = {frozenset(subset): fit(subset) for subset in tqdm(left_out, desc="heads")}
    heads = {subset: head for subset, (head, _) in fits.items()}
    weights: Tensors = {}
    for held_out in (None, *names):
        outer = frozenset({held_out} - {None})
        rows = {inner: np.flatnonzero(folds == inner) for inner in names if inner != held_out}
        unseen = np.concatenate([logits(heads[outer | {inner}], rows[inner]) for inner in rows])
        answers = grades[np.concatenate(list(rows.values()))]
        weights |= prefixed(fold_name(held_out), heads[outer] | calibrate(unseen, answers))
    return weights, fits[frozenset()][1]
