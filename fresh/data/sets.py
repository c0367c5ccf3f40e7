"""The public photo sets: where they live, and the files in them."""

import csv
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from fresh.errors import FreshError
from fresh.paths import assets_dir, data_dir


@dataclass(frozen=True)
class Home:
    """A set, and its folder at a pinned commit on GitHub."""

    title: str
    credit: str
    repository: str
    commit: str
    folder: str
    split_names: dict[str, str] = field(default_factory=dict)  # Ours to theirs, where they differ.


# The sets that pages show, and that `fresh prefetch` gets.
HOMES = {
    "meat": Home(
        "Meat Freshness Image Dataset",
        "Vinayak Shanawad, on Kaggle",
        "TheLohia/Phteven",
        "b31e61f43f8c608f119d379daa5b76768b50c5b3",
        "data/raw",
        {"test": "valid"},
    ),
    "produce": Home(
        "Grocery Store Dataset",
        "Klasson, Zhang and Kjellström, WACV 2019",
        "marcusklasson/GroceryStoreDataset",
        "fc80ba90f803d79d0383df52c5a4ac5de99ff6fc",
        "dataset",
    ),
}
# All that `fresh data get` offers. In the others, each file names its origin.
PHOTO_SETS = (*HOMES, "negatives", "spoilage")


@dataclass(frozen=True)
class Entry:
    photo_set: str
    file: str
    checksum: str  # SHA-256 of the file as published. Empty where it is not known.
    label: str  # Empty for a file that is not a photo.
    group: int  # Look-alike group and its fold, or -1.
    fold: int
    origin: str = ""  # As owner/repository/commit/path, for a file that is not in its set's home.
    shrunk_checksum: str = ""  # Of the smaller copy that a shipped model learned from, which serves as well.

    @property
    def split(self) -> str:
        return self.file.partition("/")[0]

    @property
    def published_at(self) -> str:
        """As owner/repository/commit/path."""
        if self.origin:
            return self.origin
        home = HOMES[self.photo_set]
        file = home.split_names.get(self.split, self.split) + self.file.removeprefix(self.split)
        return f"{home.repository}/{home.commit}/{home.folder}/{file}"

    @property
    def path(self) -> Path:
        return data_dir() / self.photo_set / self.file


@cache
def entries(photo_set: str) -> dict[str, Entry]:
    with (assets_dir() / "data" / f"{photo_set}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return {
        row["file"]: Entry(
            photo_set,
            row["file"],
            row["sha256"],
            row["label"],
            int(row.get("group") or -1),
            int(row.get("fold") or -1),
            row.get("origin", ""),
            row.get("shrunk_sha256", ""),
        )
        for row in rows
    }


def photos_of(photo_set: str, split: str | None = None) -> list[Entry]:
    return [entry for entry in entries(photo_set).values() if entry.label and split in (None, entry.split)]


def is_local(photo_set: str, split: str | None = None) -> bool:
    return all(entry.path.exists() for entry in photos_of(photo_set, split))


def local_photos(photo_set: str, split: str | None = None) -> list[Entry]:
    """The photos of a set or of one split, which must have been downloaded."""
    if not is_local(photo_set, split):
        raise FreshError(
            f"The {photo_set} photos are not all in {data_dir()}. Run `fresh data get {photo_set}`."
        )
    return photos_of(photo_set, split)


def kind_of(file: str) -> str:
    """Apple, for a produce photo in train/Fruit/Apple/Granny-Smith."""
    return file.split("/")[2]
