"""The rows of a CSV or XLSX file, from its header down."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from fresh.errors import FreshError

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 5 * MAX_BYTES
MAX_ROWS = 500_000
MAX_ROWS_ABOVE_HEADER = 50
SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]  # Numbered as a spreadsheet numbers it.


def rows_from_header(data: bytes, is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The header and the rows below it that hold something. Empty if there is no header."""
    if len(data) > MAX_BYTES:
        raise FreshError(f"The file is over {MAX_BYTES // 10**6} MB. Remove the columns that are not needed.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, is_header)
    # The cells that count are ASCII, so a file name in an older code page does no harm.
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise FreshError("This is neither UTF-8 text nor an XLSX workbook. Save it as CSV UTF-8 or as XLSX.")
    try:
        readings = (
            csv.reader(io.StringIO(text, newline=""), delimiter=each, skipinitialspace=True)
            for each in SEPARATORS
        )
        return next(filter(None, (_from_header(reading, is_header) for reading in readings)), [])
    except csv.Error as error:
        raise FreshError(f"This is not a readable CSV file ({error}). Look for an unclosed quote.") from None


def _from_header(table: Iterable[list[str]], is_header: Callable[[list[str]], bool]) -> list[Row]:
    rows: Iterator[Row] = enumerate(table, start=1)
    header = next((row for row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1) if is_header(row[1])), None)
    if header is None:
        return []
    body = list(islice((row for row in rows if "".join(row[1]).strip()), MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise FreshError(f"There are more than {MAX_ROWS:,} rows. Use a random sample of them.")
    return [header, *body]


def _workbook_rows(data: bytes, is_header: Callable[[list[str]], bool]) -> list[Row]:
    import openpyxl  # Slow to import, and most files are CSV.

    found = {}
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise FreshError("The workbook is too large. Save the sheet of predictions as CSV.")
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs state a wrong size, and rows would go missing.
            table = (["" if cell is None else str(cell) for cell in row] for row in sheet.values)
            if rows := _from_header(table, is_header):
                found[sheet.title] = rows
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, TypeError, ValueError):
        raise FreshError("This is not a readable XLSX workbook. Save it again as XLSX or CSV.") from None
    if len(found) > 1:
        raise FreshError(f"Several sheets hold predictions ({', '.join(found)}). Keep one.")
    return next(iter(found.values()), [])
