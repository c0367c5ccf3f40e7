"""Many photos at once: a row each, worst first, and what the shelf should bring in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from fresh.checking import Check, Unreadable, Verdict
from fresh.costs.scenario import Scenario
from fresh.costs.table import ACTIONS, DISCARD, expected_gain
from fresh.grades import SPOILED
from fresh.photos.pixels import fit, to_jpeg
from fresh.records import Record
from fresh.store.checks import SavedCheck
from fresh.tables.table import Table, percent, text, whole

WORST_FIRST = ("discard", "inspect", "error", "refused", "unfamiliar", "discount", "sell", "ok")
THUMBNAIL_SIDE = 96
EXPLAINED = 5  # Of a saved batch: enough for Monitor, and quick.


@dataclass(frozen=True, eq=False)
class ShelfRow:
    record: Record
    thumbnail: bytes = b""
    spoiled: float = np.nan  # Its chance.
    revenue: float = 0.0
    saved: SavedCheck | None = None

    @property
    def outcome(self) -> str:
        return self.record["action"] or self.record["status"]

    @property
    def chance(self) -> float:
        """Of the likeliest class."""
        return max((self.record["probabilities"] or {}).values(), default=np.nan)


def saved_check(result: Check, explained: bool) -> SavedCheck:
    worst, card = result.worst, result.card
    background = result.background_share() if explained and worst.label else None
    return SavedCheck(
        card.name, card.version, result.photo.checksum, worst.piece.status, worst.label, background
    )


def saved_answer(result: Check, verdict: Verdict, answer: str) -> SavedCheck:
    """A photo's check is about its worst piece, so an answer about another piece is a check of its own."""
    saved = replace(saved_check(result, explained=verdict is result.worst), answer=answer)
    if verdict is result.worst:
        return saved
    checksum = f"{saved.checksum}-{result.verdicts.index(verdict) + 1}"
    return replace(saved, checksum=checksum, status=verdict.piece.status, label=verdict.label)


def shelf_rows(results: Iterable[Check | Unreadable], to_save: bool) -> Iterator[ShelfRow]:
    for number, result in enumerate(results):
        if isinstance(result, Unreadable):
            yield ShelfRow(result.record())
            continue
        chances = result.worst.grade_chances
        yield ShelfRow(
            result.record(),
            to_jpeg(fit(result.photo.pixels, THUMBNAIL_SIDE), 80),
            chances[SPOILED] if chances is not None and result.worst.label else np.nan,
            _revenue(result),
            saved_check(result, explained=to_save and number < EXPLAINED) if result.is_monitored else None,
        )


def worst_first(rows: Iterable[ShelfRow]) -> list[ShelfRow]:
    return sorted(
        rows, key=lambda row: (WORST_FIRST.index(row.outcome), -np.nan_to_num(row.spoiled), row.chance)
    )


def totals(rows: Sequence[ShelfRow], scenario: Scenario) -> Table:
    groups = {name: [row.revenue for row in rows if row.outcome == name] for name in WORST_FIRST}
    columns = {"Outcome": text, "Photos": whole, "Expected revenue": scenario.money}
    return Table("Totals", columns, [[name, len(each), sum(each)] for name, each in groups.items() if each])


def listing(rows: Sequence[ShelfRow], scenario: Scenario) -> Table:
    titles = dict.fromkeys(["File", "Outcome", "Likeliest"], text) | {"Chance": percent, "Spoiled": percent}
    cells = [
        [
            row.record["file"],
            row.outcome,
            row.record["label"],
            row.chance,
            row.spoiled,
            row.revenue,
            row.record["message"],
            row.record["food"],
        ]
        for row in rows
    ]
    return Table("Shelf", titles | {"Expected revenue": scenario.money, "Note": text, "Food": text}, cells)


def _revenue(result: Check) -> float:
    """Price × chance of purchase, for one item. What is not on sale brings in nothing."""
    action, chances = result.worst.decision.action, result.worst.grade_chances
    if chances is None or action not in ACTIONS[:DISCARD]:
        return 0.0
    return float(chances @ expected_gain(result.scenario)[:, ACTIONS.index(action)])


def monitored_as(result: Check, verdict: Verdict) -> str:
    place = "" if verdict is result.worst else f"-{result.verdicts.index(verdict) + 1}"
    return result.photo.checksum + place
