"""Starting a round, adding checked photos to it, and finishing it."""

import hashlib
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from fresh.checking import Source
from fresh.photos.intake import PhotoError
from fresh.photos.pixels import fit, to_jpeg
from fresh.rounds.items import items_of
from fresh.rounds.settings import settings_of
from fresh.shelf import EXPLAINED, saved_check
from fresh.store.checks import save_checks
from fresh.store.round_items import WORST_FIRST
from fresh.store.round_totals import tallies
from fresh.store.rounds import Log, Logged, Round
from fresh.verdicts import Check, Unreadable

PICTURE_SIDE = 640
_LOTS = random.SystemRandom()


class Summary(TypedDict):
    id: int
    day: str
    started: str
    finished: str | None
    photos: int
    items: int
    outcomes: dict[str, int]  # The worst first.
    open_tasks: int
    currency: str
    marked_down: float  # This and the next count what is ticked off, in `currency`.
    thrown_away: float


def start_round(log: Log, shared: bool = True) -> Round:
    """The shared round is the one that the store's phones work on. While it is open, this joins it."""
    return log.start(settings_of(log).now(), shared)


def finish_round(log: Log, round_id: int) -> Round:
    """It takes no more photos. Its to-do list can still be worked off."""
    return log.finish(round_id, settings_of(log).now())


def add_result(
    log: Log, round_id: int, result: Check | Unreadable, replacing: bool = False, lots: random.Random = _LOTS
) -> Logged:
    """When this returns, the photo's items are on the disk. It may be `replacing` an earlier check of it."""
    settings = settings_of(log)
    kept = picture_of(result) if settings.keep_photos and isinstance(result, Check) else None
    logged = log.add(round_id, items_of(result, settings, lots), kept, replacing)
    if log.is_stored and isinstance(result, Check) and result.is_monitored and not logged.repeated:
        watched = saved_check(result, explained=logged.number <= EXPLAINED)
        save_checks([replace(watched, day=logged.items[0].checked.date().isoformat())])
    return logged


def still_to_check(log: Log, round_id: int, sources: Sequence[Source]) -> Sequence[Source]:
    """Without those that the round has, so that one that was stopped goes on where it was."""
    log.round(round_id).require_open()
    if not (known := log.checksums(round_id)):
        return sources

    def is_new(source: Source) -> bool:
        try:
            return hashlib.sha256(source[1]()).hexdigest() not in known
        except PhotoError:
            return True

    return list(filter(is_new, sources))


def picture_of(result: Check) -> bytes:
    """Only the pixels, without EXIF data."""
    pixels = result.photo.pixels
    return to_jpeg(fit(pixels, min(PICTURE_SIDE, max(pixels.shape))), 80)


def round_summary(log: Log, round_id: int) -> Summary:
    found, counted = log.round(round_id), tallies(log, round_id)
    outcomes, currencies = Counter[str](), Counter[str]()
    for each in counted:
        outcomes[each.outcome] += each.items
        currencies[each.currency] += each.items * bool(each.loss or each.revenue)
    currency = max(currencies, key=currencies.__getitem__, default=settings_of(log).currency)

    def lost(outcome: str) -> float:
        alike = (each for each in counted if (each.outcome, each.currency) == (outcome, currency))
        return round(sum((each.loss for each in alike if each.done), 0.0), 2)

    return {
        "id": found.id,
        "day": found.day,
        "started": found.started,
        "finished": found.finished,
        "photos": sum(each.photos for each in counted),
        "items": outcomes.total(),
        "outcomes": {name: outcomes[name] for name in WORST_FIRST if name in outcomes},
        "open_tasks": sum(each.items for each in counted if each.chore),
        "currency": currency,
        "marked_down": lost("discount"),
        "thrown_away": lost("discard"),
    }
