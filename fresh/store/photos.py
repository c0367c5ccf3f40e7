"""Photos that a user asked to keep for the next teaching."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from fresh.cards import Card, shipped_cards
from fresh.data.folders import LabelledPhoto
from fresh.photos.intake import Photo, PhotoError
from fresh.photos.pixels import to_jpeg
from fresh.store.database import query, transaction
from fresh.store.models import taught_cards
from fresh.subjects import DEFAULT_SUBJECTS


@dataclass(frozen=True)
class KeptPhoto:
    number: int
    day: str
    model: str
    label: str
    box: tuple[float, ...]  # Of the piece that the label is about. Empty for the whole photo.

    def read(self) -> bytes:
        for (jpeg,) in query("SELECT jpeg FROM photos WHERE id = ?", self.number):
            return jpeg
        raise PhotoError(f"Kept photo {self.number} was deleted.")


def keep_photo(photo: Photo, model: str, label: str, box: Sequence[float] = ()) -> None:
    """Only the pixels are kept: no EXIF data and no file name. Keeping a piece again changes its class.

    `box` is that of the piece that the label is about, where the photo has several.
    """
    row = [
        date.today().isoformat(),
        model,
        photo.checksum,
        label,
        json.dumps(list(box)),
        to_jpeg(photo.pixels, 95),
    ]
    with transaction() as store:
        store.execute(
            "REPLACE INTO photos (day, model, checksum, label, box, jpeg) VALUES (?, ?, ?, ?, ?, ?)", row
        )


def kept_photos() -> list[KeptPhoto]:
    """The newest first."""
    rows = query("SELECT id, day, model, label, box FROM photos ORDER BY id DESC")
    return [
        KeptPhoto(number, day, model, label, tuple(json.loads(box)))
        for number, day, model, label, box in rows
    ]


def kept_set(card: Card) -> list[LabelledPhoto]:
    """Those kept under this model, or under another of its subject: a fresh banana is no fresh meat."""
    subjects = {each.name: each.subject for each in (*shipped_cards(), *taught_cards())}
    deleted = DEFAULT_SUBJECTS[card.about.task].name
    photos = (
        each
        for each in kept_photos()
        if each.model == card.name
        or (each.label in card.classes and subjects.get(each.model, deleted) == card.subject)
    )
    return [
        LabelledPhoto(f"Kept photo {each.number}", each.label, each.read, box=each.box) for each in photos
    ]


def delete_photos(numbers: Iterable[int]) -> None:
    with transaction() as store:
        store.executemany("DELETE FROM photos WHERE id = ?", [[each] for each in numbers])
