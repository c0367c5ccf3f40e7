"""Which foods a store's photos show, so that `auto` can hand those to the model that they teach."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from fresh.data.folders import LabelledPhoto
from fresh.foods import FOODS, Kind
from fresh.photos.intake import PhotoError, read_photo
from fresh.routing import food_of

SAMPLE = 12
LEAST_SHARE = 0.25


def foods_in(photos: Sequence[LabelledPhoto]) -> list[str]:
    """The commonest first. Empty for a food that Fresh has no name for."""
    names: Counter[str | None] = Counter()
    for source in photos[:: max(1, len(photos) // SAMPLE)]:
        with suppress(PhotoError):
            names[food_of(read_photo(source.read(), source.name))] += 1
    common = [name for name, count in names.most_common() if count >= LEAST_SHARE * names.total()]
    foods = [name for name in common if name] if common and common[0] else []
    # One meat is easily taken for another, and a model of one must not be handed the other.
    return [name for name in foods if name == foods[0] or FOODS[name] is Kind.PRODUCE]
