"""The scale's classes in the store's product list."""

from collections.abc import Iterable

from fresh.data.plu import trained_products
from fresh.store.products import Product, find_product, products_named
from fresh.store.scale import listed_on_scale


def listed_products(classes: Iterable[str]) -> dict[str, Product]:
    """By class, those that the list has: added to the scale, under their PLU code, or under their name."""
    added = listed_on_scale()
    return {label: product for label in classes if (product := added.get(label) or _listed(label))}


def prices_of(classes: Iterable[str]) -> dict[str, float]:
    return {label: each.price for label, each in listed_products(classes).items() if each.price}


def _listed(label: str) -> Product | None:
    shipped = trained_products().get(label)
    if shipped and (product := find_product(shipped.code)):
        return product
    named = products_named(shipped.title if shipped else label)
    return named[0] if len({each.price for each in named}) == 1 else None
