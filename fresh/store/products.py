"""What the store's scale offers: products added by name, and a limit to those that the store sells."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from fresh.store.database import query, transaction

_LIMIT = "scale_limit"


@dataclass(frozen=True)
class AddedProduct:
    name: str
    code: str
    name_embedding: bytes  # float32


def added_products() -> list[AddedProduct]:
    rows = query("SELECT name, coalesce(code, ''), name_embedding FROM products WHERE on_scale ORDER BY name")
    return [AddedProduct(*row) for row in rows]


def save_added_product(product: AddedProduct) -> None:
    with transaction() as store:
        store.execute(
            """INSERT INTO products (name, code, name_embedding, on_scale) VALUES (?, ?, ?, 1)
            ON CONFLICT (name) DO UPDATE SET code = excluded.code, name_embedding = excluded.name_embedding,
            on_scale = 1""",
            [product.name, product.code or None, product.name_embedding],
        )


def take_off_scale(name: str) -> None:
    with transaction() as store:
        store.execute("UPDATE products SET on_scale = 0 WHERE name = ?", [name])


def scale_limit() -> frozenset[str] | None:
    """Which of the shipped products the store sells. None for all."""
    rows = query("SELECT value FROM settings WHERE name = ?", _LIMIT)
    return frozenset(json.loads(rows[0][0])) if rows else None


def save_scale_limit(labels: Collection[str] | None) -> None:
    with transaction() as store:
        store.execute("DELETE FROM settings WHERE name = ?", [_LIMIT])
        if labels is not None:
            store.execute("INSERT INTO settings VALUES (?, ?)", [_LIMIT, json.dumps(sorted(labels))])
