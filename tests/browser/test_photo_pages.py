import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from fresh.data.examples import synthetic
from fresh.ui.navigation import MENU
from tests.browser.driver import IPHONE, PHONE, choose_model, open_page, serve, settle
from tests.pictures import first_test_photo
from tests.servers import file_server


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": data})


@pytest.mark.parametrize("name", [name for pages in MENU.values() for name in pages])
def test_each_page_opens_as_the_first_request_to_a_cold_server(page, name):
    with serve() as url:
        open_page(page, url if name == "home" else f"{url}/{name}")
        expect(page.get_by_text("For analysts")).to_be_visible()
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
        shown = "img, canvas, .js-plotly-plot, [data-testid=stMetric], [data-testid=stFileUploader], .zone"
        expect(page.get_by_test_id("stMain").locator(shown).filter(visible=True).first).to_be_visible()


def test_an_upload_is_graded_explained_and_looked_at_closer(page, app_url, data):
    open_page(page, f"{app_url}/check")
    name = "**lot** $4$ <b>:red[7] :smile:.jpg"
    upload(page, name, first_test_photo("spoiled").read_bytes())
    expect(page.get_by_role("heading", name="Discard")).to_be_visible()
    expect(page.get_by_text(re.compile("Why spoiled"))).to_be_visible()
    assert name in page.get_by_test_id("stMain").inner_text().replace("\u2060", "")

    for sentence in ("that matters? most.* for spoiled", "evidence for spoiled"):
        expect(page.get_by_text(re.compile(sentence))).to_be_visible()

    page.get_by_text("Look closer").click()
    pictures = page.locator(".js-plotly-plot image")
    expect(pictures).to_have_count(3)
    assert len({picture.get_attribute("href") for picture in pictures.all()}) == 3
    settle(page)
    page.locator(".js-plotly-plot").nth(2).locator(".js-fill").nth(8).hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(re.compile(r"Region \d+: [+-]\d"))

    page.get_by_role("radio", name="fresh", exact=True).click()
    expect(page.get_by_text("evidence against fresh")).to_be_visible()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PNG").click()
    with Image.open(download.value.path()) as sheet:
        assert (sheet.format, sheet.width > 2 * sheet.height) == ("PNG", True)

    page.get_by_role("button", name="Fresh", exact=True).click()
    expect(page.get_by_text("Why fresh")).to_be_visible()
    settle(page)
    page.get_by_role("tab", name="Switch regions off").click()
    tab = page.get_by_role("tabpanel")
    expect(tab.get_by_text("Hide regions")).to_be_visible()
    before = tab.get_by_test_id("stProgress").first.inner_text()
    for region in range(1, 13):
        tab.get_by_text(str(region), exact=True).click()
    expect(tab.get_by_test_id("stProgress").first).not_to_have_text(before)
    for title, shown in {
        "Top regions": "For and against",
        "Deletion test": "Random order",
        "Similar photos": "The closest training photos",
    }.items():
        page.get_by_role("tab", name=title).click()
        expect(page.get_by_text(shown)).to_be_visible()
    page.get_by_role("tab", name="Compare models").click()
    expect(page.get_by_text(re.compile("SHAP for fresh"))).to_have_count(2)
    settle(page)

    page.get_by_text("Look closer").click()
    expect(page.get_by_role("tab")).to_have_count(0)
    upload(page, "old.jpg", first_test_photo("spoiled").read_bytes())
    expect(page.get_by_text("Why spoiled")).to_be_visible()
    settle(page)
    choose_model(page, "UNet + DenseNet")
    expect(page.get_by_text(re.compile(r"Rot map: [1-9]\d+% of the meat"))).to_be_visible()


def test_an_unreadable_file_shows_its_cause_and_no_old_verdict(page, app_url):
    open_page(page, f"{app_url}/check")
    upload(page, "steak.jpg", synthetic("Fresh").data[:9000])
    expect(page.get_by_text("steak.jpg is damaged or cut short")).to_be_visible()
    expect(page.get_by_test_id("stProgress")).to_have_count(0)
    page.get_by_text("Two pieces").click()
    expect(page.get_by_role("heading", name="Item 2 ·")).to_be_visible()


def test_a_phone_opens_its_rear_camera_and_sees_the_verdict_without_scrolling(chromium, app_url, data):
    page = chromium.new_page(viewport=PHONE, user_agent=IPHONE)
    open_page(page, f"{app_url}/check?full_price=12")
    expect(page.get_by_role("heading", name="Sell at $12.00")).to_be_in_viewport()
    expect(page.get_by_text("Not the default prices and risks")).to_be_visible()
    with page.expect_file_chooser() as camera:
        page.get_by_role("button", name="Take a photo").click()
    assert camera.value.element.get_attribute("capture") == "environment"
    camera.value.set_files(first_test_photo("spoiled"))
    expect(page.get_by_role("heading", name="Discard")).to_be_in_viewport()
    page.close()


def test_without_the_photos_or_their_home_examples_are_synthetic(page, tmp_path):
    with file_server({}) as (mirror, _), serve(FRESH_DATA=str(tmp_path), FRESH_DATA_MIRROR=mirror) as url:
        open_page(page, f"{url}/check")
        expect(page.get_by_text("synthetic picture, not a real photo")).to_be_visible()
        page.get_by_text("Mouldy orange").click()
        expect(page.get_by_text(re.compile("^Why "))).to_be_visible()
