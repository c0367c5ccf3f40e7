from PIL import Image
from playwright.sync_api import expect

from benchmarks.drawn_labels import GTIN, barcode, jpeg, printed, stuck
from tests.browser.driver import open_page, settle, upload
from tests.pictures import first_test_photo


def test_a_date_is_shown_asked_about_corrected_and_kept(data, page, app_url, tmp_path):
    meat = Image.open(first_test_photo("fresh")).resize((1024, 1024))
    meat = stuck(meat, barcode(GTIN[1:], "EAN13", 2), (0.9, 0.9))
    (file := tmp_path / "pack.jpg").write_bytes(jpeg(stuck(meat, printed("05 FEB 2021", size=36), angle=90)))

    def expect_action(words):
        expect(page.get_by_role("heading", name=words)).to_be_visible()
        settle(page)

    open_page(page, f"{app_url}/check")
    upload(page, file)
    expect_action("Check by hand")
    expect(page.get_by_role("img", name="Read as “05 FEB 2021”")).to_be_visible()
    expect(page.get_by_role("button", name="Add this barcode")).to_be_visible()

    page.get_by_role("button", name="Use by").dblclick()
    expect_action("Discard")
    page.reload()
    expect_action("Discard")
    expect(page.get_by_text("The date decided.")).to_be_visible()

    page.get_by_role("button", name="Correct the date").click()
    page.get_by_role("spinbutton", name="year").press_sequentially("2091")
    page.get_by_text("The date on the pack").click()  # Closes the calendar.
    page.get_by_role("button", name="Use by").click()
    expect_action("Sell")
    expect(page.get_by_text("You said: Use by 5 Feb 2091")).to_be_visible()

    page.get_by_role("button", name="Undo").click()
    expect_action("Check by hand")
