"""A photo of several items, as a person works through it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, open_page, settle, upload
from tests.pictures import crate_of_oranges


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_tapped_item_shows_its_grade_and_takes_a_correction(page, app_url, data, tmp_path, viewport):
    (photo := tmp_path / "crate.jpg").write_bytes(crate_of_oranges().jpeg)
    page.set_viewport_size(viewport)
    open_page(page, f"{app_url}/check")
    upload(page, photo)
    instruction = page.get_by_role("heading", name="sell the other")
    expect(instruction).to_contain_text("sell the other 11")
    expect(instruction).to_be_in_viewport()
    expect(page.get_by_text("Why spoiled")).to_be_visible()

    sound = page.get_by_role("button", name=": Sell").last
    number = sound.inner_text()
    sound.dblclick()
    expect(page.get_by_role("heading", name=f"Item {number} ·")).to_contain_text("Sell")
    expect(page.get_by_text("Why fresh")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Confirm or correct").click()
    page.get_by_role("button", name="spoiled", exact=True).click()
    expect(instruction).to_contain_text(f"and {number}; sell the other 10")

    page.reload()
    expect(page.get_by_role("button", name=f"Item {number}: Discard")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(page.get_by_role("heading", name=f"Item {number} ·")).to_contain_text("Discard")
    expect(page.get_by_role("heading", name="Why fresh")).to_be_visible()  # Of the tapped item.
    settle(page)
