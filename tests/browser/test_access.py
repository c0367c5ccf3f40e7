"""Signing in and out, and what the server tells others."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from fresh.paths import app_root
from tests.browser.driver import TOKEN, free_port, open_page
from tests.browser.proxy import proxy_to
from tests.servers import file_server

LOCKED = "Sign in to see stored data"
# Runs a module such that nothing can leave the machine, or reach it. It prints what would have.
CONFINED = """
import runpy, socket, sys, webbrowser

def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if host not in ("127.0.0.1", "::1", "localhost"):
            print("OUTSIDE", host, flush=True)
            raise OSError("confined")

sys.addaudithook(refuse)
bind = socket.socket.bind
socket.socket.bind = lambda self, to: bind(self, ("127.0.0.1" if to[0] == "0.0.0.0" else to[0], *to[1:]))
webbrowser.open = lambda link: print("OPENED", link, flush=True)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


@pytest.fixture
def stranger(page, app_url):
    page.context.clear_cookies()
    return page


def test_nobody_is_trusted_for_being_local_or_behind_a_proxy_that_adds_no_header(stranger, app_url):
    with proxy_to(app_url) as proxy:
        for url in (f"{app_url}/teach", f"{proxy.url}/teach", f"{proxy.url}/monitor"):
            open_page(stranger, url)
            expect(stranger.get_by_text(LOCKED)).to_be_visible()
        open_page(stranger, f"{proxy.url}/teach?token={TOKEN}")
        expect(stranger.get_by_role("tab", name="Kept photos")).to_be_visible()
        expect(stranger).to_have_url(f"{proxy.url}/store?view=teaching")


def test_the_link_signs_in_leaves_the_address_bar_and_outlasts_a_reload(stranger, app_url):
    open_page(stranger, f"{app_url}/store?view=monitoring&token=of-an-earlier-start")
    expect(stranger.get_by_text("That link no longer signs you in")).to_be_visible()
    expect(stranger.get_by_text(LOCKED)).to_be_visible()
    expect(stranger).to_have_url(f"{app_url}/store?view=monitoring")

    open_page(stranger, f"{app_url}/?token={TOKEN}")
    expect(stranger).to_have_url(f"{app_url}/")
    stranger.reload()
    expect(stranger.get_by_role("button", name="Sign out")).to_be_visible()
    assert "sign_in" not in stranger.evaluate("document.cookie")
    stranger.go_back()
    expect(stranger).to_have_url(f"{app_url}/store?view=monitoring")


def test_signing_out_ends_it_in_every_tab_and_for_a_copy_of_the_cookie(stranger, chromium, app_url):
    open_page(stranger, f"{app_url}/teach")
    stranger.get_by_label("Link or token").fill(f"{app_url}/?token={TOKEN}")
    stranger.keyboard.press("Enter")
    expect(stranger.get_by_role("tab", name="Kept photos")).to_be_visible()
    with chromium.new_context() as elsewhere:  # No message from another tab reaches this one.
        elsewhere.add_cookies(stranger.context.cookies())
        copy, tab = elsewhere.new_page(), stranger.context.new_page()
        for each in (copy, tab):  # Following the link again leaves the first tab signed in.
            open_page(each, f"{app_url}/teach?token={TOKEN}")
            expect(each.get_by_role("tab", name="Kept photos")).to_be_visible()
        stranger.get_by_role("tab", name="Taught models").click()
        expect(stranger.get_by_text("No model has been taught")).to_be_visible()
        stranger.get_by_role("button", name="Sign out").dblclick()
        for each in (stranger, tab):
            expect(each.get_by_text(LOCKED)).to_be_visible()
        copy.get_by_role("tab", name="Kept photos").click()
        expect(copy.get_by_text(LOCKED)).to_be_visible()


def test_the_link_keeps_the_rest_of_the_address_and_leads_to_no_other_site(app_url):
    def location(path):
        return requests.get(app_url + path, allow_redirects=False).headers.get("Location", "./")

    assert location(f"/costs?full_price=12&token={TOKEN}") == "./costs?full_price=12"
    assert location(f"//shop.example/?token={TOKEN}") == "./"


@contextmanager
def confined(*command):
    """Yields the output of a server that has no outside but a mock on loopback, which nothing may ask."""
    with file_server({}) as (mock, asked), pytest.MonkeyPatch.context() as patch:
        for name, value in {
            "http_proxy": mock,
            "https_proxy": mock,
            "no_proxy": "127.0.0.1,localhost",
        }.items():
            patch.setenv(name, value)
        patch.setenv("DISPLAY", ":0")
        arguments = [sys.executable, "-c", CONFINED, *map(str, command)]
        with subprocess.Popen(arguments, cwd=app_root(), stdout=subprocess.PIPE, text=True) as server:
            said = []

            def link_after(start):
                for line in server.stdout:
                    said.append(line)
                    assert "OUTSIDE" not in line
                    if found := re.match(rf"{start}\s+(http\S+)", line):
                        return found[1]
                pytest.fail(f"The server ended: {said}")

            try:
                yield link_after
            finally:
                server.kill()
            assert "OUTSIDE" not in server.stdout.read()
    assert asked == []


def signs_in(link):
    return any("sign_in" in name for name in requests.get(link, allow_redirects=False).cookies.get_dict())


def knock_from_a_foreign_origin(port):
    with pytest.raises(InvalidStatus):
        connect(f"ws://127.0.0.1:{port}/_stcore/stream", origin="http://shop.example", open_timeout=None)


def test_fresh_app_prints_and_opens_a_link_and_asks_nobody_for_its_address():
    port = free_port()
    with confined("fresh", "app", "--host", "0.0.0.0", "--port", port) as link_after:
        printed, opened = link_after(""), link_after("OPENED")
        assert printed.startswith(f"http://localhost:{port}/?token=")
        assert [signs_in(link) for link in (printed, printed, opened, opened)] == [True, True, True, False]
        knock_from_a_foreign_origin(port)


def test_streamlit_run_prints_the_link_too():
    port = free_port()
    options = ["--server.address", "0.0.0.0", "--server.port", port]
    with confined("streamlit", "run", "streamlit_app.py", *options) as link_after:
        assert signs_in(link_after(""))
        knock_from_a_foreign_origin(port)
