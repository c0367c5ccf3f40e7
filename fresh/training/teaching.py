"""Teaches a model a user's own photos. The Teach page and `fresh train FOLDER` both call this."""

import uuid
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from scipy.special import softmax

from fresh.data.folders import LabelledPhoto, PhotoSet, name_key
from fresh.data.lookalikes import TWIN_LIKENESS, lookalike_groups
from fresh.errors import FreshError
from fresh.evaluation.stored import Predictions
from fresh.grades import GRADES
from fresh.models.base import Model
from fresh.models.catalogue import Card, card
from fresh.models.head import Tensors, load_weights, part, prefixed
from fresh.models.loading import family_of
from fresh.models.runtime import fast
from fresh.models.taught import FROZEN_BACKBONE, UNPROVEN, spoiled_is_known
from fresh.store.models import check_name, save_model
from fresh.training.examples import Example, as_rows, read_examples, weaknesses, without_copies
from fresh.training.lesson import Lesson, learn, scores, subset

TEACHABLE = ("regions", "produce", "taught")  # Families.
MOST_PHOTOS = 50_000
MOST_CLASSES = 500
NEW_MODEL = Card(
    name="",
    title="",
    summary="",
    family="frozen",
    classes=[],
    backbone=FROZEN_BACKBONE,
    preprocessing="The whole photo at 224 pixels.",
    recipe={},
    data="",
    limits=["It reads the whole photo, so give every class the same grounds and light."],
    subject="produce",
)


@dataclass(frozen=True)
class Report:
    card: Card
    counts: dict[str, int]  # Photos learned, by class.
    basis: str  # What the accuracies were measured on.
    before: float | None  # None for a new model.
    after: float
    warnings: list[str]
    skipped: list[str]


def known_classes(base: str | None) -> list[str]:
    """Folders with these names, however spelled, mean these classes."""
    return [*card(base).classes, *card(base).recipe.get("aliases", ())] if base else list(GRADES)


def teach(
    found: PhotoSet,
    name: str,
    base: str | None = None,
    grades: Mapping[str, str] | None = None,
    overwrite: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Report:
    """Adapts `base`, or makes a new model. `grades` maps the user's classes to grades."""
    check_name(name, overwrite)
    parent = card(base) if base else NEW_MODEL
    if base and parent.family not in TEACHABLE:
        raise FreshError(f"{base} cannot be taught. Start from meat, produce or a model that you taught.")
    if len(found.photos) > MOST_PHOTOS or len({photo.label for photo in found.photos}) > MOST_CLASSES:
        raise FreshError(f"Teaching takes up to {MOST_PHOTOS:,} photos in {MOST_CLASSES} classes.")
    _plan(name, parent, found.photos, grades or {})  # Refuses before the slow part.
    examples, unreadable = read_examples(_base_model(parent), found.photos, progress)
    taught, aliases = _plan(name, parent, [each.photo for each in examples], grades or {}, strict=False)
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
    lesson = learn(taught, rows, part(inherited, "memory"))
    scored = as_rows(testing, taught.classes) if testing else subset(rows, np.arange(len(training)))
    validation = _validation(taught, testing or training, scored, lesson, held_out=bool(testing))
    warnings += weaknesses(taught.classes, rows["labels"].astype(int), lesson.groups) + _safety(
        taught, lesson
    )
    if testing and (twins := np.sum(_nearest(scored, rows) > TWIN_LIKENESS)):
        warnings.append(
            f"{twins:,} test photos have look-alikes among the taught ones, which flatters the score."
        )

    after = float(np.mean(validation.probabilities.argmax(axis=1) == validation.actual))
    counts = Counter(taught.classes[int(label)] for label in rows["labels"])
    taught = replace(
        taught,
        data=f"{len(rows['labels']):,} of your photos. {parent.recipe.get('base_data', parent.data)}".strip(),
        figures={"own": {"photos": len(validation.actual), "accuracy": round(after, 4)}}
        | {"background": parent.figures.get("background", 0.0)},
        run={"date": date.today().isoformat()},
    )
    own_base = prefixed("shipped", part(inherited, "shipped")) | prefixed("memory", part(inherited, "memory"))
    save_model(taught, own_base | lesson.tensors, validation, overwrite)
    basis = (
        "your test folders"
        if testing
        else f"{len(set(lesson.groups)):,} look-alike groups, each left out in turn"
    )
    before = _accuracy_before(inherited, scored) if base else None
    return Report(taught, dict(counts), basis, before, after, warnings, found.skipped + unreadable)


def _base_model(parent: Card) -> Model:
    return family_of(parent.recipe.get("base_family", parent.family))(parent, fast)


def _plan(
    name: str, parent: Card, photos: Sequence[LabelledPhoto], asked: Mapping[str, str], strict: bool = True
) -> tuple[Card, dict[str, str]]:
    """The new card, and the user's classes that stand for a grade of a meat model."""
    labels = sorted({photo.label for photo in photos if not photo.held_out})
    if not labels:
        raise FreshError("There is no readable photo to learn from. Give each class a folder of its own.")
    family = parent.recipe.get("base_family", parent.family)
    earlier = parent.grades | parent.recipe.get("aliases", {})
    grades = _grades(labels, earlier | dict(asked), asked if strict else {}, parent.graded)
    if grades and family == "produce":
        raise FreshError("A produce model has no grades. For grades, make a new model.")
    classes = list(GRADES) if family == "regions" else list(dict.fromkeys([*parent.classes, *labels]))
    if len(classes) < 2:
        raise FreshError(f"A new model needs two classes or more, and there is only {classes[0]!r}.")
    if grades and family == "frozen":
        grades = _grades(classes, earlier | grades, {}, required=True)
    aliases = earlier | grades if family == "regions" else {}
    recipe = {key: parent.recipe[key] for key in parent.recipe.keys() & {"filter"}} | {
        "method": "A linear correction on frozen features, validated on look-alike groups.",
        "base_family": family,
        "base_data": parent.recipe.get("base_data", parent.data),
        "aliases": aliases,
    }
    taught = replace(
        parent,
        name=name,
        title=name,
        summary=f"{parent.title}, taught your own photos."
        if parent.name
        else "A new model of your own photos.",
        family="taught",
        classes=classes,
        recipe=recipe,
        subject="meat" if grades else "produce",
        grades={} if family == "regions" else grades,
        stored_as=uuid.uuid4().hex,
    )
    return taught, aliases


def _grades(
    labels: Sequence[str], given: Mapping[str, str], asked: Mapping[str, str], required: bool
) -> dict[str, str]:
    """A grade for every class, or for none. A class named after a grade needs no mapping."""
    spelled = {name_key(grade): grade for grade in GRADES}
    if wrong := [grade for grade in given.values() if name_key(grade) not in spelled]:
        raise FreshError(f"{wrong[0]!r} is not a grade. Choose from: {', '.join(GRADES)}.")
    if absent := [label for label in asked if name_key(label) not in map(name_key, labels)]:
        raise FreshError(
            f"There is no class {absent[0]!r} to give a grade. The classes: {', '.join(labels)}."
        )
    by_key = spelled | {name_key(label): spelled[name_key(grade)] for label, grade in given.items()}
    if not (missing := [label for label in labels if name_key(label) not in by_key]):
        return {label: by_key[name_key(label)] for label in labels}
    if given or required:
        raise FreshError(f'Say which grade {missing[0]!r} is, as in --grade "{missing[0]}=spoiled".')
    return {}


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


def _nearest(rows: Tensors, among: Tensors) -> np.ndarray:
    blocks = np.array_split(rows["embeddings"], 1 + len(rows["embeddings"]) // 512)
    return np.concatenate([(block @ among["embeddings"].T).max(axis=1) for block in blocks])


def _validation(
    taught: Card, examples: Sequence[Example], rows: Tensors, lesson: Lesson, held_out: bool
) -> Predictions:
    count, fitted = len(examples), part(lesson.tensors, "lesson")
    chances, familiar = lesson.chances[:count], lesson.familiar[:count]
    groups, folds = lesson.groups[:count], lesson.folds[:count]
    if held_out:
        chances = softmax(scores(fitted["weight"], rows) * fitted["sharpness"], axis=1)
        familiar = rows["familiar"] | (_nearest(rows, part(lesson.tensors, "examples")) >= fitted["likeness"])
        groups, folds = lookalike_groups(rows["embeddings"]), np.full(count, -1)
    return Predictions(
        classes=tuple(taught.classes),
        files=np.array([each.photo.name.encode(errors="replace").decode() for each in examples]),
        checksums=np.array([each.checksum for each in examples]),
        actual=rows["labels"].astype(int),
        groups=groups,
        folds=folds,
        statuses=np.where(familiar, "ok", "unfamiliar"),
        probabilities=chances,
        weights_hash=taught.stored_as,
    )


def _accuracy_before(parent: Tensors, rows: Tensors) -> float:
    earlier = scores(parent["lesson.weight"], rows) if "lesson.weight" in parent else rows["log_odds"]
    return float(np.mean(earlier.argmax(axis=1) == rows["labels"]))


def _safety(taught: Card, lesson: Lesson) -> list[str]:
    examples = part(lesson.tensors, "examples")
    return [UNPROVEN] if taught.graded and not spoiled_is_known(taught, examples) else []
