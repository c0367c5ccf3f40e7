"""A day in the store: what a way of grading costs and earns on the real shelf."""

from dataclasses import dataclass

import numpy as np

from fresh.costs.scenario import Scenario
from fresh.costs.table import INSPECT, action_costs, expected_gain

BASELINES = ("Sell everything", "Discount everything", "Discard everything", "Hand-check everything")


@dataclass(frozen=True)
class Day:
    cost: float  # Of mistakes and hand checks.
    profit: float  # Takings less incidents and hand checks, before the cost of the food itself.
    checks: float
    saving: float  # Against hand-checking everything.
    # The cost of one hand check at which the saving is nil, with the same items checked. NaN if all are.
    break_even_check_cost: float


def same_action(counts: np.ndarray, action: int) -> np.ndarray:
    """The (3, 4) counts that result when every one of these photos gets `action`."""
    return np.outer(counts.sum(axis=1), np.eye(4, dtype=int)[action])


def expected_day(counts: np.ndarray, scenario: Scenario) -> Day:
    """Applies each grade's rates in the (3, 4) `counts` to the scenario's shelf.

    Everything is NaN when the shelf holds a grade of which there is no photo.
    """
    items = scenario.items_per_day * np.array(scenario.shelf)
    with np.errstate(invalid="ignore"):
        rates = counts / counts.sum(axis=1, keepdims=True)
    handled = np.where(items[:, None] > 0, rates * items[:, None], 0)
    costs = action_costs(scenario)
    cost = float((handled * costs).sum())
    saving = float(items @ costs[:, INSPECT]) - cost
    unchecked = float(handled[:, :INSPECT].sum())
    return Day(
        cost=cost,
        profit=float(items @ expected_gain(scenario).diagonal()) - cost,
        checks=float(handled[:, INSPECT].sum()),
        saving=saving,
        break_even_check_cost=scenario.check_cost - saving / unchecked if unchecked else np.nan,
    )
