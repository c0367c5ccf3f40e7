"""A model on one photo as a game: say which regions show, and get each class's log-odds."""

from collections.abc import Callable
from itertools import chain
from threading import Lock
from typing import Any

import numpy as np

from fresh.workers import two_at_a_time

HIDDEN_COLOUR = np.array([124, 116, 104], np.uint8)  # ImageNet's mean, which the networks read as zero.


class Game:
    def __init__(
        self, regions: np.ndarray, play: Callable[[np.ndarray], np.ndarray], budget: int, batch: int
    ) -> None:
        """`regions` maps the whole photo to 0..n−1, with −1 where the model does not look.

        `play` takes (m, n) booleans to (m, classes). An explanation plays `budget` masks, `batch` at a time.
        """
        self.players = int(regions.max()) + 1
        self.segments = np.where(regions < 0, self.players, regions)  # What is not looked at comes last.
        self.budget = budget
        self.batch = batch
        self.explanation: Any = None  # The engine keeps the finished one here.
        self._play = play
        self._played: dict[bytes, np.ndarray] = {}
        self._lock = Lock()

    def scores(self, masks: np.ndarray) -> np.ndarray:
        """(m, players) to (m, classes). No mask is played twice, whichever method, class or user asks."""
        masks = np.asarray(masks, bool)
        keys = [mask.tobytes() for mask in masks]
        with self._lock:
            new = list({key: row for row, key in enumerate(keys) if key not in self._played}.values())
            batches = (masks[new[start : start + self.batch]] for start in range(0, len(new), self.batch))
            played = chain.from_iterable(two_at_a_time(self._play, batches))
            self._played.update(zip([keys[row] for row in new], played, strict=True))
            return np.array([self._played[key] for key in keys])

    def moved(self, move: Callable[[np.ndarray], np.ndarray]) -> Game:
        """The same game on another map, which `move` makes from its regions."""
        regions = np.where(self.segments < self.players, self.segments, -1)
        return Game(move(regions), self._play, self.budget, self.batch)

    def without(self, regions: list[int]) -> np.ndarray:
        """(classes,) log-odds with these regions hidden."""
        return self.scores(~np.isin(np.arange(self.players), regions)[None])[0]
