"""Groups of photos so alike that they are probably a burst of one thing."""

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

TWIN_LIKENESS = 0.93  # Cosine similarity.
BLOCK = 512


def lookalike_groups(embeddings: np.ndarray) -> np.ndarray:
    """(n, width) unit vectors to (n,) group numbers. Twins of twins share a group."""
    blocks = (embeddings[start : start + BLOCK] for start in range(0, len(embeddings), BLOCK))
    twins = vstack([csr_array(block @ embeddings.T > TWIN_LIKENESS) for block in blocks])
    return connected_components(twins, directed=False)[1]


def nearest_outside_group(embeddings: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """(n,) each photo's likeness to the closest in another group, or −1."""
    blocks = (slice(start, start + BLOCK) for start in range(0, len(embeddings), BLOCK))
    likeness = (
        np.where(groups[rows, None] != groups, embeddings[rows] @ embeddings.T, -1) for rows in blocks
    )
    return np.concatenate([block.max(axis=1) for block in likeness])
