"""Reads a product list as a till or a spreadsheet exports it."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import product as pairs
from typing import Any

from fresh.errors import FreshError
from fresh.foods import UnknownFoodError
from fresh.names import name_key
from fresh.products.text import read_code, read_field, rounded_barcode
from fresh.store.products import FIELDS, Product, code_key
from fresh.tables.columns import Sheet, Spellings, decimal_mark_of, read_sheet
from fresh.tables.reading import NOT_UTF8, UTF8, is_undecoded, likely_encoding, rows_from_header
from fresh.tables.table import unguarded

NAMED_ROWS = 3
_PRICES = (
    "selling price, sales price, sell price, retail price, regular price, verkaufspreis, vk, vk preis, "
    "price, preis, unit price, einzelpreis, variant price, price per kg, preis pro kg, retail, sale price, "
    "prix, precio, prezzo, prijs, pris, cena"
)
_WITH_TAX = ("brutto", "gross", "inc vat", "incl vat", "incl tax", "inkl mwst")
_TITLES = {
    "name": "product name, item name, artikelname, produktname, artikelbezeichnung, produktbezeichnung, "
    "bezeichnung, bezeichnung 1, name, artikeltext, product description, item description, product, produkt, "
    "title, description, beschreibung, item, article, artikel, libellé, désignation, nom, nombre, naam",
    "code": "barcode or plu, barcode, barcodes, ean, ean 13, ean code, ean nr, ean nummer, gtin, gtin 13, "
    "gtin 14, ean gtin, gtin ean, upc, upc a, upc code, upc ean, ean upc, barcode plu, ean plu, plu ean, "
    "barcode ean, strichcode, variant barcode, scan code, code barres, código de barras, streepjescode",
    "plu": "plu, plu code, plu nr, plu nummer, plu number",
    "number": "code, product code, item code, sku, item number, item no, artikelnummer, artikel nr, art nr",
    "food": "food, lebensmittel",
    "price": ", ".join([*map(" ".join, pairs(_PRICES.split(", "), _WITH_TAX)), "bruttopreis", _PRICES]),
    "cost_price": "cost price, einkaufspreis netto, einkaufspreis, ek netto, ek, ek preis, purchase price, "
    "buying price, unit cost, default unit cost, cost per item, cost, costs, supply price, einstandspreis",
    "markdowns": "markdown steps, markdowns, markdown, rabattstufen",
    "model": "model, reference",
}
SPELLINGS = {name: titles.split(", ") for name, titles in _TITLES.items()}
_CODE_COLUMNS = ("code", "plu", "number")
_NOTHING = {"-", "–", "—", "n/a", "na", "#n/a", "#nv", "null", "nan", "\\n"}
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "gesamtsumme"}
_SEVERAL_CODES = re.compile(r"\d{8,}([\s,;|/]+\d{8,})+")
_ROUNDED = re.compile(r"[13-9]\d{5}0{6,8}")  # 4.00638E+12, once it has been saved as a number again.
_TITLE = re.compile(r"[^\W\d]\D*\d{0,2}\D*")
_CURRENCY_SIGN = re.compile("[$€£¥]")


@dataclass(frozen=True)
class FileFormat:
    """What the user says about a file. The rest is worked out."""

    columns: Mapping[str, str] = field(default_factory=dict)  # A field's title, or "" for no column.
    encoding: str = ""
    decimal_mark: str = ""


@dataclass(frozen=True)
class ProductFile:
    products: dict[Product, int]  # With the row of each. A name is a stand-in where `nameless` has it.
    nameless: set[Product]
    sources: dict[str, str]  # The title of each field's column.
    notes: list[str]


def column_titles(data: bytes, form: FileFormat, spellings: Spellings = SPELLINGS) -> list[str]:
    """To choose from, also where Fresh knows none of them."""

    def is_header(cells: list[str]) -> bool:
        filled = [cell.strip() for cell in cells if cell.strip()]
        return len(filled) > 1 and all(map(_TITLE.fullmatch, (title[:100] for title in filled)))

    encoding = form.encoding or likely_encoding(data)
    known = {name_key(title) for titles in spellings.values() for title in titles}
    rows = rows_from_header(
        data, lambda cells: len(known.intersection(map(name_key, cells))) > 1, encoding
    ) or rows_from_header(data, is_header, encoding)
    titles = (title.strip() for _, header in rows[:1] for title in header)
    return [title for title in dict.fromkeys(titles) if title and not is_undecoded(title)]


def read_products(data: bytes, form: FileFormat, models: Collection[str], currency: str) -> ProductFile:
    """`models` are those that a product may name."""
    encoding = form.encoding or likely_encoding(data)
    chosen = dict(form.columns) | (dict.fromkeys(_CODE_COLUMNS[1:], "") if "code" in form.columns else {})
    sheet = read_sheet(data, SPELLINGS, _is_enough, chosen, encoding)
    if sheet is None:
        raise FreshError(
            "No header row was found. It needs two columns or more, titled such as name, barcode and price."
        )
    sheet = _without_article_numbers(sheet)
    reader = _RowReader(sheet, form.decimal_mark, models, currency)
    for row in range(len(sheet.row_numbers)):
        try:
            reader.read(row)
        except FreshError as error:
            raise sheet.problem(row, error) from None
    if not reader.products:
        raise FreshError("There are no products below the header.")
    notes = [f"{what} ({_rows(rows)})." for what, rows in reader.remarks.items()]
    if not form.encoding and encoding != UTF8 and not encoding.lower().startswith("utf"):
        example = next(
            (f", as in “{name}”" for name in sheet.columns.get("name", ()) if not name.isascii()), ""
        )
        notes.append(f"The file is not UTF-8, so its letters were read as {encoding}{example}.")
    first_price = "".join([sheet.sources.get("price", ""), *sheet.columns.get("price", [])[:1]])
    if (sign := _CURRENCY_SIGN.search(first_price)) and sign[0] not in currency and not currency.isalpha():
        notes.append(f"The file's prices are in {sign[0]}, and the store's currency is {currency}.")
    code = next((sheet.sources[each] for each in _CODE_COLUMNS if each in sheet.sources), None)
    sources = sheet.sources | ({"code": code} if code else {})
    return ProductFile(
        reader.products, reader.nameless, {each: sources[each] for each in FIELDS if each in sources}, notes
    )


def _is_enough(fields: Set[str]) -> bool:
    return len(fields) > 1 and bool(fields & {"name", *_CODE_COLUMNS})


def _without_article_numbers(sheet: Sheet) -> Sheet:
    """A till's own numbers stand in for barcodes only where the file has none, and they have no letters."""
    lettered = any(re.search("[A-DF-Za-df-z]", cell) for cell in sheet.columns.get("number", ()))
    if not (lettered or sheet.columns.keys() & {"code", "plu"}):
        return sheet
    return replace(
        sheet,
        columns={name: cells for name, cells in sheet.columns.items() if name != "number"},
        sources={name: title for name, title in sheet.sources.items() if name != "number"},
    )


def _rows(numbers: list[int]) -> str:
    more = f" and {len(numbers) - NAMED_ROWS:,} more" * (len(numbers) > NAMED_ROWS)
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:NAMED_ROWS]))}{more}"


class _RowReader:
    def __init__(self, sheet: Sheet, decimal_mark: str, models: Collection[str], currency: str) -> None:
        self.sheet, self.models, self.currency = sheet, models, currency
        amounts = [*sheet.columns.get("price", ()), *sheet.columns.get("cost_price", ())]
        self.decimal_mark = decimal_mark or decimal_mark_of(amounts)
        self.products: dict[Product, int] = {}
        self.nameless: set[Product] = set()
        self.remarks: dict[str, list[int]] = defaultdict(list)
        self._by_code: dict[str | None, Product] = {}
        self._values: dict[tuple[str, str], tuple[Any, str]] = {}

    def read(self, row: int) -> None:
        number = self.sheet.row_numbers[row]
        cells = {
            name: cell
            for name, column in self.sheet.columns.items()
            if (cell := column[row]) and cell.lower() not in _NOTHING
        }
        name, written = cells.pop("name", ""), [cells.pop(each) for each in _CODE_COLUMNS if each in cells]
        if not name.isascii() and is_undecoded(name):
            raise FreshError(f"The name {NOT_UTF8}")
        if not "".join(written).isdigit() and self._is_aside(row, name, written):
            self.remarks["Left out, because they are not products"].append(number)
            return
        if "price" in self.sheet.columns and "price" not in cells:
            self.remarks["With no price in the file, a product keeps the one that it has"].append(number)
        values = {}
        for each in cells.items():
            values[each[0]], remark = self._values.get(each) or self._values.setdefault(
                each, self._value(*each)
            )
            if remark:
                self.remarks[remark].append(number)
        name = read_field("name", unguarded(name))
        for code in next(filter(any, map(_codes, written)), [""]):
            self._add(Product(name or code, code, **values), bool(name), number)

    def _is_aside(self, row: int, name: str, written: list[str]) -> bool:
        """A total, a heading or a footnote."""
        if name_key(written[0] if written else name) in _TOTALS:
            return True
        return self.sheet.lone_cells[row] or not (name or written)

    def _value(self, name: str, text: str) -> tuple[Any, str]:
        """With a remark where the cell is passed over: other things than fresh food are on a till's list."""
        try:
            value = read_field(name, unguarded(text), self.currency, self.decimal_mark)
        except UnknownFoodError:
            return None, "Foods that Fresh does not know were passed over"
        if name == "model" and value not in self.models:
            return None, "Models that this store does not have were passed over"
        if isinstance(value, float) and value < 0:
            return None, "Prices below zero, as deposits have, were passed over"
        return value, ""

    def _add(self, product: Product, named: bool, number: int) -> None:
        first = self._by_code.setdefault(code_key(product.code), product) if product.code else product
        if first is product:
            self.products.setdefault(product, number)
            if not named:
                self.nameless.add(product)
        elif differing := [
            each for each in list(FIELDS)[2:] if getattr(first, each) != getattr(product, each)
        ]:
            raise FreshError(
                f"{product.code} is also in row {self.products[first]}, with another {FIELDS[differing[0]]}. "
                "Keep one of the two."
            )
        elif first.name != product.name:
            self.remarks["A code that comes again under another name keeps its first"].append(number)


def _codes(text: str) -> list[str]:
    codes = re.findall(r"\d+", text) if _SEVERAL_CODES.fullmatch(text) else [read_code(text)]
    if _ROUNDED.fullmatch(codes[0]) and not _is_gtin(codes[0]):
        raise rounded_barcode(codes[0])
    return codes


def _is_gtin(code: str) -> bool:
    from fresh.labels.gs1 import product_code  # Slow to import.

    return product_code(code) is not None
