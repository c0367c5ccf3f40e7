"""Every page can be reached: by keyboard, with a screen reader, and from an old bookmark."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from fresh.ui.navigation import MENU
from tests.browser.driver import open_page, settle

# Streamlit builds its menu as a list with other things in it.
STREAMLITS_OWN = {"list": "stSidebarNavItems", "listitem": "<li class=.st-emotion"}
GROUNDS = {"dark": "rgb(16, 23, 24)", "light": "rgb(252, 252, 250)"}


def faults(page, **options):
    found = Axe().run(page, options={"resultTypes": ["violations"], **options}).response["violations"]
    return [
        (page.url, rule["id"], node["html"], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
        if rule["impact"] in ("serious", "critical")
        and not (rule["id"] in STREAMLITS_OWN and re.search(STREAMLITS_OWN[rule["id"]], node["html"]))
    ]


def test_all_nine_pages_open_by_keyboard_and_axe_finds_nothing_serious(page, app_url):
    names, found = [name for pages in MENU.values() for name in pages], []
    assert len(names) <= 9
    open_page(page, f"{app_url}/store")
    links = page.get_by_test_id("stSidebarNavLink")
    expect(links).to_have_count(len(names))
    for place, name in enumerate(names):
        links.first.focus()
        for _ in range(len(names) + len(MENU)):
            if not links.nth(place).evaluate("link => link === document.activeElement"):
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile(f"/{name.replace('home', '')}([?]|$)"))
        expect(page.locator("[data-stale=true]")).to_have_count(0)
        for scheme in ("dark", "light") if place % 2 else ("light", "dark"):  # One change of theme a page.
            page.emulate_media(color_scheme=scheme)
            expect(page.get_by_test_id("stApp")).to_have_css("background-color", GROUNDS[scheme])
            settle(page)
            found += faults(page) if scheme == "light" else faults(page, runOnly=["color-contrast"])
    assert not found, "\n".join(map(str, found))


def test_old_addresses_lead_to_the_right_place_with_their_settings(page, app_url):
    for old, new in {
        "check_meat?full_price=12": "check?full_price=12",
        "explain": "check?closer=true",
        "shelf?full_price=12": "round?full_price=12",
        "case": "costs?view=year",
        "data": "models?view=data",
        "teach?tab=Kept+photos": "store?view=teaching&tab=Kept+photos",
        "monitor": "store?view=monitoring",
    }.items():
        page.goto(f"{app_url}/{old}")
        path, _, settings = new.partition("?")
        each_setting = "".join(f"(?=.*{re.escape(setting)})" for setting in settings.split("&"))
        expect(page).to_have_url(re.compile(f"/{path}[?]{each_setting}"))
