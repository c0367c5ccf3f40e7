"""What happens around every page: its script, errors in plain words, and warming the default model."""

import contextlib
import threading
from importlib.resources import files

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from fresh.cards import auto_card
from fresh.errors import FreshError
from fresh.ui.access import in_demo, show_sign_in
from fresh.ui.text import escape
from fresh.ui.tour.demo import follow_demo, show_banner

_PAGE_JS = (files(__package__) / "page.js").read_text("utf-8")
_PAGE_CSS = (files(__package__) / "page.css").read_text("utf-8")
_warming = threading.Lock()


def run_page(page: StreamlitPage) -> None:
    script = st.components.v2.component("page", js=_PAGE_JS, css=_PAGE_CSS, isolate_styles=False)
    script(key="page-script", on_reconnected_change=lambda: None)
    follow_demo()
    show_sign_in()
    if in_demo():
        show_banner()
    try:
        page.run()
    except FreshError as error:
        st.error(escape(str(error)), icon=":material/error:")
    # After the page, so that the first screen does not wait. The lock is never released: once is enough.
    if _warming.acquire(blocking=False):
        import pandas  # noqa: F401  Plotly would take a half-imported one from the other thread.

        threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    from fresh.catalogue.readiness import download_mb
    from fresh.checking import check
    from fresh.data.examples import synthetic
    from fresh.explain.engine import explain
    from fresh.photos.intake import read_photo

    with contextlib.suppress(FreshError):  # The page that needs the model will meet the error, and show it.
        if not download_mb(auto_card()):  # Someone who only opens Costs downloads nothing.
            explain(check(read_photo(synthetic("Mouldy orange").data), use_taught=False).worst.piece.game)
