"""Where a case's products come from: a file, the store's list, or sales."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from fresh.business.case import Case, Product, check_product_count
from fresh.business.defaults import SHARE_OF_PRICE
from fresh.business.editing import ASSUMED_MARK, MODEL, NAME, NO_MODEL, product_texts
from fresh.business.evidence import model_for
from fresh.business.example import EXAMPLE
from fresh.business.fields import CHANCE_KEYS, MIX_KEYS, PRODUCT_FIELDS
from fresh.business.sales import Estimate
from fresh.business.sheets import currency_of, encoding_notes, naming_errors, without_asides
from fresh.cards import Card
from fresh.errors import FreshError
from fresh.foods import FOODS, Kind, known_food
from fresh.names import name_key, singular_key
from fresh.products.reading import SPELLINGS
from fresh.store.products import search_products
from fresh.store.settings import load_settings
from fresh.tables.columns import Sheet, decimal_mark_of, read_sheet
from fresh.tables.reading import MAX_BYTES, likely_encoding
from fresh.tables.table import Table, text, unguarded

FOOD = "food"
GUESSED = "Models were chosen by the products' names, so check them."
NET_PRICES = "Prices are taken as they stand, so take off any VAT that they include."
_OTHER_TITLES = {key: SPELLINGS[key] for key in (NAME, FOOD, "price", "cost_price")} | {
    NAME: [*SPELLINGS[NAME], "category"],
    "volume": ["items per day", "units a day", "units per day", "daily volume"],
    "discount_price": ["markdown price", "reduced price"],
    "kg": ["weight kg"],
}
_SPELLINGS = {MODEL: [MODEL], **_OTHER_TITLES} | {
    key: [key, field.label, *_OTHER_TITLES.get(key, ())] for key, field in PRODUCT_FIELDS.items()
}
_FOOD_NAMED = {singular_key(food): food for food in FOODS}
# No model grades these, whatever they are made of.
_PREPARED = re.compile(
    r"\b(juice|sauce|soup|pie|cake|bread|jam|salad|sausage|cooked|smoked|roasted|pulled|marinated|breaded|"
    r"dried|frozen|canned|tinned|yogh?urt|crisp|chip|puree|paste|smoothie|mince|minced|ground)s?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Imported:
    products: tuple[Product, ...]
    notes: Sequence[str]
    currency: str = ""

    def into(self, case: Case) -> Case:
        return replace(case, products=self.products, currency=self.currency or case.currency)


def load_products(path: Path, cards: Sequence[Card]) -> Imported:
    with path.open("rb") as file:
        return read_products(path.name, file.read(MAX_BYTES + 1), cards)


def read_products(name: str, data: bytes, cards: Sequence[Card]) -> Imported:
    encoding = likely_encoding(data)
    with naming_errors(name):
        sheet = read_sheet(data, _SPELLINGS, lambda found: {NAME, "price"} <= found, None, encoding)
        if sheet is None:
            raise FreshError(
                "No header row was found. It needs the columns product and price. "
                "A list with other titles can be imported on the Store page, and taken from there."
            )
        sheet = without_asides(sheet, [NAME], list(PRODUCT_FIELDS))
        if not sheet.row_numbers:
            raise FreshError("There are no products below the header.")
        check_product_count(len(sheet.row_numbers))
        products = tuple(_products(sheet, cards))
        currency = currency_of(sheet, "price")
    notes = [f"Imported {_count(len(products))}."]
    if unused := [title for title in sheet.titles if title not in sheet.sources.values()]:
        notes.append(f"These columns were not used: {', '.join(unused)}.")
    if "volume" not in sheet.columns:
        notes.append("There is no column 'items a day', so the volumes are assumptions.")
    notes += [GUESSED] * (not {MODEL, FOOD} & sheet.columns.keys())
    return Imported(products, [*notes, *encoding_notes(encoding)], currency)


def from_store(cards: Sequence[Card]) -> Imported:
    """The products of the store's list that name a food or a model."""
    listed, settings = search_products(limit=None), load_settings()
    fresh = [each for each in listed if each.food or each.model]
    if not fresh:
        raise FreshError(
            "The store's list has no product with a food or a model. Add them on the Store page."
        )
    check_product_count(len(fresh))
    own, usual = {card.name: card for card in cards}, cache(partial(model_for, cards=cards))
    products = []
    for each in fresh:
        steps = settings.markdowns if each.markdowns is None else each.markdowns
        off = max((off for _, off in steps), default=None)
        marked = None if each.price is None or off is None else round(each.price * (1 - off / 100), 2)
        numbers = {"price": each.price, "cost_price": each.cost_price, "discount_price": marked}
        card = own.get(each.model) if each.model else usual(each.food)
        products.append(Product(each.name).graded_by(card).changed(numbers))
    notes = [f"Took {_count(len(products))}. The list has no volumes or mix of grades, so those are assumed."]
    notes.append(NET_PRICES)
    if len(fresh) < len(listed):
        notes.append(f"Left out {_count(len(listed) - len(fresh))} with neither a food nor a model.")
    return Imported(tuple(products), notes, settings.currency)


def with_sales(case: Case, estimates: Sequence[Estimate], currency: str, cards: Sequence[Card]) -> Imported:
    """Products of the same name take the measured numbers. Others are added, in place of the example's."""
    of_name = {name_key(each.name): each for each in estimates}
    kept = [each for each in case.products if each not in EXAMPLE.products or name_key(each.name) in of_name]
    known, usual = {name_key(each.name) for each in kept}, cache(partial(model_for, cards=cards))
    new = [each.name for key, each in of_name.items() if key not in known]
    check_product_count(len(kept) + len(new))
    added = [Product(name).graded_by(usual(food_in(name))) for name in new]
    products = tuple(_measured(each, of_name.get(name_key(each.name))) for each in kept + added)
    notes = [f"Prices and chances from sales are in use for {_count(len(estimates))}."]
    notes.append(NET_PRICES)
    if added:
        notes.append(f"Added {_count(len(added))}, with an assumed volume, cost and mix. {GUESSED}")
    if len(kept) < len(case.products):
        notes.append("The example's other products were removed.")
    return Imported(products, notes, currency)


def as_table(case: Case) -> Table:
    """As `read_products` takes it back."""
    titles = ["Product", "Model", *(field.label for field in PRODUCT_FIELDS.values())]
    units = ["", "", *("%" * (field.kind == "share") for field in PRODUCT_FIELDS.values())]
    rows = [list(map(str.__add__, product_texts(each), units, strict=True)) for each in case.products]
    return Table("Products", dict.fromkeys(titles, text), rows)


def food_in(name: str) -> str | None:
    """The food that a product's name points to. Meat outranks what it is flavoured with."""
    words = re.findall(r"[^\W\d]+", name)
    named = [_FOOD_NAMED[key] for key in map(singular_key, words) if key in _FOOD_NAMED]
    meats = {food for food in named if FOODS[food] is not Kind.PRODUCE}
    if not named or len(meats) > 1 or _PREPARED.search(name):
        return None
    return meats.pop() if meats else named[-1]


def _measured(product: Product, estimate: Estimate | None) -> Product:
    if estimate is None:
        return product
    marked = estimate.discount_price
    if marked is None and "discount_price" in product.given and product.numbers["price"]:
        marked = round(product.given["discount_price"] * estimate.full_price / product.numbers["price"], 4)
    chances = estimate.chances.items()
    prices = {"price": estimate.full_price, "discount_price": marked}
    product = product.changed(prices | {key: chance.value for key, chance in chances})
    return replace(
        product, intervals={**product.intervals, **{key: chance.interval for key, chance in chances}}
    )


def _products(sheet: Sheet, cards: Sequence[Card]) -> list[Product]:
    marked = {key: [cell.startswith(ASSUMED_MARK) for cell in cells] for key, cells in sheet.columns.items()}
    bare = {key: [cell.removeprefix(ASSUMED_MARK) for cell in cells] for key, cells in sheet.columns.items()}
    numbers = _numbers(replace(sheet, columns=bare))
    named: dict[str, Card | None] = {
        name_key(each): card for card in cards for each in (card.title, card.name)
    }
    named |= dict.fromkeys([NO_MODEL, "nomodel"])
    usual, products = cache(partial(model_for, cards=cards)), []
    for row, name in enumerate(sheet.columns[NAME]):
        model, food = (sheet.columns[key][row] if key in sheet.columns else None for key in (MODEL, FOOD))
        values = {key: value for key, column in numbers.items() if (value := column[row]) is not None}
        given = {key: value for key, value in values.items() if not marked[key][row]}
        assumed = {key: values[key] for key in values.keys() - given.keys() - SHARE_OF_PRICE.keys()}
        try:
            if model and name_key(model) not in named:
                raise FreshError(f"There is no model named {model[:40]!r}. Leave it empty, or name a food.")
            card = named[name_key(model)] if model else usual(_food(name, food, model))
            graded = Product(unguarded(name)).graded_by(card)
            products.append(replace(graded, given=given, assumed=assumed))
        except FreshError as error:
            raise sheet.problem(row, error) from None
    return products


def _food(name: str, food: str | None, model: str | None) -> str | None:
    """By its name only where the file has neither column."""
    if food is None:
        return food_in(name) if model is None else None
    with suppress(FreshError):  # A food that Fresh does not know has no model.
        return known_food(food)
    return None


def _numbers(sheet: Sheet) -> dict[str, Sequence[float | None]]:
    keys = [key for key in PRODUCT_FIELDS if key in sheet.columns]
    mark = decimal_mark_of(cell for key in keys for cell in sheet.columns[key])
    numbers: dict[str, Sequence[float | None]] = {}
    for group in (MIX_KEYS, CHANCE_KEYS):
        numbers |= _shares(sheet, [key for key in group if key in keys], mark)
    for key in keys:
        if PRODUCT_FIELDS[key].kind == "yes-no":
            numbers[key] = [_answer(sheet, key, row) for row in range(len(sheet.row_numbers))]
        elif key not in numbers:
            numbers[key] = sheet.numbers(key, decimal_mark_of(sheet.columns[key]) or mark)
    return numbers


def _answer(sheet: Sheet, key: str, row: int) -> float | None:
    try:
        return PRODUCT_FIELDS[key].read(cell) if (cell := sheet.columns[key][row]) else None
    except FreshError as error:
        raise sheet.problem(row, error) from None


def _shares(sheet: Sheet, keys: Sequence[str], mark: str) -> Mapping[str, Sequence[float | None]]:
    """Without their sign, percentages give themselves away by passing 1 somewhere in these columns."""
    unsigned = replace(
        sheet, columns={key: [cell.rstrip("% \xa0") for cell in sheet.columns[key]] for key in keys}
    )
    read = {
        key: [
            (value, "%" in cell)
            for value, cell in zip(unsigned.numbers(key, mark), sheet.columns[key], strict=True)
        ]
        for key in keys
    }
    largest = max((value or 0 for key in keys for value, signed in read[key] if not signed), default=0)
    titled = [key for key in keys if key in MIX_KEYS and "%" in sheet.sources[key]]
    if titled and 0 < largest <= 1:
        raise FreshError(
            f"In {sheet.sources[titled[0]]!r}, {largest:g} could be {largest:g}% or {largest:.0%}. "
            "Write the sign in each cell, or take it out of the title."
        )
    return {
        key: [value and value / (100 if signed or largest > 1 else 1) for value, signed in read[key]]
        for key in keys
    }


def _count(products: int) -> str:
    return f"{products:,} product{'s' * (products != 1)}"
