"""Markdown steps as people type them, and as they are stored: `1 day 30%, 0 days 50%`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from fresh.costs.dates import DEFAULT_MARKDOWNS, Markdowns
from fresh.errors import FreshError

MOST_DAYS = 365
NO_STEPS = "none"
_NUMBER = re.compile(r"(\d+)\s*(%?)")
_UNCLEAR = re.compile(r"\d[.,]\d+\s*%|\d\.\d|\d{4}|(?<!\d)[-−]\d+\s*[^\d\s%]|week|woche|hour|stunde", re.I)


def checked_markdowns(steps: Iterable[tuple[int, int]]) -> Markdowns:
    """The earliest first."""
    ordered = tuple(sorted({(days, percent) for days, percent in steps}, reverse=True))
    if not all(0 <= days <= MOST_DAYS and 0 < percent < 100 for days, percent in ordered):
        raise FreshError(f"A markdown step needs 0 to {MOST_DAYS} days, and takes 1% to 99% off.")
    if len(dict(ordered)) < len(ordered):
        raise FreshError("Two markdown steps start on the same day. Keep one.")
    if any(later[1] < earlier[1] for earlier, later in pairwise(ordered)):
        raise FreshError("A markdown step takes less off than the one before it.")
    return ordered


@lru_cache(maxsize=256)
def read_markdowns(text: str) -> Markdowns:
    """Each step is two numbers: the days left and the per cent off, in either order if one has its sign."""
    if text.strip().casefold() in (NO_STEPS, "keine"):
        return ()
    numbers = _NUMBER.findall(text)
    pairs = [sorted(numbers[at : at + 2], key=lambda number: number[1]) for at in range(0, len(numbers), 2)]
    if not pairs or _UNCLEAR.search(text) or any([sign for _, sign in pair] != ["", "%"] for pair in pairs):
        raise FreshError(
            f"The markdown steps {text[:40]!r} cannot be read. "
            f"Write them as “{write_markdowns(DEFAULT_MARKDOWNS)}”, or “{NO_STEPS}”."
        )
    return checked_markdowns((int(days), int(percent)) for (days, _), (percent, _) in pairs)


def write_markdowns(steps: Markdowns) -> str:
    return ", ".join(f"{days} day{'s' * (days != 1)} {percent}%" for days, percent in steps) or NO_STEPS
