"""The assumptions that could turn the answer, each moved by itself."""

import math
from dataclasses import dataclass, replace

import numpy as np

from fresh.business.account import running_cost
from fresh.business.defaults import SHARE_OF_PRICE
from fresh.business.fields import CHAIN_FIELDS, PRODUCT_FIELDS, Field, other_part
from fresh.business.year import Year

_FIELDS = CHAIN_FIELDS | PRODUCT_FIELDS
# The first do not move the saving. A price cannot move without its markdown and its cost.
_FIXED = ("in_round", "setup_store", "setup_central", "kg", "dated", "price")
_LABELS = {
    "volume": "Items a day, of a product",
    "half_fresh": "Half-fresh on the shelf",
    "spoiled": "Spoiled on the shelf",
    "discount_price": "Marked-down price, on average",
    "cost_price": "Cost price, on average",
}


@dataclass(frozen=True)
class TurningPoint:
    key: str
    field: Field
    now: float  # Of a product's number, the mean by volume. They all move in proportion.
    turns_at: float  # Where the saving is nil.

    @property
    def distance(self) -> float:
        """A halving is as far as a doubling. A share is measured by its odds, from at least 5%."""
        ends = np.array([self.now, self.turns_at])
        if self.field.kind == "share":
            ends = (ends + 0.05) / (1.05 - ends)
        return abs(math.log(ends[1] / ends[0])) if ends.all() else math.inf


def turning_points(year: Year) -> list[TurningPoint]:
    """Those that can bring the saving to nil within their range, the nearest first."""
    if not year.measured_numbers["volume"].any():
        return []
    found = (_turning_point(year, key) for key in _FIELDS if key not in _FIXED)
    return sorted(filter(None, found), key=lambda point: point.distance)


def _turning_point(year: Year, key: str) -> TurningPoint | None:
    field, numbers = _FIELDS[key], year.measured_numbers
    now = np.asarray(numbers[key], dtype=float)
    step = now if now.any() else now + 1
    low, high = field.limits
    if other := other_part(key):
        high -= numbers[other]
    elif key in SHARE_OF_PRICE:
        high = numbers["price"]
    moves: np.ndarray = step > 0
    least, most = ((end - now)[moves] / step[moves] for end in (low, high))
    ends = least.max(), most.min()
    gains = np.array([year.gains, year.gains_if({key: now + step}) - year.gains])
    cost = running_cost(numbers)
    running = np.array([cost, running_cost({**numbers, key: now + step}) - cost])
    starts = [0] if year.saving > 0 else ends
    found = (_nil(gains, running, year.case.only_where_it_pays, start) for start in starts)
    steps = min((each for each in found if ends[0] <= each <= ends[1]), key=abs, default=None)
    if steps is None:
        return None
    shown = [now, now + steps * step]
    if key in PRODUCT_FIELDS:
        rows = year.used if (numbers["volume"] * step)[year.used].any() else slice(None)
        weights = None if key == "volume" else numbers["volume"][rows]
        shown = [np.average(each[rows], weights=weights) for each in shown]
    return TurningPoint(key, replace(field, label=_LABELS.get(key, field.label)), *map(float, shown))


def _nil(gains: np.ndarray, running: np.ndarray, only_where_it_pays: bool, steps: float) -> float:
    """After how many steps a saving at `steps` has fallen to nil. NaN if there is none, or it never does.

    `gains` is (2, products) and `running` (2,): the amounts now, and their change in one step. Products join
    and leave as they start and cease to pay, which makes the saving convex. So Newton's method is exact.
    """
    heading = 0.0
    while True:
        used = (gains[0] + steps * gains[1] > 0) | (not only_where_it_pays)
        level, slope = gains[:, used].sum(axis=1) - running
        if heading and level + steps * slope <= 1e-9 * abs(level) + 1e-6:
            return steps
        if level + steps * slope <= 0 or abs(slope) < 1e-6 or slope * heading < 0:
            return math.nan
        steps, heading = -level / slope, slope
