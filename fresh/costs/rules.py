"""The pure decision rules, for comparing models. Later classes are the safer ones, and win ties."""

import numpy as np

RULES = {"lowest-cost": "Lowest cost", "most-likely": "Likeliest grade"}
# Expected costs closer than this are equal: the difference is rounding.
TIE = 1e-9


def most_likely(probabilities: np.ndarray) -> np.ndarray:
    """(n, classes) to (n,) class indices."""
    return _last_lowest(-probabilities.T, tie=0).astype(int)


def expected_costs(probabilities: np.ndarray, table: np.ndarray) -> np.ndarray:
    """(n, classes) and (classes, actions) to (actions, n): long rows are what NumPy compares fastest."""
    # As fast as a matrix product here, and it starts no threads to stall on a busy machine.
    return np.einsum("ca,nc->an", table, probabilities, order="C")


def lowest_cost(probabilities: np.ndarray, table: np.ndarray) -> np.ndarray:
    """(n,) the column of `table` with the lowest expected cost."""
    return _last_lowest(expected_costs(probabilities, table), TIE)


def cheapest_class(probabilities: np.ndarray, table: np.ndarray) -> np.ndarray:
    """`lowest_cost` for classes that have no order of safety: of equally cheap ones, the likeliest."""
    expected = probabilities @ table
    return most_likely(np.where(expected <= expected.min(axis=1, keepdims=True) + TIE, probabilities, -1))


def _last_lowest(rows: np.ndarray, tie: float) -> np.ndarray:
    limit = rows.min(axis=0) + tie
    chosen = np.zeros(rows.shape[1], dtype=np.int16)  # Narrow, because sweeps run this hundreds of times.
    for index in range(1, len(rows)):
        np.maximum(chosen, (rows[index] <= limit) * np.int16(index), out=chosen)
    return chosen
