"""Dates, and the words that head them, in a line of text."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from fresh.costs.dates import BEST_BEFORE, USE_BY

PACKED, SELL_BY = "packed", "sell-by"
YEARS_APART = 5  # A reading this much further from today than another is dropped.
YEARS_AHEAD = 15
YEARLESS_DAYS = 100  # Only food that keeps for about three months may leave out the year.

_ENGLISH = {
    USE_BY: r"U[S5]E ?(OR ?FREEZE ?)?[-_]?(B[YV]|BEFORE)|CONSUME ?(BY|BEFORE)|EXP(IRY|IRES|IRATION)?",
    BEST_BEFORE: r"BEST ?(IF ?USED ?)?-?(BEFORE|BY)( ?END)?|BB[ED]?|B\.B",
    SELL_BY: r"SELL ?-?(BY|THRU)|DISPLAY ?UNTIL|FREEZE ?BY|[A-Z]{0,3}BEFORE",  # Its first word is lost.
    PACKED: r"PACK(ED|AGED)(?! ?(IN|BY|FOR))( ?ON)?|PACK(ING|AGING)? ?DATE|PKD|MF[GD]|PROD|PRD|PRODUCTION"
    r"|(PRODUCED|MANUFACTURED|FROZEN|MADE) ?ON",
}
_GERMAN = {
    USE_BY: r"(ZU ?)?VERBRAUCHEN ?BIS|VERBRAUCH(SDATUM| ?BIS)|ZU ?VERBR(AUCHEN|\.)",
    BEST_BEFORE: r"(MINDESTENS ?)?HALTBAR ?BIS( ?ENDE)?|MINDESTENS ?HALTBAR|MINDESTHALTBARKEIT(SDATUM)?|MHD",
    SELL_BY: r"(ZU ?)?VERKAUFEN ?BIS",
    PACKED: r"(ABGEPACKT|VERPACKT|HERGESTELLT|EINGEFROREN|GESCHLACHTET) ?AM|(AB|VER)?PACKDATUM|ABGEPACKT",
}
_FRENCH_SPANISH_ITALIAN_DUTCH = {
    USE_BY: r"CONSOMMER ?JUSQU.?AU|DLC|FECHA ?DE ?CADUCIDAD|CONSUMAR(SI|E) ?ENTRO|TE ?GEBRUIKEN ?TOT|TGT",
    BEST_BEFORE: r"PR[EÉ]F[EÉ]RENCE ?AVANT|PREFERENTEMENTE ?ANTES|PREFERIBILMENTE ?ENTRO|HOUDBAAR ?TOT|THT",
    PACKED: r"EMBALL[EÉ] ?LE|FECHA ?DE ?ENVASADO|CONFEZIONATO ?IL|VERPAKT ?OP",
}
_MONTHS = (
    "JAN(?:UARY?)? FEB(?:RUARY?)? M[AÄ]R(?:CH|Z)?|MRZ|MAERZ APR(?:IL)? MA[YI] JUN[EI]? JU[L1][YI]? "
    "AUG(?:UST)? SEP(?:T|TEMBER)? [O0][CK]T(?:OBER)? N[O0]V(?:EMBER)? DE[CZ](?:EMBER)?"
)
_MONTH = _MONTHS.replace(" ", "|")
_PARTS = {
    "Y": r"(20\d\d)",
    "y": r"(20\d\d|\d\d)(?!:\d)",
    "n": r"(\d\d?)",
    "N": r"(\d\d)",
    "M": rf"({_MONTH})(?![A-Z])",
    "_": r" ?[-./,] ?",
    "~": r"(?: ?[-./,] ?| )",
    "*": r"(?:ST|ND|RD|TH)?[-./, ]{0,3}",
}
# A shape, the orders that it can be in, and whether it needs a heading to be told from a price or a code.
_SHAPES = (
    ("Y~n~n", "YMD", False),
    ("n~n~Y", "DMY MDY", False),
    ("Y*M*n", "YMD", False),
    ("n*M*y", "DMY YMD", False),
    ("M*n[-./, ]{1,3}y", "MDY", False),
    ("M*NY", "MDY", False),
    ("n_n_N(?!:)", "DMY MDY YMD", False),
    ("N N N(?!:)", "DMY MDY YMD", True),
    ("Y[-./ ]?N[-./ ]?N", "YMD", True),
    ("N[-./ ]?N[-./ ]?Y", "DMY MDY", True),
    ("M*Y", "MY", False),
    ("M*NN", "MDY", False),
    ("N_Y", "MY", False),
    ("Y_N(?!_)", "YM", True),
    ("n~Y", "MY", True),
    ("NNN", "DMY MDY YMD", True),
    ("n*M", "DM", True),
    ("M*n", "MD MY", True),
    (r"N\.N\.(?!\d)", "DM MD", False),
    ("n_N(?! ?(?:K?G|€|%))", "DM MD MY", True),
)


def _pattern(shape: str) -> re.Pattern[str]:
    body = "".join(_PARTS.get(letter, letter) for letter in shape)
    return re.compile(rf"(?<!\d)(?<!\d[-./,])(?<![$£€]){body}(?!\d|[-./,]\d)")


_PATTERNS = [(_pattern(shape), orders.split(), headed) for shape, orders, headed in _SHAPES]
# A time or a line number is often printed hard against a date with a full year.
_PATTERNS.insert(2, (re.compile(r"(?<!\d)(20\d\d)[-./](\d\d)[-./](\d\d)"), ["YMD"], False))
_PATTERNS.insert(3, (re.compile(r"(?<!\d)(\d\d)[-./](\d\d)[-./](20\d\d)"), ["DMY", "MDY"], False))


@dataclass(frozen=True)
class Heading:
    span: tuple[int, int]
    kind: str
    day_first: bool  # Its language always writes the day first.


@dataclass(frozen=True)
class Written:
    span: tuple[int, int]
    fields: tuple[str, ...]
    orders: tuple[str, ...]  # Those in which the fields make a day.
    needs_heading: bool
    dotted: bool

    def readings(self, today: date, order: str | None = None) -> dict[date, str]:
        """Each day that it can mean, with its order. A known `order` decides wherever it fits."""
        named = any(not field.isdigit() for field in self.fields)
        days = {day: each for each in self.orders[::-1] for day in _days(self.fields, each, today)}
        days = {day: each for day, each in days.items() if day.year <= today.year + YEARS_AHEAD}
        if named and len(self.fields) == 3:  # 15 FEB 22 is day first, unless the store says otherwise.
            order = "YMD" if order == "YMD" else "DMY"
        nearest = min((abs(day - today).days for day in days), default=0)
        plausible = {
            day: each for day, each in days.items() if abs(day - today).days - nearest <= 365 * YEARS_APART
        }
        if order and not (named and len(self.fields) == 2):
            fitting = (order, order.replace("Y", ""), "MY")
            ordered = {day: each for day, each in days.items() if each in fitting}
            if set(ordered.values()) - {"MY"}:
                return {day: each for day, each in ordered.items() if day in plausible} or ordered
        return plausible


def headings_in(text: str) -> list[Heading]:
    found = [
        Heading(match.span(), kind, words is not _ENGLISH)
        for words in (_ENGLISH, _GERMAN, _FRENCH_SPANISH_ITALIAN_DUTCH)
        for kind, pattern in words.items()
        for match in re.finditer(rf"(?<![A-Z])(?:{pattern})(?=$|[^A-Z]|DATE|{_MONTH})", _plain(text))
        if kind != SELL_BY or "BEFORE" not in match[0] or _leads_to_date(text, match.end())
    ]
    # "Best if used by" and "use or freeze by" each hold a shorter heading.
    kept: list[Heading] = []
    for one in sorted(found, key=lambda one: one.span[0]):
        kept += [one] * (not kept or one.span[0] >= kept[-1].span[1])
    return kept


def dates_in(text: str) -> list[Written]:
    text, found = _plain(text), []
    for pattern, orders, needs_heading in _PATTERNS:
        for match in pattern.finditer(text):
            fields = match.groups()
            possible = tuple(order for order in orders if any(_days(fields, order, date(2028, 1, 1))))
            if possible:
                found.append(Written(match.span(), fields, possible, needs_heading, "." in match[0]))
            if possible or not needs_heading:  # A part of an impossible date is no date either.
                text = text[: match.start()] + "#" * len(match[0]) + text[match.end() :]
    return sorted(found, key=lambda one: one.span)


def has_date(text: str) -> bool:
    return any(not each.needs_heading or headings_in(text) for each in dates_in(text))


def order_in(text: str) -> str | None:
    """From a legend such as DD/MM/YY or TT.MM.JJ."""
    legends = {"DMY": "(DD|TT).?MM.?(YY|JJ)", "MDY": "MM.?DD.?YY", "YMD": "(YY|JJ).?MM.?(DD|TT)"}
    return next((order for order, legend in legends.items() if re.search(legend, text.upper())), None)


def points_elsewhere(text: str) -> bool:
    """As in "Best before: see lid"."""
    return bool(re.search(r"(?<![A-Z])(SEE|SIEHE|VOIR|VER|VEDI|ZIE|PRINTED|SHOWN)(?![A-Z])", text.upper()))


def _leads_to_date(text: str, end: int) -> bool:
    return any(0 <= each.span[0] - end <= 2 for each in dates_in(text))


def _plain(text: str) -> str:
    """In capitals, at the same length, with the letters that OCR takes digits for put right."""
    text = "".join(letter.upper()[0] for letter in text).translate(str.maketrans("：．，／·－", ":.,/.-"))
    text = re.sub(r"(?<=\d)O(?![CK]T|[A-Z]{2})|(?<![A-Z])O(?=\d)", "0", text)
    return re.sub(r"(?<=\d)I(?=[-./\d])|(?<=[-./])I(?=\d)", "1", text)


def _days(fields: tuple[str, ...], order: str, today: date) -> Iterator[date]:
    parts = dict(zip(order, map(_number, fields), strict=True))
    month, years = parts["M"], [today.year - 1, today.year, today.year + 1]
    if "Y" in parts:
        year = fields[order.index("Y")]
        years = [parts["Y"] % 100 + 2000] if len(year) > 1 else []
    if "D" in parts and len(fields[order.index("D")]) > 2:
        return
    days = []
    for each in years:
        with suppress(ValueError):
            days.append(date(each, month, parts.get("D", calendar.monthrange(each, month)[1])))
    if "Y" in parts or not days:
        yield from days
        return
    yield (nearest := min(days, key=lambda day: abs(day - today)))
    if (nearest - today).days > YEARLESS_DAYS:
        yield from (day for day in days if day.year == nearest.year - 1)


def _number(field: str) -> int:
    if field.isdigit():
        return int(field)
    return next(number for number, name in enumerate(_MONTHS.split(), 1) if re.fullmatch(name, field))
