"""What a sales file says: as a table, as sentences, and as a scenario file."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fresh.business.fields import CHANCE_KEYS
from fresh.business.sales import Chance, Estimate, Sales, notes_on
from fresh.costs.files import FILE_FORMAT
from fresh.costs.settings import FOOD
from fresh.grades import GRADES
from fresh.reports.case_findings import listed
from fresh.subjects import Subject
from fresh.tables.table import Table, text

ASSUMED = "assumed"
MOST_NOTES = 12


def table(estimates: Sequence[Estimate]) -> Table:
    titles = [f"{grade.capitalize()}, {price}" for grade in GRADES for price in ("full", "discount")]
    columns = {"Product": text, "Price": _price, "Discount": _price} | dict.fromkeys(titles, _chance)
    rows = [
        [each.name, each.full_price, each.discount_price, *map(each.chances.get, CHANCE_KEYS)]
        for each in estimates
    ]
    note = "The chance that an item of each grade is bought at each price, with its 95% interval."
    return Table("Prices and chances of purchase", columns, rows, note)


def notes(sales: Sales, estimates: Sequence[Estimate]) -> list[str]:
    """What the file cannot say, the commonest first."""
    about = sorted(notes_on(estimates).items(), key=lambda each: -len(each[1]))
    return [*sales.notes, *(f"{listed(names)}: {note}" for note, names in about[:MOST_NOTES])]


def scenario_file(estimate: Estimate, currency: str, subject: Subject | None = None) -> str:
    """Only what was measured, so that the rest keeps the defaults of the food that it is used with."""
    labels = {FOOD: subject and subject.name, "currency": currency}
    settings = {"format": FILE_FORMAT} | {key: label for key, label in labels.items() if label}
    return json.dumps(settings | estimate.settings(), indent=2, ensure_ascii=False) + "\n"


def as_json(sales: Sales, estimates: Sequence[Estimate], chosen: Estimate) -> dict[str, Any]:
    return {
        "currency": sales.currency or None,
        "rows": len(sales.prices),
        "products": list(map(asdict, estimates)),
        "scenario": asdict(chosen),
        "notes": list(sales.notes),
    }


def _price(price: float | None) -> str:
    return ASSUMED if price is None else f"{price:,.2f}"


def _chance(chance: Chance | None) -> str:
    if chance is None:
        return ASSUMED
    low, high = (100 * end for end in chance.interval)
    return f"{chance.value:.1%} ({low:.1f}–{high:.1f})"
