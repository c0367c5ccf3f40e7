"""Trains a finder's gates: which patches show its subject, and whether a photo does."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from fresh.models.gate import GATES, subject_features
from fresh.models.head import Tensors, linear_head, prefixed
from fresh.training.heads import HeadRecipe, fit_head, tensors_of

GATE_RECIPES = (
    HeadRecipe(epochs=2, batch=256, rate=0.003, weight_decay=1.0, standardise=True, one_cycle=True),
    HeadRecipe(3, 256, 0.003, hidden=64, dropout=0.1, weight_decay=0.1, standardise=True, one_cycle=True),
)


def fit_gates(tokens: Sequence[np.ndarray], shares: Sequence[np.ndarray], shown: Sequence[bool]) -> Tensors:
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
    for gate, recipe in zip(GATES, GATE_RECIPES, strict=True):
        head, _ = fit_head(recipe, [patches], np.column_stack([1 - wanted, wanted]), np.arange(len(wanted)))
        weights |= prefixed(gate, tensors_of(head))
    features = [subject_features(each.astype(np.float32), weights) for each in tokens]
    fit = LogisticRegression(C=2, class_weight="balanced", max_iter=300).fit(features, shown)
    return weights | prefixed("subject", linear_head(fit.coef_, fit.intercept_))
