"""Checks that a user asked to save, for Monitor. They hold no picture and no file name."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from datetime import date

from fresh.store.database import query, transaction


@dataclass(frozen=True)
class SavedCheck:
    model: str
    checksum: str
    status: str
    label: str | None
    background: float | None = None  # The share of the evidence that lay there, if it was explained.
    answer: str | None = None  # The class that the user confirmed, or corrected it to.
    day: str = field(default_factory=lambda: date.today().isoformat())


_COLUMNS = "model, checksum, status, label, background, answer, day"


def save_checks(checks: Iterable[SavedCheck]) -> None:
    """A photo counts once a day, and saving it again loses nothing that was known about it."""
    with transaction() as store:
        store.executemany(
            f"""INSERT INTO checks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
            background = coalesce(excluded.background, background),
            answer = coalesce(excluded.answer, answer)""",
            map(astuple, checks),
        )


def saved_checks(model: str) -> list[SavedCheck]:
    return [SavedCheck(*row) for row in query(f"SELECT {_COLUMNS} FROM checks WHERE model = ?", model)]


def checked_models() -> list[str]:
    return [model for (model,) in query("SELECT DISTINCT model FROM checks")]


def delete_checks(model: str) -> None:
    with transaction() as store:
        store.execute("DELETE FROM checks WHERE model = ?", [model])
