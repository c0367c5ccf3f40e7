"""The yearly case as tables, for the page, the summary and the terminal."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from fresh.business.case import Product
from fresh.business.fields import CHAIN_FIELDS, MIX_KEYS, PRODUCT_FIELDS
from fresh.business.turning import TurningPoint
from fresh.business.year import RUNNING, Year
from fresh.costs.settings import PURCHASE_KEYS
from fresh.reports import case_findings as findings
from fresh.tables.table import Format, Table, text

STEPS = {
    "waste": "Waste, at cost price",
    "margin": "Margin on items sold",
    "markdowns": "Markdowns",
    "incidents": "Cost of spoiled food sold",
    "looks": "Today's looks replaced",
    "photos": "Taking photos",
    "checks": "Hand checks",
    "labels": "Labelling markdowns",
    RUNNING: "Running the system",
}
# As a gain, and as a loss: a plus beside "Waste" reads as more of it.
_SIGNED_STEPS = {
    "waste": ("Less waste, at cost", "More waste, at cost"),
    "margin": ("Margin on extra sales", "Margin on lost sales"),
    "markdowns": ("Fewer markdowns", "More markdowns"),
    "incidents": ("Less spoiled food sold", "More spoiled food sold"),
    "labels": ("Less labelling", "More labelling"),
}
TOTAL = "Saving a year"
ASSUMED, ENTERED, FROM_SALES = "Assumption", "Entered", "Sales"
STAR = "*"  # After an assumption, on paper.
USED, DOES_NOT_PAY, UNMEASURED = "With Fresh", "As today: does not pay", "As today: no measured model"


def steps(year: Year) -> dict[str, float]:
    """Those that are not nil."""
    return {
        _SIGNED_STEPS[key][amount < 0] if key in _SIGNED_STEPS else STEPS[key]: amount
        for key, amount in year.waterfall.items()
        if abs(amount) >= 0.005
    }


def waterfall(year: Year) -> Table:
    rows = [*steps(year).items(), (TOTAL, year.saving)]
    return Table("Where the money comes from", {"Against today": text, "A year": year.case.money}, rows)


def ways(year: Year) -> Table:
    money = partial(findings.about, year.case)
    columns: dict[str, Format] = {
        "A year": text,
        "Against today": money,
        "Takings": money,
        "Waste at cost": money,
        "Good food wasted": findings.weight,
        "Spoiled sold": _whole,
        "Staff hours": _whole,
    }
    rows = [
        [
            name,
            year.against_today[name],
            *(float(each.sum()) for each in (way.takings, way.wasted_cost, way.wasted_kg)),
            *(float(each.sum()) for each in (way.spoiled_sold, way.hours)),
        ]
        for name, way in year.ways.items()
        if year.products
    ]
    return Table("Four ways to run the shelf", columns, rows, " ".join(findings.on_ways(year)))


def turning_points(year: Year, points: Sequence[TurningPoint]) -> Table:
    show = year.case.show
    rows = [
        [each.field.label, show(each.field, each.now), show(each.field, each.turns_at)] for each in points
    ]
    note = (
        "Each row supposes that one number is wrong, and that Fresh still acts on it. If you type a wage, "
        "price or chance in, Fresh adapts its actions, so the result differs."
    )
    return Table(
        "What could turn the answer", {"Assumption": text, "Now": text, "Turns at": text}, rows, note
    )


def products(year: Year) -> Table:
    """The largest gain first, and those without a model last."""
    measured = sorted(zip(year.measured, year.gains, year.used, strict=True), key=lambda each: -each[1])
    rows = [
        [product.name, year.cards[product.model].title, USED if used else DOES_NOT_PAY, float(gain)]
        for product, gain, used in measured
    ]
    rows += [[product.name, "–", UNMEASURED, float("nan")] for product in year.unmeasured]
    columns = {"Product": text, "Model": text, "In the case": text, "Gain with Fresh": year.case.money}
    return Table("By product", columns, rows, "A year, in all stores, before the cost of running the system.")


def main_products(year: Year, most: int) -> Table:
    """Those that gain most, with the numbers that they rest on."""

    def shown(product: Product, key: str) -> str:
        field, number = PRODUCT_FIELDS[key], product.numbers[key]
        written = field.write(number) if field.kind == "money" else year.case.show(field, number)
        return written + STAR * (key not in product.given)

    groups = {
        "Items a day": ["volume"],
        "Price / marked down / cost": ["price", "discount_price", "cost_price"],
        "Half-fresh / spoiled": MIX_KEYS,
        "Half-fresh bought: full / marked down": PURCHASE_KEYS[1],
        "Incident": ["incident_cost"],
    }
    rows = [
        [
            year.measured[row].name,
            *(" / ".join(shown(year.measured[row], key) for key in keys) for keys in groups.values()),
            findings.about(year.case, year.gains[row]),
            "yes" if year.used[row] else "no",
        ]
        for row in np.argsort(-year.gains)[:most]
    ]
    note = "Items are for one store. The gain is for all stores, before running costs."
    if len(year.measured) > most:
        note += f" These {most} of {len(year.measured):,} gain most; the workbook has them all."
    return Table("By product", dict.fromkeys(["Product", *groups, "Gain a year", "Used"], text), rows, note)


def assumptions(year: Year) -> Table:
    case = year.case
    rows = [
        [field.label, case.show(field, case.numbers[key]), ENTERED if key in case.given else ASSUMED]
        for key, field in CHAIN_FIELDS.items()
    ]
    return Table("The chain", {"Number": text, "Value": text, "Source": text}, rows)


def _whole(number: float) -> str:
    return f"{findings.rounded(number):,.0f}"
