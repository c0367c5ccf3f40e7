"""Rebuilds a shipped model from the recipe in its card, and records the run there."""

from dataclasses import replace
from datetime import date
from pkgutil import resolve_name

from fresh.errors import FreshError
from fresh.models.catalogue import Card, card, finder_path, save_card, shipped_cards
from fresh.models.head import save_weights
from fresh.training.loop import DEVICE

TRAINERS = {
    "regions": "fresh.training.region_head:train",
    "resnet-fe": "fresh.training.resnet:train_frozen",
    "resnet-ft": "fresh.training.resnet:train_every_layer",
    "unet-densenet": "fresh.training.rot:train",
    "produce": "fresh.training.produce:train",
    "produce-study": "fresh.training.produce_study:train",
}
FINDER_TRAINERS = {
    "meat-finder": "fresh.training.finder:train",
    "produce-finder": "fresh.training.produce_finder:train",
}


def train_recipe(name: str) -> list[Card]:
    """Returns the models whose stored predictions are now out of date."""
    if name in FINDER_TRAINERS:
        subject = name.removesuffix("-finder")
        save_weights(finder_path(subject), resolve_name(FINDER_TRAINERS[name])())
        return [each for each in shipped_cards() if each.subject == subject]
    if card(name).stored_as:
        raise FreshError(f"{name} was taught from your photos. Teach it again with `fresh train FOLDER`.")
    weights, curves = resolve_name(TRAINERS[card(name).family])(card(name))
    save_weights(card(name).weights_path, weights)
    curves = {title: values for title, values in curves.items() if values}
    save_card(replace(card(name), run={"date": date.today().isoformat(), "device": DEVICE, "curves": curves}))
    return [card(name)]
