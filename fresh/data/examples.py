"""The examples that pages offer: test photos when they can be had, and otherwise our own drawings."""

from dataclasses import dataclass

import numpy as np

from fresh.data.download import DownloadError
from fresh.data.gallery import evaluation_photo, public_photo
from fresh.data.sets import entries
from fresh.paths import assets_dir
from fresh.photos.intake import read_photo
from fresh.photos.pixels import to_jpeg

# By the start of their names in the meat set. No model learned from them.
_FRESH, _HALF_FRESH, _SPOILED = "test/FRESH-91-", "test/HALF-FRESH-8-", "test/SPOILED-1"
TITLES = ("Fresh", "Half-fresh", "Spoiled", "Two pieces", "Not meat")


@dataclass(frozen=True)
class Example:
    name: str
    data: bytes


def example(title: str) -> Example:
    try:
        return _public(title) or synthetic(title)
    except DownloadError:
        return synthetic(title)


def synthetic(title: str) -> Example:
    path = assets_dir() / "samples" / f"{title.lower().replace(' ', '-')}.jpg"
    return Example(f"{title} (synthetic picture, not a real photo)", path.read_bytes())


def _public(title: str) -> Example | None:
    if start := {"Fresh": _FRESH, "Half-fresh": _HALF_FRESH, "Spoiled": _SPOILED}.get(title):
        return Example(f"{title} (photo from the Meat Freshness Image Dataset)", public_photo(_file(start)))
    if title == "Two pieces":
        halves = [
            read_photo(evaluation_photo("shifted", _file(start))).pixels for start in (_FRESH, _SPOILED)
        ]
        return Example(
            f"{title} (two photos from the data set, on drawn grounds)", to_jpeg(np.hstack(halves))
        )
    return None


def _file(start: str) -> str:
    return next(file for file in entries("meat") if file.startswith(start))
