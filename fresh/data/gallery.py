"""The few public files that pages need: from the data folder, or fetched singly and cached."""

import time
from dataclasses import dataclass
from typing import ClassVar

from fresh.data.download import DownloadError, fetch
from fresh.data.sets import PHOTO_SETS, Entry, entries
from fresh.data.shifted import shifted_photo
from fresh.paths import cache_dir
from fresh.photos.intake import read_photo

IMPATIENT_SECONDS = 2.0
RETRY_AFTER_SECONDS = 60.0


@dataclass
class _Outage:
    """After one failure the next photos fail at once, so that a page without a network waits only once."""

    until: ClassVar[float] = 0.0


def public_photo(file: str) -> bytes:
    """By its name in its set."""
    return public_file(next(entries(name)[file] for name in PHOTO_SETS if file in entries(name)))


def public_file(entry: Entry) -> bytes:
    if entry.path.exists():
        return entry.path.read_bytes()
    cached = cache_dir() / "gallery" / f"{entry.checksum}{entry.path.suffix}"
    if not cached.exists():
        if time.monotonic() < _Outage.until:
            raise DownloadError("The public photos cannot be reached. Check the connection.")
        try:
            fetch(entry, cached, IMPATIENT_SECONDS)
        except DownloadError:
            _Outage.until = time.monotonic() + RETRY_AFTER_SECONDS
            raise
    return cached.read_bytes()


def evaluation_photo(set_name: str, file: str) -> bytes:
    """The picture behind a row of stored predictions."""
    data = public_photo(file)
    return shifted_photo(read_photo(data, file)) if set_name == "shifted" else data
