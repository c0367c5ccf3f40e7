"""The SQLite file. Every change is one transaction, so a kill loses nothing that was saved."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from fresh.errors import FreshError
from fresh.paths import home_dir
from fresh.store.migrations import MIGRATIONS

FILE = "fresh.sqlite3"
WAIT_SECONDS = 30  # For another writer.


@contextmanager
def transaction(write: bool = True) -> Iterator[sqlite3.Connection]:
    home_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(home_dir() / FILE, WAIT_SECONDS, isolation_level=None)) as store, store:
            store.execute("PRAGMA secure_delete = ON")  # A deleted photo leaves nothing in the file.
            outdated = _format(store) < len(MIGRATIONS)
            store.execute("BEGIN IMMEDIATE" if write or outdated else "BEGIN")
            for number in range(_format(store), len(MIGRATIONS)):
                MIGRATIONS[number](store)
                store.execute(f"PRAGMA user_version = {number + 1}")
            yield store
    except sqlite3.Error as error:
        raise FreshError(f"{home_dir() / FILE} cannot be used ({error}). Nothing was changed.") from error


def query(sql: str, *values: object) -> list[Any]:
    """No rows, and no new file, where nothing was ever saved."""
    if not (home_dir() / FILE).exists():
        return []
    with transaction(write=False) as store:
        return store.execute(sql, values).fetchall()


def _format(store: sqlite3.Connection) -> int:
    (version,) = store.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise FreshError(f"{home_dir() / FILE} was saved by a newer Fresh. Upgrade to open it.")
    return version
