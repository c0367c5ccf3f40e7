"""What a sales export and a table of products have in common."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import compress

from fresh.costs.settings import MAX_CURRENCY_LENGTH
from fresh.errors import FreshError
from fresh.numerals import read_numeral
from fresh.tables.columns import Sheet

_TOTAL = re.compile(
    r"\W*((grand |sub-? ?)?totals?|sum|summe|zwischensumme|gesamt(summe|ergebnis)?)\W*|.* (total|ergebnis)",
    re.I,
)


def without_asides(sheet: Sheet, labels: Sequence[str], amounts: Sequence[str]) -> Sheet:
    """Without headings, footnotes, totals, and a row of units under the header. The arguments are fields."""
    named, numbered = (
        [sheet.columns[each] for each in fields if each in sheet.columns] for fields in (labels, amounts)
    )
    totals = {cell for cells in named for cell in set(cells) if _TOTAL.fullmatch(cell[:200])}
    kept = [
        not lone and totals.isdisjoint(cells) for lone, *cells in zip(sheet.lone_cells, *named, strict=True)
    ]
    if kept and not any(cells[0].strip("()[]-") for cells in named):
        kept[0] &= any(re.search(r"\d", cells[0]) for cells in numbered)
    return rows_of(sheet, kept)


def rows_of(sheet: Sheet, kept: Sequence[bool]) -> Sheet:
    return replace(
        sheet,
        row_numbers=list(compress(sheet.row_numbers, kept)),
        columns={field: list(compress(cells, kept)) for field, cells in sheet.columns.items()},
        lone_cells=list(compress(sheet.lone_cells, kept)),
    )


def currency_of(sheet: Sheet, field: str) -> str:
    """That of a column's cells or its title. Empty where it names none."""
    if field not in sheet.columns:
        return ""
    titled = (f"1 {word}" for word in re.findall(r"[$€£¥]|\b[A-Z]{3}\b(?=[)\]]?$)", sheet.sources[field]))
    marked = (cell for cell in set(sheet.columns[field]) if cell.strip("0123456789.,"))
    for texts in (marked, titled):
        found = sorted({each.currency for each in map(read_numeral, texts) if each and each.currency})
        if len(found) > 1:
            raise FreshError(
                f"The prices are in {' and '.join(found)}. Nothing is converted, so keep to one."
            )
        if found:
            return found[0][:MAX_CURRENCY_LENGTH]
    return ""


def encoding_notes(encoding: str) -> list[str]:
    if encoding.lower().startswith("utf"):
        return []
    return [f"The file is not UTF-8, and was read as {encoding}. Check the letters in the names."]


@contextmanager
def naming_errors(name: str) -> Iterator[None]:
    try:
        yield
    except FreshError as error:
        error.args = (f"{name}: {error}",)
        raise
