"""Makes a model of a few photos of one red meat when fresh."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from fresh.cards import Card, Recipe, shipped_card
from fresh.catalogue.loading import finder_of
from fresh.checking import decide
from fresh.data.folders import LabelledPhoto
from fresh.errors import FreshError
from fresh.finders.base import Finder
from fresh.grades import FRESH, GRADES
from fresh.models.reference import LEAST_BLOOM, ReferenceModel, bloom, measure
from fresh.photos.intake import PhotoError, read_photo
from fresh.photos.light import at_mid_grey
from fresh.photos.pixels import has_colour
from fresh.predictions import OWN_SET, Predictions
from fresh.routing import PORK, REFERENCE_FAMILY
from fresh.runtime.inference import fast
from fresh.runtime.weights import Tensors, fold_name, prefixed
from fresh.store.models import save_model
from fresh.subjects import MEAT
from fresh.teaching.report import Report

LEAST_PHOTOS = 3
MOST_PHOTOS = 12  # The guards widen with the references' spread, so a few typical ones are kept.
ODD_ONE = 0.6  # Of the middle photo's redness.
# Beef and lamb hold far more pigment. This is `at_mid_grey`, between public photos of fresh and spoiled beef.
DULLEST_BEEF = 25.0
LIMITS = [
    "It goes by colour alone, against photos of the same product on the same ground and in the same light.",
    "Packing in gas keeps old meat red, and red lamps make it look so.",
    "Its percentages come from a fixed scale of the colour kept. They are not measured rates.",
    "A photo cannot prove food safe. Use-by dates, smell and the cold chain come first.",
]


def teach_reference(photos: Sequence[LabelledPhoto], name: str, food: str, overwrite: bool) -> Report:
    """Photos from test folders are scored. All the others are taken as fresh."""
    meat = shipped_card(MEAT.default_model)
    card = Card(
        name=name,
        title=name,
        summary=f"Grades {food} by the colour that it has kept of your fresh reference photos.",
        family=REFERENCE_FAMILY,
        classes=list(GRADES),
        backbone=meat.backbone,
        preprocessing="The meat finder outlines each piece, and its darker part is taken for the lean.",
        recipe=Recipe("The redness of the lean as a share of the reference's, with guards on the light."),
        data="Your photos of it when fresh.",
        limits=LIMITS,
        subject=meat.subject,
        depends_on=meat.depends_on,
        stored_as=uuid.uuid4().hex,
        foods=[food],
        run={"date": date.today().isoformat()},
    )
    finder = finder_of(card)
    measured, skipped = _measured(finder, [photo for photo in photos if not photo.held_out])
    references = _fresh_ones(measured, food, skipped)
    tests = [photo for photo in photos if photo.held_out and photo.label in GRADES]
    # With no test folder, each reference is graded against the others.
    trials = [(photo, list(references.values())) for photo in tests] or [
        (photo, [row for other, row in references.items() if other is not photo]) for photo in references
    ]
    validation = _validation(card, finder, trials, skipped)
    after = float(np.mean(validation.probabilities.argmax(axis=1) == validation.actual))
    figures = {OWN_SET: {"photos": len(validation.actual), "accuracy": round(after, 4)}, "background": 0.0}
    card = replace(card, figures=figures)
    save_model(card, prefixed(fold_name(None), _stacked(list(references.values()))), validation, overwrite)
    basis = "your test folders" if tests else "the fresh photos alone, each against the others"
    warning = "It goes by colour alone. Keep the ground and the light as they are in these photos."
    return Report(card, {GRADES[FRESH]: len(references)}, basis, None, after, [warning], skipped)


def _measured(
    finder: Finder, photos: Sequence[LabelledPhoto]
) -> tuple[dict[LabelledPhoto, Tensors], list[str]]:
    rows, skipped, seen = {}, [], set()
    for source in photos:
        try:
            photo = read_photo(source.read(), source.name)
        except PhotoError as error:
            skipped.append(str(error))
            continue
        found = finder.find(photo)
        if not (found.found and has_colour(photo.pixels)):
            skipped.append(f"{source.name} shows no raw meat in colour.")
        elif photo.checksum in seen:
            skipped.append(f"{source.name} is a copy of another photo.")
        else:
            seen.add(photo.checksum)
            rows[source] = measure(photo, found, max(found.items, key=lambda item: item.mask.sum()))
    return rows, skipped


def _fresh_ones(
    measured: dict[LabelledPhoto, Tensors], food: str, skipped: list[str]
) -> dict[LabelledPhoto, Tensors]:
    if len(measured) < LEAST_PHOTOS:
        raise FreshError(
            " ".join([f"A fresh reference needs {LEAST_PHOTOS} photos of the meat.", *skipped[:3]])
        )
    lean = _stacked(list(measured.values()))["lean"]
    dull = bloom(lean) < LEAST_BLOOM if food == PORK else at_mid_grey(lean) < DULLEST_BEEF
    if dull.mean() > 0.5:
        raise FreshError(
            f"This {food} is too brown or grey to serve as a fresh reference. Photograph it when it is newly "
            "cut or delivered, in white light. Nothing was saved."
        )
    sources, middle = list(measured), np.median(lean[:, 1])
    odd = lean[:, 1] < ODD_ONE * middle
    skipped += [f"{sources[row].name} is far less red than the others." for row in np.flatnonzero(odd)]
    typical = [row for row in np.argsort(np.abs(lean[:, 1] - middle)) if not odd[row]][:MOST_PHOTOS]
    return {sources[row]: measured[sources[row]] for row in typical}


def _validation(
    card: Card, finder: Finder, trials: Sequence[tuple[LabelledPhoto, list[Tensors]]], skipped: list[str]
) -> Predictions:
    rows = []
    for source, references in trials:
        model = ReferenceModel(card, finder, fast)
        model.weights = _stacked(references)
        try:
            photo = read_photo(source.read(), source.name)
        except PhotoError as error:
            skipped.append(str(error))
            continue
        piece = decide(photo, card, model.predict(photo)).worst.piece
        actual = GRADES.index(source.label) if source.held_out else FRESH
        rows.append(
            (
                source.name.encode(errors="replace").decode(),
                photo.checksum,
                actual,
                piece.standing,
                piece.probabilities,
            )
        )
    if not rows:
        raise FreshError("No photo in the test folders can be read. Nothing was saved.")
    files, checksums, actuals, statuses, chances = map(np.array, zip(*rows, strict=True))
    groups = np.arange(len(rows))
    return Predictions(GRADES, files, checksums, actuals, groups, groups, statuses, chances, card.stored_as)


def _stacked(rows: Sequence[Tensors]) -> Tensors:
    return {name: np.stack([row[name] for row in rows]) for name in rows[0]}
