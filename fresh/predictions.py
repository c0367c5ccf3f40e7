"""Each model's stored predictions on the evaluation sets: a CSV with a row a photo."""

import csv
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from fresh.cards import Card
from fresh.errors import FreshError
from fresh.files import damaged_file, replacing
from fresh.paths import assets_dir

SHOP_SET, OWN_SET, STORE_SET = "shop", "own", "store"
EVALUATION_SETS = {
    "paper": "The meat study's own test. Most photos show pieces that the models learned, so scores flatter.",
    "grouped": "Each piece was graded by a model that had never seen it. This is the best guide to new meat.",
    "shifted": "The familiar pieces, redrawn in other light, on other surfaces, further away or under film.",
    "sources": "Photos from six collections, each graded by a model that had never seen that collection.",
    SHOP_SET: "The test photos of the Grocery Store Dataset: shelves and piles, not a scale's tray.",
    OWN_SET: "Your own photos, each answered by a model that had not learned it.",
    STORE_SET: "What your staff found at hand checks. A spot check counts for the unchecked items like it.",
}
_SET_TITLES = {
    "paper": "Familiar pieces",
    "grouped": "New pieces",
    "shifted": "Other lighting",
    "sources": "New produce",
    SHOP_SET: "Shop photos",
    OWN_SET: "Your photos",
    STORE_SET: "Our store",
}
CROSS_VALIDATED = ("grouped", "sources")  # Every photo, by the fit without its fold. The others: test photos.


HELD = "held"  # A status: familiar, but kept off sale until teaching has proved more.


@dataclass(frozen=True, eq=False)
class Predictions:
    """One model's answers on n photos."""

    classes: tuple[str, ...]
    files: np.ndarray  # (n,) text
    checksums: np.ndarray  # (n,) SHA-256 of the source photo
    actual: np.ndarray  # (n,) index into classes
    groups: np.ndarray  # (n,) look-alike group
    folds: np.ndarray  # (n,)
    statuses: np.ndarray  # (n,) "ok", HELD, "unfamiliar" or "refused"
    probabilities: np.ndarray  # (n, classes)
    weights_hash: str
    sample_weights: np.ndarray | None = None  # (n,) how many items each row stands for, in a sampled set
    unseen_share: float = 0.0  # Of a sampled set: the items that no row stands for.


def set_title(name: str) -> str:
    """What pages call a set. Commands and links use its name."""
    return _SET_TITLES.get(name, name.capitalize())


def sets_of(card: Card) -> list[str]:
    if card.is_added and OWN_SET not in card.figures:  # It has not been scored.
        return []
    return [OWN_SET] if card.stored_as else list(card.about.evaluation_sets)


def predictions_path(card: Card, set_name: str) -> Path:
    if card.stored_as:
        return card.weights_path.with_suffix(".csv")
    return assets_dir() / "predictions" / card.name / f"{set_name}.csv"


def load_predictions(card: Card, set_name: str) -> Predictions:
    path = predictions_path(card, set_name)
    if set_name not in sets_of(card):
        raise FreshError(
            f"{card.name} has no predictions on {set_name!r}. Its sets: {', '.join(sets_of(card))}."
        )
    try:
        return _read(path)
    except (OSError, ValueError, IndexError, csv.Error) as error:
        raise damaged_file(path) from error


@lru_cache(maxsize=64)
def _read(path: Path) -> Predictions:
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    # By position: a user's class may be called "file" or "status".
    files, checksums, actual, groups, folds, statuses, *chances, weights = map(
        np.array, zip(*rows, strict=True)
    )
    classes = tuple(header[6:-1])
    return Predictions(
        classes=classes,
        files=files,
        checksums=checksums,
        actual=np.array([classes.index(name) for name in actual]),
        groups=groups.astype(int),
        folds=folds.astype(int),
        statuses=statuses,
        probabilities=np.column_stack(chances).astype(float),
        weights_hash=str(weights[0]),
    )


def save_predictions(card: Card, set_name: str, stored: Predictions) -> None:
    with (
        replacing(predictions_path(card, set_name)) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["file", "sha256", "actual", "group", "fold", "status", *stored.classes, "weights"])
        for row, name in enumerate(stored.files):
            photo = [name, stored.checksums[row], stored.classes[stored.actual[row]]]
            place = [stored.groups[row], stored.folds[row], stored.statuses[row]]
            chances = [f"{chance:.6g}" for chance in stored.probabilities[row]]
            writer.writerow([*photo, *place, *chances, stored.weights_hash])
    _read.cache_clear()
