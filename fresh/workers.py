"""Work in threads: two over a long list, and a cap on what all of them hold at once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Condition

AHEAD = 4


def two_at_a_time[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """In order, so that one thread prepares pictures while the other runs a network.

    Unlike `Executor.map` it runs only a little ahead, so memory stays level and it can stop.
    """
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(2) as pool:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > AHEAD:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


class Budget:
    """A semaphore whose users each take an amount of their own."""

    def __init__(self, total: int) -> None:
        self._total, self._taken, self._changed = total, 0, Condition()

    @contextmanager
    def taking(self, amount: int) -> Iterator[None]:
        """Waits until there is room. More than the total has to run alone."""
        with self._changed:
            self._changed.wait_for(lambda: not self._taken or self._taken + amount <= self._total)
            self._taken += amount
        try:
            yield
        finally:
            with self._changed:
                self._taken -= amount
                self._changed.notify_all()
