"""The examples that pages offer: test photos when they can be had, and otherwise our own drawings."""

from dataclasses import dataclass

import numpy as np

from fresh.data.download import DownloadError
from fresh.data.gallery import evaluation_photo, public_photo
from fresh.data.sets import HOMES, entries
from fresh.paths import assets_dir
from fresh.photos.intake import read_photo
from fresh.photos.pixels import to_jpeg

# By their set and the start of their names. No model learned from them.
_PUBLIC = {
    "Fresh": ("meat", "test/FRESH-91-"),
    "Half-fresh": ("meat", "test/HALF-FRESH-8-"),
    "Spoiled": ("meat", "test/SPOILED-1"),
    "Apples": ("produce", "test/Fruit/Apple/Royal-Gala/"),
    "Oranges": ("produce", "test/Fruit/Orange/"),
}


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
    stem = "oranges" if title == "Not meat" else title.lower().replace(" ", "-")
    path = assets_dir() / "samples" / f"{stem}.jpg"
    return Example(f"{title} (synthetic picture, not a real photo)", path.read_bytes())


def _public(title: str) -> Example | None:
    if title in _PUBLIC:
        return Example(
            f"{title} (photo from the {HOMES[_PUBLIC[title][0]].title})", public_photo(_file(title))
        )
    if title == "Two pieces":
        halves = [
            read_photo(evaluation_photo("shifted", _file(each))).pixels for each in ("Fresh", "Spoiled")
        ]
        return Example(
            f"{title} (two photos from the data set, on drawn grounds)", to_jpeg(np.hstack(halves))
        )
    return None


def _file(title: str) -> str:
    photo_set, start = _PUBLIC[title]
    return next(file for file in entries(photo_set) if file.startswith(start))
