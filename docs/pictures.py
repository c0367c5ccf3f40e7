"""Draws the synthetic samples, Home's picture and the README's screenshots: `python -m docs.pictures`."""

import tempfile

import numpy as np

from fresh.checking import check
from fresh.data.drawing import to_pixels
from fresh.data.synthetic import draw_samples
from fresh.explain.engine import explain
from fresh.explain.overlays import Canvas
from fresh.paths import app_root, assets_dir
from fresh.photos.foreground import coloured_part
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize, to_jpeg
from fresh.training.trays import SIDE as TRAY_SIDE
from fresh.training.trays import bagged
from fresh.ui.verdict import pieces_picture
from tests.browser.driver import browser, serve, settle
from tests.servers import file_server

SAMPLES = assets_dir() / "samples"


def samples() -> None:
    for name, pixels in draw_samples().items():
        (SAMPLES / f"{name}.jpg").write_bytes(to_jpeg(pixels, 88))
    oranges = resize(open_photo(SAMPLES / "oranges.jpg").pixels, TRAY_SIDE, TRAY_SIDE)
    in_a_bag = bagged(
        np.random.default_rng(1), np.float32(oranges), np.float32(coloured_part(oranges, oranges.shape))
    )
    (SAMPLES / "in-a-bag.jpg").write_bytes(to_jpeg(resize(to_pixels(in_a_bag), 600, 600), 88))
    result = check(open_photo(SAMPLES / "spoiled.jpg"), "meat")
    evidence = explain(result.worst.piece.game).of(result.card.classes, "spoiled")
    overlay = Canvas(result.photo.pixels, evidence.segments).shap(evidence.shap)
    (SAMPLES / "home.jpg").write_bytes(to_jpeg(np.hstack([pieces_picture(result), overlay]), 85))


def screenshots() -> None:
    """With no photo set and nowhere to fetch one, so that only synthetic pictures can show."""
    with (
        tempfile.TemporaryDirectory() as empty,
        file_server({}) as (mirror, _),
        serve(FRESH_DATA=empty, FRESH_DATA_MIRROR=mirror, FRESH_HOME=empty) as url,
        browser() as chromium,
    ):
        page = chromium.new_page(viewport={"width": 1400, "height": 860})
        page.set_default_timeout(120_000)
        page.goto(f"{url}/check")
        page.get_by_text("Mouldy orange").click()
        page.get_by_text("Why spoiled").wait_for()
        for name, shown in (("Explain", "evidence for spoiled"), ("Costs", "Cost of mistakes (MCC)")):
            page.get_by_test_id("stSidebarNav").get_by_text(name).click()
            page.get_by_text(shown).first.wait_for()
            settle(page)
            page.wait_for_timeout(1500)  # For the charts to be drawn.
            page.screenshot(path=app_root() / "docs" / f"{name.lower()}.jpg", quality=85)


if __name__ == "__main__":
    samples()
    screenshots()
