"""Tells the photos from the other files that a user brings, and says why each of those is skipped."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from fresh.errors import FreshError
from fresh.photos.containers import Files, Reader, files_at, first_bytes, is_hidden, is_zip_name, unreadable
from fresh.photos.formats import RAW_SUFFIXES, SIGNATURE_BYTES, SUFFIXES, starts_as_photo
from fresh.photos.intake import PhotoError, read_file


@dataclass
class Found:
    photos: list[tuple[str, Reader]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # A sentence each, which names the file and the reason.


def find_photos(paths: Iterable[Path]) -> Found:
    """Named files as they are, and the photos in named folders and ZIPs at any depth."""
    found = Found()
    for path in paths:
        if not (path.is_dir() or (is_zip_name(path.name) and path.is_file())):
            found.photos.append((str(path), partial(read_file, path)))
            continue
        try:
            inside = photos_among(files_at(path), path)
        except FreshError as error:
            inside = Found([(str(path), unreadable(str(error)))])
        found.photos += inside.photos
        found.skipped += inside.skipped
    return found


def photo_files(folders: Iterable[Path]) -> list[Path]:
    """For our own photo sets, where nobody needs to hear what was skipped."""
    return [Path(name) for name, _ in find_photos(folders).photos]


def photos_among(files: Files, within: PurePath | None = None) -> Found:
    """A photo is what is named or starts as one, so a damaged `a.jpg` is an error and is not skipped."""
    found, top = Found(), within or PurePosixPath()
    for name, read in files.items():
        path = PurePosixPath(name)
        if hidden := hidden_part(path):
            found.skipped.append(f"{top / hidden} is hidden.")
        elif reason := _why_no_photo(top / path, read):
            found.skipped.append(reason)
        else:
            found.photos.append((str(top / path), read))
    found.skipped = list(dict.fromkeys(found.skipped))  # A hidden folder is named once.
    return found


def hidden_part(path: PurePosixPath) -> PurePosixPath | None:
    """The outermost hidden folder on the way to a file, or else the file if it is hidden."""
    return next((part for part in (*reversed(path.parents), path) if is_hidden(part.name)), None)


def _why_no_photo(path: PurePath, read: Reader) -> str | None:
    suffix = path.suffix.lower()[1:]
    if suffix in SUFFIXES:
        return None
    if suffix in RAW_SUFFIXES:
        return f"{path} is a camera's raw file. Save it as a JPEG."
    try:
        if starts_as_photo(first_bytes(read, SIGNATURE_BYTES)):
            return None
    except PhotoError as error:
        return str(error)
    if is_zip_name(path.name):
        return f"{path} is a ZIP inside a folder or another ZIP. Unpack it, or give it by itself."
    return f"{path} is not a photo."
