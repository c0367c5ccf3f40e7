"""Calibrates a model of many classes, and how long its shortlist must be, on photos that it never saw."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from fresh.runtime.heads import INVERSE_TEMPERATURE
from fresh.runtime.weights import Tensors

# The promise is 98%. A few hundred photos set the limit, so it is aimed higher.
MISSED_SHARE = 0.01


def calibrate_shortlist(logits: np.ndarray, labels: np.ndarray, least_temperature: float = 0.25) -> Tensors:
    """One temperature by log-loss, and the chance from which a class is shown (split conformal)."""

    def right_class(inverse_temperature: float) -> np.ndarray:
        return log_softmax(inverse_temperature * logits.astype(float), axis=1)[np.arange(len(labels)), labels]

    inverse_temperature = minimize_scalar(
        lambda value: -right_class(value).mean(), bounds=(0.02, 1 / least_temperature)
    ).x
    least = np.quantile(np.exp(right_class(inverse_temperature)), [MISSED_SHARE], method="lower")
    return {INVERSE_TEMPERATURE: np.array([inverse_temperature]), "least_shown": least}
