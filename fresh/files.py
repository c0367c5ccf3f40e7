"""Writing a file so that readers see all of it or none of it."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from fresh.errors import FreshError
from fresh.paths import home_dir

DRAFT = ".draft-"  # Then the writer's process id, which says whether a draft was abandoned.


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` if the block succeeds."""
    with writing_in(path.parent), scratch(path) as draft:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """A path that is removed afterwards or, after a kill, by the next program that writes in that folder."""
    _remove_abandoned_drafts(beside.parent)
    draft = beside.with_name(f"{DRAFT}{os.getpid()}-{uuid.uuid4().hex}{beside.suffix}")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Makes the folder, and puts a full or read-only disk into words."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise FreshError(
            f"Nothing can be saved in {folder}: {(error.strerror or str(error)).lower()}. "
            "Make room on that disk or make the folder writable, and try again."
        ) from error


def damaged_file(path: Path) -> FreshError:
    taught = path.is_relative_to(home_dir())
    cure = "Restore it from a backup, or teach the model again" if taught else "Install Fresh again"
    return FreshError(f"A file of this model is missing or damaged: {path}. {cure}.")


@cache  # Once a folder, or a download of thousands of files would list it for each.
def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT}*"):
        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(draft.name.split("-")[1])):
                draft.unlink()
