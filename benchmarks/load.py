"""Ten browser users on one server: `python -m benchmarks.load [SECONDS]`.

Each uploads photos with their own names, explains them and edits their own price, and must never see
another's. One of them keeps a slow explanation running.
"""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Page, expect

from benchmarks.common import print_table, test_photos, timed
from fresh.catalogue.cards import card
from tests.browser.driver import browser, choose_model, serve, settle, upload

USERS = 10
SLOW_MODEL = "meat-resnet50-fe"
THINKING_SECONDS = 3
SAMPLES = 10  # Of the server's memory.


def user(number: int, url: str, folder: Path, until: float) -> dict[str, list[float]]:
    photos, waits = test_photos(451)[number::USERS], dict[str, list[float]]()

    def step(title: str, page_name: str, shown: str) -> None:
        time.sleep(THINKING_SECONDS)
        start = time.perf_counter()
        page.get_by_test_id("stSidebarNav").get_by_text(page_name, exact=True).click()
        page.get_by_text(shown).first.wait_for()
        settle(page)
        waits.setdefault(title, []).append(time.perf_counter() - start)

    with browser() as chromium:
        page: Page = chromium.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{url}/check")
        if not number:
            choose_model(page, card(SLOW_MODEL).title)
        for turn in count():
            if time.monotonic() > until:
                break
            step("Open Check", "Check", "A photo cannot prove")
            file = folder / f"user{number}photo{turn}.jpg"
            file.write_bytes(photos[turn % len(photos)].path.read_bytes())
            upload(page, file)
            seconds, _ = timed(page.get_by_test_id("stImageCaption").get_by_text(file.name).wait_for)
            waits.setdefault("Upload to grade", []).append(seconds)
            seconds, _ = timed(page.get_by_text("areas that matter most").first.wait_for)
            waits.setdefault("Grade to overlays" if number else "A slow explanation", []).append(seconds)
            assert set(re.findall(r"user(\d+)photo", page.inner_text("body"))) == {str(number)}
            step("Open Costs", "Costs", "Cost of mistakes (MCC)")
            price = page.get_by_label("Full price").first
            assert float(price.input_value()) == (100 * (number + 1) + turn - 1 if turn else 10)
            price.fill(str(100 * (number + 1) + turn))
            price.press("Enter")
            seconds, _ = timed(page.wait_for_url, re.compile(f"full_price={100 * (number + 1) + turn}"))
            waits.setdefault("Edit a price", []).append(seconds)
            expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    return waits


def main(seconds: int = 300) -> None:
    expect.set_options(timeout=120_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(FRESH_HOME=folder) as url,
        ThreadPoolExecutor(USERS) as pool,
    ):
        (server,) = [child for child in psutil.Process().children() if "streamlit" in child.cmdline()]
        users = [pool.submit(user, n, url, Path(folder), time.monotonic() + seconds) for n in range(USERS)]
        memory = []
        for _ in range(SAMPLES):
            time.sleep(seconds / SAMPLES)
            memory.append(f"{server.memory_info().rss / 2**30:.2f}")
        waits = [each.result() for each in users]
    rows = []
    for title in sorted({title for each in waits for title in each}):
        values = np.concatenate([each.get(title, []) for each in waits])
        rows.append([title, len(values), f"{np.median(values):.1f} s", f"{values.max():.1f} s"])
    print_table(["Step", "Times", "Median", "Longest"], rows)
    print("The server's memory in GB, at equal steps:", ", ".join(memory))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
