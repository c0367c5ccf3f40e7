"""The default model, the fresh reference and the scale's products, as a store manager meets them."""

import re

from playwright.sync_api import expect

from fresh.store.models import taught_cards
from tests.browser.driver import IPHONE, PHONE, open_page, serve, settle, upload


def taken(page, file):
    upload(page, file)
    expect(page.get_by_text(file.name).first).to_be_visible()
    settle(page)


def test_the_food_is_named_and_one_tap_corrects_it(page, app_url, data):
    open_page(page, f"{app_url}/check")
    expect(page.locator(".st-key-food")).to_contain_text("Taken for pork")
    expect(page.get_by_role("heading", name="Sell at $10.00")).to_be_visible()
    page.get_by_role("button", name="Beef?").click()
    expect(page.get_by_role("heading", name="Check by hand")).to_be_visible()
    settle(page)
    assert "%" not in page.get_by_test_id("stMain").inner_text()
    page.reload()
    expect(page.locator(".st-key-food")).to_contain_text("You said beef")

    page.get_by_text("Mouldy orange").click()
    expect(page.locator(".st-key-food")).to_contain_text("Taken for orange")
    expect(page.get_by_role("heading", name="Discard")).to_be_visible()
    expect(page.get_by_text("Why spoiled")).to_be_visible()


def test_three_taps_on_a_phone_make_a_reference_that_visitors_do_not_get(chromium, data):
    fresh, spoiled = (
        sorted((data / "other-meat/beef-web" / grade).iterdir()) for grade in ("fresh", "spoiled")
    )
    with serve() as url:
        page = chromium.new_page(viewport=PHONE, user_agent=IPHONE)
        open_page(page, f"{url}/check")
        for number, file in enumerate(fresh[:3], start=1):
            taken(page, file)
            page.get_by_role("button", name=f"reference {number} of 3").dblclick()
            expect(page.get_by_text(re.compile(f"That is {number} of 3|Saved as"))).to_be_visible()
        assert [(card.name, card.foods) for card in taught_cards()] == [("Fresh beef", ["beef"])]
        taken(page, spoiled[1])
        expect(page.get_by_role("heading", name="Discard")).to_be_in_viewport()
        taken(page, fresh[4])
        expect(page.get_by_role("heading", name="Sell both at")).to_be_in_viewport()
        expect(page.get_by_text("Why fresh")).to_be_visible()

        page.context.clear_cookies()
        open_page(page, f"{url}/check")
        taken(page, fresh[4])
        expect(page.get_by_role("heading", name="Check by hand")).to_be_visible()
        expect(page.get_by_text("Sign in to give it those photos")).to_be_visible()
        page.close()
