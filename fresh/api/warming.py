"""Loads the default models ahead of the first photo."""

import threading
from concurrent.futures import Future

from fresh.cards import auto_card
from fresh.catalogue.readiness import download_mb
from fresh.checking import check
from fresh.data.examples import synthetic
from fresh.errors import FreshError
from fresh.photos.intake import read_photo
from fresh.subjects import OPENS_ON


class Warming:
    def __init__(self) -> None:
        self._loaded: Future[None] | None = None
        self._starting = threading.Lock()

    def start(self) -> Future[None]:
        """Once, unless it failed."""
        with self._starting:
            if self._loaded is None or (self._loaded.done() and self._loaded.exception()):
                self._loaded = Future()
                threading.Thread(target=_load, args=(self._loaded,), daemon=True).start()
            return self._loaded

    def hindrance(self) -> str:
        """Why a photo would have to wait, or nothing. Anyone may ask, so asking starts no large download."""
        if download_mb(auto_card()):
            return "The models are not downloaded yet. The first photo fetches them."
        failure = self._loaded and self._loaded.done() and self._loaded.exception()
        loaded = self.start()
        if failure:
            return str(failure) if isinstance(failure, FreshError) else "The models could not be loaded."
        return "" if loaded.done() and not loaded.exception() else "The models are being loaded."


def _load(loaded: Future[None]) -> None:
    try:
        for subject in OPENS_ON.values():
            for title in (subject.examples[0], subject.examples[-1]):
                check(read_photo(synthetic(title).data), subject.default_model, use_taught=False)
    except Exception as error:
        loaded.set_exception(error)
    else:
        loaded.set_result(None)


WARMING = Warming()
