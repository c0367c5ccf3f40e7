"""Calibrates a model of many classes, and how long its shortlist must be, on photos that it never saw."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from fresh.models.head import Tensors

# The promise is 98%. A few hundred photos set the limit, so it is aimed higher.
MISSED_SHARE = 0.01


def calibrate_shortlist(logits: np.ndarray, labels: np.ndarray, sharpest: float = 4.0) -> Tensors:
    """One temperature by log-loss, and the chance from which a class is shown (split conformal)."""

    def right_class(sharpness: float) -> np.ndarray:
        return log_softmax(sharpness * logits.astype(float), axis=1)[np.arange(len(labels)), labels]

    sharpness = minimize_scalar(lambda value: -right_class(value).mean(), bounds=(0.02, sharpest)).x
    least = np.quantile(np.exp(right_class(sharpness)), [MISSED_SHARE], method="lower")
    return {"sharpness": np.array([sharpness]), "least_shown": least}
