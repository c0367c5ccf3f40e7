"""A table as an XLSX workbook, in which text stays text."""

import io
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from fresh.tables.table import Table

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def text_cell(sheet: Any, text: str) -> Cell:
    """Never a formula or a number, also after it has been edited."""
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text))
    cell.data_type, cell.number_format = "s", "@"
    return cell


def to_xlsx(table: Table) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(table.title)
    sheet.freeze_panes = "A2"
    rows = [list(table.columns), *table.rows]
    for place, column in enumerate(zip(*rows[:200], strict=True), start=1):
        sheet.column_dimensions[get_column_letter(place)].width = min(
            max(len(str(v)) for v in column) + 3, 50
        )
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])
    book.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    return text_cell(sheet, value) if value else None
