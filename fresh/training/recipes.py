"""Rebuilds a shipped model from the recipe in its card, and records the run there."""

import hashlib
from dataclasses import replace
from datetime import date
from pkgutil import resolve_name

import msgspec

from fresh.cards import Card, finder_path, save_card, shipped_cards
from fresh.catalogue import items
from fresh.catalogue.cards import card
from fresh.catalogue.loading import family_of
from fresh.errors import FreshError
from fresh.runtime.weights import Tensors, save_weights
from fresh.training import item_finder
from fresh.training.loop import DEVICE

TRAINERS = {
    "regions": "fresh.training.region_head:train",
    "resnet-fe": "fresh.training.resnet:train_frozen",
    "resnet-ft": "fresh.training.resnet:train_every_layer",
    "unet-densenet": "fresh.training.rot:train",
    "freshness": "fresh.training.freshness:train",
    "scale": "fresh.training.scale:train",
    "produce-study": "fresh.training.produce_study:train",
}
ITEM_FINDER = "item-finder"
FINDER_TRAINERS = {
    "meat-finder": "fresh.training.meat_finder:train",
    "produce-finder": "fresh.training.produce_finder:train",
    "scene-finder": "fresh.training.scene_finder:train",
}


def train_recipe(name: str) -> list[Card]:
    """Returns the models whose stored predictions are now out of date."""
    if name == ITEM_FINDER:
        save_weights(items.WEIGHTS, item_finder.train())
        return [each for each in shipped_cards() if family_of(each).grades_items]
    if name in FINDER_TRAINERS:
        return _add_finder_version(name.removesuffix("-finder"), resolve_name(FINDER_TRAINERS[name])())
    if card(name).stored_as:
        raise FreshError(f"{name} was taught from your photos. Teach it again with `fresh train FOLDER`.")
    weights, curves = resolve_name(TRAINERS[card(name).family])(card(name))
    save_weights(card(name).weights_path, weights)
    curves = {title: values for title, values in curves.items() if values}
    save_card(replace(card(name), run={"date": date.today().isoformat(), "device": DEVICE, "curves": curves}))
    return [card(name)]


def _add_finder_version(finder: str, weights: Tensors) -> list[Card]:
    """Shipped models move to it. Taught ones keep the version that they were fitted on."""
    draft = finder_path(finder, "draft")
    save_weights(draft, weights)
    version = hashlib.sha256(draft.read_bytes()).hexdigest()[:8]
    draft.replace(finder_path(finder, version))
    moved = [
        replace(each, depends_on=msgspec.structs.replace(each.depends_on, finder_version=version))
        for each in shipped_cards()
        if each.finder == finder
    ]
    for each in moved:
        save_card(each)
    return moved
