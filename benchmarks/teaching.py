"""Teaching the scale a real tray, and new models of chicken: `python -m benchmarks.teaching`."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common import print_table, timed, tray_photos
from fresh.catalogue.cards import card
from fresh.checking import check_each, check_files, file_sources
from fresh.data.folders import LabelledPhoto, PhotoSet, labelled
from fresh.data.lookalikes import TWIN_LIKENESS
from fresh.grades import GRADES
from fresh.paths import data_dir
from fresh.photos.containers import files_at
from fresh.photos.files import photo_files
from fresh.predictions import SHOP_SET, load_predictions
from fresh.runtime.weights import load_weights
from fresh.teaching.teach import teach
from fresh.verdicts import Check

PRODUCTS = {"apple": "Golden-Delicious", "banana": "Banana", "orange": "Satsumas"}
TAUGHT_A_FRUIT = 10
SHOP_EVERY = 4
Row = tuple[str, str]


def scale() -> Iterator[Row]:
    def product(file: Path) -> str:
        return PRODUCTS[file.parent.parent.name]

    files = tray_photos()
    taught = [
        file
        for name in PRODUCTS.values()
        for file in [each for each in files if product(each) == name][:TAUGHT_A_FRUIT]
    ]
    photos = PhotoSet([LabelledPhoto(file.name, product(file), file.read_bytes) for file in taught])
    seconds, report = timed(teach, photos, "scale", "produce")
    yield f"Teaching `produce` {len(taught)} tray photos", f"{seconds:.0f} s"

    known = load_weights(report.card.weights_path, "examples")["embeddings"]
    bagged, hits = [file for file in files if file.parent.name == "bag"], []
    for file, result in zip(bagged, check_each(file_sources(bagged), "scale"), strict=True):
        assert isinstance(result, Check)
        if np.max(known @ result.prediction.scene_embedding) <= TWIN_LIKENESS:
            ranked = np.array(result.card.classes)[np.argsort(-result.worst.piece.log_odds)[:3]]
            hits.append((ranked == product(file)) & (result.worst.piece.status != "refused"))
    first, three = np.mean(hits, axis=0)[0], np.any(hits, axis=1).mean()
    yield (
        f"The {len(hits)} bagged photos that are no near-twins of them",
        f"top-1 {first:.1%}, top-3 {three:.1%}",
    )

    stored, rows = load_predictions(card("produce"), SHOP_SET), slice(None, None, SHOP_EVERY)
    actual = np.array(stored.classes)[stored.actual[rows]]
    records = check_files([data_dir() / "produce" / file for file in stored.files[rows]], "scale")
    before = np.mean(
        (stored.probabilities.argmax(axis=1) == stored.actual)[rows] & (stored.statuses[rows] != "refused")
    )
    after = np.mean([record["label"] for record in records] == actual)
    yield f"{len(actual)} shop test photos", f"{before:.1%} before, {after:.1%} after"


def chicken() -> Iterator[Row]:
    folder = data_dir() / "chicken"
    found = labelled(files_at(folder), GRADES)
    yield "A new model of chicken, on its validation folder", f"{teach(found, 'chicken').after:.1%}"
    fresh = [photo for photo in found.photos if photo.label == "fresh" and not photo.held_out][::10]
    spoiled = [photo for photo in found.photos if photo.label == "spoiled" and not photo.held_out][::10]
    for title, photos in (("fresh", fresh), ("fresh and as many spoiled", fresh + spoiled)):
        teach(PhotoSet(photos), "poultry", "meat", overwrite=True)
        sold = []
        for grade in ("fresh", "spoiled"):
            actions = [
                each["action"]
                for each in check_files(photo_files([folder / "validation" / grade]), "poultry")
            ]
            sold.append(f"{sum(each in ('sell', 'discount') for each in actions)} of {len(actions)} {grade}")
        yield f"`meat` taught {len(fresh)} {title} chicken photos: on sale", ", ".join(sold)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRESH_HOME"] = home
        for part in (scale, chicken):
            print_table(["Case", "Result"], list(part()))
