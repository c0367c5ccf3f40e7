"""What each action costs on each grade. Rows are the actual grade; columns are the grade it is treated as."""

import numpy as np

from fresh.costs.scenario import Scenario
from fresh.costs.settings import PURCHASE_KEYS
from fresh.grades import SPOILED

# The first three are the usual actions of the three grades.
ACTIONS = ("sell", "discount", "discard", "inspect")
SELL, DISCOUNT, DISCARD, INSPECT = range(4)


def purchase_chances(scenario: Scenario) -> np.ndarray:
    """(3, 3). Nobody buys what is discarded."""
    return np.array([[*(getattr(scenario, key) for key in keys), 0] for keys in PURCHASE_KEYS])


def expected_gain(scenario: Scenario) -> np.ndarray:
    """(3, 3) price × chance of purchase, for the action taken."""
    return purchase_chances(scenario) * [scenario.full_price, scenario.discount_price, 0]


def expected_loss(scenario: Scenario) -> np.ndarray:
    """(3, 3) what the grade's usual action would have earned, plus incidents from spoiled food on sale."""
    loss = np.repeat(expected_gain(scenario).diagonal()[:, None], 3, axis=1)
    loss[SPOILED] += scenario.incident_cost * purchase_chances(scenario)[SPOILED]
    return loss


def derived_table(scenario: Scenario) -> np.ndarray:
    """(3, 3) expected loss less expected gain. Rounding removes binary noise, which would break ties."""
    return (expected_loss(scenario) - expected_gain(scenario)).round(10) + 0.0


def cost_table(scenario: Scenario) -> np.ndarray:
    """(3, 3) the derived table with the scenario's overrides. A negative cell stays negative."""
    overrides = np.array(scenario.overrides, dtype=float).reshape(3, 3)
    return np.where(np.isnan(overrides), derived_table(scenario), overrides)


def action_costs(scenario: Scenario) -> np.ndarray:
    """(3, 4) the cost table, and the cost of a hand check, which when it misses is one grade too kind."""
    return with_hand_check(cost_table(scenario), scenario.check_cost, scenario.check_miss_rate)


def with_hand_check(tables: np.ndarray, check_cost: float, miss_rate: float) -> np.ndarray:
    """(..., 3, 3) cost tables to (..., 3, 4)."""
    checked = check_cost + (tables * hand_check_actions(miss_rate)).sum(axis=-1, keepdims=True)
    return np.concatenate([tables, checked], axis=-1)


def hand_check_actions(miss_rate: float) -> np.ndarray:
    """(3, 3) how often a hand check of each grade ends in selling, discounting and discarding."""
    return (1 - miss_rate) * np.eye(3) + miss_rate * np.eye(3)[[SELL, SELL, DISCOUNT]]


def better_actions(scenario: Scenario) -> dict[int, int]:
    """The grades whose usual action is no longer their best, each with the action that is."""
    table = cost_table(scenario)
    return {grade: int(row.argmin()) for grade, row in enumerate(table) if row.min() < row[grade]}
