"""Prices and chances of purchase, from what was offered and what was sold."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, ndtri, stdtrit

from fresh.business.case import Range
from fresh.business.defaults import SHARE_OF_PRICE
from fresh.costs.settings import PRICES, PURCHASE_KEYS
from fresh.evaluation.intervals import CONFIDENCE
from fresh.grades import GRADES

LEAST_OFFERED = 30  # Items behind a chance. With fewer, the assumption stays.
LEAST_DAYS = 5  # To tell how much days differ.
NO_GRADE = -1
FULL, MARKED_DOWN, STRAY = range(3)  # What a row's price is.
# As shares of the top price. Stores differ by a few per cent, and list prices drift by more over the months.
_SAME_PRICE, _DRIFT, _STRAY = 0.91, 0.805, 1.5
_RARE = 0.02  # Of the items: so few at a higher price do not make it the full price.
_TAIL = (1 - CONFIDENCE) / 2


@dataclass(frozen=True, eq=False)
class Sales:
    """A file's n rows."""

    names: Sequence[str]
    products: np.ndarray  # (n,) indices into names
    days: np.ndarray  # (n,) the same number for rows of one day
    grades: np.ndarray  # (n,) indices into GRADES, or NO_GRADE
    prices: np.ndarray
    sold: np.ndarray
    offered: np.ndarray | None  # None where the file does not say.
    dated: bool = True  # Without dates, each row stands for a day.
    currency: str = ""
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Chance:
    value: float
    interval: Range
    offered: float
    days: int


@dataclass(frozen=True)
class Estimate:
    """What the sales can say of a product. A setting that is missing keeps its assumption."""

    name: str
    full_price: float
    discount_price: float | None
    chances: Mapping[str, Chance]  # By their names in a scenario.
    notes: Sequence[str]

    def settings(self) -> dict[str, float]:
        """For a scenario. An assumed markdown follows the measured price, or it could lie above it."""
        assumed = round(self.full_price * SHARE_OF_PRICE["discount_price"], 2)
        prices = self.full_price, assumed if self.discount_price is None else self.discount_price
        chances = {key: chance.value for key, chance in self.chances.items()}
        return dict(zip(PRICES, prices, strict=True)) | chances


def by_product(sales: Sales) -> list[Estimate]:
    tiers = _tiers(sales)
    return [_estimate(name, sales, rows, tiers) for name, rows in zip(sales.names, _rows(sales), strict=True)]


def pooled(sales: Sales) -> Estimate:
    """All products as one. A row is marked down or not by its own product's price."""
    name = sales.names[0] if len(sales.names) == 1 else f"All {len(sales.names):,} products"
    return _estimate(name, sales, np.arange(len(sales.prices)), _tiers(sales))


def chance_of(sold: np.ndarray, offered: np.ndarray, days: np.ndarray) -> Chance:
    """Korn and Graubard's interval: Clopper–Pearson, on as many items as the spread between days is worth."""
    day = np.unique(days, return_inverse=True)[1]
    sold, offered = np.bincount(day, sold), np.bincount(day, offered)
    count, items = len(offered), float(offered.sum())
    share = min(float(sold.sum()) / items, 1)
    worth = items
    if count >= LEAST_DAYS and 0 < share < 1:
        variance = np.square(sold - share * offered).sum() / items**2 * count / (count - 1)
        variance *= (stdtrit(count - 1, _TAIL) / ndtri(_TAIL)) ** 2
        worth = min(items, share * (1 - share) / variance) if variance else items
    bought, left = share * worth, (1 - share) * worth
    low = betaincinv(bought, left + 1, _TAIL) if bought else 0
    high = betaincinv(bought + 1, left, 1 - _TAIL) if left else 1
    value, low, high = (round(float(each), 6) for each in (share, low, high))
    return Chance(value, (low, high), items, count)


def notes_on(estimates: Iterable[Estimate]) -> dict[str, list[str]]:
    """Each note once, with the products that it is about."""
    about = defaultdict(list)
    for estimate in estimates:
        for note in estimate.notes:
            about[note].append(estimate.name)
    return about


def _rows(sales: Sales) -> list[np.ndarray]:
    """Of each product."""
    return np.split(np.argsort(sales.products, kind="stable"), np.bincount(sales.products).cumsum()[:-1])


def _items(sales: Sales) -> np.ndarray:
    return sales.sold if sales.offered is None else sales.offered


def _tiers(sales: Sales) -> np.ndarray:
    """(n,) FULL, MARKED_DOWN or STRAY."""
    tiers = np.empty(len(sales.prices), dtype=int)
    for rows in _rows(sales):
        prices, days = sales.prices[rows], sales.days[rows]
        top = np.quantile(prices, 1 - _RARE, weights=_items(sales)[rows], method="inverted_cdf")
        full = prices > _SAME_PRICE * top
        if sales.dated:  # A slightly lower price that never lay beside a higher one was the list price then.
            for price in np.unique(prices[~full & (prices > _DRIFT * top)]):
                if not np.isin(days[prices == price], days[_SAME_PRICE * prices >= price]).any():
                    full |= prices == price
        tiers[rows] = np.select([prices > _STRAY * top, full], [STRAY, FULL], MARKED_DOWN)
    return tiers


def _estimate(name: str, sales: Sales, rows: np.ndarray, tiers: np.ndarray) -> Estimate:
    full, marked, stray = (rows[tiers[rows] == tier] for tier in (FULL, MARKED_DOWN, STRAY))
    notes = []
    if len(stray):
        notes.append("A few rows far above the usual price were left out.")
    if not len(marked):
        notes.append("There is one price only, taken as the full price. The markdown stays an assumption.")
    for tier, label in ((full, "full"), (marked, "marked-down")):
        if len(tier) and np.ptp(sales.prices[tier]) > 0:
            notes.append(f"There are several {label} prices. Their mean is used.")
    chances, scarce = {}, []
    for tier, column, label in ((full, 0, "full price"), (marked, 1, "a discount")):
        if sales.offered is None or not len(tier) or (sales.grades[rows] == NO_GRADE).all():
            continue
        for grade, keys in enumerate(PURCHASE_KEYS):
            cell = tier[sales.grades[tier] == grade]
            if sales.offered[cell].sum() >= LEAST_OFFERED:
                chances[keys[column]] = chance_of(sales.sold[cell], sales.offered[cell], sales.days[cell])
            else:
                scarce.append(f"{GRADES[grade]} at {label}")
    if sales.offered is not None and (sales.grades[rows] == NO_GRADE).all():
        notes.append("There are no grades, so the chances of purchase stay assumptions.")
    if scarce:
        notes.append(
            f"Too few items (under {LEAST_OFFERED}), so the assumption stays for {', '.join(scarce)}."
        )
    if any(chance.days < LEAST_DAYS for chance in chances.values()):
        notes.append(f"Some chances rest on under {LEAST_DAYS} days, so their intervals are too narrow.")
    return Estimate(name, *_prices(sales, full, marked), chances, notes)


def _prices(sales: Sales, full: np.ndarray, marked: np.ndarray) -> tuple[float, float | None]:
    """The mean full price, less the mean depth of a markdown: dear products may be marked down more often."""
    items = _items(sales)
    price = float(np.average(sales.prices[full], weights=items[full]))
    if not len(marked):
        return round(price, 4), None
    worth, count = (
        np.bincount(sales.products[full], each) for each in (sales.prices[full] * items[full], items[full])
    )
    own = sales.products[marked]
    share = float(np.average(sales.prices[marked] * count[own] / worth[own], weights=items[marked]))
    return round(price, 4), round(price * share, 4)
