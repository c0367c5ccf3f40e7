"""What a barcode's content says: the product, its dates and its batch."""

from contextlib import suppress
from dataclasses import dataclass

import biip
from biip.gs1_messages import GS1Message
from biip.gtin import Gtin
from biip.rcn import Rcn

from fresh.costs.dates import BEST_BEFORE, USE_BY, PackDate

_KINDS = {"17": USE_BY, "7003": USE_BY, "15": BEST_BEFORE, "16": None}  # 16 is "sell by".


@dataclass(frozen=True)
class Content:
    code: str | None = None
    dates: tuple[PackDate, ...] = ()  # Without the packing date, which decides nothing.
    batch: str | None = None


def content_of(text: str, country: str | None = None) -> Content:
    """Of a GTIN, an element string or a Digital Link, whose address is never opened."""
    if text.isdecimal() and len(text) <= 14:
        return Content(product_code(text, country))
    config, message = biip.ParseConfig(gs1_element_strings_verify_date=False), None
    with suppress(biip.ParseError, ValueError):
        if text.startswith("("):
            message = GS1Message.parse_hri(text, config=config).element_strings
        else:
            result = biip.parse(text, config=config)
            if not (found := result.gs1_digital_link_uri or result.gs1_message):
                return Content(product_code(result.gtin.value, country) if result.gtin else None)
            message = found.element_strings
    fields = {each.ai.ai: each for each in message or ()}
    dates = tuple(
        PackDate((each.date,) if each.date else (), _KINDS[ai], f"({ai}){each.value}")
        for ai, each in fields.items()
        if ai in _KINDS and each.value.strip("0")  # Zeros stand for no date.
    )
    code = product_code(fields["01"].value, country) if "01" in fields else None
    return Content(code, dates, fields["10"].value if "10" in fields else None)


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
    except (biip.ParseError, biip.EncodeError):
        return None
    return gtin.value if len(gtin.value) == 8 else gtin.value.zfill(13)
