"""How long an edit takes to reach the yearly figure in a case of 1,000 products, no two of one price.

Run as `python -m benchmarks.yearly_case`, on a quiet machine.
"""

import re
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from benchmarks.common import print_table, timed
from benchmarks.workbench import EDITS, RESULT, WATCH
from fresh.business.case import Case
from fresh.business.files import to_json
from fresh.business.year import Year
from fresh.cards import built_in_cards
from fresh.reports.case_findings import figures
from fresh.subjects import MEAT, PRODUCE_FRESHNESS
from tests.browser import driver
from tests.business.builders import large_case

PRODUCTS = 1000
MIXES = {"Half meat, half produce": [MEAT, PRODUCE_FRESHNESS], "All meat": [MEAT]}


def best_first(case: Case) -> Case:
    """Where Fresh does not pay, a product's volume would not move the saving."""
    gains = Year(case, built_in_cards()).gains
    return Case(tuple(case.products[row] for row in (-gains).argsort()))


def in_library(case: Case) -> float:
    """A new wage makes every product's actions be taken anew."""
    cards = built_in_cards()
    times = [
        timed(lambda wage: figures(Year(case.changed({"wage": wage}), cards)), 20 + n)[0]
        for n in range(EDITS + 1)
    ]
    return 1000 * statistics.median(times[1:])


def on_page(page: Page, box: Locator, first: int, cell: Locator | None = None) -> float:
    times = []
    for number in range(EDITS + 1):
        page.wait_for_timeout(300)
        driver.settle(page)
        if cell:
            cell.click(position={"x": 80, "y": 52})
            for key in ["ArrowRight"] * 3 + ["Enter"]:  # To the first product's volume.
                page.keyboard.press(key, delay=50)
        box.fill(str(first * (2 + number)))
        page.evaluate(WATCH)
        box.press("Enter")
        times.append(page.evaluate(RESULT)[0])
    return statistics.median(times[1:])


def edits(page: Page, url: str, case: Case) -> list[float]:
    driver.open_page(page, f"{url}/costs?view=year")
    page.get_by_role("tab", name="Open a case").click()
    expect(page.get_by_text("Open a saved case")).to_be_visible()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "case.json").write_bytes(to_json(case))
        driver.upload(page, Path(folder, "case.json"))
        expect(page.get_by_text("Opened case.json")).to_be_visible()
    times = []
    for tab, label, first in (("The chain", "^Stores", 100), ("Staff", "^Wage", 2)):
        page.get_by_role("tab", name=tab).click()
        times.append(on_page(page, page.get_by_role("textbox", name=re.compile(label)), first))
    page.get_by_role("tab", name="Products").click()
    return [*times, on_page(page, page.locator(".gdg-input"), 2000, page.locator(".dvn-scroller"))]


def main() -> None:
    expect.set_options(timeout=60_000)
    cases = {name: best_first(large_case(PRODUCTS, mix)) for name, mix in MIXES.items()}
    rows = {name: [in_library(case)] for name, case in cases.items()}
    with driver.browser() as browser, driver.serve() as url:
        for name, case in cases.items():
            page = browser.new_page(viewport={"width": 1440, "height": 1200})  # The whole page is on screen.
            rows[name] += edits(page, url, case)
            page.close()
    print_table(
        [
            f"Median of {EDITS} edits, ms",
            "Wage, in the library",
            "Stores, in Chromium",
            "Wage",
            "A product's volume",
        ],
        [[name, *(f"{each:.0f}" for each in times)] for name, times in rows.items()],
    )


if __name__ == "__main__":
    main()
