"""Fetches files of the public photo sets from their pinned commits."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import requests
from tqdm import tqdm

from fresh.data.sets import HOMES, Entry
from fresh.errors import FreshError
from fresh.files import replacing

PATIENT_SECONDS = 30.0


class DownloadError(FreshError):
    """A public file that could not be had."""


def address(entry: Entry) -> str:
    home = HOMES[entry.photo_set]
    host = os.environ.get("FRESH_DATA_MIRROR", "https://raw.githubusercontent.com").rstrip("/")
    file = home.split_names.get(entry.split, entry.split) + entry.file.removeprefix(entry.split)
    return f"{host}/{home.repository}/{home.commit}/{home.folder}/{quote(file)}"


def fetch(entry: Entry, target: Path, timeout: float) -> None:
    """Makes `target` a checked copy of the file. One that is already there is left alone."""
    if target.exists() and hashlib.sha256(target.read_bytes()).hexdigest() == entry.checksum:
        return
    try:
        response = requests.get(address(entry), timeout=timeout)
        response.raise_for_status()
    except requests.RequestException as error:
        cause = f"status {error.response.status_code}" if error.response is not None else "no answer"
        raise DownloadError(
            f"{entry.file} could not be downloaded ({cause}). Check the connection."
        ) from error
    if hashlib.sha256(response.content).hexdigest() != entry.checksum:
        raise DownloadError(f"{entry.file} arrived with the wrong checksum, so it was not kept.")
    with replacing(target) as draft:
        draft.write_bytes(response.content)


def download(files: Sequence[Entry], description: str) -> None:
    """Fetches files into the data folder. Stops at the first failure; a second call carries on from there."""
    with ThreadPoolExecutor(8) as pool:
        finished = pool.map(lambda entry: fetch(entry, entry.path, PATIENT_SECONDS), files)
        for _ in tqdm(finished, desc=description, total=len(files), unit="file"):
            pass
