"""The yearly case, as an analyst uses it for a client."""

from dataclasses import replace

import openpyxl
from playwright.sync_api import expect

from fresh.business.case import Case, Product
from fresh.business.example import EXAMPLE
from fresh.business.files import load_case
from fresh.business.year import Year
from fresh.cards import built_in_cards
from fresh.reports.case_findings import about, warnings
from fresh.reports.case_summary import one_page
from tests.browser.driver import PHONE, choose, open_page, settle, upload
from tests.business.builders import HEADER, TRUTH, large_case, simulated_sales

CLIENT = "Müller *& Söhne* $1 $2"


def type_into(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")


def type_first_volume(page, text):
    page.locator(".dvn-scroller").click(position={"x": 60, "y": 52})
    for key in ["ArrowRight"] * 3 + ["Enter"]:
        page.keyboard.press(key, delay=100)
    page.locator(".gdg-input").fill(text)
    page.locator(".gdg-input").press("Enter")


def open_tab(page, name, text):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_text(text)).to_be_visible()
    settle(page)


def expect_saving(page, case):
    saving = about(case, Year(case, built_in_cards()).saving)
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(saving)
    settle(page)


def export(page, folder, *names):
    page.get_by_role("button", name="Export").click()
    for name in names:
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        started.value.save_as(folder / started.value.suggested_filename)
    page.keyboard.press("Escape")
    settle(page)


def test_a_case_is_edited_fed_with_sales_exported_and_opened_again(app_url, page, tmp_path):
    open_page(page, f"{app_url}/case")
    expect_saving(page, EXAMPLE)
    open_tab(page, "Staff", "Minutes a photo")
    page.get_by_role("textbox", name="Wage an hour").fill("12,50")
    page.get_by_role("link", name="Home").click()  # Without Enter.
    expect(page.get_by_role("heading", name="Costs", exact=True)).to_have_count(0)
    settle(page)
    page.go_back()
    open_tab(page, "Staff", "Minutes a photo")
    expect(page.get_by_role("textbox", name="Wage an hour")).to_have_value("12.50")
    open_tab(page, "The chain", "Trading days a year")
    page.get_by_role("textbox", name="Client").fill(CLIENT)
    page.get_by_role("radio", name="Cost of mistakes").click()  # Without Enter.
    expect(page.get_by_text("What each mistake costs")).to_be_visible()
    page.get_by_role("radio", name="Yearly case").click()
    open_tab(page, "The chain", "Trading days a year")
    expect(page.get_by_role("heading", name=f"Fresh saves {CLIENT}")).to_be_visible()
    type_into(page, "Stores", "many")
    expect(page.get_by_text("Stores must be a number")).to_be_visible()
    expect_saving(page, case := EXAMPLE.changed({"wage": 12.5}))

    open_tab(page, "Products", "For one store")
    type_first_volume(page, "80")
    expect_saving(
        page, replace(case, products=(case.products[0].changed({"volume": 80}), *case.products[1:]))
    )
    page.get_by_role("button", name="Undo").click()
    expect_saving(page, case)

    sales = simulated_sales({"Pork chops": (9, 6)}).replace("half-fresh", "B")
    (till := tmp_path / "till.csv").write_text(sales.replace(HEADER, HEADER.replace("sold", "Out")))
    open_tab(page, "From your sales", "A sales export")
    upload(page, till)
    expect(page.get_by_text("has no column for sold")).to_be_visible()
    settle(page)
    choose(page, "Sold", "Out")
    expect(page.get_by_text("the grade 'B' is not one of")).to_be_visible()
    settle(page)
    page.get_by_role("combobox").last.click()
    page.get_by_role("option", name="half-fresh").click()
    page.get_by_role("button", name="Use in the case").dblclick()
    expect(page.get_by_text("Prices and chances from sales are in use for 1 product")).to_be_visible()

    page.reload()
    settle(page)
    export(page, tmp_path, "One-page summary", "Workbook with formulas", "Save the case")
    saved = load_case(tmp_path / "fresh-case.json")
    (chops,) = saved.products
    assert (saved.client, saved.given, chops.given["price"]) == (CLIENT, {"wage": 12.5}, 9)
    assert chops.intervals.keys() == TRUTH.keys()
    expect_saving(page, saved)
    assert openpyxl.load_workbook(tmp_path / "fresh-case.xlsx")["Products"]["D2"].value == 9

    open_tab(page, "Open a case", "Open a saved case")
    page.get_by_role("button", name="Start again").click()
    expect_saving(page, EXAMPLE)
    page.set_viewport_size(PHONE)
    upload(page, tmp_path / "fresh-case.json")
    expect_saving(page, saved)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.goto((tmp_path / "fresh-case.html").as_uri())
    expect(page.get_by_role("heading").first).to_contain_text(CLIENT)


def test_the_summary_of_a_long_case_prints_on_one_sheet(page):
    products = [replace(each, name=f"{each.name}, {'very long ' * 9}") for each in large_case(40).products]
    given = {"check_minutes": 0.1, "loose_spoiled_pulled": 0, "loose_fresh_pulled": 0.02}
    year = Year(Case((*products, Product("Cod")), CLIENT * 3, "CHF", given, False), built_in_cards())
    assert len(warnings(year)) > 1
    page.set_content(one_page(year))
    assert [page.pdf(format=paper).count(b"/Type /Page\n") for paper in ("A4", "Letter")] == [1, 1]
