"""A table's columns, found by their titles, and the numbers in them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from fresh.errors import FreshError
from fresh.names import name_key
from fresh.numerals import read_numeral
from fresh.tables.reading import UTF8, rows_from_header

Spellings = Mapping[str, Sequence[str]]  # The titles of each field, the most telling first.

_UNIT = re.compile(r"\(.*?\)|\[.*?\]|(?<![a-z])(in )?([$€£¥]|(eur|euro|usd|gbp|chf|[sdn][eko]k)\b)", re.I)
_PLAIN_NUMBER = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2})?")
_DECIMALS = re.compile(r"\d([.,])(\d{1,2}|\d{4,})\D*$")


@dataclass(frozen=True)
class Sheet:
    titles: list[str]  # Of every column in the file.
    sources: dict[str, str]  # The title of each field that was found.
    row_numbers: list[int]  # As a spreadsheet numbers them.
    columns: dict[str, list[str]]  # By field.
    lone_cells: list[bool]  # Rows with one filled cell, as headings and footnotes have.

    def problem(self, row: int, text: object) -> FreshError:
        return FreshError(f"Row {self.row_numbers[row]}: {text}")

    def numbers(self, field: str, decimal_mark: str = "") -> list[float | None]:
        """None for an empty cell. The rest of the column settles what 1.234 means."""
        mark, read = decimal_mark or decimal_mark_of(self.columns[field]), {}
        for row, cell in enumerate(self.columns[field]):
            try:
                if cell not in read:
                    read[cell] = read_number(cell, repr(self.sources[field]), mark)
            except FreshError as error:
                raise self.problem(row, error) from None
        return [read[cell] for cell in self.columns[field]]


def read_sheet(
    data: bytes,
    spellings: Spellings,
    is_enough: Callable[[Set[str]], bool],
    chosen: Mapping[str, str] | None = None,
    encoding: str = UTF8,
) -> Sheet | None:
    """None if no row has the titles of enough fields. `chosen` gives a field's title, or "" for no column."""
    chosen = chosen or {}
    taken = {name_key(title): (field, 0) for field, title in chosen.items() if title}
    known = {
        name_key(title): (field, rank)
        for field, titles in spellings.items()
        for rank, title in enumerate(titles)
        if field not in chosen
    } | taken

    def matches(header: list[str]) -> list[tuple[int, bool, str, int]]:
        """The best first. A title counts with its unit, as in `Price (€)`, or else without."""
        keys = [(name_key(title), name_key(_UNIT.sub("", title[:200]))) for title in header]
        found = ((known.get(whole) or known.get(bare), whole not in known) for whole, bare in keys)
        return sorted((each[1], bare, each[0], place) for place, (each, bare) in enumerate(found) if each)

    rows = rows_from_header(data, lambda cells: is_enough({each[2] for each in matches(cells)}), encoding)
    if not rows:
        return None
    (_, header), *rest = rows
    places: dict[str, int] = {}
    best: dict[str, tuple[int, bool]] = {}
    for rank, bare, field, place in matches(header):
        if best.get(field) == (rank, bare):
            raise FreshError(
                f"The columns {header[places[field]]!r} and {header[place]!r} seem to hold the same thing. "
                "Rename or remove one."
            )
        best.setdefault(field, (rank, bare))
        places.setdefault(field, place)
    if missing := [title for field, title in chosen.items() if title and field not in places]:
        raise FreshError(
            f"There is no column {missing[0]!r}. The columns: {', '.join(filter(None, header))}."
        )
    # Files pasted together repeat their header, with its byte-order mark.
    body = [row for row in rest if row[1][1:] != header[1:] or name_key(row[1][0]) != name_key(header[0])]
    for number, cells in body:
        _check_shape(number, cells, len(header))
    return Sheet(
        [title.strip() for title in header if title.strip()],
        {field: header[place].strip() for field, place in places.items()},
        [number for number, _ in body],
        {
            field: [cells[place].strip() if place < len(cells) else "" for _, cells in body]
            for field, place in places.items()
        },
        [len(cells) - cells.count("") == 1 for _, cells in body],
    )


def decimal_mark_of(cells: Iterable[str]) -> str:
    """The mark that starts the decimals in these numbers. Empty where they show none, or both."""
    marks = {found[1] for cell in set(cells) if (found := _DECIMALS.search(cell[-100:]))}
    return marks.pop() if len(marks) == 1 else ""


def read_number(text: str, label: str, decimal_mark: str = "", currency: str = "") -> float | None:
    """None for no text. Without a `decimal_mark`, 1.234 gets a question."""
    if _PLAIN_NUMBER.fullmatch(text):  # Nearly all are, and a long list should not wait for the full reader.
        return float(text.replace(",", "."))
    if not text.strip():
        return None
    numeral = read_numeral(text, currency)
    if numeral is None or numeral.percent:
        raise FreshError(f"{label} must be a number, not {text[:40]!r}.")
    if decimal_mark and len(numeral.readings) > 1:
        return float(numeral.readings[decimal_mark in text])
    return float(f"{numeral.value():.15g}")  # A formula's result has noise in its last digits.


def _check_shape(number: int, cells: list[str], width: int) -> None:
    if len(cells) > width and "".join(cells[width:]).strip():
        raise FreshError(
            f"Row {number} has more cells than the header. Name every column; "
            "with decimal commas, separate the cells with semicolons."
        )
    if len(cells) < width and re.search("[\r\n]", cells[-1]):
        raise FreshError(f"Row {number} opens a quote that is never closed.")
