"""Starts the app and drives it, for the browser tests and the benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import requests
from playwright.sync_api import Browser, BrowserContext, Page, ViewportSize, expect, sync_playwright

from fresh.paths import app_root

DESKTOP = ViewportSize(width=1440, height=1000)
PHONE = ViewportSize(width=390, height=844)
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]
# No page lives long enough to repay optimising its scripts.
LEAN_FLAGS = ["--js-flags=--no-opt --no-maglev"]
# Without a GPU, drawing Streamlit's placeholders and spinners costs more than the rest of a page.
NO_ANIMATION = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("*, ::before, ::after { animation-duration: 0s !important }");
    document.adoptedStyleSheets.push(sheet);
}"""
PATIENCE = 180_000  # Milliseconds. A busy machine may have a network to compile first.
TOKEN = secrets.token_urlsafe()
_cookies: dict[str, Any] = {}  # A sign-in for each running server, by its address.
_browsers: list[Browser] = []


@contextmanager
def browser(lean: bool = False) -> Iterator[Browser]:
    """Its pages are signed in to every server of `serve`. `context.clear_cookies()` makes a mere visitor.

    A `lean` one takes a third of the processor time, so it is for tests and not for timings.
    """
    program = (lean and shutil.which("chromium-headless-shell")) or shutil.which("chromium")
    flags = CHROMIUM_FLAGS + LEAN_FLAGS * lean
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=flags)
        for name in ("new_context", "new_page"):
            setattr(launched, name, partial(_signed_in, getattr(launched, name), lean))
        _browsers.append(launched)
        try:
            yield launched
        finally:
            _browsers.remove(launched)


def _signed_in(
    make: Callable[..., BrowserContext | Page], lean: bool, **options: Any
) -> BrowserContext | Page:
    made = make(**options)
    context = made.context if isinstance(made, Page) else made
    context.add_cookies([cookie for cookies in _cookies.values() for cookie in cookies])
    context.set_default_timeout(PATIENCE)
    if lean:
        context.add_init_script(NO_ANIMATION)
    return made


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command: Sequence[object], port: int, folder: Path, **environment: str) -> Iterator[None]:
    """Runs a server until the block ends, and waits for it to take connections on loopback."""
    server = subprocess.Popen(list(map(str, command)), cwd=folder, env=os.environ | environment)
    try:
        while server.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield
    finally:
        server.kill()
        server.wait()


@contextmanager
def serve(signed_in: bool = True, **environment: str) -> Iterator[str]:
    """A cold server on a free loopback port, whose launch token is TOKEN. Yields its address."""
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py", "--server.port", port]
    url = f"http://localhost:{port}"
    with listening(command, port, app_root(), **{"FRESH_TOKEN": TOKEN} | environment):
        if signed_in:
            _sign_in(url)
        try:
            yield url
        finally:
            _cookies.pop(url, None)


def _sign_in(url: str) -> None:
    """Cookies ignore ports, so this also holds through a proxy on loopback."""
    given = requests.get(url, {"token": TOKEN}, allow_redirects=False, timeout=180).cookies
    _cookies[url] = [
        {"name": cookie.name, "value": cookie.value, "domain": host, "path": "/", "httpOnly": True}
        for cookie in given
        if cookie.name.startswith("fresh_sign_in")
        for host in ("localhost", "127.0.0.1")
    ]
    for context in (context for launched in _browsers for context in launched.contexts):
        context.add_cookies(_cookies[url])


def settle(page: Page) -> None:
    """Waits until the script has finished, and checks that it raised nothing."""
    expect(page.get_by_role("heading").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def open_page(page: Page, url: str) -> None:
    page.goto(url)
    settle(page)


def go_to(page: Page, title: str) -> None:
    page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def upload(page: Page, *files: Path) -> None:
    page.locator("input[type=file]").last.set_input_files(files)


def choose(page: Page, label: str, option: str) -> None:
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()


def choose_model(page: Page, title: str) -> None:
    """On Check, where the choice is folded away."""
    if not page.get_by_role("combobox", name="Model").is_visible():
        page.get_by_text("Choose the model yourself").click()
        # While it unfolds, a click scrolls it, and scrolling closes the list.
        expect(page.get_by_role("combobox", name="Model")).to_be_visible()
        page.wait_for_function("document.getAnimations().every(each => each.playState != 'running')")
        page.get_by_role("combobox", name="Model").hover()
    choose(page, "Model", title)
