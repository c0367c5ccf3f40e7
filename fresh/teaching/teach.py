"""Teaches a model a user's own photos. The Store page and `fresh train FOLDER` both call this."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date

import numpy as np

from fresh.cards import Card
from fresh.catalogue.cards import card
from fresh.catalogue.loading import build_base, is_teachable
from fresh.costs.proof import CONDITION, is_proven
from fresh.data.folders import LabelledPhoto, PhotoSet
from fresh.data.lookalikes import TWIN_LIKENESS
from fresh.errors import FreshError
from fresh.foods import FOODS, Kind, known_food
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.runtime.weights import Tensors, load_weights, part, prefixed
from fresh.store.models import check_name, save_model
from fresh.subjects import MEAT
from fresh.teaching.adaptation import Adaptation, learn, subset
from fresh.teaching.examples import Example, as_rows, read_examples, weaknesses, without_copies
from fresh.teaching.foods import foods_in
from fresh.teaching.reference import LEAST_PHOTOS, teach_reference
from fresh.teaching.report import Report
from fresh.teaching.taught_card import NEW_MODEL, plan_card
from fresh.teaching.validation import accuracy_before, nearest_likeness, validation_predictions

MOST_PHOTOS = 50_000
MOST_CLASSES = 500


def known_classes(base: str | None) -> list[str]:
    """Folders with these names, however spelled, mean these classes."""
    return [*card(base).classes, *card(base).recipe.aliases] if base else list(GRADES)


def teach(
    found: PhotoSet,
    name: str,
    base: str | None = None,
    grades: Mapping[str, str] | None = None,
    overwrite: bool = False,
    progress: Callable[[float], object] = lambda share: None,
    food: str | None = None,
) -> Report:
    """Adapts `base`, or makes a new model. `grades` maps the user's classes to grades.

    `food` is what the photos show, where Fresh would take them for another.
    """
    check_name(name, overwrite)
    parent = card(base) if base else NEW_MODEL
    if not is_teachable(parent):
        raise FreshError(
            f"{base} cannot be taught. Start from meat, produce-freshness, produce "
            "or a model that you taught."
        )
    if len(found.photos) > MOST_PHOTOS or len({photo.label for photo in found.photos}) > MOST_CLASSES:
        raise FreshError(f"Teaching takes up to {MOST_PHOTOS:,} photos in {MOST_CLASSES} classes.")
    planned, aliases = plan_card(name, parent, found.photos, grades or {})  # Refuses before the slow part.
    foods = [known_food(food)] if food else foods_in(found.photos) if planned.graded else []
    photos = [replace(photo, label=aliases.get(photo.label, photo.label)) for photo in found.photos]
    if _is_reference(parent, photos, foods):
        report = teach_reference(photos, name, foods[0], overwrite)
        return replace(report, skipped=found.skipped + report.skipped)
    examples, unreadable = read_examples(build_base(parent), found.photos, progress)
    if not examples:
        raise FreshError(" ".join(["There is no photo to learn from.", *unreadable[:3]]))
    taught, aliases = plan_card(name, parent, [each.photo for each in examples], grades or {}, strict=False)
    examples, warnings = without_copies([_renamed(each, aliases) for each in examples])
    training, testing = ([each for each in examples if each.photo.held_out == held] for held in (False, True))
    if strangers := {each.photo.label for each in testing} - set(taught.classes):
        warnings.append(f"Not scored, because they are only in test folders: {', '.join(sorted(strangers))}.")
        testing = [each for each in testing if each.photo.label not in strangers]
    if not training:
        raise FreshError(
            "No photo is left to learn from: each is in more than one class, or in a test folder."
        )

    inherited = load_weights(parent.weights_path) if base else {}
    rows = _with_earlier(as_rows(training, taught.classes), part(inherited, "examples"))
    adaptation = learn(taught, rows, part(inherited, "memory"))
    scored = as_rows(testing, taught.classes) if testing else subset(rows, np.arange(len(training)))
    validation = validation_predictions(
        taught, testing or training, scored, adaptation, held_out=bool(testing)
    )
    warnings += weaknesses(taught.classes, rows["labels"].astype(int), adaptation.groups) + _safety(
        taught, adaptation, "memory.features" in inherited
    )
    if testing and (twins := np.sum(nearest_likeness(scored, rows) > TWIN_LIKENESS)):
        warnings.append(
            f"{twins:,} test photos have look-alikes among the taught ones, which flatters the score."
        )

    after = float(np.mean(validation.probabilities.argmax(axis=1) == validation.actual))
    counts = Counter(taught.classes[int(label)] for label in rows["labels"])
    taught = replace(
        taught,
        data=f"{len(rows['labels']):,} of your photos. {taught.recipe.base_data}".strip(),
        figures={"own": {"photos": len(validation.actual), "accuracy": round(after, 4)}}
        | {"background": parent.figures.get("background", 0.0)},
        foods=list(dict.fromkeys([*parent.foods, *foods])),
        run={"date": date.today().isoformat()},
    )
    own_base = prefixed("shipped", part(inherited, "shipped")) | prefixed("memory", part(inherited, "memory"))
    save_model(taught, own_base | adaptation.tensors, validation, overwrite)
    basis = (
        "your test folders"
        if testing
        else f"{len(set(adaptation.groups)):,} look-alike groups, each left out in turn"
    )
    before = accuracy_before(inherited, scored) if base else None
    return Report(taught, dict(counts), basis, before, after, warnings, found.skipped + unreadable)


def _is_reference(parent: Card, photos: list[LabelledPhoto], foods: list[str]) -> bool:
    """Fresh photos alone can grade red meat. On poultry and fish, colour says nothing that carries over."""
    labels = [photo.label for photo in photos if not photo.held_out]
    only_fresh = set(labels) == {GRADES[FRESH]} and len(labels) >= LEAST_PHOTOS
    is_red = bool(foods) and FOODS[foods[0]] is Kind.RED_MEAT
    return parent.name == MEAT.default_model and only_fresh and is_red


def _renamed(example: Example, aliases: Mapping[str, str]) -> Example:
    label = aliases.get(example.photo.label, example.photo.label)
    return replace(example, photo=replace(example.photo, label=label))


def _with_earlier(rows: Tensors, earlier: Tensors) -> Tensors:
    """A photo that is taught again takes its new class."""
    if not earlier:
        return rows
    again = set(map(tuple, rows["files"].tolist()))
    kept = np.array([tuple(file) not in again for file in earlier["files"].tolist()])
    return {name: np.concatenate([rows[name], earlier[name][kept].astype(rows[name].dtype)]) for name in rows}


def _safety(taught: Card, adaptation: Adaptation, has_base: bool) -> list[str]:
    """What will and will not go on sale, by the rule that the model applies."""
    if not taught.graded:
        return []
    examples = part(adaptation.tensors, "examples")
    sound = taught.grade_matrix[examples["labels"].astype(int), SPOILED] == 0
    unproven = sound & ~is_proven(taught, examples, examples["embeddings"])
    held, known = (np.sum(unproven & (examples["familiar"] == each)) for each in (False, True))
    warnings = []
    if held:
        warnings.append(
            f"Food like {held:,} of your {sound.sum():,} sound photos is checked by hand, "
            f"and not sold, {CONDITION}."
        )
    if known:
        warnings.append(
            f"Food like {known:,} of your photos was already known, and can go on sale as before. "
            f"Teaching cannot lower its chance of spoiled {CONDITION}."
        )
    elif held and has_base:
        warnings.append("Food that the base model already knew can still go on sale.")
    return warnings
