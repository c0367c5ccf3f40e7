"""Markdown labels as a PDF: the product, its old and new price, its date and its barcode."""

import io
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import zxingcpp
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from fresh.costs.dates import day_text
from fresh.reports.lettering import lines_of, write
from fresh.rounds.money import money
from fresh.rounds.words import date_text
from fresh.store.round_items import Item
from fresh.store.rounds import RoundError

WIDTH, HEIGHT = 54 * mm, 30 * mm  # Of what is printed, which grows with the label.
BAR = 0.33 * mm  # The usual width of an EAN's thinnest bar.
_SYMBOLOGIES = {8: "EAN8", 12: "UPCA", 13: "EAN13"}


@dataclass(frozen=True)
class Sheet:
    title: str
    page: tuple[float, float]
    label: tuple[float, float]
    columns: int
    rows: int
    gap: float = 0  # Between columns.

    def centre(self, number: int) -> tuple[float, float]:
        row, column = divmod(number % (self.columns * self.rows), self.columns)
        return (
            self.page[0] / 2 + (column - (self.columns - 1) / 2) * (self.label[0] + self.gap),
            self.page[1] / 2 - (row - (self.rows - 1) / 2) * self.label[1],
        )


SHEETS = {
    "a4": Sheet("A4, 21 of 63.5 × 38.1 mm", A4, (63.5 * mm, 38.1 * mm), 3, 7, 2.54 * mm),
    "letter": Sheet("Letter, 10 of 4 × 2 in", LETTER, (4 * inch, 2 * inch), 2, 5, 3 / 16 * inch),
    "roll": Sheet("Label printer, 62 × 40 mm", (62 * mm, 40 * mm), (62 * mm, 40 * mm), 1, 1),
}
DEFAULT_SHEET = "a4"


def labels_pdf(items: Sequence[Item], sheet_name: str = DEFAULT_SHEET) -> bytes:
    """One label an item."""
    if sheet_name not in SHEETS:
        raise RoundError(f"Labels are printed on one of {', '.join(SHEETS)}.")
    sheet, file = SHEETS[sheet_name], io.BytesIO()
    page = Canvas(file, sheet.page)
    page.setTitle("Markdown labels")
    page.setViewerPreference("PrintScaling", "None")  # Fitting to the page would miss the labels.
    scale = min(sheet.label[0] / (WIDTH + 8 * mm), sheet.label[1] / (HEIGHT + 8 * mm))
    for number, item in enumerate(items):
        if number and number % (sheet.columns * sheet.rows) == 0:
            page.showPage()
        page.saveState()
        page.translate(*sheet.centre(number))
        page.scale(scale, scale)
        page.translate(-WIDTH / 2, -HEIGHT / 2)
        _draw_label(page, item)
        page.restoreState()
    if not items:
        write(page, "Nothing to mark down.", 8 * mm, sheet.page[1] - 20 * mm, 10, WIDTH)
    page.save()
    return file.getvalue()


def _draw_label(page: Canvas, item: Item) -> None:
    for row, line in enumerate(lines_of(item.name or "Reduced", 8.5, WIDTH, bold=True)):
        write(page, line, 0, HEIGHT - (2.6 + 3.6 * row) * mm, 8.5, WIDTH, bold=True)
    taken = write(page, money(item.price or 0, item.currency), 0, 16.4 * mm, 18, 33 * mm, bold=True)
    left = taken + 2.5 * mm
    taken = write(page, money(item.full_price, item.currency), left, 16.4 * mm, 10, WIDTH - left)
    page.setLineWidth(0.7)
    page.line(left - 0.3 * mm, 16.6 * mm, left + taken + 0.3 * mm, 18.8 * mm)
    write(page, date_text(item) or f"Reduced on {day_text(item.today)}", 0, 12.2 * mm, 8, WIDTH, bold=True)
    if item.code:
        _draw_barcode(page, item.code)
    # So that whoever sticks it on finds its pack.
    write(page, f"Photo {item.photo}", 42 * mm, 3 * mm * (item.places > 1), 6, 12 * mm)
    write(page, f"item {item.place}" * (item.places > 1), 42 * mm, 0, 6, 12 * mm)


def _draw_barcode(page: Canvas, code: str) -> None:
    modules = _modules(code)
    bar = min(BAR, 38 * mm / len(modules))
    left = 1 * mm
    for is_dark, run in itertools.groupby(modules):
        width = bar * len(list(run))
        if is_dark:
            page.rect(left, 2.6 * mm, width, 8 * mm, stroke=0, fill=1)
        left += width
    write(page, code, 1 * mm, 0, 7, 38 * mm)


def _modules(code: str) -> list[bool]:
    """A PLU, or any other code that is no GTIN, is written as Code 128."""
    try:
        symbol = zxingcpp.create_barcode(code, getattr(zxingcpp.BarcodeFormat, _SYMBOLOGIES[len(code)]))
    except KeyError, ValueError:
        symbol = zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.Code128)
    rows = np.asarray(symbol.to_image(scale=1, add_quiet_zones=False))
    return (rows[0] == 0).tolist()
