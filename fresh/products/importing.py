"""Brings a file's products into the store's list: all of them, or none."""

from collections import defaultdict, deque
from dataclasses import dataclass, field, replace

from fresh.cards import Card
from fresh.errors import FreshError
from fresh.products.reading import FileFormat, ProductFile, read_products
from fresh.store.database import transaction
from fresh.store.models import taught_cards
from fresh.store.products import (
    FIELDS,
    Product,
    code_key,
    delete_products,
    insert_products,
    stored_products,
    update_products,
)
from fresh.store.scale import ids_on_scale
from fresh.store.settings import load_settings


@dataclass
class Changes:
    added: list[Product] = field(default_factory=list)
    changed: list[Product] = field(default_factory=list)
    unchanged: int = 0
    missing: list[Product] = field(default_factory=list)  # In the list and not in the file, nor on the scale.
    deletes_missing: bool = False

    def summary(self) -> str:
        deleted = f", {len(self.missing):,} deleted" * self.deletes_missing
        return (
            f"{len(self.added):,} new, {len(self.changed):,} changed, {self.unchanged:,} unchanged{deleted}"
        )


def linkable_models() -> list[Card]:
    """Those that a product may be graded by. Among the shipped ones, its food chooses."""
    return [card for card in taught_cards() if card.graded]


def read_product_file(name: str, data: bytes, form: FileFormat | None = None) -> ProductFile:
    models = {card.name for card in linkable_models()}
    try:
        return read_products(data, form or FileFormat(), models, load_settings().currency)
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None


def import_products(file: ProductFile, dry_run: bool = False, delete_missing: bool = False) -> Changes:
    """What the file leaves out stays: other products, other columns, and what is behind an empty cell.

    With `delete_missing` the other products go, except those that were added to the scale.
    """
    with transaction(write=not dry_run) as store:
        changes, on_scale = _changes(file, stored_products(store)), ids_on_scale(store)
        missing = [each for each in changes.missing if each.id not in on_scale]
        changes = replace(changes, missing=missing, deletes_missing=delete_missing)
        if not dry_run:
            delete_products(store, missing if delete_missing else ())
            update_products(store, changes.changed)
            insert_products(store, changes.added)
    return changes


def _changes(file: ProductFile, stored: list[Product]) -> Changes:
    by_code = {code_key(each.code): each for each in stored if each.code}
    # A product without a code is known by its name. So is every product, to a file without codes.
    by_name: dict[str, deque[Product]] = defaultdict(deque)
    for each in stored:
        if not (each.code and "code" in file.sources):
            by_name[each.name.casefold()].append(each)
    changes, rows_left = Changes(), defaultdict[str, int](int)
    unmatched = {each.id: each for each in stored}
    for product in file.products:
        rows_left[product.name.casefold()] += 1
    # Rows without a code choose first, so that no row with a new code takes their place.
    for product in sorted(file.products, key=lambda each: bool(each.code)):
        name = product.name.casefold()
        rows_left[name] -= 1
        if known := by_code.get(code_key(product.code)):
            matches = [known]
        elif product in file.nameless:
            row = file.products[product]
            raise FreshError(f"Row {row}: {product.code} is not in the list yet, so it needs a name.")
        elif "code" in file.sources or rows_left[name]:
            matches = [by_name[name].popleft()] if by_name.get(name) else []
        else:  # One name's price goes to all its barcodes.
            matches = list(by_name.pop(name, ()))
        for match in matches:
            unmatched.pop(match.id, None)
            updated = _updated(match, product, product not in file.nameless)
            changes.changed += [updated] * (updated is not match)
            changes.unchanged += updated is match
        changes.added += [product] * (not matches)
    return replace(changes, missing=list(unmatched.values()))


def _updated(stored: Product, read: Product, named: bool) -> Product:
    kept = {"code": bool(stored.code), "name": not named}  # A spreadsheet may have dropped the code's zeros.
    news = {
        name: value
        for name in FIELDS
        if (value := getattr(read, name)) not in (None, "", getattr(stored, name)) and not kept.get(name)
    }
    return replace(stored, **news) if news else stored
