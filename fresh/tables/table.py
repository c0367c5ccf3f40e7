"""A table of results that a page, a report, a terminal and a spreadsheet can each show in their way."""

import csv
import io
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Format = Callable[[Any], str]
text: Format = str
percent: Format = "{:.1%}".format
whole: Format = "{:,.0f}".format


@dataclass(frozen=True)
class Table:
    title: str
    columns: dict[str, Format]
    rows: Sequence[Sequence[Any]]  # NaN stands for a figure that does not exist.
    note: str = ""

    def text_rows(self) -> list[list[str]]:
        formats = self.columns.values()
        return [
            ["–" if _missing(value) else show(value) for show, value in zip(formats, row, strict=True)]
            for row in self.rows
        ]

    def to_text(self) -> str:
        rows = [list(self.columns), *self.text_rows()]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths, strict=True)]) for row in rows
        ]
        return "\n".join([self.title, *lines])

    def to_csv(self) -> bytes:
        """Plain numbers, and the byte-order mark by which Excel knows UTF-8."""
        file = io.StringIO()
        csv.writer(file).writerows(map(spreadsheet_cell, row) for row in [list(self.columns), *self.rows])
        return file.getvalue().encode("utf-8-sig")


def _missing(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def spreadsheet_cell(value: Any) -> str:
    if isinstance(value, str):
        # A spreadsheet set to another separator starts a new cell after a semicolon, a tab or a line break.
        return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", value)
    return "" if value is None or _missing(value) else f"{value + 0:.12g}"


def unguarded(cell: str) -> str:
    """Without what `spreadsheet_cell` puts before a formula's sign."""
    return re.sub(r"(^|[;\t\r\n])'(?=[\s\"]*[=+\-@])", r"\1", cell) if "'" in cell else cell
