"""Home and the tour, as a presenter uses them beside a real store."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from fresh.business.example import EXAMPLE
from fresh.business.year import Year
from fresh.demo.chain import for_client, with_incident_cost
from fresh.reports.case_findings import about
from tests.browser.driver import open_page, settle

BANNER = "Its rounds are simulated"
CLIENT = "Müller & *Söhne*"


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def shows(page, *texts):
    for text in texts:
        expect(page.get_by_text(text).first).to_be_visible()
    settle(page)


@pytest.mark.usefixtures("data")
def test_from_home_through_the_story_to_the_summary(page, chromium, app_url):
    open_page(page, app_url)
    shows(page, "Discard", "areas that matter most", "Lemon Quality Dataset")
    page.get_by_role("link", name="Give the five-minute tour").click()
    page.get_by_role("textbox", name="Client's name").fill(CLIENT)
    page.get_by_role("textbox", name="Currency").fill("€")
    page.get_by_role("textbox", name="Stores").fill("12,50")
    page.get_by_role("button", name="Start the tour").click()
    shows(page, "Stores must be")
    page.get_by_role("textbox", name="Stores").fill("450")
    page.get_by_role("button", name="Start the tour").click()
    shows(page, BANNER, "Take out number 7; sell the other 11", "Composed from twelve photos")

    onward = page.get_by_role("button", name="Next")
    onward.hover()
    for count in (1, 2):  # The second half of a double click comes after the page has moved on.
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        shows(page, "Item 7: spoiled", "evidence for spoiled")
    page.reload()
    shows(page, "Step 2 of")
    for texts in (
        ["Discount to €4.00", "evidence for half-fresh"],
        ["Sell at €8.00", "Discard", "has passed. The date decided."],
        ["A fresh pack thrown away", "€7.20"],
        ["We assume €100"],
    ):
        onward.press("Enter")
        shows(page, *texts)
    page.get_by_role("slider").press("ArrowRight")
    shows(page, "At €300 in place of €100")
    case = with_incident_cost(for_client(EXAMPLE, CLIENT, "€", "450"), 300)
    figure = f"{CLIENT} {about(case, Year(case).saving)} a year"
    onward.press("Enter")
    shows(page, figure)
    onward.press("Enter")
    shows(page, "Spoiled items sold in a year", "spot checks stand for")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the one-page summary").click()

    other = chromium.new_page()
    other.set_content(download.value.path().read_text("utf-8"))
    expect(other.get_by_role("heading").first).to_contain_text(figure)
    assert [len(PdfReader(io.BytesIO(other.pdf(format=each))).pages) for each in ("A4", "Letter")] == [1, 1]
    open_page(other, f"{app_url}/round")
    expect(other.get_by_text("simulated")).to_have_count(0)
    other.close()

    page.get_by_role("link", name="How often Fresh was right there").click()
    shows(page, BANNER, "spot checks stand for")
    go_to(page, "Round")
    shows(page, BANNER, "(simulated)")
    go_to(page, "Store")
    shows(page, BANNER, "saved checks")
    page.get_by_role("button", name="Leave the demo").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    expect(page.get_by_text("simulated")).to_have_count(0)
