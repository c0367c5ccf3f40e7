"""The card of a model about to be taught: its classes, and the grades that they stand for."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fresh.cards import Card, Dependencies, Recipe
from fresh.data.folders import LabelledPhoto
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.models.frozen import FROZEN_BACKBONE
from fresh.names import name_key
from fresh.runtime.backbones import REVISIONS
from fresh.subjects import DEFAULT_SUBJECTS, Task

NEW_MODEL = Card(
    name="",
    title="",
    summary="",
    family="frozen",
    classes=[],
    backbone=FROZEN_BACKBONE,
    preprocessing="The whole photo at 224 pixels.",
    recipe=Recipe(),
    data="",
    limits=["It reads the whole photo, so give every class the same grounds and light."],
    subject=DEFAULT_SUBJECTS[Task.SHORTLIST].name,
    depends_on=Dependencies("whole-photo", encoders={FROZEN_BACKBONE: REVISIONS[FROZEN_BACKBONE]}),
)


def plan_card(
    name: str, parent: Card, photos: Sequence[LabelledPhoto], asked: Mapping[str, str], strict: bool = True
) -> tuple[Card, dict[str, str]]:
    """The new card, and the user's classes that stand for a grade of its base."""
    labels = sorted({photo.label for photo in photos if not photo.held_out})
    if not labels:
        raise FreshError("There is no readable photo to learn from. Give each class a folder of its own.")
    # A shipped base keeps its subject, and if it grades, its classes. A new model takes what it is given.
    is_new = parent.base_family == NEW_MODEL.family
    keeps_grades = parent.graded and not is_new
    earlier = parent.grades | parent.recipe.aliases
    grades = class_grades(labels, earlier | dict(asked), asked if strict else {}, parent.graded)
    if grades and not is_new and not parent.graded:
        raise FreshError("A produce model has no grades. For grades, make a new model.")
    classes = list(GRADES) if keeps_grades else list(dict.fromkeys([*parent.classes, *labels]))
    if len(classes) < 2:
        raise FreshError(f"A new model needs two classes or more, and there is only {classes[0]!r}.")
    if grades and is_new:
        grades = class_grades(classes, earlier | grades, {}, required=True)
    aliases = earlier | grades if keeps_grades else {}
    recipe = Recipe(
        method="A linear correction on frozen features, validated on look-alike groups.",
        filter=parent.recipe.filter,
        base_family=parent.base_family,
        base_data=parent.recipe.base_data if parent.stored_as else parent.data,
        aliases=aliases,
    )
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
        subject=DEFAULT_SUBJECTS[Task.GRADE].name if is_new and grades else parent.subject,
        weights_hash="",
        grades={} if keeps_grades else grades,
        stored_as=uuid.uuid4().hex,
    )
    return taught, aliases


def class_grades(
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
