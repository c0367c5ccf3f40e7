"""The SQLite file. Every change is one transaction, so a kill loses nothing that was saved."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakValueDictionary

from fresh.errors import FreshError
from fresh.files import writing_in
from fresh.paths import home_dir
from fresh.store.migrations import MIGRATIONS

FILE = "fresh.sqlite3"
FOLDER = "models"
OTHERS = 0o077  # The rights of every other account.
OLDEST_SQLITE = (3, 24)  # For `ON CONFLICT ... DO UPDATE`.
WAIT_SECONDS = 30  # For another writer.


class StoreError(FreshError):
    """The store cannot be opened or written."""


class InMemory(Protocol):
    def transaction(self) -> AbstractContextManager[sqlite3.Connection]: ...


IN_MEMORY: WeakValueDictionary[Path, InMemory] = WeakValueDictionary()  # Demo stores, by their stand-in home.


def transaction(write: bool = True) -> AbstractContextManager[sqlite3.Connection]:
    return store.transaction() if (store := IN_MEMORY.get(home_dir())) else _on_disk(write)


def query(sql: str, *values: object) -> list[Any]:
    """No rows, and no new file, where nothing was ever saved."""
    if home_dir() not in IN_MEMORY and not (home_dir() / FILE).exists():
        return []
    with transaction(write=False) as store:
        return store.execute(sql, values).fetchall()


@contextmanager
def _on_disk(write: bool) -> Iterator[sqlite3.Connection]:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"The store needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this Python has "
            f"{sqlite3.sqlite_version}. Install a newer Python."
        )
    with writing_in(home_dir()):
        _keep_private()
    try:
        store = sqlite3.connect(home_dir() / FILE, timeout=WAIT_SECONDS, isolation_level=None)
        with closing(store), store:
            store.execute("PRAGMA secure_delete = ON")  # A deleted photo leaves nothing in the file.
            outdated = _format(store) < len(MIGRATIONS)
            store.execute("BEGIN IMMEDIATE" if write or outdated else "BEGIN")
            for number in range(_format(store), len(MIGRATIONS)):
                MIGRATIONS[number](store)
                store.execute(f"PRAGMA user_version = {number + 1}")
            yield store
    except sqlite3.Error as error:
        raise StoreError(f"{home_dir() / FILE} cannot be used ({error}). Nothing was changed.") from error


def _keep_private() -> None:
    """Only this account may read the store, also one that an earlier release left open."""
    home = home_dir()
    if not (home / FILE).exists():
        (home / FILE).touch(mode=0o600)
    with suppress(OSError):  # A read-only store, or another account's, can still be read.
        (home / FOLDER).mkdir(mode=0o700, exist_ok=True)
        # FRESH_HOME may name a folder that serves others too, and that one is not ours to close.
        ours_alone = all(each.name.startswith((FILE, FOLDER, ".")) for each in home.iterdir())
        if (home / FOLDER).stat().st_mode & OTHERS:
            for file in (home / FOLDER).iterdir():
                file.chmod(0o600)
        for path in (home / FILE, home / FOLDER, *[home] * ours_alone):
            if path.stat().st_mode & OTHERS:
                path.chmod(path.stat().st_mode & ~OTHERS)


def _format(store: sqlite3.Connection) -> int:
    (version,) = store.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise StoreError(f"{home_dir() / FILE} was saved by a newer Fresh. Upgrade to open it.")
    return version
