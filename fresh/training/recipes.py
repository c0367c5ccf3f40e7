"""Rebuilds a shipped model from the recipe in its card, and records the run there."""

from dataclasses import replace
from datetime import date
from pkgutil import resolve_name

from fresh.models.catalogue import Card, card, cards, save_card
from fresh.models.finder import FINDER_WEIGHTS
from fresh.models.head import save_weights
from fresh.training.loop import DEVICE

TRAINERS = {
    "regions": "fresh.training.regions:train",
    "resnet-fe": "fresh.training.resnet:train_frozen",
    "resnet-ft": "fresh.training.resnet:train_every_layer",
    "unet-densenet": "fresh.training.rot:train",
}


def train_recipe(name: str) -> list[Card]:
    """Returns the models whose stored predictions are now out of date."""
    if name == FINDER_WEIGHTS.stem:
        save_weights(FINDER_WEIGHTS, resolve_name("fresh.training.finder:train")())
        return [each for each in cards() if each.subject == "meat"]
    weights, curves = resolve_name(TRAINERS[card(name).family])(card(name))
    save_weights(card(name).weights_path, weights)
    curves = {title: values for title, values in curves.items() if values}
    save_card(replace(card(name), run={"date": date.today().isoformat(), "device": DEVICE, "curves": curves}))
    return [card(name)]
