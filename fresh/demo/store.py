"""A store with a few weeks of simulated rounds. It lives in memory, and belongs to one visitor."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from uuid import uuid4

from fresh.business.case import Case
from fresh.demo.simulation import Shelves, listed_products, watched
from fresh.paths import standing_in
from fresh.store.checks import save_checks
from fresh.store.database import IN_MEMORY
from fresh.store.migrations import MIGRATIONS
from fresh.store.products import insert_products
from fresh.store.rounds import PracticeLog
from fresh.store.settings import save_settings

WEEKS = 3
OPENS_AT = 7  # O'clock.


class DemoStore(PracticeLog):
    """As a log it is for practice, so threads and downloads can use it. As a stand-in it is a whole store."""

    def __init__(self, case: Case) -> None:
        super().__init__()
        self.home = Path(os.devnull) / uuid4().hex  # No file can be read or written there.
        IN_MEMORY[self.home] = self
        with closing(sqlite3.connect(":memory:")) as empty:
            for migrate in MIGRATIONS:
                migrate(empty)
            empty.commit()
            empty.backup(self._database)
        with standing_in(self.home):
            self._fill(case)

    def _fill(self, case: Case) -> None:
        """Today's round is open, and its tasks are left to the presenter."""
        save_settings(currency=case.currency)
        with self.transaction() as store:
            insert_products(store, listed_products(case))
        shelves, now = Shelves(case), datetime.now().astimezone().replace(microsecond=0)
        for start in (*_mornings_before(now), now):
            round_id, is_past = self.start(start, shared=True).id, start < now
            for photo in shelves.photos(start, worked_off=is_past):
                self.add(round_id, photo)
                save_checks(map(watched, photo))
            if is_past:
                self.finish(round_id, start + timedelta(minutes=25))


def _mornings_before(now: datetime) -> Iterator[datetime]:
    morning = now.replace(hour=OPENS_AT, minute=0, second=0)
    return (morning - timedelta(days=days) for days in range(7 * WEEKS, 0, -1))
