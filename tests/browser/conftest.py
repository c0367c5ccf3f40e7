import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PATIENCE, browser, serve

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def chromium():
    if shutil.which("chromium") is None:
        pytest.skip("needs chromium on PATH")
    with browser(lean=True) as launched:
        yield launched


@pytest.fixture(scope="session")
def app_url(chromium, tmp_path_factory):
    with serve(FRESH_HOME=str(tmp_path_factory.mktemp("home"))) as url:
        yield url


@pytest.fixture
def page(chromium):
    context = chromium.new_context(viewport=DESKTOP, permissions=["camera"])
    yield context.new_page()
    context.close()
