"""Where the app's own files, the photo sets and the caches are."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import platformdirs

_stand_in: ContextVar[Path | None] = ContextVar("stand_in", default=None)
# The app does not start the threads that run its pages, so it adds its own way to tell.
STAND_IN_FINDERS: list[Callable[[], Path | None]] = [_stand_in.get]


def app_root() -> Path:
    """The folder with the entry script, pages/ and assets/: the checkout, or the package of a wheel."""
    package = Path(__file__).resolve().parent
    return package if (package / "assets").is_dir() else package.parent


def assets_dir() -> Path:
    return app_root() / "assets"


def cards_dir() -> Path:
    return assets_dir() / "cards"


def data_dir() -> Path:
    """The public photo sets."""
    return Path(os.environ.get("FRESH_DATA") or platformdirs.user_data_path("fresh") / "data")


def cache_dir() -> Path:
    """What can be fetched or computed again: example photos, compiled networks, training features."""
    return Path(os.environ.get("FRESH_CACHE") or platformdirs.user_cache_path("fresh"))


def networks_dir() -> Path:
    return cache_dir() / "networks-1"  # Count up when fresh/runtime/compile.py changes its output.


def home_dir() -> Path:
    """What users save."""
    return stand_in() or Path(os.environ.get("FRESH_HOME") or platformdirs.user_data_path("fresh") / "home")


def stand_in() -> Path | None:
    """The home of the demo store that the calling thread works on, if any."""
    return next(filter(None, (find() for find in STAND_IN_FINDERS)), None)


@contextmanager
def standing_in(home: Path) -> Iterator[None]:
    """For this thread only."""
    with _stand_in.set(home):
        yield
