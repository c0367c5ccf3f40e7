"""The kiosk and the live camera, with a camera that shows what the test puts before it."""

import base64

import numpy as np
import pytest
from playwright.sync_api import expect

from fresh.access import make_key, revoke_key
from fresh.catalogue.cards import card
from fresh.data.examples import Example, example, synthetic
from fresh.photos.intake import read_photo
from fresh.photos.pixels import to_jpeg
from fresh.store.products import Product, save_product
from fresh.store.settings import save_settings
from fresh.store.taps import count_taps, saved_taps
from tests.browser.driver import open_page, serve

CAMERA = """const scene = Object.assign(document.createElement("canvas"), { width: 480, height: 480 });
window.before = { picture: new Image(), left: 0 };
setInterval(() => scene.getContext("2d").drawImage(before.picture, before.left - 40, -40, 560, 560), 50);
navigator.mediaDevices.getUserMedia = async (wanted) => {
    Object.assign(before, { wanted, stream: scene.captureStream() });
    return before.stream;
};"""
NO_CAMERA = "delete Navigator.prototype.mediaDevices"  # As over plain HTTP.


@pytest.fixture(scope="module")
def shop(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("shop")
    with serve(FRESH_HOME=str(home)) as url:
        yield url, home


@pytest.fixture
def url(shop, home, monkeypatch):
    monkeypatch.setenv("FRESH_HOME", str(shop[1]))
    return shop[0]


def show(page, picture):
    address = f"data:image/jpeg;base64,{base64.b64encode(picture.data).decode()}"
    page.evaluate("address => { before.picture.src = address; return before.picture.decode() }", address)


def test_a_customer_puts_fruit_down_taps_and_takes_it_away(page, url):
    save_product(Product("Loose kiwis", "4030", price=2.5))
    save_settings(kiosk_teaches=True)
    page.context.clear_cookies()
    page.add_init_script(CAMERA)
    page.goto(f"{url}/kiosk#key={make_key('Scale 1')}")
    title, tiles = page.get_by_role("status"), page.locator("#offered .tile")
    show(page, synthetic("Empty tray"))
    expect(title).to_contain_text("Put your fruit")
    assert "key" not in page.url

    show(page, synthetic("Oranges"))
    with page.expect_response("**/confirmations"):
        tiles.first.dblclick()
    expect(page.locator("#chosen")).to_contain_text("PLU")
    page.get_by_role("button", name="Choose again").click()
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Name or PLU").fill("KIWÍ")
    with page.expect_response("**/confirmations"):
        page.locator("#found .tile").click()
    expect(page.locator("#chosen")).to_contain_text("PLU 4030$2.50")
    assert list(saved_taps(card("produce"))[0]) == ["Kiwi"]

    show(page, synthetic("Empty tray"))
    expect(title).to_contain_text("Put your fruit")
    page.get_by_role("button", name="Search").click()
    page.locator("#found .tile").first.click()
    expect(title).to_have_text("Thank you")

    page.reload()
    page.route("**/shortlists", lambda route: route.abort())
    show(page, synthetic("Apples"))
    expect(title).to_contain_text("cannot look")
    page.unroute("**/shortlists")
    expect(tiles.first).to_be_visible()
    assert count_taps() == 1
    revoke_key("Scale 1")
    show(page, synthetic("Oranges"))
    expect(page.get_by_label("Device key")).to_be_visible()


def test_sell_goes_with_its_scene_without_waiting_for_the_server(page, url, data):
    page.context.clear_cookies()
    page.add_init_script(CAMERA)
    open_page(page, f"{url}/check?live=true")
    show(page, example("Fresh"))
    headline = page.locator("#headline")
    expect(headline).to_contain_text("Sell")
    assert page.evaluate("before.wanted.video.facingMode") == "environment"

    def wait_for_frame():
        while not held:
            page.wait_for_timeout(50)

    def answer_frame():
        held.pop().continue_()
        wait_for_frame()

    held = []
    page.route("**/camera/frames", lambda route: held.append(route))
    wait_for_frame()  # It looks again now and then.
    page.evaluate("before.left = 30")  # The hand drifts, and the outline follows.
    expect(page.locator(".picture-in svg")).not_to_have_css("translate", "0%")
    expect(headline).to_contain_text("Sell")
    show(page, example("Spoiled"))
    expect(headline).to_have_text("Looking…")
    expect(page.locator(".picture-in polygon")).to_have_count(0)
    assert len(held) == 1  # Frames are dropped while one is on its way.
    answer_frame()
    expect(headline).to_have_text("Looking…")  # That late answer was about the fresh piece.
    answer_frame()
    expect(headline).to_have_text("Discard")

    page.evaluate("before.left = 0")
    both = read_photo(example("Two pieces").data).pixels  # The camera's picture is square, so move closer.
    show(page, Example("Closer", to_jpeg(np.hstack([both[:, 110:440], both[:, 560:890]]))))
    expect(headline).to_have_text("Looking…")
    answer_frame()
    answer_frame()
    expect(page.locator("#tags span")).to_have_text(["Discard"])  # One frame is not enough to sell.
    held.pop().continue_()
    expect(page.locator("#tags span")).to_have_text(["Sell", "Discard"])
    page.get_by_text("Live camera").click()
    page.wait_for_function("!before.stream.active")


def test_without_a_camera_both_fall_back_to_a_photo_and_say_why(page, url):
    page.add_init_script(NO_CAMERA)
    page.goto(f"{url}/scale?live=true")
    expect(page.get_by_role("status").filter(has_text="only over HTTPS")).to_be_visible()
    expect(page.get_by_role("heading", name="Tap your product")).to_be_visible()

    page.goto(f"{url}/kiosk")
    page.get_by_label("Device key").fill(make_key("Scale 2"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("only over HTTPS")).to_be_visible()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Take a photo").click()
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": synthetic("Oranges").data})
    expect(page.locator("#offered .tile").first).to_be_visible()
