"""A chain, its products and its assumptions. Each number knows whether it was given or is assumed."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from fresh.business.defaults import CHAIN_DEFAULTS, SHARE_OF_PRICE, product_defaults
from fresh.business.fields import CHAIN_FIELDS, CHANCE_KEYS, PRODUCT_FIELDS, Field, check_numbers
from fresh.cards import Card
from fresh.costs.scenario import Scenario
from fresh.costs.settings import checked_currency
from fresh.costs.table import derived_table
from fresh.errors import FreshError
from fresh.subjects import DEFAULT_SUBJECTS, Subject, Task

MAX_PRODUCTS = 5_000
MAX_NAME_LENGTH = 200
Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Product:
    """A product or a category, in one store."""

    name: str
    model: str = ""  # Empty where no model grades it.
    subject: Subject = DEFAULT_SUBJECTS[Task.GRADE]  # Whose defaults fill the gaps.
    given: Mapping[str, float] = field(default_factory=dict)
    assumed: Mapping[str, float] = field(default_factory=dict)  # In place of the subject's defaults.
    intervals: Mapping[str, Range] = field(default_factory=dict)  # Of chances measured from sales.

    def __post_init__(self) -> None:
        self.__dict__["name"] = _checked_name(self.name, "A product's name")
        if not self.name:
            raise FreshError("A product needs a name.")
        try:
            check_numbers(self.numbers, PRODUCT_FIELDS)
            if self.numbers["discount_price"] > self.numbers["price"]:
                raise FreshError("The marked-down price cannot be above the price.")
            for key, (low, high) in self.intervals.items():
                if key not in CHANCE_KEYS or not 0 <= low <= self.numbers[key] <= high <= 1:
                    raise FreshError(f"The interval of {key[:40]!r} must lie around a chance of purchase.")
        except FreshError as error:
            raise FreshError(f"{self.name}: {error}") from None

    @cached_property
    def numbers(self) -> dict[str, float]:
        known = {**product_defaults(self.subject), **self.assumed, **self.given}
        return {key: round(share * known["price"], 6) for key, share in SHARE_OF_PRICE.items()} | known

    @cached_property
    def row(self) -> np.ndarray:
        """Its numbers, in the order of PRODUCT_FIELDS."""
        return np.array([self.numbers[key] for key in PRODUCT_FIELDS], dtype=float)

    @cached_property
    def cost_table(self) -> np.ndarray:
        """(3, 3) by which the live action decides on it."""
        settings = {key: self.numbers[key] for key in ("discount_price", "incident_cost", *CHANCE_KEYS)}
        return derived_table(Scenario().changed(settings | {"full_price": self.numbers["price"]}))

    def changed(self, numbers: Mapping[str, float | None]) -> Product:
        """None goes back to the assumption. A chance that is replaced loses its interval."""
        given = {key: number for key, number in {**self.given, **numbers}.items() if number is not None}
        intervals = {key: each for key, each in self.intervals.items() if key not in numbers}
        return replace(self, given=given, intervals=intervals)

    def graded_by(self, card: Card | None) -> Product:
        return replace(self, model=card.name, subject=card.about) if card else replace(self, model="")


@dataclass(frozen=True, eq=False)
class Case:
    products: tuple[Product, ...] = ()
    client: str = ""
    currency: str = Scenario.currency
    given: Mapping[str, float] = field(default_factory=dict)
    only_where_it_pays: bool = True  # Products on which Fresh would lose money stay as they are today.

    def __post_init__(self) -> None:
        self.__dict__.update(
            client=_checked_name(self.client, "The client's name"), currency=checked_currency(self.currency)
        )
        check_numbers(self.numbers, CHAIN_FIELDS)
        check_product_count(len(self.products))

    @cached_property
    def numbers(self) -> dict[str, float]:
        return {**CHAIN_DEFAULTS, **self.given}

    def changed(self, numbers: Mapping[str, float | None]) -> Case:
        """None goes back to the assumption."""
        given = {key: number for key, number in {**self.given, **numbers}.items() if number is not None}
        return replace(self, given=given)

    def money(self, amount: float, decimals: int = 0) -> str:
        return self._labelled.money(amount, decimals)

    def show(self, of: Field, number: float) -> str:
        if of.kind == "money":
            return self._labelled.short_money(number)
        if of.kind == "share":
            return f"{100 * number:.3g}%"
        if of.kind == "yes-no":
            return of.write(number)
        return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"

    @cached_property
    def _labelled(self) -> Scenario:
        return Scenario(self.currency)


def check_product_count(count: int) -> None:
    if count > MAX_PRODUCTS:
        raise FreshError(f"A case holds up to {MAX_PRODUCTS:,} products, not {count:,}. Use categories.")


def tidy(name: str) -> str:
    """A workbook cannot hold control characters, and a terminal obeys them."""
    kept = (each for each in unicodedata.normalize("NFC", name) if each.isprintable() or each.isspace())
    return " ".join("".join(kept).split())


def _checked_name(name: str, what: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise FreshError(f"{what} is at most {MAX_NAME_LENGTH} characters long.")
    return tidy(name)
