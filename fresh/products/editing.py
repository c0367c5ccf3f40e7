"""Saves a product from what was typed about it."""

from collections.abc import Mapping

from fresh.errors import FreshError
from fresh.products.importing import linkable_models
from fresh.products.text import read_product
from fresh.store.products import Product, save_product
from fresh.store.settings import load_settings


def save_typed(typed: Mapping[str, str], was: Product | None = None) -> Product:
    product = read_product(typed if was else {"name": "", **typed}, was, load_settings().currency)
    is_new_link = product.model and product.model != (was and was.model)
    if is_new_link and product.model not in [card.name for card in linkable_models()]:
        raise FreshError(f"This store has no model of its own named {product.model!r} that gives grades.")
    return save_product(product, was)
