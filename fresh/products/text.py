"""A product's fields as people type them, in a form or in a file."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fresh.errors import FreshError
from fresh.foods import known_food
from fresh.numerals import write_number
from fresh.store.markdowns import read_markdowns, write_markdowns
from fresh.store.products import FIELDS, Product
from fresh.tables.columns import read_number

_ROUNDED = re.compile(r"\d([.,]\d+)?e\+?\d+", re.IGNORECASE)
_NUMBER_DRESS = re.compile(r"^=?['\"]|\"$|[.,]0{1,2}$|[\s\-]")  # ="4011", '4011, 4011.0 and 4 006381 333931.
_GROUPED = re.compile(r"\d{1,3}([.,'’])\d{3}(\1\d{3})*")
_UNSEEN = re.compile("[\x00-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_known_food = lru_cache(maxsize=256)(known_food)


def read_name(text: str) -> str:
    return " ".join(_UNSEEN.sub(" ", unicodedata.normalize("NFC", text)).split())


def rounded_barcode(text: str) -> FreshError:
    return FreshError(
        f"A spreadsheet has rounded the barcode to {text}, and its last digits are lost. "
        "Export the list from the till again, or format the column as text before it is saved."
    )


def read_code(text: str) -> str:
    """Empty for no code, which tills also write as 0."""
    if not (text.isascii() and text.isdigit()):
        if _ROUNDED.fullmatch(text := read_name(text)):
            raise rounded_barcode(text)
        digits = re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else _NUMBER_DRESS.sub("", text)
        if not re.fullmatch("[0-9]*", digits):
            raise FreshError(f"A barcode or PLU has only digits, so it cannot be {text[:40]!r}.")
        text = digits
    return text if text.strip("0") else ""


def read_field(field: str, text: str, currency: str = "", decimal_mark: str = "") -> Any:
    match field:
        case "name":
            return read_name(text)
        case "code":
            return read_code(text)
        case "price":  # Tills write 0 where the price is keyed in at the checkout.
            return read_number(text, f"The {FIELDS[field]}", decimal_mark, currency) or None
        case "cost_price":
            return read_number(text, f"The {FIELDS[field]}", decimal_mark, currency)
        case _ if not text.strip():
            return None
        case "food":
            return _known_food(text)
        case "markdowns":
            return read_markdowns(text)
    return text.strip()


def read_product(typed: Mapping[str, str], was: Product | None = None, currency: str = "") -> Product:
    """From a form. The fields that it lacks stay as they were."""
    values = {field: read_field(field, text, currency) for field, text in typed.items()}
    return replace(was, **values) if was else Product(**values)


def write_product(product: Product) -> dict[str, str]:
    """What `read_product` reads back."""
    return {
        "name": product.name,
        "code": product.code,
        "food": product.food or "",
        "price": _write_amount(product.price),
        "cost_price": _write_amount(product.cost_price),
        "markdowns": "" if product.markdowns is None else write_markdowns(product.markdowns),
        "model": product.model or "",
    }


def _write_amount(amount: float | None) -> str:
    if amount is None:
        return ""
    return f"{amount:.2f}" if round(amount, 2) == amount else write_number(amount)
