"""The scale's model on a real tray and with products added by name: `python -m benchmarks.produce`.

It needs the sets that are for measuring only. A run on all photos also writes to the model's card.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks.common import (
    Target,
    fruit_of,
    photo_limit,
    print_table,
    print_targets,
    share,
    test_photos,
    tray_sets,
)
from fresh.cards import save_figures
from fresh.catalogue.cards import card
from fresh.catalogue.loading import build_base, load_model
from fresh.checking import check_files
from fresh.models.assortment import AssortedModel
from fresh.photos.intake import open_photo
from fresh.predictions import SHOP_SET, load_predictions
from fresh.subjects import PRODUCE
from fresh.training.scale import fit_heads, shop_rows
from fresh.verdicts import MOST_TILES

MODEL = "produce"
NAMED_PHOTOS, TURNS = 300, 5
LEAST_FIRST = {"Tray, loose": 0.95, "Tray, in a bag": 0.8}
Row = tuple[str, str]


def on_tray(title: str, files: list[Path]) -> tuple[Row, Target]:
    """The right kind. A refusal is a miss."""
    places, refused, shown = [], 0, []
    for file, record in zip(files, check_files(files, MODEL), strict=True):
        chances = record["probabilities"] or {}
        kinds = [fruit_of(name) for name in sorted(chances, key=lambda name: -chances[name])]
        places.append(kinds.index(file.parent.parent.name) if kinds else np.inf)
        refused += not kinds
        shown.append(file.parent.parent.name in map(fruit_of, record["shortlist"]))
    first, three = (np.less(places, count).tolist() for count in (1, 3))
    result = (
        f"top-1 {np.mean(first):.1%}, top-3 {np.mean(three):.1%}, on a tile {np.mean(shown):.1%}; "
        f"{refused} of {len(files)} refused"
    )
    return (title, result), Target(f"First tile right: {title.lower()}", first, LEAST_FIRST[title])


def in_shop() -> Target:
    stored = load_predictions(card(MODEL), SHOP_SET)
    right = (stored.probabilities.argmax(axis=1) == stored.actual) & (stored.statuses != "refused")
    return Target("First tile right: shop photos", right.tolist(), least=0.94)


def shortlists() -> Iterator[Row]:
    stored = load_predictions(card(MODEL), SHOP_SET)
    chances, actual = stored.probabilities[stored.statuses == "ok"], stored.actual[stored.statuses == "ok"]
    places = np.argsort(np.argsort(-chances))
    shown = (places == 0) | (
        (places < MOST_TILES) & (chances >= load_model(MODEL).weights["shelf.least_shown"])
    )
    right = shown[np.arange(len(actual)), actual].mean()
    yield (
        "Familiar shop photos",
        f"the right tile shows on {right:.1%} of {len(actual):,}; {shown.sum(1).mean():.1f} tiles on average",
    )


def added_by_name() -> Iterator[Row]:
    """Every fifth product in turn is kept out of the head, and given back as a name."""
    shipped, photos = card(MODEL), test_photos(NAMED_PHOTOS, PRODUCE.photo_set)
    names, splits = (
        load_model(MODEL).weights["names"],
        [shop_rows(shipped, each) for each in ("train", "val")],
    )
    added_hits: list[bool] = []
    trained_hits: list[bool] = []
    for turn in range(TURNS):
        kept = np.arange(len(names)) % TURNS != turn
        base = build_base(replace(shipped, classes=list(compress(shipped.classes, kept))))
        training, validation = (
            (features[kept[labels]], (np.cumsum(kept) - 1)[labels[kept[labels]]])
            for features, labels in splits
        )
        base.weights = fit_heads(shipped, training, validation, names[kept])
        added = dict(zip(compress(shipped.classes, ~kept), names[~kept], strict=True))
        model = AssortedModel(base, added)
        for entry in photos:
            first = model.card.classes[model.predict(open_photo(entry.path)).pieces[0].log_odds.argmax()]
            (added_hits if entry.label in added else trained_hits).append(first == entry.label)
    yield "Ten products added by name", f"top-1 {share(added_hits)}"
    yield "The forty trained ones beside them", f"top-1 {share(trained_hits)}"


if __name__ == "__main__":
    most = photo_limit(__doc__)
    trays, targets = zip(*(on_tray(*each) for each in tray_sets(most).items()), strict=True)
    print_targets([in_shop(), *targets])
    results = [*trays, *shortlists()]
    if most is None:  # It embeds every training photo, however few are scored.
        results += added_by_name()
        save_figures(MODEL, {"robustness": dict(results)})
    print_table(["Photos", "Result"], results)
