"""A few photos are worked on at once, a few more may wait, and the rest are turned away."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from fresh.errors import FreshError

RUNNING = 2  # As in a batch: one prepares a picture while the other runs a network.
WAITING = 6  # Enough to keep them busy while those who were turned away pause.


class BusyError(FreshError):
    def __init__(self) -> None:
        super().__init__("Fresh is busy. Try again in a moment.")


class Turns:
    def __init__(self) -> None:
        self.taken = 0  # Running or waiting.
        self._counting = threading.Lock()
        self._running = threading.Semaphore(RUNNING)

    def require_room(self, waits: bool = True) -> None:
        if self.taken >= RUNNING + WAITING * waits:
            raise BusyError

    @contextmanager
    def take(self, waits: bool = True) -> Iterator[None]:
        """A camera's frame does not wait, since it would be out of date."""
        with self._counting:
            self.require_room(waits)
            self.taken += 1
        try:
            with self._running:
                yield
        finally:
            with self._counting:
                self.taken -= 1


TURNS = Turns()
