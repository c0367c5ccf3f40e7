"""What each of a visitor's upload boxes holds. A choice replaces the last one whole, or not at all."""

import io
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Limits:
    nbytes: int  # Of all the files together.
    words: str  # That size, as the box states it.
    files: int = 1


@dataclass(frozen=True)
class File:
    name: str  # With its folders, where a folder was chosen.
    data: bytes


@dataclass(frozen=True, eq=False)
class Batch:
    """One choice: some files, an example, or nothing."""

    files: tuple[File, ...] = ()
    example: str = ""
    stamp: int = 0  # From the browser, where it rises with each choice. They may arrive in any order.
    turn: int = 0  # How many came before it.
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @cached_property
    def nbytes(self) -> int:
        return sum(len(file.data) for file in self.files)


@dataclass
class Arriving:
    """A choice whose files come one at a time, and again if the connection drops."""

    stamp: int = 0
    files: list[File] = field(default_factory=list)
    nbytes: int = 0  # Of those files.
    buffer: io.BytesIO = field(default_factory=io.BytesIO)  # For the one that is on its way.
    expected: int = 0  # Its size.

    def expect(self, size: int) -> io.BytesIO:
        self.buffer.close()  # Frees what a dead connection left, and stops it if it wakes.
        self.buffer, self.expected = io.BytesIO(), size
        return self.buffer

    def add(self, file: File) -> None:
        self.files.append(file)
        self.nbytes += len(file.data)
        self.expect(0)


class Inbox:
    def __init__(self) -> None:
        self.limits: Limits | None = None  # Set by the page that shows the box. Until then it takes nothing.
        self.batch = Batch()
        self.arriving = Arriving()
        self.last_put = ""  # Tells the browser that the app chose, so that it does not report a loss.
        self._lock = threading.RLock()

    def take(self, files: Sequence[File], stamp: int, example: str = "") -> Batch:
        with self._lock:
            self.batch = Batch(tuple(files), example, stamp, self.batch.turn + 1)
            return self.batch

    def put(self, files: Sequence[File]) -> Batch:
        """The app's own choice, such as a photo that is handed on from another page."""
        with self._lock:
            batch = self.take(files, self.batch.stamp + 1)
            self.last_put = batch.id
            return batch

    def clear(self, batch: Batch) -> None:
        """Leaves a choice that has arrived since."""
        with self._lock:
            if self.batch is batch:
                self.put(())

    @property
    def nbytes(self) -> int:
        return self.batch.nbytes + self.arriving.nbytes + self.arriving.expected


class Inboxes(dict[str, Inbox]):
    """By the key of the box."""

    def __missing__(self, key: str) -> Inbox:
        return self.setdefault(key, Inbox())

    @property
    def nbytes(self) -> int:
        return sum(inbox.nbytes for inbox in list(self.values()))
