"""A cost table for any classes: two grades, five grades or the scale's products. Rows are actual."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from fresh.costs.scenario import Scenario
from fresh.costs.table import cost_table
from fresh.grades import GRADES

Pair = tuple[str, str]  # An actual class, and what it is taken for.


@dataclass(frozen=True, eq=False)
class ClassCosts:
    """A cell is the user's own figure, or else follows from grades, from prices or from `mistake_cost`."""

    classes: tuple[str, ...]
    grades: Mapping[str, str] = field(default_factory=dict)  # Of every class, or of none.
    prices: Mapping[str, float] = field(default_factory=dict)  # Of those that have one.
    mistake_cost: float = 1.0
    overrides: Mapping[Pair, float] = field(default_factory=dict)

    def derived(self, scenario: Scenario) -> np.ndarray:
        """(classes, classes). A price that is too low loses the difference; one too high is owed back."""
        if self.grades:
            of_class = [GRADES.index(self.grades.get(name, name)) for name in self.classes]
            return cost_table(scenario)[np.ix_(of_class, of_class)]
        prices = np.array([self.prices.get(name, np.nan) for name in self.classes])
        table = np.nan_to_num(np.abs(prices[:, None] - prices).round(10), nan=self.mistake_cost)
        np.fill_diagonal(table, 0)
        return table

    def costs(self, scenario: Scenario) -> np.ndarray:
        table, place = self.derived(scenario), {name: index for index, name in enumerate(self.classes)}
        for (actual, taken), cost in self.overrides.items():
            table[place[actual], place[taken]] = cost
        return table

    def with_cells(self, cells: Mapping[Pair, float], scenario: Scenario) -> ClassCosts:
        """Those that equal the derived cost go on following the assumptions."""
        derived, place = self.derived(scenario), {name: index for index, name in enumerate(self.classes)}
        differing = {
            (actual, taken): cost
            for (actual, taken), cost in cells.items()
            if abs(cost - derived[place[actual], place[taken]]) > 1e-9
        }
        return replace(self, overrides=differing)
