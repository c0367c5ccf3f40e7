"""The API beside the library and the batch command: `python -m benchmarks.api [--seconds N]`.

It runs on the port of the app. Every request has bytes of its own, so that no answer comes from a cache.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np
import psutil
import requests
from playwright.sync_api import expect

from benchmarks.common import print_table, test_photos, timed
from fresh.access import make_key
from fresh.checking import check
from fresh.photos.intake import read_photo
from tests.browser.driver import browser, open_page, serve

CLIENTS = 20
SAMPLES = 10  # Of the server's memory.
PAGE_SECONDS = 100  # Between visits to a page, since the browser takes the same cores.


class Photos:
    def __init__(self, different: int) -> None:
        self._files, self._numbers = [entry.path.read_bytes() for entry in test_photos(different)], count()

    def take(self) -> bytes:
        number = next(self._numbers)
        return self._files[number % len(self._files)] + b"%d" % number


class Client:
    def __init__(self, url: str, name: str) -> None:
        self._url, self._session = f"{url}/api/v1/checks", requests.Session()
        self._session.headers["Authorization"] = f"Bearer {make_key(name)}"

    def send(self, photo: bytes) -> requests.Response:
        return self._session.post(self._url, files={"photo": ("photo", photo)}, timeout=300)

    def press(self, photos: Photos, until: float) -> Iterator[tuple[int, float]]:
        while time.monotonic() < until:
            seconds, answer = timed(self.send, photos.take())
            yield answer.status_code, seconds
            time.sleep(float(answer.headers.get("Retry-After", 0)))


def compare_with_library(client: Client, photos: Photos, pairs: int) -> None:
    rows = []
    for _ in range(pairs + 1):  # The first pair loads the models.
        photo = photos.take()
        own, record = timed(lambda data: check(read_photo(data)).record(), photo)
        theirs, answer = timed(client.send, photo)
        rows.append([own, theirs, theirs - own, answer.json() == record])
    times = [f"{1000 * each:.0f} ms" for each in np.median(rows[1:], axis=0)[:3]]
    same = f"{sum(row[3] for row in rows[1:])} of {pairs}"
    print_table(["Library, median", "API", "Added", "Same record"], [[*times, same]])


def batch_rate(photos: Photos, files: int) -> float:
    """Photos a second, once the command has started and loaded its models."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(files):
            (Path(folder) / f"{number:04}.jpg").write_bytes(photos.take())
        command = [sys.executable, "-m", "fresh", "predict", folder, "--format=jsonl"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as batch:
            moments = [time.monotonic() for _ in batch.stdout or ()][files // 5 :]
    return (len(moments) - 1) / (moments[-1] - moments[0])


def put_under_load(url: str, photos: Photos, seconds: float, batch: float) -> None:
    (server,) = [child for child in psutil.Process().children() if "streamlit" in child.cmdline()]
    clients, memory, waits = [Client(url, f"Till {n}") for n in range(CLIENTS)], [], list[float]()
    with browser() as chromium, ThreadPoolExecutor(CLIENTS) as pool:
        page = chromium.new_page()
        open_page(page, f"{url}/costs")
        start = time.monotonic()
        pressing = [pool.submit(list, each.press(photos, start + seconds)) for each in clients]
        for step in range(1, SAMPLES + 1):
            if time.monotonic() - start >= len(waits) * PAGE_SECONDS:
                waits.append(timed(open_page, page, f"{url}/costs")[0])
            time.sleep(max(0, start + step * seconds / SAMPLES - time.monotonic()))
            memory.append(f"{server.memory_info().rss / 2**30:.2f}")
        answers: list[tuple[int, float]] = [answer for each in pressing for answer in each.result()]
        elapsed = time.monotonic() - start
    statuses, rows = Counter(status for status, _ in answers), []
    for status, times in sorted(statuses.items()):
        taken = [each for code, each in answers if code == status]
        rows.append([status, times, f"{np.median(taken):.3f} s", f"{max(taken):.2f} s"])
    print_table(["Status", "Times", "Median", "Longest"], rows)
    rate = statuses[200] / elapsed
    print(
        f"{CLIENTS} clients get {rate:.2f} photos a second: {rate / batch:.0%} of the command's {batch:.2f}."
    )
    print("The server's memory in GB, at equal steps:", ", ".join(memory))
    print("Opening Costs meanwhile, in seconds:", ", ".join(f"{each:.1f}" for each in waits))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300, help="of load (default: %(default)s)")
    parser.add_argument("--photos", type=int, default=40, help="for each comparison (default: %(default)s)")
    arguments = parser.parse_args()
    photos = Photos(arguments.photos)
    expect.set_options(timeout=180_000)
    with tempfile.TemporaryDirectory() as home, serve(FRESH_HOME=home) as url:
        os.environ["FRESH_HOME"] = home
        compare_with_library(Client(url, "Alone"), photos, arguments.photos)
        put_under_load(url, photos, arguments.seconds, batch_rate(photos, arguments.photos))


if __name__ == "__main__":
    main()
