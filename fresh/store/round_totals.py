"""Sums over the items of rounds, each read from an index."""

from datetime import date
from typing import NamedTuple

from fresh.store.rounds import Log, Round


class Tally(NamedTuple):
    """The items of a round that are alike in the first four."""

    outcome: str
    chore: str | None
    currency: str
    done: bool
    items: int
    photos: int
    revenue: float
    loss: float


class Loss(NamedTuple):
    """The items that are alike in the first five."""

    day: str
    name: str
    currency: str
    outcome: str
    done: bool
    items: int
    loss: float
    cost: float  # Of those that have a cost price.
    costed: int


class Due(NamedTuple):
    day: str
    name: str
    round: int
    seen: str
    items: int  # That are not pulled.


class Finding(NamedTuple):
    asked: bool
    round: int
    photo: int
    look: str
    check_chance: float
    label: str
    found: str
    standing: str
    chances: bytes  # Three little-endian doubles.


def tallies(log: Log, round_id: int) -> list[Tally]:
    sql = """SELECT outcome, task, currency, done, count(*), sum(place = 1), total(revenue), total(loss)
        FROM round_items WHERE round = ? GROUP BY outcome, task, currency, done"""
    return list(map(Tally._make, log.query(sql, round_id)))


def pulls_left(log: Log, before: Round) -> dict[int, int]:
    """By round, what the last few of the phones' rounds before this one have not ticked off."""
    earlier = "SELECT id FROM rounds WHERE shared AND id < ? ORDER BY id DESC LIMIT 3"
    sql = f"""SELECT round, count(*) FROM round_items
        WHERE round IN ({earlier}) AND outcome = 'discard' AND NOT done GROUP BY round"""
    return dict(log.query(sql, before.id))


def losses(log: Log, since: date) -> list[Loss]:
    sql = """SELECT today, name, currency, outcome, done, count(*), total(loss), total(cost_price),
        count(cost_price) FROM round_items WHERE loss IS NOT NULL AND today >= ?
        GROUP BY today, name, currency, outcome, done"""
    return list(map(Loss._make, log.query(sql, since.isoformat())))


def sightings(log: Log, first: date, last: date) -> list[Due]:
    """What each round saw of the packs whose date lies between these days, the earliest round first."""
    sql = """SELECT date, name, round, max(today), sum(NOT (outcome = 'discard' AND done)) FROM round_items
        WHERE date IS NOT NULL AND date BETWEEN ? AND ? GROUP BY date, name, round ORDER BY round"""
    return list(map(Due._make, log.query(sql, first.isoformat(), last.isoformat())))


def graded_counts(log: Log, model: str, version: str) -> dict[str, int]:
    """By the action that the look gave, the items that had a chance of a hand check."""
    sql = """SELECT look, count(*) FROM round_items WHERE model = ? AND version = ? AND check_chance > 0
        GROUP BY look"""
    return dict(log.query(sql, model, version))


def findings(log: Log, model: str, version: str) -> list[Finding]:
    """What people found in the items that this model graded."""
    sql = f"""SELECT {", ".join(Finding._fields)} FROM round_items
        WHERE found IS NOT NULL AND model = ? AND version = ? AND chances IS NOT NULL"""
    return list(map(Finding._make, log.query(sql, model, version)))
