"""Requests that came with an idempotency key, so that a retry on any replica gets the first answer."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from fresh.store.database import transaction

REMEMBERED = timedelta(hours=24)
ABANDONED = timedelta(minutes=5)  # Still unanswered by then, its server was stopped.


@dataclass(frozen=True)
class Earlier:
    fingerprint: str
    answer: bytes | None  # None while it is being worked on.


def claim(key: str, request_id: str, fingerprint: str) -> Earlier | None:
    """None if this is the first with its id. The caller must then `settle` it."""
    now = datetime.now(UTC)
    with transaction() as store:
        store.execute("DELETE FROM requests WHERE made < ?", [(now - REMEMBERED).isoformat()])
        find = """SELECT fingerprint, answer FROM requests
            WHERE key = ? AND id = ? AND (answer IS NOT NULL OR made >= ?)"""
        if row := store.execute(find, [key, request_id, (now - ABANDONED).isoformat()]).fetchone():
            return Earlier(*row)
        store.execute(
            "REPLACE INTO requests VALUES (?, ?, ?, ?, NULL)", [key, request_id, fingerprint, now.isoformat()]
        )
    return None


def settle(key: str, request_id: str, answer: bytes | None) -> None:
    """With no answer it failed, and may be tried again."""
    with transaction() as store:
        if answer is None:
            store.execute("DELETE FROM requests WHERE key = ? AND id = ?", [key, request_id])
        else:
            store.execute(
                "UPDATE requests SET answer = ? WHERE key = ? AND id = ?", [answer, key, request_id]
            )
