"""Fits and calibrates a slow meat network in two runs, where cross-fitting would take sixteen."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_expit

from fresh.cards import Card
from fresh.catalogue.loading import build_base
from fresh.models.logits import binary_logits, calibrated, to_log_odds
from fresh.models.whole import ViewModel
from fresh.photos.intake import open_photo
from fresh.runtime.weights import Tensors, fold_name, prefixed, save_weights
from fresh.training.calibration import Fit, calibrate
from fresh.training.meat_rows import meat_rows

UNCALIBRATED = {"calibration": np.array([[1.0, 1.0], [0.0, 0.0]])}


def lone_fold_fit(card: Card, fit: Callable[[tuple[int, ...]], Fit]) -> Fit:
    """Each run has biases of its own, so each is calibrated on its own validation photos.

    Those are burst shots of its training photos. A sibling, trained without the lone fold and the next,
    shows how much less sure such a network should be of new meat.
    """
    meat, lone = meat_rows(), card.recipe.lone_fold
    assert lone is not None
    left_out = (lone, lone + 1)
    (sibling, _), (shipped, curves) = fit(left_out), fit(())
    validating, unseen = meat.split(left_out)[1], np.flatnonzero(np.isin(meat.folds, left_out))
    own, logits = np.split(_logits(card, sibling, lone, np.append(validating, unseen)), [len(validating)])
    calibration = calibrate(own, meat.grades[validating])["calibration"]
    logits, grades, nested = (
        calibrated(logits, calibration),
        meat.grades[unseen],
        meat.folds[unseen] != lone,
    )
    calibration *= _softening(logits[nested], grades[nested])
    save_weights(card.fit_path(lone), sibling | prefixed(fold_name(lone), {"calibration": calibration}))

    validating = meat.split(())[1]
    calibration = calibrate(_logits(card, shipped, None, validating), meat.grades[validating])["calibration"]
    calibration *= _softening(logits, grades)
    return shipped | prefixed(fold_name(None), {"calibration": calibration}), curves


def _logits(card: Card, weights: Tensors, held_out_fold: int | None, rows: np.ndarray) -> np.ndarray:
    """Through the runtime that users get."""
    model = build_base(card, held_out_fold)
    assert isinstance(model, ViewModel)
    with tempfile.TemporaryDirectory() as folder:
        model.path = Path(folder) / "uncalibrated.safetensors"
        save_weights(model.path, weights | prefixed(fold_name(held_out_fold), UNCALIBRATED))
        views = (model.view(open_photo(meat_rows().photos[row].path).pixels)[None] for row in rows)
        return binary_logits(log_expit(np.concatenate([model.log_odds(view) for view in views])))


def _softening(logits: np.ndarray, grades: np.ndarray) -> float:
    """The factor on both logits, at most one, with the lowest log-loss."""

    def loss(factor: float) -> float:
        return -log_expit(to_log_odds(factor * logits)[np.arange(len(grades)), grades]).mean()

    return minimize_scalar(loss, bounds=(0.1, 1)).x
