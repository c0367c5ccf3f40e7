"""How long an edit on the Costs page takes to reach the screen in Chromium, beside Streamlit's own floor.

Run as `python -m benchmarks.workbench`, on a quiet machine.
"""

import re
import shutil
import statistics
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
from playwright.sync_api import Page, expect

from fresh.grades import GRADES
from fresh.paths import app_root
from tests.browser import driver

EDITS = 7
UPLOADED_ROWS = 100_000
FLOOR_APP = 'import streamlit as st\nst.title("Floor")\nst.metric("MCC", st.text_input("Full price", "10"))\n'

# From the Enter key to the first frame with a new MCC, and to the first with new data in the chart.
WATCH = """() => {
    // With the figures in its row, because a good model's MCC may move by less than a cent.
    const mcc = () => [...document.querySelectorAll('[data-testid=stMetricValue]')]
        .map(e => e.innerHTML).join();
    const chart = () => {
        const plot = document.querySelector('.js-plotly-plot');
        return plot?.querySelector('.trace') ? JSON.stringify(plot.data) : undefined;
    };
    const change = (read, before, start) => new Promise(resolve => {
        const look = () => before === undefined || ![before, undefined].includes(read())
            ? setTimeout(() => resolve(before === undefined ? NaN : performance.now() - start))
            : requestAnimationFrame(look);
        look();
    });
    window.timings = new Promise(resolve => addEventListener('keydown', event => resolve(
        Promise.all([mcc, chart].map(read => change(read, read(), event.timeStamp)))
    ), {once: true, capture: true}));
}"""
RESULT = """() => Promise.race([
    window.timings, new Promise((_, reject) => setTimeout(() => reject('The edit changed nothing'), 30000))
])"""


def time_edits(page: Page, name: str) -> None:
    box = page.get_by_role("textbox", name=re.compile("^Full price"))
    timings = []
    for _ in range(EDITS + 1):
        page.wait_for_timeout(200)
        driver.settle(page)
        box.fill(f"{float(box.input_value()) + 0.1:.1f}")
        page.evaluate(WATCH)
        box.press("Enter")
        timings.append(page.evaluate(RESULT))
    # The first edit warms up.
    mcc, chart = (statistics.median(column) for column in zip(*timings[1:], strict=True))
    print(f"{name:<44}{mcc:>8.0f}{'–' if np.isnan(chart) else f'{chart:.0f}':>8}", flush=True)


def time_views(page: Page, suffix: str) -> None:
    views = {
        "Ranking": "likely ranges",
        "What matters most": "Higher",
        "One assumption": "Now",
        "Two assumptions": "Full price",
    }
    for view, drawn in views.items():
        page.get_by_role("tab", name="Ranking" if view == "Ranking" else "What if").click()
        if view != "Ranking":
            page.get_by_text(view, exact=True).click()
        expect(page.locator(".js-plotly-plot", has_text=drawn)).to_be_visible()
        time_edits(page, view + suffix)


def write_predictions(path: Path, count: int) -> None:
    random = np.random.default_rng(0)
    actual = random.integers(3, size=count)
    # Good enough to rank first, so that the page's figures are all about these rows.
    scores = np.exp(2 * random.normal(size=(count, 3)) + 13 * np.eye(3)[actual])
    chances = scores / scores.sum(axis=1, keepdims=True)
    rows = (
        f"{GRADES[grade]},{a:.6f},{b:.6f},{c:.6f}" for grade, (a, b, c) in zip(actual, chances, strict=True)
    )
    path.write_text("\n".join([f"actual,{','.join(GRADES)}", *rows]))


def time_floor(page: Page) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(app_root() / ".streamlit", Path(folder, ".streamlit"))
        Path(folder, "streamlit_app.py").write_text(FLOOR_APP)
        with patch.object(driver, "app_root", lambda: folder), driver.serve() as url:
            page.goto(url)
            time_edits(page, "Floor: one box and one number")


def time_workbench(page: Page) -> None:
    with driver.serve() as url:
        page.goto(f"{url}/costs")
        time_views(page, "")
        page.get_by_role("tab", name="Your model").click()
        with tempfile.TemporaryDirectory() as folder:
            write_predictions(Path(folder, "random.csv"), UPLOADED_ROWS)
            driver.upload(page, Path(folder, "random.csv"))
            expect(page.get_by_text(f"{UPLOADED_ROWS:,} predictions")).to_be_visible()
        time_views(page, f", {UPLOADED_ROWS:,} uploaded")


def main() -> None:
    expect.set_options(timeout=60_000)
    print(f"{f'Median of {EDITS} edits, in ms':<44}{'MCC':>8}{'Chart':>8}")
    with driver.browser() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 1500})  # Every chart is on screen.
        time_floor(page)
        time_workbench(page)


if __name__ == "__main__":
    main()
