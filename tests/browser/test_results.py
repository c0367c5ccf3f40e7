import re

import numpy as np
from playwright.sync_api import expect

from fresh.catalogue.cards import card
from fresh.predictions import load_predictions
from fresh.subjects import MEAT, PRODUCE
from tests.browser.driver import choose, open_page, settle
from tests.browser.proxy import proxy_to
from tests.evaluation.by_hand import STUDY_TABLE, lowest_cost_total, stored_rows


def counts(stored):
    matrix = np.zeros((3, 3), dtype=int)
    np.add.at(matrix, (stored.actual, stored.probabilities.argmax(axis=1)), 1)
    return matrix


def cells(page):
    return page.locator(".js-plotly-plot .textpoint")


def look_closer(page):
    expect(page.get_by_text("Look closer")).to_be_visible()
    settle(page)
    page.get_by_text("Look closer").click()
    expect(page.get_by_role("combobox", name="Evidence for")).to_be_visible()
    settle(page)


def test_a_cell_leads_to_its_photos_and_a_photo_to_its_explanation(page, app_url, data):
    stored = load_predictions(card(MEAT.default_model), "grouped")
    matrix = counts(stored)
    page.goto(f"{app_url}/results")
    expect(cells(page)).to_have_text([f"{count:,}" for count in matrix.flat])
    expect(cells(page).last).to_be_in_viewport()
    settle(page)

    # The commonest mistake, clicked off its centre.
    actual, predicted = divmod(int((matrix - np.diag(matrix.diagonal())).argmax()), 3)
    cell = cells(page).nth(3 * actual + predicted)
    cell.scroll_into_view_if_needed()
    place = cell.bounding_box()
    page.mouse.click(place["x"] - 20, place["y"] - 15, delay=100)
    chosen = f"{stored.classes[actual].capitalize()}, taken for {stored.classes[predicted]}"
    expect(page.get_by_role("combobox", name="Photos, costliest first")).to_have_value(
        f"{chosen} ({matrix[actual, predicted]})"
    )
    settle(page)

    rows = np.flatnonzero((stored.actual == actual) & (stored.probabilities.argmax(axis=1) == predicted))
    worst = stored.files[rows[stored.probabilities[rows, actual].argmin()]]
    page.locator(".st-key-photos").get_by_role("button", name="Explain").first.click()
    expect(page.get_by_role("heading", name="Check", exact=True)).to_be_visible()
    for text in (
        worst.rpartition("/")[2],
        "LIME",
        "SHAP",
        "This is another model's answer",
        "trained without",
    ):
        expect(page.get_by_text(text).first).to_be_visible()
    settle(page)

    page.get_by_role("link", name="Back to Results").click()
    for _ in range(2):
        expect(page.get_by_role("combobox", name="Photos")).to_have_value(re.compile(f"^{chosen}"))
        expect(page).to_have_url(re.compile(f"model={MEAT.default_model}(&|$)"))
        settle(page)
        page.reload()


def test_a_clicked_cell_outlasts_a_second_click_on_a_slow_link(page, app_url, data):
    with proxy_to(app_url) as link:
        open_page(page, f"{link.url}/results")
        cells(page).first.scroll_into_view_if_needed()
        place = cells(page).first.bounding_box()
        link.delay = 1.5
        page.mouse.click(place["x"], place["y"], delay=100)
        page.get_by_role("radio", name="Row %").click(delay=700)  # After that run, and before its answer.
        expect(cells(page).first).to_contain_text("%")
        link.delay = 0
        expect(page.locator(".js-plotly-plot .shapelayer path")).to_have_count(1)
        expect(page.get_by_role("combobox", name="Photos")).to_have_value(re.compile("^Fresh, rightly"))


def test_every_view_draws(page, app_url, data):
    matrix = counts(load_predictions(card(MEAT.default_model), "shifted"))
    page.goto(f"{app_url}/results?set=shifted")
    figures = page.get_by_test_id("stMetricValue")
    expect(figures.nth(1)).to_have_text(f"{matrix.trace() / matrix.sum():.1%}")
    expect(figures.first).to_have_text(f"${(matrix * STUDY_TABLE).sum():,.2f}")
    page.get_by_role("radio", name="Row %").click()
    expect(cells(page)).to_have_text([f"{count / row.sum():.1%}" for row in matrix for count in row])
    page.get_by_role("radio", name="Money").click()
    expect(cells(page).nth(1)).to_have_text(f"${4 * matrix[0, 1]:.2f}")
    page.get_by_role("radio", name="Lowest cost").click()
    total = f"${lowest_cost_total(stored_rows(MEAT.default_model, 'shifted'), STUDY_TABLE):,.2f}"
    expect(figures.first).to_have_text(total)
    expect(page.get_by_text(f"mistakes cost {total}")).to_be_visible()
    tabs = {
        "All models": "means over the classes",
        "By class": "the share found",
        "Calibration": "Chance that the model gave",
        "Disagreements": "They disagree on",
    }
    for name, shown in tabs.items():
        page.get_by_role("tab", name=name).click()
        expect(page.get_by_text(shown)).to_be_visible()
        settle(page)


def test_produce_results_by_product_by_kind_and_through_to_an_explanation(page, app_url, data):
    open_page(page, f"{app_url}/results")
    choose(page, "Model", "Small CNN")
    figures = card("produce-cnn").figures["shop"]
    expect(page.get_by_test_id("stMetricValue").last).to_have_text(f"{figures['top_5']:.1%}")
    page.get_by_role("tab", name="By kind").click()
    expect(page.get_by_role("cell", name="Apple", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile("(?=.*model=produce-cnn)(?=.*tab=By.kind)"))
    page.reload()
    expect(page.get_by_role("cell", name="Apple", exact=True)).to_be_visible()
    page.get_by_role("tab", name="Most confused").click()
    page.get_by_role("button", name="Page 2", exact=True).click()
    settle(page)
    page.locator(".st-key-photos").get_by_role("button", name="Explain").first.click()
    look_closer(page)
    expect(page.get_by_text("another model's answer")).to_have_count(0)

    choose(page, "Evidence for", "Leek")
    settle(page)
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Results").click()
    expect(page.get_by_role("combobox", name="Model")).to_have_value("Small CNN")
    expect(page.get_by_role("button", name="Page 2", exact=True)).to_have_attribute("aria-current", "page")
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Scale").click()
    expect(page.get_by_text("LIME and SHAP agree")).to_be_visible()
    choose(page, "Model", card(PRODUCE.default_model).title)
    expect(page.get_by_text("That was the answer of Small CNN")).to_be_visible()
    settle(page)
    expect(page.get_by_role("combobox", name="Evidence for")).to_have_value("Leek")
