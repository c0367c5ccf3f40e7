"""The Store page, as a manager at a desk and a colleague on a phone use it."""

import pytest
from playwright.sync_api import expect

from fresh.store.products import find_product, search_products
from fresh.store.settings import Settings, load_settings
from tests.browser.driver import PHONE, choose, open_page, serve, settle, upload

TILL = "Bezeichnung;EAN;VK;Aktion\nHähnchen **Brust**;4006381333931;12,50;9,99\n" + "".join(
    f"Äpfel {number};{4000 + number};1,99;0,99\n" for number in range(30)
)


@pytest.fixture
def url(chromium, home):
    with serve() as address:
        yield address


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_list_is_imported_searched_edited_by_two_and_exported(url, page, chromium, tmp_path):
    (bad := tmp_path / "excel.csv").write_text(TILL.replace("4006381333931", "4,00638E+12"), "utf-8")
    (till := tmp_path / "till.csv").write_text(TILL, "cp1252")
    open_page(page, f"{url}/store")
    upload(page, bad)
    expect(page.get_by_text("Row 2: A spreadsheet has rounded the barcode")).to_be_visible()
    settle(page)
    press(page, "Cancel")
    expect(page.get_by_text("Bring your till's product list")).to_be_visible()
    upload(page, till)
    expect(page.get_by_role("cell", name="12.50")).to_be_visible()
    page.reload()
    page.get_by_text("Columns, letters and decimals").click()
    choose(page, "Cost price", "Aktion")
    expect(page.get_by_role("cell", name="9.99")).to_be_visible()
    settle(page)
    assert search_products() == []
    page.get_by_role("button", name="Import these products").dblclick()
    expect(page.get_by_text("Imported: 31 new")).to_be_visible()
    settle(page)

    phone = chromium.new_page(viewport=PHONE)
    open_page(phone, f"{url}/store")
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for each in (page, phone):
        each.get_by_placeholder("Name, barcode or PLU").fill("brust hahn")
        expect(each.get_by_text("1 of 31 products")).to_be_visible()
        settle(each)
        press(each, "Edit")
        expect(each.get_by_role("heading", name="Hähnchen **Brust**")).to_be_visible()
    page.get_by_label("Price", exact=True).fill("dear")
    press(page, "Save")
    expect(page.get_by_text("The price must be a number")).to_be_visible()
    settle(page)
    page.get_by_label("Price", exact=True).fill("11,50")
    phone.get_by_role("textbox", name="Markdown steps").fill("2 days 20%")
    for each in (page, phone):
        press(each, "Save")
        expect(each.get_by_text("is saved")).to_be_visible()
    saved = find_product("04006381333931")
    assert (saved.price, saved.cost_price, saved.markdowns) == (11.5, 9.99, ((2, 20),))

    press(page, "Export")
    with page.expect_download() as download:
        press(page, "For a till")
    assert "4006381333931,,11.50,9.99,2 days 20%" in download.value.path().read_text("utf-8")
    press(phone, "Edit")
    press(phone, "Delete")
    press(phone, "Delete for good")
    expect(phone.get_by_text("0 of 30 products")).to_be_visible()

    for each in (page, phone):
        each.get_by_role("radio", name="Settings").click()
        expect(each.get_by_label("Currency")).to_be_visible()
    for label, text in (("Markdown steps", "30"), ("Currency", "€")):
        page.get_by_label(label).fill(text)
        page.get_by_label(label).press("Enter")
        expect(page.get_by_text("cannot be read")).to_have_count(int(text == "30"))
    choose(phone, "Time zone", "Europe/Berlin")
    expect(phone.get_by_label("Currency")).to_have_value("€")
    settle(page)
    assert load_settings() == Settings(time_zone="Europe/Berlin", currency="€")
    phone.close()

    page.context.clear_cookies()
    open_page(page, f"{url}/store")
    expect(page.get_by_text("Sign in to see stored data")).to_be_visible()
