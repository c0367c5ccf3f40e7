"""A line of anybody's text on a PDF page, in any script."""

import html
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
import noto_cjk_sans_jp_regular
import pyvips
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

DPI = 600
SMALLEST = 0.7  # Of the size asked for. A line that is still too wide is cut short.
_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"


def write(page: Canvas, text: str, x: float, y: float, size: float, room: float, bold: bool = False) -> float:
    """From `x` along the baseline `y`, within the width `room`. Returns the width that it took."""
    text = " ".join("".join(each for each in unicodedata.normalize("NFC", text) if _is_drawn(each)).split())
    if not text:
        return 0
    size = max(min(size, size * room / _width(text, size, bold)), size * SMALLEST)
    while len(text) > 2 and (width := _width(text, size, bold)) > room * 1.01:
        text = text[: min(int(len(text) * room / width), len(text) - 2)].rstrip() + "…"
    if _is_simple(text, bold):
        page.setFont(_font(bold).fontName, size)
        page.drawString(x, y, text)
    else:
        picture = _shaped(text, bold)
        across, down = (side * size / DPI * 6 for side in picture.getSize())
        page.drawImage(picture, x, y + size * 0.36 - down / 2, across, down)
    return _width(text, size, bold)


def lines_of(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """One line, or two where it would have to shrink. Text without spaces breaks anywhere."""
    text = " ".join(text.split())
    if len(text) < 2 or _width(text, size, bold) <= room:
        return [text]
    fits = max(1, min(int(len(text) * room / _width(text, size, bold)), len(text) - 1))
    cut = space if (space := text.rfind(" ", 0, fits + 1)) > fits / 2 else fits
    return [text[:cut], text[cut:]]


def _is_drawn(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) not in ("Cc", "Cs", "Cn")


def _is_simple(text: str, bold: bool) -> bool:
    """ReportLab sets one glyph after another, from the left, in one font."""
    return all(
        ord(each) in _font(bold).face.charToGlyph
        and unicodedata.bidirectional(each) not in ("R", "AL", "NSM", "BN")
        for each in text
    )


def _width(text: str, size: float, bold: bool) -> float:
    if _is_simple(text, bold):
        return _font(bold).stringWidth(text, size)
    return _shaped(text, bold).getSize()[0] * size / DPI * 6


@cache
def _font(bold: bool) -> TTFont:
    name = "DejaVuSans" + "-Bold" * bold
    registerFont(font := TTFont(name, _FONTS / f"{name}.ttf"))
    return font


@lru_cache(maxsize=256)
def _shaped(text: str, bold: bool) -> ImageReader:
    """At 12 points, by Pango, which joins letters, runs from the right, and falls back on other fonts."""
    _offer_fonts()
    font = f"DejaVu Sans, Noto Sans CJK JP{' Bold' * bold} 12"
    try:
        ink = pyvips.Image.text(html.escape(text), font=font, dpi=DPI)
    except pyvips.Error:  # Nothing in it leaves a mark.
        ink = pyvips.Image.black(1, 1)
    return ImageReader(Image.fromarray(255 - ink.numpy().reshape(ink.height, ink.width)))


@cache
def _offer_fonts() -> None:
    for file in (
        _FONTS / "DejaVuSans.ttf",
        _FONTS / "DejaVuSans-Bold.ttf",
        noto_cjk_sans_jp_regular.FONT_PATH,
    ):
        pyvips.Image.text("a", fontfile=str(file))
