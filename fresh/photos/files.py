"""Finds the photos among the files and folders that a user names."""

from collections.abc import Iterable
from pathlib import Path

from fresh.photos.intake import SUFFIXES


def photo_files(paths: Iterable[Path]) -> list[Path]:
    """Named files as they are, and the photos in folders at any depth, without hidden files."""
    found = []
    for path in paths:
        if path.is_dir():
            found += sorted(file for file in path.rglob("*") if _is_photo(file, path))
        else:
            found.append(path)
    return found


def _is_photo(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in file.relative_to(folder).parts)
    return file.suffix.lower()[1:] in SUFFIXES and not hidden and not file.is_dir()
