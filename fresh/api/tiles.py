"""The scale's products as a screen shows them."""

from collections.abc import Sequence
from functools import cache
from typing import TypedDict

import numpy as np
from PIL import Image, ImageOps

from fresh.cards import Card
from fresh.catalogue.assortment import products_of, search_text
from fresh.costs.scenario import Scenario
from fresh.data.gallery import public_photo
from fresh.data.plu import trained_products
from fresh.data.sets import photos_of
from fresh.photos.intake import read_photo
from fresh.photos.pixels import to_jpeg
from fresh.products.scale import listed_products
from fresh.store.settings import load_settings
from fresh.subjects import PRODUCE

PICTURE_SHAPE = (360, 270)


class Tile(TypedDict):
    """`code` is the PLU. The price is that of the product list, where it has one."""

    label: str
    title: str
    code: str
    price: float | None
    price_text: str
    search_text: str
    has_picture: bool


def tiles_of(card: Card, labels: Sequence[str], use_store: bool = True) -> list[Tile]:
    products, listed = products_of(card), listed_products(labels) if use_store else {}
    money = Scenario(currency=load_settings().currency).money if listed else str

    def tile(label: str) -> Tile:
        own = listed.get(label)
        price = own.price if own else None
        return Tile(
            label=label,
            title=products[label].title,
            code=(own.code if own else "") or products[label].code,
            price=price,
            price_text=money(price) if price else "",
            search_text=search_text(products[label]),
            has_picture=label in trained_products(),
        )

    return list(map(tile, labels))


@cache
def picture_of(label: str) -> bytes:
    """The middle of a public training photo. Raises KeyError for a product of the store's own."""
    files = {entry.label: entry.file for entry in photos_of(PRODUCE.photo_set, "train")}
    image = Image.fromarray(read_photo(public_photo(files[label])).pixels)
    return to_jpeg(np.asarray(ImageOps.fit(image, PICTURE_SHAPE, bleed=0.15)))
