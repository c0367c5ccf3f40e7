import tracemalloc

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from fresh.data import lookalikes
from fresh.data.lookalikes import TWIN_LIKENESS, lookalike_groups, nearest_outside_group


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_twins_of_twins_share_a_group():
    angles = np.radians([0, 15, 30, 90])
    assert lookalike_groups(np.column_stack([np.cos(angles), np.sin(angles)])).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("pairs_at_once", [1, 2_100, 10**6])
def test_blocks_give_what_the_whole_table_of_likenesses_gives(monkeypatch, pairs_at_once):
    monkeypatch.setattr(lookalikes, "PAIRS_AT_ONCE", pairs_at_once)
    embeddings = unit(np.random.default_rng(0).normal(size=(300, 4)))
    likeness = embeddings @ embeddings.T
    count, expected = connected_components(likeness > TWIN_LIKENESS)
    assert 10 < count < 200
    assert np.array_equal(lookalike_groups(embeddings), expected)
    outside = np.where(expected[:, None] != expected, likeness, -1).max(axis=1)
    assert nearest_outside_group(embeddings, expected) == pytest.approx(outside)


def test_many_near_twins_take_little_memory():
    embeddings = unit(np.random.default_rng(0).normal(1, 0.01, (15_000, 4)))
    tracemalloc.start()
    try:
        groups = lookalike_groups(embeddings)
        nearest = nearest_outside_group(embeddings, groups)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (set(groups), set(nearest)) == ({0}, {-1})
    assert peak < 150e6
