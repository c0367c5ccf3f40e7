"""What the benchmarks share."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from fresh.data.sets import Entry, local_photos

Result = TypeVar("Result")


def test_photos(count: int) -> list[Entry]:
    """A seeded draw from the photos that nothing was trained or tuned on."""
    photos = local_photos("meat", "test")
    return [photos[row] for row in np.random.default_rng(0).permutation(len(photos))[:count]]


def timed(work: Callable[..., Result], *arguments: object) -> tuple[float, Result]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """In Markdown, for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
