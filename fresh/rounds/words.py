"""A round in a shop's words, for pages, paper and the terminal alike."""

from collections.abc import Sequence
from datetime import datetime

from fresh.costs.dates import day_text
from fresh.rounds.money import money
from fresh.store.round_items import Chore, Item
from fresh.store.rounds import Round

OUTCOMES = {
    "discard": "Discard",
    "inspect": "Check by hand",
    "error": "Unreadable",
    "refused": "No answer",
    "unfamiliar": "Unfamiliar",
    "discount": "Discount",
    "sell": "Sell",
    "ok": "Recognised",
}
CHORES = {
    Chore.PULL: "Pull",
    Chore.CHECK: "Check by hand",
    Chore.MARK_DOWN: "Mark down",
    Chore.SPOT_CHECK: "Spot check",
}
DONE = {"discard": "Pulled", "discount": "Marked down", "inspect": "Checked"}
DECIDERS = {"look": "The look", "date": "The date", "person": "A hand check"}
_KINDS = {"use-by": "Use by", "best-before": "Best before", None: "Dated"}


def round_title(found: Round) -> str:
    return f"Round {found.id}, {moment_text(datetime.fromisoformat(found.started))}"


def moment_text(moment: datetime) -> str:
    return f"{day_text(moment.date())}, {moment:%H:%M}"


def count_text(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def date_text(item: Item) -> str:
    return f"{_KINDS[item.date_kind]} {day_text(item.day)}" if item.day else ""


def action_text(item: Item) -> str:
    at = {"sell": "at", "discount": "to"}.get(item.outcome)
    return OUTCOMES[item.outcome] + (f" {at} {money(item.price or 0, item.currency)}" if at else "")


def progress_text(item: Item) -> str:
    """What was done about it."""
    if item.done:
        return DONE.get(item.outcome, "Done")
    if item.chore:
        return f"Not done: {CHORES[item.chore].lower()}"
    return "Left on sale" if item.action else ""


def place_text(item: Item) -> str:
    """Where in its photo, for somebody who no longer has that before them."""
    left, top, right, bottom = item.box
    row = ("top", "middle", "bottom")[min(int((top + bottom) * 1.5), 2)]
    column = ("left", "middle", "right")[min(int((left + right) * 1.5), 2)]
    return column if row == "middle" else f"{row} {column}"


def places_text(items: Sequence[Item]) -> str:
    *others, last = (str(item.place) for item in items)
    return f"items {', '.join(others)} and {last}" if others else f"item {last}"
