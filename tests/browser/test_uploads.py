"""No verdict stands for another photo, and no work is lost, whatever the network does."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from fresh.photos.intake import MAX_BYTES
from tests.browser.driver import IPHONE, PHONE, choose_model, open_page, serve, settle, upload
from tests.browser.proxy import proxy_to
from tests.pictures import first_test_photo, packed

# From the moment that a file is chosen, looks for the old verdict after every change to the page.
WATCH = """() => addEventListener("input", () => setTimeout(() => {
    const main = () => document.querySelector("[data-testid=stMain]");
    const look = () => window.sold ||= main().innerText.includes("Sell");
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
    look();
}), { once: true })"""


@pytest.fixture
def link(app_url):
    with proxy_to(app_url) as proxy:
        yield proxy


@pytest.fixture
def phone(chromium, link, data, tmp_path):
    """It has just graded a fresh piece."""
    page = chromium.new_page(viewport=PHONE, user_agent=IPHONE)
    page.album = tmp_path
    page.clock.install()
    open_page(page, f"{link.url}/check")
    take_photo(page, "first.jpg", first_test_photo("fresh").read_bytes())
    expect(page.get_by_text("first.jpg").filter(visible=True).last).to_be_visible()
    expect(verdict(page, "Sell")).to_be_visible()
    settle(page)
    page.evaluate(WATCH)
    yield page
    page.close()


def take_photo(page, name, data):
    (page.album / name).write_bytes(data)
    with page.expect_file_chooser() as camera:
        page.get_by_role("button", name="Take a photo").click()
    camera.value.set_files(page.album / name)


def spoiled(padding=0):
    return first_test_photo("spoiled").read_bytes() + bytes(padding)


def verdict(page, action):
    return page.get_by_role("heading", name=action)


def never_sold(page):
    return page.evaluate("window.sold") is False


def test_a_photo_taken_while_the_connection_is_down_arrives(phone, link):
    link.drop()
    take_photo(phone, "second.jpg", spoiled())
    expect(phone.get_by_text("Still trying to send second.jpg")).to_be_visible()
    link.restore()
    expect(verdict(phone, "Discard")).to_be_in_viewport()
    settle(phone)
    assert never_sold(phone)


def test_a_large_photo_on_a_slow_link_shows_progress_and_outlasts_a_drop(phone, link):
    link.upload_rate, link.delay = 1_000_000, 0.1
    take_photo(phone, "large.jpg", spoiled(25_000_000))
    expect(phone.locator("progress")).to_have_attribute("value", re.compile(r"^0\.\d"))
    link.drop()
    link.upload_rate = None
    link.restore()
    expect(verdict(phone, "Discard")).to_be_visible()
    assert never_sold(phone)


def test_a_later_photo_wins_over_one_that_is_still_on_its_way(phone, link):
    link.upload_rate = 1_000_000
    take_photo(phone, "slow.jpg", first_test_photo("fresh").read_bytes() + bytes(25_000_000))
    expect(phone.locator("progress")).to_have_attribute("value", re.compile(r"^0\.\d"))
    take_photo(phone, "last.jpg", spoiled())
    expect(verdict(phone, "Discard")).to_be_visible()
    assert never_sold(phone)


def test_it_says_when_it_gives_up_and_tries_again_on_request(phone, link):
    link.drop()
    take_photo(phone, "second.jpg", spoiled())
    for _ in range(15):  # Past the waits between its tries.
        phone.clock.fast_forward(6_000)
    expect(phone.get_by_text("second.jpg did not arrive")).to_be_visible()
    link.restore()
    phone.get_by_role("button", name="Try again").click()
    expect(verdict(phone, "Discard")).to_be_visible()
    assert never_sold(phone)


def test_a_reload_does_not_bring_back_the_verdict_before_a_lost_photo(phone, link):
    link.drop()
    take_photo(phone, "second.jpg", spoiled())
    phone.goto("about:blank")
    link.restore()
    open_page(phone, f"{link.url}/check")
    expect(phone.get_by_text("The app did not get second.jpg")).to_be_visible()
    expect(verdict(phone, "Sell")).to_have_count(0)

    take_photo(phone, "third.jpg", spoiled())
    expect(verdict(phone, "Discard")).to_be_visible()
    with phone.expect_file_chooser():  # Short of memory, a phone reloads the page behind its camera.
        phone.get_by_role("button", name="Take a photo").click()
    phone.reload()
    expect(phone.get_by_text("The app did not get the new photo")).to_be_visible()
    settle(phone)
    expect(verdict(phone, "Discard")).to_have_count(0)


def test_an_empty_or_oversized_file_says_so_and_the_other_photos_close(phone, tmp_path):
    take_photo(phone, "empty.jpg", b"")
    expect(phone.get_by_text("empty.jpg is empty")).to_be_visible()
    phone.get_by_role("button", name="Other photos").click()
    expect(phone.get_by_text("up to 100 MB")).to_be_visible()
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    upload(phone, tmp_path / "huge.jpg")
    expect(phone.get_by_text("huge.jpg is over 100 MB")).to_be_visible()
    expect(phone.get_by_role("button", name="Upload")).to_have_count(0)
    expect(phone.get_by_text("empty.jpg is empty")).to_be_hidden()
    assert never_sold(phone)


def test_the_box_names_what_the_page_shows_after_a_click_and_a_drop_at_once(page, link, data):
    open_page(page, f"{link.url}/check")
    link.delay = 0.1
    dropped = page.evaluate_handle(
        """(bytes) => { const drag = new DataTransfer();
        drag.items.add(new File([new Uint8Array(bytes)], "dropped.jpg")); return drag }""",
        list(spoiled()),
    )
    page.get_by_role("button", name="Half-fresh").click()
    page.locator(".zone").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.get_by_text("Why spoiled")).to_be_visible()
    expect(page.locator(".zone")).to_contain_text("dropped.jpg")
    page.get_by_role("button", name="Two pieces").click()
    expect(page.get_by_role("heading", name="Item 2 ·")).to_be_visible()
    expect(page.get_by_text("dropped.jpg")).to_have_count(0)


def test_the_webcam_never_stands_beside_the_last_verdict(page, link):
    open_page(page, f"{link.url}/check")
    page.get_by_role("button", name="Use the camera").click()
    expect(page.locator("video")).not_to_have_js_property("videoWidth", 0)
    assert page.get_by_role("heading").all_inner_texts() == ["Check"]
    link.drop()
    page.get_by_role("button", name="Take Photo").click()
    assert page.get_by_role("heading").all_inner_texts() == ["Check"]
    link.restore()
    expect(verdict(page, "No grade")).to_be_visible()
    expect(page.get_by_test_id("stImageCaption")).to_have_text("Camera photo")


def test_a_locked_phone_loses_nothing_and_a_restart_is_owned_up_to(page, chromium, link, app_url, data):
    # Streamlit forgets the session as soon as the socket drops, as it otherwise does after two minutes.
    with serve(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="0") as url:
        link.target_port = int(url.rpartition(":")[2])
        open_page(page, f"{link.url}/shelf?full_price=12")
        upload(page, first_test_photo("fresh"), first_test_photo("spoiled"))
        expect(page.get_by_text("Checked 2 photos.")).to_be_visible()
        page.get_by_role("link", name="Check", exact=True).click()
        expect(verdict(page, "Sell at $12.00")).to_be_visible()
        upload(page, first_test_photo("spoiled"))
        expect(verdict(page, "Discard")).to_be_visible()
        settle(page)

        link.drop()
        expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        link.restore()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        settle(page)
        choose_model(page, "ResNet-18 FE")
        expect(page.get_by_role("combobox", name="Model")).to_have_value(re.compile("ResNet-18"))
        settle(page)
        open_page(page, f"{link.url}/check")
        expect(page.get_by_role("combobox", name="Model")).to_have_value(re.compile("ResNet-18"))
        expect(page.get_by_test_id("stImageCaption").first).to_have_text(re.compile("^SPOILED"))
        expect(page.get_by_text("Not the default prices and risks")).to_be_visible()
        open_page(page, f"{link.url}/shelf")
        expect(page.get_by_text("· 2 photos")).to_be_visible()
        expect(page.get_by_role("button", name="Pulled")).to_be_visible()

        other = chromium.new_page()
        open_page(other, f"{link.url}/check")
        expect(verdict(other, "Sell at $10.00")).to_be_visible()
        other.close()
        open_page(page, f"{link.url}/check")
        expect(verdict(page, "Discard")).to_be_visible()
    link.target_port = int(app_url.rpartition(":")[2])
    for arrive in (lambda: None, page.reload):
        arrive()
        expect(page.get_by_text(re.compile("no longer has SPOILED"))).to_be_visible()
        settle(page)
        assert page.get_by_role("heading").all_inner_texts() == ["Check"]
    page.get_by_role("button", name="Fresh", exact=True).click()
    expect(verdict(page, "Sell")).to_be_visible()


def test_a_round_grades_or_lists_every_file_of_a_folder_and_of_what_is_added(page, app_url, data, tmp_path):
    folder = tmp_path / "shelf"
    folder.mkdir()
    shutil.copy(first_test_photo("fresh"), folder / "IMG_0042")
    (folder / "notes.txt").write_text("Tuesday")
    (folder / "cut.zip").write_bytes(packed({"a.jpg": spoiled()}).getvalue()[:500])
    (tmp_path / "more.zip").write_bytes(packed({"shelf 2.JPE": spoiled()}).getvalue())
    page.context.clear_cookies()  # A visitor's round is for practice, and leaves nothing in the store.
    open_page(page, f"{app_url}/round")
    with page.expect_file_chooser() as dialog:
        page.get_by_role("button", name="Choose a whole folder").click()
    dialog.value.set_files(folder)
    expect(page.get_by_text("shelf/notes.txt is not a photo.")).to_be_visible()
    expect(page.get_by_text(re.compile(r"shelf/cut\.zip .*ZIP"))).to_be_visible()
    upload(page, tmp_path / "more.zip")
    expect(page.get_by_text("· 2 photos")).to_be_visible()
    settle(page)
    page.get_by_role("tab", name="List").click()
    expect(page.get_by_test_id("stMetricLabel")).to_have_text(["Discard", "Sell"])
    page.get_by_role("tab", name="Print").click()
    page.get_by_role("button", name="Clear this practice round").click()
    expect(page.get_by_text("These are examples")).to_be_visible()
