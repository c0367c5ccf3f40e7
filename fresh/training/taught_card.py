"""The card of a model about to be taught: its classes, and the grades that they stand for."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fresh.data.folders import LabelledPhoto, name_key
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.models.catalogue import Card
from fresh.models.taught import FROZEN_BACKBONE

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


def plan_card(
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
