"""Where the app's own files, the photo sets and the caches are."""

import os
from pathlib import Path

import platformdirs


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
    return Path(os.environ.get("FRESH_HOME") or platformdirs.user_data_path("fresh") / "home")
