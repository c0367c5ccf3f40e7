"""The scale's model on a real tray and on other subjects: `python -m benchmarks.produce`.

Prints a table and writes it into the model's card. It needs the sets that are for measuring only.
"""

from collections.abc import Iterator

import numpy as np

from benchmarks.common import fruit_of, print_table, tray_photos
from fresh.cards import save_figures
from fresh.catalogue.cards import card
from fresh.catalogue.loading import load_model
from fresh.checking import MOST_TILES, check_files
from fresh.data.sets import local_photos
from fresh.paths import data_dir
from fresh.photos.files import photo_files
from fresh.predictions import SHOP_SET, load_predictions

MODEL = "produce"
Row = tuple[str, str]


def trays() -> Iterator[Row]:
    """The right kind. A refusal is a miss."""
    for title, folder in (("Tray, loose", "noBag"), ("Tray, in a bag", "bag")):
        files = [file for file in tray_photos() if file.parent.name == folder]
        places, refused = [], 0
        for file, record in zip(files, check_files(files, MODEL), strict=True):
            chances = record["probabilities"] or {}
            kinds = [fruit_of(name) for name in sorted(chances, key=lambda name: -chances[name])]
            places.append(kinds.index(file.parent.parent.name) if kinds else np.inf)
            refused += not kinds
        first, three, tiles = (np.mean(np.less(places, count)) for count in (1, 3, MOST_TILES))
        yield (
            title,
            f"top-1 {first:.1%}, top-3 {three:.1%}, top-{MOST_TILES} {tiles:.1%}; "
            f"{refused} of {len(files)} refused",
        )


def shortlists() -> Iterator[Row]:
    stored = load_predictions(card(MODEL), SHOP_SET)
    chances, actual = stored.probabilities[stored.statuses == "ok"], stored.actual[stored.statuses == "ok"]
    places = np.argsort(np.argsort(-chances))
    shown = (places == 0) | (
        (places < MOST_TILES) & (chances >= load_model(MODEL).weights["shop.least_shown"])
    )
    right = shown[np.arange(len(actual)), actual].mean()
    yield (
        "Familiar shop photos",
        f"the right tile shows on {right:.1%} of {len(actual):,}; {shown.sum(1).mean():.1f} tiles on average",
    )


def other_subjects() -> Iterator[Row]:
    meat = [entry.path for entry in local_photos("meat", "test")]
    for title, files in (("Everyday things", photo_files([data_dir() / "outside/everyday"])), ("Meat", meat)):
        refused = sum(record["status"] == "refused" for record in check_files(files, MODEL))
        yield title, f"{refused} of {len(files)} refused ({refused / len(files):.1%})"


if __name__ == "__main__":
    rows = [*trays(), *shortlists(), *other_subjects()]
    print_table(["Photos", "Result"], rows)
    save_figures(MODEL, {"robustness": dict(rows)})
