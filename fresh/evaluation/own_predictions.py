"""Reads a user's own model's predictions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fresh.errors import FreshError
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.subjects import DEFAULT_SUBJECTS, Subject, Task
from fresh.tables.reading import MAX_BYTES, NOT_UTF8, Row, is_undecoded, rows_from_header

OWN_MODEL = "your-model"
STATUSES = ("ok", "unfamiliar", "refused")
# Three probabilities, each rounded to two decimals, can be this far from summing to one.
SUM_TOLERANCE = 0.0151
MAX_TITLE_LENGTH = 40
EXAMPLE = "actual,fresh,half-fresh,spoiled\nfresh,0.92,0.07,0.01\nspoiled,0.01,0.19,0.80\n"

_SPELLINGS = {
    "actual": ("actual", "actual class", "actual grade", "actual label", "true label", "truth", "y_true"),
    "predicted": (
        "predicted",
        "predicted class",
        "predicted grade",
        "predicted label",
        "prediction",
        "y_pred",
    ),
    "file": ("file", "file name"),
    "group": ("group",),
    "status": ("status",),
} | {
    grade: (
        grade,
        f"p {grade}",
        f"prob {grade}",
        f"probability {grade}",
        f"{grade} prob",
        f"{grade} probability",
    )
    for grade in GRADES
}
_COLUMN_NAMED = {
    name_key(spelling): column for column, spellings in _SPELLINGS.items() for spelling in spellings
}


@dataclass(frozen=True)
class _Sheet:
    numbers: list[int]
    columns: dict[str, list[str]]

    def problem(self, row: int, text: str) -> FreshError:
        return FreshError(f"Row {self.numbers[row]}: {text}")

    def bad_cell(self, row: int, column: str, wanted: str) -> FreshError:
        cell = self.columns[column][row]
        if is_undecoded(cell):
            return self.problem(row, f"{column!r} {NOT_UTF8}")
        return self.problem(
            row, f"{column!r} is {repr(cell[:40]) if cell else 'empty'}. It must be {wanted}."
        )


def load_own_predictions(path: Path, subject: Subject = DEFAULT_SUBJECTS[Task.GRADE]) -> ModelPredictions:
    with path.open("rb") as file:
        return read_own_predictions(path.name, file.read(MAX_BYTES + 1), subject)


def read_own_predictions(
    name: str, data: bytes, subject: Subject = DEFAULT_SUBJECTS[Task.GRADE]
) -> ModelPredictions:
    try:
        sheet = _sheet(rows_from_header(data, _is_header))
        labels_only = not sheet.columns.keys() & set(GRADES)
        actual = _indices(sheet, "actual", GRADES)
        probabilities = (
            np.eye(3)[_indices(sheet, "predicted", GRADES)] if labels_only else _probabilities(sheet)
        )
        statuses = _indices(sheet, "status", STATUSES) if "status" in sheet.columns else np.zeros_like(actual)
        groups = _groups(sheet)
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None
    files = sheet.columns.get("file", [""] * len(actual))  # They may hold undecoded bytes.
    return ModelPredictions(
        name=OWN_MODEL,
        title=f"{Path(name).stem[:MAX_TITLE_LENGTH]} (yours)",
        classes=GRADES,
        files=np.array([file.encode(errors="replace").decode() for file in files], dtype=object),
        actual=actual,
        groups=groups,
        statuses=np.array(STATUSES)[statuses],
        probabilities=probabilities,
        subject=subject,
        labels_only=labels_only,
        own_photos=True,
    )


def _is_header(cells: list[str]) -> bool:
    named = {_COLUMN_NAMED.get(name_key(cell)) for cell in cells}
    return "actual" in named and bool(named & {"predicted", *GRADES})


def _sheet(rows: list[Row]) -> _Sheet:
    if not rows:
        raise FreshError(
            "No header row was found. It needs the column 'actual', and either 'predicted' or one "
            f"probability column for each of {', '.join(GRADES)}."
        )
    (_, header), *rest = rows
    # Files pasted together repeat their header.
    body = [(number, cells) for number, cells in rest if cells != header]
    if not body:
        raise FreshError("There are no predictions below the header.")
    for number, cells in body:
        if len(cells) > len(header) and "".join(cells[len(header) :]).strip():
            raise FreshError(
                f"Row {number} has more cells than the header. Name every column; "
                "with decimal commas, separate the cells with semicolons."
            )
    columns = {}
    for place, title in enumerate(header):
        column = _COLUMN_NAMED.get(name_key(title))
        if column in columns:
            raise FreshError(f"There are two columns for {column!r}. Keep one.")
        if column:
            columns[column] = [cells[place].strip() if place < len(cells) else "" for _, cells in body]
    return _Sheet([number for number, _ in body], columns)


def _indices(sheet: _Sheet, column: str, names: Sequence[str]) -> np.ndarray:
    known = {name_key(name): index for index, name in enumerate(names)}
    index_of = {cell: known.get(name_key(cell), -1) for cell in set(sheet.columns[column])}
    indices = np.array([index_of[cell] for cell in sheet.columns[column]])
    if indices.min() < 0:
        raise sheet.bad_cell(int(indices.argmin()), column, f"one of {', '.join(names)}")
    return indices


def _groups(sheet: _Sheet) -> np.ndarray:
    """Without a group column, each photo stands alone."""
    if "group" not in sheet.columns:
        return np.arange(len(sheet.numbers))
    names = sheet.columns["group"]
    if "" in names:
        raise sheet.bad_cell(names.index(""), "group", "filled in on every row, or the column removed")
    index_of: dict[str, int] = {}
    return np.array([index_of.setdefault(" ".join(name.casefold().split()), len(index_of)) for name in names])


def _probabilities(sheet: _Sheet) -> np.ndarray:
    if missing := [grade for grade in GRADES if grade not in sheet.columns]:
        raise FreshError(f"There is no probability column for {' or '.join(missing)}. Each grade needs one.")
    values = np.array([[_number(cell) for cell in sheet.columns[grade]] for grade in GRADES]).T
    # Percentages without their sign give themselves away by summing to 100.
    if np.mean(np.abs(values.sum(axis=1) / 100 - 1) <= SUM_TOLERANCE) > 0.5:
        values /= 100
    if len(bad := np.argwhere(~((values >= 0) & (values <= 1)))):
        raise sheet.bad_cell(bad[0, 0], GRADES[bad[0, 1]], "a probability from 0 to 1, or from 0% to 100%")
    sums = values.sum(axis=1)
    if len(off := np.flatnonzero(np.abs(sums - 1) > SUM_TOLERANCE)):
        raise sheet.problem(off[0], f"the probabilities sum to {sums[off[0]]:.4g}. They must sum to 1.")
    return values / sums[:, None]


def _number(cell: str) -> float:
    try:
        number = float(cell.removesuffix("%").replace(",", "."))
    except ValueError:
        return math.nan
    return number / 100 if cell.endswith("%") else number
