"""The Store page, as a manager at a desk and a colleague on a phone use it."""

import pytest
from playwright.sync_api import expect

from fresh.catalogue.cards import card
from fresh.store.products import find_product, search_products
from fresh.store.settings import Settings, load_settings
from tests.browser.driver import DESKTOP, PHONE, choose, open_page, serve, settle, upload
from tests.networks import linear
from tests.pictures import drawn, packed

CLASSES = {"good": "Fresh", "off": "Spoiled"}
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


def test_a_network_is_refused_corrected_added_scored_and_used(url, page, tmp_path):
    (network := tmp_path / "net.onnx").write_bytes(linear([[9, 0], [-9, 0], [0, 0]]))
    photos = {
        f"{label}/{at}.jpg": data
        for label, title in CLASSES.items()
        for at, data in enumerate(drawn(title, 3))
    }
    (archive := tmp_path / "photos.zip").write_bytes(packed(photos).getvalue())

    def type_in(label, text):
        page.get_by_label(label).fill(text)
        page.get_by_label(label).blur()
        settle(page)

    open_page(page, f"{url}/store?view=teaching")
    page.get_by_role("tab", name="Your own network").click()
    type_in("Classes, in the order", "good, so-so, **off**")
    page.locator("input[type=file]").first.set_input_files(network)
    type_in("Name of the model", "mine")
    press(page, "Add it")
    expect(page.get_by_text("It gives 2 scores a picture, and 3 classes were named")).to_be_visible()
    type_in("Classes, in the order", "good, **off**")
    page.get_by_text("The classes are grades").click()
    choose(page, "Grade of good", "fresh")
    settle(page)
    page.reload()
    page.get_by_role("tab", name="Your own network").click()
    choose(page, "off", "spoiled")
    page.get_by_text("How it takes a photo").click()
    type_in("Central crop", "0,875")
    page.get_by_role("button", name="Add it").dblclick()
    expect(
        page.get_by_text("sells nothing.", exact=False).and_(page.get_by_text("Until it is scored"))
    ).to_be_visible()
    assert (card("mine").grades, card("mine").recipe.onnx.crop) == (
        {"good": "fresh", "**off**": "spoiled"},
        0.875,
    )

    page.set_viewport_size(PHONE)
    press(page, "Done")
    choose(page, "What to do", "Score mine")
    expect(page.get_by_text("The central 87.5% of the photo")).to_be_visible()
    settle(page)
    upload(page, archive)
    expect(page.get_by_text("6 photos in 2 classes")).to_be_visible()
    press(page, "Score it")
    expect(page.get_by_text("Photos scored")).to_be_visible()
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(DESKTOP)
    press(page, "See its results")
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    expect(page.get_by_role("combobox", name="Model")).to_have_value("mine")
    settle(page)
