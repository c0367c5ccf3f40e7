"""Names the food in a photo, with the finder that the shipped models use."""

from functools import cache
from typing import cast

from fresh.cards import shipped_card
from fresh.catalogue.loading import finder_of
from fresh.finders.scene import Naming, SceneFinder
from fresh.photos.intake import Photo
from fresh.runtime.inference import Runtime, fast
from fresh.subjects import PRODUCE_FRESHNESS


def name_food(photo: Photo, runtime: Runtime = fast) -> Naming:
    return _finder(runtime).name(photo)


@cache
def _finder(runtime: Runtime) -> SceneFinder:
    return cast(SceneFinder, finder_of(shipped_card(PRODUCE_FRESHNESS.default_model), runtime=runtime))
