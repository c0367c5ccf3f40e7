"""A round's record, and the money of many rounds, as tables."""

import math
from collections.abc import Sequence
from datetime import date, datetime

from fresh.costs.dates import day_text
from fresh.rounds import words
from fresh.rounds.money import FallingDue, Lost, money
from fresh.store.round_items import Item
from fresh.tables.table import Table, percent, text, whole

cents = "{:,.2f}".format


def record_table(items: Sequence[Item]) -> Table:
    """For a spreadsheet: a row an item, with numbers as numbers."""
    columns = {
        **dict.fromkeys(["Round", "Photo", "Item"], whole),
        **dict.fromkeys(["Checked at", "Product", "Barcode", "Date", "Kind of date", "Grade"], text),
        **dict.fromkeys(["Chance", "Chance of spoiled"], percent),
        **dict.fromkeys(
            ["Advice", "Found by hand", "Decision", "Decided by", "Why", "Done", "Done at"], text
        ),
        "Currency": text,
        **dict.fromkeys(["Full price", "New price", "Marked down", "Thrown away", "Expected revenue"], cents),
        **dict.fromkeys(["Spot check", "Date corrected", "Judged for", "File"], text),
    }
    return Table("Record", columns, list(map(_record_row, items)))


def printed_table(items: Sequence[Item]) -> Table:
    """For paper: fewer columns, all in words."""
    titles = ["Time", "Item", "Date", "Fresh said", "Found by hand", "Decision", "Done"]
    rows = [
        [
            f"{item.checked:%H:%M}",
            _item_text(item),
            _date_text(item),
            _advice(item) + (f" (looks {item.label})" if item.chances else ""),
            (item.found or "").capitalize() + " (spot check)" * (item.spot_check and bool(item.found)),
            ". ".join(filter(None, [words.action_text(item), item.message])),
            words.progress_text(item) + (f", {_when(item.done, item.checked)}" if item.done else ""),
        ]
        for item in items
    ]
    return Table("What was checked", dict.fromkeys(titles, text), rows)


def money_table(heading: str, found: Sequence[Lost]) -> Table:
    columns = {
        heading: text,
        "Currency": text,
        "Marked down": cents,
        "Items marked down": whole,
        "Thrown away": cents,
        "Items thrown away": whole,
        "Thrown away, at cost": cents,
        "Not ticked off": cents,
    }
    rows = [
        [
            *(each.title, each.currency, each.marked_down, each.marked_down_items),
            *(each.thrown_away, each.thrown_away_items, _or_nan(each.thrown_away_at_cost), each.open),
        ]
        for each in found
    ]
    return Table(f"By {heading.lower()}", columns, rows)


def due_table(due: Sequence[FallingDue], today: date) -> Table:
    rows = [
        [each.name, "Today" if each.day == today else "Tomorrow", each.items, day_text(each.seen)]
        for each in sorted(due, key=lambda each: each.day, reverse=True)
    ]
    return Table("Falling due", {"Product": text, "Due": text, "Packs": whole, "Last seen": text}, rows)


def _record_row(item: Item) -> list[object]:
    lost = item.loss if item.done else None
    return [
        *(item.round, item.photo, item.place, _stamp(item.checked), item.name, item.code or ""),
        *(item.day.isoformat() if item.day else "", item.date_kind or "", item.label or ""),
        *(_or_nan(each, 3) for each in (item.chance, item.spoiled)),
        *(_advice(item), item.found or "", words.OUTCOMES[item.outcome]),
        *(words.DECIDERS.get(item.decided_by or "", ""), item.message),
        *(words.progress_text(item), _stamp(item.done), item.currency),
        _or_nan(item.full_price if item.action else None),
        _or_nan(item.price if item.action == "discount" else None),
        *(_or_nan(lost if item.action == action else None) for action in ("discount", "discard")),
        _or_nan(item.revenue),
        *("yes" * item.spot_check, "yes" * item.date_corrected, item.today.isoformat(), item.file),
    ]


def _advice(item: Item) -> str:
    return words.OUTCOMES[item.advised or item.status]


def _date_text(item: Item) -> str:
    if not item.day:
        return ""
    judged = f", judged for {day_text(item.today)}" * (item.today != item.checked.date())
    return words.date_text(item) + " (corrected)" * item.date_corrected + judged


def _item_text(item: Item) -> str:
    place = f"photo {item.photo}" + (f", item {item.place}" if item.places > 1 else "")
    price = money(item.full_price, item.currency) if item.action else ""
    return f"{', '.join(filter(None, [item.name or item.file, item.product and item.code, price]))} ({place})"


def _when(done: datetime, checked: datetime) -> str:
    return f"{done:%H:%M}" if done.date() == checked.date() else words.moment_text(done)


def _stamp(moment: datetime | None) -> str:
    """As spreadsheets read a time."""
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else ""


def _or_nan(number: float | None, decimals: int = 2) -> float:
    return math.nan if number is None else round(number, decimals)
