"""Teaching in the background, one model at a time, so that it does not depend on a page staying open."""

import logging
import threading
from collections.abc import Callable

from fresh.errors import FreshError

MOST_JOBS = 3  # One runs and the others wait, each with its photos in memory.
Progress = Callable[[float], None]

_places = threading.Semaphore(MOST_JOBS)
_turn = threading.Lock()


class Job[Result]:
    """Starts at once, or is refused. When it is done, it has a result or an error."""

    def __init__(self, work: Callable[[Progress], Result]) -> None:
        if not _places.acquire(blocking=False):
            raise FreshError(f"{MOST_JOBS} models are being taught or waiting. Try again when one is ready.")
        self.share: float | None = None  # None while it waits for its turn.
        self.result: Result | None = None
        self.error = ""
        self.done = threading.Event()
        self.stopping = False  # Set it, and the work ends when it next reports progress.
        # A daemon, so that Ctrl-C stops the app. A model is saved whole or not at all.
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            with _turn:
                self._progress(0.0)
                self.result = work(self._progress)
        except FreshError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "The machine ran out of memory. Teach fewer photos at a time."
        except Exception:
            logging.getLogger(__name__).exception("Teaching failed")
            self.error = "Something unexpected went wrong. The app's log has the cause."
        finally:
            _places.release()
            self.done.set()

    def _progress(self, share: float) -> None:
        if self.stopping:
            raise FreshError("You stopped it.")
        self.share = share
