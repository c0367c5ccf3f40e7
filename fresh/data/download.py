"""Fetches files of the public photo sets from their pinned commits."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import pooch
import requests
from tqdm import tqdm

from fresh.data.sets import Entry
from fresh.errors import FreshError
from fresh.photos.intake import PhotoError, open_photo

PATIENT_SECONDS = 30.0

pooch.get_logger().setLevel("WARNING")  # It would announce every file.


class DownloadError(FreshError):
    """A public file that could not be had."""


def address(entry: Entry) -> str:
    host = os.environ.get("FRESH_DATA_MIRROR", "https://raw.githubusercontent.com").rstrip("/")
    return f"{host}/{quote(entry.published_at)}"


def fetch(entry: Entry, target: Path, timeout: float) -> None:
    """Makes `target` a checked copy of the file. One that is already there is left alone."""

    def get(url: str, draft: str, _: object) -> None:
        pooch.HTTPDownloader(timeout=timeout, chunk_size=2**16)(url, draft, None)
        if not entry.checksum:  # It must at least be a whole photo, and not a network's sign-in page.
            open_photo(draft)

    if entry.shrunk_checksum and target.exists() and pooch.file_hash(str(target)) == entry.shrunk_checksum:
        return
    try:
        pooch.retrieve(address(entry), entry.checksum or None, target.name, target.parent, downloader=get)
    except requests.RequestException as error:
        cause = f"status {error.response.status_code}" if error.response is not None else "no answer"
        raise DownloadError(
            f"{entry.file} could not be downloaded ({cause}). Check the connection."
        ) from error
    except ValueError as error:
        raise DownloadError(f"{entry.file} arrived with the wrong checksum, so it was not kept.") from error
    except PhotoError as error:
        raise DownloadError(f"{entry.file} did not arrive as a photo, so it was not kept.") from error


def download(files: Sequence[Entry], description: str) -> None:
    """Fetches files into the data folder. Stops at the first failure; a second call carries on from there."""
    with ThreadPoolExecutor(8) as pool:
        finished = pool.map(lambda entry: fetch(entry, entry.path, PATIENT_SECONDS), files)
        for _ in tqdm(finished, desc=description, total=len(files), unit="file"):
            pass
