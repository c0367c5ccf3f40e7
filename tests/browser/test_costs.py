import csv
import json
import re

import pytest
from playwright.sync_api import expect

from fresh.evaluation.model_predictions import partial_predictions, shipped_predictions
from tests.browser.driver import PHONE, settle
from tests.evaluation.by_hand import STUDY_TABLE, lowest_cost_total, stored_rows

# The study's table when 80% buy fresh meat at full price, and 70% buy half-fresh meat at a discount.
EDITED_TABLE = [[0, 3, 8], [2.5, 0, 3.5], [99.9, 499.75, 0]]


def cheapest(table, set_name="grouped"):
    compared = shipped_predictions(set_name)
    models = [
        stored_rows(each.name, set_name) for each in compared if each not in partial_predictions(compared)
    ]
    return min(lowest_cost_total(rows, table) * 451 / len(rows) for rows in models)


def expect_mcc(page, amount):
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(f"${amount:,.2f}")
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
    costs.get_by_role("radio", name="shifted").click()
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


def test_bad_entries_get_a_message_and_the_last_valid_numbers_stay(costs):
    enter(costs, "Spoiled bought at a discount", "150")
    expect(costs.get_by_text("must be between 0% and 100%, not 150%. Still using 5%")).to_be_visible()
    enter(costs, "Discount price", "")
    expect(costs.get_by_text("Discount price is empty")).to_be_visible()
    expect_mcc(costs, cheapest(STUDY_TABLE))
    enter(costs, "Spoiled bought at a discount", "5")
    enter(costs, "Discount price", "5")
    expect(costs.get_by_text("Still using")).to_have_count(0)


def test_a_mangled_url_is_reported_and_the_rest_of_it_applies(page, app_url):
    page.goto(f"{app_url}/costs?buy_fresh_full=0.8&buy_half_fresh_discount=0.7&full_price=1O&set=pape")
    expect(page.get_by_text("Full price must be a number, not '1O'")).to_be_visible()
    expect(page.get_by_text("The link asks for 'pape'")).to_be_visible()
    expect_mcc(page, cheapest(EDITED_TABLE))


def test_an_override_shows_and_resets(costs):
    costs.get_by_text("Override cells").click()
    enter(costs, "Half-fresh treated as fresh", "-2")
    expect(costs.locator(".st-key-cost_table")).to_contain_text("was $3.50")
    expect(costs.get_by_text("the usual action (discount) is no longer the best")).to_be_visible()
    costs.get_by_role("button", name="Reset overrides").click()
    expect(box(costs, "Half-fresh treated as fresh")).to_have_value("")
    expect_mcc(costs, cheapest(STUDY_TABLE))


def test_a_scenario_is_loaded_compared_and_saved(costs):
    costs.get_by_role("tab", name="Scenarios").click()
    expect(costs.get_by_text("Load a scenario")).to_be_visible()
    upload(costs, "mine.json", b'{"buy_fresh_full": "80%", "buy_half_fresh_discount": 0.7}')
    expect_mcc(costs, cheapest(EDITED_TABLE))
    expect(costs.get_by_role("row", name="Half-fresh bought at a discount 70% 90%")).to_be_visible()
    box(costs, "Discount price").fill("4,5")  # With no Enter.
    costs.get_by_role("button", name="Save to a file").click()
    saved = json.loads(download(costs, re.compile("^Download$")).path().read_bytes())
    assert (saved["food"], saved["buy_fresh_full"], saved["discount_price"]) == ("meat", 0.8, 4.5)


def test_an_uploaded_model_is_ranked_survives_a_bad_file_and_is_exported(costs, tmp_path):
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
    expect_mcc(costs, 0)

    costs.get_by_role("button", name="Export").click()
    ranking = list(csv.reader(download(costs, "Ranking").path().read_text("utf-8-sig").splitlines()))
    assert ranking[1][:2] == ["'=*mine* (yours)", "0"]
    download(costs, "Report for a client").save_as(tmp_path / "report.html")
    costs.context.set_offline(True)
    costs.goto((tmp_path / "report.html").as_uri())
    expect(costs.get_by_role("heading", level=1)).to_contain_text("=*mine* (yours)")
    expect(costs.locator(".js-plotly-plot")).to_have_count(4)


def test_every_view_draws_with_hand_checks_on(page, app_url):
    page.goto(f"{app_url}/costs?checks=On&set=paper")
    expect(page.get_by_text("The study's choice (published)")).to_be_visible()
    views = [
        ("tab", "Losses", "Where the money goes"),
        ("tab", "Rules and baselines", "$5,075.00"),
        ("tab", "Business case", "Cost a day"),
        ("tab", "What if", "Hand check cost"),
        ("radio", "One assumption", "is cheapest from"),
        ("radio", "Two assumptions", "The cheapest model at each point"),
    ]
    for role, name, shown in views:
        page.get_by_role(role, name=name).click()
        expect(page.get_by_text(shown).first).to_be_visible()
        settle(page)
