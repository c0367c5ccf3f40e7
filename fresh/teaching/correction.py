"""Fits a taught model's correction: right on the user's photos, and as before on what the base model knew."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from fresh.models.taught import corrected_scores
from fresh.runtime.weights import Tensors

SHRINK = 2e-5
MEMORY_WEIGHT = 3.0  # Of all the remembered photos together, against all the taught ones.
MOST_STEPS = 100


def fit_correction(examples: Tensors, memory: Tensors, classes: int) -> np.ndarray:
    """(width, classes). Both hold features and the base model's log_odds; `examples` has labels too.

    Every taught class weighs the same, however few its photos.
    """
    labels = examples["labels"].astype(int)
    counts = np.bincount(labels, minlength=classes)
    targets = np.eye(classes)[labels] / (counts[labels, None] * np.count_nonzero(counts))
    nothing = np.zeros((examples["features"].shape[1], classes), np.float32)
    features, start = (
        examples["features"],
        corrected_scores(nothing, examples["log_odds"], examples["features"]),
    )
    if memory:
        known = corrected_scores(nothing, memory["log_odds"], memory["features"])
        kept = softmax(known, axis=1) * (np.arange(classes) < memory["log_odds"].shape[1])
        features, start = np.vstack([features, memory["features"]]), np.vstack([start, known])
        targets = np.vstack([targets, MEMORY_WEIGHT / len(kept) * kept])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        chances = log_softmax(start + features @ flat.reshape(nothing.shape).astype(np.float32), axis=1)
        errors = np.exp(chances) * targets.sum(axis=1, keepdims=True) - targets
        slope = (features.T @ errors.astype(np.float32)).ravel()
        return SHRINK / 2 * flat @ flat - np.sum(targets * chances), slope + SHRINK * flat

    fit = minimize(loss, nothing.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": MOST_STEPS})
    return fit.x.reshape(nothing.shape)
