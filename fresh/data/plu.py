"""Produce look-up (PLU) codes, and the products that the shipped scale was trained on."""

import csv
import json
import re
from dataclasses import dataclass
from functools import cache

from fresh.paths import assets_dir

_ASIDES = re.compile(r"\([^)]*\)?|^(extra large|large|medium|small|jumbo)\b|\bregular\b| - ", re.IGNORECASE)


@dataclass(frozen=True)
class Product:
    label: str  # Its class, as in records.
    title: str
    food: str  # One of `foods.FOODS`.
    code: str  # The usual one of those that fit, or empty.
    description: str  # What SigLIP 2 is asked for.


@cache
def trained_products() -> dict[str, Product]:
    with (assets_dir() / "data" / "products.csv").open(encoding="utf-8", newline="") as file:
        return {row["label"]: Product(**row) for row in csv.DictReader(file)}


@cache
def plu_names() -> dict[str, str]:
    """By four-digit code, without the codes whose meaning each retailer chooses."""
    names = json.loads((assets_dir() / "data" / "plu" / "codes.json").read_bytes())
    return {code: name for code, name in names.items() if "retailer assigned" not in name.lower()}


def plu_name(code: str) -> str | None:
    """A leading 9 marks the same product as organic."""
    return plu_names().get(code.removeprefix("9") if len(code) == 5 else code)


def description_of(name: str) -> str:
    """A product's name without its size and its asides, which a photo does not show."""
    return " ".join(_ASIDES.sub(" ", name.strip()).lower().split()) or name.lower()
