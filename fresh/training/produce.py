"""Trains the default produce model's two heads on shop photos, and on trays drawn from them."""

from collections.abc import Sequence

import numpy as np

from fresh.cards import Card
from fresh.data.sets import kind_of
from fresh.models.embedding import Embedding
from fresh.models.produce import head_log_odds
from fresh.models.shortlists import calibrate_shortlist
from fresh.photos.foreground import filtered
from fresh.photos.intake import open_photo
from fresh.runtime.heads import linear_head, run_head
from fresh.runtime.inference import fast
from fresh.runtime.weights import Tensors, fold_name, prefixed
from fresh.training.calibration import Fit
from fresh.training.checkpoints import resumable_map, step_name
from fresh.training.heads import HeadRecipe, fit_head, tensors_of
from fresh.training.produce_finder import labels_of, pictures_of, shop_detections
from fresh.training.trays import cut_outs, riper_handful, shop_view, tray_view

Rows = tuple[np.ndarray, np.ndarray]  # Features and classes.
MEMORY_A_CLASS = 6  # Of each source.
VALIDATION_VIEWS = 4
RIDGE = 0.05


def train(card: Card) -> Fit:
    views = card.recipe.views_a_class
    shop = [shop_rows(card, "train"), drawn_rows(card, "shop", views["shop"])]
    trays = [drawn_rows(card, place, views[place]) for place in ("tray", "riper")]
    shop_head, curves = fit_shop_head(card, shop + trays, shop_rows(card, "val"))
    unseen_trays = _joined([drawn_rows(card, place, VALIDATION_VIEWS, "val") for place in ("tray", "riper")])
    tray_head = _calibrated(_discriminant(_joined(shop), _joined(shop + trays)), unseen_trays)
    samples = [_sample(shop_head, rows) for rows in shop] + [_sample(tray_head, rows) for rows in trays]
    memory = dict(zip(("features", "log_odds"), _joined(samples), strict=True))
    heads = prefixed("shop", shop_head) | prefixed("tray", tray_head)
    return prefixed(fold_name(None), heads) | prefixed("memory", memory), curves


def fit_shop_head(card: Card, sources: Sequence[Rows], validation: Rows) -> Fit:
    """Every class weighs the same."""
    features, labels = _joined(sources)
    targets = np.diag(len(labels) / len(card.classes) / np.bincount(labels))[labels]
    head, curves = fit_head(HeadRecipe(**card.recipe.settings), [features], targets, np.arange(len(labels)))
    return _calibrated(tensors_of(head), validation), curves


def shop_rows(card: Card, split: str) -> Rows:
    pictures = pictures_of(split, card.recipe.filter)
    step = step_name(f"produce-{split}-features", card.backbone, card.recipe.filter)
    features = resumable_map(step, lambda picture: Embedding(picture, card.backbone, fast).features, pictures)
    return np.stack(features), labels_of(card, split)


def drawn_rows(card: Card, place: str, views_a_class: int, split: str = "train") -> Rows:
    """`place` is shop, tray or riper."""
    photos, labels = shop_detections(split), labels_of(card, split)
    classes = np.unique(labels)

    def features(number: int) -> np.ndarray:
        rng = np.random.default_rng([4, number])
        entry, seen = photos[rng.choice(np.flatnonzero(labels == classes[number % len(classes)]))]
        pixels = open_photo(entry.path).pixels
        if place == "shop":
            picture = shop_view(rng, filtered(pixels, seen.food_mask, "ours")[0])
        else:
            kind = kind_of(entry.file)
            things = (
                cut_outs(rng, pixels, seen.food_mask, kind) if place == "tray" else riper_handful(rng, pixels)
            )
            pixels, mask = tray_view(rng, things)
            picture, _ = filtered(pixels, mask > 0.5, "ours")
        return Embedding(picture, card.backbone, fast).features

    numbers = range(views_a_class * len(classes))
    rows = resumable_map(step_name(f"produce-{split}-{place}-views", card.backbone), features, numbers)
    return np.stack(rows), np.tile(classes, views_a_class)


def _discriminant(real: Rows, every: Rows) -> Tensors:
    """Linear discriminant analysis. Real photos say where a product lies; drawn trays only what to ignore."""
    means, own_means = (
        np.stack([features[labels == label].mean(axis=0) for label in np.unique(labels)])
        for features, labels in (real, every)
    )
    spread = np.cov(every[0] - own_means[every[1]], rowvar=False)
    centre = means.mean(axis=0)
    weight = np.linalg.solve(
        spread + RIDGE * spread.diagonal().mean() * np.eye(len(spread)), (means - centre).T
    ).T
    return linear_head(weight, -0.5 * np.sum((means - centre) * weight, axis=1)) | {"centre": centre}


def _calibrated(head: Tensors, validation: Rows) -> Tensors:
    return head | calibrate_shortlist(run_head(head, validation[0]), validation[1])


def _joined(sources: Sequence[Rows]) -> Rows:
    first, second = map(np.concatenate, zip(*sources, strict=True))
    return first, second


def _sample(head: Tensors, rows: Rows) -> Rows:
    """Some of what the model knows, with its answers, which teaching must not change."""
    rng, (features, labels) = np.random.default_rng(0), rows
    sample = np.concatenate(
        [rng.permutation(features[labels == each])[:MEMORY_A_CLASS] for each in np.unique(labels)]
    )
    return sample, head_log_odds(head, sample)
