"""The produce study's two models by three background filters: `python -m benchmarks.filters`.

Each is trained with the filter that it is scored with, on shop photos alone, and nothing is refused.
"""

from collections.abc import Callable
from dataclasses import replace

import msgspec
import numpy as np

from benchmarks.common import fruit_of, print_table, test_photos, tray_photos
from fresh.cards import Card, shipped_card, shipped_cards
from fresh.catalogue.loading import finder_of
from fresh.models.produce import study_view
from fresh.photos.foreground import FILTERS, filtered
from fresh.photos.intake import open_photo
from fresh.training import produce_study

SHOP_PHOTOS, TRAY_PHOTOS = 300, 200
Scorer = Callable[[list[np.ndarray]], np.ndarray]


def trained(card: Card) -> Scorer:
    network, _ = produce_study.fit(card)
    return lambda pictures: produce_study.scores(network, np.stack(list(map(study_view, pictures))))


def main() -> None:
    shop, trays = test_photos(SHOP_PHOTOS, "produce"), tray_photos()[:TRAY_PHOTOS]
    photos = [open_photo(path) for path in [*(entry.path for entry in shop), *trays]]
    masks = [finder_of(shipped_card("produce-cnn")).find(photo).food_mask for photo in photos]
    wanted = np.array([*(entry.label for entry in shop), *(file.parent.parent.name for file in trays)])
    places = np.array(["shop"] * len(shop) + [file.parent.name for file in trays])
    rows = []
    for card in (card for card in shipped_cards() if card.family == "produce-study"):
        names = np.where(places[:, None] == "shop", card.classes, list(map(fruit_of, card.classes)))
        for name, title in FILTERS.items():
            score = trained(replace(card, recipe=msgspec.structs.replace(card.recipe, filter=name)))
            scores = score(
                [filtered(photo.pixels, mask, name)[0] for photo, mask in zip(photos, masks, strict=True)]
            )
            hits = np.take_along_axis(names, np.argsort(-scores)[:, :3], axis=1) == wanted[:, None]
            parts = (hits[places == place] for place in ("shop", "noBag", "bag"))
            rows.append(
                [
                    card.title,
                    title,
                    *(f"{part[:, 0].mean():.0%} / {part.any(1).mean():.0%}" for part in parts),
                ]
            )
        print_table(["Model", "Filter", "Shop", "Tray, loose", "Tray, in a bag"], rows)


if __name__ == "__main__":
    main()
