"""A grade as two questions, calibrated apart: is it spoiled, and if not, is it half-fresh?

One temperature for all three grades inflates the small chances of spoiled, which decide the cost.
Their logits are (..., 2): the log-odds of yes to each question.
"""

import numpy as np
from scipy.special import log_expit, logsumexp


def binary_logits(scores: np.ndarray) -> np.ndarray:
    """(..., 3) class scores to the logits of the two questions."""
    fresh, half_fresh, spoiled = np.moveaxis(scores, -1, 0)
    return np.stack([spoiled - np.logaddexp(fresh, half_fresh), half_fresh - fresh], axis=-1).astype(float)


def calibrated(logits: np.ndarray, calibration: np.ndarray) -> np.ndarray:
    """`calibration` is (2, questions): the slopes, then the offsets."""
    return logits * calibration[0] + calibration[1]


def to_log_odds(logits: np.ndarray) -> np.ndarray:
    """(..., 3): each grade against the other two."""
    spoiled, half_fresh = np.moveaxis(logits, -1, 0)
    sound = log_expit(-spoiled)
    chances = np.stack(
        [sound + log_expit(-half_fresh), sound + log_expit(half_fresh), log_expit(spoiled)], -1
    )
    return chances - np.logaddexp(np.roll(chances, 1, axis=-1), np.roll(chances, 2, axis=-1))


def ordinal_log_odds(logits: np.ndarray) -> np.ndarray:
    """The same with the questions the other way round: is it fresh, and if not, is it half-fresh?"""
    return to_log_odds(logits)[..., ::-1]


def softmax_log_odds(logits: np.ndarray) -> np.ndarray:
    """(n, classes) scores, of any classes, to each one against all the others."""
    others = np.where(np.eye(logits.shape[1], dtype=bool), -np.inf, logits[:, None].astype(float))
    return logits - logsumexp(others, axis=2)
