"""Numbers as people type and paste them: either decimal mark, grouped digits, a currency or a percent."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import get_group_symbol, is_currency, parse_decimal

from fresh.errors import FreshError

MAX_LENGTH = 100
# Between them, they write 1,234,567.5, 1.234.567,5 and 12,34,567.5.
_LOCALES = ("en", "de", "en_IN")
# Currencies that are written with neither a sign nor their ISO code.
_LOCAL_NAMES = {"kr", "zł", "kč", "ft", "fr", "lei", "лв", "руб", "грн", "rs", "rp", "rm", "r", "円", "元"}
_GAP = re.compile(r"[\s'’]")
_NUMERAL = re.compile(
    r"(?P<sign>[-+]?)\s*(?P<before>[^-+\d.,]+\.(?=\s)|[^-+\d.,]*)\s*(?P<late_sign>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,_]|[\s'’](?=\d))*(?:e[-+]?\d{1,3})?)(?:(?<=[.,])-)?(?P<after>[^-+\d]*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Numeral:
    text: str
    readings: tuple[Decimal, ...]  # Two, the larger first, where a mark may group digits or start decimals.
    percent: bool  # The readings of `80 %` are (80,).
    currency: str

    def value(self, plausible: Callable[[Decimal], bool] = lambda _: True) -> Decimal:
        """The one reading, or the only plausible one. Otherwise it asks."""
        first, *others = [*filter(plausible, self.readings)] or self.readings[-1:]
        if others:
            choices = " or ".join(write_number(float(each)) for each in self.readings)
            raise FreshError(f"{self.text!r} could be {choices}. Write one of those.")
        return first


def read_numeral(text: str, currency: str = "") -> Numeral | None:
    """None for what is no number. `currency` is the user's own label, which may be any word."""
    plain = re.sub("[−–]", "-", text).strip()
    parts = _NUMERAL.fullmatch(plain) if len(plain) <= MAX_LENGTH else None
    if parts is None or (parts["sign"] and parts["late_sign"]):
        return None
    units = [unit for side in ("before", "after") if (unit := parts[side].strip())]
    percent = units == ["%"]
    if not percent and not all(unit == currency or _is_currency(unit) for unit in units):
        return None
    sign = -1 if "-" in (parts["sign"], parts["late_sign"]) else 1
    readings = tuple(sign * each for each in sorted(_readings(parts["digits"]), reverse=True))
    return Numeral(text.strip(), readings, percent, "" if percent else "".join(units)) if readings else None


def write_number(number: float) -> str:
    """Text with exactly one reading: 1.234 becomes 1.2340."""
    text = repr(float(number)).removesuffix(".0")
    return text + "0" * (len(_readings(text.lstrip("-"))) > 1)


def _readings(digits: str) -> set[Decimal]:
    found = set()
    for locale in _LOCALES:
        group = get_group_symbol(locale)
        if group in digits and _GAP.search(digits):  # Where gaps group the digits, a mark starts decimals.
            continue
        with suppress(ValueError, ArithmeticError):
            found.add(parse_decimal(_GAP.sub(group, digits), locale, strict=True))
    return found


def _is_currency(unit: str) -> bool:
    signs = [each for each in unit if unicodedata.category(each) == "Sc"]
    # Capitals beside a sign name a country, as in US$ and $US, unless they multiply, as in 10K€.
    if len(signs) == 1:
        return bool(re.fullmatch(r"(?!(K|M|MM|B|BN|T)$)[A-Z]{0,3}", unit.strip(signs[0])))
    return unit.casefold().removesuffix(".") in _LOCAL_NAMES or is_currency(unit.upper())
