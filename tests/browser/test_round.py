"""A morning round on two phones, across a reload and a server that is killed."""

import re

from playwright.sync_api import expect
from pypdf import PdfReader

from fresh.store.rounds import STORE_LOG as LOG
from fresh.store.settings import save_settings
from tests.browser.driver import IPHONE, PHONE, open_page, serve, settle
from tests.browser.proxy import proxy_to
from tests.pictures import first_test_photo
from tests.rounds.builders import crate


def shoot(page, photo):
    with page.expect_file_chooser() as camera:
        page.get_by_role("button", name="Take a photo").tap()
    camera.value.set_files(photo)


def test_two_phones_do_a_round_through_a_restart(chromium, data):
    save_settings(spot_check_share=0)
    phones = [chromium.new_page(viewport=PHONE, user_agent=IPHONE, has_touch=True) for _ in range(2)]
    first, second = phones
    with proxy_to("http://localhost:0") as link:
        with serve() as url:
            link.target_port = int(url.rpartition(":")[2])
            open_page(first, f"{link.url}/shelf?full_price=12")
            expect(first).to_have_url(re.compile("/round"))
            shoot(first, first_test_photo("spoiled"))
            expect(first.get_by_role("heading", name="Discard")).to_be_in_viewport()

            LOG.add(1, crate(["sell", "discount", "inspect"] * 8))
            open_page(second, f"{url}/round")
            second.get_by_role("button", name="Pulled").tap()
            expect(first.locator(".st-key-latest")).to_contain_text("check Pulled")
            second.close()
            first.get_by_role("button", name="Marked down all 8").scroll_into_view_if_needed()
            expect(first.get_by_role("img", name="with its items numbered")).to_be_in_viewport()
            assert first.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= PHONE["width"]

        shoot(first, first_test_photo("fresh"))  # Nobody is there to take it.
        expect(first.get_by_text("No connection")).to_be_visible()
        with serve() as url:
            link.target_port = int(url.rpartition(":")[2])
            expect(first.get_by_role("heading", name="Sell at $12.00")).to_be_in_viewport()
            first.reload()
            expect(first.get_by_text("· 3 photos")).to_be_visible()
            settle(first)
            with first.expect_download() as download:
                first.get_by_role("button", name="Labels to print").tap()
            assert PdfReader(download.value.path()).pages[0].extract_text().count("$5.00") == 8
            first.get_by_role("button", name="Finish").tap()
            expect(first.get_by_text("Finished")).to_be_visible()
    first.close()
    assert [each.action for each in LOG.items(1) if each.done] == ["discard"]
