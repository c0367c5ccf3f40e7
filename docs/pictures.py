"""Draws the synthetic samples and the docs' screenshots: `python -m docs.pictures`."""

import re
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect

from fresh.checking import check
from fresh.data.drawing import to_pixels
from fresh.data.synthetic import draw_samples
from fresh.explain.engine import explain
from fresh.explain.overlays import Canvas
from fresh.paths import app_root, assets_dir, cache_dir
from fresh.photos.foreground import coloured_part
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize, to_jpeg
from fresh.training.trays import SIDE as TRAY_SIDE
from fresh.training.trays import bagged
from tests.browser.driver import PATIENCE, browser, serve, settle, upload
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
    result = check(open_photo(SAMPLES / "mouldy-orange.jpg"))
    evidence = explain(result.worst.piece.game).of(result.card.classes, "spoiled")
    canvas = Canvas(result.photo.pixels, evidence.segments)
    (SAMPLES / "home.jpg").write_bytes(to_jpeg(np.hstack([canvas.photo, canvas.lime(evidence.lime)]), 85))


def screenshots() -> None:
    """With no photo set and nowhere to fetch one, so that only synthetic pictures can show."""
    expect.set_options(timeout=PATIENCE)
    with (
        tempfile.TemporaryDirectory() as empty,
        file_server({}) as (mirror, _),
        tempfile.TemporaryDirectory() as cache,
        serve(
            FRESH_CACHE=_without_photos(cache), FRESH_DATA=empty, FRESH_DATA_MIRROR=mirror, FRESH_HOME=empty
        ) as url,
        browser(lean=True) as chromium,
    ):
        page = chromium.new_page(viewport={"width": 1400, "height": 860})
        page.goto(f"{url}/costs")
        _save(page, "costs", "Cost of mistakes")
        page.goto(f"{url}/costs?view=year")
        _save(page, "year", "Four ways to run the shelf")
        page.goto(f"{url}/round")
        _save(page, "round", "These are examples")
        page.goto(f"{url}/tour")
        page.get_by_role("button", name="Start the tour").click()
        _save(page, "tour", "Take out number 3")
        page.get_by_role("button", name="Leave the demo").click()
        page.get_by_text("Who is it for?").wait_for()
        page.set_viewport_size({"width": 1920, "height": 900})  # The overlays stand beside the verdict.
        page.goto(f"{url}/check")
        page.get_by_text("Mouldy orange").click()
        _save(page, "explain", "Why spoiled")
        upload(page, SAMPLES / "crate.jpg")
        _save(page, "check", "Take out number 3")


def _without_photos(folder: str) -> str:
    """A cache with this machine's networks, but none of the examples that it has fetched."""
    for each in cache_dir().iterdir():
        if each.name != "gallery":
            Path(folder, each.name).symlink_to(each)
    return folder


def _save(page: Page, name: str, shown: str) -> None:
    page.get_by_text(re.compile(shown)).first.wait_for()
    settle(page)
    page.mouse.move(0, 0)
    page.wait_for_timeout(2500)  # For the charts to be drawn.
    page.screenshot(path=app_root() / "docs" / f"{name}.jpg", quality=85)


if __name__ == "__main__":
    samples()
    screenshots()
