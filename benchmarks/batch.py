"""Batch prediction beside an eager PyTorch loop: `python -m benchmarks.batch [PHOTOS]`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import print_table, test_photos, timed
from fresh.cards import Card, shipped_cards
from fresh.catalogue.loading import load_model
from fresh.checking import check_files, decide
from fresh.paths import assets_dir
from fresh.photos.intake import open_photo
from fresh.runtime.inference import eager
from fresh.subjects import MEAT


def fast_actions(card: Card, files: Sequence[Path]) -> np.ndarray:
    return np.array([record["action"] for record in check_files(files, card.name)])


def eager_actions(card: Card, files: Sequence[Path]) -> np.ndarray:
    """The same model, finder included, a photo at a time."""
    model = load_model(card.name, runtime=eager)
    photos = map(open_photo, files)
    return np.array([decide(photo, card, model.predict(photo)).worst.decision.action for photo in photos])


def main(photos: int = 100) -> None:
    entries = test_photos(photos)
    files, spoiled = (
        [entry.path for entry in entries],
        np.array([entry.label == "spoiled" for entry in entries]),
    )
    rows = []
    for card in (card for card in shipped_cards() if card.about is MEAT):
        for warm_up in (fast_actions, eager_actions):
            warm_up(card, [assets_dir() / "samples" / "fresh.jpg"])
        (ours, actions), (theirs, exact) = timed(fast_actions, card, files), timed(eager_actions, card, files)
        on_sale, was_on_sale = (np.isin(each, ["sell", "discount"]) for each in (actions, exact))
        times = [f"{1000 * seconds / photos:.0f} ms" for seconds in (ours, theirs)]
        agreement = f"{np.sum(actions == exact)} of {photos}"
        rows.append(
            [card.name, *times, f"{theirs / ours:.1f}×", agreement, np.sum(spoiled & on_sale & ~was_on_sale)]
        )
    print_table(["Model", "Ours", "Eager", "Faster", "Same action", "Spoiled newly on sale"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
