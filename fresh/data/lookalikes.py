"""Groups of photos so alike that they are probably a burst of one thing."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

TWIN_LIKENESS = 0.93  # Cosine similarity.
PAIRS_AT_ONCE = 2_000_000


def lookalike_groups(embeddings: np.ndarray) -> np.ndarray:
    """(n, width) unit vectors to (n,) group numbers. Twins of twins share a group."""
    count = len(embeddings)
    groups = np.arange(count)
    for rows in _blocks(count):  # Groups are joined at once, since all the pairs of twins may not fit.
        twins = embeddings[rows] @ embeddings.T > TWIN_LIKENESS
        one, other = np.nonzero(twins & (groups[rows, None] != groups))
        links = coo_array((np.ones(len(one), bool), (groups[rows][one], groups[other])), (count, count))
        groups = connected_components(links, directed=False)[1][groups]
    return groups


def nearest_outside_group(embeddings: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """(n,) each photo's likeness to the closest in another group, or −1."""
    likeness = (
        np.where(groups[rows, None] != groups, embeddings[rows] @ embeddings.T, -1)
        for rows in _blocks(len(embeddings))
    )
    return np.concatenate([block.max(axis=1) for block in likeness])


def _blocks(count: int) -> Iterator[slice]:
    step = max(1, PAIRS_AT_ONCE // count)
    return (slice(start, start + step) for start in range(0, count, step))
