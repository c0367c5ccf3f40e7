"""A grade as two questions, calibrated apart: is it spoiled, and if not, is it half-fresh?

One temperature for all three grades inflates the small chances of spoiled, which decide the cost.
Margins are (..., 2): the log-odds of yes to each question.
"""

import numpy as np
from scipy.special import log_expit

from fresh.grades import FRESH, HALF_FRESH, SPOILED


def to_margins(logits: np.ndarray) -> np.ndarray:
    """(..., 3 or more) class scores to margins. Classes after the third are further ways to be spoiled."""
    fresh, half_fresh = logits[..., FRESH], logits[..., HALF_FRESH]
    spoiled = np.logaddexp.reduce(logits[..., SPOILED:], axis=-1)
    return np.stack([spoiled - np.logaddexp(fresh, half_fresh), half_fresh - fresh], axis=-1).astype(float)


def calibrated(margins: np.ndarray, calibration: np.ndarray) -> np.ndarray:
    """`calibration` is (2, 2): the two slopes, then the two offsets."""
    return margins * calibration[0] + calibration[1]


def to_log_odds(margins: np.ndarray) -> np.ndarray:
    """(..., 3): each grade against the other two."""
    spoiled, half_fresh = np.moveaxis(margins, -1, 0)
    sound = log_expit(-spoiled)
    chances = np.stack(
        [sound + log_expit(-half_fresh), sound + log_expit(half_fresh), log_expit(spoiled)], -1
    )
    return chances - np.logaddexp(np.roll(chances, 1, axis=-1), np.roll(chances, 2, axis=-1))
