"""Every feature through the browser, the command and the library: `python -m benchmarks.interfaces`.

Run it on a quiet machine.
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from benchmarks.common import print_table, test_photos, timed
from benchmarks.workbench import write_predictions
from fresh.checking import check
from fresh.costs.scenario import Scenario
from fresh.evaluation.outcome import Outcome, Policy
from fresh.evaluation.own_predictions import load_own_predictions
from fresh.explain.engine import explain
from fresh.photos.intake import read_photo
from fresh.photos.pixels import resize, to_jpeg
from tests.browser.driver import DESKTOP, browser, serve, settle, upload

SIZES = {"416 px": (416, 416), "12 megapixels": (4000, 3000), "48 megapixels": (8000, 6000)}
RUNS = 3
# What each page has on screen once it has answered.
HEADLINES = {
    "Home": "areas that matter most",
    "Results": "Confusion matrix",
    "Costs": "Cost of mistakes (MCC)",
    "Check": "areas that matter most",
    "Scale": "Tap your product",
    "Round": "Labels to print",
    "Models": "The meat study",
    "Tour": "Who is it for?",
    "Store": "Products",
}
Row = tuple[str, str, float]
_serial = itertools.count()


def median(work: Callable[..., object], *arguments: object) -> float:
    return float(np.median([timed(work, *arguments)[0] for _ in range(RUNS)]))


def photo(subject: str, size: str) -> bytes:
    (entry,) = test_photos(1, subject)
    return to_jpeg(resize(read_photo(entry.path.read_bytes()).pixels, *SIZES[size]))


def unseen(data: bytes) -> bytes:
    """The same picture under a new checksum, so that no cache answers."""
    return data + str(next(_serial)).encode()


def library(folder: Path) -> Iterator[Row]:
    for size in ("416 px", "48 megapixels"):
        meat, fruit = photo("meat", size), photo("produce", size)
        yield "Grade", size, median(lambda data: check(read_photo(unseen(data))), meat)
        yield (
            "Grade and explain",
            size,
            median(lambda data: explain(check(read_photo(unseen(data))).worst.piece.game), meat),
        )
        yield "Shortlist", size, median(lambda data: check(read_photo(unseen(data)), "produce"), fruit)
    for file in sorted(folder.glob("*.csv")):
        seconds = median(lambda path: Outcome(load_own_predictions(path), Scenario(), Policy()).mcc, file)
        yield "Price predictions", f"{int(file.stem):,} rows", seconds


def command(folder: Path) -> Iterator[Row]:
    def fresh(*arguments: object) -> None:
        subprocess.run([sys.executable, "-m", "fresh", *map(str, arguments)], check=True, capture_output=True)

    yield "Floor: Python importing NumPy", "", median(subprocess.run, [sys.executable, "-c", "import numpy"])
    yield "`--help`", "", median(fresh, "--help")
    yield "`cost`", "451 rows", median(fresh, "cost")
    yield "`cost`", "100,000 rows", median(fresh, "cost", "--predictions", folder / "100000.csv")
    for size in ("416 px", "48 megapixels"):
        meat, fruit = folder / "meat.jpg", folder / "fruit.jpg"
        meat.write_bytes(photo("meat", size))
        fruit.write_bytes(photo("produce", size))
        yield "`predict`", size, median(fresh, "predict", meat)
        yield "`explain`", size, median(fresh, "explain", meat, "--out", folder / "out")
        yield "`predict --model produce`", size, median(fresh, "predict", fruit, "--model", "produce")


def in_browser(folder: Path) -> Iterator[Row]:
    def shown(page: Page, text: str) -> None:
        page.wait_for_function(
            "text => document.querySelector('[data-testid=stMain]')?.innerText.includes(text)", arg=text
        )

    def opened(page: Page, url: str, text: str) -> None:
        page.goto(url)
        shown(page, text)

    def switched(page: Page, title: str) -> float:
        link = page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True)
        seconds = timed(link.click)[0] + timed(shown, page, HEADLINES[title])[0]
        settle(page)
        return seconds

    def uploaded(page: Page, data: bytes, title: str) -> float:
        name = f"photo{next(_serial)}.jpg"
        (folder / name).write_bytes(unseen(data))
        start = time.perf_counter()
        upload(page, folder / name)
        page.get_by_test_id("stImageCaption").get_by_text(name).wait_for()
        shown(page, HEADLINES[title])
        settle(page)
        return time.perf_counter() - start

    with browser() as chromium:
        for title in ("Home", "Results", "Costs"):
            with serve() as url:
                page = chromium.new_page(viewport=DESKTOP)
                address = url if title == "Home" else f"{url}/{title.lower()}"
                yield (
                    f"{title}, as a cold server's first request",
                    "",
                    timed(opened, page, address, HEADLINES[title])[0],
                )
                page.close()
        with serve() as url:
            page = chromium.new_page(viewport=DESKTOP)
            page.set_default_timeout(120_000)
            opened(page, f"{url}/tour", HEADLINES["Tour"])
            rounds = [[switched(page, title) for title in HEADLINES] for _ in range(1 + RUNS)]
            for title, seconds in zip(HEADLINES, np.median(rounds[1:], axis=0), strict=True):
                yield f"Switch to {title}", "", seconds
            for title, subject in (("Check", "meat"), ("Scale", "produce")):
                switched(page, title)
                for size in SIZES:
                    data = photo(subject, size)
                    yield (
                        f"Upload to {title}, until all is drawn",
                        size,
                        np.median([uploaded(page, data, title) for _ in range(RUNS)]),
                    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FRESH_HOME"] = str(folder / "home")
        for rows in (451, 100_000):
            write_predictions(folder / f"{rows:06}.csv", rows)
        for title, part in (("Library, warm", library), ("Command", command), ("Browser", in_browser)):
            print_table(
                [title, "Input", "Time"], [[*row, f"{seconds:.2f} s"] for *row, seconds in part(folder)]
            )


if __name__ == "__main__":
    main()
