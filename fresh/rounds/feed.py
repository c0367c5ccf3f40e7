"""Checks one person's photos in the background, so that a locked phone or a click stops nothing."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from fresh.checking import Source
from fresh.errors import FreshError
from fresh.rounds.pictures import Pictures
from fresh.rounds.running import add_result
from fresh.store.rounds import Log
from fresh.verdicts import Check, Unreadable

Checker = Callable[[Sequence[Source]], Iterator[Check | Unreadable]]


@dataclass(eq=False)
class Delivery:
    """Photos that were handed in together."""

    log: Log
    round_id: int
    sources: Sequence[Source]
    checker: Checker
    pictures: Pictures
    nbytes: int = 0
    replacing: bool = False  # What the round has of these photos already.
    answered: int = 0
    repeated: int = 0  # Of those.
    last_photo: int = 0  # Its number in the round.
    problem: str = ""
    is_stopped: bool = False

    def __post_init__(self) -> None:
        self.total = len(self.sources)

    def work(self) -> None:
        try:
            for result in self.checker(self.sources):
                if self.is_stopped:
                    break
                logged = add_result(self.log, self.round_id, result, self.replacing)
                self.pictures.hold(result, logged.items)
                self.last_photo, self.repeated = logged.number, self.repeated + logged.repeated
                self.answered += 1
        except FreshError as error:
            self.problem = str(error)
        except Exception:  # The thread must live on for the next photo.
            logging.getLogger(__name__).exception("A photo of a round could not be checked.")
            self.problem = "Something went wrong while checking. Whoever runs Fresh can see what in its log."
        self.sources, self.nbytes = (), 0


class Feed:
    def __init__(self) -> None:
        self._waiting: deque[Delivery] = deque()  # The first is being worked on.
        self._changed = threading.Condition()
        self.recent: list[Delivery] = []  # Since the feed was last idle.

    def add(self, delivery: Delivery) -> None:
        with self._changed:
            if not self._waiting:
                self.recent = []
                threading.Thread(target=self._work, daemon=True).start()
            self._waiting.append(delivery)
            self.recent.append(delivery)

    def stop(self) -> None:
        """What has been answered stays."""
        for delivery in self.recent:
            delivery.is_stopped = True

    def wait(self, seconds: float = 0) -> bool:
        """Whether all is done."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._waiting, seconds)

    @property
    def progress(self) -> tuple[int, int]:
        """The photos that are answered, and all."""
        recent = list(self.recent)
        return sum(each.answered for each in recent), sum(each.total for each in recent)

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in list(self.recent))

    def _work(self) -> None:
        while True:
            with self._changed:
                delivery = self._waiting[0]
            delivery.work()
            with self._changed:
                self._waiting.popleft()
                if not self._waiting:
                    return self._changed.notify_all()
