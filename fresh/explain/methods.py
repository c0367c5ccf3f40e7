"""LIME and SHAP, fitted by their own packages to masks that were already played.

Both take the masks of `paired_masks` and (m, classes) scores, and return (classes, players).
"""

import numpy as np
from lime.lime_base import LimeBase
from scipy.special import comb
from shap import KernelExplainer

from fresh.explain.sampling import shapley_mass, share_of_size

# The defaults of lime_image.
LIME_KERNEL_WIDTH = 0.25
LIME_SAMPLES = 1000


def lime_values(masks: np.ndarray, scores: np.ndarray) -> np.ndarray:
    players, sizes = masks.shape[1], masks.sum(axis=1)
    # lime_image tosses a coin for each region. Weighting our masks by that chance gives the same fit.
    coin_tosses = LIME_SAMPLES * comb(players, sizes) / 2.0**players * share_of_size(masks)
    cosine_distances = 1 - np.sqrt(sizes / players)
    lime = LimeBase(lambda distances: coin_tosses * np.exp(-0.5 * (distances / LIME_KERNEL_WIDTH) ** 2))
    values = np.zeros((scores.shape[1], players))
    for label, row in enumerate(values):
        _, weights, _, _ = lime.explain_instance_with_data(
            masks.astype(float), scores, cosine_distances, label, players, feature_selection="none"
        )
        for region, weight in weights:
            row[region] = weight
    return values


def shap_values(masks: np.ndarray, scores: np.ndarray) -> np.ndarray:
    players = masks.shape[1]
    (value, base), masks, scores = scores[:2], masks[2:], scores[2:]
    if players == 1:
        return (value - base)[:, None]
    # The explainer's own sampler draws from NumPy's global generator, which users share, and cannot stop
    # half-way. So it is handed the sample, and only solves.
    explainer = KernelExplainer(lambda _: base[None], np.zeros((1, players)))
    explainer.M, explainer.l1_reg, explainer.fx, explainer.ey = players, False, value, scores
    explainer.linkfv = explainer.link.f
    explainer.maskMatrix = masks.astype(float)
    explainer.kernelWeights = shapley_mass(players, masks.sum(axis=1)) * share_of_size(masks)
    return np.array([explainer.solve(1.0, label)[0] for label in range(len(value))])
