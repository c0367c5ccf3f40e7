"""A year of the chain under one way of running the shelf. Every array is (products, 3), by actual grade.

The saving is linear in each number by itself, which the interval and the turning points rely on.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from fresh.business.fields import TODAY_KEYS
from fresh.costs.settings import PURCHASE_KEYS
from fresh.costs.table import DISCARD, INSPECT, SELL, hand_check_actions
from fresh.grades import FRESH

# The chain's numbers, and each of the products' as a (products, 1) column.
Numbers = Mapping[str, Any]
_IS_SPOILED = np.array([0, 0, 1])


@dataclass(frozen=True, eq=False)
class Account:
    items: np.ndarray
    takings: np.ndarray
    spoiled_sold: np.ndarray
    wasted_kg: np.ndarray  # Of food that was fit to eat.
    wasted_cost: np.ndarray  # Of all that went unsold, at its cost price.
    photos: np.ndarray
    checks: np.ndarray
    hours: np.ndarray
    # Gains are positive. What is the same under every way is left out, so only differences mean anything.
    money: dict[str, np.ndarray]

    @property
    def total(self) -> np.ndarray:
        return np.sum(list(self.money.values()), axis=0)


def as_today(numbers: Numbers) -> Account:
    full, on_sale = _today(numbers)
    return _account(numbers, full, on_sale, looks=1)


def doing_nothing(numbers: Numbers) -> Account:
    """Nothing is marked down, and only dated packs are pulled. One near its date sells like half-fresh."""
    full, on_sale = (np.where(numbers["dated"], share, 1) for share in _today(numbers))
    in_date = np.divide(full, on_sale, out=np.ones_like(full), where=on_sale > 0)[:, [FRESH]]
    bought = in_date * numbers["buy_fresh_full"] + (1 - in_date) * numbers["buy_half_fresh_full"]
    return _account({**numbers, "buy_fresh_full": bought}, on_sale, on_sale, looks=numbers["dated"])


def by_hand(numbers: Numbers) -> Account:
    return _graded(numbers, np.eye(4)[[INSPECT] * 3], photos=0)


def with_fresh(numbers: Numbers, rates: np.ndarray) -> Account:
    """`rates` is (products, 3, 4), or (3, 4) for all: how often each grade gets each live action."""
    unfamiliar = numbers["unfamiliar"]
    return _graded(numbers, (1 - unfamiliar) * rates + unfamiliar * np.eye(4)[INSPECT], photos=1)


def running_cost(numbers: Numbers) -> float:
    return numbers["stores"] * numbers["running_store"] + numbers["running_central"]


def setup_cost(numbers: Numbers) -> float:
    return numbers["stores"] * numbers["setup_store"] + numbers["setup_central"]


def _today(numbers: Numbers) -> tuple[np.ndarray, np.ndarray]:
    """The shares that stay at full price, and on sale at any price."""
    dated, loose = (np.array([[numbers[key] for key in row] for row in rows]) for rows in TODAY_KEYS.values())
    marked, pulled = (np.where(numbers["dated"], dated[:, done], loose[:, done]) for done in range(2))
    return 1 - marked - pulled, 1 - pulled


def _graded(numbers: Numbers, rates: np.ndarray, photos: int) -> Account:
    """Grading replaces today's look at loose food. A dated pack keeps it, and takes the stricter action."""
    dated = numbers["dated"]
    date_full, date_on_sale = (np.where(dated, share, 1) for share in _today(numbers))
    checked = rates[..., INSPECT]
    after_check = hand_check_actions(numbers["check_miss_rate"])
    sold, discarded = (rates[..., action] + checked * after_check[:, action] for action in (SELL, DISCARD))
    return _account(
        numbers,
        full=date_full * sold,
        on_sale=date_on_sale * (1 - discarded),
        looks=dated,
        photos=photos * date_on_sale,
        checks=checked * date_on_sale,
    )


def _account(
    numbers: Numbers, full: Any, on_sale: Any, looks: Any = 0, photos: Any = 0, checks: Any = 0
) -> Account:
    """The arguments are shares of the items."""
    half_fresh, spoiled, price, cost = (
        numbers[key] for key in ("half_fresh", "spoiled", "price", "cost_price")
    )
    mix = np.hstack([1 - half_fresh - spoiled, half_fresh, spoiled])
    items = numbers["stores"] * numbers["trading_days"] * numbers["volume"] * mix
    buy_full, buy_marked = (np.hstack([numbers[keys[at]] for keys in PURCHASE_KEYS]) for at in range(2))
    sold_marked = items * (on_sale - full) * buy_marked
    sold = items * full * buy_full + sold_marked
    markdowns = sold_marked * (price - numbers["discount_price"])
    hours = {
        "looks": items * looks * (numbers["look_minutes"] / 60),
        "photos": items * photos * (numbers["photo_minutes"] / 60),
        "checks": items * checks * (numbers["check_minutes"] / 60),
        "labels": items * (on_sale - full) * (numbers["label_minutes"] / 60),
    }
    return Account(
        items=items,
        takings=sold * price - markdowns,
        spoiled_sold=sold * _IS_SPOILED,
        wasted_kg=(items - sold) * (1 - _IS_SPOILED) * numbers["kg"],
        wasted_cost=(items - sold) * cost,
        photos=items * photos,
        checks=items * checks,
        hours=hours["looks"] + hours["photos"] + hours["checks"] + hours["labels"],
        money={
            "waste": sold * cost,
            "margin": sold * (1 - numbers["displaced"]) * (price - cost),
            "markdowns": -markdowns,
            "incidents": -sold * _IS_SPOILED * numbers["incident_cost"],
        }
        | {work: -spent * numbers["wage"] for work, spent in hours.items()},
    )
