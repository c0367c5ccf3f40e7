"""Every setting of a scenario: its name in files and URLs, its label, its range, and how people type it."""

import difflib
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from typing import Any, Literal

from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.numerals import Numeral, read_numeral, write_number
from fresh.subjects import ANY_FOOD, SUBJECTS, Subject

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
FOOD = "food"  # In a file or link, the name of the subject that its settings are for.


def closest_key(name: str) -> str | None:
    return next(iter(difflib.get_close_matches(name.casefold(), (FOOD, *KEYS), n=1, cutoff=0.8)), None)


def checked_food(value: object) -> Subject:
    graded = {
        name_key(subject.name): subject
        for subject in SUBJECTS.values()
        if subject.grades and subject is not ANY_FOOD
    }
    if (subject := graded.get(name_key(str(value)))) is None:
        names = " or ".join(each.name for each in graded.values())
        raise FreshError(f"The food must be {names}, not {str(value)[:40]!r}.")
    return subject


def checked_currency(value: object) -> str:
    text = value.strip() if isinstance(value, str) else ""
    if not 0 < len(text) <= MAX_CURRENCY_LENGTH or not text.isprintable() or re.search(r"\d", text):
        raise FreshError(f"Currency must be a sign or code of 1 to {MAX_CURRENCY_LENGTH} characters, like €.")
    return text


def checked_number(key: str, value: object) -> float:
    return saved_number(SETTINGS[key], value)


def saved_number(setting: Setting, value: object, currency: str = "") -> float:
    """The value of a setting in a file or link, from a number or text such as `90%`, `4,50` or `$100 000`."""
    if isinstance(value, float | int) and not isinstance(value, bool):
        number = float(value)
    else:
        numeral = _numeral(setting, "" if value is None else str(value), currency)
        # Links hold what Python prints, where a point starts decimals and no decimal ends in 0.
        if re.search(r"\.\d\d[1-9]", numeral.text):
            numeral = replace(numeral, readings=numeral.readings[-1:])
        number = _value(setting, numeral)
    if problem := _problem(setting, number):
        raise FreshError(problem)
    return number + 0.0  # Turns -0 into 0.


def from_box(key: str, text: str, currency: str) -> float | str | None:
    """The value of a setting from its box, where chances are percentages and an empty cell is derived."""
    if key == "currency":
        return checked_currency(text)
    setting = SETTINGS[key]
    return None if setting.kind == "cell" and not text.strip() else typed_number(setting, text, currency)


def typed_number(setting: Setting, text: str, currency: str) -> float:
    numeral = _numeral(setting, text, currency)
    if numeral.currency and setting.kind in ("chance", "count"):
        raise FreshError(f"{setting.label} is not an amount of money, so it cannot be {numeral.text!r}.")
    return saved_number(setting, _value(setting, replace(numeral, percent=setting.kind == "chance")))


def to_box(key: str, value: Any) -> str:
    if key == "currency" or value is None:
        return value or ""
    return f"{100 * value:.6g}" if SETTINGS[key].kind == "chance" else write_number(value)


def _numeral(setting: Setting, text: str, currency: str = "") -> Numeral:
    if not text.strip():
        raise FreshError(f"{setting.label} is empty. Enter a number.")
    numeral = read_numeral(text, currency)
    if numeral is None or (numeral.percent and setting.kind != "chance"):
        raise FreshError(f"{setting.label} must be a number, not {text[:40]!r}.")
    return numeral


def _value(setting: Setting, numeral: Numeral) -> float:
    def scaled(reading: Decimal) -> float:
        return float(reading / 100 if numeral.percent else reading)

    try:
        return scaled(numeral.value(lambda reading: not _problem(setting, scaled(reading))))
    except FreshError as error:
        raise FreshError(f"{setting.label}: {error}") from None


def _problem(setting: Setting, number: float) -> str:
    low, high = RANGES[setting.kind]
    if setting.kind == "chance" and not low <= number <= high:
        return f"{setting.label} must be between 0% and 100%, not {100 * number:,.10g}%."
    if not low <= number <= high:
        return f"{setting.label} must be between {low:,.0f} and {high:,.0f}, not {number:,.15g}."
    if setting.kind == "count" and not number.is_integer():
        return f"{setting.label} must be a whole number, not {number:g}."
    return ""
