"""A taught model's answers on photos that it did not learn, and its parent's."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from fresh.data.lookalikes import lookalike_groups
from fresh.evaluation.stored import Predictions
from fresh.models.catalogue import Card
from fresh.models.head import Tensors, part
from fresh.training.examples import Example
from fresh.training.lesson import Lesson, scores


def nearest_likeness(rows: Tensors, among: Tensors) -> np.ndarray:
    blocks = np.array_split(rows["embeddings"], 1 + len(rows["embeddings"]) // 512)
    return np.concatenate([(block @ among["embeddings"].T).max(axis=1) for block in blocks])


def validation_predictions(
    taught: Card, examples: Sequence[Example], rows: Tensors, lesson: Lesson, held_out: bool
) -> Predictions:
    count, fitted = len(examples), part(lesson.tensors, "lesson")
    chances, familiar = lesson.chances[:count], lesson.familiar[:count]
    groups, folds = lesson.groups[:count], lesson.folds[:count]
    if held_out:
        chances = softmax(scores(fitted["weight"], rows) * fitted["sharpness"], axis=1)
        familiar = rows["familiar"] | (
            nearest_likeness(rows, part(lesson.tensors, "examples")) >= fitted["likeness"]
        )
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


def accuracy_before(parent: Tensors, rows: Tensors) -> float:
    earlier = scores(parent["lesson.weight"], rows) if "lesson.weight" in parent else rows["log_odds"]
    return float(np.mean(earlier.argmax(axis=1) == rows["labels"]))
