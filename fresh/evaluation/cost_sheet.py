"""Reads a cost table from a spreadsheet: a row for each actual class, a column for each predicted one."""

from collections.abc import Sequence

from fresh.costs.classes import Pair
from fresh.costs.settings import Setting, saved_number
from fresh.errors import FreshError
from fresh.names import name_key
from fresh.tables.reading import Row, rows_from_header

MAX_BYTES = 20_000_000


def read_cost_sheet(name: str, data: bytes, classes: Sequence[str], currency: str = "") -> dict[Pair, float]:
    """Classes are matched by name, in any order. Empty cells, and other classes, are left out."""
    known = {name_key(each): each for each in classes}
    try:
        if len(data) > MAX_BYTES:
            raise FreshError(f"A cost table is at most {MAX_BYTES // 10**6} MB.")
        rows = rows_from_header(data, lambda cells: len(known.keys() & map(name_key, cells)) > 1)
        if not rows:
            raise FreshError(f"No row names the classes ({_listed(classes)}) as the heads of its columns.")
        return _cells(rows, known, currency)
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None


def _cells(rows: list[Row], known: dict[str, str], currency: str) -> dict[Pair, float]:
    (_, header), *body = rows
    columns = _places(header, known, "column")
    others = [place for place in range(len(header)) if place not in columns.values()]
    corner = name_key("".join(header[place] for place in others))
    if corner.startswith("predicted") and "actual" in corner:
        raise FreshError("Its rows are the predicted classes. Transpose it, so that rows are actual.")
    beside = ([cells[place] for place in others if place < len(cells)] for _, cells in body)
    labels = [next((cell for cell in cells if name_key(cell) in known), "") for cells in beside]
    found = {}
    for actual, row in _places(labels, known, "row").items():
        number, cells = body[row]
        if "".join(cells[len(header) :]).strip():
            raise FreshError(
                f"Row {number} has more cells than the header. "
                "With decimal commas, separate the cells with semicolons."
            )
        for taken, column in columns.items():
            if column < len(cells) and cells[column].strip():
                setting = Setting(f"Row {number}: {actual} taken for {taken}", "cell")
                found[actual, taken] = saved_number(setting, cells[column], currency)
    return found


def _places(titles: Sequence[str], known: dict[str, str], line: str) -> dict[str, int]:
    """Every class needs one, so that a misspelt name cannot pass unseen."""
    places: dict[str, int] = {}
    for place, key in enumerate(map(name_key, titles)):
        if key in known and places.setdefault(known[key], place) != place:
            raise FreshError(f"There are two {line}s for {known[key]!r}. Keep one.")
    if missing := [each for each in known.values() if each not in places]:
        raise FreshError(f"There is no {line} for {_listed(missing)}.")
    return places


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + ", …" * (len(names) > 5)
