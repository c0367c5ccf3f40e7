"""A case as the text in its boxes and cells, and back. What cannot be read changes nothing."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from fresh.business.case import Case, Product
from fresh.business.fields import CHAIN_FIELDS, PRODUCT_FIELDS, Field
from fresh.cards import Card
from fresh.errors import FreshError
from fresh.numerals import read_numeral, write_number

ASSUMED_MARK = "~"
NAME, MODEL, NO_MODEL = "name", "model", "none"
_product_texts: WeakKeyDictionary[Product, tuple[str, ...]] = WeakKeyDictionary()


def chain_texts(case: Case) -> dict[str, str]:
    """An assumed number is empty."""
    numbers = {
        key: field.write(case.given[key]) if key in case.given else "" for key, field in CHAIN_FIELDS.items()
    }
    return {"client": case.client, "currency": case.currency} | numbers


def product_texts(product: Product) -> tuple[str, ...]:
    """Its name, its model, and its numbers, of which the assumed are marked."""
    if product not in _product_texts:
        numbers = (
            ASSUMED_MARK * (key not in product.given) + field.write(product.numbers[key])
            for key, field in PRODUCT_FIELDS.items()
        )
        _product_texts[product] = (product.name, product.model or NO_MODEL, *numbers)
    return _product_texts[product]


def chain_edited(case: Case, typed: Mapping[str, str]) -> tuple[Case, dict[str, str]]:
    """The case, which is the same object if nothing changed, and what is wrong with each entry."""
    shown = chain_texts(case)
    return _edited(case, {key: text for key, text in typed.items() if text != shown[key]}, _chain_with)


def chain_with_settings(case: Case, typed: Mapping[str, str]) -> Case:
    """Outside a box that says so, a share without its sign runs from 0 to 1, as it does in a file."""
    settings = {}
    for name, text in typed.items():
        if (key := name.lower().replace("-", "_")) not in chain_texts(case):
            raise FreshError(f"There is no number named {name[:40]!r}. The names: {', '.join(CHAIN_FIELDS)}.")
        numeral = read_numeral(text) if key in CHAIN_FIELDS and CHAIN_FIELDS[key].kind == "share" else None
        if numeral and not numeral.percent and numeral.readings[-1] > 1:
            raise FreshError(f"{name} is a share: write {text}%, or a number from 0 to 1.")
        settings[key] = (
            write_number(float(100 * numeral.readings[-1])) if numeral and not numeral.percent else text
        )
    return _chain_with(case, settings)


def product_edited(
    product: Product, typed: Mapping[str, str], cards: Sequence[Card], currency: str
) -> tuple[Product, dict[str, str]]:
    shown = dict(zip([NAME, MODEL, *PRODUCT_FIELDS], product_texts(product), strict=True))
    changes = {key: text for key, text in typed.items() if text != shown[key]}
    return _edited(product, changes, partial(_product_with, cards=cards, currency=currency))


def _edited[Edited: (Case, Product)](
    old: Edited, typed: Mapping[str, str], apply: Callable[[Edited, Mapping[str, str]], Edited]
) -> tuple[Edited, dict[str, str]]:
    # Together first: two shares, or a price and its markdown, may be valid only as a pair.
    with suppress(FreshError):
        return apply(old, typed), {}
    problems = {}
    for key, text in typed.items():
        try:
            old = apply(old, {key: text})
        except FreshError as error:
            problems[key] = f"{error} The last valid entry stays in use."
    return old, problems


def _chain_with(case: Case, typed: Mapping[str, str]) -> Case:
    if numbers := _new_numbers(typed, CHAIN_FIELDS, case.given, case.currency):
        case = case.changed(numbers)
    return _renamed(case, {key: typed[key] for key in ("client", "currency") if key in typed})


def _product_with(
    product: Product, typed: Mapping[str, str], cards: Sequence[Card], currency: str
) -> Product:
    try:
        numbers = _new_numbers(typed, PRODUCT_FIELDS, product.given, currency)
    except FreshError as error:
        raise FreshError(f"{product.name}: {error}") from None
    if numbers:
        product = product.changed(numbers)
    if MODEL in typed:
        graded = product.graded_by(next((card for card in cards if card.name == typed[MODEL]), None))
        product = product if graded.model == product.model else graded
    return _renamed(product, {NAME: typed[NAME]} if NAME in typed else {})


def _new_numbers(
    typed: Mapping[str, str], fields: Mapping[str, Field], given: Mapping[str, float], currency: str
) -> dict[str, float | None]:
    texts = {key: text.strip().removeprefix(ASSUMED_MARK) for key, text in typed.items() if key in fields}
    numbers = {key: fields[key].read(text, currency) if text else None for key, text in texts.items()}
    return {key: number for key, number in numbers.items() if number != given.get(key)}


def _renamed[Edited: (Case, Product)](old: Edited, names: dict[str, Any]) -> Edited:
    new = replace(old, **names) if names else old
    return new if any(getattr(new, key) != getattr(old, key) for key in names) else old
