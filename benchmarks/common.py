"""What the benchmarks share."""

import argparse
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fresh.data.sets import Entry, kind_of, local_photos, photos_of
from fresh.paths import data_dir
from fresh.photos.files import photo_files

ON_SALE = ("sell", "discount")


class Target(NamedTuple):
    """A share that should reach `least`, or stay within `most`."""

    measure: str
    values: Sequence[float]  # One a photo: a hit or a miss, or a share.
    least: float = 0
    most: float = 1

    def row(self) -> list[str]:
        mean = float(np.mean(self.values))
        wanted = f"≥ {self.least:.0%}" if self.least else f"≤ {self.most:.0%}" if self.most else "None"
        if (self.least, self.most) == (0, 1):
            return [self.measure, "–", share(self.values), "–"]
        counted = np.asarray(self.values).dtype == bool
        figure = share(self.values) if counted else f"{mean:.1%} (the mean of {len(self.values):,})"
        return [self.measure, wanted, figure, "Met" if self.least <= mean <= self.most else "**Missed**"]


def photo_limit(description: str | None) -> int | None:
    """From the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("photos", type=int, nargs="?", help="the most to draw from each set (default: all)")
    return parser.parse_args().photos


def drawn[Item](items: Sequence[Item], most: int | None) -> list[Item]:
    """A seeded draw, or all of them shuffled."""
    return [items[row] for row in np.random.default_rng(0).permutation(len(items))[:most].tolist()]


def test_photos(count: int | None, photo_set: str = "meat") -> list[Entry]:
    """A seeded draw from the photos that nothing was trained or tuned on."""
    return drawn(local_photos(photo_set, "test"), count)


def tray_photos() -> list[Path]:
    """Real photos from a scale that no model has seen, as fruit/bag/… and fruit/noBag/…, shuffled."""
    return drawn(photo_files([data_dir() / "bags"]), None)


def tray_sets(most: int | None) -> dict[str, list[Path]]:
    folders = {"Tray, loose": "noBag", "Tray, in a bag": "bag"}
    files = tray_photos()
    return {
        title: [each for each in files if each.parent.name == name][:most] for title, name in folders.items()
    }


@cache
def fruit_of(product: str) -> str:
    """The kind as the tray photos name it. Their oranges are small, so Satsumas count."""
    kinds = {entry.label: kind_of(entry.file) for entry in photos_of("produce")}
    return kinds[product].lower().replace("satsumas", "orange")


def share(hits: Iterable[object]) -> str:
    found = [bool(hit) for hit in hits]
    return f"{np.mean(found):.1%} ({sum(found):,} of {len(found):,})"


def timed[Result](work: Callable[..., Result], *arguments: object) -> tuple[float, Result]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """In Markdown, for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def print_targets(targets: Iterable[Target]) -> None:
    print_table(["Measure", "Target", "Measured", "Result"], [target.row() for target in targets])
