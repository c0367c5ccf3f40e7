"""What customers' taps teach the scale: `python -m benchmarks.taps [OTHER_PHOTOS]`.

Each draw confirms 200 tray photos, a tenth of them as another fruit, and scores the first tile on other
photos of bagged fruit. The cheats either pick at random, or all pick the same cheap product.
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import fruit_of, print_table, share, test_photos, tray_photos
from fresh.answers import store_answer
from fresh.checking import check_each, file_sources
from fresh.store.settings import save_settings
from fresh.store.taps import delete_taps
from fresh.subjects import PRODUCE
from fresh.teaching.taps import with_taps
from fresh.verdicts import Check

TAPS, WRONG_SHARE, DRAWS = 200, 0.1, 5
PRODUCTS = {"apple": "Golden-Delicious", "banana": "Banana", "orange": "Satsumas"}
CHEATS = {"Another fruit": list(PRODUCTS.values()), "Always the cheapest": ["Banana"]}


def checked(files: Sequence[Path]) -> list[Check]:
    return [
        each for each in check_each(file_sources(files), PRODUCE.default_model) if isinstance(each, Check)
    ]


def product_in(result: Check) -> str:
    return PRODUCTS[Path(result.photo.name).parent.parent.name]


def confirm(tapped: Sequence[Check], cheats: Sequence[str], seed: int) -> None:
    delete_taps()
    rng, labels = np.random.default_rng(seed), list(map(product_in, tapped))
    can_cheat = [row for row, label in enumerate(labels) if set(cheats) - {label}]
    for row in rng.choice(can_cheat, round(WRONG_SHARE * len(labels)), replace=False):
        labels[row] = rng.choice([each for each in cheats if each != labels[row]])
    for result, label in zip(tapped, labels, strict=True):
        store_answer(result, result.worst, label, save=False, keep=False)


def first_tiles(results: Sequence[Check]) -> list[str | None]:
    return [next(iter(with_taps(each).worst.shortlist), None) for each in results]


def main(others: int = 200) -> None:
    files = tray_photos()
    tapped = checked(files[:TAPS])
    bagged = checked([file for file in files[TAPS:] if file.parent.name == "bag"][:others])
    shop = test_photos(others // 5, PRODUCE.photo_set)
    from_shop = checked([entry.path for entry in shop])
    save_settings(kiosk_teaches=True)

    def hits() -> list[list[bool]]:
        pairs = list(zip(first_tiles(bagged), map(product_in, bagged), strict=True))
        return [
            [tile == right for tile, right in pairs],
            [tile is not None and fruit_of(tile) == fruit_of(right) for tile, right in pairs],
            [tile == entry.label for tile, entry in zip(first_tiles(from_shop), shop, strict=True)],
        ]

    rows = [["No taps", *map(share, hits())]]
    for title, cheats in CHEATS.items():
        draws = []
        for seed in range(DRAWS):
            confirm(tapped, cheats, seed)
            draws.append(hits())
        rows.append([title, *(share(min(each, key=sum)) for each in zip(*draws, strict=True))])
    print(f"The first tile is right, in the worst of {DRAWS} draws:\n")
    print_table(["Wrong taps", "Bagged: the product", "Bagged: the kind", "Shop photos"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRESH_HOME"] = home
        main(*map(int, sys.argv[1:]))
