"""Reads a user's own model's predictions, of any classes."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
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
ROUNDING = 0.005034  # How far a probability with two decimals can be from the true one.
MAX_SUM_ERROR = 0.05
MAX_CLASSES = 1000
MAX_CELLS = 25_000_000  # Rows × classes.
MAX_TITLE_LENGTH = 40
SLIP_SHARE = 0.05  # Other names among the grades that are rarer than this are slips, not classes.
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
}
_COLUMN_NAMED = {
    name_key(spelling): column for column, spellings in _SPELLINGS.items() for spelling in spellings
}
_AFFIX = re.compile(r"^(p|prob|proba|probability)[\W_]+|[\W_]+(prob|proba|probability)$|\)$", re.IGNORECASE)
_CHANCE_TITLES = ("{}", "p{}", "prob{}", "proba{}", "probability{}", "{}prob", "{}probability")
_GRADE_NAMED = {name_key(grade): grade for grade in GRADES}
_NO_LABEL = ("", "na", "nan", "null")


@dataclass(frozen=True)
class _Sheet:
    header: list[str]
    body: list[Row]

    @cached_property
    def places(self) -> dict[str, int]:
        """Of the columns that hold no probabilities."""
        return self.placed(_COLUMN_NAMED)

    def placed(self, named: Mapping[str, str]) -> dict[str, int]:
        places: dict[str, int] = {}
        for place, title in enumerate(self.header):
            if (column := named.get(name_key(title))) and places.setdefault(column, place) != place:
                raise FreshError(f"There are two columns for {column!r}. Keep one.")
        return places

    def cells(self, place: int) -> list[str]:
        return [cells[place].strip() if place < len(cells) else "" for _, cells in self.body]

    def column(self, name: str) -> list[str]:
        return self.cells(self.places[name]) if name in self.places else []

    def problem(self, row: int, text: str) -> FreshError:
        return FreshError(f"Row {self.body[row][0]}: {text}")

    def bad_cell(self, row: int, column: str, wanted: str, place: int | None = None) -> FreshError:
        cell = self.cells(self.places[column] if place is None else place)[row]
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
    """The classes are those that the file names. If they are the three grades, they come in their order."""
    try:
        sheet = _sheet(rows_from_header(data, _is_header))
        classes, chances = _with_chances(sheet) or (_label_classes(sheet), None)
        actual = _indices(sheet, "actual", classes)
        probabilities = (
            np.eye(len(classes))[_indices(sheet, "predicted", classes)] if chances is None else chances
        )
        statuses = _indices(sheet, "status", STATUSES) if "status" in sheet.places else np.zeros_like(actual)
        groups = _groups(sheet)
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None
    files = sheet.column("file") or [""] * len(actual)  # They may hold undecoded bytes.
    return ModelPredictions(
        name=OWN_MODEL,
        title=f"{Path(name).stem[:MAX_TITLE_LENGTH]} (yours)",
        classes=classes,
        files=np.array([file.encode(errors="replace").decode() for file in files], dtype=object),
        actual=actual,
        groups=groups,
        statuses=np.array(STATUSES)[statuses],
        probabilities=probabilities,
        subject=subject,
        labels_only=chances is None,
        own_photos=True,
        grades={each: each for each in classes} if set(classes) < set(GRADES) else {},
    )


def _is_header(cells: list[str]) -> bool:
    named = [_COLUMN_NAMED.get(name_key(cell)) for cell in cells if cell.strip()]
    return "actual" in named and ("predicted" in named or named.count(None) > 1)


def _sheet(rows: list[Row]) -> _Sheet:
    if not rows:
        raise FreshError(
            "No header row was found. It needs the column 'actual', and either 'predicted' or one "
            f"probability column for each class, such as {', '.join(GRADES)}."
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
    return _Sheet(header, body)


def _labels(sheet: _Sheet, *columns: str) -> Counter[str]:
    """How often each class is named, under its first spelling."""
    spelt, counts = dict(_GRADE_NAMED), Counter[str]()
    for column in columns:
        cells = sheet.column(column)
        for cell, count in Counter(cells).items():
            if name_key(cell) in _NO_LABEL or is_undecoded(cell):
                raise sheet.bad_cell(cells.index(cell), column, "the name of a class")
            counts[spelt.setdefault(name_key(cell), " ".join(cell.split()))] += count
            _check_size(sheet, len(counts))
    return counts


def _check_size(sheet: _Sheet, classes: int) -> None:
    if classes > MAX_CLASSES:
        raise FreshError(f"It names more than {MAX_CLASSES:,} classes. Is 'actual' the right column?")
    if classes * len(sheet.body) > MAX_CELLS:
        raise FreshError(f"Rows times classes may be at most {MAX_CELLS:,}. Use a random sample of the rows.")


def _label_classes(sheet: _Sheet) -> tuple[str, ...]:
    if "predicted" not in sheet.places:
        raise FreshError("It needs the column 'predicted', or a probability column named after each class.")
    counts = _labels(sheet, "actual", "predicted")
    others = [count for name, count in counts.items() if name not in GRADES]
    if not others or (
        len(others) < len(counts) and (max(others) == 1 or sum(others) < SLIP_SHARE * counts.total())
    ):
        return GRADES
    if len(counts) == len(GRADES) and all(name.isdecimal() for name in counts):
        raise FreshError(
            f"Numbers do not say which grade is which. Write {', '.join(GRADES)}, or other names."
        )
    if len(counts) < 2:
        raise FreshError(f"It names only one class, {next(iter(counts))!r}, so there is nothing to confuse.")
    return tuple(
        sorted(counts, key=lambda name: re.sub(r"\d+", lambda run: run[0].zfill(20), name.casefold()))
    )


def _with_chances(sheet: _Sheet) -> tuple[tuple[str, ...], np.ndarray] | None:
    """The classes and their (n, classes) probabilities. None for a file of labels."""
    names = {name_key(name): name for name in [*GRADES, *_labels(sheet, "actual", "predicted")]}
    titles = {title.format(key): name for title in reversed(_CHANCE_TITLES) for key, name in names.items()}
    places = sheet.placed({key: name for key, name in titles.items() if key not in _COLUMN_NAMED})
    if not places:
        return None
    columns = {name: _numbers(sheet, place) for name, place in places.items()}
    if not _sum_to_one(columns, share=1):
        # A class that no photo is of has a column too. It is known by the sum that it completes.
        spare = _spare_columns(sheet, [*places.values(), *sheet.places.values()])
        whole = columns | {name: _numbers(sheet, place) for name, place in spare.items()}
        if spare and _sum_to_one(whole):
            places, columns = places | spare, whole
        elif missing := [name for name in _wanted(sheet, list(places)) if name not in places]:
            raise FreshError(
                f"There is no probability column for {' or '.join(missing[:3])}. Each class needs one."
            )
    _check_size(sheet, len(places))
    if len(places) < 2:
        raise FreshError(
            f"There is a probability column for {next(iter(places))} only. Each class needs one."
        )
    classes = sorted(places, key=GRADES.index if places.keys() <= set(GRADES) else places.__getitem__)
    values = np.column_stack([columns[name] for name in classes]) / (_sum_to_one(columns) or 1)
    if len(bad := np.argwhere(~((values >= 0) & (values <= 1)))):
        row, name = int(bad[0, 0]), classes[bad[0, 1]]
        raise sheet.bad_cell(row, name, "a probability from 0 to 1, or from 0% to 100%", places[name])
    sums = values.sum(axis=1)
    if len(off := np.flatnonzero(np.abs(sums - 1) > _tolerance(len(classes)))):
        raise sheet.problem(int(off[0]), f"the probabilities sum to {sums[off[0]]:.4g}. They must sum to 1.")
    return tuple(classes), values / sums[:, None]


def _wanted(sheet: _Sheet, found: list[str]) -> list[str]:
    """The classes that a file whose probabilities fall short probably has."""
    named = [*_labels(sheet, "actual", "predicted")]
    return list(GRADES) if {*found, *named} <= set(GRADES) and len(found) > 1 else named


def _spare_columns(sheet: _Sheet, used: list[int]) -> dict[str, int]:
    """Those titled as the others are, as `p_ripe` is like `p_green`, that start with a number."""
    affixes, first = _AFFIX.findall(sheet.header[used[0]].strip()), sheet.body[0][1]
    return {
        _AFFIX.sub("", title.strip()): place
        for place, (title, cell) in enumerate(zip(sheet.header, first, strict=False))
        if place not in used
        and name_key(title) not in ("", "id", "index", "fold", "confidence", "score", "unnamed0")
        and not is_undecoded(title)
        and _AFFIX.findall(title.strip()) == affixes
        and 0 <= _number(cell.strip()) <= 100
    }


def _sum_to_one(columns: Mapping[str, np.ndarray], share: float = 0.51) -> int:
    """What this share of the rows sum to: 1, or 100 for percentages without their sign. 0 if neither."""
    sums = np.nansum(list(columns.values()), axis=0)
    tolerance = _tolerance(len(columns))
    return next((each for each in (1, 100) if np.mean(np.abs(sums / each - 1) <= tolerance) >= share), 0)


def _tolerance(classes: int) -> float:
    return min(classes * ROUNDING, MAX_SUM_ERROR)


def _indices(sheet: _Sheet, column: str, names: Sequence[str]) -> np.ndarray:
    known, cells = {name_key(name): index for index, name in enumerate(names)}, sheet.column(column)
    index_of = {cell: known.get(name_key(cell), -1) for cell in set(cells)}
    indices = np.array([index_of[cell] for cell in cells])
    if indices.min() < 0:
        wanted = f"one of {', '.join(names)}" if len(names) <= 10 else "a class that has a probability column"
        raise sheet.bad_cell(int(indices.argmin()), column, wanted)
    return indices


def _groups(sheet: _Sheet) -> np.ndarray:
    """Without a group column, each photo stands alone."""
    if not (names := sheet.column("group")):
        return np.arange(len(sheet.body))
    if "" in names:
        raise sheet.bad_cell(names.index(""), "group", "filled in on every row, or the column removed")
    index_of: dict[str, int] = {}
    return np.array([index_of.setdefault(" ".join(name.casefold().split()), len(index_of)) for name in names])


def _numbers(sheet: _Sheet, place: int) -> np.ndarray:
    return np.array([_number(cell) for cell in sheet.cells(place)])


def _number(cell: str) -> float:
    try:
        number = float(cell.removesuffix("%").replace(",", "."))
    except ValueError:
        return math.nan
    return number / 100 if cell.endswith("%") else number
