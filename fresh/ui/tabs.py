"""Tabs that draw only what is open."""

from collections.abc import Callable, Mapping

import streamlit as st


def open_tab_only(tabs: Mapping[str, Callable[[], None]], key: str) -> None:
    """Hidden tabs cost nothing, which keeps an edit quick."""
    for tab, draw in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()
