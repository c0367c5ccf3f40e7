"""The rows of a CSV or XLSX file, from its header down."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from fresh.errors import FreshError
from fresh.numerals import write_number

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 5 * MAX_BYTES
MAX_ROWS = 500_000
MAX_CELLS = 20_000_000  # From A1 to the last filled row and column, all held in memory.
MAX_ROWS_ABOVE_HEADER = 50
UTF8 = "utf-8-sig"
SEPARATORS = ",;\t|"
NOT_UTF8 = "is not UTF-8, so its letters cannot be read. Save the file as CSV UTF-8."

_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d{1,9})["'][^>/]*>""")

Row = tuple[int, list[str]]  # Numbered as a spreadsheet numbers it.


def likely_encoding(data: bytes) -> str:
    """A guess, so tell the user if it is not UTF-8."""
    import chardet  # Slow to import.

    if data.startswith(_WORKBOOK):
        return UTF8
    if b"\0" not in data:  # Unless it is UTF-16. Many plain rows would drown the few that tell.
        data = b"\n".join(line for line in data.splitlines() if not line.isascii())
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    return UTF8 if found["encoding"] in (None, "ascii", "utf-8", "UTF-8-SIG") else str(found["encoding"])


def rows_from_header(data: bytes, is_header: Callable[[list[str]], bool], encoding: str = UTF8) -> list[Row]:
    """The header and the rows below it that hold something. Empty if there is no header."""
    if len(data) > MAX_BYTES:
        raise FreshError(f"The file is over {MAX_BYTES // 10**6} MB. Remove the columns that are not needed.")
    if data.startswith(_WORKBOOK):
        return _workbook_rows(data, is_header)
    if data.startswith(_OLD_WORKBOOK):
        raise FreshError("This is an old XLS workbook, or has a password. Save it as CSV UTF-8 or as XLSX.")
    # Every Windows code page has the non-breaking space at A0. Its other bytes stay apart, and undecoded.
    try:
        text = data.decode(encoding, errors="surrogateescape").replace("\udca0", "\xa0")
    except LookupError, UnicodeError:
        raise FreshError(f"This cannot be read as {encoding[:40]!r}. Save it as CSV UTF-8.") from None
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
    import python_calamine as calamine

    found = {}
    try:
        _check_workbook_size(zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.load_workbook(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            if rows := _from_header((list(map(_cell_text, row)) for row in cells), is_header):
                found[name] = rows
    except zipfile.BadZipFile, zlib.error, calamine.CalamineError, EOFError, RuntimeError, OSError:
        raise FreshError("This is not a readable XLSX workbook. Save it again as XLSX or CSV.") from None
    if len(found) > 1:
        raise FreshError(f"Several sheets hold such a table ({', '.join(found)}). Keep one.")
    return next(iter(found.values()), [])


def _cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(getattr(cell, "value", cell))  # An error, such as #N/A, has a value.
    text = repr(cell).removesuffix(".0")
    return write_number(cell) if text[-4:-3] == "." else text  # As text, 1.234 could be 1234.


def _check_workbook_size(workbook: zipfile.ZipFile) -> None:
    """On the bytes, since a small file can unpack into more cells than the machine can hold."""
    too_large = FreshError("The workbook is too large. Save the one sheet as CSV.")
    if sum(part.file_size for part in workbook.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large
    for name in filter(lambda name: "worksheets/" in name, workbook.namelist()):
        filled = width = height = 0
        with workbook.open(name) as sheet:
            for chunk in iter(partial(sheet.read, 2**22), b""):
                # A value, or inline text.
                filled += sum(b"v>" in row or b"is>" in row for row in chunk.split(b"row>")[:-1])
                if filled > MAX_ROWS_ABOVE_HEADER + 1 + MAX_ROWS:
                    raise _too_many_rows()
                cells = _FILLED_CELL.findall(chunk)
                width = max([width, *map(_column_number, {column for column, _ in cells})])
                height = max([height, *map(int, {row for _, row in cells})])
        if width * height > MAX_CELLS:
            raise too_large


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(reversed(letters)))


def _too_many_rows() -> FreshError:
    return FreshError(f"There are more than {MAX_ROWS:,} rows. Split the file, or use a sample.")
