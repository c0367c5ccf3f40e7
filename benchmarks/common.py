"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from fresh.data.sets import Entry, kind_of, local_photos, photos_of
from fresh.paths import data_dir
from fresh.photos.files import photo_files

Result = TypeVar("Result")


def test_photos(count: int, photo_set: str = "meat") -> list[Entry]:
    """A seeded draw from the photos that nothing was trained or tuned on."""
    photos = local_photos(photo_set, "test")
    return [photos[row] for row in np.random.default_rng(0).permutation(len(photos))[:count]]


def tray_photos() -> list[Path]:
    """Real photos from a scale that no model has seen, as fruit/bag/… and fruit/noBag/…, shuffled."""
    files = photo_files([data_dir() / "bags"])
    return [files[row] for row in np.random.default_rng(0).permutation(len(files))]


@cache
def fruit_of(product: str) -> str:
    """The kind as the tray photos name it. Their oranges are small, so Satsumas count."""
    kinds = {entry.label: kind_of(entry.file) for entry in photos_of("produce")}
    return kinds[product].lower().replace("satsumas", "orange")


def share(hits: Iterable[object]) -> str:
    found = [bool(hit) for hit in hits]
    return f"{np.mean(found):.1%} ({sum(found):,} of {len(found):,})"


def timed(work: Callable[..., Result], *arguments: object) -> tuple[float, Result]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """In Markdown, for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
