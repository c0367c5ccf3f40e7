"""However a scenario is edited, its boxes, its figures and its link agree, and nothing is lost."""

import random
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from fresh.predictions import set_title
from tests.browser.driver import open_page, serve, settle
from tests.browser.proxy import proxy_to
from tests.browser.test_costs import box, enter, expect_mcc
from tests.evaluation.by_hand import STUDY_TABLE
from tests.evaluation.cheapest import EDITED_TABLE, cheapest

FRESH, HALF_FRESH = "Fresh bought at full price", "Half-fresh bought at a discount"
BURSTS = 10
# In the page, because Playwright's own steps are too far apart to overtake an answer.
BURST = """async steps => {
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
    for (const [label, text, gap] of steps) {
        if (text === null) {
            [...document.querySelectorAll('button, [role=tab]')]
                .find(each => each.textContent === label).click();
        } else {
            const box = document.querySelector(`input[aria-label^="${label}"]`);
            box.focus();
            box.select();
            document.execCommand('insertText', false, text);
            await pause(0);
            box.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', bubbles: true}));
        }
        await pause(gap);
    }
}"""


def expect_agreement(page, fresh, half_fresh, set_name="grouped"):
    full, discount = fresh / 10, half_fresh / 20
    table = [[0, full - 5, full], [discount - 1, 0, discount], STUDY_TABLE[2]]
    query = {"buy_fresh_full": fresh, "buy_half_fresh_discount": half_fresh}
    wanted = {key: str(value / 100) for key, value in query.items() if value != 90}
    wanted |= {} if set_name == "grouped" else {"set": set_name}
    expect_mcc(page, cheapest(table, set_name))
    page.wait_for_function(
        "wanted => `${[...new URLSearchParams(location.search)].sort()}` === `${wanted}`",
        arg=sorted(wanted.items()),
    )
    expect(box(page, re.compile(f"^{FRESH}"))).to_have_value(str(fresh))
    expect(box(page, HALF_FRESH)).to_have_value(str(half_fresh))
    expect(page.get_by_role("radio", name=set_title(set_name))).to_be_checked()


@pytest.mark.parametrize("delay", [0, 0.2])
def test_bursts_of_edits_end_in_agreement(page, app_url, delay):
    draw = random.Random(delay)
    with proxy_to(app_url) as link:
        page.goto(f"{link.url}/costs")
        expect_agreement(page, 90, 90)
        link.delay = delay
        page.evaluate(BURST, [[FRESH, "80", 0], [HALF_FRESH, "70", 0]])
        expect_agreement(page, 80, 70)
        for turn in range(BURSTS):
            # Each burst passes through the preset, and ends where no earlier state was.
            fresh, half_fresh, set_name = 60 + turn, 50 + turn, draw.choice(["grouped", "paper", "shifted"])
            steps = [(FRESH, "90"), (HALF_FRESH, "90"), (FRESH, str(fresh)), (HALF_FRESH, str(half_fresh))]
            steps.insert(draw.randrange(5), (set_title(set_name), None))
            page.evaluate(BURST, [[*step, draw.choice([0, 5, 30, 120, 350])] for step in steps])
            expect_agreement(page, fresh, half_fresh, set_name)


def test_an_edit_that_is_taken_back_at_once_leaves_the_link(page, app_url):
    with proxy_to(app_url) as link:
        page.goto(f"{link.url}/costs")
        expect_agreement(page, 90, 90)
        link.delay = 0.5
        page.evaluate(BURST, [[FRESH, "80", 400], [FRESH, "90", 0], ["Losses", None, 0]])
        expect(page.get_by_text("Where the money goes")).to_be_visible()
        expect_agreement(page, 90, 90)


def test_an_edit_that_leaves_with_a_page_switch_is_kept(page, app_url):
    menu = page.get_by_test_id("stSidebarNav")
    with proxy_to(app_url) as link:
        page.goto(f"{link.url}/costs")
        expect_agreement(page, 90, 90)
        link.delay = 0.2  # Both requests then reach the server together.
        for fresh in (70, 71):
            box(page, re.compile(f"^{FRESH}")).fill(str(fresh))
            menu.get_by_role("link", name="Results").click()
            expect(page.get_by_role("heading", name="Right on")).to_be_visible()
            settle(page)
            assert f"buy_fresh_full={fresh / 100}" in page.url
            menu.get_by_role("link", name="Costs").click()
            expect_agreement(page, fresh, 90)


def test_typed_and_pasted_numbers_mean_what_was_meant(page, app_url):
    open_page(page, f"{app_url}/costs")
    entries = [
        (re.compile("^Full price"), "12,50", "full_price=12.5"),
        (re.compile("^Full price"), "1.234,56", "full_price=1234.56"),
        ("Discount price", "€ 4,25", "discount_price=4.25"),
        ("Discount price", ".07", "discount_price=0.07"),
        (HALF_FRESH, "80 %", "buy_half_fresh_discount=0.8"),
        ("Incident cost", "50\u202f000,00\xa0EUR", "incident_cost=50000"),
    ]
    for label, text, setting in entries:
        box(page, label).clear()
        (page.keyboard.type if text.isascii() else page.keyboard.insert_text)(text)
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile(f"{re.escape(setting)}(&|$)"))
    enter(page, "Incident cost", "70.000")
    expect(page.get_by_text("could be 70000 or 70. Write one of those. Still using $50,000")).to_be_visible()
    assert dict(parse_qsl(urlsplit(page.url).query))["incident_cost"] == "50000"


def test_edits_come_back_after_a_preset_a_reload_and_someone_elses_link(page, app_url):
    restore = page.get_by_role("button", name="Restore earlier edits")
    open_page(page, f"{app_url}/costs")
    page.evaluate(BURST, [[FRESH, "80", 0], [HALF_FRESH, "70", 0], ["Incidents × 10", None, 0]])
    expect(box(page, "Incident cost")).to_have_value("100000")
    page.get_by_role("button", name="Defaults").dblclick()
    expect_agreement(page, 90, 90)
    restore.dblclick()
    expect_agreement(page, 80, 70)

    open_page(page, app_url)
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Costs").click()
    expect_agreement(page, 80, 70)

    page.goto(f"{app_url}/costs?set=paper")
    expect_agreement(page, 90, 90, "paper")
    restore.click()
    expect_agreement(page, 80, 70, "paper")
    page.get_by_role("radio", name=set_title("shifted")).click()
    expect_agreement(page, 80, 70, "shifted")
    page.go_back()
    expect_agreement(page, 80, 70, "paper")


def test_a_locked_phone_keeps_the_scenario_and_its_boxes_still_work(page):
    # The session goes as soon as the socket drops, as it otherwise does after two minutes.
    with serve(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="0") as url, proxy_to(url) as link:
        app = page.get_by_test_id("stApp")

        def lock():
            settle(page)
            link.drop()
            expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
            link.restore()
            expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")

        open_page(page, f"{link.url}/costs?buy_fresh_full=0.8")
        page.get_by_role("link", name="Models").click()
        expect(page.get_by_role("heading", name="Models")).to_be_visible()
        lock()
        page.get_by_role("link", name="Costs").click()
        expect_agreement(page, 80, 90)
        lock()
        enter(page, HALF_FRESH, "70")
        expect_mcc(page, cheapest(EDITED_TABLE))
