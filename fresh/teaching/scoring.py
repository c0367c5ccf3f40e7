"""Scores a user's own classifier on labelled photos, which also decides what it may put on sale."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import expit

from fresh.cards import Card
from fresh.costs.proof import CAUGHT_SHARE, is_proven
from fresh.data.folders import LabelledPhoto, PhotoSet
from fresh.data.lookalikes import lookalike_groups
from fresh.errors import FreshError
from fresh.grades import SPOILED
from fresh.models.added import CONDITION, AddedModel, scene_of
from fresh.models.base import Traits
from fresh.photos.intake import PhotoError, read_photo
from fresh.photos.pixels import has_colour
from fresh.predictions import HELD, OWN_SET, Predictions
from fresh.runtime.weights import Tensors, prefixed
from fresh.teaching.adaptation import look_limits
from fresh.teaching.examples import Example, as_rows, listing, without_copies
from fresh.teaching.jobs import Progress
from fresh.teaching.taught_card import NEW_MODEL
from fresh.teaching.teach import MOST_PHOTOS
from fresh.workers import two_at_a_time


@dataclass(frozen=True, eq=False)
class Scoring:
    card: Card
    warnings: list[str]
    skipped: list[str] = field(default_factory=list)
    predictions: Predictions | None = None
    tensors: Tensors = field(default_factory=dict)


def unscored(card: Card) -> Scoring:
    held = "Until it is scored on labelled photos, it discards or asks for a hand check, and sells nothing."
    return Scoring(card, [held] * card.graded)


def score(model: AddedModel, found: PhotoSet, progress: Progress) -> Scoring:
    card = model.card
    photos, warnings = _to_score(card, found)
    results = []
    for result in two_at_a_time(lambda source: _answered(model, source), photos):
        results.append(result)
        progress(len(results) / len(photos))
    unreadable = [result for result in results if isinstance(result, str)]
    examples, copies = without_copies([result for result in results if isinstance(result, Example)])
    if not examples:
        raise FreshError(" ".join(["There is no photo to score it on.", *(unreadable + copies)[:3]]))
    rows = as_rows(examples, card.classes)
    actual, chances, groups = rows["labels"], expit(rows["log_odds"]), lookalike_groups(rows["embeddings"])
    proof, held = {}, np.zeros(len(actual), bool)
    if card.graded:
        spoiled = card.grade_matrix[:, SPOILED]
        caught = chances @ spoiled > card.about.max_spoiled_on_sale
        proof = {"labels": actual, "groups": groups, "caught": caught, "embeddings": rows["embeddings"]}
        held = ~is_proven(card, proof, rows["embeddings"])
        proof = {name: each[spoiled[actual] > 0] for name, each in proof.items()}  # The rest prove nothing.
        proof["look_limits"] = look_limits(rows["looks"])
        warnings += _safety(proof["caught"], held[spoiled[actual] == 0])
    predictions = Predictions(
        classes=tuple(card.classes),
        files=np.array([each.photo.name.encode(errors="replace").decode() for each in examples]),
        checksums=np.array([each.checksum for each in examples]),
        actual=actual,
        groups=groups,
        folds=np.full(len(actual), -1),
        statuses=np.where(held, HELD, "ok"),
        probabilities=chances,
        weights_hash=card.stored_as,
    )
    figures = {"photos": len(actual), "accuracy": round(float(np.mean(chances.argmax(axis=1) == actual)), 4)}
    return Scoring(
        replace(card, figures={OWN_SET: figures, "background": 0.0}, depends_on=NEW_MODEL.depends_on),
        warnings + copies + _misordered(card, actual, chances.argmax(axis=1)),
        found.skipped + unreadable,
        predictions,
        prefixed("examples", proof),
    )


def _to_score(card: Card, found: PhotoSet) -> tuple[list[LabelledPhoto], list[str]]:
    """Beside a test folder, the others are what the network learned from."""
    testing = [photo for photo in found.photos if photo.held_out]
    photos, warnings = testing or found.photos, []
    if others := len(found.photos) - len(photos):
        warnings.append(f"Only the test folders were scored, and not the other {others:,} photos.")
    classes = set(card.classes)
    strangers = sorted({photo.label for photo in photos} - classes)
    photos = [photo for photo in photos if photo.label in classes]
    if not photos:
        said = listing("Its classes", card.classes) + listing("The folders", strangers)
        raise FreshError(" ".join(["No photo is in a folder named after one of its classes.", *said]))
    if len(photos) > MOST_PHOTOS:
        raise FreshError(f"Scoring takes up to {MOST_PHOTOS:,} photos.")
    absent = classes - {photo.label for photo in photos}
    return photos, [
        *warnings,
        *listing("Not scored, because the model has no such class", strangers),
        *listing("Classes with no photo", [name for name in card.classes if name in absent]),
    ]


def _answered(model: AddedModel, source: LabelledPhoto) -> Example | str:
    try:
        photo = read_photo(source.read(), source.name)
    except PhotoError as error:
        return str(error)
    if not has_colour(photo.pixels):
        return f"{source.name} has no colour, and Fresh answers no such photo."
    found = model.finder.find(photo)
    if (piece := model.answer(photo, found)).abstains:
        return f"{source.name}: {piece.doubt}"
    traits = Traits(np.zeros(0), scene_of(photo, model.runtime), found.items[0].looks)
    return Example(source, photo.checksum, traits, piece.log_odds, True)


def _safety(caught: np.ndarray, sound_held: np.ndarray) -> list[str]:
    warnings = []
    if missed := np.sum(~caught):
        warnings.append(
            f"It missed {missed:,} of the {len(caught):,} spoiled photos, "
            f"and must catch {CAUGHT_SHARE:.0%} of those of a kind."
        )
    if sound_held.any():
        warnings.append(
            f"Food like {sound_held.sum():,} of your {len(sound_held):,} sound photos "
            f"does not go on sale {CONDITION}."
        )
    return warnings


def _misordered(card: Card, actual: np.ndarray, predicted: np.ndarray) -> list[str]:
    """A list of classes in the wrong order is the commonest slip, and nothing in the file shows it."""
    from scipy.optimize import linear_sum_assignment

    counts = np.zeros((len(card.classes),) * 2)
    np.add.at(counts, (predicted, actual), 1)
    outputs, classes = linear_sum_assignment(counts + np.eye(len(counts)) / (2 * len(counts)), maximize=True)
    share, now = counts[outputs, classes].sum() / len(actual), np.trace(counts) / len(actual)
    if share < max(0.7, now + 0.2) or len(set(predicted.tolist())) < 2:
        return []
    order = [card.classes[each] for each in classes]
    return listing(f"The classes seem to be in the wrong order. It gets {share:.0%} right with", order)
