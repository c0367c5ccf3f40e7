import csv
import re

from playwright.sync_api import expect

from fresh.catalogue.cards import card
from fresh.store.checks import SavedCheck, save_checks, saved_checks
from fresh.store.photos import kept_photos
from tests.browser.driver import choose, choose_model, go_to, open_page, serve, settle, upload
from tests.pictures import first_test_photo


def go_to_store(page, place):
    go_to(page, "Store")
    page.get_by_role("radio", name=place).click()
    expect(page).to_have_url(re.compile(f"view={place.lower()}"))
    settle(page)


def test_the_scale_confirms_searches_takes_a_new_product_and_keeps_only_when_asked(page, data):
    with serve() as url:
        open_page(page, f"{url}/scale")
        expect(page.locator(".st-key-tiles")).to_contain_text(re.compile(r"Royal Gala\s*PLU \d{4}"))
        search = page.get_by_role("combobox", name="Something else?")
        for typed, found in (("apple", "Granny Smith"), ("pear", "Conference"), ("4011", "Banana")):
            search.click()
            search.fill(typed)
            expect(page.get_by_role("option", name=found)).to_be_visible()
        page.keyboard.press("Escape")
        picture = page.locator(".st-key-product-0 img").bounding_box()
        page.mouse.click(picture["x"] + 20, picture["y"] + 20)
        expect(page.get_by_text("Take your label")).to_be_visible()
        assert (kept_photos(), saved_checks(card("produce"))) == ([], [])
        page.get_by_role("button", name="Choose again").click()

        page.get_by_text("Products on the scale").click()
        page.get_by_label("Add a product").fill("4060")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Broccoli is on the scale")).to_be_visible()
        settle(page)
        choose(page, "Something else?", "Broccoli")
        expect(page.get_by_text("PLU 4060. Confirmed")).to_be_visible()
        page.get_by_role("button", name="Choose again").click()

        page.get_by_text("Keep the photo for teaching").click()
        settle(page)
        choose(page, "Something else?", "Passion Fruit")
        expect(page.get_by_role("heading", name="Passion Fruit")).to_be_visible()
        assert [photo.label for photo in kept_photos()] == ["Passion-Fruit"]
        page.get_by_text("How it decided").click()
        expect(page.get_by_text("Saturation, 0 to 255")).to_be_visible()

        go_to_store(page, "Teaching")
        page.get_by_role("tab", name="Kept photos").click()
        page.get_by_role("button", name="Delete all").click()
        page.get_by_role("button", name="Delete for good").click()
        expect(page.get_by_text("No photo is kept")).to_be_visible()


def test_a_photo_on_the_wrong_page_is_offered_the_right_one(page, app_url, data):
    open_page(page, f"{app_url}/scale")
    upload(page, first_test_photo("spoiled"))
    page.get_by_role("button", name="This looks like meat").click()
    expect(page.get_by_role("heading", name="Discard")).to_be_visible()
    choose_model(page, "Meat model")
    page.get_by_text("Oranges", exact=True).click()
    page.get_by_role("button", name="This looks like produce").click()
    expect(page.get_by_role("heading", name="Tap your product")).to_be_visible()


def test_a_round_with_a_bad_file_is_listed_saved_and_monitored(page, data, tmp_path):
    bad = tmp_path / "=cmd.jpg"
    bad.write_bytes(b"no picture")
    with serve() as url:
        open_page(page, f"{url}/round")
        upload(page, first_test_photo("fresh"), bad, first_test_photo("spoiled"))
        expect(page.get_by_text("Checked 3 photos.")).to_be_visible()
        page.get_by_role("tab", name="List").click()
        expect(page.get_by_test_id("stMetricLabel")).to_have_text(["Discard", "Unreadable", "Sell"])
        settle(page)
        with page.expect_download() as download:
            page.get_by_test_id("stDownloadButton").get_by_role("button").first.click()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert [row["Decision"] for row in rows] == ["Sell", "Unreadable", "Discard"]
        assert rows[1]["File"] == "'=cmd.jpg"

        go_to_store(page, "Monitoring")
        expect(page.get_by_text("From 2 saved checks")).to_be_visible()
        expect(page.get_by_text("Too few checks to tell")).to_be_visible()
        save_checks(
            SavedCheck("meat", card("meat").version, str(number), "unfamiliar", "fresh")
            for number in range(20)
        )
        page.reload()
        expect(page.get_by_text("Time to teach it again")).to_be_visible()
        page.get_by_role("button", name="Teach it your own photos").click()
        expect(page.get_by_role("combobox", name="Start from")).to_have_value(card("meat").title)
        expect(page).to_have_url(f"{url}/store?view=teaching")
