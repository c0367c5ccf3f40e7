"""Each model's stored predictions on the evaluation sets: a CSV with a row a photo."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from fresh.errors import FreshError
from fresh.models.catalogue import card
from fresh.paths import assets_dir

EVALUATION_SETS = {
    "paper": "The study's test photos. Most are burst shots of its training photos, so scores here flatter.",
    "grouped": "Every photo, graded by a model that saw none of its look-alikes: the best guide to new meat.",
    "shifted": "The test photos on other grounds, at other distances and in other light, some under film.",
}


@dataclass(frozen=True, eq=False)
class Predictions:
    """One model's answers on n photos."""

    classes: tuple[str, ...]
    files: np.ndarray  # (n,) text
    checksums: np.ndarray  # (n,) SHA-256 of the source photo
    actual: np.ndarray  # (n,) index into classes
    groups: np.ndarray  # (n,) look-alike group
    folds: np.ndarray  # (n,)
    statuses: np.ndarray  # (n,) "ok", "unfamiliar" or "refused"
    probabilities: np.ndarray  # (n, classes)
    weights_hash: str


def predictions_path(model: str, set_name: str) -> Path:
    return assets_dir() / "predictions" / model / f"{set_name}.csv"


@cache
def load_predictions(model: str, set_name: str) -> Predictions:
    classes = tuple(card(model).classes)
    path = predictions_path(model, set_name)
    if not path.exists():
        raise FreshError(f"{model} has no stored predictions on {set_name!r}. Run `fresh evaluate`.")
    with path.open(encoding="utf-8", newline="") as file:
        column = {name: np.array(values) for name, *values in zip(*csv.reader(file), strict=True)}
    return Predictions(
        classes=classes,
        files=column["file"],
        checksums=column["sha256"],
        actual=np.array([classes.index(name) for name in column["actual"]]),
        groups=column["group"].astype(int),
        folds=column["fold"].astype(int),
        statuses=column["status"],
        probabilities=np.column_stack([column[name] for name in classes]).astype(float),
        weights_hash=str(column["weights"][0]),
    )


def save_predictions(model: str, set_name: str, stored: Predictions) -> None:
    path = predictions_path(model, set_name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["file", "sha256", "actual", "group", "fold", "status", *stored.classes, "weights"])
        for row, name in enumerate(stored.files):
            photo = [name, stored.checksums[row], stored.classes[stored.actual[row]]]
            place = [stored.groups[row], stored.folds[row], stored.statuses[row]]
            chances = [f"{chance:.8g}" for chance in stored.probabilities[row]]
            writer.writerow([*photo, *place, *chances, stored.weights_hash])
    load_predictions.cache_clear()
