"""Rebuilds a shipped model from the recipe in its card."""

from pkgutil import resolve_name

from fresh.models.catalogue import card
from fresh.models.finder import FINDER_WEIGHTS
from fresh.training.heads import save_weights

TRAINERS = {"regions": "fresh.training.regions:train", "resnet-fe": "fresh.training.resnet:train"}


def train_recipe(name: str) -> None:
    if name == FINDER_WEIGHTS.stem:
        save_weights(FINDER_WEIGHTS, resolve_name("fresh.training.finder:train")())
        return
    model_card = card(name)
    save_weights(model_card.weights_path, resolve_name(TRAINERS[model_card.family])(model_card))
