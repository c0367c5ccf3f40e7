"""The log of rounds. A photo's items are written in one transaction, before anybody is told the answer."""

import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from fresh.errors import FreshError
from fresh.store import database
from fresh.store.round_items import Chore, Item
from fresh.store.round_tables import ROUND_TABLES

ABANDONED_AFTER = timedelta(hours=12)  # Without a photo. Tomorrow's photos must not join today's round.
LARGEST_ID = 2**63 - 1
ALL = -1  # As a LIMIT.
_ROUND = "SELECT id, shared, started, finished, last_photo, changes FROM rounds"
_ITEM = "SELECT id, item FROM round_items"
_decode = msgspec.json.Decoder(Item).decode


class RoundError(FreshError):
    """The round cannot take this change."""


class NoSuchRoundError(RoundError):
    """There is no round, or no item of it, with this number."""


@dataclass(frozen=True)
class Round:
    id: int
    shared: bool  # Whether it is the one that the store's phones join.
    started: str  # ISO 8601 on the store's clock, as are the next two.
    finished: str | None
    last_photo: str | None
    changes: int

    @property
    def day(self) -> str:
        return self.started[:10]

    def require_open(self) -> None:
        if self.finished:
            raise RoundError(f"Round {self.id} is finished, and takes no more photos.")

    def is_abandoned(self, now: datetime) -> bool:
        return now - datetime.fromisoformat(self.last_photo or self.started) > ABANDONED_AFTER


@dataclass(frozen=True)
class Logged:
    items: list[Item]
    repeated: bool  # The round had this very photo already, and these are its items.

    @property
    def number(self) -> int:
        return self.items[0].photo


class Log(ABC):
    is_stored: bool

    @abstractmethod
    def transaction(self) -> AbstractContextManager[sqlite3.Connection]: ...

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[Any]: ...

    def start(self, now: datetime, shared: bool) -> Round:
        """Everyone who starts the shared round while it is open gets the same one."""
        with self.transaction() as log:
            for row in log.execute(f"{_ROUND} WHERE shared AND finished IS NULL").fetchall() * shared:
                if not (earlier := _round(row)).is_abandoned(now):
                    return earlier
                _finish(log, earlier.id, earlier.last_photo or earlier.started)
            added = log.execute("INSERT INTO rounds (shared, started) VALUES (?, ?)", [shared, _stamp(now)])
            return _existing(log, added.lastrowid or 0)

    def finish(self, round_id: int, now: datetime) -> Round:
        with self.transaction() as log:
            _finish(log, _existing(log, round_id).id, _stamp(now))
            return _existing(log, round_id)

    def delete(self, round_id: int) -> None:
        with self.transaction() as log:
            for table, column in (("round_pictures", "round"), ("round_items", "round"), ("rounds", "id")):
                log.execute(f"DELETE FROM {table} WHERE {column} = ?", [round_id])

    def round(self, round_id: int) -> Round:
        for row in self.query(f"{_ROUND} WHERE id = ?", _possible(round_id)):
            return _round(row)
        raise _no_round(round_id)

    def rounds(self, limit: int = 50, skip: int = 0) -> list[Round]:
        """The newest first."""
        return list(map(_round, self.query(f"{_ROUND} ORDER BY id DESC LIMIT ? OFFSET ?", limit, skip)))

    def open_round(self, now: datetime | None = None) -> Round | None:
        """The one that a phone's next photo would join."""
        rounds = map(_round, self.query(f"{_ROUND} WHERE shared AND finished IS NULL"))
        return next(
            (each for each in rounds if not each.is_abandoned(now or datetime.now().astimezone())), None
        )

    def revision(self) -> tuple[object, ...]:
        """Differs after any change to any round."""
        rows = self.query("SELECT count(*), max(id), total(changes), max(started) FROM rounds")
        return rows[0] if rows and rows[0][0] else ()

    def add(
        self, round_id: int, items: Sequence[Item], picture: bytes | None = None, replacing: bool = False
    ) -> Logged:
        """The items of one photo, and the picture only where the store keeps them."""
        with self.transaction() as log:
            _existing(log, round_id).require_open()
            same = f"{_ITEM} WHERE round = ? AND checksum = ? ORDER BY place"
            if earlier := list(map(_item, log.execute(same, [round_id, items[0].checksum]))):
                if not replacing:
                    return Logged(earlier, repeated=True)
                _remove_photo(log, round_id, number := earlier[0].photo)
            else:
                count = "UPDATE rounds SET numbered = numbered + 1, last_photo = ? WHERE id = ?"
                log.execute(count, [_stamp(items[0].checked), round_id])
                (number,) = log.execute("SELECT numbered FROM rounds WHERE id = ?", [round_id]).fetchone()
            if picture:
                log.execute("INSERT INTO round_pictures VALUES (?, ?, ?)", [round_id, number, picture])
            _count_change(log, round_id)
            return Logged([_write(log, replace(each, round=round_id, photo=number)) for each in items], False)

    def change(self, round_id: int, item_ids: Sequence[int], edit: Callable[[Item], Item]) -> list[Item]:
        """All of them or none. Each is read inside the transaction, so no phone undoes another's change."""
        with self.transaction() as log:
            changed = []
            for item_id in item_ids:
                where = [_possible(round_id), _possible(item_id)]
                if not (row := log.execute(f"{_ITEM} WHERE round = ? AND id = ?", where).fetchone()):
                    raise NoSuchRoundError(f"Round {round_id} has no item {item_id}.")
                changed.append(_write(log, edit(_item(row))))
            _count_change(log, round_id)
            return changed

    def remove_photo(self, round_id: int, photo: int) -> None:
        """For a bad shot. What somebody has acted on, and a finished round, stay on the record."""
        with self.transaction() as log:
            _remove_photo(log, round_id, photo)
            _count_change(log, round_id)

    def items(self, round_id: int, worst_first: bool = False, limit: int = ALL) -> list[Item]:
        order = "urgency, photo, place" if worst_first else "photo, place"
        chosen = f"SELECT id FROM round_items WHERE round = ? ORDER BY {order} LIMIT ?"
        rows = self.query(f"{_ITEM} WHERE id IN ({chosen}) ORDER BY {order}", _possible(round_id), limit)
        return list(map(_item, rows))

    def photo(self, round_id: int, number: int) -> list[Item]:
        rows = self.query(f"{_ITEM} WHERE round = ? AND photo = ? ORDER BY place", round_id, number)
        return list(map(_item, rows))

    def photos_to_do(self, round_id: int, chores: Sequence[Chore]) -> list[int]:
        """The numbers of those with one of these chores open, the worst first."""
        marks = ", ".join("?" * len(chores))
        sql = f"""SELECT photo FROM round_items WHERE round = ? GROUP BY photo HAVING max(task IN ({marks}))
            ORDER BY CAST(min(urgency) AS INTEGER), photo"""
        return [photo for (photo,) in self.query(sql, round_id, *chores)]

    def photos_done(self, round_id: int) -> list[int]:
        """The numbers of those on which somebody has done something, the latest photo first."""
        sql = "SELECT DISTINCT photo FROM round_items WHERE round = ? AND (done OR found IS NOT NULL)"
        return [photo for (photo,) in self.query(f"{sql} ORDER BY photo DESC", round_id)]

    def photos_unanswered(self, round_id: int) -> list[int]:
        """The numbers of those that could not be read, or show no food."""
        sql = "SELECT DISTINCT photo FROM round_items WHERE round = ? AND outcome IN ('error', 'refused')"
        return sorted(photo for (photo,) in self.query(sql, round_id))

    def checksums(self, round_id: int) -> set[str]:
        sql = "SELECT checksum FROM round_items WHERE round = ? AND place = 1"
        return {checksum for (checksum,) in self.query(sql, round_id)}

    def picture(self, round_id: int, photo: int) -> bytes | None:
        rows = self.query("SELECT jpeg FROM round_pictures WHERE round = ? AND photo = ?", round_id, photo)
        return rows[0][0] if rows else None

    def count_pictures(self, round_id: int) -> int:
        return len(self.query("SELECT photo FROM round_pictures WHERE round = ?", round_id))

    def delete_pictures(self, round_id: int) -> None:
        with self.transaction() as log:
            log.execute("DELETE FROM round_pictures WHERE round = ?", [round_id])
            _count_change(log, round_id)


class StoreLog(Log):
    is_stored = True

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        return database.transaction()

    def query(self, sql: str, *values: object) -> list[Any]:
        return database.query(sql, *values)


class PracticeLog(Log):
    """In memory, for examples and for visitors. It neither reads nor writes the store."""

    is_stored = False

    def __init__(self) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.executescript(ROUND_TABLES)
        self._lock = threading.RLock()
        self.nbytes = 0

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database:
            yield self._database
            ((pages,), (size,)) = (self.query(f"PRAGMA {name}")[0] for name in ("page_count", "page_size"))
            self.nbytes = pages * size

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(sql, values).fetchall()

    def __del__(self) -> None:
        self._database.close()


STORE_LOG = StoreLog()


def _write(log: sqlite3.Connection, item: Item) -> Item:
    columns = {
        "id": item.id or None,
        **{name: getattr(item, name) for name in _PLAIN_COLUMNS},
        "today": item.today.isoformat(),
        "date": item.day and item.day.isoformat(),
        "task": item.chore,
        "done": bool(item.done),
        "look": item.look.action,
        "chances": item.chances and np.array(item.chances, "<f8").tobytes(),
        "item": msgspec.json.encode(item),
    }
    sql = f"REPLACE INTO round_items ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    return replace(item, id=log.execute(sql, list(columns.values())).lastrowid)


_PLAIN_COLUMNS = (
    *("round", "photo", "place", "checksum", "name", "outcome", "urgency"),
    *("currency", "revenue", "loss", "cost_price"),
    *("model", "version", "check_chance", "asked", "label", "found", "standing"),
)


def _item(row: tuple[int, bytes]) -> Item:
    try:
        return replace(_decode(row[1]), id=row[0])
    except (msgspec.DecodeError, TypeError) as error:
        raise database.StoreError(f"Item {row[0]} of a round is damaged. Restore a backup.") from error


def _round(row: Sequence[Any]) -> Round:
    return Round(row[0], bool(row[1]), *row[2:])


def _existing(log: sqlite3.Connection, round_id: int) -> Round:
    if row := log.execute(f"{_ROUND} WHERE id = ?", [_possible(round_id)]).fetchone():
        return _round(row)
    raise _no_round(round_id)


def _remove_photo(log: sqlite3.Connection, round_id: int, photo: int) -> None:
    items = map(_item, log.execute(f"{_ITEM} WHERE round = ? AND photo = ?", [round_id, photo]).fetchall())
    if _existing(log, round_id).finished or any(each.done or each.found for each in items):
        raise RoundError(f"Photo {photo} is on the record: it was acted on, or its round is finished.")
    for table in ("round_pictures", "round_items"):
        log.execute(f"DELETE FROM {table} WHERE round = ? AND photo = ?", [round_id, photo])


def _finish(log: sqlite3.Connection, round_id: int, stamp: str) -> None:
    sql = "UPDATE rounds SET finished = ?, changes = changes + 1 WHERE id = ? AND finished IS NULL"
    log.execute(sql, [stamp, round_id])


def _count_change(log: sqlite3.Connection, round_id: int) -> None:
    log.execute("UPDATE rounds SET changes = changes + 1 WHERE id = ?", [_possible(round_id)])


def _possible(number: int) -> int:
    """SQLite cannot even look for a larger one."""
    return number if 0 < number <= LARGEST_ID else 0


def _no_round(round_id: int) -> NoSuchRoundError:
    return NoSuchRoundError(f"There is no round {round_id}.")


def _stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")
