"""A sales export, as tills and spreadsheets write it."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from fresh.business.case import MAX_NAME_LENGTH, tidy
from fresh.business.sales import NO_GRADE, Sales
from fresh.business.sheets import currency_of, encoding_notes, naming_errors, rows_of, without_asides
from fresh.costs.settings import MAX_AMOUNT
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.products.reading import SPELLINGS, FileFormat, column_titles
from fresh.tables.columns import Sheet, decimal_mark_of, read_sheet
from fresh.tables.reading import MAX_BYTES, likely_encoding

# Never "sales" or "amount", which are as often money as items.
COLUMNS = {
    "date": "date, sale date, sales date, business date, transaction date, day, week, timestamp, datum, tag",
    "product": ", ".join([*SPELLINGS["name"], "category, sku, plu, ean, gtin, barcode"]),
    "grade": "grade, freshness, freshness grade, condition, quality, frische, zustand, qualität",
    # What was charged comes before the list price.
    "price": ", ".join(
        [
            "price, price paid, unit price, sale price, price each, price per unit, stückpreis",
            *SPELLINGS["price"],
            "shelf price",
        ]
    ),
    "offered": "offered, units offered, qty offered, quantity offered, items offered, offered units, "
    "offered qty, on offer, available, on shelf, stocked, angeboten",
    "sold": "sold, units sold, qty sold, quantity sold, items sold, sold units, sold qty, verkauft, absatz, "
    "quantity, qty, units, menge",
    "wasted": "wasted, waste, units wasted, qty wasted, waste qty, unsold, discarded, abschrift",
}
UNGRADED = "no grade"
EXAMPLE_FILE = """date,product,grade,price,offered,sold
2026-03-02,Pork chops,fresh,8.00,31,28
2026-03-02,Pork chops,half-fresh,4.00,6,5"""
MOST_OVERSOLD = 0.02  # Of the rows. More is no stock error, but the wrong columns.

_SPELLINGS = {column: list(dict.fromkeys(titles.split(", "))) for column, titles in COLUMNS.items()}
_GRADE_WORDS = (
    ("fresh", "frisch"),
    ("half-fresh", "semi-fresh", "halbfrisch"),
    ("spoiled", "spoilt", "rotten", "verdorben"),
)
_MISSING = {"", "na", "null", "none", "nan", "unknown"}  # As `name_key` leaves them.
_TIME = re.compile(r"[T\s,]+\d{1,2}:\d\d.*")
_NO_DECIMALS = "\0"  # A decimal mark that no cell holds.


class UnknownGrades(FreshError):
    def __init__(self, message: str, names: Set[str]) -> None:
        super().__init__(message)
        self.names = names


class SalesFile:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data, self.encoding = name, data, likely_encoding(data[:MAX_BYTES])

    def header(self) -> tuple[list[str], dict[str, str]]:
        """The titles of its columns, and the title of each that is recognised."""
        with naming_errors(self.name):
            if sheet := read_sheet(self.data, _SPELLINGS, lambda found: len(found) > 2, None, self.encoding):
                return sheet.titles, sheet.sources
            if not (titles := column_titles(self.data, FileFormat(encoding=self.encoding), _SPELLINGS)):
                raise FreshError(f"No header row was found. It needs columns such as {_example_header()}.")
            known = {name_key(each): column for column, names in _SPELLINGS.items() for each in names}
            return titles, {known[key]: title for title in titles if (key := name_key(title)) in known}

    def read(
        self, columns: Mapping[str, str] | None = None, grades: Mapping[str, str] | None = None
    ) -> Sales:
        """`columns` gives the title of any of COLUMNS, or "" for none; `grades`, what a word stands for."""
        if unknown := set(columns or {}) - COLUMNS.keys():
            raise FreshError(f"A sales file has no column {min(unknown)[:40]!r}, only {', '.join(COLUMNS)}.")
        needed = {"price", "sold"}
        with naming_errors(self.name):
            sheet = read_sheet(self.data, _SPELLINGS, needed.__le__, columns, self.encoding)
        if sheet is None:
            titles, found = self.header()
            present = {name_key(title) for title in titles}
            wanted = {column: (found | dict(columns or {})).get(column, "") for column in sorted(needed)}
            missing = [title or column for column, title in wanted.items() if name_key(title) not in present]
            raise FreshError(
                f"{self.name} has no column for {' or '.join(missing or wanted)}. "
                f"Choose among its columns: {', '.join(titles)}."
            )
        with naming_errors(self.name):
            sales = _sales(sheet, grades or {})
        return replace(sales, notes=[*sales.notes, *encoding_notes(self.encoding)])


def load_sales_file(path: Path) -> SalesFile:
    with path.open("rb") as file:
        return SalesFile(path.name, file.read(MAX_BYTES + 1))


def _example_header() -> str:
    return EXAMPLE_FILE.splitlines()[0].replace(",", ", ")


def _sales(sheet: Sheet, grade_words: Mapping[str, str]) -> Sales:
    sheet = without_asides(sheet, ["date", "product", "grade"], ["price", "sold"])
    notes: list[str] = []
    sheet = _filled_down(sheet, notes)
    prices, sold, offered = _amounts(sheet)
    items = sold if offered is None else offered
    kept = items != 0 if offered is None else (offered != 0) | (np.abs(sold) > 0)
    for left_out, why in (
        (np.isnan(prices + sold + items), "a number is missing. An empty cell is not read as 0"),
        ((sold < 0) | (items < 0), "the quantity is negative, as for a return"),
        (prices <= 0, "the price is not above 0"),
        (items == 0, "items were sold but none offered"),
    ):
        if (left_out := left_out & kept).any():
            notes.append(f"{_rows_named(sheet, left_out)} left out, because {why}.")
            kept &= ~left_out
    if not kept.any():
        raise FreshError(" ".join(["There are no sales below the header.", *notes]))
    sheet, prices, sold = rows_of(sheet, kept.tolist()), prices[kept], sold[kept]
    if offered is None:
        notes.append("No column says how many were offered, so the chances of purchase stay assumptions.")
    else:
        offered = offered[kept]
        sold = _at_most_offered(sheet, sold, offered, notes)
    if "product" not in sheet.columns:
        notes.append("No column names the product, so all the rows count as one product.")
    names, products = _labels(sheet.columns.get("product") or ["All products"] * len(prices))
    dated = "date" in sheet.columns
    days = _labels(sheet.columns["date"], _TIME)[1] if dated else np.arange(len(prices))
    grades = _grades(sheet, grade_words, notes)
    return Sales(
        names, products, days, grades, prices, sold, offered, dated, currency_of(sheet, "price"), notes
    )


def _filled_down(sheet: Sheet, notes: list[str]) -> Sheet:
    """Reports and pivot tables name a day or a product once, above its rows."""
    columns, priced = dict(sheet.columns), np.array(sheet.columns["price"], dtype=object) != ""
    for column in columns.keys() & {"date", "product"}:
        cells = np.array(columns[column], dtype=object)
        if (empty := (cells == "") & priced).any() and any(columns[column]):
            above = np.maximum.accumulate(np.where(cells == "", 0, np.arange(len(cells))))
            columns[column] = cells[above].tolist()
            notes.append(f"{_rows_named(sheet, empty)} given the {column} of the row above, for lack of one.")
    return replace(
        sheet,
        columns={
            column: cells for column, cells in columns.items() if any(cells) or column in ("price", "sold")
        },
    )


def _amounts(sheet: Sheet) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """Prices, items sold and items offered, with NaN for what is missing."""
    given = {
        column: cells for column, cells in sheet.columns.items() if column not in ("date", "product", "grade")
    }
    if "offered" in given:
        given.pop("wasted", None)
    for column, cells in given.items():
        # Accountants write a dash for nil, and brackets for a minus.
        odd = {
            cell: "0" if cell in ("-", "–", "—") else "" for cell in set(cells) if name_key(cell) in _MISSING
        }
        odd |= {cell: f"-{cell[1:-1]}" for cell in set(cells) if re.fullmatch(r"\(.*\d.*\)", cell)}
        given[column] = [odd.get(cell, cell) if cell else "" for cell in cells]
    plain, numbers = replace(sheet, columns=given), {}
    of_file = decimal_mark_of(cell for cells in given.values() for cell in cells)
    for column, cells in given.items():
        counts = (
            column != "price"
            and any(map(str.isdigit, cells))
            and not any(c[:2] in ("0.", "0,") for c in cells)
        )
        mark = decimal_mark_of(cells) or of_file or (_NO_DECIMALS if counts else "")
        numbers[column] = np.array(plain.numbers(column, mark), dtype=float)
        if (huge := np.abs(numbers[column]) > MAX_AMOUNT).any():
            raise sheet.problem(int(huge.argmax()), f"{sheet.sources[column]!r} is too large.")
    if "wasted" in numbers:
        numbers["offered"] = numbers["sold"] + np.nan_to_num(np.abs(numbers["wasted"]))
    return numbers["price"], numbers["sold"], numbers.get("offered")


def _at_most_offered(sheet: Sheet, sold: np.ndarray, offered: np.ndarray, notes: list[str]) -> np.ndarray:
    oversold = sold > offered
    if oversold.mean() > MOST_OVERSOLD:
        row = int(oversold.argmax())
        raise sheet.problem(
            row,
            f"{sold[row]:g} were sold, but only {offered[row]:g} offered. Check that row, and the columns.",
        )
    if oversold.any():
        notes.append(f"{_rows_named(sheet, oversold)} counted as sold out, with more sold than offered.")
    return np.minimum(sold, offered)


def _labels(cells: Sequence[str], ignored: re.Pattern[str] | None = None) -> tuple[list[str], np.ndarray]:
    """Each label as it is first written, and (n,) indices into those."""
    index_of: dict[str, int] = {}
    first: dict[str, tuple[int, str]] = {}
    for cell in dict.fromkeys(cells):
        text = tidy(cell)[:MAX_NAME_LENGTH]
        key = ignored.sub("", text) if ignored else name_key(text)
        index_of[cell] = first.setdefault(key, (len(first), text or "Unnamed"))[0]
    return [text for _, text in first.values()], np.array([index_of[cell] for cell in cells])


def _grades(sheet: Sheet, chosen: Mapping[str, str], notes: list[str]) -> np.ndarray:
    cells = sheet.columns.get("grade") or [""] * len(sheet.row_numbers)
    known = {name_key(word): grade for grade, words in enumerate(_GRADE_WORDS) for word in words}
    known |= dict.fromkeys([*_MISSING, name_key(UNGRADED)], NO_GRADE)
    if wrong := [grade for grade in chosen.values() if name_key(grade) not in known]:
        raise FreshError(f"A grade is {', '.join(GRADES)} or {UNGRADED}, not {wrong[0][:40]!r}.")
    known |= {name_key(word): known[name_key(grade)] for word, grade in chosen.items()}
    grade_of = {cell: known.get(name_key(cell)) for cell in dict.fromkeys(cells)}
    if unknown := [cell for cell, grade in grade_of.items() if grade is None]:
        problem = sheet.problem(
            cells.index(unknown[0]),
            f"the grade {unknown[0][:40]!r} is not one of {', '.join(GRADES)}. Say which it stands for.",
        )
        raise UnknownGrades(str(problem), set(unknown))
    grades = np.array([grade_of[cell] for cell in cells])
    if (ungraded := grades == NO_GRADE).any() and not ungraded.all():
        notes.append(f"{_rows_named(sheet, ungraded)} used for the prices only, for lack of a grade.")
    return grades


def _rows_named(sheet: Sheet, which: np.ndarray) -> str:
    first, *others = compress(sheet.row_numbers, which)
    return f"Row {first} and {len(others):,} more were" if others else f"Row {first} was"
