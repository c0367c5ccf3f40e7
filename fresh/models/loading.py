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
    "produce": "fresh.models.produce:EmbeddingModel",
    "produce-study": "fresh.models.produce:StudyModel",
    "frozen": "fresh.models.taught:FrozenBackbone",
    "taught": "fresh.models.taught:TaughtModel",
}


def load_model(name: str, held_out_fold: int | None = None, runtime: Runtime = fast) -> Model:
    """The model that users get or, for the grouped set, the fit of it that never saw one fold."""
    return _load(name, held_out_fold, runtime, card(name).stored_as)


def family_of(name: str) -> type[Model]:
    return resolve_name(FAMILIES[name])


@lru_cache(maxsize=24)
def _load(name: str, held_out_fold: int | None, runtime: Runtime, version: str) -> Model:
    return family_of(card(name).family)(card(name), runtime, held_out_fold)
