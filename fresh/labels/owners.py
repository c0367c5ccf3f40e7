"""Which of a photo's labels belongs to which of its items."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from fresh.costs.dates import Corners

ONE_LABEL = 0.06  # Marks closer than this share of the photo are on one label, unless on two items.
CLEARLY_NEARER, SLACK = 1.5, 0.01
TOUCHING = 0.15  # Of the smaller item's shorter side. The rims of two trays keep their food further apart.


@dataclass(frozen=True)
class Share:
    """Of one item, as indices of marks."""

    own: list[int]
    maybe: list[int]  # Another item's, but about as near to this one.


def shares(marks: Sequence[Corners], boxes: Sequence[Sequence[float]]) -> list[Share]:
    """Each mark, a date or a code, gets one owner. A box is an item's left, top, right and bottom."""
    if not marks:
        return [Share([], []) for _ in boxes]
    items = np.array(boxes, float).reshape(-1, 2, 2)
    places = np.array(list(map(_bounds, marks)))
    centres = places.mean(axis=1)
    away = _gaps(centres[:, None].repeat(2, axis=1), items)
    squares: np.ndarray = cdist(centres, items.mean(axis=1), "sqeuclidean")
    owners = np.argmin(away + 1e-6 * squares, axis=1)

    is_on = away.min(axis=1) == 0
    on_two_items = is_on[:, None] & is_on & (owners[:, None] != owners)
    count, label_of = connected_components((_gaps(places, places) < ONE_LABEL) & ~on_two_items)
    # Packs in a row carry their labels in the same place, which may be nearer to the neighbour's food.
    if count == len(items) and len(set(owners)) < count and not is_on.any():
        costs: list[np.ndarray] = [squares[label_of == label].mean(axis=0) for label in range(count)]
        owners = linear_sum_assignment(costs)[1][label_of]

    is_near = away <= CLEARLY_NEARER * away[np.arange(len(marks)), owners, None] + SLACK
    return [
        Share(np.flatnonzero(owners == item).tolist(), np.flatnonzero(near & (owners != item)).tolist())
        for item, near in enumerate(is_near.T)
    ]


def trays(boxes: Sequence[Sequence[float]], owners: Sequence[int], alike: np.ndarray) -> list[int]:
    """For each item, the nearest of the label `owners` that it lies together with, or else itself.

    `alike` is (n, n) bool: which items could be in one pack.
    """
    items = np.array(boxes, float).reshape(-1, 2, 2)
    sides: np.ndarray = (items[:, 1] - items[:, 0]).min(axis=1)
    centres: np.ndarray = items.mean(axis=1)
    touch = _gaps(items, items) <= TOUCHING * np.minimum.outer(sides, sides)
    heap = connected_components(touch & alike)[1]
    away: list[list[float]] = cdist(centres, centres).tolist()
    return [
        min((each for each in owners if heap[each] == heap[at]), key=away[at].__getitem__, default=at)
        for at in range(len(items))
    ]


def _bounds(mark: Corners) -> np.ndarray:
    corners = np.array(mark)
    return np.sort(corners, axis=0)[[0, -1]]


def _gaps(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """(n, 2, 2) and (m, 2, 2) boxes to the (n, m) distances between their edges."""
    # Inside the call, these two would cost mypy minutes.
    before: np.ndarray = these[:, None, 0] - those[:, 1]
    after: np.ndarray = those[:, 0] - these[:, None, 1]
    apart = np.maximum(before, after)
    return np.linalg.norm(apart.clip(0), axis=2)
