"""The classes of a user's photos, from the folders that they are in or from a `_classes.csv`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from fresh.errors import FreshError
from fresh.names import name_key
from fresh.photos.containers import Files
from fresh.photos.files import hidden_part, photos_among
from fresh.tables.reading import NOT_UTF8, is_undecoded, rows_from_header

CLASSES_FILE = "_classes.csv"
TRAINING = {"train", "training"}
HELD_OUT = {"test", "testing", "val", "valid", "validation"}
# Subfolders that sort one class's photos, and name no class.
_BATCH = re.compile(r"(batch|day|tag|week|session|set|part|cam|camera|dcim|photos|images|img|)[\W\d_]*", re.I)
_LOST_LETTERS = re.compile(r"\?\?|\ufffd")  # What programs write for letters that a code page lacks.


@dataclass(frozen=True)
class LabelledPhoto:
    name: str
    label: str
    read: Callable[[], bytes]
    held_out: bool = False  # It came from a test folder, so it is scored and never learned.
    box: tuple[float, ...] = ()  # Of the piece that the label is about, where the user said which.


@dataclass
class PhotoSet:
    photos: list[LabelledPhoto] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # A message a file.


def labelled(files: Files, known: Collection[str] = (), top_folders: bool = False) -> PhotoSet:
    """Labels by `_classes.csv`, or else by folder. A class among `known` takes its spelling from there."""
    sheet_files = {name: path for name in files if _is_sheet(path := PurePosixPath(name))}
    sheets = {path.parent: _sheet(path, files[name]) for name, path in sheet_files.items()}
    among = photos_among({name: read for name, read in files.items() if name not in sheet_files})
    photos = [(PurePosixPath(name), read) for name, read in among.photos]
    spelling = {name_key(name): name for name in known}
    classes = _folder_classes({_folders(path) for path, _ in photos}, set(spelling), top_folders)
    found = PhotoSet()
    for path, read in photos:
        listed = path.parent in sheets
        if label := sheets[path.parent].get(path.name.casefold()) if listed else classes[_folders(path)]:
            if is_undecoded(label):
                raise FreshError(f"The name of the folder {label!r} is not UTF-8. Rename it.")
            label = spelling.setdefault(name_key(label), unicodedata.normalize("NFC", label).strip())
            held_out = any(part.casefold() in HELD_OUT for part in path.parent.parts)
            found.photos.append(LabelledPhoto(str(path), label, read, held_out))
        else:
            cause = f"has no single class in {CLASSES_FILE}" if listed else "is in no class's folder"
            found.skipped.append(f"{path} {cause}.")
    found.skipped += among.skipped
    return found


def _is_sheet(path: PurePosixPath) -> bool:
    return path.name.lower() == CLASSES_FILE and not hidden_part(path)


def _folders(path: PurePosixPath) -> tuple[str, ...]:
    return tuple(
        part for part in path.parent.parts if part.strip().casefold() not in {"", *TRAINING, *HELD_OUT}
    )


def _folder_classes(
    folders: set[tuple[str, ...]], known: set[str], top_folders: bool
) -> dict[tuple[str, ...], str]:
    """The innermost folder that names a class. A name found under several parents sorts photos instead."""
    shared = 0  # Folders around everything, as a ZIP has.
    while len({folder[shared : shared + 1] for folder in folders} - {()}) == 1:
        if max(map(len, folders)) == shared + 1:
            break
        shared += 1
    parents = defaultdict(set)
    for folder in folders:
        for depth, name in enumerate(folder):
            parents[name_key(name)].add(name_key("/".join(folder[:depth])))
    # The folders that are classes, whatever lies below them.
    innermost = folders | {
        folder[:depth]
        for folder in folders
        for depth, name in enumerate(folder)
        if len(parents[name_key(name)]) > 1 or _BATCH.fullmatch(name)
    }

    # The shared folders are only a wrapping, whatever their names, unless mere batches lie in them.
    inner = {name for folder in folders for name in folder[shared:]}
    wrapping = 0 if all(_BATCH.fullmatch(name) and not name.isdigit() for name in inner) else shared

    def class_of(folder: tuple[str, ...]) -> str:
        if named := [name for name in folder[wrapping:] if name_key(name) in known and not top_folders]:
            return named[-1]
        depths = range(shared + 1, len(folder) + 1)
        return next((folder[depth - 1] for depth in depths if top_folders or folder[:depth] in innermost), "")

    return {folder: class_of(folder) for folder in folders}


def _sheet(path: PurePosixPath, read: Callable[[], bytes]) -> dict[str, str]:
    """File name to class, from a column `filename` and a column of 0 and 1 for each class."""
    data = read()
    try:
        rows = rows_from_header(data, lambda cells: len(cells) > 1 and "filename" in map(name_key, cells))
    except FreshError as error:
        raise FreshError(f"{path}: {error}") from None
    if not rows:
        raise FreshError(f"{path} needs a column `filename`, and a column of 0 and 1 for each class.")
    header = [cell.strip() for cell in rows[0][1]]
    name_column = list(map(name_key, header)).index("filename")
    marks: dict[str, set[str]] = defaultdict(set)
    for number, cells in rows[1:]:
        name = "".join(cells[name_column : name_column + 1]).strip().casefold()
        ones = (re.fullmatch(r"1([.,]0*)?(e[+-]?0+)?|true", cell.strip(), re.I) for cell in cells)
        marks[name] |= {title for title, one in zip(header, ones, strict=False) if one and title}
        if is_undecoded(name):
            raise FreshError(f"{path}: The file name in row {number} {NOT_UTF8}")
    for title in set().union(*marks.values()):
        if is_undecoded(title):
            raise FreshError(f"{path}: The name of a class {NOT_UTF8}")
        if _LOST_LETTERS.search(title):
            raise FreshError(
                f"{path}: The class {title!r} has lost letters. Retype it, and save as CSV UTF-8."
            )
    return {name: titles.pop() for name, titles in marks.items() if len(titles) == 1}
