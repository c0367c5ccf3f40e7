"""The store's settings. Each is saved as it is changed, so two people never undo each other's."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from fresh.errors import FreshError
from fresh.products.settings import read_setting, write_settings
from fresh.store.markdowns import NO_STEPS
from fresh.store.settings import DATE_ORDERS, Settings, countries, load_settings, save_settings, time_zones
from fresh.ui.access import trusted
from fresh.ui.changes import showing
from fresh.ui.text import escape
from fresh.ui.visit import visit


class _Problems(dict[str, str]):
    """By setting: why the last change to it was not saved."""


def show_settings() -> None:
    settings = load_settings()
    st.caption("A change is saved at once, and holds on every phone.")
    left, right = st.columns(2, gap="medium")
    with left.container(border=True):
        st.subheader("Dates", anchor=False)
        _select(settings, "date_order", "Order of printed dates", {"": "Ask when it matters"} | DATE_ORDERS)
        st.caption("It decides what 05/02/26 means.")
        zones = {"": "That of the computer that runs Fresh"} | {
            zone: zone.replace("_", " ") for zone in time_zones()
        }
        _select(settings, "time_zone", "Time zone", zones)
        st.caption(f"It is now {settings.now():%H:%M on %A} in the store.")
        _text(settings, "markdowns", "Markdown steps")
        st.caption(
            f"Days left before the date, and how much comes off from then on, or “{NO_STEPS}”. "
            "A product can have its own."
        )
    with right.container(border=True):
        st.subheader("Prices", anchor=False)
        _text(settings, "currency", "Currency")
        _select(settings, "country", "Country of your weight barcodes", {"": "None of these"} | countries())
        st.caption("With it, a barcode from your own scales finds its product whatever the pack weighs.")
    with right.container(border=True):
        st.subheader("Checks and privacy", anchor=False)
        _text(settings, "spot_check_share", "Share of confident verdicts to check by hand as well")
        st.caption("These spot checks show how often Fresh is right in your store.")
        st.toggle("Keep the photos of rounds", **_bound("keep_photos", settings.keep_photos))
        st.toggle("Let taps on the kiosk teach the scale", **_bound("kiosk_teaches", settings.kiosk_teaches))
        st.caption("The kiosk keeps numbers that describe the produce, and no photo.")
    for problem in visit().of(_Problems).values():
        st.toast(escape(problem), icon=":material/error:", duration="long")
    visit().of(_Problems).clear()


def _text(settings: Settings, name: str, label: str) -> None:
    st.text_input(label, **_bound(name, write_settings(settings)[name]))
    if problem := visit().of(_Problems).pop(name, ""):
        st.error(escape(problem), icon=":material/error:")


def _select(settings: Settings, name: str, label: str, titles: Mapping[str, str]) -> None:
    bound = _bound(name, write_settings(settings)[name], [*titles])
    st.selectbox(label, [*titles], format_func=titles.__getitem__, **bound)


def _bound(name: str, value: str | bool, options: list[str] | None = None) -> dict[str, Any]:
    return showing(f"setting-{name}", value, partial(_save, visit().of(_Problems), name), options or ())


def _save(problems: _Problems, name: str, value: str | bool) -> None:
    if not trusted():  # This runs before the page does, and the sign-in may have ended.
        return
    try:
        save_settings(**{name: read_setting(name, value) if isinstance(value, str) else value})
    except FreshError as error:
        problems[name] = f"{error} Nothing was changed."
