"""LIME and SHAP, fitted by their own packages to masks that were already played.

Both take the masks of `paired_masks` and (m, classes) scores, and return (classes, players).
"""

import numpy as np
from lime.lime_base import LimeBase
from numpy.polynomial.legendre import legvander
from shap import KernelExplainer

# Twice lime_image's, which all but ignores the emptier mask of each pair, and so gives a less steady fit.
LIME_KERNEL_WIDTH = 0.5
TREND_DEGREE = 7


def lime_values(masks: np.ndarray, scores: np.ndarray) -> np.ndarray:
    players, shown = masks.shape[1], masks.mean(axis=1)
    cosine_distances = 1 - np.sqrt(shown)
    trend = _trend(masks, scores)
    slope, _ = np.polyfit(shown, trend, 1, w=np.sqrt(_lime_kernel(cosine_distances)))
    straightened = scores - trend + np.outer(shown, slope)
    values = np.zeros((scores.shape[1], players))
    for label, row in enumerate(values):
        _, weights, _, _ = LimeBase(_lime_kernel).explain_instance_with_data(
            masks.astype(float), straightened, cosine_distances, label, players, feature_selection="none"
        )
        for region, weight in weights:
            row[region] = weight
    return values


def shap_values(masks: np.ndarray, scores: np.ndarray) -> np.ndarray:
    players = masks.shape[1]
    (value, base), masks, scores = scores[:2], masks[2:], scores[2:]
    if players == 1:
        return (value - base)[:, None]
    sizes, shown = masks.sum(axis=1), masks.mean(axis=1)
    # The explainer's own sampler draws from NumPy's global generator, which users share, and cannot stop
    # half-way. So it is handed the sample, and only solves.
    explainer = KernelExplainer(lambda _: base[None], np.zeros((1, players)))
    explainer.M, explainer.l1_reg, explainer.fx = players, False, value
    explainer.ey = scores - _trend(masks, scores) + base + np.outer(shown, value - base)
    explainer.linkfv = explainer.link.f
    explainer.maskMatrix = masks.astype(float)
    # Shapley's weight for all masks of a size, shared among those that were played.
    explainer.kernelWeights = (players - 1) / (sizes * (players - sizes)) / np.bincount(sizes)[sizes]
    return np.array([explainer.solve(1.0, label)[0] for label in range(len(value))])


def _lime_kernel(distances: np.ndarray) -> np.ndarray:
    return np.exp(-0.5 * (distances / LIME_KERNEL_WIDTH) ** 2)


def _trend(masks: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """(m, classes): what the number of regions shown says of the scores, whichever regions those are.

    Its bend favours no region, yet is much of a sample's noise. Each method swaps it for the straight line
    that it would fit to it, which changes no value when every mask is played.
    """
    shown = masks.mean(axis=1)
    curves = legvander(2 * shown - 1, TREND_DEGREE)
    # The regions are fitted alongside, or the curves would take some of their effect.
    fit = np.linalg.lstsq(np.hstack([curves, masks - shown[:, None]]), scores, rcond=None)[0]
    return curves @ fit[: TREND_DEGREE + 1]
