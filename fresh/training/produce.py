"""Trains the default produce model's head on shop photos, and on trays drawn from them."""

from collections.abc import Sequence

import numpy as np

from fresh.data.sets import kind_of
from fresh.models.catalogue import Card
from fresh.models.embedding import Embedding
from fresh.models.head import Tensors, fold_name, prefixed, run_head
from fresh.models.margins import softmax_log_odds
from fresh.models.runtime import fast
from fresh.photos.foreground import filtered
from fresh.photos.intake import open_photo
from fresh.training.calibration import Fit
from fresh.training.checkpoints import resumable_map, step_name
from fresh.training.heads import HeadRecipe, fit_head, tensors_of
from fresh.training.produce_finder import labels_of, pictures_of, sightings
from fresh.training.shortlists import calibrate_shortlist
from fresh.training.trays import cut_outs, shop_view, tray_view

Rows = tuple[np.ndarray, np.ndarray]  # Features and classes.
MEMORY_A_CLASS = 8  # Of each source.


def train(card: Card) -> Fit:
    views = card.recipe["views_a_class"]
    sources = [shop_rows(card, "train"), *(drawn_rows(card, place, views[place]) for place in views)]
    weights, curves = fit(card, sources, shop_rows(card, "val"))
    return prefixed(fold_name(None), weights) | prefixed("memory", _memory(weights, sources)), curves


def fit(card: Card, sources: Sequence[Rows], validation: Rows) -> Fit:
    """Every class weighs the same."""
    features, labels = map(np.concatenate, zip(*sources, strict=True))
    balance = len(labels) / len(card.classes) / np.bincount(labels)
    targets = np.diag(balance)[labels]
    head, curves = fit_head(
        HeadRecipe(**card.recipe["settings"]), [features], targets, np.arange(len(labels))
    )
    weights = tensors_of(head)
    return weights | calibrate_shortlist(run_head(weights, validation[0]), validation[1]), curves


def shop_rows(card: Card, split: str) -> Rows:
    pictures = pictures_of(split, card.recipe["filter"])
    step = step_name(f"produce-{split}-features", card.backbone, card.recipe["filter"])
    features = resumable_map(step, lambda picture: Embedding(picture, card.backbone, fast).features, pictures)
    return np.stack(features), labels_of(card, split)


def drawn_rows(card: Card, place: str, views_a_class: int) -> Rows:
    """`place` is shop or tray."""
    photos, labels, classes = sightings("train"), labels_of(card, "train"), len(card.classes)

    def features(number: int) -> np.ndarray:
        rng = np.random.default_rng([4, number])
        entry, seen = photos[rng.choice(np.flatnonzero(labels == number % classes))]
        pixels = open_photo(entry.path).pixels
        if place == "shop":
            picture = shop_view(rng, filtered(pixels, seen.foreground, "ours")[0])
        else:
            pixels, mask = tray_view(rng, cut_outs(rng, pixels, seen.foreground, kind_of(entry.file)))
            picture, _ = filtered(pixels, mask > 0.5, "ours")
        return Embedding(picture, card.backbone, fast).features

    numbers = range(views_a_class * classes)
    rows = resumable_map(step_name(f"produce-{place}-views", card.backbone), features, numbers)
    return np.stack(rows), np.array(numbers) % classes


def _memory(head: Tensors, sources: Sequence[Rows]) -> Tensors:
    """A sample of what the model knows, which teaching must not change."""
    rng = np.random.default_rng(0)
    sample = [
        rng.permutation(features[labels == label])[:MEMORY_A_CLASS]
        for features, labels in sources
        for label in np.unique(labels)
    ]
    features = np.concatenate(sample)
    return {"features": features, "log_odds": softmax_log_odds(run_head(head, features) * head["sharpness"])}
