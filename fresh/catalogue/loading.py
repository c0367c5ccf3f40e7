"""Builds a running model from its card, importing its family and its finder only then."""

from functools import cache, lru_cache
from pkgutil import resolve_name

from fresh.cards import Card, finder_path
from fresh.catalogue.cards import card
from fresh.errors import FreshError
from fresh.finders.base import Finder
from fresh.models.base import Model
from fresh.models.taught import TaughtModel
from fresh.runtime.backbones import REVISIONS
from fresh.runtime.inference import Runtime, fast
from fresh.runtime.weights import load_weights

FAMILIES = {
    "regions": "fresh.models.regions:RegionModel",
    "resnet-fe": "fresh.models.resnet:ResNetModel",
    "resnet-ft": "fresh.models.resnet:ResNetModel",
    "unet-densenet": "fresh.models.rot:RotModel",
    "produce": "fresh.models.produce:EmbeddingModel",
    "freshness": "fresh.models.freshness:FreshnessModel",
    "scale": "fresh.models.scale:ScaleModel",
    "produce-study": "fresh.models.produce:StudyModel",
    "reference": "fresh.models.reference:ReferenceModel",
    "frozen": "fresh.models.frozen:FrozenBackbone",
    "added": "fresh.models.added:AddedModel",
}
FINDERS = {
    "meat": "fresh.finders.meat:MeatFinder",
    "produce": "fresh.finders.produce:ProduceFinder",
    "scene": "fresh.finders.scene:SceneFinder",
    "whole-photo": "fresh.finders.whole_photo:WholePhotoFinder",
}


def load_model(name: str, held_out_fold: int | None = None, runtime: Runtime = fast) -> Model:
    """The model that users get or, for a cross-validated set, the fit of it that never saw one fold."""
    return _load(name, held_out_fold, runtime, card(name).stored_as)


def build_base(card: Card, held_out_fold: int | None = None, runtime: Runtime = fast) -> Model:
    """The model without what it was taught. A taught model's file carries its base's own head."""
    family, needs = family_of(card), card.depends_on
    if needs.features != family.features_version or not needs.encoders.items() <= REVISIONS.items():
        raise _from_another_release(card)
    return family(card, finder_of(card, held_out_fold, runtime), runtime, held_out_fold)


def family_of(card: Card) -> type[Model]:
    if card.base_family not in FAMILIES:
        raise _from_another_release(card)
    return resolve_name(FAMILIES[card.base_family])


def is_teachable(card: Card) -> bool:
    return card.base_family in FAMILIES and family_of(card).teachable


def finder_of(card: Card, held_out_fold: int | None = None, runtime: Runtime = fast) -> Finder:
    if card.finder not in FINDERS or not all(path.exists() for path in card.weight_files[1:]):
        raise _from_another_release(card)
    return _finder(card.finder, card.depends_on.finder_version, held_out_fold, runtime)


@lru_cache(maxsize=24)
def _load(name: str, held_out_fold: int | None, runtime: Runtime, version: str) -> Model:
    base = build_base(card(name), held_out_fold, runtime)
    return TaughtModel(base) if base.card.recipe.base_family else base


@cache  # Models that share a finder share what it found.
def _finder(name: str, version: str, held_out_fold: int | None, runtime: Runtime) -> Finder:
    weights = load_weights(finder_path(name, version)) if version else {}
    return resolve_name(FINDERS[name])(weights, runtime, held_out_fold)


def _from_another_release(card: Card) -> FreshError:
    return FreshError(
        f"{card.name} was fitted on a finder or features that this Fresh does not have. "
        "Upgrade Fresh, or teach the model again."
    )
