"""How the regions of a piece make one answer. Training runs this on tensors, and grading on arrays."""

from types import ModuleType
from typing import Any

import numpy as np

# How far pooling leans from the mean towards the worst region, for spoilage and for a grey or green patch.
SPOILED_PULL, PATCH_PULL = 0.25, 1.0
UNEVEN_PULL, UNEVEN_CONTRAST = 0.5, 0.3  # These caught the most small spoiled parts, out of fold.


def pool(logits: Any, weights: Any, xp: ModuleType = np) -> Any:
    """(..., regions, 3) logits and (..., regions) weights to (..., 3). `xp` is NumPy or PyTorch.

    Ageing is averaged, but a bad patch is not.
    """
    shares = weights / weights.sum(-1)[..., None]
    spoiled, half_fresh, patch = xp.moveaxis(logits, -1, 0)
    worst_spoiled = _towards_worst(spoiled, shares, SPOILED_PULL, xp)
    return xp.stack(
        [worst_spoiled, (shares * half_fresh).sum(-1), _towards_worst(patch, shares, PATCH_PULL, xp)], -1
    )


def unevenness(logits: np.ndarray, areas: np.ndarray) -> float:
    """How spoiled the worst regions look, beside the rest. It catches a part too small to sway the pool."""
    spoiled = logits[:, 0]
    return float(_towards_worst(spoiled, areas, UNEVEN_PULL, np) - UNEVEN_CONTRAST * areas @ spoiled)


def _towards_worst(values: Any, shares: Any, pull: float, xp: ModuleType) -> Any:
    return xp.log((shares * xp.exp(pull * values.clip(-300, 300))).sum(-1)) / pull
