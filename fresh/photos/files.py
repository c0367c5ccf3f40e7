"""Finds the photos among the files and folders that a user names."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from fresh.photos.intake import SUFFIXES


def photo_files(paths: Iterable[Path]) -> list[Path]:
    """Named files as they are, and the photos in folders at any depth, without hidden files."""
    found = []
    for path in paths:
        if path.is_dir():
            photos = (file for file in path.rglob("*") if is_photo_name(file) and not file.is_dir())
            found += sorted(file for file in photos if not is_hidden(file.relative_to(path)))
        else:
            found.append(path)
    return found


def is_photo_name(path: PurePath) -> bool:
    return path.suffix.lower()[1:] in SUFFIXES


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
