"""What a barcode's content says: the product, its dates and its batch."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

import biip
from biip.gs1_element_strings import GS1ElementString
from biip.gtin import Gtin
from biip.rcn import Rcn

from fresh.costs.dates import BEST_BEFORE, USE_BY, PackDate

_KINDS = {"17": USE_BY, "7003": USE_BY, "15": BEST_BEFORE, "16": None}  # 16 is "sell by".
_LENIENT = biip.ParseConfig(gs1_element_strings_verify_date=False)
# Without brackets, a lot number that starts with 17 would pass for a date. So a GTIN must be there too.
_RAW = re.compile(r"(.*(\x1d|<GS>))?(1[13567]\d{6})*0[12]\d{14}")


@dataclass(frozen=True)
class Content:
    code: str | None = None
    dates: tuple[PackDate, ...] = ()  # Without the packing date, which decides nothing.
    batch: str | None = None


def content_of(text: str, country: str | None = None) -> Content:
    """Of a GTIN, an element string or a Digital Link, whose address is never opened."""
    text = re.sub(r"^\]\w\w", "", text)  # The symbology's prefix.
    if text.isascii() and text.isdecimal() and len(text) <= 14:
        return Content(product_code(text, country))
    fields = {each.ai.ai: each for each in _fields(text)}
    dates = [
        PackDate((each.date,) if each.date else (), _KINDS[ai], f"({ai}){each.value}")
        for ai, each in fields.items()
        if ai in _KINDS and each.value.strip("0")  # Zeros stand for no date.
    ]
    if "17" not in fields and (broken := re.search(r"\(17\)[^(]*", text)) and text.startswith("("):
        dates += [PackDate((), USE_BY, broken[0])] * bool(broken[0][4:].strip("0"))
    code = product_code(fields["01"].value, country) if "01" in fields else None
    return Content(code, tuple(dates), fields["10"].value if "10" in fields else None)


def _fields(text: str) -> Iterator[GS1ElementString]:
    """One at a time, because biip drops a whole message, with its date, for a fault in any field."""
    if text.lower().startswith("http"):
        _, found, rest = text.partition("/01/")
        parts = [
            ai + unquote(value) for ai, value in re.findall(r"[/?&](\d{2,4})[/=]([^/?&#]*)", found + rest)
        ]
    elif text.startswith("("):
        parts = ["".join(field) for field in re.findall(r"\((\d{2,4})\)([^(]*)", text)]
    else:  # zxing spells the separator out when a printer did not mark the code as GS1.
        parts = re.split("\x1d|<GS>", text.strip()) if _RAW.match(text) else []
    for part in parts:
        with suppress(biip.ParseError, ValueError):
            while part:
                yield (field := GS1ElementString.extract(part, config=_LENIENT))
                part = part[len(field) :]


def product_code(digits: str, country: str | None = None) -> str | None:
    """One code a product: 13 digits, or the 8 or 14 of a GTIN that has no such form.

    With the `country`, a store's own code loses the weight or price in it.
    """
    config = biip.ParseConfig(rcn_region=country and country.lower(), rcn_verify_variable_measure=False)
    digits = digits.lstrip("0")
    try:
        gtin = Gtin.parse(digits.zfill(8 if len(digits) <= 8 else 12), config=config)
        if country and isinstance(gtin, Rcn):
            gtin = gtin.without_variable_measure()
    except biip.ParseError, biip.EncodeError:
        return None
    return gtin.value if len(gtin.value) == 8 else gtin.value.zfill(13)
