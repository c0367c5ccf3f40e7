"""What a pack's date does to its action."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from fresh.costs.live import STRICTNESS, Decision
from fresh.costs.scenario import Scenario
from fresh.records import DateKind

USE_BY: DateKind = "use-by"
BEST_BEFORE: DateKind = "best-before"
Markdowns = tuple[tuple[int, int], ...]  # Days left, and the per cent off from then on.
Corners = tuple[tuple[float, float], ...]  # Across and down, as shares of the photo.
DEFAULT_MARKDOWNS: Markdowns = ((1, 30), (0, 50))
ALONE = "No food is in sight, so the date alone decided."
_INSPECT, _DISCARD = Decision("inspect", None, ""), Decision("discard", None, "")


@dataclass(frozen=True)
class PackDate:
    readings: tuple[date, ...]  # Every day that it can mean. Empty where it is there but cannot be read.
    kind: DateKind | None  # None when the pack does not say.
    text: str = ""  # As it was read. Empty for one that a person gave.
    corners: Corners = ()
    usual: date | None = None  # What it nearly always means, when it is written like this.
    unplaced: bool = False  # It may be another pack's.

    @classmethod
    def told(cls, day: date, kind: DateKind | None) -> PackDate:
        return cls((day,), kind)


NO_DATE = PackDate((), None)  # A person's word that the pack has none.


@dataclass(frozen=True)
class Dated:
    decision: Decision  # The look's own, unless the date decided.
    decided: bool
    pack_date: PackDate  # The strictest.
    day: date | None  # None rather than a guess.
    asks: bool  # What it may mean leads to different actions, so a person must settle it.
    note: str  # What the date says, and which of the two decided.


def with_date(
    look: Decision,
    dates: Sequence[PackDate],
    today: date,
    markdowns: Markdowns,
    scenario: Scenario,
    closed: bool = False,
) -> Dated:
    """The stricter of the look and the strictest of `dates`, of which there is at least one.

    Food that got no action from its look never goes on sale by its date. A `closed` pack, with no food in
    sight, does.
    """
    start = Decision("sell", scenario.full_price, "") if closed else look

    def outcome(day: date, kind: DateKind) -> Decision:
        demand = _demand((day - today).days, kind, markdowns, scenario)
        return start if start.action is None and demand is not _DISCARD else _stricter(start, demand)

    def judged(each: PackDate) -> Dated:
        kinds = [each.kind] if each.kind else [USE_BY, BEST_BEFORE]
        by_kind = [[outcome(day, kind) for day in each.readings] for kind in kinds]
        outcomes = [one for row in by_kind for one in row] + [start] * each.unplaced
        settled = bool(each.readings) and len({one.action for one in outcomes}) == 1
        decision = max(outcomes, key=strictness) if settled else _stricter(start, _INSPECT)
        day_matters = any(len({(one.action, one.price) for one in row}) > 1 for row in by_kind)
        day = each.readings[0] if len(each.readings) == 1 else None if day_matters else each.usual
        asks = not settled and decision.action != "discard"
        finding = _finding(each, day, today) + _question(each, day_matters) * asks
        if decision is look:
            return Dated(look, False, each, day, asks, finding + " The look decided." * bool(look.action))
        note = finding if asks else f"{finding} {ALONE if closed else 'The date decided.'}"
        return Dated(replace(decision, reason=note), True, each, day, asks, note)

    def urgency(dated: Dated) -> tuple[object, ...]:
        each = dated.pack_date
        soonest = date.max - min(each.readings, default=date.max)
        is_known = (not each.unplaced, dated.day is not None, each.kind is not None)
        return strictness(dated.decision), dated.asks, is_known, soonest

    return max(map(judged, dates), key=urgency)


def day_text(day: date) -> str:
    """In words, which nobody can read in the wrong order."""
    return f"{day.day} {day:%b %Y}"


def _demand(days_left: int, kind: DateKind, markdowns: Markdowns, scenario: Scenario) -> Decision:
    """The most lenient action that the date allows."""
    if days_left < 0 and kind == USE_BY:
        return _DISCARD
    off = max((percent for days, percent in markdowns if days_left <= days), default=0)
    price = round(scenario.full_price * (1 - off / 100), 2)
    if days_left < 0:
        price = min(price, scenario.discount_price)
    if price < scenario.full_price:
        return Decision("discount", price, "")
    # Past its date, and the store has no lower price to give it.
    return _INSPECT if days_left < 0 else Decision("sell", scenario.full_price, "")


def _stricter(first: Decision, second: Decision) -> Decision:
    """A tie takes the first."""
    return max(first, second, key=strictness)


def strictness(decision: Decision) -> tuple[int, float]:
    return STRICTNESS.index(decision.action) if decision.action else -1, -(decision.price or 0)


def _finding(each: PackDate, day: date | None, today: date) -> str:
    name = f"The {each.kind} date" if each.kind else "The date"
    if not each.readings:
        return f"{name} could not be read."
    if day is None:
        days = " or ".join(map(day_text, each.readings))
        return f"{name}, {days}, has passed." if max(each.readings) < today else f"{name} can mean {days}."
    left = (day - today).days
    when = "has passed" if left < 0 else {0: "is today", 1: "is tomorrow"}.get(left, f"is in {left:,} days")
    return f"{name}, {day_text(day)}, {when}."


def _question(each: PackDate, day_matters: bool) -> str:
    if each.unplaced:
        return " It may be another pack's, so read the date on this one."
    if not each.readings:
        return " Read it on the pack."
    return " Which is it?" if day_matters else " If it is a use-by date, discard the pack."
