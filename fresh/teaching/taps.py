"""The scale learns from customers' taps, some of which are wrong.

Taps on photos much like the present one vote beside the model. Nothing is refitted, so a product that nobody
tapped is judged as before. A tap votes only if its own look-alikes bear it out (Wilson's edited nearest
neighbours), which silences those who chose the cheaper fruit.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import numpy as np

from fresh.catalogue.assortment import served
from fresh.catalogue.loading import load_model
from fresh.checking import decide
from fresh.models.logits import softmax_log_odds
from fresh.photos.intake import Photo
from fresh.routing import predict
from fresh.store.database import StoreError
from fresh.store.taps import saved_taps
from fresh.verdicts import Check

NEIGHBOURS = 9
RELATED = 0.75  # The likeness from which two taps speak about one product.
LEAST_AGREEING = 3
ALIKE = 0.82  # The likeness from which a tap votes.
ONE_VOTE = 0.05  # This much above it, one tap weighs as much as the model.


def shortlisted(photo: Photo, model: str, use_store: bool = True) -> Check:
    """As `check` and `with_taps`, but a customer is waiting, so it looks for no barcode or date."""
    scale = served(load_model(model)) if use_store else load_model(model)
    result = decide(photo, scale.card, predict(photo, scale))
    return with_taps(result) if use_store else result


def with_taps(result: Check) -> Check:
    """A scale's answer after the vote. It can add tiles and reorder them, but takes no likely one away."""
    piece, votes = result.worst.piece, {}
    with suppress(StoreError):  # The shipped models need no store.
        votes = vote(result.prediction.scene_embedding, *saved_taps(result.card))
    weights = np.array([votes.get(label, 0) for label in result.card.classes], float)
    if not result.worst.label or not weights.any():
        return result
    total = 1 + weights.sum()
    log_odds = softmax_log_odds(np.log((piece.probabilities + weights).clip(1e-12))[None])[0]
    piece = replace(piece, log_odds=log_odds, least_shown=piece.least_shown / total)
    if weights.max() >= 1:
        piece = replace(piece, status="ok", doubt="")
    return decide(result.photo, result.card, replace(result.prediction, pieces=[piece]))


def vote(embedding: np.ndarray, labels: np.ndarray, embeddings: np.ndarray) -> dict[str, float]:
    """The weight of each label, from (n,) labels and (n, width) unit embeddings of taps."""
    votes: dict[str, float] = defaultdict(float)
    if not len(labels):
        return votes
    likeness = embeddings @ embedding
    for row in _nearest(likeness, ALIKE):
        others = embeddings @ embeddings[row]
        others[row] = -1
        agrees = labels[_nearest(others, RELATED)] == labels[row]
        if agrees.sum() >= LEAST_AGREEING and agrees.mean() > 0.5:
            votes[str(labels[row])] += (likeness[row] - ALIKE) / ONE_VOTE
    return votes


def _nearest(likeness: np.ndarray, least: float) -> np.ndarray:
    rows = np.argsort(-likeness)[:NEIGHBOURS]
    return rows[likeness[rows] >= least]
