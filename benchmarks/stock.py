"""`lime` and `shap` as their tutorials call them. Each returns a value for every pixel."""

from collections.abc import Callable

import numpy as np
import shap
from lime.lime_image import LimeImageExplainer
from scipy.special import expit

Classifier = Callable[[np.ndarray], np.ndarray]  # (n, height, width, 3) to (n, classes)
LIME_SAMPLES = 1000
SHAP_EVALUATIONS = 500


def per_pixel(segments: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each segment's value spread over its area, so that methods with different segments compare."""
    return (values / np.bincount(segments.ravel(), minlength=len(values)).clip(1))[segments]


def stock_values(
    log_odds: Classifier, pixels: np.ndarray, label: int, *evaluations: int
) -> tuple[np.ndarray, np.ndarray]:
    """Of LIME, and of SHAP."""
    by_lime, by_shap = (
        method(lambda batch: expit(log_odds(batch)), pixels, label, *evaluations)
        for method in (stock_lime, stock_shap)
    )
    return by_lime, by_shap


def stock_lime(
    classify: Classifier, pixels: np.ndarray, label: int, samples: int = LIME_SAMPLES
) -> np.ndarray:
    explanation = LimeImageExplainer(random_state=0).explain_instance(
        pixels, classify, labels=[label], top_labels=None, num_samples=samples
    )
    return per_pixel(
        explanation.segments, np.array([value for _, value in sorted(explanation.local_exp[label])])
    )


def stock_shap(
    classify: Classifier, pixels: np.ndarray, label: int, evaluations: int = SHAP_EVALUATIONS
) -> np.ndarray:
    explainer = shap.Explainer(classify, shap.maskers.Image("blur(128,128)", pixels.shape))
    explanation = explainer(pixels[None], max_evals=evaluations, batch_size=10, outputs=[label], silent=True)
    return explanation.values[0, ..., 0].sum(axis=-1)
