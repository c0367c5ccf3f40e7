"""The yearly case as an XLSX workbook whose formulas work it out again from its inputs."""

import io
import re
import textwrap
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName

from fresh.business.case import Product
from fresh.business.fields import CHAIN_FIELDS, PRODUCT_FIELDS, TODAY_KEYS, Field
from fresh.business.year import BY_HAND, FRESH, NOTHING, RUNNING, TODAY, Year
from fresh.costs.settings import PURCHASE_KEYS
from fresh.costs.table import ACTIONS
from fresh.grades import GRADES
from fresh.reports import case_findings as findings
from fresh.reports.case_tables import ASSUMED, ENTERED, FROM_SALES, STEPS, TOTAL
from fresh.reports.charts import ACCENT

WHOLE, CENTS, SHARE = "#,##0", "#,##0.00", "0.0%"
FORMATS = {"money": CENTS, "share": SHARE, "count": WHOLE, "quantity": "General", "yes-no": "0"}
SOURCES = {
    source: PatternFill("solid", fgColor=colour)
    for source, colour in {ASSUMED: "FFF2CC", ENTERED: "DDEBF7", FROM_SALES: "E2EFDA"}.items()
}
_bold = partial(Font, name="Calibri", size=11, bold=True)
LEGEND = "Yellow cells are assumptions, blue ones were entered or imported, and green ones come from sales."

# A way's sheet has a row for each product and grade. In a formula, {name} is that row's cell in a column of
# this sheet or of Shelf, or else the product's cell. Bare names are the chain's numbers.
_SHELF = {
    "items": ("Items a year", "stores*trading_days*{volume}*{mix}", WHOLE),
    "at_full": ("Bought at full price", "{buy_full}", SHARE),
    "at_discount": ("Bought when marked down", "{buy_discount}", SHARE),
    "marked": ("Marked down today", "IF({dated}=1,{dated_marked},{loose_marked})", SHARE),
    "pulled": ("Pulled today", "IF({dated}=1,{dated_pulled},{loose_pulled})", SHARE),
    "date_full": ("Left at full price by its date", "1-{dated}*({marked}+{pulled})", SHARE),
    "date_on_sale": ("Left on sale by its date", "1-{dated}*{pulled}", SHARE),
    "check_sells": ("A hand check sells it", "{check_sell}", SHARE),
    "check_discards": ("A hand check discards it", "{check_discard}", SHARE),
}
_SHARES = {
    "checked": "Sent to a hand check",
    "full": "At full price",
    "on_sale": "On sale",
    "looked": "Looked at",
    "photographed": "Photographed",
    "bought": "Bought at full price",
}
_WAYS = {
    TODAY: ("0", "1-{marked}-{pulled}", "1-{pulled}", "1", "0", "{at_full}"),
    FRESH: (
        "(1-unfamiliar)*{inspect}+unfamiliar",
        "{date_full}*((1-unfamiliar)*{sell}+{checked}*{check_sells})",
        "{date_on_sale}*(1-(1-unfamiliar)*{discard}-{checked}*{check_discards})",
        "{dated}",
        "{date_on_sale}",
        "{at_full}",
    ),
    BY_HAND: (
        "1",
        "{date_full}*{check_sells}",
        "{date_on_sale}*(1-{check_discards})",
        "{dated}",
        "0",
        "{at_full}",
    ),
    NOTHING: ("0", "{date_on_sale}", "{date_on_sale}", "{dated}", "0", "{near_date}"),
}
_NEAR_DATE = (
    "IF({date_on_sale}>0,"
    "{buy_half_fresh_full}+({at_full}-{buy_half_fresh_full})*{date_full}/{date_on_sale},0)"
)
_RESULTS = {
    "sold_marked": ("Sold marked down", "{items}*({on_sale}-{full})*{at_discount}"),
    "sold": ("Sold", "{items}*{full}*{bought}+{sold_marked}"),
    "takings": ("Takings", "{sold}*{price}+{markdowns}"),
    "wasted_cost": ("Waste at cost", "({items}-{sold})*{cost_price}"),
    "wasted_kg": ("Good food wasted, kg", "({items}-{sold})*{kg}*(1-{is_spoiled})"),
    "spoiled_sold": ("Spoiled sold", "{sold}*{is_spoiled}"),
    "hours": (
        "Staff hours",
        "{items}*({looked}*look_minutes+{photographed}*photo_minutes+{checked}*{date_on_sale}*check_minutes"
        "+({on_sale}-{full})*label_minutes)/60",
    ),
    "waste": ("Cost price of what is sold", "{sold}*{cost_price}"),
    "margin": ("Margin, less replaced sales", "{sold}*(1-displaced)*({price}-{cost_price})"),
    "markdowns": ("Markdowns", "-{sold_marked}*({price}-{discount_price})"),
    "incidents": ("Incidents", "-{spoiled_sold}*{incident_cost}"),
    "looks": ("Looks", "-{items}*{looked}*look_minutes/60*wage"),
    "photos": ("Photos", "-{items}*{photographed}*photo_minutes/60*wage"),
    "checks": ("Hand checks", "-{items}*{checked}*{date_on_sale}*check_minutes/60*wage"),
    "labels": ("Labelling markdowns", "-{items}*({on_sale}-{full})*label_minutes/60*wage"),
    "total": ("Total", "SUM({waste}:{labels})"),
}
_NAMED = ["Product", "Grade"]
_OVER_TEXT = {*_NAMED, "Model", "Source", "Name"}


def _letters(keys: Sequence[str], first: int) -> dict[str, str]:
    return {key: get_column_letter(place) for place, key in enumerate(keys, first)}


_PRODUCT_AT = _letters([*PRODUCT_FIELDS, "gain", "used"], 3)
_SHELF_AT = _letters([*ACTIONS, *_SHELF, "counts"], 3)
_WAY_AT = _letters([*_SHARES, *_RESULTS], 3)


class _Formula(str):
    """All other text stays text, whatever it starts with."""


class _Sheet:
    def __init__(self, book: Workbook, title: str, header: Sequence[str] = (), first_width: int = 30) -> None:
        self.sheet = book.create_sheet(title)
        for place in range(1, max(len(header), 7) + 1):
            self.sheet.column_dimensions[get_column_letter(place)].width = (
                first_width if place == 1 else 21 if not header else 16
            )
        if header:
            self.sheet.freeze_panes = "B2"
            self.sheet.row_dimensions[1].height = 48
            self.heading(*header)

    def cell(self, value: Any, number_format: str = "", **styles: Any) -> Any:
        cell = WriteOnlyCell(self.sheet, f"={value}" if isinstance(value, _Formula) else value)
        if type(value) is str:
            cell.data_type = "s"
        for name, style in (styles | ({"number_format": number_format} if number_format else {})).items():
            setattr(cell, name, style)
        return cell

    def formula(self, text: str, number_format: str = WHOLE) -> Any:
        return self.cell(_Formula(text), number_format)

    def input(self, field: Field, number: float, source: str) -> Any:
        return self.cell(number, FORMATS[field.kind], fill=SOURCES[source])

    def row(self, *cells: Any) -> None:
        self.sheet.append([self.cell(each) if isinstance(each, str) else each for each in cells])

    def heading(self, *titles: str) -> None:
        cell = partial(self.cell, font=_bold(color="FFFFFF"), fill=PatternFill("solid", fgColor=ACCENT[1:]))
        sides = ("left" if title in _OVER_TEXT or title is titles[0] else "right" for title in titles)
        self.row(
            *(
                cell(title, alignment=Alignment(side, wrap_text=True))
                for title, side in zip(titles, sides, strict=True)
            )
        )


def workbook(year: Year) -> bytes:
    book = Workbook(write_only=True)
    _summary(book, year)
    _chain(book, year)
    _products(book, year)
    _shelf(book, year)
    for way in _WAYS:
        _way(book, year, way)
    book.calculation.fullCalcOnLoad = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def _summary(book: Workbook, year: Year) -> None:
    sheet, last = _Sheet(book, "Summary", first_width=36), max(2, 3 * len(year.measured) + 1)

    def column(title: str, letter: str) -> str:
        return f"'{title}'!{letter}2:{letter}{last}"

    def total(way: str, *keys: str) -> str:
        shelf = [column("Shelf", _SHELF_AT[key]) for key in ("counts", *keys) if key in _SHELF_AT]
        return (
            f"SUMPRODUCT({','.join(shelf + [column(way, _WAY_AT[key]) for key in keys if key in _WAY_AT])})"
        )

    def change(way: str, key: str) -> str:
        return f"{total(way, key)}-{total(TODAY, key)}"

    case, saving = year.case, f"B{len(STEPS) + 5}"
    sheet.row(sheet.cell(f"{case.client or 'Fresh'}: the yearly case", font=_bold(size=16)))
    sheet.row(f"Amounts are in {case.currency}. Change a cell on Chain or Products, and the figures follow.")
    sheet.row()
    # The plain numbers also show in a preview, or in Excel's Protected View, where no formula is worked out.
    sheet.heading("Against today: gains are positive", "A year", "As exported")

    def figure(label: str, formula: str, exported: float | str, shown: str = WHOLE, **styles: Any) -> None:
        sheet.row(*(sheet.cell(each, shown, **styles) for each in (label, _Formula(formula), exported)))

    for key, label in STEPS.items():
        running = "-stores*running_store-running_central"
        figure(label, running if key == RUNNING else change(FRESH, key), year.waterfall[key])
    figure(TOTAL, f"SUM(B5:B{len(STEPS) + 4})", year.saving, font=_bold())
    sheet.row()
    figure("Set-up cost", "stores*setup_store+setup_central", year.setup_cost)
    payback = f'IF({saving}>0,12*B{len(STEPS) + 7}/{saving},"Never")'
    figure("Payback, months", payback, year.payback_months if year.saving > 0 else "Never", "0.0")
    figure("Food saved, kg", f"-({change(FRESH, 'wasted_kg')})", year.food_saved_kg)
    figure("Spoiled items sold", total(FRESH, "spoiled_sold"), year.spoiled_sold)
    checks, photos = (total(FRESH, "items", "photographed", *keys) for keys in (["checked"], []))
    checked = year.checked_share if year.fresh.photos.any() else 0
    figure("Checked by hand", f"IF({photos}>0,{checks}/{photos},0)", checked, SHARE)
    sheet.row()
    totals = ("takings", "wasted_cost", "wasted_kg", "spoiled_sold", "hours")
    sheet.heading("Four ways to run the shelf", "Against today", *(_RESULTS[key][0] for key in totals))
    for way in _WAYS:
        gain = saving if way == FRESH else change(way, "total")
        sheet.row(way, *map(sheet.formula, [gain, *(total(way, key) for key in totals)]))
    sheet.row()
    sheet.heading("As exported, and not recomputed", "Low", "Estimate", "High")
    low, high = year.saving_interval
    sheet.row(
        "Saving a year, with its likely range",
        *(sheet.cell(each, WHOLE) for each in (low, year.saving, high)),
    )
    sheet.row()
    fixed = (
        "The model's actions on the sheet Shelf are fixed. Fresh chooses them anew when a price, a chance or "
        "the cost of a hand check changes, so export again after a large change."
    )
    for sentence in (
        *findings.scope(year),
        *findings.warnings(year),
        LEGEND,
        fixed,
        *findings.basis(year),
        findings.INTERVAL_HELP,
    ):
        for line in textwrap.wrap(sentence, 150):
            sheet.row(line)


def _chain(book: Workbook, year: Year) -> None:
    sheet, case = _Sheet(book, "Chain", ["Number", "Value", "Source", "Name"], first_width=44), year.case
    switch = {"only_where_it_pays": Field("Use Fresh only where it pays (1 or 0)", "yes-no")}
    numbers = case.numbers | dict.fromkeys(switch, float(case.only_where_it_pays))
    for row, (key, field) in enumerate((CHAIN_FIELDS | switch).items(), 2):
        source = ENTERED if key in case.given else ASSUMED
        sheet.row(field.label, sheet.input(field, numbers[key], source), source, key)
        book.defined_names[key] = DefinedName(key, attr_text=f"Chain!$B${row}")


def _products(book: Workbook, year: Year) -> None:
    labels = [field.label for field in PRODUCT_FIELDS.values()]
    sheet = _Sheet(book, "Products", ["Product", "Model", *labels, "Gain with Fresh", "Uses Fresh"])

    def inputs(product: Product) -> list[Any]:
        sources = dict.fromkeys(product.given, ENTERED) | dict.fromkeys(product.intervals, FROM_SALES)
        return [
            sheet.input(field, product.numbers[key], sources.get(key, ASSUMED))
            for key, field in PRODUCT_FIELDS.items()
        ]

    for place, product in enumerate(year.measured):
        rows = f"{_WAY_AT['total']}{3 * place + 2}:{_WAY_AT['total']}{3 * place + 4}"
        gain = sheet.formula(f"SUM('{FRESH}'!{rows})-SUM('{TODAY}'!{rows})")
        used = sheet.formula(f"IF(OR(only_where_it_pays=0,{_PRODUCT_AT['gain']}{place + 2}>0),1,0)")
        sheet.row(product.name, product.model, *inputs(product), gain, used)
    for product in year.unmeasured:
        sheet.row(product.name, "Not measured", *inputs(product))


def _shelf(book: Workbook, year: Year) -> None:
    measured = [f"Measured: {action}" for action in ACTIONS]
    sheet = _Sheet(book, "Shelf", [*_NAMED, *measured, *(each[0] for each in _SHELF.values()), "Uses Fresh"])
    templates = [
        [
            (_template(text, grade, "Shelf"), shown)
            for _, text, shown in [*_SHELF.values(), ("", "{used}", "0")]
        ]
        for grade in range(len(GRADES))
    ]
    for place, product in enumerate(year.measured):
        for grade, name in enumerate(GRADES):
            rates = (sheet.cell(rate, SHARE) for rate in year.measured_rates[place, grade].tolist())
            sheet.row(product.name, name, *rates, *_filled(sheet, templates[grade], place, grade))


def _way(book: Workbook, year: Year, way: str) -> None:
    sheet = _Sheet(book, way, [*_NAMED, *_SHARES.values(), *(label for label, _ in _RESULTS.values())])
    columns = [*((text, SHARE) for text in _WAYS[way]), *((text, WHOLE) for _, text in _RESULTS.values())]
    templates = [
        [(_template(text, grade, way), shown) for text, shown in columns] for grade in range(len(GRADES))
    ]
    for place, product in enumerate(year.measured):
        for grade, name in enumerate(GRADES):
            sheet.row(product.name, name, *_filled(sheet, templates[grade], place, grade))


def _filled(sheet: _Sheet, templates: Sequence[tuple[str, str]], place: int, grade: int) -> list[Any]:
    rows = {"row": 3 * place + grade + 2, "product": place + 2}
    return [sheet.formula(text.format_map(rows), shown) for text, shown in templates]


def _template(text: str, grade: int, sheet: str) -> str:
    """A formula for one grade, with {row} and {product} left for the numbers of its rows."""
    of_grade: Mapping[str, str] = {
        "mix": ("(1-{half_fresh}-{spoiled})", "{half_fresh}", "{spoiled}")[grade],
        "buy_full": f"{{{PURCHASE_KEYS[grade][0]}}}",
        "buy_discount": f"{{{PURCHASE_KEYS[grade][1]}}}",
        "check_sell": ("1", "check_miss_rate", "0")[grade],
        "check_discard": ("0", "0", "1-check_miss_rate")[grade],
        "is_spoiled": ("0", "0", "1")[grade],
        "near_date": (_NEAR_DATE, "{at_full}", "{at_full}")[grade],
    } | {
        f"{kind}_{done}": key
        for kind, rows in TODAY_KEYS.items()
        for done, key in zip(("marked", "pulled"), rows[grade], strict=True)
    }
    cells = {key: f"Products!{letter}{{product}}" for key, letter in _PRODUCT_AT.items()}
    cells |= {key: f"{'Shelf!' * (sheet != 'Shelf')}{letter}{{row}}" for key, letter in _SHELF_AT.items()}
    cells |= {key: f"{letter}{{row}}" for key, letter in _WAY_AT.items()}
    plain = re.sub(r"\{(\w+)}", lambda found: of_grade.get(found[1], found[0]), text)
    return plain.format_map(cells)
