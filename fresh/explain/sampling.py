"""The masks that LIME and SHAP share."""

from functools import lru_cache
from math import comb

import numpy as np


@lru_cache(maxsize=64)
def paired_masks(players: int, budget: int) -> np.ndarray:
    """(m, players): everything shown, nothing shown, then distinct masks, each followed by its opposite.

    Sizes take turns, which steadies both fits, and makes every even-length start of the list a fair sample.
    A budget of 2**players or more gives every mask, and so exact values.
    """
    rng = np.random.default_rng(0)
    sizes = np.arange(1, players // 2 + 1)
    halved = np.where(2 * sizes == players, 2, 1)  # There, a mask and its opposite have one size.
    available = np.array([float(comb(players, size)) for size in sizes]) / halved
    drawn = np.zeros(len(sizes))
    masks = [np.ones(players, bool), np.zeros(players, bool)]
    seen = set()
    while len(masks) < budget and (drawn < available).any():
        # Single regions go first: with them, the first fit already has a value for every region.
        choice = 0 if drawn[0] < available[0] else np.argmax((drawn < available) / halved / (drawn + 0.5))
        mask = rng.permutation(players) < sizes[choice]
        if mask.tobytes() not in seen:
            seen |= {mask.tobytes(), (~mask).tobytes()}
            masks += [mask, ~mask]
            drawn[choice] += 1
    return np.array(masks)
