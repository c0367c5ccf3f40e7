"""Fits a taught model on its rows, and validates it on look-alike groups that it has not seen."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from fresh.cards import Card
from fresh.data.lookalikes import lookalike_groups, nearest_outside_group
from fresh.grades import SPOILED
from fresh.models.shortlists import calibrate_shortlist
from fresh.models.taught import ADAPTATION, corrected_scores
from fresh.runtime.heads import INVERSE_TEMPERATURE
from fresh.runtime.weights import Tensors, prefixed
from fresh.teaching.correction import fit_correction

FOLDS = 4
UNLIKE_SHARE = 0.02
LOOK_ROOM = np.array([6.0, 4.0, 4.0])  # In Lab, beyond the taught photos.
LEAST_SHARPNESS_AND_SIZE = 0.5  # Of the least among them.


@dataclass(frozen=True, eq=False)
class Adaptation:
    tensors: Tensors
    groups: np.ndarray  # (n,)
    folds: np.ndarray  # (n,)
    chances: np.ndarray  # (n, classes), each from a fit without that photo's group
    familiar: np.ndarray  # (n,), without that photo's group


def learn(card: Card, rows: Tensors, memory: Tensors) -> Adaptation:
    labels, groups = rows["labels"].astype(int), lookalike_groups(rows["embeddings"])
    folds = _folds(labels, groups)

    def fit(chosen: np.ndarray) -> np.ndarray:
        return fit_correction(subset(rows, chosen), memory, len(card.classes))

    unseen = np.zeros((len(labels), len(card.classes)))
    for fold in np.unique(folds):
        weight = (
            fit(folds != fold)
            if (folds != fold).any()
            else np.zeros((rows["features"].shape[1], unseen.shape[1]))
        )
        unseen[folds == fold] = scores(weight, subset(rows, folds == fold))
    # Only ever softened: a few photos that all come out right are no reason for more confidence.
    adaptation = calibrate_shortlist(unseen, labels, least_temperature=1.0) | {"weight": fit(folds >= 0)}
    if memory:  # A temperature would also change what the base model knew.
        adaptation[INVERSE_TEMPERATURE] = np.ones(1)
    chances = softmax(unseen * adaptation[INVERSE_TEMPERATURE], axis=1)
    nearest = nearest_outside_group(rows["embeddings"], groups)
    adaptation["likeness"] = np.quantile(nearest, [UNLIKE_SHARE]).clip(*card.about.taught_likeness)
    if rows["looks"].size:
        adaptation["looks"] = look_limits(rows["looks"])
    spoiled = chances @ card.grade_matrix[:, SPOILED] if card.graded else np.zeros(len(labels))
    # A class that the fit never saw gets no credit for a chance that it had from the start.
    learned = np.array(
        [np.any((labels == label) & (folds != fold)) for label, fold in zip(labels, folds, strict=True)]
    )
    examples = rows | {"groups": groups, "caught": learned & (spoiled > card.about.max_spoiled_on_sale)}
    familiar = (rows["familiar"] > 0) | (nearest >= adaptation["likeness"])
    return Adaptation(
        prefixed(ADAPTATION, adaptation) | prefixed("examples", examples), groups, folds, chances, familiar
    )


def scores(weight: np.ndarray, rows: Tensors) -> np.ndarray:
    return corrected_scores(weight, rows["log_odds"], rows["features"])


def subset(rows: Tensors, chosen: np.ndarray) -> Tensors:
    return {name: values[chosen] for name, values in rows.items()}


def _folds(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each class's groups are dealt out in turn."""
    _, first, sizes = np.unique(groups, return_index=True, return_counts=True)
    return np.argsort(np.lexsort([-sizes, labels[first]]))[groups] % FOLDS


def look_limits(looks: np.ndarray) -> np.ndarray:
    lowest, highest = looks.min(axis=0), looks.max(axis=0)
    lower = np.append(lowest[:3] - LOOK_ROOM, LEAST_SHARPNESS_AND_SIZE * lowest[3:])
    return np.stack([lower, np.append(highest[:3] + LOOK_ROOM, highest[3:])])
