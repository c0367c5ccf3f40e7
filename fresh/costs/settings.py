"""Every setting of a scenario: its name in files and URLs, its label, its range, and how people type it."""

import difflib
import re
from dataclasses import dataclass
from itertools import product
from typing import Literal

from fresh.errors import FreshError
from fresh.grades import GRADES

MAX_AMOUNT = 1e12
MAX_CURRENCY_LENGTH = 5

Kind = Literal["money", "chance", "count", "cell"]
RANGES: dict[Kind, tuple[float, float]] = {
    "money": (0, MAX_AMOUNT),
    "chance": (0, 1),
    "count": (1, MAX_AMOUNT),
    "cell": (-MAX_AMOUNT, MAX_AMOUNT),
}


@dataclass(frozen=True)
class Setting:
    label: str
    kind: Kind


def _key(text: str) -> str:
    return text.replace("-", "_")


PRICES = ("full_price", "discount_price")
# Rows are grades; columns are full price and discount.
PURCHASE_KEYS = [[_key(f"buy_{grade}_{price}") for price in ("full", "discount")] for grade in GRADES]
# The cost table's cells, row by row.
CELL_KEYS = [_key(f"cost_{actual}_as_{treated}") for actual, treated in product(GRADES, GRADES)]

ASSUMPTIONS = {
    "full_price": Setting("Full price", "money"),
    "discount_price": Setting("Discount price", "money"),
    **{
        key: Setting(f"{grade.capitalize()} bought at {price}", "chance")
        for grade, keys in zip(GRADES, PURCHASE_KEYS, strict=True)
        for price, key in zip(("full price", "a discount"), keys, strict=True)
    },
    "incident_cost": Setting("Incident cost", "money"),
    "check_cost": Setting("Hand check cost", "money"),
    "check_miss_rate": Setting("Hand check miss rate", "chance"),
    "items_per_day": Setting("Items a day", "count"),
    "shelf_half_fresh": Setting("Half-fresh on the shelf", "chance"),
    "shelf_spoiled": Setting("Spoiled on the shelf", "chance"),
}
SETTINGS = ASSUMPTIONS | {
    key: Setting(f"{actual.capitalize()} treated as {treated}", "cell")
    for key, (actual, treated) in zip(CELL_KEYS, product(GRADES, GRADES), strict=True)
}
KEYS = ("currency", *SETTINGS)


def closest_key(name: str) -> str | None:
    return next(iter(difflib.get_close_matches(name.casefold(), KEYS, n=1, cutoff=0.8)), None)


def checked_currency(value: object) -> str:
    text = value.strip() if isinstance(value, str) else ""
    if not 0 < len(text) <= MAX_CURRENCY_LENGTH or not text.isprintable() or re.search(r"\d", text):
        raise FreshError(f"Currency must be a sign or code of 1 to {MAX_CURRENCY_LENGTH} characters, like €.")
    return text


def checked_number(key: str, value: object) -> float:
    """The value of a setting, from a number or from text such as `90%`, `4,50` or `$100 000`."""
    setting = SETTINGS[key]
    if value is None or (isinstance(value, str) and not value.strip()):
        raise FreshError(f"{setting.label} is empty. Enter a number.")
    number = float(value) if isinstance(value, float) else _typed_number(setting, str(value))
    low, high = RANGES[setting.kind]
    if setting.kind == "chance" and not low <= number <= high:
        raise FreshError(f"{setting.label} must be between 0% and 100%, not {100 * number:,.10g}%.")
    if not low <= number <= high:
        raise FreshError(f"{setting.label} must be between {low:,.0f} and {high:,.0f}, not {number:,.15g}.")
    if setting.kind == "count" and not number.is_integer():
        raise FreshError(f"{setting.label} must be a whole number, not {number:g}.")
    return number + 0.0  # Turns -0 into 0.


def _typed_number(setting: Setting, typed: str) -> float:
    text = re.sub(r"[\s'’]", "", typed).replace("−", "-").strip("$€£¥")
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3}|\.\d\d0)", text):
        thousands, decimals = re.sub("[,.]", "", text), f"{float(text.replace(',', '.')):g}"
        raise FreshError(
            f"{setting.label}: {typed!r} could be {thousands} or {decimals}. Write one of those."
        )
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+\.\d+|-?\d{1,3}(,\d{3}){2,}", text):
        text = text.replace(",", "")
    if setting.kind == "chance" and text.endswith("%"):
        text = text[:-1] + "e-2"  # Unlike dividing by 100, this gives 0.07 exactly.
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise FreshError(f"{setting.label} must be a number, not {typed[:40]!r}.") from None
