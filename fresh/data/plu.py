"""Produce look-up (PLU) codes, and the products that the shipped scale was trained on."""

import csv
import json
import re
from dataclasses import dataclass
from functools import cache

from fresh.data.download import DownloadError
from fresh.data.gallery import public_file
from fresh.data.sets import Entry
from fresh.paths import assets_dir

PLU_LIST = Entry(
    "plu",
    "codes.json",
    "1d568d9fcc67ab655b0acaa077d65ad35f55ce9aee2a3716e0487d486f806958",
    label="",
    group=-1,
    fold=-1,
    origin="ankane/plu/c82b5f1beabaa58788e971c2aee9484c44b6e0a1/plu_codes.json",
)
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
    try:
        names = json.loads(public_file(PLU_LIST))
    except DownloadError as error:
        raise DownloadError(
            "The list of PLU codes could not be downloaded. It is needed once: connect and try again."
        ) from error
    return {code: name for code, name in names.items() if "retailer assigned" not in name.lower()}


def plu_name(code: str) -> str | None:
    """A leading 9 marks the same product as organic."""
    return plu_names().get(code.removeprefix("9") if len(code) == 5 else code)


def description_of(name: str) -> str:
    """A product's name without its size and its asides, which a photo does not show."""
    return " ".join(_ASIDES.sub(" ", name.strip()).lower().split()) or name.lower()
