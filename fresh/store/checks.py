"""Checks that a user asked to save, for monitoring. They hold no picture and no file name."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from datetime import date

from fresh.cards import Card
from fresh.store.database import query, transaction


@dataclass(frozen=True)
class SavedCheck:
    model: str
    version: str  # Of the model, so that its checks never count for a later one of that name.
    checksum: str
    status: str
    label: str | None
    background: float | None = None  # The share of the evidence that lay there, if it was explained.
    answer: str | None = None  # The class that the user confirmed, or corrected it to.
    day: str = field(default_factory=lambda: date.today().isoformat())


_COLUMNS = "model, version, checksum, status, label, background, answer, day"


def save_checks(checks: Iterable[SavedCheck]) -> None:
    """A photo counts once a day, and saving it again loses nothing that was known about it."""
    with transaction() as store:
        store.executemany(
            f"""INSERT INTO checks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (model, version, day, checksum) DO UPDATE SET
            background = coalesce(excluded.background, background),
            answer = coalesce(excluded.answer, answer)""",
            map(astuple, checks),
        )


def saved_checks(card: Card, days: int = -1) -> list[SavedCheck]:
    """Of the last so many `days` that have any, or else of all."""
    own = "FROM checks WHERE model = ?1 AND version = ?2"
    latest = f"SELECT DISTINCT day {own} ORDER BY day DESC LIMIT ?3"
    rows = query(f"SELECT {_COLUMNS} {own} AND day IN ({latest})", card.name, card.version, days)
    return [SavedCheck(*row) for row in rows]


def check_counts() -> dict[tuple[str, str], int]:
    """By model name and version, those of replaced models included."""
    rows = query("SELECT model, version, count(*) FROM checks GROUP BY model, version")
    return {(model, version): count for model, version, count in rows}


def delete_checks(model: str) -> None:
    """Of every model that has had this name."""
    with transaction() as store:
        store.execute("DELETE FROM checks WHERE model = ?", [model])
