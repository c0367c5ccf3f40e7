"""How the models' costs move with the assumptions. Every point takes its decisions afresh."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from fresh.costs.scenario import Scenario
from fresh.costs.settings import ASSUMPTIONS, MAX_AMOUNT, PRICES, PURCHASE_KEYS

# The cost of each model, (models,), under a scenario.
Pricer = Callable[[Scenario], np.ndarray]

SWEEP_POINTS = 41
MAP_POINTS = 13
BISECTIONS = 10
# Nobody knows it to within a factor of ten, so its axis is logarithmic.
LOGARITHMIC = "incident_cost"
TORNADO_RANGES = (
    "One at a time: prices move by a fifth, other amounts and the odds of each chance are halved and "
    "doubled, and a chance of 0% or 100% moves by 5 points."
)


@dataclass(frozen=True)
class Swing:
    key: str
    values: tuple[float, float]
    costs: tuple[float, float]


@dataclass(frozen=True)
class Flip:
    value: float
    winner: int  # From this value up.


@dataclass(frozen=True, eq=False)
class Sweep:
    key: str
    values: np.ndarray  # (points,)
    costs: np.ndarray  # (points, models)
    first_winner: int
    flips: list[Flip]


@dataclass(frozen=True, eq=False)
class WinnerMap:
    keys: tuple[str, str]
    values: tuple[np.ndarray, np.ndarray]
    winners: np.ndarray  # (second key's values, first key's values)
    costs: np.ndarray  # The winner's, in the same shape.


def cost_drivers(checks: bool) -> list[str]:
    """The assumptions that MCC depends on."""
    purchases = [key for keys in PURCHASE_KEYS for key in keys]
    hand_checks = ["check_cost", "check_miss_rate"] if checks else []
    return ["incident_cost", *PRICES, *purchases, *hand_checks]


def tornado(cost: Callable[[Scenario], float], scenario: Scenario, keys: Iterable[str]) -> list[Swing]:
    """Moves each assumption as TORNADO_RANGES says. The widest swing comes first."""
    swings = []
    for key in keys:
        low, high = _lower_and_higher(key, getattr(scenario, key))
        costs = cost(scenario.changed({key: low})), cost(scenario.changed({key: high}))
        swings.append(Swing(key, (low, high), costs))
    now = cost(scenario)
    return sorted(swings, key=lambda swing: -np.ptp([*swing.costs, now]))


def sweep(price: Pricer, scenario: Scenario, key: str) -> Sweep:
    def price_at(value: float) -> np.ndarray:
        return price(scenario.changed({key: value}))

    values = np.union1d(_span(scenario, key, SWEEP_POINTS), [getattr(scenario, key)])
    costs = np.array([price_at(value) for value in values])
    winners = _cheapest(costs)
    flips = []
    for index in np.flatnonzero(np.diff(winners)):
        low, high = values[index : index + 2]
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            low, high = (middle, high) if _cheapest(price_at(middle)) == winners[index] else (low, middle)
        flips.append(Flip(float(high), int(winners[index + 1])))
    return Sweep(key, values, costs, int(winners[0]), flips)


def winner_map(price: Pricer, scenario: Scenario, across: str, up: str) -> WinnerMap:
    xs, ys = _span(scenario, across, MAP_POINTS), _span(scenario, up, MAP_POINTS)
    costs = np.array([[price(scenario.changed({across: x, up: y})) for x in xs] for y in ys])
    return WinnerMap((across, up), (xs, ys), _cheapest(costs), costs.min(axis=-1))


def _cheapest(costs: np.ndarray) -> np.ndarray:
    # Rounded, so that equal costs go to the first model every time.
    return costs.round(6).argmin(axis=-1)


def _lower_and_higher(key: str, value: float) -> tuple[float, float]:
    if key in PRICES:  # Halving the full price would make it the discount price.
        return 0.8 * value, min(1.2 * value or 1, MAX_AMOUNT)
    if ASSUMPTIONS[key].kind != "chance":
        return value / 2, min(2 * value or 1, MAX_AMOUNT)
    if value in (0, 1):  # Certainty has no odds to scale.
        return max(value - 0.05, 0), min(value + 0.05, 1)
    return value / (2 - value), 2 * value / (1 + value)


def _span(scenario: Scenario, key: str, points: int) -> np.ndarray:
    value = getattr(scenario, key)
    if ASSUMPTIONS[key].kind == "chance":
        return np.linspace(0, 0.24 if value < 0.1 else 1, points)
    if key == LOGARITHMIC:
        centre = max(value, 100)
        return np.geomspace(centre / 100, min(centre * 100, MAX_AMOUNT), points)
    return np.linspace(0, min(3 * value or 1, MAX_AMOUNT), points)
