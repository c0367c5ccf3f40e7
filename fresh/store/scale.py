"""What the store's scale offers: products of its list, and a limit to the shipped ones that it sells."""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass

from fresh.store.database import query, transaction
from fresh.store.products import Product, code_key, get_product, insert_products, search_text

_LIMIT = "scale_limit"


@dataclass(frozen=True)
class AddedProduct:
    name: str  # Its class on the scale, which stays when the product is renamed.
    code: str
    name_embedding: bytes  # float32


def added_products() -> list[AddedProduct]:
    rows = query("SELECT scale_class, code, name_embedding FROM products WHERE scale_class > '' ORDER BY 1")
    return [AddedProduct(*row) for row in rows]


def listed_on_scale() -> dict[str, Product]:
    """The added products' rows of the list, by class."""
    rows = query("SELECT scale_class, id FROM products WHERE scale_class > ''")
    return {label: product for label, number in rows if (product := get_product(number))}


def ids_on_scale(store: sqlite3.Connection) -> set[int]:
    return {number for (number,) in store.execute("SELECT id FROM products WHERE scale_class > ''")}


def save_added_product(added: AddedProduct) -> None:
    """A product that the list has, by its code or else its name, keeps its row and its prices."""
    product = Product(added.name, added.code)
    find = """SELECT id FROM products WHERE scale_class = ?1 OR code_key = ?2 OR search_text = ?3
        ORDER BY scale_class IS ?1 DESC, code_key IS ?2 DESC"""
    wanted = [added.name, code_key(product.code), search_text(product)]
    with transaction() as store:
        if not store.execute(find, wanted).fetchone():
            insert_products(store, [product])
        store.execute(
            "UPDATE products SET scale_class = ?, name_embedding = ? WHERE id = ?",
            [added.name, added.name_embedding, *store.execute(find, wanted).fetchone()],
        )


def take_off_scale(name: str) -> None:
    with transaction() as store:
        store.execute(
            "UPDATE products SET scale_class = NULL, name_embedding = NULL WHERE scale_class = ?", [name]
        )


def scale_limit() -> frozenset[str] | None:
    """Which of the shipped products the store sells. None for all."""
    rows = query("SELECT value FROM settings WHERE name = ?", _LIMIT)
    return frozenset(json.loads(rows[0][0])) if rows else None


def save_scale_limit(labels: Collection[str] | None) -> None:
    with transaction() as store:
        store.execute("DELETE FROM settings WHERE name = ?", [_LIMIT])
        if labels is not None:
            store.execute("INSERT INTO settings VALUES (?, ?)", [_LIMIT, json.dumps(sorted(labels))])
