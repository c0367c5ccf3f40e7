"""Turns a card into a running model, importing its family only then."""

from functools import lru_cache
from pkgutil import resolve_name

from fresh.models.base import Model
from fresh.models.catalogue import card
from fresh.models.runtime import Runtime, fast

FAMILIES = {
    "regions": "fresh.models.regions:RegionModel",
    "resnet-fe": "fresh.models.resnet:ResNetModel",
    "resnet-ft": "fresh.models.resnet:ResNetModel",
    "unet-densenet": "fresh.models.rot:RotModel",
}


@lru_cache(maxsize=32)
def load_model(name: str, held_out_fold: int | None = None, runtime: Runtime = fast) -> Model:
    """The shipped model or, for the grouped set, the fit of it that never saw one fold."""
    model_card = card(name)
    return resolve_name(FAMILIES[model_card.family])(model_card, runtime, held_out_fold)
