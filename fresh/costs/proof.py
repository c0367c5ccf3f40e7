"""What teaching must show before food that only it made familiar goes on sale."""

from collections.abc import Mapping

import numpy as np

from fresh.cards import Card
from fresh.grades import SPOILED

SAME_KIND_LIKENESS = 0.72
SPOILED_PIECES = 3
CAUGHT_SHARE = 0.98
BLOCK = 512
CONDITION = (
    f"until spoiled examples of it, from {SPOILED_PIECES} separate pieces, have been taught "
    "and are caught in validation"
)


def is_proven(card: Card, examples: Mapping[str, np.ndarray], embeddings: np.ndarray) -> np.ndarray:
    """(n,) for (n, width): whether enough spoiled pieces of each one's kind were taught, and caught."""
    spoiled = np.flatnonzero(card.grade_matrix[examples["labels"].astype(int), SPOILED])
    spoiled = spoiled[np.argsort(examples["groups"][spoiled])]
    _, starts = np.unique(examples["groups"][spoiled], return_index=True)
    if len(starts) < SPOILED_PIECES:
        return np.zeros(len(embeddings), bool)
    known, caught = examples["embeddings"][spoiled], examples["caught"][spoiled] > 0

    def proven(block: np.ndarray) -> np.ndarray:
        same_kind = block @ known.T >= SAME_KIND_LIKENESS
        pieces = np.logical_or.reduceat(same_kind, starts, axis=1).sum(axis=1)
        return (pieces >= SPOILED_PIECES) & (
            same_kind[:, caught].sum(axis=1) >= CAUGHT_SHARE * same_kind.sum(axis=1)
        )

    return np.concatenate([proven(embeddings[at : at + BLOCK]) for at in range(0, len(embeddings), BLOCK)])
