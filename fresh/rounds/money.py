"""What the rounds gave up, by product and by week, and what falls due next."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from fresh.costs.scenario import Scenario
from fresh.store.round_totals import Loss, losses, sightings
from fresh.store.rounds import Log

UNNAMED = "Not named"


@dataclass(frozen=True)
class Lost:
    """Money counts once its task is ticked off. Until then it is `open`."""

    title: str
    currency: str
    marked_down_items: int
    marked_down: float  # The price cuts.
    thrown_away_items: int
    thrown_away: float  # At the full price.
    thrown_away_at_cost: float | None  # None unless every one of them had a cost price.
    open: float

    @property
    def total(self) -> float:
        return self.marked_down + self.thrown_away + self.open


@dataclass(frozen=True)
class Money:
    totals: list[Lost]  # One for each currency that was used.
    by_week: list[Lost]  # The latest first. The title is its Monday, in ISO form.
    by_product: list[Lost]  # The dearest first.


@dataclass(frozen=True)
class FallingDue:
    day: date
    name: str
    items: int
    seen: date


def money_lost(log: Log, today: date, weeks: int) -> Money:
    """Over this week and those before it."""
    found = losses(log, _monday(today) - timedelta(weeks=weeks - 1))
    mondays = {day: _monday(date.fromisoformat(day)).isoformat() for day in {each.day for each in found}}
    return Money(
        _summed(found, lambda _: "All"),
        sorted(_summed(found, lambda each: mondays[each.day]), key=lambda lost: lost.title, reverse=True),
        sorted(_summed(found, lambda each: each.name or UNNAMED), key=lambda lost: -lost.total),
    )


def falling_due(log: Log, today: date) -> list[FallingDue]:
    """Today and tomorrow. Each morning sees a pack again, so only the last round that saw it counts."""
    latest = {(each.day, each.name): each for each in sightings(log, today, today + timedelta(days=1))}
    return [
        FallingDue(date.fromisoformat(day), name or UNNAMED, each.items, date.fromisoformat(each.seen))
        for (day, name), each in sorted(latest.items())
        if each.items
    ]


def money(amount: float, currency: str) -> str:
    return _priced_in(currency).money(amount)


def money_in_each(amounts: Mapping[str, float]) -> str:
    """Currencies are never added up."""
    return " and ".join(money(amount, currency) for currency, amount in amounts.items())


@lru_cache(maxsize=16)
def _priced_in(currency: str) -> Scenario:
    return Scenario(currency)


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _summed(found: Iterable[Loss], title: Callable[[Loss], str]) -> list[Lost]:
    groups = defaultdict(list)
    for each in found:
        groups[title(each), each.currency].append(each)
    return [_lost(*key, group) for key, group in groups.items()]


def _cents(amounts: Iterable[float]) -> float:
    return round(sum(amounts, 0.0), 2)


def _lost(title: str, currency: str, group: list[Loss]) -> Lost:
    cuts = [each for each in group if each.done and each.outcome == "discount"]
    waste = [each for each in group if each.done and each.outcome == "discard"]
    is_costed = waste and all(each.costed == each.items for each in waste)
    return Lost(
        title,
        currency,
        sum(each.items for each in cuts),
        _cents(each.loss for each in cuts),
        sum(each.items for each in waste),
        _cents(each.loss for each in waste),
        _cents(each.cost for each in waste) if is_costed else None,
        _cents(each.loss for each in group if not each.done),
    )
