"""The rows of a CSV or XLSX file, from its header down."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from fresh.errors import FreshError

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 5 * MAX_BYTES
MAX_ROWS = 500_000
MAX_ROWS_ABOVE_HEADER = 50
SEPARATORS = ",;\t|"
NOT_UTF8 = "is not UTF-8, so its letters cannot be read. Save the file as CSV UTF-8."

Row = tuple[int, list[str]]  # Numbered as a spreadsheet numbers it.


def rows_from_header(data: bytes, is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The header and the rows below it that hold something. Empty if there is no header."""
    if len(data) > MAX_BYTES:
        raise FreshError(f"The file is over {MAX_BYTES // 10**6} MB. Remove the columns that are not needed.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, is_header)
    # Every Windows code page has the non-breaking space at A0. Its other bytes stay apart, and undecoded.
    text = data.decode("utf-8-sig", errors="surrogateescape").replace("\udca0", "\xa0")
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


def is_undecoded(text: str) -> bool:
    """Whether it holds bytes that were not UTF-8, which stand for other letters in each code page."""
    return any("\udc80" <= character <= "\udcff" for character in text)


def _from_header(table: Iterable[list[str]], is_header: Callable[[list[str]], bool]) -> list[Row]:
    rows: Iterator[Row] = enumerate(table, start=1)
    header = next((row for row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1) if is_header(row[1])), None)
    if header is None:
        return []
    body = list(islice((row for row in rows if "".join(row[1]).strip()), MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise _too_many_rows()
    return [header, *body]


def _workbook_rows(data: bytes, is_header: Callable[[list[str]], bool]) -> list[Row]:
    import openpyxl  # Slow to import, and most files are CSV.

    found = {}
    try:
        _check_workbook_size(zipfile.ZipFile(io.BytesIO(data)))
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs state a wrong size, and rows would go missing.
            table = (["" if cell is None else str(cell) for cell in row] for row in sheet.values)
            if rows := _from_header(table, is_header):
                found[sheet.title] = rows
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        RuntimeError,
        OSError,
        SyntaxError,
        TypeError,
        ValueError,
    ):
        raise FreshError("This is not a readable XLSX workbook. Save it again as XLSX or CSV.") from None
    if len(found) > 1:
        raise FreshError(f"Several sheets hold predictions ({', '.join(found)}). Keep one.")
    return next(iter(found.values()), [])


def _check_workbook_size(workbook: zipfile.ZipFile) -> None:
    """On the bytes, since parsing half a million rows only to refuse them takes most of a minute."""
    if sum(part.file_size for part in workbook.infolist()) > MAX_UNPACKED_BYTES:
        raise FreshError("The workbook is too large. Save the sheet of predictions as CSV.")
    for name in filter(lambda name: "worksheets/" in name, workbook.namelist()):
        with workbook.open(name) as sheet:
            chunks = iter(partial(sheet.read, 2**22), b"")
            rows = (row for chunk in chunks for row in chunk.split(b"row>")[:-1])
            filled = sum(b"v>" in row or b"is>" in row for row in rows)  # A value, or inline text.
        if filled > MAX_ROWS_ABOVE_HEADER + 1 + MAX_ROWS:
            raise _too_many_rows()


def _too_many_rows() -> FreshError:
    return FreshError(f"There are more than {MAX_ROWS:,} rows. Use a random sample of them.")
