import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, choose, settle
from tests.evaluation.by_hand import STUDY_TABLE
from tests.evaluation.cheapest import EDITED_TABLE, cheapest


def expect_mcc(page, amount):
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(f"${amount:,.2f}".replace("$-", "−$"))
    settle(page)


def box(page, label):
    return page.get_by_role("textbox", name=label)


def enter(page, label, value):
    box(page, label).fill(value)
    box(page, label).press("Enter")


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value


@pytest.fixture
def costs(page, app_url):
    page.goto(f"{app_url}/costs")
    expect_mcc(page, cheapest(STUDY_TABLE))
    return page


def test_two_edits_in_a_row_give_the_right_mcc_and_outlast_a_visit_to_another_page(costs):
    enter(costs, re.compile("^Fresh bought at full"), "80")
    enter(costs, "Half-fresh bought at a discount", "70")
    expect_mcc(costs, cheapest(EDITED_TABLE))
    costs.get_by_role("link", name="Results").click()
    expect(costs.get_by_role("heading", name="Right on")).to_be_visible()
    settle(costs)
    expect(costs).to_have_url(re.compile("buy_fresh_full=0.8"))
    costs.get_by_role("link", name="Costs").click()
    expect(box(costs, "Half-fresh bought at a discount")).to_have_value("70")
    expect_mcc(costs, cheapest(EDITED_TABLE))


def test_a_shared_url_opens_to_the_same_numbers(costs, chromium):
    costs.get_by_role("radio", name="Other light").click()
    costs.get_by_role("button", name="Incidents × 10").click()
    expect(box(costs, "Incident cost")).to_have_value("100000")
    expect_mcc(costs, cheapest([*STUDY_TABLE[:2], [999.9, 4999.75, 0]], "shifted"))
    with chromium.new_context(viewport=PHONE) as colleague:
        reopened = colleague.new_page()
        reopened.goto(costs.url)
        expect(reopened.locator(".st-key-verdict")).to_have_text(
            costs.locator(".st-key-verdict").text_content()
        )
        expect(box(reopened, "Incident cost")).to_have_value("100000")


def test_a_scenario_is_loaded_compared_and_saved(costs, app_url):
    costs.get_by_role("tab", name="Scenarios").click()
    expect(costs.get_by_text("Load a scenario")).to_be_visible()
    upload(costs, "mine.json", b'{"buy_fresh_full": "80%", "buy_half_fresh_discount": 0.7}')
    expect_mcc(costs, cheapest(EDITED_TABLE))
    expect(costs.get_by_role("row", name="Half-fresh bought at a discount 70% 90%")).to_be_visible()
    for option in ("Other light", "Likeliest grade", re.compile("^On$")):
        costs.get_by_role("radio", name=option).click()
    expect(costs).to_have_url(re.compile("(?=.*set=shifted)(?=.*rule=most-likely)(?=.*checks=on)"))
    box(costs, "Discount price").fill("4,5")  # With no Enter.
    costs.get_by_role("button", name="Save to a file").click()
    file = download(costs, re.compile("^Download$")).path().read_bytes()
    saved, verdict = json.loads(file), costs.locator(".st-key-verdict").text_content()
    assert (saved["food"], saved["buy_fresh_full"], saved["discount_price"]) == ("meat", 0.8, 4.5)

    costs.goto(f"{app_url}/costs?set=paper")
    costs.get_by_role("tab", name="Scenarios").click()
    expect(costs.get_by_text("Load a scenario")).to_be_visible()
    upload(costs, "saved.json", file)
    expect(costs.locator(".st-key-verdict")).to_have_text(verdict)


def test_an_uploaded_model_is_ranked_survives_a_bad_file_and_a_reload_and_is_exported(costs, tmp_path):
    costs.get_by_role("tab", name="Your model").click()
    expect(costs.get_by_text("Rank your own model")).to_be_visible()
    upload(
        costs,
        "=*mine*.csv",
        b"Actual;Predicted\n" + b"Fresh;Fresh\nHalf Fresh;HALF-FRESH\nspoiled;spoiled\n" * 9,
    )
    expect(costs.locator(".st-key-verdict")).to_contain_text("=*mine* (yours), mistakes cost $0.00")
    upload(costs, "bad.csv", b"actual,predicted\nrotten,fresh")
    expect(costs.get_by_text("Row 2")).to_contain_text("'rotten'")
    costs.reload()
    expect_mcc(costs, 0)
    costs.get_by_role("tab", name="Scenarios").click()
    enter(costs, "Discount price", "4")
    expect(costs).to_have_url(re.compile("discount_price=4"))

    costs.get_by_role("button", name="Export").click()
    ranking = list(csv.reader(download(costs, "Ranking").path().read_text("utf-8-sig").splitlines()))
    assert ranking[1][:2] == ["'=*mine* (yours)", "0"]
    download(costs, "Report for a client").save_as(tmp_path / "report.html")
    costs.context.set_offline(True)
    costs.goto((tmp_path / "report.html").as_uri())
    expect(costs.get_by_role("heading", level=1)).to_contain_text("=*mine* (yours)")
    expect(costs.locator(".js-plotly-plot")).to_have_count(4)
    expect(costs.get_by_text("each scenario")).to_have_count(0)  # Nobody chose another.


def test_other_classes_get_a_matrix_and_a_table_whose_edits_outlast_a_reload(costs):
    costs.get_by_role("tab", name="Your model").click()
    expect(costs.get_by_text("Rank your own model")).to_be_visible()
    rows = "A,A\n" * 441 + "B,B\nC,C\nD,D\nE,E\n" + "A,B\n" * 4 + "E,$C$\nE,$C$\n"
    upload(costs, "five.csv", f"actual,predicted\n{rows}".replace("C,C", "$C$,$C$").encode())
    expect_mcc(costs, 6)
    expect(costs.locator(".js-plotly-plot .textpoint")).to_have_count(25)
    enter(costs, "A taken for B", "12,50")
    expect_mcc(costs, 4 * 12.5 + 2)
    costs.get_by_text("Prices", exact=True).click()
    enter(costs, "Price of E", "7")
    enter(costs, re.compile("^Price of .*C"), "4")
    enter(costs, "A taken for B", "lots")
    expect(costs.get_by_text("must be a number, not 'lots'")).to_be_visible()
    costs.reload()
    expect_mcc(costs, 4 * 12.5 + 2 * 3)

    costs.get_by_text("Save or load the table").click()
    with costs.expect_download() as started:
        costs.get_by_test_id("stExpander").get_by_role("button", name="CSV").first.click()
    costs.get_by_role("button", name="Reset the table").click()
    expect_mcc(costs, 6)
    costs.locator(".st-key-box-cost_file input[type=file]").set_input_files(started.value.path())
    expect_mcc(costs, 56)
    costs.get_by_test_id("stSidebarNav").get_by_role("link", name="Results").click()
    choose(costs, "Model", "five")
    expect(costs.get_by_role("heading", name="Right on 445 of 451")).to_be_visible()
    expect_mcc(costs, 56)


def test_the_cost_table_is_on_the_first_screen_takes_a_typed_cost_and_fits_every_width(costs):
    costs.set_viewport_size({"width": 1280, "height": 720})
    expect(costs.locator(".st-key-cost_table")).to_be_in_viewport(ratio=0.99)
    expect(costs.get_by_test_id("stMetricValue").first).to_be_in_viewport()
    enter(costs, "Half-fresh treated as fresh", "-2")
    expect_mcc(costs, cheapest([STUDY_TABLE[0], [-2, 0, 4.5], STUDY_TABLE[2]]))
    expect(costs.locator(".st-key-cost_table")).to_contain_text("was $3.50")
    expect(costs.get_by_text("the usual action (discount) is no longer the best")).to_be_visible()
    costs.get_by_role("button", name="Reset the table").click()
    expect(box(costs, "Half-fresh treated as fresh")).to_have_value("")
    expect_mcc(costs, cheapest(STUDY_TABLE))

    expect(box(costs, "Spoiled treated as")).to_have_count(3)
    for width in (1280, 1024, 390):
        costs.set_viewport_size({"width": width, "height": 900})
        costs.wait_for_function(
            """() => [...document.querySelectorAll("[data-test-wrap=false]")]
                .every(row => row.scrollWidth <= row.clientWidth + 1)"""
        )
        for label in ("Spoiled treated as", "Spoiled bought at", re.compile("^(Full|Discount) price")):
            places = [each.bounding_box() for each in box(costs, label).all()]
            assert len({round(each["y"] + each["height"]) for each in places}) == 1
            assert all(each["width"] > 40 and each["x"] + each["width"] < width for each in places)
