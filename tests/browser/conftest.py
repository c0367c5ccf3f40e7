import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import CHROMIUM_FLAGS, DESKTOP, serve

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def chromium():
    executable = shutil.which("chromium")
    if executable is None:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def app_url(chromium):
    with serve() as url:
        yield url


@pytest.fixture
def page(chromium):
    context = chromium.new_context(viewport=DESKTOP, permissions=["camera"])
    context.set_default_timeout(90_000)
    yield context.new_page()
    context.close()
