"""How soon the kiosk and the live camera follow a scene: `python -m benchmarks.cameras [SLOWER]`.

Chromium's fake camera plays a generated video with sensor noise. Dots in a corner of each frame tell the
stopwatch in the page which scene is on screen. SLOWER repeats each frame, for a slow or busy machine.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import requests
from playwright.sync_api import Browser

from benchmarks.common import print_table, test_photos, tray_photos
from fresh.access import make_key
from fresh.checking import check
from fresh.data.examples import synthetic
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize, to_jpeg
from tests.browser.driver import CHROMIUM_FLAGS, browser, serve

SIDE, FRAMES_A_SECOND, ITEMS = 480, 30, 5
# Too small to change a scene. They count in black and white, because the browser shifts a video's greys.
DOT, BITS = 8, 4
Shot = tuple[int, np.ndarray, float]  # The scene's number, its picture, and for how many seconds.
Moment = tuple[float, int, str]  # The time in seconds, the scene on screen, and the words beside it.
STOPWATCH = """([video, words]) => {
    const dot = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const isLit = (bit) => dot.getImageData(DOT * bit + DOT / 2, DOT / 2, 1, 1).data[1] > 127;
    const scene = () => [...Array(BITS).keys()].reduce((sum, bit) => sum + (isLit(bit) << bit), 0);
    window.moments = [];
    setInterval(() => {
        dot.drawImage(video, 0, 0, DOT * BITS, DOT, 0, 0, DOT * BITS, DOT);
        moments.push([performance.now() / 1000, scene(), words.textContent]);
    }, 15);
}""".replace("DOT", str(DOT)).replace("BITS", str(BITS))


def picture(file: Path) -> np.ndarray:
    return resize(open_photo(file).pixels, SIDE, SIDE)


def tray_shots() -> Iterator[Shot]:
    """Each odd scene is an item at rest, after it slid onto the empty tray."""
    empty = resize(read_photo(synthetic("Empty tray").data).pixels, SIDE, SIDE)
    for number, item in enumerate(map(picture, tray_photos()[: 2 * ITEMS : 2])):
        yield 2 * number, empty, 1.5
        for left in range(SIDE - 40, 0, -40):
            yield 2 * number, np.hstack([empty[:, :left], item[:, : SIDE - left]]), 0
        yield 2 * number + 1, item, 1.5
    yield 2 * ITEMS, empty, 1.5


def meat_shots() -> Iterator[Shot]:
    """Each odd scene is a spoiled piece, straight after a fresh one that Fresh sells."""
    photos = test_photos(100)
    fresh = (picture(each.path) for each in photos if each.label == "fresh")
    sold = (each for each in fresh if check(read_photo(to_jpeg(each))).worst.decision.action == "sell")
    spoiled = (picture(each.path) for each in photos if each.label == "spoiled")
    for number in range(ITEMS):
        yield from [(2 * number, next(sold), 3), (2 * number + 1, next(spoiled), 1.5)]
    yield 2 * ITEMS, next(spoiled), 1


def watch(chromium: Browser, url: str, words: str, shots: Iterable[Shot], slower: int) -> list[Moment]:
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        with (video := Path(folder) / "camera.mjpeg").open("wb") as file:
            for scene, pixels, seconds in shots:
                for _ in range(max(1, round(seconds * FRAMES_A_SECOND))):
                    frame = (
                        (pixels + rng.integers(-3, 4, pixels.shape, np.int16)).clip(0, 255).astype(np.uint8)
                    )
                    frame[:DOT, : DOT * BITS] = 255 * (scene >> np.arange(BITS) & 1).repeat(DOT)[:, None]
                    file.write(to_jpeg(frame) * slower)
        flags = [*CHROMIUM_FLAGS, f"--use-file-for-fake-video-capture={video}"]
        with chromium.browser_type.launch(executable_path=shutil.which("chromium"), args=flags) as playing:
            page = playing.new_page()
            page.set_default_timeout(600_000)
            page.goto(url)
            page.evaluate(STOPWATCH, [page.locator(each).element_handle() for each in ("video", words)])
            # The kiosk's content policy forbids the `eval` that `wait_for_function` needs.
            while page.evaluate("moments.at(-1)?.[1]") != 2 * ITEMS:
                page.wait_for_timeout(500)
            return page.evaluate("moments")


def spans(moments: list[Moment], scene: int, words: str) -> tuple[float, float]:
    """From the start of a scene, when the words first came and last went. NaN if never."""
    during = [(at, shown.startswith(words)) for at, each, shown in moments if each == scene]
    there = [row for row, (_, is_there) in enumerate(during) if is_there]
    if not there:
        return np.nan, np.nan
    return during[there[0]][0] - during[0][0], during[min(there[-1] + 1, len(during) - 1)][0] - during[0][0]


def main(slower: int = 1) -> None:
    with tempfile.TemporaryDirectory() as home, serve(FRESH_HOME=home) as url, browser() as chromium:
        os.environ["FRESH_HOME"] = home
        while not requests.get(f"{url}/api/v1/ready", timeout=180).ok:
            time.sleep(1)
        kiosk = watch(chromium, f"{url}/kiosk#key={make_key('Scale')}", "h1", tray_shots(), slower)
        live = watch(chromium, f"{url}/check?live=true", "#headline", meat_shots(), slower)
    second = range(1, 2 * ITEMS, 2)
    times = {
        "From settling to tiles": [spans(kiosk, scene, "Tap")[0] for scene in second],
        "From a fresh piece to Sell": [spans(live, scene - 1, "Sell")[0] for scene in second],
        "Sell over the spoiled piece": [np.nan_to_num(spans(live, scene, "Sell")[1]) for scene in second],
    }
    rows = [[title, *(f"{each:.2f}".replace("nan", "never") for each in row)] for title, row in times.items()]
    print_table(["Seconds", *(f"Item {number + 1}" for number in range(ITEMS))], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
