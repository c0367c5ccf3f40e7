"""The store's one product list. A row has one code, so several rows may share a name."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from fresh.costs.dates import Markdowns
from fresh.costs.scenario import Scenario
from fresh.costs.settings import MAX_AMOUNT
from fresh.errors import FreshError
from fresh.store.database import query, transaction
from fresh.store.markdowns import read_markdowns, write_markdowns
from fresh.store.settings import load_settings

LONGEST_NAME = 200
LONGEST_CODE = 20
FIELDS = {
    "name": "name",
    "code": "barcode or PLU",
    "food": "food",
    "price": "price",
    "cost_price": "cost price",
    "markdowns": "markdown steps",
    "model": "model",
}
_STORED = (*FIELDS, "code_key", "search_text")
_SELECT = f"SELECT {', '.join(FIELDS)}, id FROM products"
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Product:
    name: str
    code: str = ""  # The digits of its barcode or PLU, as the store writes them.
    food: str | None = None  # One of `foods.FOODS`.
    price: float | None = None  # None for the scenario's.
    cost_price: float | None = None
    markdowns: Markdowns | None = None  # None for the store's. Empty for no markdown by date.
    model: str | None = None  # The name of its reference or taught model.
    id: int | None = None  # None until it is saved.

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= LONGEST_NAME:
            raise FreshError(f"A product needs a name of up to {LONGEST_NAME} characters.")
        if not re.fullmatch(f"[0-9]{{0,{LONGEST_CODE}}}", self.code):
            raise FreshError(f"A barcode or PLU is up to {LONGEST_CODE} digits, not {self.code[:40]!r}.")
        if self.price is not None and not 0 < self.price <= MAX_AMOUNT:
            raise FreshError(f"The price must be above 0 and at most {MAX_AMOUNT:,.0f}.")
        if self.cost_price is not None and not 0 <= self.cost_price <= MAX_AMOUNT:
            raise FreshError(f"The cost price must be between 0 and {MAX_AMOUNT:,.0f}.")

    def priced(self, scenario: Scenario) -> Scenario:
        """The scenario at this product's price, with the same share off for food that looks half-fresh."""
        if self.price is None:
            return scenario
        share = scenario.discount_price / scenario.full_price if scenario.full_price else 1
        discount_price = min(round(self.price * share, 2), MAX_AMOUNT)
        return replace(scenario, full_price=self.price, discount_price=discount_price)


def code_key(code: str) -> str | None:
    """UPC-A, EAN-13, GTIN-14 and what a spreadsheet leaves of them differ only in their leading zeros."""
    return code.lstrip("0") or None


def search_text(product: Product) -> str:
    return f"{_folded(product.name)} {product.code}"


def find_product(code: str) -> Product | None:
    """By a scanned or typed barcode or PLU."""
    if not (key := code_key(code.strip())):
        return None
    # Many tills list a barcode without its check digit.
    for each in (key, key[:-1]) if 10 < len(key) <= 14 else (key,):
        if rows := query(f"{_SELECT} WHERE code_key = ?", each):
            return _product(rows[0])
    return _weighed(key) if re.fullmatch("2[0-9]{11,12}", key) else None


def get_product(product_id: int) -> Product | None:
    return next(map(_product, query(f"{_SELECT} WHERE id = ?", product_id)), None)


def products_named(name: str) -> list[Product]:
    start = search_text(Product(name[:LONGEST_NAME]))
    rows = query(f"{_SELECT} WHERE search_text BETWEEN ?1 AND ?1 || ':' AND search_text = ?1 || code", start)
    return list(map(_product, rows))


def search_products(text: str = "", limit: int | None = 50, skip: int = 0) -> list[Product]:
    """Those with every word in their name or code, by name. A whole code finds its product first."""
    condition, words = _matching(text)
    exact = find_product(text) if text.strip().isdecimal() else None
    rows = query(
        f"{_SELECT} WHERE {condition} OR id IS ? ORDER BY {'id IS NOT ?, ' * bool(exact)} search_text, id "
        "LIMIT ? OFFSET ?",
        *words,
        *([exact.id] * 2 if exact else [None]),
        -1 if limit is None else limit,
        skip,
    )
    return list(map(_product, rows))


def count_products(text: str = "") -> int:
    condition, words = _matching(text)
    return sum(count for (count,) in query(f"SELECT count(*) FROM products WHERE {condition}", *words))


def save_product(product: Product, was: Product | None = None) -> Product:
    """Adds it, or changes the product that `was` shown for editing. Returns it as it is now stored.

    Only what differs from `was` is written, so that two people can edit one product at once. If both changed
    the same field, the second is told.
    """
    with transaction() as store:
        if was:
            product = _merged(product, was, _stored(store, "id", was.id))
        other = _stored(store, "code_key", code_key(product.code))
        if other and not was and replace(other, id=product.id) == product:  # A double click.
            return other
        if other and not (was and other.id == was.id):
            raise FreshError(f"{product.code} is already the code of {other.name}.")
        if was:
            update_products(store, [product])
            return product
        insert_products(store, [product])
        return replace(product, id=store.execute("SELECT last_insert_rowid()").fetchone()[0])


def delete_product(product_id: int) -> None:
    with transaction() as store:
        store.execute("DELETE FROM products WHERE id = ?", [product_id])


def stored_products(store: sqlite3.Connection) -> list[Product]:
    return list(map(_product, store.execute(f"{_SELECT} ORDER BY id")))


def insert_products(store: sqlite3.Connection, products: Iterable[Product]) -> None:
    insert = f"INSERT INTO products ({', '.join(_STORED)}) VALUES ({', '.join('?' * len(_STORED))})"
    store.executemany(insert, map(_row, products))


def update_products(store: sqlite3.Connection, products: Iterable[Product]) -> None:
    update = f"UPDATE products SET {' = ?, '.join(_STORED)} = ? WHERE id = ?"
    store.executemany(update, ((*_row(product), product.id) for product in products))


def delete_products(store: sqlite3.Connection, products: Iterable[Product]) -> None:
    store.executemany("DELETE FROM products WHERE id = ?", ([product.id] for product in products))


def _merged(edited: Product, was: Product, stored: Product | None) -> Product:
    if stored is None:
        raise FreshError(f"Someone has deleted {was.name} meanwhile. Add it again if it is still sold.")
    changes = {name: getattr(edited, name) for name in FIELDS if getattr(edited, name) != getattr(was, name)}
    for name, value in changes.items():
        if getattr(stored, name) not in (value, getattr(was, name)):
            raise FreshError(
                f"Someone else has changed the {FIELDS[name]} of {was.name} meanwhile, so nothing was saved. "
                "Open the product again to see their change."
            )
    return replace(stored, **changes)


def _weighed(key: str) -> Product | None:
    """A store's own barcode holds a weight or a price. A list gives any of them, or just the first digits."""
    if not (country := load_settings().country):
        return None
    from biip.checksums import gs1_standard_check_digit  # Slow to import.

    from fresh.labels.gs1 import product_code

    def item(digits: str) -> str | None:
        payload = digits.ljust(12, "0")[:12]
        return product_code(f"{payload}{gs1_standard_check_digit(payload)}", country)

    wanted = item(key)
    near = map(_product, query(f"{_SELECT} WHERE code_key GLOB '{key[:6]}*' ORDER BY id"))
    found = [each for each in near if wanted and item(each.code.lstrip("0")) == wanted]
    return found[0] if len({(each.name, each.price) for each in found}) == 1 else None


def _matching(text: str) -> tuple[str, list[str]]:
    words = _folded(text[:LONGEST_NAME]).encode(errors="replace").decode().split()
    return " AND ".join(["1", *["instr(search_text, ?)"] * len(words)]), words


def _folded(text: str) -> str:
    """Without case and accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def _stored(store: sqlite3.Connection, column: str, value: object) -> Product | None:
    return next(map(_product, store.execute(f"{_SELECT} WHERE {column} = ?", [value])), None)


def _product(row: tuple[Any, ...]) -> Product:
    name, code, food, price, cost_price, steps, model, product_id = row
    return Product(name, code, food, price, cost_price, steps and read_markdowns(steps), model, product_id)


def _row(each: Product) -> tuple[Any, ...]:
    steps = None if each.markdowns is None else write_markdowns(each.markdowns)
    fields = each.name, each.code, each.food, each.price, each.cost_price, steps, each.model
    return *fields, code_key(each.code), search_text(each)
