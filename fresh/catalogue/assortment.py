"""The products on a store's scale: which there are, what they are called, and adding or leaving out some."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from fresh.cards import Card
from fresh.catalogue.loading import is_teachable, load_model
from fresh.data.plu import Product, description_of, plu_name, plu_names, trained_products
from fresh.errors import FreshError
from fresh.models.assortment import AssortedModel, is_stored, name_embeddings
from fresh.models.base import Model
from fresh.names import singular_key
from fresh.runtime.backbones import SIGLIP
from fresh.store.database import StoreError
from fresh.store.scale import (
    AddedProduct,
    added_products,
    save_added_product,
    save_scale_limit,
    scale_limit,
    take_off_scale,
)

LONGEST_NAME = 80
MOST_ADDED = 2000
_PACK = re.compile(r"^(pint|quart|bulk) | berries$")  # The PLU list has "Pint Strawberries Berries".


def served(model: Model) -> Model:
    """The model as this store uses it. Only a scale's model that can be taught follows the store's list."""
    if not _knows_shop(model.card):
        return model
    with suppress(StoreError):  # The shipped models need no store.
        return _assorted(model, tuple(added_products()), scale_limit())
    return model


def served_card(card: Card) -> Card:
    return card if card.graded else served(load_model(card.name)).card


def products_of(card: Card) -> dict[str, Product]:
    """By class."""
    added: Sequence[AddedProduct] = ()
    with suppress(StoreError):
        added = added_products()
    return {label: _product(label, added) for label in card.classes}


def search_text(product: Product) -> str:
    """Its variety, its kind and its code, so that a search finds it by any."""
    kind = "" if product.food in product.title.casefold() else f" ({product.food})"
    return f"{product.title}{kind}" + f" · {product.code}" * bool(product.code)


def look_up(typed: str) -> Product:
    """What a name or a PLU code stands for: a product that the scale has, or a new one."""
    text = " ".join(typed.split())
    if not (any(map(str.isalnum, text)) and text.isprintable() and len(text) <= LONGEST_NAME):
        raise FreshError(f"Type a PLU code, or a product's name of up to {LONGEST_NAME} characters.")
    code, name = "", text
    if text.isdigit():
        code, name = text, plu_name(text) or ""
        if not name:
            raise FreshError(f"{text} is no PLU code with a fixed meaning. Type the product's name instead.")
    added = added_products()
    for product in (*trained_products().values(), *(_product(each.name, added) for each in added)):
        spellings = {singular_key(each) for each in (product.label, product.title, product.description)}
        if (code and code == product.code) or {
            singular_key(name),
            singular_key(description_of(name)),
        } & spellings:
            return product
    if not code:  # In the PLU list's own spelling, a name needs no download.
        listed = ((number, description_of(each)) for number, each in plu_names().items())
        plain = ((number, _PACK.sub("", description_of(each))) for number, each in plu_names().items())
        code, name = next(
            (each for each in chain(listed, plain) if singular_key(each[1]) == singular_key(name)), ("", name)
        )
    return replace(_product(name), code=code)


def add_product(typed: str) -> Product:
    """With no photos. A name outside the PLU list needs SigLIP 2's text tower, which is downloaded once."""
    product = look_up(typed)
    if product.label in trained_products():
        if (limit := scale_limit()) is not None:
            save_scale_limit(limit | {product.label})
    elif product.label not in (names := [each.name for each in added_products()]):
        if len(names) >= MOST_ADDED:
            raise FreshError(f"The scale takes up to {MOST_ADDED:,} added products. Remove one first.")
        embedding = name_embeddings([_read_as(product)])[0].astype(np.float32)
        save_added_product(AddedProduct(product.label, product.code, embedding.tobytes()))
    return product


def needs_download(typed: str) -> bool:
    product = look_up(typed)
    return product.label not in trained_products() and not is_stored(_read_as(product))


def remove_product(typed: str) -> Product:
    product, added = look_up(typed), [each.name for each in added_products()]
    limit = scale_limit()
    offered = [*(trained_products() if limit is None else limit), *added]
    if product.label not in offered:
        raise FreshError(f"{product.title} is not on the scale.")
    _require_two(len(offered) - 1)
    if product.label in added:
        take_off_scale(product.label)
    else:
        save_scale_limit(set(offered) - {product.label, *added})
    return product


def limit_scale(labels: Sequence[str] | None) -> None:
    """To these of the shipped products, or with None to all. Added and taught products stay."""
    sold = None if labels is None else trained_products().keys() & set(labels)
    if sold is not None:
        _require_two(len(sold) + len(added_products()))
    save_scale_limit(sold)


@lru_cache(maxsize=8)
def _assorted(model: Model, added: tuple[AddedProduct, ...], limit: frozenset[str] | None) -> Model:
    # A model that was taught on the earlier backbone cannot read names.
    names = {each.name: np.frombuffer(each.name_embedding, np.float32) for each in added}
    names = names if model.card.backbone == SIGLIP else {}
    sold = [
        name
        for name in model.card.classes
        if limit is None or name in limit or name not in trained_products()
    ]
    unchanged = not names and sold == model.card.classes
    return model if unchanged or len(sold) + len(names) < 2 else AssortedModel(model, names, sold)


def _product(label: str, added: Sequence[AddedProduct] = ()) -> Product:
    """A class of a scale's model, with its proper name and its PLU code where it has them."""
    code = next((each.code for each in added if each.name == label), "")
    return trained_products().get(label) or Product(label, label[:1].upper() + label[1:], "", code, "")


def _read_as(product: Product) -> str:
    return plu_name(product.code) or product.label


def _knows_shop(card: Card) -> bool:
    return not card.graded and is_teachable(card) and trained_products().keys() <= set(card.classes)


def _require_two(products: int) -> None:
    if products < 2:
        raise FreshError("The scale needs two products or more. Nothing was changed.")
