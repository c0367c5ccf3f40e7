"""Adds a user's ONNX classifier to the store. The Store page and `fresh add-model` both call this."""

import csv
import re
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from fresh.cards import Card, Dependencies, Recipe
from fresh.catalogue.cards import card
from fresh.catalogue.loading import finder_of
from fresh.data.folders import PhotoSet
from fresh.errors import FreshError
from fresh.files import damaged_file
from fresh.models.added import AddedModel
from fresh.names import name_key
from fresh.runtime.classifier.running import Classifier
from fresh.runtime.classifier.settling import Told, settle
from fresh.runtime.inference import fast
from fresh.store.models import check_name, save_model
from fresh.subjects import DEFAULT_SUBJECTS, Subject, Task
from fresh.tables.columns import read_number
from fresh.teaching.jobs import Progress
from fresh.teaching.scoring import Scoring, score, unscored
from fresh.teaching.taught_card import NEW_MODEL, class_grades

MOST_CLASSES = 1000
LONGEST_CLASS = 200


def read_classes(text: str) -> list[str]:
    """A name a line, or else separated by commas."""
    lines = [line.strip() for line in text.lstrip("\ufeff").strip().splitlines()]
    if len(lines) != 1:
        return lines
    listed = re.sub(r"^\[(.*)\]$", lambda found: found[1].replace("'", '"'), lines[0])  # As Python prints it.
    return [name.strip() for name in next(csv.reader([listed[:100_000]], skipinitialspace=True), [])]


def read_told(typed: Mapping[str, Any]) -> Told:
    """From the command's options or the page's fields, which have the same names."""
    size = re.fullmatch(r"\s*(?:(\d{1,5})(?:\s*[x×*, ]\s*(\d{1,5}))?)?\s*", typed["size"], re.I | re.A)
    if not size:
        raise FreshError(f"Write the size as 224 or as 320x240, not {typed['size'][:40]!r}.")
    return Told(
        (int(size[1]), int(size[2] or size[1])) if size[1] else None,
        typed["layout"] or None,
        typed["normalisation"],
        _numbers(typed["mean"], "mean"),
        _numbers(typed["std"], "standard deviation"),
        typed["bgr"],
        read_number(typed["crop"].replace(",", "."), "The central crop", ".") or 0.0,
        typed["resample"],
        typed["outputs"] == "probabilities" if typed["outputs"] else None,
    )


def plan_model(
    name: str,
    network: bytes,
    classes: Sequence[str],
    told: Told | None = None,
    grades: Mapping[str, str] | None = None,
    subject: Subject | None = None,
) -> Card:
    """The card of a network that has been tried. `subject` gives a model of grades its guards and prices."""
    _check_classes(classes)
    graded = class_grades(classes, grades or {}, grades or {}, required=subject is not None)
    settings, words = settle(network, len(classes), told or Told())
    return replace(
        NEW_MODEL,
        name=name,
        title=name,
        summary=f"Your own ONNX classifier, with {len(classes):,} classes.",
        family="added",
        classes=list(classes),
        backbone="",
        preprocessing=words,
        recipe=Recipe(method="Run by ONNX Runtime as it was exported, with no calibration.", onnx=settings),
        data="Fresh does not know what it was trained on.",
        limits=["It reads one picture of the whole photo, and gives one of its classes whatever that shows."],
        subject=(subject or DEFAULT_SUBJECTS[Task.GRADE if graded else Task.SHORTLIST]).name,
        depends_on=Dependencies(NEW_MODEL.finder),
        grades=graded,
    )


def add_model(
    planned: Card,
    network: bytes,
    photos: PhotoSet | None = None,
    overwrite: bool = False,
    progress: Progress = lambda share: None,
) -> Scoring:
    """Scores it on the `photos`, if there are any, and saves it whole or not at all."""
    check_name(planned.name, overwrite)
    # Scoring changes what may go on sale, so each makes another version of the model.
    new = replace(planned, stored_as=uuid.uuid4().hex, run={"date": date.today().isoformat()})
    if photos is None:
        scoring = unscored(new)
    else:
        model = AddedModel(new, finder_of(new), fast)
        model.network = Classifier(network)
        scoring = score(model, photos, progress)
    save_model(scoring.card, scoring.tensors, scoring.predictions, overwrite, network)
    return scoring


def score_model(name: str, photos: PhotoSet, progress: Progress = lambda share: None) -> Scoring:
    """The new scores take the place of any earlier ones."""
    stored = added_card(name)
    try:
        network = stored.network_path.read_bytes()
    except OSError as error:
        raise damaged_file(stored.network_path) from error
    return add_model(stored, network, photos, True, progress)


def added_card(name: str) -> Card:
    if not (found := card(name)).is_added:
        raise FreshError(f"Only a model from `fresh add-model` is scored on a folder, and {name} is none.")
    return found


def _check_classes(classes: Sequence[str]) -> None:
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise FreshError(f"Name 2 to {MOST_CLASSES:,} classes, in the order of the model's outputs.")
    seen: dict[str, int] = {}
    for number, name in enumerate(classes, start=1):
        if not (name_key(name) and name.isprintable() and len(name) <= LONGEST_CLASS):
            raise FreshError(f"Class {number} needs a name of up to {LONGEST_CLASS} letters and digits.")
        if (first := seen.setdefault(name_key(name), number)) != number:
            raise FreshError(f"Classes {first} and {number} are both named {name!r}. Give each its own name.")


def _numbers(text: str, label: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, re.findall(r"[^\s,;()\[\]]+", text)))
    except ValueError:
        raise FreshError(f"Write the {label} as 0.5 or as 0.485,0.456,0.406, not {text[:40]!r}.") from None
