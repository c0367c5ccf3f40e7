"""The examples that pages offer: public photos when they can be had, and otherwise our own drawings."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

import numpy as np

from fresh.data.composed import citrus_cutout, crate, pack
from fresh.data.download import DownloadError
from fresh.data.gallery import evaluation_photo, public_photo
from fresh.data.sets import HOMES, Entry, entries
from fresh.paths import assets_dir
from fresh.photos.intake import read_photo
from fresh.photos.pixels import to_jpeg

BAD_LEMON, CRATE, OUT_OF_DATE = "Bad lemon", "Crate", "Out of date"
DAYS_OVER = 2  # So that the date has passed in every time zone.

# By their set and the start of their names. No model learned from them.
_PUBLIC = {
    "Fresh": ("meat", "test/FRESH-91-"),
    "Half-fresh": ("meat", "test/HALF-FRESH-8-"),
    "Spoiled": ("meat", "test/SPOILED-1"),
    "Apples": ("produce", "test/Fruit/Apple/Royal-Gala/"),
    "Oranges": ("produce", "test/Fruit/Orange/"),
}
_TEST_PHOTO = "No model learned from it, though some training photos look much like it."
# Of the public photos of decayed fruit, only these come with a licence and sound ones to match.
_LONE_LEMON = "lemons/half-fresh/lemon-30dc95.jpg"
_CRATE = [
    f"lemons/{'half-fresh' if each == '8b3ab7' else 'fresh'}/lemon-{each}.jpg"
    for row in ("06fcb1 1b7b99 244d40 a0715d", "82fe17 9900c1 8b3ab7 b009fa", "280f72 b27c40 07647c b7fd04")
    for each in row.split()
]
_LEMONS = "the Lemon Quality Dataset (yusufemir, on Kaggle; MIT licence)"
_DRAWN_INSTEAD = {"Not meat": "oranges", BAD_LEMON: "mouldy-orange", OUT_OF_DATE: "fresh"}


@dataclass(frozen=True)
class Example:
    name: str
    data: bytes
    credit: str = ""  # Whose it is, how it was made and whether a model learned from it.
    is_drawn: bool = False


def example(title: str) -> Example:
    try:
        return _public(title) or synthetic(title)
    except DownloadError:
        return synthetic(title)


def synthetic(title: str) -> Example:
    stem = _DRAWN_INSTEAD.get(title, title.lower().replace(" ", "-"))
    data = (assets_dir() / "samples" / f"{stem}.jpg").read_bytes()
    if title == OUT_OF_DATE:
        data = _expired_pack(data, date.today())
    name = f"{'Mouldy orange' if title == BAD_LEMON else title} (synthetic picture, not a real photo)"
    return Example(name, data, "This is a drawing, because the real photo could not be downloaded.", True)


def lemon_entries() -> list[Entry]:
    """They belong to no set that `fresh prefetch` gets whole."""
    return [entries("spoilage")[file] for file in (_LONE_LEMON, *_CRATE)]


def _public(title: str) -> Example | None:
    if title in _PUBLIC:
        name = f"{title} (photo from the {HOMES[_PUBLIC[title][0]].title})"
        return Example(name, public_photo(_file(title)), f"Photo from {_source(title)}. {_TEST_PHOTO}")
    if title == "Two pieces":
        halves = [
            read_photo(evaluation_photo("shifted", _file(each))).pixels for each in ("Fresh", "Spoiled")
        ]
        return Example(
            f"{title} (two photos from the data set, on drawn grounds)", to_jpeg(np.hstack(halves))
        )
    if title == BAD_LEMON:
        credit = f"Photo from {_LEMONS}. It was among the model's training photos."
        return Example(f"{title} (photo from the Lemon Quality Dataset)", public_photo(_LONE_LEMON), credit)
    if title == CRATE:
        return Example(
            f"{title} (composed from photos of the Lemon Quality Dataset)",
            _crate_of(*map(public_photo, _CRATE)),
            f"Composed from twelve photos of {_LEMONS}, in a drawn crate. "
            "They were among the model's training photos.",
        )
    if title == OUT_OF_DATE:
        return Example(
            f"{title} (a photo from the data set, with a drawn tray and label)",
            _expired_pack(public_photo(_file("Fresh")), date.today()),
            f"Composed: the tray and label are drawn, around a photo from {_source('Fresh')}. {_TEST_PHOTO}",
        )
    return None


def _file(title: str) -> str:
    photo_set, start = _PUBLIC[title]
    return next(file for file in entries(photo_set) if file.startswith(start))


def _source(title: str) -> str:
    home = HOMES[_PUBLIC[title][0]]
    return f"the {home.title} ({home.credit})"


@lru_cache(maxsize=1)
def _crate_of(*lemons: bytes) -> bytes:
    return to_jpeg(crate([citrus_cutout(read_photo(each).pixels) for each in lemons]))


@lru_cache(maxsize=2)
def _expired_pack(meat: bytes, today: date) -> bytes:
    return to_jpeg(pack(read_photo(meat).pixels, today - timedelta(days=DAYS_OVER)))
