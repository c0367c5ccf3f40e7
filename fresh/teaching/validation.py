"""A taught model's answers on photos that it did not learn, and its parent's."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, softmax

from fresh.cards import Card
from fresh.costs.proof import is_proven
from fresh.data.lookalikes import lookalike_groups
from fresh.grades import SPOILED
from fresh.models.logits import softmax_log_odds
from fresh.models.taught import ADAPTATION, stricter
from fresh.predictions import HELD, Predictions
from fresh.runtime.heads import INVERSE_TEMPERATURE
from fresh.runtime.weights import Tensors, part
from fresh.teaching.adaptation import Adaptation, scores
from fresh.teaching.examples import Example


def nearest_likeness(rows: Tensors, among: Tensors) -> np.ndarray:
    blocks = np.array_split(rows["embeddings"], 1 + len(rows["embeddings"]) // 512)
    return np.concatenate([(block @ among["embeddings"].T).max(axis=1) for block in blocks])


def validation_predictions(
    taught: Card, examples: Sequence[Example], rows: Tensors, adaptation: Adaptation, held_out: bool
) -> Predictions:
    count, fitted = len(examples), part(adaptation.tensors, ADAPTATION)
    chances, familiar = adaptation.chances[:count], adaptation.familiar[:count]
    groups, folds = adaptation.groups[:count], adaptation.folds[:count]
    if held_out:
        chances = softmax(scores(fitted["weight"], rows) * fitted[INVERSE_TEMPERATURE], axis=1)
        familiar = rows["familiar"] | (
            nearest_likeness(rows, part(adaptation.tensors, "examples")) >= fitted["likeness"]
        )
        groups, folds = lookalike_groups(rows["embeddings"]), np.full(count, -1)
    statuses = np.where(familiar, "ok", "unfamiliar")
    if taught.graded:
        proven = is_proven(taught, part(adaptation.tensors, "examples"), rows["embeddings"])
        known = rows["familiar"] > 0  # To the base model, which then has the three grades.
        statuses[familiar & ~proven & ~known] = HELD
        if known.any():
            before = rows["log_odds"]
            guarded = known & ~proven & (chances[:, SPOILED] < expit(before[:, SPOILED]))
            chances = np.where(
                guarded[:, None], expit(stricter(before, softmax_log_odds(np.log(chances)))), chances
            )
    return Predictions(
        classes=tuple(taught.classes),
        files=np.array([each.photo.name.encode(errors="replace").decode() for each in examples]),
        checksums=np.array([each.checksum for each in examples]),
        actual=rows["labels"].astype(int),
        groups=groups,
        folds=folds,
        statuses=statuses,
        probabilities=chances,
        weights_hash=taught.stored_as,
    )


def accuracy_before(parent: Tensors, rows: Tensors) -> float:
    earlier = (
        scores(parent[f"{ADAPTATION}.weight"], rows) if f"{ADAPTATION}.weight" in parent else rows["log_odds"]
    )
    return float(np.mean(earlier.argmax(axis=1) == rows["labels"]))
