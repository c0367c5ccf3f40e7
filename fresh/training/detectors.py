"""Trains a finder's detectors: which patches show its subject, and whether a photo does."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from fresh.cards import finder_path, shipped_cards
from fresh.finders.detector import DETECTORS, subject_features
from fresh.runtime.heads import linear_head
from fresh.runtime.weights import Tensors, load_weights, prefixed
from fresh.subjects import Subject
from fresh.training.heads import HeadRecipe, fit_head, tensors_of

DETECTOR_RECIPES = (
    HeadRecipe(epochs=2, batch=256, rate=0.003, weight_decay=1.0, standardise=True, one_cycle=True),
    HeadRecipe(3, 256, 0.003, hidden=64, dropout=0.1, weight_decay=0.1, standardise=True, one_cycle=True),
)


def fit_detectors(
    tokens: Sequence[np.ndarray], shares: Sequence[np.ndarray], shown: Sequence[bool]
) -> Tensors:
    """For each picture: its tokens, how much of each patch is the subject (NaN if unknown), and if any is."""
    rng = np.random.default_rng(0)
    chosen = [
        rng.choice(np.flatnonzero(~np.isnan(share)), 16 if subject else 40, replace=False)
        for share, subject in zip(shares, shown, strict=True)
    ]
    patches = np.concatenate([each[1:][rows] for each, rows in zip(tokens, chosen, strict=True)])
    wanted = np.concatenate([each.ravel()[rows] for each, rows in zip(shares, chosen, strict=True)]).clip(
        0, 1
    )
    weights: Tensors = {}
    for detector, recipe in zip(DETECTORS, DETECTOR_RECIPES, strict=True):
        head, _ = fit_head(recipe, [patches], np.column_stack([1 - wanted, wanted]), np.arange(len(wanted)))
        weights |= prefixed(detector, tensors_of(head))
    features = [subject_features(each.astype(np.float32), weights) for each in tokens]
    fit = LogisticRegression(C=2, class_weight="balanced", max_iter=300).fit(features, shown)
    return weights | prefixed("subject", linear_head(fit.coef_, fit.intercept_))


@cache
def shipped_finder(subject: Subject) -> Tensors:
    """The weights of the finder that the subject's shipped models use."""
    shipped = (card for card in shipped_cards() if card.finder == subject.finder)
    return load_weights(finder_path(subject.finder, next(shipped).depends_on.finder_version))
