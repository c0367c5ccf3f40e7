"""Rounds: `python -m benchmarks.rounds coverage`, or `pages` on a quiet machine."""

import os
import sys
import tempfile

import numpy as np
from playwright.sync_api import Locator, Page, expect

from benchmarks.common import print_table, timed

RUNS, VISITS, A_ROUND = 400, 3, 300
SIZES = (2 * A_ROUND, 100_000)
# The link or tab to click, and what is on screen once it has answered.
VIEWS = {
    "Round": ("link", "Round", "Show more of"),
    "Round, its list": ("tab", "List", "Worst first"),
    "Round, its money": ("tab", "Money", "By week"),
    "Round, what falls due": ("tab", "Due", "Due tomorrow"),
    "Round, back to its to-do list": ("tab", "To do", "Show more of"),
    "Store": ("link", "Store", "Monitoring"),
    "Monitoring": ("radio", "Monitoring", "Delete these checks"),
    "Results, on Our store": ("link", "How often it is right here", "Cost of mistakes (MCC)"),
    "Store again": ("link", "Store", "Monitoring"),
    "Monitoring again": ("radio", "Monitoring", "Delete these checks"),
    "Costs, on Our store": ("link", "What its mistakes cost here", "Cost of mistakes (MCC)"),
}


def coverage() -> None:
    """How often each 95% interval of "Our store" holds the true figure, in seeded stores."""
    from tests.rounds import simulation

    rows = []
    for name, store in simulation.STORES.items():
        results = simulation.simulate(store, RUNS)
        covered = [f"{simulation.coverage(results[each], true):.1%}" for each, true in store.truth.items()]
        width = np.median(results["accuracy"][:, 2] - results["accuracy"][:, 1])
        rows.append([name, f"{store.items:,}", *covered, f"{width * 100:.0f} points"])
    print_table(["Store", "Items", "Accuracy", "MCC", "Spoiled on sale", "Width for accuracy"], rows)


def pages() -> None:
    """From the click to the answer, in a new store and in one with a year of rounds."""
    from fresh.rounds.tasks import tick
    from fresh.store.rounds import STORE_LOG
    from tests.browser.driver import DESKTOP, browser, open_page, serve, settle
    from tests.rounds.builders import filled

    def opened(page: Page, target: Locator, text: str) -> None:
        target.dispatch_event("click")
        page.wait_for_function(
            "text => document.querySelector('[data-testid=stMain]')?.innerText.includes(text)", arg=text
        )

    def visit(page: Page) -> list[float]:
        (last,) = STORE_LOG.rounds(limit=1)
        tick(STORE_LOG, last.id, STORE_LOG.items(last.id)[0].id, done=False)  # So that no cache answers.
        seconds = []
        for role, name, text in VIEWS.values():
            target = page.locator("a" if role == "link" else f"[role={role}]").filter(has_text=name)
            seconds.append(timed(opened, page, target.filter(visible=True).first, text)[0])
            settle(page)
        return seconds

    expect.set_options(timeout=120_000)
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as home, browser() as chromium:
            os.environ["FRESH_HOME"] = home
            filled(size, A_ROUND)
            with serve() as url:
                page = chromium.new_page(viewport=DESKTOP)
                page.set_default_timeout(120_000)
                open_page(page, url)
                columns.append(np.median([visit(page) for _ in range(1 + VISITS)][1:], axis=0))
    rows = [
        [name, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}×"]
        for name, small, large in zip(VIEWS, *columns, strict=True)
    ]
    print_table(["Page", *(f"{size:,} checks" for size in SIZES), "Ratio"], rows)


if __name__ == "__main__":
    {"coverage": coverage, "pages": pages}[sys.argv[-1] if sys.argv[1:] else "coverage"]()
