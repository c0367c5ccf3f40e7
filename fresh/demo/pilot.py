"""What a pilot would have to show for the yearly case to hold."""

from fresh.business.turning import TurningPoint, turning_points
from fresh.business.year import Year
from fresh.reports.case_findings import rounded
from fresh.tables.table import Table, text

MOST_TARGETS = 5
# A chain knows its prices and wages. These it can only learn by trying Fresh on its own shelves.
_MEASURED_BY_A_PILOT = {
    "half_fresh": "Share of the shelf that is past its best",
    "dated_half_fresh_marked": "Share of those that staff already mark down",
    "buy_half_fresh_full": "Share of those that sell at the full price",
    "buy_half_fresh_discount": "Share of those that sell after a markdown",
    "check_minutes": "Time for a hand check",
    "photo_minutes": "Time to photograph an item",
    "unfamiliar": "Extra hand checks, for unfamiliar meat or light",
}


def targets(year: Year) -> Table:
    """The assumptions that are nearest to turning the answer, and safety."""
    nearest = [each for each in turning_points(year) if each.key in _MEASURED_BY_A_PILOT][:MOST_TARGETS]
    rows = [
        _target(year, each)
        for each in sorted(nearest, key=lambda each: [*_MEASURED_BY_A_PILOT].index(each.key))
    ]
    if year.products:
        sold, today = rounded(year.spoiled_sold), rounded(year.today.spoiled_sold.sum())
        rows.append(["Spoiled items sold in a year", f"{sold:,.0f}", f"below {today:,.0f}"])
    columns = {"What to measure": text, "Expected": text, "Must be": text}
    return Table("What a pilot would have to show", columns, rows, _note(year))


def _target(year: Year, point: TurningPoint) -> list[str]:
    """What is no share is in minutes."""
    side = "below" if (point.turns_at > point.now) == (year.saving > 0) else "above"
    now, limit = (
        f"{each:.0%}" if point.field.kind == "share" else f"{60 * each:.0f}\u00a0seconds"
        for each in (point.now, point.turns_at)
    )
    return [_MEASURED_BY_A_PILOT[point.key], now, f"{side} {limit}"]


def _note(year: Year) -> str:
    turn = "the saving is gone" if year.saving > 0 else "Fresh would break even"
    return (
        f"At each limit {turn}, if all else is as assumed. "
        "The limit for spoiled items is what we assume that the stores sell today."
    )
