"""Trains the scale's model: linear discriminants of the shop photos, plus each product's name."""

import numpy as np

from fresh.cards import Card
from fresh.data.plu import description_of, plu_names, trained_products
from fresh.data.sets import local_photos
from fresh.models.produce import head_log_odds
from fresh.models.scale import TEMPLATES
from fresh.models.shortlists import calibrate_shortlist
from fresh.runtime.heads import linear_head, run_head
from fresh.runtime.siglip import WIDTH
from fresh.runtime.texts import embed_names
from fresh.runtime.weights import Tensors, fold_name, part, prefixed
from fresh.training.calibration import Fit
from fresh.training.embeddings import photo_features

Rows = tuple[np.ndarray, np.ndarray]  # Features and classes.
MEMORY_A_CLASS = 12
TEMPERATURE = 20  # A discriminant of near-twins is far too sure of itself.


def train(card: Card) -> Fit:
    names = embed_names([trained_products()[label].description for label in card.classes], TEMPLATES)
    training, validation = shop_rows(card, "train"), shop_rows(card, "val")
    heads = fit_heads(card, training, validation, names)
    (features, labels), rng = training, np.random.default_rng(0)
    known = np.vstack([rng.permutation(features[labels == each])[:MEMORY_A_CLASS] for each in set(labels)])
    memory = {"features": known[:, :WIDTH], "log_odds": head_log_odds(part(heads, "shelf"), known)}
    return prefixed(fold_name(None), heads) | prefixed("memory", memory) | prefixed("plu", _plu()), {}


def shop_rows(card: Card, split: str) -> Rows:
    photos = local_photos(card.about.photo_set, split)
    labels = np.array([card.classes.index(entry.label) for entry in photos])
    return photo_features([entry.path for entry in photos]), labels


def fit_heads(card: Card, training: Rows, validation: Rows, names: np.ndarray) -> Tensors:
    """Each is calibrated on the validation photos, and then fitted again with them."""
    heads = {"names": names}
    features, labels = map(np.concatenate, zip(training, validation, strict=True))
    for place, width in (("shelf", None), ("tray", WIDTH)):
        settings = card.recipe.settings[place]
        first = _discriminant(training[0][:, :width], training[1], names, **settings)
        calibration = calibrate_shortlist(run_head(first, validation[0][:, :width]), validation[1])
        heads |= prefixed(place, _discriminant(features[:, :width], labels, names, **settings) | calibration)
    return heads


def _discriminant(
    features: np.ndarray, labels: np.ndarray, names: np.ndarray, ridge: float, name_weight: float
) -> Tensors:
    """Photos tell varieties apart. Names carry over to trays and bags, which the photos never show."""
    means = np.stack([features[labels == label].mean(axis=0) for label in range(len(names))])
    spread, centre = np.cov(features - means[labels], rowvar=False), means.mean(axis=0)
    spread += ridge * spread.diagonal().mean() * np.eye(len(spread))
    weight = np.linalg.solve(spread, (means - centre).T).T / TEMPERATURE
    bias = -0.5 * np.sum((means + centre) * weight, axis=1)
    weight[:, :WIDTH] += name_weight * names
    return linear_head(weight, bias)


def _plu() -> Tensors:
    """One code for each distinct description."""
    codes = {description_of(name): int(code) for code, name in plu_names().items()}
    return {"codes": np.array(list(codes.values())), "embeddings": embed_names(list(codes), TEMPLATES)}
