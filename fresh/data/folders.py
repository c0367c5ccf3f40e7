"""A user's labelled photos, from a folder, a ZIP or uploads. Nothing is ever unpacked to disk."""

import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from fresh.errors import FreshError
from fresh.names import name_key
from fresh.photos.files import is_hidden, is_photo_name
from fresh.photos.intake import MAX_BYTES, PhotoError, read_file
from fresh.tables.reading import rows_from_header

MAX_FILES = 100_000
MAX_UNPACKED_BYTES = 50 * 2**30
CLASSES_FILE = "_classes.csv"
TRAINING = {"train", "training"}
HELD_OUT = {"test", "testing", "val", "valid", "validation"}
# Subfolders that sort one class's photos, and name no class.
_BATCH = re.compile(r"(batch|day|tag|week|session|set|part|cam|camera|dcim|photos|images|img|)[\W\d_]*", re.I)

Files = Mapping[str, Callable[[], bytes]]  # By path, with forward slashes.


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


def files_at(path: Path) -> Files:
    if path.is_file():
        return files_in_zip(path, str(path))
    if not path.is_dir():
        raise FreshError(f"There is no folder or ZIP at {path}.")
    found = (file for file in sorted(path.rglob("*")) if not file.is_dir())
    return {file.relative_to(path).as_posix(): partial(read_file, file) for file in found}


def files_in_zip(source: Path | IO[bytes], name: str) -> Files:
    try:
        try:  # macOS writes UTF-8 names without saying so, and Windows writes its old code page.
            archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError) as error:
        raise FreshError(f"{name} is not a readable ZIP file. Pack the folder again.") from error
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise FreshError(
            f"{name} holds over {MAX_FILES:,} files or {MAX_UNPACKED_BYTES >> 30} GB. Use fewer."
        )

    def read(entry: zipfile.ZipInfo) -> bytes:
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others unpack unbounded.
            raise PhotoError(f"{entry.filename} is packed in an unusual way. Pack it as an ordinary ZIP.")
        try:
            with archive.open(entry) as file:
                return file.read(MAX_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
            raise PhotoError(f"{entry.filename} cannot be unpacked: it is damaged or locked.") from error

    return {entry.filename.replace("\\", "/"): partial(read, entry) for entry in entries}


def labelled(files: Files, known: Collection[str] = (), top_folders: bool = False) -> PhotoSet:
    """Labels by `_classes.csv`, or else by folder. A class among `known` takes its spelling from there."""
    paths = {PurePosixPath(name): read for name, read in files.items() if not is_hidden(PurePosixPath(name))}
    sheets = {
        path.parent: _sheet(path, read) for path, read in paths.items() if path.name.lower() == CLASSES_FILE
    }
    photos = [path for path in paths if is_photo_name(path)]
    spelling = {name_key(name): name for name in known}
    classes = _folder_classes({_folders(path) for path in photos}, set(spelling), top_folders)
    found = PhotoSet()
    for path in photos:
        listed = path.parent in sheets
        if label := sheets[path.parent].get(path.name.casefold()) if listed else classes[_folders(path)]:
            label = spelling.setdefault(name_key(label), unicodedata.normalize("NFC", label).strip())
            held_out = any(part.casefold() in HELD_OUT for part in path.parent.parts)
            found.photos.append(LabelledPhoto(str(path), label, paths[path], held_out))
        else:
            cause = f"has no single class in {CLASSES_FILE}" if listed else "is in no class's folder"
            found.skipped.append(f"{path} {cause}.")
    return found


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

    def class_of(folder: tuple[str, ...]) -> str:
        if named := [name for name in folder if name_key(name) in known and not top_folders]:
            return named[-1]
        depths = range(shared + 1, len(folder) + 1)
        return next((folder[depth - 1] for depth in depths if top_folders or folder[:depth] in innermost), "")

    return {folder: class_of(folder) for folder in folders}


def _sheet(path: PurePosixPath, read: Callable[[], bytes]) -> dict[str, str]:
    """File name to class, from a column `filename` and a column of 0 and 1 for each class."""
    rows = rows_from_header(read(), lambda cells: len(cells) > 1 and "filename" in map(name_key, cells))
    if not rows:
        raise FreshError(f"{path} needs a column `filename`, and a column of 0 and 1 for each class.")
    header = [cell.strip() for cell in rows[0][1]]
    name_column = list(map(name_key, header)).index("filename")
    marks: dict[str, set[str]] = defaultdict(set)
    for _, cells in rows[1:]:
        name = "".join(cells[name_column : name_column + 1]).strip().casefold()
        ones = (re.fullmatch(r"1([.,]0*)?|true", cell.strip(), re.I) for cell in cells)
        marks[name] |= {title for title, one in zip(header, ones, strict=False) if one}
    return {name: titles.pop() for name, titles in marks.items() if len(titles) == 1}
