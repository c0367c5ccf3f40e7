"""Turns a user's photos into the rows that teaching learns from, and says what is wrong with them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from fresh.checking import check_with
from fresh.data.folders import LabelledPhoto
from fresh.grades import FRESH, GRADES
from fresh.models.base import Model, Piece, Traits
from fresh.photos.intake import Photo, PhotoError, read_photo
from fresh.photos.pixels import has_colour
from fresh.runtime.weights import Tensors
from fresh.workers import two_at_a_time

FEW_PHOTOS = 10
NAMED = 5  # Classes or files in one warning.


@dataclass(frozen=True, eq=False)
class Example:
    photo: LabelledPhoto
    checksum: str
    traits: Traits
    log_odds: np.ndarray  # The base model's.
    familiar: bool  # To the base model.


def read_examples(
    base: Model, photos: Sequence[LabelledPhoto], progress: Callable[[float], object]
) -> tuple[list[Example], list[str]]:
    """A row a photo, and a message for each file that cannot be read or learned from."""

    def read(source: LabelledPhoto) -> Example | str:
        try:
            photo = read_photo(source.read(), source.name)
        except PhotoError as error:
            return str(error)
        if not has_colour(photo.pixels):
            return f"{source.name} has no colour, and colour is what Fresh goes by."
        if (piece := _meant(_pieces(base, photo, source), source)) is None:
            return f"{source.name} shows pieces that look different, and one class. Photograph them apart."
        assert piece.traits
        return Example(
            source, _identity(photo.checksum, source.box), piece.traits, piece.log_odds, piece.status == "ok"
        )

    results = []
    for result in two_at_a_time(read, photos):
        results.append(result)
        progress(len(results) / len(photos))
    examples = [result for result in results if isinstance(result, Example)]
    return examples, [result for result in results if isinstance(result, str)]


def _pieces(base: Model, photo: Photo, source: LabelledPhoto) -> list[Piece]:
    """A box came from a check, so the photo is taken apart as it was then."""
    if source.box:
        return [verdict.piece for verdict in check_with(photo, base).verdicts]
    return base.predict(photo).pieces


def _meant(pieces: list[Piece], source: LabelledPhoto) -> Piece | None:
    """The piece that the label is about, or None where it could be about either of two that differ."""
    if source.box:
        return min(pieces, key=lambda piece: np.abs(np.subtract(piece.box, source.box)).sum())
    largest = max(pieces, key=lambda piece: piece.outline.sum())
    # A photo is as good as its worst piece, so in a fresh one every piece is fresh.
    if source.label == GRADES[FRESH] or len(pieces) == 1:
        return largest
    return largest if len({piece.log_odds.argmax() for piece in pieces}) == 1 else None


def _identity(checksum: str, box: tuple[float, ...]) -> str:
    """Two pieces of one photo are not copies, and may have different classes."""
    return hashlib.sha256(f"{checksum}{box}".encode()).hexdigest() if box else checksum


def without_copies(examples: Sequence[Example]) -> tuple[list[Example], list[str]]:
    """One of each file, a test photo by preference, and none of a file that was given two classes."""
    copies = defaultdict(list)
    for example in sorted(examples, key=lambda example: not example.photo.held_out):
        copies[example.checksum].append(example)
    clear = [same for same in copies.values() if len({each.photo.label for each in same}) == 1]
    disputed = [
        same[0].photo.name for same in copies.values() if len({each.photo.label for each in same}) > 1
    ]
    repeated = [each.photo.name for same in clear for each in same[1:]]
    return [same[0] for same in clear], [
        *listing("Left out, because the same file is in more than one class", disputed),
        *listing("Counted once, because they are duplicates", repeated),
    ]


def as_rows(examples: Sequence[Example], classes: Sequence[str]) -> Tensors:
    return {
        "features": np.stack([each.traits.features for each in examples]),
        "embeddings": np.stack([each.traits.embedding for each in examples]),
        "looks": np.stack([each.traits.looks for each in examples]),
        "log_odds": np.stack([each.log_odds for each in examples]),
        "familiar": np.array([each.familiar for each in examples]),
        "labels": np.array([classes.index(each.photo.label) for each in examples]),
        "files": np.array([list(bytes.fromhex(each.checksum)) for each in examples]),
    }


def weaknesses(classes: Sequence[str], labels: np.ndarray, groups: np.ndarray) -> list[str]:
    taught = {classes[label]: groups[labels == label] for label in np.unique(labels)}
    few = [f"{name} ({len(own)})" for name, own in taught.items() if len(own) < FEW_PHOTOS]
    alike = [name for name, own in taught.items() if len(set(own)) == 1]
    pairs = np.unique(np.column_stack([groups, labels]), axis=0)
    mixed = pairs[np.bincount(pairs[:, 0])[pairs[:, 0]] > 1, 1]
    return [
        *listing(f"Fewer than {FEW_PHOTOS} photos", few),
        *listing("Too alike to validate, so add photos of other pieces", alike),
        *listing(
            "Look-alike photos have conflicting classes", [classes[label] for label in np.unique(mixed)]
        ),
    ]


def listing(title: str, names: Sequence[str]) -> list[str]:
    """One warning, or none when there are no names."""
    more = f" and {len(names) - NAMED:,} more" if len(names) > NAMED else ""
    return [f"{title}: {', '.join(names[:NAMED])}{more}."] if names else []
